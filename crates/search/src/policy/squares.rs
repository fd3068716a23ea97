//! What the policy knows of each square: who attacks it, and what a piece would bear on from there.

use yomisuji_board::PieceKind::{Bishop, Dragon, Gold, Horse, King, Knight, Lance, Pawn, Rook, Silver};
use yomisuji_board::{Bitboard, Color, Piece, Position, attacks};
use yomisuji_eval::AttackMap;

use super::planes::{self, Bytes, NOTHING, Neighbours};
use crate::mover::{MOVERS, mover};
use crate::threats::last_mover;

/// The bits of a square's state. The first two say that we attack the square once, and twice.
const OURS: u8 = 1;
const OURS_TWICE: u8 = 2;
/// These bits say that the opponent attacks the square twice, and with the piece that has just moved.
const THEIRS_TWICE: u8 = 4;
const BY_LAST_MOVE: u8 = 8;
/// Three bits count how cheap its cheapest attacker is, from 0 for none and 1 for the king to 5 for a pawn.
const CHEAPEST: u8 = 16;
pub(super) const STATES: usize = 128;

/// The bits of a reach. The lowest three, the threats, tell which of the opponent's pieces are attacked.
pub(super) const CHECKS: u8 = 1;
const MAJOR: u8 = 2;
const MINOR: u8 = 4;
pub(super) const THREATS: usize = 8;
/// These bits say that the piece bears on an undefended piece of the opponent's, and on one that we attack already.
const LOOSE: u8 = 8;
const CONTESTED: u8 = 16;
/// This bit says that the piece bears on a square beside the opponent's king.
const THEIR_RING: u8 = 32;
/// These bits say that the piece defends one of ours that is short of defenders, and an attacked square by our king.
const WEAK: u8 = 64;
const OUR_RING: u8 = 128;

#[inline(always)]
pub(super) fn states(position: &Position, ours: &AttackMap, theirs: &AttackMap) -> Bytes {
    // Each of these sets holds the next.
    let [any, once, minors, light, pawns] =
        [theirs.all(), theirs.once, theirs.by_minors, theirs.by_light, theirs.by_pawns];
    planes::bytes([
        (ours.all(), OURS),
        (ours.all_twice(), OURS_TWICE),
        (theirs.all_twice(), THEIRS_TWICE),
        (any ^ once ^ minors ^ light ^ pawns, CHEAPEST),
        (once ^ light, 2 * CHEAPEST),
        (light, 4 * CHEAPEST),
        (last_mover(position).map_or(Bitboard::EMPTY, |(_, attacked)| attacked), BY_LAST_MOVE),
    ])
}

/// Whether a piece of this tier, from 0 for a pawn to 4 for the king, is lost for nothing or to a lesser one.
pub(super) const fn hangs(state: u8, tier: u8, is_drop: bool) -> bool {
    // A piece that moves attacks its destination itself, and that is no defence.
    let (cheapest, defence) = (state / CHEAPEST, if is_drop { OURS } else { OURS_TWICE });
    cheapest > 0 && state & defence == 0 || cheapest + tier > 5
}

/// The reach of each way of moving. Beyond one step it tells only of the king, and of major and loose pieces.
#[inline(always)]
pub(super) fn reach(position: &Position, ours: &AttackMap, theirs: &AttackMap) -> [Bytes; MOVERS] {
    let pieces = position.occupied_by(theirs.color) ^ theirs.king;
    let (minors, loose) = (theirs.light | theirs.generals, pieces & !theirs.all());
    let outnumbered = theirs.all() & !ours.all() | theirs.all_twice() & !ours.all_twice();
    let targets = Neighbours::new(&planes::bytes([
        (theirs.king, CHECKS),
        (theirs.majors, MAJOR),
        (minors, MINOR),
        (loose, LOOSE),
        (pieces & ours.all() & !theirs.all_twice(), CONTESTED),
        (theirs.ring, THEIR_RING),
        (position.occupied_by(ours.color) & outnumbered, WEAK),
        (ours.ring & theirs.all(), OUR_RING),
    ]));
    let [king, majors] =
        [Rays::to(position, ours.color, theirs.king), Rays::to(position, ours.color, theirs.majors)];
    let loose = Rays::to(position, ours.color, loose & !position.pawns(theirs.color));
    let by_lance = planes::bytes([(king.lance, CHECKS), (majors.lance, MAJOR)]);
    let by_bishop = planes::bytes([(king.bishop, CHECKS), (majors.bishop, MAJOR), (loose.bishop, LOOSE)]);
    let by_rook = planes::bytes([(king.rook, CHECKS), (majors.rook, MAJOR), (loose.rook, LOOSE)]);

    let mut reach = [NOTHING; MOVERS];
    let forward = if ours.color == Color::Black { -1 } else { 1 };
    for square in 0..NOTHING.len() {
        let (ahead, behind) = (targets.get(square, 0, forward), targets.get(square, 0, -forward));
        let either_side = |ranks| targets.get(square, -1, ranks) | targets.get(square, 1, ranks);
        let diagonal = either_side(forward) | either_side(-forward);
        let straight = ahead | behind | either_side(0);
        reach[mover(Pawn)][square] = ahead;
        reach[mover(Lance)][square] = ahead | by_lance[square];
        reach[mover(Knight)][square] = either_side(2 * forward);
        reach[mover(Silver)][square] = ahead | diagonal;
        reach[mover(Gold)][square] = straight | either_side(forward);
        reach[mover(King)][square] = straight | diagonal;
        reach[mover(Bishop)][square] = diagonal | by_bishop[square];
        reach[mover(Rook)][square] = straight | by_rook[square];
        reach[mover(Horse)][square] = straight | diagonal | by_bishop[square];
        reach[mover(Dragon)][square] = straight | diagonal | by_rook[square];
    }
    reach
}

