//! An engine with a limit of nodes, which scores positions as shards store them.

use std::sync::atomic::AtomicBool;

use yomisuji_arena::{Action, Answer, Conditions, Contestant, Turn};
use yomisuji_board::{Move, Position, Rules};
use yomisuji_eval::Evaluation;
use yomisuji_eval::native::Parameters;
use yomisuji_mate::Solver;
use yomisuji_search::{Control, Engine, Limits, Report};

use crate::data::game::{self, MATE, MAX_ESTIMATE, SCORE_PER_LOGIT};
use crate::error::{Error, Result};
use crate::player::Player;

/// A search that has not finished its iteration after this many times its nodes is cut off.
const HARD_LIMIT: u64 = 8;
/// A game is decided once the scores have favoured one side by a decisive score for so many plies in a row.
const DECISIVE_PLIES: u16 = 4;

pub(crate) struct Searcher {
    engine: Engine<Evaluation>,
    /// A search ends with the first iteration that passes this many nodes.
    nodes: u64,
    scale: f32,
    solver: Option<(Solver, yomisuji_mate::Limits)>,
}

/// A table that stays in the processor's cache is faster, and holds several moves' worth.
fn megabytes(nodes: u64) -> usize {
    (nodes / 4000).clamp(1, 256) as usize
}

/// How games between searchers are refereed. Nothing is left to learn from a forced win, so one ends the game.
pub(crate) fn conditions(max_moves: u32, decisive_score: Option<u16>) -> Conditions {
    let mut conditions = Conditions::default();
    (conditions.max_moves, conditions.trust_mates) = (max_moves, true);
    (conditions.win_score, conditions.agreement) = (decisive_score.map(i32::from), DECISIVE_PLIES);
    conditions
}

impl Searcher {
    pub fn new(player: &Player, nodes: u64) -> Result<Searcher> {
        let mut engine = Engine::new(player.evaluation());
        engine.set_table_size(megabytes(nodes)).map_err(|error| Error::Setting(error.to_string()))?;
        let scale = player.parameters().map_or(SCORE_PER_LOGIT, Parameters::scale);
        Ok(Searcher { engine, nodes, scale, solver: None })
    }

    /// Lets the mate solver look at each position, for this share of the search's nodes.
    pub fn with_solver(mut self, share: f64) -> Result<Searcher> {
        let nodes = (self.nodes as f64 * share) as u64;
        if nodes > 0 {
            let solver = Solver::new(megabytes(nodes)).map_err(|error| Error::Setting(error.to_string()))?;
            self.solver = Some((solver, yomisuji_mate::Limits::default().nodes(nodes).shortening(0)));
        }
        Ok(self)
    }

    /// Forgets earlier games, so that a game depends on its seed alone.
    pub fn clear(&mut self) {
        self.engine.clear();
    }

    /// Searches for so many lines among these first moves, or among all if there are none.
    pub fn search(&mut self, position: &Position, lines: usize, only: &[Move]) -> Report {
        self.engine.search(position, &self.limits().multipv(lines).searchmoves(only), &Control::new(), |_| {})
    }

    fn limits(&self) -> Limits {
        Limits::default().soft_nodes(self.nodes).nodes(self.nodes.saturating_mul(HARD_LIMIT))
    }

    /// The best move and its score, in a game that is not over. There is no move if the side to move declares.
    pub fn score(&mut self, position: &Position) -> (Option<Move>, i16) {
        if position.can_declare(Rules::default().entering_king) {
            return (None, MATE);
        }
        if let Some((solver, limits)) = &mut self.solver
            && let Some(mate) = solver.solve(position, limits, &AtomicBool::new(false), |_| {}).mate()
        {
            return (mate.moves().first().copied(), forced_score(mate.moves().len() as i32));
        }
        let report = self.engine.search(position, &self.limits().prune_root(), &Control::new(), |_| {});
        let score = report.lines()[0].score();
        let estimate = || game::stored_score(score.centipawns().unwrap_or(0), self.scale);
        (report.best_move(), score.mate_plies().map_or_else(estimate, forced_score))
    }
}

/// The score of a win in so many plies, or of a loss if they are not above 0.
fn forced_score(plies: i32) -> i16 {
    let size = (i32::from(MATE) - plies.abs()).max(i32::from(MAX_ESTIMATE) + 1) as i16;
    if plies > 0 { size } else { -size }
}

impl Contestant for Searcher {
    fn think(&mut self, turn: &Turn) -> Answer {
        let (mv, score) = self.score(turn.position());
        let no_move = if score > 0 { Action::Declare } else { Action::Resign };
        Answer::new(mv.map_or(no_move, Action::Move)).score(score.into())
    }

    fn new_game(&mut self, _: &Position) -> Result<(), yomisuji_arena::Error> {
        self.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_solver_finds_a_mate_that_the_search_is_too_shallow_for() {
        let sfen = "lr5nl/6k2/6bpp/p1p1S1R2/1P1np2P1/P1P1P3P/3K5/1S3G3/LN5NL b 2G6Pbg2sp 95";
        let position = Position::from_sfen(sfen).unwrap();
        let score = |share| {
            Searcher::new(&Player::handwritten(), 100).unwrap().with_solver(share).unwrap().score(&position).1
        };
        assert!(score(0.0) <= MAX_ESTIMATE && score(1000.0) > MAX_ESTIMATE);
    }
}
