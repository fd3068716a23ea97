//! An analyser with a limit of nodes, which scores positions as shards store them.

use yomisuji_arena::{Action, Answer, Conditions, Contestant, Turn};
use yomisuji_board::{Move, Position, Rules};
use yomisuji_eval::native::Parameters;
use yomisuji_player::{Analyser, Handle, Request};

use crate::data::game::{self, MATE, MAX_ESTIMATE, SCORE_PER_LOGIT};
use crate::error::{Error, Result};
use crate::player::Player;

/// A search that has not finished its iteration after this many times its nodes is cut off.
const HARD_LIMIT: u64 = 8;
/// A game is decided once the scores have favoured one side by a decisive score for so many plies in a row.
const DECISIVE_PLIES: u16 = 4;

pub(crate) struct Searcher {
    analyser: Analyser,
    request: Request,
    /// The solver is asked separately, and only for a mate by the side to move. Its check of the chosen move would
    /// make self-play at 100 nodes a move a fifth slower.
    mate_request: Option<Request>,
    /// The evaluation's centipawns for one unit of log-odds.
    scale: f32,
}

/// How games between searchers are refereed. Nothing is left to learn from a forced win, so one ends the game.
pub(crate) fn conditions(max_moves: u32, decisive_score: Option<u16>) -> Conditions {
    let mut conditions = Conditions::default();
    (conditions.max_moves, conditions.trust_mates) = (max_moves, true);
    (conditions.win_score, conditions.agreement) = (decisive_score.map(i32::from), DECISIVE_PLIES);
    conditions
}

impl Searcher {
    /// A search ends with the first iteration that passes `nodes`. The mate solver has this share of them besides.
    pub fn new(player: &Player, nodes: u64, solver_share: f64) -> Result<Searcher> {
        let mut analyser = Analyser::new(player.evaluation.clone());
        // A table that stays in the processor's cache is faster, and holds several moves' worth.
        let megabytes = (nodes / 4000).clamp(1, 256) as usize;
        analyser.set_table_size(megabytes).map_err(|error| Error::Setting(error.to_string()))?;
        let request = Request::default()
            .soft_nodes(nodes)
            .nodes(nodes.saturating_mul(HARD_LIMIT))
            .prune_root()
            .without_solver();
        let solver_nodes = (nodes as f64 * solver_share) as u64;
        let limits = yomisuji_mate::Limits::default().nodes(solver_nodes).shortening(0);
        let mate_request = (solver_nodes > 0).then(|| Request::default().solver_limits(limits));
        let scale = player.parameters().map_or(SCORE_PER_LOGIT, Parameters::scale);
        Ok(Searcher { analyser, request, mate_request, scale })
    }

    /// Forgets earlier games, so that a game depends on its seed alone.
    pub fn clear(&mut self) {
        self.analyser.clear();
    }

    /// The best move and its score, in a game that is not over. There is no move if the side to move declares.
    pub fn score(&mut self, position: &Position, rules: Rules) -> (Option<Move>, i16) {
        if position.can_declare(rules.entering_king) {
            return (None, MATE);
        }
        if let Some(request) = &self.mate_request
            && let Some(mate) = self.analyser.solve(position, request, &Handle::new()).mate()
        {
            return (mate.moves().first().copied(), forced_score(mate.moves().len() as i32));
        }
        // The referee's move limit only saves time, and a network must not learn that late positions are drawn.
        let mut unlimited = rules;
        unlimited.max_moves = None;
        let request = self.request.clone().rules(unlimited);
        let analysis = self.analyser.analyse(position, &request, &Handle::new(), |_| {});
        let line = analysis.line();
        let estimate = || game::stored_score(line.centipawns().unwrap_or(0), self.scale);
        (analysis.best_move(), line.mate_plies().map_or_else(estimate, forced_score))
    }
}

/// The score of a win in so many plies, or of a loss if they are not above 0.
fn forced_score(plies: i32) -> i16 {
    let size = (i32::from(MATE) - plies.abs()).max(i32::from(MAX_ESTIMATE) + 1) as i16;
    if plies > 0 { size } else { -size }
}

impl Contestant for Searcher {
    fn think(&mut self, turn: &Turn) -> Answer {
        let (mv, score) = self.score(turn.position(), turn.rules());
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
    use yomisuji_arena::{Limit, self_play};
    use yomisuji_board::Color;

    use super::*;
    use crate::data::game::ScoredGame;

    #[test]
    fn a_handicap_game_is_won_by_its_own_rule_for_declaring_and_is_stored_with_it() {
        let opening = Position::from_usi(include_str!("../../../arena/tests/handicap.usi").trim()).unwrap();
        assert!(!opening.can_declare(Rules::default().entering_king));
        let mut searcher = Searcher::new(&Player::handwritten(), 1, 0.0).unwrap();
        let game = self_play(&mut searcher, Limit::Nodes(1), &opening, conditions(320, None)).unwrap();
        let stored = ScoredGame::new(0, &opening, &game);
        assert_eq!((stored.winner, stored.plies.last().unwrap().mv), (Some(Color::White), None));
        let end = stored.replay(|_, _, _| {}).unwrap();
        assert!(end.can_declare(Rules::default().for_game(&end).entering_king));
    }

    #[test]
    fn the_solver_finds_a_mate_that_the_search_is_too_shallow_for() {
        let sfen = "lr5nl/6k2/6bpp/p1p1S1R2/1P1np2P1/P1P1P3P/3K5/1S3G3/LN5NL b 2G6Pbg2sp 95";
        let position = Position::from_sfen(sfen).unwrap();
        let score = |share| {
            Searcher::new(&Player::handwritten(), 100, share).unwrap().score(&position, Rules::default()).1
        };
        assert!(score(0.0) <= MAX_ESTIMATE && score(1000.0) > MAX_ESTIMATE);
    }
}
