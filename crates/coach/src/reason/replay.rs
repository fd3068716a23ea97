//! A line played out, with what each of its moves does.

use yomisuji_board::{Color, Move, PieceKind, Position, Square};

/// Facts are sought in this many plies. The later moves of a line are the least sure.
pub(super) const HORIZON: usize = 10;
/// A fact must last this many plies longer in its own line, and not come as soon as that in the other.
pub(super) const MARGIN: usize = 4;

pub(super) struct Replay {
    pub(super) steps: Vec<Step>,
    /// The position before each step, and the one after the last.
    pub(super) positions: Vec<Position>,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) index: usize,
    pub(super) side: Color,
    pub(super) mv: Move,
    /// The piece as it stands after the move.
    pub(super) piece: PieceKind,
    pub(super) captured: Option<PieceKind>,
    pub(super) is_check: bool,
}

impl Replay {
    /// Plays `moves` up to the first that is illegal.
    pub(super) fn new(start: &Position, moves: &[Move]) -> Replay {
        let (mut steps, mut positions) = (Vec::new(), vec![start.clone()]);
        for (index, &mv) in moves.iter().enumerate() {
            let position = &positions[index];
            if !position.is_legal(mv) {
                break;
            }
            steps.push(Step {
                index,
                side: position.side_to_move(),
                mv,
                piece: position.piece_after(mv).kind(),
                captured: position.piece_at(mv.to()).map(|piece| piece.kind()),
                is_check: position.gives_check(mv),
            });
            positions.push(position.after(&[mv]));
        }
        Replay { steps, positions }
    }

    /// The first `plies` moves, or all of them if there are fewer.
    pub(super) fn moves(&self, plies: usize) -> Vec<Move> {
        self.steps.iter().take(plies).map(|step| step.mv).collect()
    }

    /// The position after `plies` moves, or the last if there are fewer.
    pub(super) fn at(&self, plies: usize) -> &Position {
        &self.positions[plies.min(self.steps.len())]
    }

    /// A side's steps among the first `plies`.
    pub(super) fn steps_of(&self, side: Color, plies: usize) -> impl DoubleEndedIterator<Item = &Step> {
        self.steps[..plies.min(self.steps.len())].iter().filter(move |step| step.side == side)
    }

    /// The index of a side's first move.
    pub(super) fn first_of(&self, side: Color) -> usize {
        usize::from(self.positions[0].side_to_move() != side)
    }

    /// Whether the next move takes the piece that this step moved.
    pub(super) fn is_answered_by_capture(&self, step: &Step) -> bool {
        self.steps.get(step.index + 1).is_some_and(|next| next.mv.to() == step.mv.to())
    }

    /// Where the piece that `capture` takes stood after `plies` moves, unless it was still in hand.
    pub(super) fn victim_square(&self, capture: &Step, plies: usize) -> Option<Square> {
        let mut square = capture.mv.to();
        for step in self.steps[plies..capture.index].iter().rev() {
            if step.mv.to() == square {
                square = step.mv.from()?;
            }
        }
        Some(square)
    }

    /// Whether the position after `plies` moves is at rest: no check stands, and no exchange is half done.
    pub(super) fn is_at_rest(&self, plies: usize) -> bool {
        let (position, last) = (&self.positions[plies], &self.steps[plies - 1]);
        let takes_back = |&mv: &Move| mv.to() == last.mv.to() && position.see_ge(mv, 1);
        !last.is_check && !self.is_answered_by_capture(last) && !position.legal_moves().iter().any(takes_back)
    }

    /// The first number of moves, from `plies` on, after which the position is at rest.
    pub(super) fn rest_from(&self, plies: usize) -> Option<usize> {
        (plies..=self.steps.len()).find(|&plies| self.is_at_rest(plies))
    }
}
