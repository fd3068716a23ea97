//! Nodes whose value the rules give.

use yomisuji_board::Repetition;
use yomisuji_eval::Evaluator;

use super::Worker;
use super::node::NodeKind;
use crate::ply::Ply;
use crate::transposition::Entry;
use crate::window::Window;
use crate::{Bound, Ending, Score};

/// The depth at which a mate in one is stored. No search can improve on it, but it should not crowd out deep entries.
const MATE_DEPTH: i32 = 8;

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn decided_by_rule<N: NodeKind>(&mut self, window: Window) -> Option<Score> {
        let ply = self.ply;
        if N::PV {
            self.selective_depth = self.selective_depth.max(ply);
        }
        let repetition = self.position.repetition_at_ply(ply.index() as u32);
        if let Some((ending, score)) = self.ending_by_rule(repetition) {
            if N::PV {
                self.end_line(ending, if ending.is_draw() { score.0 } else { 0 });
            }
            return Some(score);
        }

        // Mate distance pruning. It leaves the window as it is: a narrower one could end an exact line.
        if window.alpha >= Score::win_at(ply.next()) {
            return Some(window.alpha);
        } else if window.beta <= Score::loss_at(ply) {
            return Some(window.beta);
        }

        // Superior and inferior positions: the same board has returned with a better or a worse hand. That tells
        // which way the node fails, but not its value. It says nothing of mates, or of a cycle that began before the
        // root.
        match repetition {
            _ if N::PV || window.beta.is_decisive() => None,
            Some(Repetition::BetterHand(plies)) if plies as usize <= ply.index() => Some(window.beta),
            Some(Repetition::WorseHand(plies)) if plies as usize <= ply.index() => Some(window.alpha),
            _ => None,
        }
    }

    #[inline(always)]
    fn ending_by_rule(&mut self, repetition: Option<Repetition>) -> Option<(Ending, Score)> {
        let (ply, position, rule) = (self.ply, &self.position, self.rules.entering_king);
        Some(match repetition {
            _ if position.is_lost_by_try(rule) => (Ending::Try, Score::loss_at(ply)),
            Some(Repetition::Draw) => (Ending::Repetition, self.draw_score()),
            Some(Repetition::Win) => (Ending::PerpetualCheck, Score::win_at(ply)),
            Some(Repetition::Loss) => (Ending::PerpetualCheck, Score::loss_at(ply)),
            _ if ply == Ply::MAX || position.is_past_move_limit(self.rules) => self.ending_at_limit(),
            _ if position.can_declare(rule) => (Ending::Declaration, Score::win_at(ply.next())),
            _ => return None,
        })
    }

    #[cold]
    fn ending_at_limit(&mut self) -> (Ending, Score) {
        let (position, drawn) = (&self.position, self.position.is_past_move_limit(self.rules));
        if !drawn && position.can_declare(self.rules.entering_king) {
            (Ending::Declaration, Score::win_at(self.ply.next()))
        } else if (position.in_check() || !drawn) && position.is_checkmate() {
            (Ending::Mate, Score::loss_at(self.ply))
        } else if drawn {
            (Ending::MoveLimit, self.draw_score())
        } else {
            (Ending::PlyLimit, Score::from_centipawns(self.evaluator.evaluate(position)))
        }
    }

    #[inline(always)]
    fn draw_score(&self) -> Score {
        let at_root = Score(self.shared.limits.draw_value);
        if self.ply.index().is_multiple_of(2) { at_root } else { -at_root }
    }

    /// The score of a side with no legal move.
    #[inline(always)]
    pub(super) fn mated<N: NodeKind>(&mut self) -> Score {
        if N::PV {
            self.end_line(Ending::Mate, 0);
        }
        Score::loss_at(self.ply)
    }

    /// Looks for a mate in one. A position with a result in the TT is skipped, because it has been tested or has
    /// failed high without the test. A PV node always tests, so that the mating move is in its line.
    #[inline(always)]
    pub(super) fn mate_in_one<N: NodeKind>(&mut self, known: &Entry) -> Option<Score> {
        if known.bound.is_some() && !N::PV {
            return None;
        }
        let mv = self.position.quick_mate()?;
        if N::PV {
            self.ply = self.ply.next();
            self.end_line(Ending::Mate, 0);
            self.ply = self.ply.back(1);
            self.extend_line(mv);
        }
        let (best, score) = (mv.to_bits(), Score::win_at(Ply::ROOT.next()));
        let entry = Entry { best, score, bound: Some(Bound::Exact), depth: MATE_DEPTH, ..Entry::EMPTY };
        self.tt.store(self.position.key(), entry);
        Some(Score::win_at(self.ply.next()))
    }
}
