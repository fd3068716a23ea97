//! The mix of starts for self-play. All of them are drawn at random, so no outside game shapes the network.

use std::iter;
use std::ops::RangeInclusive;

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use yomisuji_board::{Color, EnteringKingRule, Handicap, Piece, PieceKind, Position, Setup, Square};
use yomisuji_player::Starts;

const HANDICAPS: [Handicap; 6] = [
    Handicap::Lance,
    Handicap::Bishop,
    Handicap::Rook,
    Handicap::TwoPieces,
    Handicap::FourPieces,
    Handicap::SixPieces,
];

/// The kinds of start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opening {
    /// A few random moves.
    Random,
    /// Random moves that lean towards a castle. A shallow search builds none by itself, so it would
    /// never learn what one is worth.
    Castled,
    Handicap,
    /// Scattered pieces and a king in or near the far camp. Ordinary games get there too seldom.
    Entered,
}

impl Opening {
    /// The mix for training games.
    pub fn choose(rng: &mut StdRng) -> Opening {
        match rng.random_range(0..100) {
            0..20 => Opening::Random,
            20..93 => Opening::Castled,
            93..95 => Opening::Handicap,
            _ => Opening::Entered,
        }
    }

    /// A position with both kings in which the game is not over.
    pub fn position(self, rng: &mut StdRng) -> Position {
        let position = match self {
            Opening::Random => Starts::random(rng).next(),
            Opening::Castled => Starts::castling(rng).next(),
            Opening::Handicap => {
                Starts::random(rng).from_roots(HANDICAPS.map(Handicap::position).into()).plies(2..=10).next()
            }
            Opening::Entered => iter::repeat_with(|| scatter(rng)).flatten().find(is_playable),
        };
        position.expect("most tries succeed")
    }
}

fn is_playable(position: &Position) -> bool {
    !position.in_check() && !position.is_checkmate() && !position.can_declare(EnteringKingRule::default())
}

/// Puts a piece on a random square of these ranks, as its owner counts them, or in hand if it cannot stand there.
fn place(setup: &mut Setup, piece: Piece, ranks: RangeInclusive<u8>, rng: &mut StdRng) {
    let square = Square::new(rng.random_range(1..=9), rng.random_range(ranks)).expect("it is on the board");
    let square = square.seen_by(piece.color());
    let is_second_pawn = piece.kind() == PieceKind::Pawn
        && setup.pieces().any(|(at, other)| other == piece && at.file() == square.file());
    if is_second_pawn || setup.piece_at(square).is_some() {
        setup.add_to_hand(piece.color(), piece.kind().unpromoted(), 1);
    } else {
        setup.place(square, piece);
    }
}

/// A position of scattered pieces in which at least one king has entered, unless it breaks a rule.
fn scatter(rng: &mut StdRng) -> Option<Position> {
    let leader = *Color::ALL.choose(rng)?;
    let mut setup = Setup::empty();
    let mut has_entered = [true; 2];
    has_entered[(!leader).index()] = rng.random_bool(0.6);
    for color in Color::ALL {
        let ranks = if has_entered[color.index()] { 1..=4 } else { 6..=9 };
        let square = Square::new(rng.random_range(1..=9), rng.random_range(ranks))?;
        if setup.place(square.seen_by(color), Piece::new(color, PieceKind::King)).is_some() {
            return None;
        }
    }
    let (share, progress) = (rng.random_range(0.45..0.7), rng.random_range(0.15..0.6));
    for kind in PieceKind::IN_HAND.into_iter().flat_map(|kind| (0..kind.in_set()).map(move |_| kind)) {
        let owner = if rng.random_bool(share) { leader } else { !leader };
        let has_entered = has_entered[owner.index()];
        if has_entered && rng.random_bool(progress) {
            place(&mut setup, Piece::new(owner, kind.promoted().unwrap_or(kind)), 1..=3, rng);
        } else if rng.random_bool(if has_entered { 0.4 } else { 0.75 }) {
            place(&mut setup, Piece::new(owner, kind), if has_entered { 3..=7 } else { 6..=9 }, rng);
        } else {
            setup.add_to_hand(owner, kind, 1);
        }
    }
    setup.side_to_move = *Color::ALL.choose(rng)?;
    setup.position().ok()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;

    use super::*;

    #[test]
    fn openings_are_varied_and_of_their_kind() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut draw = |opening: Opening| {
            let positions: Vec<_> = (0..100).map(|_| opening.position(&mut rng)).collect();
            assert!(positions.iter().map(Position::key).collect::<HashSet<_>>().len() > 95);
            positions
        };
        let king = |position: &Position, color| position.king(color).unwrap().seen_by(color);
        assert!(draw(Opening::Random).iter().all(|position| position.placements().count() == 40));
        assert!(draw(Opening::Handicap).iter().all(|position| position.placements().count() < 40));
        assert!(draw(Opening::Entered).iter().all(|at| Color::ALL.iter().any(|&c| king(at, c).rank() <= 4)));
        assert!(draw(Opening::Castled).iter().filter(|at| king(at, Color::Black).file() != 5).count() > 60);
    }
}
