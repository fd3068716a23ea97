//! The attack inputs (利き): what is attacked, loose or short of squares. Stored networks depend on every number here.
//!
//! A network could work these out from where the pieces stand, but only from far more games than the project can play.

mod side;

use std::hint::select_unpredictable;

use yomisuji_board::{Bitboard, Color, PieceKind, Position, Square};

use self::side::{COUNTS, Facts, Side};
use crate::attack_map::{AttackMap, Major};

/// The first input of each group, for what concerns the side to move.
const PIECE: usize = 0;
const MOBILITY: usize = PIECE + PieceKind::SLOTS * Facts::CASES;
const DROP_CHECKS: usize = MOBILITY + Major::KINDS * (MAX_MOBILITY + 1);
const KING_RING: usize = DROP_CHECKS + 64;
const OUTER_RING: usize = KING_RING + COUNTS * COUNTS * COUNTS;
const HOLES: usize = OUTER_RING + COUNTS * COUNTS;
const SPACE: usize = HOLES + COUNTS * COUNTS;
/// The inputs that concern the other side follow, in the same order.
const EACH_SIDE: usize = SPACE + Square::COUNT / 2 + 1;
const MAX_MOBILITY: usize = 15;

/// The number of attack inputs.
pub const ATTACK_INPUTS: usize = 2 * EACH_SIDE;
/// The number of neurons of each side, counted from the first, that see the attack inputs. The rows of these inputs
/// are added anew for each position, so they are kept short.
pub const ATTACK_WIDTH: usize = 64;
/// The most attack inputs that a position turns on: one for each piece but the kings, another for each major piece,
/// and five for each side.
pub const MAX_ATTACKS: usize = 38 + 4 + 2 * 5;

/// Calls `visit` with each attack input that `position` turns on. A position that lacks a king has none.
///
/// The inputs tell which pieces are attacked, undefended or short of safe squares, and how safe each king is. They
/// are numbered for the side to move, so neither mirroring the board nor swapping the sides changes them.
///
/// ```
/// use yomisuji_board::Position;
/// use yomisuji_eval::native::{ATTACK_INPUTS, MAX_ATTACKS, attack_inputs};
///
/// let mut inputs = Vec::new();
/// attack_inputs(&Position::startpos(), |input| inputs.push(input));
/// assert!(inputs.len() <= MAX_ATTACKS && inputs.iter().all(|&input| input < ATTACK_INPUTS));
/// ```
#[inline(always)]
pub fn attack_inputs(position: &Position, mut visit: impl FnMut(usize)) {
    let (Some(black_king), Some(white_king)) = (position.king(Color::Black), position.king(Color::White))
    else {
        return;
    };
    let majors = Major::all(position);
    let black_map = AttackMap::of(position, Color::Black, Some(black_king), &majors);
    let white_map = AttackMap::of(position, Color::White, Some(white_king), &majors);
    let black = Side { position, king: black_king, ours: &black_map, theirs: &white_map };
    let white = Side { position, king: white_king, ours: &white_map, theirs: &black_map };
    let first = |color: Color| usize::from(color != position.side_to_move()) * EACH_SIDE;

    let (safe, mut mobile) = ([black.safe_for_majors(), white.safe_for_majors()], Bitboard::EMPTY);
    for major in majors.iter().flatten() {
        let mobility = (major.reach & safe[major.color.index()]).len();
        mobile |= select_unpredictable(mobility > 0, major.square.into(), Bitboard::EMPTY);
        visit(first(major.color) + MOBILITY + major.kind * (MAX_MOBILITY + 1) + mobility.min(MAX_MOBILITY));
    }
    side_inputs(&black, first(Color::Black), &mut visit);
    side_inputs(&white, first(Color::White), &mut visit);

    // Both sides share one loop, because the processor mispredicts the end of each loop.
    let facts = black.facts(mobile).merged(white.facts(mobile));
    let mut left = facts.noted;
    while let Some(square) = left.first() {
        left ^= square.into();
        if let Some(piece) = position.piece_at(square) {
            visit(first(piece.color()) + PIECE + piece.kind().index() * Facts::CASES + facts.case(square));
        }
    }
}

