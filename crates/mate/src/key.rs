//! How positions are told apart.

use yomisuji_board::{Color, Move, Position, Square};

use crate::hand::UnaryHand;

/// A position as the table knows it. The board and the attacker's hand fix the defender's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) board: u64,
    /// A second hash, of the occupied squares. Two boards are confused only if both hashes collide.
    pub(crate) verifier: u16,
    pub(crate) hand: UnaryHand,
}

/// Makes the keys of one problem.
pub(crate) struct Keys {
    attacker: Color,
    /// The positions that the game has seen three times, so that one more visit ends it.
    ///
    /// A line that works with one hand may run into these with another. So if there are any, `board`
    /// hashes the hands too, and no position stands in for another.
    threefold: Vec<u64>,
}

impl Keys {
    pub(crate) fn new(root: &Position) -> Keys {
        let mut past = root.clone();
        let mut seen = vec![past.key()];
        for _ in root.moves() {
            past.unmake();
            seen.push(past.key());
        }
        seen.sort_unstable();
        let threefold = seen.chunk_by(u64::eq).filter(|run| run.len() >= 3).map(|run| run[0]).collect();
        Keys { attacker: root.side_to_move(), threefold }
    }

    #[inline(always)]
    pub(crate) fn is_or_node(&self, position: &Position) -> bool {
        position.side_to_move() == self.attacker
    }

    #[inline(always)]
    pub(crate) fn is_fourfold(&self, key: &Key) -> bool {
        !self.threefold.is_empty() && self.threefold.binary_search(&key.board).is_ok()
    }

    pub(crate) fn of(&self, position: &Position) -> Key {
        Key {
            board: if self.threefold.is_empty() { position.board_key() } else { position.key() },
            verifier: position.occupied().fold(0, |verifier, square| verifier ^ mark(square)),
            hand: UnaryHand::of(position.hand(self.attacker)),
        }
    }

    /// The key that a move leads to, given the key of `position`.
    #[inline(always)]
    pub(crate) fn after(&self, position: &Position, key: &Key, mv: Move) -> Key {
        let victim = position.piece_at(mv.to());
        let board =
            if self.threefold.is_empty() { position.board_key_after(mv) } else { position.key_after(mv) };
        let verifier =
            key.verifier ^ mv.from().map_or(0, mark) ^ if victim.is_none() { mark(mv.to()) } else { 0 };
        let hand = match (self.is_or_node(position), mv.dropped(), victim) {
            (true, Some(kind), _) => key.hand.minus(kind),
            (true, _, Some(victim)) => key.hand.plus(victim.kind().unpromoted()),
            _ => key.hand,
        };
        Key { board, verifier, hand }
    }
}

#[inline(always)]
fn mark(square: Square) -> u16 {
    ((square.index() as u32 + 1).wrapping_mul(0x9E37_79B9) >> 16) as u16
}
