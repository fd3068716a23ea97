//! Quiescence search (qsearch): captures and evasions beyond the horizon, until the position can be evaluated.

use yomisuji_board::Move;
use yomisuji_eval::Evaluator;

use super::Worker;
use super::evaluation::StaticEval;
use super::node::NodeKind;
use crate::movepick::MovePicker;
use crate::transposition::Entry;
use crate::window::Window;
use crate::{Bound, Ending, Score};

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn quiesce<N: NodeKind>(&mut self, window: Window) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || self.quiesce_node::<N>(window),
        )
    }

    #[inline(always)]
    fn quiesce_node<N: NodeKind>(&mut self, window: Window) -> Score {
        let window = if N::PV { window } else { Window::above(window.alpha) };
        if let Some(score) = self.decided_by_rule::<N>(window) {
            return score;
        }
        let found = self.probe_tt();
        let entry = found.unwrap_or(Entry::EMPTY);
        if !N::PV && entry.settles(window.beta) {
            return entry.score;
        }
        // A PV node may end its line here, and must not call a lost position quiet.
        if N::PV && self.position.is_checkmate() {
            return self.mated::<N>();
        }

        let eval = self.stand_pat::<N>(&entry);
        let stands = eval.estimate >= window.beta;
        if (!stands || N::PV)
            && let Some(score) = self.mate_in_one::<N>(&entry)
        {
            return score;
        }
        let (score, best) =
            if stands { (eval.estimate, None) } else { self.search_captures::<N>(&entry, &eval, window) };
        if self.stopped {
            return Score::DRAW;
        }
        let fails_high = score >= window.beta;
        let score = if fails_high { score.toward(window.beta, 2) } else { score };
        if !stands || found.is_none() {
            let entry = Entry { evaluation: eval.raw, tt_pv: entry.tt_pv, ..Entry::EMPTY };
            self.store(score, if fails_high { Bound::Lower } else { Bound::Upper }, best, entry);
        }
        score
    }

    /// Stand pat: a side that is not in check need not capture, so it scores at least the static evaluation.
    #[inline(always)]
    fn stand_pat<N: NodeKind>(&mut self, entry: &Entry) -> StaticEval {
        if self.position.in_check() {
            let mated = Score::loss_at(self.ply);
            return StaticEval { raw: None, corrected: mated, estimate: mated };
        }
        let eval = self.static_eval::<N>(entry);
        if N::PV {
            self.end_line(Ending::Quiet, eval.correction());
        }
        eval
    }

    #[inline(always)]
    fn search_captures<N: NodeKind>(
        &mut self,
        entry: &Entry,
        eval: &StaticEval,
        mut window: Window,
    ) -> (Score, Option<Move>) {
        let (mut best_score, mut best, mut count) = (eval.estimate, None, 0);
        window.alpha = window.alpha.max(best_score);
        let mut picker = MovePicker::captures(self.tt_move::<N>(entry));
        while let Some(mv) = self.next_move(&mut picker) {
            count += 1;
            if !best_score.is_loss()
                && let Some(futility_value) = self.qsearch_pruning(mv, count, eval, window.alpha)
            {
                best_score = best_score.max(futility_value);
                continue;
            }
            self.tt.prefetch(self.position.key_after(mv));
            self.make(mv);
            let score = -self.quiesce::<N>(-window);
            self.unmake();

            best_score = best_score.max(score);
            if score >= window.beta || self.stopped {
                return (score, Some(mv));
            } else if N::PV && score > window.alpha {
                (best, window.alpha) = (Some(mv), score);
                self.extend_line(mv);
            }
        }
        (best_score, best)
    }

    /// Move count, futility and SEE pruning. For a move that is not worth searching, it returns the most that the
    /// move could score, which is never above alpha.
    #[inline(always)]
    fn qsearch_pruning(&self, mv: Move, count: i32, eval: &StaticEval, alpha: Score) -> Option<Score> {
        const NOTHING: Score = Window::FULL.alpha;
        let (params, position) = (&self.params, &self.position);
        let Some(victim) = position.piece_at(mv.to()) else {
            // Once one evasion is known not to lose, the quiet ones are skipped.
            return (eval.raw.is_none() || !self.position.see_ge(mv, 0)).then_some(NOTHING);
        };
        let recaptures = position.last_move().is_some_and(|last| last.to() == mv.to());
        if eval.raw.is_some() && !recaptures && !position.gives_check(mv) {
            let base = eval.corrected + params.qsearch_futility();
            let futility_value = base + victim.kind().capture_value();
            if count > params.qsearch_moves() {
                return Some(NOTHING);
            } else if futility_value <= alpha {
                return Some(Score::from_centipawns(futility_value.0));
            } else if !self.position.see_ge(mv, alpha - base) {
                return Some(Score::from_centipawns(base.0).min(alpha));
            }
        }
        (!self.position.see_ge(mv, -params.qsearch_see())).then_some(NOTHING)
    }
}
