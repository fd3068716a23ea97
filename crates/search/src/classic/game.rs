//! What the classic searches need to know of a game.

use std::num::NonZeroU16;

/// How the rules have ended a game, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has won.
    Win,
    /// Neither side has.
    Draw,
    /// It has lost.
    Loss,
}

/// A position in a game where two sides take turns, and what one gains the other loses.
///
/// ```
/// use std::num::NonZeroU16;
/// use yomisuji_search::classic::{Game, Search, Window};
///
/// /// Take one, two or three stones. Who takes the last wins.
/// struct Nim(u16);
///
/// impl Game for Nim {
///     type Move = u16;
///     fn moves(&self) -> Vec<u16> { (1..=self.0.min(3)).collect() }
///     fn make(&mut self, stones: u16) { self.0 -= stones }
///     fn unmake(&mut self, stones: u16) { self.0 += stones }
///     fn evaluate(&mut self) -> i32 { 0 }
///     fn key(&self) -> u64 { u64::from(self.0).wrapping_mul(0x9E37_79B9_7F4A_7C15) }
///     fn code(stones: u16) -> NonZeroU16 { NonZeroU16::MIN.saturating_add(stones) }
/// }
///
/// let found = Search::new(Nim(10)).fail_soft(Window::FULL, 10);
/// assert_eq!((found.line()[0], found.score().mate_plies()), (2, Some(5)));
/// ```
pub trait Game {
    /// A move of either side.
    type Move: Copy;

    /// The legal moves. A side that is searched and has none has lost.
    fn moves(&self) -> Vec<Self::Move>;

    /// Makes one of them.
    fn make(&mut self, mv: Self::Move);

    /// Takes back the latest move, which is `mv`.
    fn unmake(&mut self, mv: Self::Move);

    /// The worth of the position for the side to move, in centipawns.
    fn evaluate(&mut self) -> i32;

    /// A hash of the position. The table uses both its highest bits and its lowest.
    fn key(&self) -> u64;

    /// What the table stores for a move. It differs between the moves of one position.
    fn code(mv: Self::Move) -> NonZeroU16;

    /// The end of the game, if this is it.
    fn verdict(&self) -> Option<Verdict> {
        None
    }

    /// The moves that change the evaluation at a stroke, which quiescence follows.
    fn captures(&self) -> Vec<Self::Move> {
        Vec::new()
    }

    /// Whether the side to move faces a threat that it must answer, even in quiescence.
    fn in_check(&self) -> bool {
        false
    }

    /// How good a move looks. Move ordering tries the greatest first.
    fn urgency(&self, mv: Self::Move) -> i32 {
        let _ = mv;
        0
    }
}
