//! One thread's questions about single positions.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use yomisuji_board::{Move, Outcome, Position, Rules};
use yomisuji_eval::Evaluation;
use yomisuji_mate::{Answer, Solver};
use yomisuji_search::{Control, Ending, Engine, Limits};

use crate::variation::Variation;

/// The mate solver gets this fraction of the search's effort.
const SOLVER_SHARE: u32 = 4;
/// Its nodes in even the quickest review: enough for the short mates that players most regret.
const LEAST_SOLVER_NODES: u64 = 10_000;
const SOLVER_MEGABYTES: usize = 16;
/// What a thread is taken to search in a second, only to size its table.
const NODES_A_SECOND: f64 = 2e6;

/// How much to spend on a position.
#[derive(Clone, Copy)]
pub enum Effort {
    Nodes(u64),
    Time(Duration),
}

impl Effort {
    fn for_search(self) -> Limits {
        match self {
            Effort::Nodes(nodes) => Limits::default().nodes(nodes),
            Effort::Time(time) => Limits::default().move_time(time),
        }
    }

    fn for_solver(self) -> yomisuji_mate::Limits {
        let limits = yomisuji_mate::Limits::default();
        match self {
            Effort::Nodes(nodes) => limits.nodes((nodes / u64::from(SOLVER_SHARE)).max(LEAST_SOLVER_NODES)),
            Effort::Time(time) => limits.time(time / SOLVER_SHARE),
        }
    }

    /// Enough for an entry a node, and no more: the table is cleared for each position.
    fn table_megabytes(self) -> usize {
        let nodes = match self {
            Effort::Nodes(nodes) => nodes,
            Effort::Time(time) => (time.as_secs_f64() * NODES_A_SECOND) as u64,
        };
        (nodes >> 16).clamp(1, 256) as usize
    }
}

/// Whether a side that has just been checked can get out of a series of checks.
pub enum Defence {
    /// It cannot, and this is its longest resistance.
    Mated(Variation),
    Escapes,
    Unknown,
}

/// No answer depends on an earlier question, so a review by nodes is the same on any number of threads.
pub struct Analyst {
    engine: Engine<Evaluation>,
    solver: Solver,
    effort: Effort,
}

impl Analyst {
    pub fn new(evaluation: Evaluation, effort: Effort) -> Result<Analyst> {
        let mut engine = Engine::new(evaluation);
        engine.set_table_size(effort.table_megabytes())?;
        Ok(Analyst { engine, solver: Solver::new(SOLVER_MEGABYTES)?, effort })
    }

    /// The search's best line.
    pub fn search(&mut self, position: &Position) -> Variation {
        self.engine.clear();
        let report = self.engine.search(position, &self.effort.for_search(), &Control::new(), |_| {});
        Variation::new(&report.lines()[0], position.side_to_move())
    }

    /// A mate by a series of checks for the side to move, if one can be found.
    pub fn mate(&mut self, position: &Position) -> Option<Variation> {
        let Answer::Mate(mate) = self.solve(position) else { return None };
        Some(Variation::proved(mate.moves(), Some(position.side_to_move()), Ending::Mate))
    }

    /// Whether every move of the side to move is answered by such a mate.
    pub fn defence(&mut self, position: &Position) -> Defence {
        if !position.in_check() && !position.is_checkmate() {
            return Defence::Escapes;
        }
        let mut position = position.clone();
        let mut longest = Some(Vec::new());
        for &reply in position.legal_moves().iter() {
            position.make(reply);
            match (self.solve(&position), &mut longest) {
                (Answer::NoMate, _) => return Defence::Escapes,
                (Answer::Unknown(_), _) => longest = None,
                (Answer::Mate(mate), Some(moves)) if mate.moves().len() >= moves.len() => {
                    *moves = [&[reply], mate.moves()].concat();
                }
                (Answer::Mate(_), _) => {}
            }
            position.unmake();
        }
        let mated =
            |moves: Vec<Move>| Variation::proved(&moves, Some(!position.side_to_move()), Ending::Mate);
        longest.map(mated).map_or(Defence::Unknown, Defence::Mated)
    }

    fn solve(&mut self, position: &Position) -> Answer {
        self.solver
            .solve(position, &self.effort.for_solver(), &AtomicBool::new(false), |_| {})
            .answer()
            .clone()
    }
}

/// The empty line of a game that the rules have ended.
pub fn finished(position: &Position) -> Option<Variation> {
    let outcome = position.outcome(Rules::default())?;
    let ending = match outcome {
        Outcome::Checkmate(_) => Ending::Mate,
        Outcome::PerpetualCheck(_) => Ending::PerpetualCheck,
        Outcome::Repetition => Ending::Repetition,
        _ => return None,
    };
    Some(Variation::proved(&[], outcome.winner(), ending))
}
