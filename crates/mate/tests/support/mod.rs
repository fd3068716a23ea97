//! What the tests against brute force share.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use yomisuji_board::{Color, Hand, Move, Piece, PieceKind, Position, Square};

/// Every legal move of the defender, or every legal check of the attacker.
pub fn candidates(position: &mut Position, attacker: Color) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    if position.side_to_move() == attacker {
        moves.retain(|&mv| {
            position.make(mv);
            let checks = position.in_check();
            position.unmake();
            checks
        });
    }
    moves
}

/// A few pieces of these kinds around a king near the edge, small hands, and sometimes an attacking king.
pub fn random_position(rng: &mut StdRng, kinds: &[PieceKind]) -> Option<Position> {
    let attacker = *Color::ALL.choose(rng)?;
    let (files, ranks) = (rng.random_range(3..=6), rng.random_range(4..=6));
    let square = |rng: &mut StdRng, files: u8, ranks: u8| {
        Some(Square::new(rng.random_range(1..=files), rng.random_range(1..=ranks))?.seen_by(attacker))
    };
    let mut pieces = vec![(square(rng, 2, 2)?, Piece::new(!attacker, PieceKind::King))];
    if rng.random_bool(0.3) {
        pieces.push((square(rng, files, ranks)?, Piece::new(attacker, PieceKind::King)));
    }
    let mut hands = [Hand::EMPTY; 2];
    for (color, most_on_board, most_in_hand) in [(attacker, 3, 2), (!attacker, 5, 3)] {
        for _ in 0..rng.random_range(1..=most_on_board) {
            let kind = *kinds.choose(rng)?;
            let kind = kind.promoted().filter(|_| rng.random_bool(0.2)).unwrap_or(kind);
            pieces.push((square(rng, files, ranks)?, Piece::new(color, kind)));
        }
        for _ in 0..rng.random_range(0..=most_in_hand) {
            let (hand, kind) = (&mut hands[color.index()], *kinds.choose(rng)?);
            *hand = hand.with(kind, hand.count(kind) + 1);
        }
    }
    Position::new(pieces, hands, attacker, 1).ok()
}
