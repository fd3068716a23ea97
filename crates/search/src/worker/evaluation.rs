//! A node's TT probe and its static evaluation.

use yomisuji_board::Move;
use yomisuji_eval::Evaluator;

use super::Worker;
use super::node::{Node, NodeKind};
use crate::correction::Features;
use crate::ply::Depth;
use crate::threats::LastThreat;
use crate::transposition::Entry;
use crate::{Bound, Score};

/// The static evaluation of a position.
#[derive(Clone, Copy, Default)]
pub(super) struct StaticEval {
    /// The evaluator's value, or `None` in check.
    pub(super) raw: Option<Score>,
    /// The raw value plus the correction history.
    pub(super) corrected: Score,
    /// The corrected value, or the TT's score where its bound shows that it is nearer the truth.
    pub(super) estimate: Score,
}

impl StaticEval {
    #[inline(always)]
    pub(super) fn correction(&self) -> i32 {
        self.raw.map_or(0, |raw| self.corrected - raw)
    }
}

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn probe<N: NodeKind>(&mut self, depth: Depth, cut_node: bool) -> Node {
        let (found, excluded) = (self.probe_tt(), self.stack[self.ply].excluded);
        let entry = found.unwrap_or(Entry::EMPTY);
        let tt_move = self.tt_move::<N>(&entry);
        Node {
            depth,
            cut_node,
            in_check: self.position.in_check(),
            excluded,
            entry,
            tt_hit: found.is_some(),
            tt_move,
            tt_capture: tt_move.is_some_and(|mv| self.position.piece_at(mv.to()).is_some()),
            tt_pv: if excluded.is_some() { self.stack[self.ply].tt_pv } else { N::PV || entry.tt_pv },
            eval: StaticEval::default(),
            improving: false,
            opponent_worsening: false,
        }
    }

    #[inline(always)]
    pub(super) fn probe_tt(&self) -> Option<Entry> {
        Some(self.tt.probe(self.position.key())?.at_ply(self.ply))
    }

    /// The move to try first: the TT's if it is legal, and otherwise, along the previous PV, that line's next move.
    #[inline(always)]
    pub(super) fn tt_move<N: NodeKind>(&mut self, entry: &Entry) -> Option<Move> {
        let stored = match Move::from_bits(entry.best) {
            Some(mv) if self.position.is_legal(mv) => Some(mv),
            _ => None,
        };
        if let Some(mv) = stored {
            self.tt.prefetch(self.position.key_after(mv));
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
    pub(super) fn correction_features(&self) -> Features {
        let last_two = [self.stack[self.ply.back(1)].piece_to, self.stack[self.ply.back(2)].piece_to];
        let frame = &self.stack[self.ply];
        Features::new(&self.position, &frame.keys, last_two, &frame.last_threat)
    }

    /// Evaluates a position that is not in check. A PV node may end a line, so it takes no value from the TT.
    #[inline(always)]
    pub(super) fn static_eval<N: NodeKind>(&mut self, entry: &Entry) -> StaticEval {
        self.stack[self.ply].last_threat = LastThreat::of(&self.position);
        let correction =
            self.corrections.get(self.correction_features()) * self.params.correction_weight() / 1024;
        let raw = match entry.evaluation {
            Some(stored) if !N::PV => stored,
            _ => Score::from_centipawns(self.evaluator.evaluate(&self.position)),
        };
        let corrected = Score::from_centipawns(raw.0 + correction);
        let informed = !N::PV && entry.settles(corrected) && !entry.score.is_decisive();
        StaticEval { raw: Some(raw), corrected, estimate: if informed { entry.score } else { corrected } }
    }

    /// Evaluates the node, and compares the result with the last two plies for `improving` and for hindsight.
    #[inline(always)]
    pub(super) fn evaluate_node<N: NodeKind>(&mut self, node: &mut Node) {
        let (ply, earlier) = (self.ply, self.stack[self.ply.back(2)].static_eval);
        let grandchild = &mut self.stack[ply.next().next()];
        (grandchild.cutoffs, grandchild.killer) = (0, None);
        if node.in_check {
            node.eval = StaticEval { raw: None, corrected: earlier, estimate: earlier };
        } else {
            node.eval = self.static_eval::<N>(&node.entry);
            if !node.tt_hit {
                let entry = Entry { evaluation: node.eval.raw, tt_pv: node.tt_pv, ..Entry::EMPTY };
                self.tt.store(self.position.key(), entry);
            }
            let eval_gain = node.eval.corrected - -self.stack[ply.back(1)].static_eval;
            (node.improving, node.opponent_worsening) = (node.eval.corrected > earlier, eval_gain > 0);
            if node.excluded.is_none() {
                self.update_eval_history(eval_gain);
                node.depth += self.hindsight(node.depth, eval_gain);
            }
        }
        let frame = &mut self.stack[ply];
        (frame.static_eval, frame.in_check, frame.tt_pv) = (node.eval.corrected, node.in_check, node.tt_pv);
    }

    /// Stores this node's result in the TT.
    #[inline(always)]
    pub(super) fn store(&self, score: Score, bound: Bound, best: Option<Move>, entry: Entry) {
        let (best, score) = (best.map_or(0, Move::to_bits), score.delayed(-self.ply.count()));
        self.tt.store(self.position.key(), Entry { best, score, bound: Some(bound), ..entry });
    }
}

impl Node {
    /// This node's TT entry for a search of `depth`, with no score, bound or move yet.
    #[inline(always)]
    pub(super) fn entry_at(&self, depth: Depth) -> Entry {
        Entry { depth, evaluation: self.eval.raw, tt_pv: self.tt_pv, ..Entry::EMPTY }
    }
}