#[inline(always)]
fn side_inputs(side: &Side<'_>, first: usize, visit: &mut impl FnMut(usize)) {
    visit(first + DROP_CHECKS + side.drop_checks());
    visit(first + KING_RING + side.king_ring());
    visit(first + OUTER_RING + side.outer_ring());
    visit(first + HOLES + side.holes());
    visit(first + SPACE + side.space() / 2);
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use yomisuji_board::Piece;

    use super::*;

    fn inputs(position: &Position) -> Vec<usize> {
        let mut inputs = Vec::new();
        attack_inputs(position, |input| inputs.push(input));
        inputs.sort_unstable();
        inputs
    }

    /// What is on of a group of the side to move's inputs, counted from the group's first.
    fn group(sfen: &str, first: usize, length: usize) -> Vec<usize> {
        let inputs = inputs(&Position::from_sfen(sfen).unwrap());
        inputs.iter().filter_map(|input| input.checked_sub(first)).filter(|&input| input < length).collect()
    }

    #[test]
    fn a_piece_is_known_by_its_attackers_its_defenders_and_its_way_out() {
        let [undefended, outnumbered, exposed, guard, mobile] = [16, 8, 4, 2, 1];
        for (sfen, kind, cases) in [
            ("k8/9/9/9/9/9/9/4G4/4K4 b - 1", PieceKind::Gold, vec![]),
            ("k8/9/9/9/9/9/9/9/G3K4 b - 1", PieceKind::Gold, vec![undefended + mobile]),
            ("k8/9/9/9/G8/9/9/9/4K4 b - 1", PieceKind::Gold, vec![undefended + exposed + mobile]),
            ("k8/9/9/9/9/9/4p4/4G4/4K4 b - 1", PieceKind::Gold, vec![exposed + guard + mobile]),
            ("k3r4/9/9/9/9/9/9/4G4/4K4 b - 1", PieceKind::Gold, vec![guard + mobile]),
            ("k3r4/9/9/b8/9/9/9/4G4/4K4 b - 1", PieceKind::Gold, vec![outnumbered + guard + mobile]),
            // The knight's two squares are under pawns.
            (
                "k8/9/9/5p1p1/9/6p2/6N2/9/K8 b - 1",
                PieceKind::Knight,
                vec![undefended + outnumbered + exposed],
            ),
        ] {
            assert_eq!(group(sfen, PIECE + kind.index() * Facts::CASES, Facts::CASES), cases, "{sfen}");
        }
    }

    #[test]
    fn a_rook_counts_its_safe_squares() {
        let rook = |sfen| group(sfen, MOBILITY + 2 * (MAX_MOBILITY + 1), MAX_MOBILITY + 1);
        assert_eq!(rook("k8/9/9/9/9/9/8P/9/4K3R b - 1"), [4]);
        assert_eq!(rook("k8/9/9/9/9/9/8P/6p2/4K3R b - 1"), [3]);
    }

    #[test]
    fn a_check_by_a_drop_needs_the_piece_and_a_safe_square() {
        let checks = |sfen| group(sfen, DROP_CHECKS, KING_RING - DROP_CHECKS);
        assert_eq!(checks("k8/9/9/9/9/9/9/9/4K4 b gn 1"), [16]);
        assert_eq!(checks("k8/9/9/9/9/9/4p4/9/4K4 b gn 1"), [16 + 4]);
        assert_eq!(checks("k8/9/9/9/9/9/4p4/9/4K4 b GN 1"), [0]);
    }

    #[test]
    fn neither_a_mirror_nor_a_change_of_sides_changes_them() {
        let (mut position, mut rng) = (Position::startpos(), StdRng::seed_from_u64(1));
        while let Some(&mv) = position.legal_moves().choose(&mut rng).filter(|_| position.move_number() < 400)
        {
            position.make(mv);
            let pieces =
                || position.occupied().filter_map(|square| Some((square, position.piece_at(square)?)));
            let (hands, side) = (Color::ALL.map(|color| position.hand(color)), position.side_to_move());
            let mirrored = pieces().map(|(square, piece)| (square.mirrored(), piece));
            let turned =
                pieces().map(|(square, piece)| (square.rotated(), Piece::new(!piece.color(), piece.kind())));
            let expected = inputs(&position);
            assert_eq!(inputs(&Position::new(mirrored, hands, side, 1).unwrap()), expected);
            assert_eq!(inputs(&Position::new(turned, [hands[1], hands[0]], !side, 1).unwrap()), expected);
            assert!(expected.len() <= MAX_ATTACKS && expected.iter().all(|&input| input < ATTACK_INPUTS));
        }
    }
}
