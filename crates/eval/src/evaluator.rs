//! What a search needs from an evaluation.

use yomisuji_board::{Change, Position};

/// The greatest size of an evaluation. The search keeps the scores beyond it for mates.
pub const MAX_CENTIPAWNS: i32 = 30_000;

/// Judges positions. It watches the board from outside: a search tells it of each move that it makes and
/// takes back, so that it can work incrementally. A pass changes no piece and is not reported.
///
/// An evaluator that keeps no state needs only [`evaluate`](Self::evaluate):
///
/// ```
/// use yomisuji_board::Position;
/// use yomisuji_eval::Evaluator;
///
/// struct Material;
///
/// impl Evaluator for Material {
///     fn evaluate(&mut self, position: &Position) -> i32 {
///         let pieces = position.placements().map(|placement| placement.piece());
///         let sign = |color| if color == position.side_to_move() { 1 } else { -1 };
///         pieces.map(|piece| sign(piece.color()) * piece.kind().value()).sum()
///     }
/// }
///
/// assert_eq!(Material.evaluate(&Position::startpos()), 0);
/// ```
pub trait Evaluator: Send {
    /// Forgets the moves that were reported, and starts again from `position`.
    fn reset(&mut self, position: &Position) {
        let _ = position;
    }

    /// Tells the evaluator that a move has been made, and which pieces it changed.
    fn push(&mut self, change: Change) {
        let _ = change;
    }

    /// Hints that the search will probably ask for the value of `position`, or of a position after it. The search
    /// calls this while it waits for memory, so work that is done here costs little.
    fn prepare(&mut self, position: &Position) {
        let _ = position;
    }

    /// Tells the evaluator that the latest move has been taken back.
    fn pop(&mut self) {}

    /// The worth of `position` for its side to move, with a pawn at about 100 and within
    /// [`MAX_CENTIPAWNS`]. `position` must be the one that the reported moves lead to.
    fn evaluate(&mut self, position: &Position) -> i32;
}
