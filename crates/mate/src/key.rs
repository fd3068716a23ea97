//! How positions are told apart.

use yomisuji_board::{Color, Move, Position, Square};

use crate::hand::UnaryHand;

/// An odd number whose multiples scatter well: 2⁶⁴ over the golden ratio.
pub(crate) const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A position as the table knows it. The board and the attacker's hand fix the defender's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) board: u64,
    /// A second hash, of the occupied squares. Two boards are confused only if both hashes collide.
    pub(crate) verifier: u16,
    pub(crate) hand: UnaryHand,
}

impl Key {
    /// Turns the key of a position into that of a node which stands for more, and back.
    #[inline(always)]
    pub(crate) fn salted(self, salt: u64) -> Key {
        Key { board: self.board ^ salt.wrapping_mul(SCATTER), ..self }
    }
}

/// Makes the keys of one problem.
#[derive(Clone)]
pub(crate) struct Keys {
    attacker: Color,
    /// Whether `board` hashes the hand too, so that no position stands in for another. It must if the game
    /// has seen any three times: a line that works with one hand may run into that one with another.
    hashes_hand: bool,
    /// The `board`s that no line may enter, in order.
    barred: Vec<u64>,
}

impl Keys {
    /// Bars the positions that the game has seen three times, since one more visit ends it.
    pub(crate) fn new(root: &Position, attacker: Color) -> Keys {
        let mut keys = Keys { attacker, hashes_hand: true, barred: Vec::new() };
        let mut past = root.clone();
        let mut seen = vec![keys.hash(&past)];
        for _ in root.moves() {
            past.unmake();
            seen.push(keys.hash(&past));
        }
        seen.sort_unstable();
        keys.barred = seen.chunk_by(u64::eq).filter(|run| run.len() >= 3).map(|run| run[0]).collect();
        keys.hashes_hand = !keys.barred.is_empty();
        keys
    }

    /// Bars the board of `position` too. What the table holds is then no longer true.
    pub(crate) fn bar(&mut self, position: &Position) {
        let board = self.hash(position);
        self.barred.insert(self.barred.partition_point(|&other| other < board), board);
    }

    pub(crate) fn attacker(&self) -> Color {
        self.attacker
    }

    #[inline(always)]
    pub(crate) fn is_or_node(&self, position: &Position) -> bool {
        position.side_to_move() == self.attacker
    }

    #[inline(always)]
    pub(crate) fn is_barred(&self, key: &Key) -> bool {
        !self.barred.is_empty() && self.barred.binary_search(&key.board).is_ok()
    }

    pub(crate) fn of(&self, position: &Position) -> Key {
        Key {
            board: self.hash(position),
            verifier: position.occupied().fold(0, |verifier, square| verifier ^ mark(square)),
            hand: UnaryHand::of(position.hand(self.attacker)),
        }
    }

    /// The key that a move leads to, given the key of `position`.
    #[inline(always)]
    pub(crate) fn after(&self, position: &Position, key: &Key, mv: Move) -> Key {
        let hand = match (self.is_or_node(position), mv.dropped(), position.piece_at(mv.to())) {
            (true, Some(kind), _) => key.hand.minus(kind),
            (true, _, Some(victim)) => key.hand.plus(victim.kind().unpromoted()),
            _ => key.hand,
        };
        self.with_hand_after(position, &Key { hand, ..*key }, mv)
    }

    /// As [`after`](Self::after), but the attacker's hand stays that of `key`.
    #[inline(always)]
    pub(crate) fn with_hand_after(&self, position: &Position, key: &Key, mv: Move) -> Key {
        let arrival = if position.piece_at(mv.to()).is_none() { mark(mv.to()) } else { 0 };
        Key {
            board: position.board_key_after(mv) ^ self.hand_hash(key.hand),
            verifier: key.verifier ^ mv.from().map_or(0, mark) ^ arrival,
            hand: key.hand,
        }
    }

    fn hash(&self, position: &Position) -> u64 {
        position.board_key() ^ self.hand_hash(UnaryHand::of(position.hand(self.attacker)))
    }

    #[inline(always)]
    fn hand_hash(&self, hand: UnaryHand) -> u64 {
        if self.hashes_hand { hand.bits().wrapping_mul(SCATTER).rotate_left(32) } else { 0 }
    }
}

#[inline(always)]
fn mark(square: Square) -> u16 {
    ((square.index() as u32 + 1).wrapping_mul(0x9E37_79B9) >> 16) as u16
}
