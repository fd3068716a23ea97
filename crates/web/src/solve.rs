//! A mate problem, and the solver's report on it.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_mate::{Framing, Limits, Problem, Solver, SolverStatus, Study};

use crate::game::Game;
use crate::json::{self, Result, text};
use crate::listener::Listener;

const TABLE_MEGABYTES: usize = 64;

fn problem(game: &str) -> Result<Problem> {
    Problem::read(json::read::<Game>(game)?.position()?, Framing::default()).map_err(text)
}

/// The SFEN of the problem that a game stands for.
#[wasm_bindgen(js_name = problemSfen)]
pub fn problem_sfen(game: &str) -> Result<String> {
    Ok(problem(game)?.position().to_sfen())
}

/// Solves the problem that a game stands for, and returns the JSON that `yomisuji mate` prints. The listener hears of
/// the nodes so far, and of the length of any mate that is found.
#[wasm_bindgen]
pub fn solve(game: &str, seconds: u32, listener: &Listener) -> Result<String> {
    report(game, &Study::default().variations(true), seconds, |status| {
        let mate = status.mate.as_ref().map(|mate| mate.moves().len());
        listener.hear(&json!({ "nodes": status.nodes, "mate": mate }).to_string());
    })
}

/// The JSON that `yomisuji mate --try` prints for these moves.
#[wasm_bindgen]
pub fn attempt(game: &str, moves: &str, seconds: u32) -> Result<String> {
    report(game, &Study::default().attempt(json::read(moves)?), seconds, |_| {})
}

fn report(game: &str, study: &Study, seconds: u32, progress: impl FnMut(&SolverStatus)) -> Result<String> {
    let limits = Limits::default().time(Duration::from_secs(seconds.into()));
    let mut solver = Solver::new(TABLE_MEGABYTES).map_err(text)?;
    Ok(json::write(&solver.study(&problem(game)?, study, &limits, &AtomicBool::new(false), progress)))
}
