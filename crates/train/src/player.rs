//! An evaluator that can play, and the engine around it.

use std::path::Path;

use yomisuji_board::{Cpu, Move, Position, Rules};
use yomisuji_eval::native::Parameters;
use yomisuji_eval::{Evaluation, Network, NetworkError};
use yomisuji_search::{Control, Engine, Limits};

use crate::error::{Error, Result};
use crate::files::read_at_most;
use crate::game::{self, MATE, MAX_ESTIMATE, SCORE_PER_LOGIT};

/// A search that has not finished its iteration after this many times its nodes is cut off.
const HARD_LIMIT: u64 = 8;

/// An evaluation to play games with: the hand-written one, or a network of this project's own format.
#[derive(Clone)]
pub struct Player {
    evaluation: Evaluation,
    parameters: Option<Parameters>,
}

impl Player {
    /// The hand-written evaluator, where training from nothing starts.
    pub fn handwritten() -> Player {
        Player { evaluation: Evaluation::handwritten(), parameters: None }
    }

    /// The network in a file that [`fit`](crate::fit()) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is in another format.
    pub fn load(path: &Path) -> Result<Player> {
        let bytes = read_at_most(path, Parameters::MAX_BYTES)?;
        Player::from_bytes(&bytes).map_err(|error| match error {
            NetworkError::NotANetwork => Error::file(path, "not a network in Yomisuji's own format"),
            error => Error::file(path, error),
        })
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Player, NetworkError> {
        let parameters = Some(Parameters::from_bytes(bytes)?);
        Ok(Player { evaluation: Evaluation::new(Network::from_bytes(bytes)?, Cpu::best()), parameters })
    }

    pub(crate) fn parameters(&self) -> Option<&Parameters> {
        self.parameters.as_ref()
    }

    pub(crate) fn evaluation(&self) -> Evaluation {
        self.evaluation.clone()
    }

    /// An engine that stops after the first iteration to pass `nodes`.
    pub(crate) fn searcher(&self, nodes: u64) -> Result<Searcher> {
        let mut engine = Engine::new(self.evaluation());
        // A table that stays in the processor's cache is faster, and holds several moves' worth.
        let megabytes = (nodes / 4000).clamp(1, 256) as usize;
        engine.set_table_size(megabytes).map_err(|error| Error::Setting(error.to_string()))?;
        Ok(Searcher {
            engine,
            limits: Limits::default()
                .soft_nodes(nodes)
                .nodes(nodes.saturating_mul(HARD_LIMIT))
                .rules(Rules::default()),
            scale: self.parameters().map_or(SCORE_PER_LOGIT, Parameters::scale),
        })
    }
}

pub(crate) struct Searcher {
    engine: Engine<Evaluation>,
    limits: Limits,
    scale: f32,
}

impl Searcher {
    /// Forgets earlier games, so that a game depends on its seed alone.
    pub fn clear(&mut self) {
        self.engine.clear();
    }

    /// The best move and its score as shards store it, in a game that is not over.
    pub fn search(&mut self, position: &Position) -> (Option<Move>, i16) {
        let report = self.engine.search(position, &self.limits, &Control::new(), |_| {});
        let score = report.lines()[0].score();
        let stored = match (score.centipawns(), score.mate_plies()) {
            (_, Some(plies)) => {
                let size = (i32::from(MATE) - plies.abs()).max(i32::from(MAX_ESTIMATE) + 1) as i16;
                if plies > 0 { size } else { -size }
            }
            (centipawns, None) => game::stored_score(centipawns.unwrap_or(0), self.scale),
        };
        (report.best_move(), stored)
    }
}
