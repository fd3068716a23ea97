//! The search stack: what each ply records for the plies around it.

use std::ops::{Index, IndexMut};

use yomisuji_board::{Change, Move, Position};

use crate::correction::GroupKeys;
use crate::history::{Context, PieceTo};
use crate::line::Leaf;
use crate::ply::{Depth, Ply};
use crate::threats::LastThreat;
use crate::{Ending, Score};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) keys: GroupKeys,
    pub(super) context: Context,
    /// The end of the line that the PV table holds for this ply.
    pub(super) leaf: Leaf,
    /// The corrected static evaluation. In check, it is copied from two plies before.
    pub(super) static_eval: Score,
    /// The last move's threat. It is found with the static evaluation, so it is stale in check.
    pub(super) last_threat: LastThreat,
    pub(super) in_check: bool,
    pub(super) tt_pv: bool,
    /// Whether the moves so far are those of the previous principal variation.
    pub(super) follows_pv: bool,
    /// The move being searched, or `None` for a null move.
    pub(super) played: Option<Move>,
    pub(super) piece_to: PieceTo,
    /// The place of `played` in the order, counted from 1.
    pub(super) move_count: i32,
    /// The stat score of `played`.
    pub(super) stat_score: i32,
    /// The plies by which `played` is being reduced.
    pub(super) reduction: Depth,
    /// The move to leave out, in the test for a singular extension.
    pub(super) excluded: Option<Move>,
    /// How many nodes at this ply have failed high since their grandparent was entered.
    pub(super) cutoffs: i32,
    /// The killer move: the quiet move that was best in the latest of those nodes to have one.
    pub(super) killer: Option<Move>,
}

pub(super) struct Stack([Frame; Ply::SLOTS]);

impl Stack {
    pub(super) fn new(root: &Position) -> Stack {
        let keys = GroupKeys::of(root);
        let frame = Frame {
            keys,
            context: Context::at_root(root.side_to_move(), keys.pawns()),
            leaf: Leaf { ending: Ending::Quiet, correction: 0 },
            static_eval: Score::DRAW,
            last_threat: LastThreat::default(),
            in_check: false,
            tt_pv: false,
            follows_pv: false,
            played: None,
            piece_to: PieceTo::NONE,
            move_count: 0,
            stat_score: 0,
            reduction: 0,
            excluded: None,
            cutoffs: 0,
            killer: None,
        };
        Stack([frame; Ply::SLOTS])
    }

    /// Records the move made at `ply`, and prepares the frame of its child.
    #[inline(always)]
    pub(super) fn play(&mut self, ply: Ply, mv: Move, change: &Change) {
        self[ply.next()].keys = self[ply].keys;
        self[ply.next()].keys.apply(change);
        self.link(ply, Some(mv), PieceTo::new(change.moved.after.piece(), mv.to()));
    }

    /// As [`play`](Self::play), for a null move.
    #[inline(always)]
    pub(super) fn play_null(&mut self, ply: Ply) {
        (self[ply].stat_score, self[ply].move_count) = (0, 0);
        self[ply.next()].keys = self[ply].keys;
        self.link(ply, None, PieceTo::NONE);
    }

    #[inline(always)]
    fn link(&mut self, ply: Ply, played: Option<Move>, piece_to: PieceTo) {
        (self[ply].played, self[ply].piece_to) = (played, piece_to);
        self[ply.next()].context = self[ply].context.after(piece_to, self[ply.next()].keys.pawns());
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
