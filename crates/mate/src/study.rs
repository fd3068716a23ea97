//! A problem as composers and solvers mean it: its solution, its variations, its flaws, and why moves fail.

mod attempt;
mod audit;
mod branch;
mod compose;
mod composed;
mod defence;
mod flaw;
mod report;
mod rounds;

use std::cmp::Ordering;

use yomisuji_board::Move;

pub use self::attempt::{Attempt, Refutation};
use self::branch::Branch;
pub use self::composed::ComposedMate;
pub use self::flaw::{Audit, Flaw, FlawKind};
pub use self::report::{Comparison, Report, Variation};
use crate::dfpn::Search;
use crate::problem::Problem;
use crate::solution::{Answer, Mate, Unsolved};
use crate::value::Plies;

/// A side line gets this fraction of the nodes for shortening, since a problem has many side lines.
const SIDE_LINE_DIVISOR: u64 = 100;

/// What to find out about a problem besides its solution. The default asks for nothing more.
///
/// ```
/// let study = yomisuji_mate::Study::default().check(true).attempt(vec!["S*5b".parse()?]);
/// # Ok::<(), yomisuji_board::MoveError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Study {
    check: bool,
    variations: bool,
    attempt: Vec<Move>,
}

impl Study {
    /// Sets whether to look for [flaws](FlawKind). With no limit, the check goes on until every question is settled.
    #[must_use]
    #[doc(alias = "検討", alias = "余詰")]
    pub fn check(self, check: bool) -> Study {
        Study { check, ..self }
    }

    /// Sets whether to give the mate after each other defence along the solution.
    #[must_use]
    pub fn variations(self, variations: bool) -> Study {
        Study { variations, ..self }
    }

    /// Asks whether these moves, played from the start of the problem, keep the mate, and if not, how the king escapes.
    #[must_use]
    pub fn attempt(self, moves: Vec<Move>) -> Study {
        Study { attempt: moves, ..self }
    }
}

impl Search<'_> {
    /// Each step may take half of what the limits have left, and reports what it has when that runs out.
    pub(crate) fn study(&mut self, problem: &Problem, study: &Study, shortening: u64) -> Report {
        let mut most = None;
        let mut solution = self.solve(problem.may_turn, |search, mut length| {
            let ending = search.in_half(|search| search.shorten(&mut length, shortening, Search::publish));
            most = Some(length.most);
            ending.map(drop)
        });
        self.count_as_composers();
        let composed = solution.mate().zip(most).map(|(mate, most)| self.solution(mate, most, shortening));
        let has_no_mate = solution.answer == Answer::NoMate && self.is_or_node();
        let refutations = if has_no_mate { self.refutations() } else { Vec::new() };

        let side_line = shortening / SIDE_LINE_DIVISOR;
        let mut follow = |moves: &[Move], shortening| {
            let attempt =
                (!moves.is_empty()).then(|| self.in_half(|search| Ok(search.attempt(moves, shortening))));
            attempt?.ok()?
        };
        let attempt = follow(&study.attempt, shortening);
        let authors = follow(problem.solution(), side_line)
            .map(|attempt| (compare(problem.solution(), &attempt, composed.as_ref()), attempt));

        let mut variations = Vec::new();
        if let Some(line) = composed.as_ref().filter(|_| study.variations) {
            let _ = self.in_half(|search| search.variations(line, side_line, &mut variations));
        }
        let audit =
            study.check.then(|| self.check(problem.solution(), composed.as_ref(), side_line)).flatten();
        (solution.nodes, solution.elapsed) = (self.monitor.nodes(), self.monitor.elapsed());
        let mut problem = problem.clone();
        problem.attacker = solution.attacker;
        Report {
            problem,
            tried: study.attempt.clone(),
            solution,
            composed,
            refutations,
            authors,
            attempt,
            variations,
            audit,
        }
    }

    /// The composer's solution, or the line with every move if the limits leave no room to read one.
    fn solution(&mut self, mate: &Mate, most: Plies, shortening: u64) -> ComposedMate {
        let Ok(line) = self.compose(most, shortening) else { return self.with_every_move(mate, false) };
        // In a game, a defence that holds out longer is no mere variation, whatever the reason.
        let is_from_a_game = self.position.king(self.keys.attacker()).is_some() && !line.leftover.is_empty();
        if is_from_a_game && line.futile.is_empty() && line.moves.len() < mate.moves.len() {
            return self.with_every_move(mate, mate.shortest);
        }
        let cut = self.in_half(|search| Ok(search.without_rounds(&line)));
        cut.ok().flatten().flatten().unwrap_or(line)
    }

    fn with_every_move(&mut self, mate: &Mate, shortest: bool) -> ComposedMate {
        ComposedMate {
            moves: mate.moves.clone(),
            leftover: self.leftover(&mate.moves),
            futile: Vec::new(),
            shortest,
        }
    }

    fn variations(
        &mut self,
        line: &ComposedMate,
        shortening: u64,
        variations: &mut Vec<Variation>,
    ) -> Result<(), Unsolved> {
        for Branch { ply, mv, is_check } in self.branches(&line.moves) {
            if is_check || line.futile.contains(&(ply, mv)) {
                continue;
            }
            let line = self.after(&line.moves[..ply], |search| search.compose_after(mv, shortening))?;
            variations.extend(line.map(|line| Variation { ply, line }));
        }
        Ok(())
    }

    fn check(&mut self, authors: &[Move], ours: Option<&ComposedMate>, shortening: u64) -> Option<Audit> {
        let is_authors = !authors.is_empty() && self.ends_in_mate(authors) == Ok(true);
        Some(self.audit(if is_authors { authors } else { ours?.moves() }, shortening))
    }
}

fn compare(authors: &[Move], attempt: &Attempt, ours: Option<&ComposedMate>) -> Comparison {
    match (attempt, ours) {
        (_, Some(ours)) if ours.moves == authors => Comparison::Same,
        (Attempt::Mates(rest), _) if !rest.moves.is_empty() => Comparison::Unfinished,
        (Attempt::Mates(_), Some(ours)) => match authors.len().cmp(&ours.moves.len()) {
            Ordering::Less => Comparison::Shorter,
            Ordering::Equal => Comparison::AsLong,
            Ordering::Greater => Comparison::Longer,
        },
        (Attempt::Mates(_) | Attempt::Unknown(_), _) => Comparison::Unknown,
        _ => Comparison::Wrong,
    }
}
