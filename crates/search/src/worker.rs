//! One thread's search. [`node`] is the place to start reading; each of its steps has a file beside it.
//!
//! The recursive functions enter through [`Cpu::run`], and their steps are always inlined, so the whole
//! search is compiled once for each set of instructions.

mod aspiration;
mod cutoffs;
mod deepen;
mod evaluation;
mod extension;
mod moves;
mod node;
mod promotion;
mod pruning;
mod quiescence;
mod reduction;
mod root;
mod rules;
mod shared;
mod stack;
mod stats;

use yomisuji_board::{Cpu, Move, Position, Rules};
use yomisuji_eval::Evaluator;
use yomisuji_platform::ZeroedSlice;

pub(crate) use self::deepen::Deepened;
pub(crate) use self::shared::Shared;
use self::stack::{Frame, Stack};
use crate::correction::CorrectionHistory;
use crate::history::Histories;
use crate::line::{Leaf, Moves};
use crate::movepick::{MoveLists, MovePicker, Scoring};
use crate::params::Params;
use crate::ply::{Depth, Ply};
use crate::transposition::TranspositionTable;
use crate::{Ending, PvTable};

/// The state that a thread keeps between searches.
pub(crate) struct ThreadData<E> {
    pub(crate) evaluator: E,
    /// A slice of one item, so that the histories lie on huge pages.
    histories: ZeroedSlice<Histories>,
    /// Whether `histories` have changed since they were cleared.
    used: bool,
    lists: Vec<MoveLists>,
}

impl<E> ThreadData<E> {
    pub(crate) const BYTES: usize = size_of::<Histories>() + Ply::MAX.index() * size_of::<MoveLists>();

    pub(crate) fn new(evaluator: E) -> Option<ThreadData<E>> {
        let (histories, mut lists) = (ZeroedSlice::new(1).ok()?, Vec::new());
        lists.try_reserve_exact(Ply::MAX.index()).ok()?;
        Some(ThreadData { evaluator, histories, used: false, lists })
    }

    pub(crate) fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            bytemuck::fill_zeroes(&mut self.histories);
        }
    }
}

/// The state of one thread during one search.
pub(crate) struct Worker<'a, E> {
    position: Position,
    ply: Ply,
    stack: Stack,
    lists: &'a mut [MoveLists],
    evaluator: &'a mut E,
    histories: &'a mut Histories,
    corrections: &'a CorrectionHistory,
    tt: &'a TranspositionTable,
    params: Params,
    rules: Rules,
    cpu: Cpu,

    pv: PvTable<Move>,
    /// The line that the previous iteration found, to be searched first.
    previous_pv: Moves,
    root_depth: Depth,
    root_width: i32,
    selective_depth: Ply,

    shared: &'a Shared<'a>,
    /// The thread's number, which is 0 for the main one.
    id: i32,
    nodes: u64,
    /// How many of `nodes` have been added to the count in [`Shared`].
    published: u64,
    next_poll: u64,
    has_line: bool,
    /// Once this is set, scores mean nothing, and every node returns without storing anything.
    stopped: bool,
}

impl<'a, E: Evaluator> Worker<'a, E> {
    pub(crate) fn new(
        thread: &'a mut ThreadData<E>,
        shared: &'a Shared<'a>,
        position: &Position,
        id: i32,
    ) -> Self {
        thread.used = true;
        thread.evaluator.reset(position);
        thread.lists.resize(Ply::MAX.index(), MoveLists::EMPTY);
        let mut own_position = position.clone();
        own_position.set_cpu(shared.cpu);
        Worker {
            position: own_position,
            ply: Ply::ROOT,
            stack: Stack::new(position),
            lists: &mut thread.lists,
            evaluator: &mut thread.evaluator,
            histories: &mut thread.histories[0],
            corrections: shared.corrections,
            tt: shared.tt,
            params: shared.params.clone(),
            rules: shared.limits.rules,
            cpu: shared.cpu,
            pv: PvTable::new(Ply::MAX.index()),
            previous_pv: Moves::new(),
            root_depth: 0,
            root_width: 1,
            selective_depth: Ply::ROOT,
            shared,
            id,
            nodes: 0,
            published: 0,
            next_poll: 0,
            has_line: false,
            stopped: false,
        }
    }

    /// The main thread reports, and decides when to end. The others only fill the TT and the correction history.
    fn is_main(&self) -> bool {
        self.id == 0
    }

    /// A number from -4 to 3 by which this thread's reductions and windows differ, so that the threads do not all
    /// search the same nodes. It is 0 for the main thread.
    #[inline(always)]
    fn variant(&self) -> i32 {
        (5 * self.id + 4) % 8 - 4
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) {
        let (ply, change) = (self.ply, self.position.make(mv));
        self.evaluator.push(change);
        self.stack.play(ply, mv, &change);
        self.evaluator.prepare(&self.position);
        self.ply = ply.next();
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline(always)]
    fn unmake(&mut self) {
        self.position.unmake();
        self.evaluator.pop();
        self.ply = self.ply.back(1);
    }

    #[inline(always)]
    fn next_move(&mut self, picker: &mut MovePicker) -> Option<Move> {
        let Frame { context, last_threat, killer, .. } = &self.stack[self.ply];
        let (position, histories, params) = (&self.position, &*self.histories, &self.params);
        let (killer, cpu) = (*killer, self.cpu);
        picker.next(
            &mut self.lists[self.ply.index()],
            &Scoring { position, histories, context, last_threat, killer, params, cpu },
        )
    }

    /// Makes this node the end of its own line.
    #[inline(always)]
    fn end_line(&mut self, ending: Ending, correction: i32) {
        self.pv.clear(self.ply.index());
        self.stack[self.ply].leaf = Leaf { ending, correction };
    }

    /// Sets this node's line to `best`, followed by the line of the child that `best` leads to.
    #[inline(always)]
    fn extend_line(&mut self, best: Move) {
        self.pv.extend(self.ply.index(), best);
        self.stack[self.ply].leaf = self.stack[self.ply.next()].leaf;
    }
}
