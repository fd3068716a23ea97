//! Getting to know a node: what the table says of it, and what the evaluator does.

use yomisuji_board::Move;
use yomisuji_eval::Evaluator;

use super::Worker;
use super::node::{Node, NodeKind};
use crate::correction::Features;
use crate::ply::Depth;
use crate::table::Entry;
use crate::{Bound, Score};

/// The static view of a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Appraisal {
    /// The evaluator's value; none in check.
    pub(super) raw: Option<Score>,
    /// That, with the learned correction.
    pub(super) evaluation: Score,
    /// That, or the table's score where it is known to be nearer the truth.
    pub(super) estimate: Score,
}

impl Appraisal {
    #[inline(always)]
    pub(super) fn correction(&self) -> i32 {
        self.raw.map_or(0, |raw| self.evaluation - raw)
    }
}

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn probe<N: NodeKind>(&mut self, depth: Depth, expects_cut: bool) -> Node {
        let (found, excluded) = (self.look_up(), self.stack[self.ply].excluded);
        let entry = found.unwrap_or(Entry::EMPTY);
        let first = self.first_move::<N>(&entry);
        Node {
            depth,
            expects_cut,
            in_check: self.position.in_check(),
            excluded,
            entry,
            in_table: found.is_some(),
            first,
            first_captures: first.is_some_and(|mv| self.position.piece_at(mv.to()).is_some()),
            was_pv: if excluded.is_some() { self.stack[self.ply].was_pv } else { N::PV || entry.was_pv },
            appraisal: Appraisal::default(),
            improving: false,
            opponent_worsening: false,
        }
    }

    #[inline(always)]
    pub(super) fn look_up(&self) -> Option<Entry> {
        Some(self.table.probe(self.position.key())?.seen_at(self.ply))
    }

    /// Along the previous principal variation its move comes first, unless the table holds a newer one.
    #[inline(always)]
    pub(super) fn first_move<N: NodeKind>(&mut self, entry: &Entry) -> Option<Move> {
        let stored = match Move::from_bits(entry.best) {
            Some(mv) if self.position.is_legal(mv) => Some(mv),
            _ => None,
        };
        if let Some(mv) = stored {
            self.table.prefetch(self.position.key_after(mv));
        }
        if !N::PV {
            return stored;
        }
        let (parent, previous) = (self.ply.back(1), |ply: usize| self.previous_pv.get(ply).copied());
        let follows = self.stack[parent].follows_pv && self.stack[parent].played == previous(parent.index());
        self.stack[self.ply].follows_pv = follows;
        stored.or(previous(self.ply.index()).filter(|_| follows))
    }

    #[inline(always)]
    pub(super) fn features(&self) -> Features {
        let last_two = [self.stack[self.ply.back(1)].action, self.stack[self.ply.back(2)].action];
        Features::new(&self.position, &self.stack[self.ply].keys, last_two)
    }

    /// Judges a position that is not in check. A PV node may end a line, so it trusts the table with nothing.
    #[inline(always)]
    pub(super) fn appraise<N: NodeKind>(&mut self, entry: &Entry) -> Appraisal {
        let correction =
            self.learned.corrections.get(self.features()) * self.params.correction_weight() / 1024;
        let raw = match entry.evaluation {
            Some(stored) if !N::PV => stored,
            _ => Score::evaluation(self.evaluator.evaluate(&self.position)),
        };
        let evaluation = Score::evaluation(raw.0 + correction);
        let informed = !N::PV && entry.settles(evaluation) && !entry.score.is_decisive();
        Appraisal { raw: Some(raw), evaluation, estimate: if informed { entry.score } else { evaluation } }
    }

    /// Evaluates the node, and compares it with the nodes before.
    #[inline(always)]
    pub(super) fn assess<N: NodeKind>(&mut self, node: &mut Node) {
        let (ply, earlier) = (self.ply, self.stack[self.ply.back(2)].evaluation);
        self.stack[ply.next().next()].cutoffs = 0;
        if node.in_check {
            node.appraisal = Appraisal { raw: None, evaluation: earlier, estimate: earlier };
        } else {
            node.appraisal = self.appraise::<N>(&node.entry);
            if !node.in_table {
                let entry = Entry { evaluation: node.appraisal.raw, was_pv: node.was_pv, ..Entry::EMPTY };
                self.table.store(self.position.key(), entry);
            }
            let swing = node.appraisal.evaluation - -self.stack[ply.back(1)].evaluation;
            (node.improving, node.opponent_worsening) = (node.appraisal.evaluation > earlier, swing > 0);
            if node.excluded.is_none() {
                self.learn_from_swing(swing);
                node.depth += self.second_thoughts(node.depth, swing);
            }
        }
        let frame = &mut self.stack[ply];
        (frame.evaluation, frame.in_check, frame.was_pv) =
            (node.appraisal.evaluation, node.in_check, node.was_pv);
    }

    /// Stores the result of this node.
    #[inline(always)]
    pub(super) fn store(&self, score: Score, bound: Bound, best: Option<Move>, entry: Entry) {
        let (best, score) = (best.map_or(0, Move::to_bits), score.delayed(-self.ply.count()));
        self.table.store(self.position.key(), Entry { best, score, bound: Some(bound), ..entry });
    }
}

impl Node {
    /// The entry of this node for a search of `depth`, but for its result.
    #[inline(always)]
    pub(super) fn entry_at(&self, depth: Depth) -> Entry {
        Entry { depth, evaluation: self.appraisal.raw, was_pv: self.was_pv, ..Entry::EMPTY }
    }
}
