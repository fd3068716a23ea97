//! The player, as an opponent and as an analyst.

use std::time::Duration;

use strum::VariantNames;
use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_board::Cpu;
use yomisuji_player::{Action, Handle, Request, SkillLevel, Strategy};
use yomisuji_review::NotatedLine;

use crate::game::{self, Game};
use crate::json::{self, Result, text};
use crate::network::NetworkFiles;

const TABLE_MEGABYTES: usize = 32;

#[wasm_bindgen]
pub struct Player(yomisuji_player::Player);

#[wasm_bindgen]
impl Player {
    /// A player for one game, whose seed decides its opening and its slips.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32, network: NetworkFiles) -> Result<Player> {
        let mut player = yomisuji_player::Player::new(network.evaluation(Cpu::best())?);
        player.analyser_mut().set_table_size(TABLE_MEGABYTES).map_err(text)?;
        player.seed(seed.into());
        Ok(Player(player))
    }

    /// Its move at the end of a game, or `resign` or `win`, as in USI.
    pub fn choose(&mut self, game: &str, level: u8, strategy: &str, milliseconds: u32) -> Result<String> {
        let position = json::read::<Game>(game)?.position()?;
        let mut settings = game::settings(&position);
        settings.skill = SkillLevel::new(level).ok_or("there is no such level")?;
        settings.strategy = strategy.parse().map_err(text)?;
        settings.varied_openings = true;
        *self.0.settings_mut() = settings;
        Ok(match self.0.choose(&position, &within(milliseconds), &Handle::new(), |_| {}).action() {
            Action::Move { best, .. } => best.to_string(),
            Action::Resign => "resign".to_owned(),
            Action::Declare => "win".to_owned(),
        })
    }

    /// The deepest exact lines that it finds at the end of a game, and whether more time would change nothing.
    ///
    /// No message reaches a worker while it searches, so analysis is a series of short calls. The table carries
    /// what each has found to the next.
    pub fn analyse(&mut self, game: &str, lines: usize, milliseconds: u32) -> Result<String> {
        let position = json::read::<Game>(game)?.position()?;
        let request = within(milliseconds).multipv(lines);
        let analysis = self.0.analyser_mut().analyse(&position, &request, &Handle::new(), |_| {});
        let is_settled = analysis.elapsed().as_millis() < u128::from(milliseconds / 2);
        let lines =
            Vec::from_iter(analysis.exact_lines().iter().map(|line| NotatedLine::new(line, &position)));
        Ok(serde_json::json!({ "lines": lines, "is_settled": is_settled }).to_string())
    }
}

/// The names of the strategies that a player can be given.
#[wasm_bindgen]
pub fn strategies() -> Vec<String> {
    Strategy::VARIANTS.iter().map(ToString::to_string).collect()
}

fn within(milliseconds: u32) -> Request {
    Request::default().time(Duration::from_millis(milliseconds.into()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::json::parsed;

    #[test]
    fn a_line_is_scored_from_blacks_side() {
        let best = |game: serde_json::Value| {
            parsed(Player::new(0, NetworkFiles::new()).unwrap().analyse(&game.to_string(), 1, 200))["lines"]
                [0]
            .clone()
        };
        let capture = best(json!({ "moves": ["7g7f", "3c3d", "8h5e"] }));
        assert!(capture["score"]["cp"].as_i64().unwrap() < -300, "{capture}");
        let mate = best(json!({ "sfen": "4k4/9/9/9/9/9/4p4/9/4K4 w g 1", "moves": [] }));
        assert_eq!(mate["score"], json!({ "mate": 1, "winner": "white" }));
        assert_eq!(mate["notation"], json!(["△５八金"]));
        assert_eq!(mate["ending"], "mate");
    }
}
