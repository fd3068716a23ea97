//! What one move does to an accumulator.

use yomisuji_board::{Change, Color, PieceKind, Transfer};

use crate::features::input;
use crate::simd::Block;
use crate::transformer::Rows;

/// For each side's view, the input that a piece turns off and the one that it turns on.
type Switch = [[u16; 2]; 2];

/// A move, as the inputs that it changes.
#[derive(Clone, Copy)]
pub(super) struct Step {
    moved: Switch,
    captured: Option<Switch>,
    /// The side whose king moved.
    pub(super) king: Option<Color>,
}

impl Step {
    pub(super) const NONE: Step = Step { moved: [[0; 2]; 2], captured: None, king: None };

    #[inline(always)]
    pub(super) fn of(change: Change) -> Step {
        let piece = change.moved.after.piece();
        Step {
            moved: switch(change.moved),
            captured: change.captured.map(switch),
            king: (piece.kind() == PieceKind::King).then_some(piece.color()),
        }
    }

    /// Adds and subtracts all the rows of the move in one pass.
    #[inline(always)]
    pub(super) fn apply(&self, rows: Rows<'_>, view: Color, before: &[Block], after: &mut [Block]) {
        let row = |input: u16| -> &[Block] { &rows.get(input.into())[..before.len()] };
        let [left, entered] = self.moved[view.index()];
        let (left, entered) = (row(left), row(entered));
        if let Some(captured) = &self.captured {
            let [taken, held] = captured[view.index()];
            let (taken, held) = (row(taken), row(held));
            for at in 0..before.len() {
                after[at] = before[at] - left[at] + entered[at] - taken[at] + held[at];
            }
        } else {
            for at in 0..before.len() {
                after[at] = before[at] - left[at] + entered[at];
            }
        }
    }
}

#[inline(always)]
fn switch(transfer: Transfer) -> Switch {
    let seen_by = |view: Color| [input(transfer.before, view) as u16, input(transfer.after, view) as u16];
    [seen_by(Color::Black), seen_by(Color::White)]
}
