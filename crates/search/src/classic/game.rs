//! What the classic searches need to know of a game.

use std::num::NonZeroU16;

/// How the rules have ended a game, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The side to move has won.
    Win,
    /// The game is drawn.
    Draw,
    /// The side to move has lost.
    Loss,
}

/// A position in a game where two sides take turns, and what one gains the other loses.
///
/// ```
/// use std::num::NonZeroU16;
/// use yomisuji_search::classic::{Game, Search, Window};
///
/// /// Each player takes one, two or three stones, and whoever takes the last stone wins.
/// struct Nim(u16);
///
/// impl Game for Nim {
///     type Move = u16;
///     fn moves(&self) -> Vec<u16> { (1..=self.0.min(3)).collect() }
///     fn make(&mut self, stones: u16) { self.0 -= stones }
///     fn unmake(&mut self, stones: u16) { self.0 += stones }
///     fn evaluate(&mut self) -> i32 { 0 }
///     fn key(&self) -> u64 { u64::from(self.0).wrapping_mul(0x9E37_79B9_7F4A_7C15) }
///     fn encode(stones: u16) -> NonZeroU16 { NonZeroU16::MIN.saturating_add(stones) }
/// }
///
/// let found = Search::new(Nim(10)).fail_soft(Window::FULL, 10);
/// assert_eq!((found.pv[0], found.score.mate_plies()), (2, Some(5)));
/// ```
pub trait Game {
    /// A move of either side.
    type Move: Copy;

    /// Returns the legal moves. A side that has none has lost.
    fn moves(&self) -> Vec<Self::Move>;

    /// Makes a legal move.
    fn make(&mut self, mv: Self::Move);

    /// Takes back the latest move, which is `mv`.
    fn unmake(&mut self, mv: Self::Move);

    /// Returns the static evaluation for the side to move, in centipawns.
    fn evaluate(&mut self) -> i32;

    /// Returns a hash of the position. The table uses both its highest bits and its lowest.
    fn key(&self) -> u64;

    /// Encodes a move for the table. The moves of one position must all have different codes.
    fn encode(mv: Self::Move) -> NonZeroU16;

    /// Returns the result if the rules end the game in this position. By default they never do.
    fn verdict(&self) -> Option<Verdict> {
        None
    }

    /// Returns the moves that the quiescence search follows: those that change the evaluation sharply.
    fn captures(&self) -> Vec<Self::Move> {
        Vec::new()
    }

    /// Whether the side to move faces a threat that it must answer, even in quiescence.
    fn in_check(&self) -> bool {
        false
    }

    /// Guesses how good a move is. Move ordering tries the highest score first.
    fn move_score(&self, mv: Self::Move) -> i32 {
        let _ = mv;
        0
    }
}