/// The squares from which our sliding pieces would attack one of some targets.
#[derive(Default)]
struct Rays {
    lance: Bitboard,
    bishop: Bitboard,
    rook: Bitboard,
}

impl Rays {
    #[inline(always)]
    fn to(position: &Position, us: Color, targets: Bitboard) -> Rays {
        let (mut rays, occupied) = (Rays::default(), position.occupied());
        // They are those that the opponent's piece of that kind would attack from there.
        for target in targets {
            rays.lance |= attacks(Piece::new(!us, Lance), target, occupied);
            rays.bishop |= attacks(Piece::new(!us, Bishop), target, occupied);
            rays.rook |= attacks(Piece::new(!us, Rook), target, occupied);
        }
        rays
    }
}

#[cfg(test)]
mod tests {
    use yomisuji_board::{Move, PieceKind, Square};

    use super::super::class::Class;
    use super::*;

    #[test]
    fn a_reach_has_the_king_and_the_major_pieces_that_the_piece_would_attack() {
        for side in ["b", "w"] {
            let sfen = format!("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL {side} RGgsn5p 1");
            let position = Position::from_sfen(&sfen).unwrap();
            let [ours, theirs] = &AttackMap::both(&position, position.side_to_move());
            let found = reach(&position, ours, theirs);
            for (kind, square) in
                PieceKind::ALL.iter().flat_map(|&kind| Square::all().map(move |to| (kind, to)))
            {
                let attacked = attacks(Piece::new(ours.color, kind), square, position.occupied());
                let has = |bit| found[mover(kind)][square.index()] & bit != 0;
                let expected = [theirs.king, theirs.majors].map(|targets| attacked.intersects(targets));
                assert_eq!([has(CHECKS), has(MAJOR)], expected, "{kind:?} on {square} for {side}");
            }
        }
    }

    #[test]
    fn a_piece_hangs_if_undefended_or_open_to_a_lesser_one() {
        for (sfen, mv, expected) in [
            ("8k/9/9/4g4/9/4G4/9/9/K8 b - 1", "5f5e", true),
            ("8k/9/9/4g4/9/3SG4/9/9/K8 b - 1", "5f5e", false),
            ("8k/9/9/4p4/9/3SG4/9/9/K8 b - 1", "5f5e", true),
            ("8k/9/9/4g4/9/4G4/9/9/K8 b SR 1", "S*5e", false),
            ("8k/9/9/4g4/9/4G4/9/9/K8 b SR 1", "R*5e", true),
            ("8k/9/9/4g4/9/4G4/9/9/K8 b SR 1", "S*5c", true),
            ("8k/9/9/4g4/9/4G4/9/9/K8 b SR 1", "S*5b", false),
        ] {
            let (position, mv) = (Position::from_sfen(sfen).unwrap(), mv.parse::<Move>().unwrap());
            let [ours, theirs] = &AttackMap::both(&position, Color::Black);
            let state = states(&position, ours, theirs)[mv.to().index()];
            assert_eq!(
                Class::of(mv, position.piece_after(mv).kind()).hangs[usize::from(state)],
                expected,
                "{mv} in {sfen}"
            );
        }
    }
}
