//! Iterative deepening: which lines are reported, and when there have been enough iterations.

use std::cmp::Reverse;

use yomisuji_eval::Evaluator;

use super::Worker;
use super::root::RootMoves;
use crate::line::Leaf;
use crate::ply::{Depth, MAX_DEPTH, Ply};
use crate::time::Difficulty;
use crate::{Bound, Ending, Instability, Line, Report, Score};

/// A forced end is settled once the depth is twice its length and this much more.
const MATE_CONFIRMATION: Depth = 10;

/// What a search carries from iteration to iteration.
pub(super) struct IterationState<'a> {
    pub(super) root: RootMoves,
    /// The number of lines sought.
    pub(super) wanted: usize,
    /// Those of the last whole iteration.
    pub(super) lines: Vec<Line>,
    /// A copy of them, which an interrupted iteration leaves as it is.
    last_exact: Vec<Line>,
    pub(super) instability: Instability,
    difficulty: Difficulty,
    average: Option<Score>,
    pub(super) progress: &'a mut dyn FnMut(&Report),
}

impl IterationState<'_> {
    pub(super) fn count_changes(&mut self, changes: u32) {
        if !self.lines.is_empty() {
            self.instability.best_move_changes += changes;
            self.difficulty.best_move_changes += f64::from(changes);
        }
    }

    pub(super) fn count_failed_fail_high(&mut self, lost_the_lead: bool) {
        self.instability.failed_fail_highs += 1;
        self.difficulty.best_move_changes += f64::from(lost_the_lead);
    }

    fn complete(&mut self, mut lines: Vec<Line>) {
        lines.sort_by_key(|line| Reverse(line.score));
        let (best, stable) = (&lines[0], &mut self.instability.stable_iterations);
        *stable =
            if self.lines.first().is_some_and(|old| old.head() == best.head()) { *stable + 1 } else { 0 };
        let average = self.average.unwrap_or(best.score);
        self.difficulty = Difficulty {
            stable_iterations: *stable,
            falling_eval: average - best.score,
            best_move_nodes: self.root.share(best.head()),
            single_move: self.root.moves.len() == 1,
            ..self.difficulty
        };
        self.last_exact.clone_from(&lines);
        (self.average, self.lines) = (Some(best.score.toward(average, 2)), lines);
    }

    /// Takes from an interrupted iteration what is better than the last whole one.
    fn salvage(&mut self, mut found: Vec<Line>) {
        found.sort_by_key(|line| Reverse(line.score));
        let (Some(old), Some(new)) = (self.lines.first(), found.first()) else {
            self.lines.append(&mut found);
            return;
        };
        let changed = new.head() != old.head();
        let better = match self.wanted {
            // A loss is no loss until every move has been tried.
            1 => !new.score.is_loss() && (changed || new.bound == Bound::Exact),
            _ => changed && new.score >= old.score,
        };
        if better {
            self.instability.stable_iterations *= u32::from(!changed);
            self.lines.retain(|line| line.head() != new.head());
            self.lines.insert(0, new.clone());
            self.lines.truncate(self.wanted);
        }
    }
}

/// How one thread's search ended.
pub(crate) struct Deepened {
    pub(crate) report: Report,
    /// The depth of the last whole iteration.
    pub(crate) completed: u32,
    /// Whether another had begun. If so, `report` has not been passed to `progress`.
    pub(crate) interrupted: bool,
}

impl<E: Evaluator> Worker<'_, E> {
    pub(crate) fn deepen(&mut self, progress: &mut dyn FnMut(&Report)) -> Deepened {
        let root = RootMoves::new(&self.position, self.shared.limits);
        let wanted = root.moves.len().min(self.shared.limits.extra_lines + 1);
        let lines = Vec::from_iter(self.ended_at_root(&root));
        let (instability, difficulty) = Default::default();
        let mut state = IterationState {
            root,
            wanted,
            lines,
            last_exact: Vec::new(),
            instability,
            difficulty,
            average: None,
            progress,
        };

        let mut going = state.lines.is_empty();
        loop {
            if going {
                self.iterate(&mut state);
            }
            let report = self.report(&state, state.lines.clone());
            if self.is_main() && !self.stopped {
                (state.progress)(&report);
                tracing::debug!(depth = self.root_depth, nodes = report.nodes, instability = ?state.instability, "iteration");
            }
            going = going && self.should_deepen(&state);
            if !going {
                let completed = self.root_depth as u32 - u32::from(self.stopped);
                return Deepened { report, completed, interrupted: self.stopped };
            }
        }
    }

    /// The line of a position where no move is to be made.
    fn ended_at_root(&self, root: &RootMoves) -> Option<Line> {
        let (position, rule) = (&self.position, self.rules.entering_king);
        let (ending, score) = if position.is_lost_by_try(rule) {
            (Ending::Try, Score::loss_at(Ply::ROOT))
        } else if position.can_declare(rule)
            && (self.shared.limits.searchmoves.is_empty() || root.moves.is_empty())
        {
            (Ending::Declaration, Score::win_at(Ply::ROOT.next()))
        } else if root.moves.is_empty() {
            (Ending::Mate, Score::loss_at(Ply::ROOT))
        } else {
            return None;
        };
        Some(Line {
            leaf: Some(Leaf { ending, correction: 0 }),
            ..Line::searched(position.side_to_move(), &[], score, 1)
        })
    }

    fn iterate(&mut self, state: &mut IterationState<'_>) {
        self.root_depth += 1;
        state.difficulty.best_move_changes /= 2.0;
        let mut lines = Vec::with_capacity(state.wanted);
        while lines.len() < state.wanted && !self.stopped {
            let line = self.aspiration_search(state, &lines);
            lines.extend(line);
        }
        if self.stopped { state.salvage(lines) } else { state.complete(lines) }
    }

    fn should_deepen(&mut self, state: &IterationState<'_>) -> bool {
        let (limits, depth) = (self.shared.limits, self.root_depth);
        if self.stopped || depth >= MAX_DEPTH {
            return false;
        } else if !self.is_main() {
            return true;
        }
        let is_settled = |line: &Line| {
            line.score.mate_plies().is_some_and(|plies| depth >= 2 * plies.abs() + MATE_CONFIRMATION)
        };
        let deep_enough =
            limits.depth.map_or_else(|| state.lines.iter().all(is_settled), |limit| depth as u32 >= limit);
        // Time spent pondering counts towards the soft limit, though not towards the hard one.
        let soft = self.time_limits().and_then(|(time, _)| {
            Some(time.soft?.mul_f64(state.difficulty.factor(&self.params)).max(time.minimum))
        });
        let past_soft_limit = soft.is_some_and(|soft| self.shared.elapsed() >= soft);
        if deep_enough
            || past_soft_limit
            || limits.soft_nodes.is_some_and(|limit| self.total_nodes() >= limit)
        {
            return false;
        }
        // The next node looks at the limits.
        self.next_poll = self.nodes;
        true
    }

    pub(super) fn report(&mut self, state: &IterationState<'_>, lines: Vec<Line>) -> Report {
        let longest =
            lines.iter().map(|line| line.moves.len()).fold(self.selective_depth.index(), usize::max);
        let has_bound = lines.iter().any(|line| line.bound != Bound::Exact);
        Report {
            last_exact: if has_bound { state.last_exact.clone() } else { Vec::new() },
            lines,
            selective_depth: longest as u32,
            nodes: self.total_nodes(),
            elapsed: self.shared.elapsed(),
            hashfull: self.tt.hashfull(),
            instability: state.instability,
        }
    }
}
