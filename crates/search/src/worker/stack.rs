//! What each ply leaves for the plies around it.

use std::ops::{Index, IndexMut};

use yomisuji_board::{Change, Move, Position};

use crate::correction::GroupKeys;
use crate::history::{Action, Context};
use crate::line::Leaf;
use crate::ply::{Depth, Ply};
use crate::{Ending, Score};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) keys: GroupKeys,
    pub(super) context: Context,
    /// The end of the line that the PV table holds for this ply.
    pub(super) leaf: Leaf,
    /// The corrected evaluation. In check, that of two plies before.
    pub(super) evaluation: Score,
    pub(super) in_check: bool,
    pub(super) was_pv: bool,
    /// Whether the moves so far are those of the previous principal variation.
    pub(super) follows_pv: bool,
    /// The move being searched; none for a pass.
    pub(super) played: Option<Move>,
    pub(super) action: Action,
    /// How many moves came before it, plus one.
    pub(super) move_count: i32,
    /// What the histories think of it.
    pub(super) merit: i32,
    /// By how much it is being reduced.
    pub(super) reduction: Depth,
    /// The move to leave out, in the test for a singular extension.
    pub(super) excluded: Option<Move>,
    /// How many nodes at this ply have failed high since their grandparent was entered.
    pub(super) cutoffs: u32,
}

pub(super) struct Stack([Frame; Ply::SLOTS]);

impl Stack {
    pub(super) fn new(root: &Position) -> Stack {
        let keys = GroupKeys::of(root);
        let frame = Frame {
            keys,
            context: Context::at_root(root.side_to_move(), keys.pawns()),
            leaf: Leaf { ending: Ending::Quiet, correction: 0 },
            evaluation: Score::DRAW,
            in_check: false,
            was_pv: false,
            follows_pv: false,
            played: None,
            action: Action::NONE,
            move_count: 0,
            merit: 0,
            reduction: 0,
            excluded: None,
            cutoffs: 0,
        };
        Stack([frame; Ply::SLOTS])
    }

    /// Records the move made at `ply`, and prepares the frame of its child.
    #[inline(always)]
    pub(super) fn play(&mut self, ply: Ply, mv: Move, change: &Change) {
        self[ply.next()].keys = self[ply].keys;
        self[ply.next()].keys.apply(change);
        self.link(ply, Some(mv), Action::new(change.moved.after.piece(), mv.to()));
    }

    /// As [`play`](Self::play), for a pass.
    #[inline(always)]
    pub(super) fn pass(&mut self, ply: Ply) {
        (self[ply].merit, self[ply].move_count) = (0, 0);
        self[ply.next()].keys = self[ply].keys;
        self.link(ply, None, Action::NONE);
    }

    #[inline(always)]
    fn link(&mut self, ply: Ply, played: Option<Move>, action: Action) {
        (self[ply].played, self[ply].action) = (played, action);
        self[ply.next()].context = self[ply].context.after(action, self[ply.next()].keys.pawns());
    }
}

impl Index<Ply> for Stack {
    type Output = Frame;

    #[inline(always)]
    fn index(&self, ply: Ply) -> &Frame {
        &self.0[ply.index()]
    }
}

impl IndexMut<Ply> for Stack {
    #[inline(always)]
    fn index_mut(&mut self, ply: Ply) -> &mut Frame {
        &mut self.0[ply.index()]
    }
}
