//! A mate problem, and its solution as composers count.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_board::{Move, Position};
use yomisuji_mate::{Answer, Limits, Problem, ProblemError, Solver, SolverStatus, Study, Unsolved};
use yomisuji_record::Notation;

use crate::game::Game;
use crate::json::{self, Result, text};
use crate::listener::Listener;
use crate::words::{language, words};

const TABLE_MEGABYTES: usize = 64;

/// The problem at the end of a game, or at its start if its moves are a solution.
fn problem(game: &str, code: &str) -> Result<Problem> {
    let end = json::read::<Game>(game)?.position()?;
    Problem::solved_by(&end).map_or_else(|| Problem::new(end), Ok).map_err(|error| {
        let id = if matches!(error, ProblemError::NoKing(_)) { "solve-no-king" } else { "solve-checkmated" };
        words(language(code)).format(id, &[("detail", &error)])
    })
}

/// The SFEN of the problem that a game stands for.
#[wasm_bindgen(js_name = problemSfen)]
pub fn problem_sfen(game: &str, code: &str) -> Result<String> {
    Ok(problem(game, code)?.position().to_sfen())
}

/// Solves that problem. The listener hears of the nodes so far, and of the length of any mate that is found.
#[wasm_bindgen]
pub fn solve(game: &str, seconds: u32, listener: &Listener) -> Result<String> {
    study(&problem(game, "en")?, seconds, |progress| {
        let mate = progress.mate().map(|mate| mate.moves().len());
        listener.hear(&json!({ "nodes": progress.nodes(), "mate": mate }).to_string());
    })
}

fn study(problem: &Problem, seconds: u32, progress: impl FnMut(&SolverStatus)) -> Result<String> {
    let (study, limits) =
        (Study::default().variations(true), Limits::default().time(Duration::from_secs(seconds.into())));
    let mut solver = Solver::new(TABLE_MEGABYTES).map_err(text)?;
    let report = solver.study(problem, &study, &limits, &AtomicBool::new(false), progress);
    let (start, solution) = (problem.position(), report.composed());
    let moves = solution.map_or(&[][..], |line| line.moves());

    let defences = report.variations().iter();
    let defences = defences.map(|other| branch(start, &moves[..other.ply()], other.line().moves()));
    let failures =
        report.refutations().iter().map(|tried| branch(start, &[], &[tried.check(), tried.defence()]));
    let escape = report.solution().escape().map(|mv| branch(start, &[], &[mv]));
    let answer = match report.solution().answer() {
        Answer::Mate(_) => "mate",
        Answer::NoMate => "no-mate",
        Answer::Unknown(Unsolved::Time) => "time",
        Answer::Unknown(_) => "unknown",
    };
    Ok(json!({
        "answer": answer,
        "solution": branch(start, &[], moves),
        "is_shortest": solution.is_some_and(|line| line.is_shortest()),
        "has_leftover": solution.is_some_and(|line| !line.leftover().is_empty()),
        "branches": Vec::from_iter(defences.chain(failures).chain(escape)),
    })
    .to_string())
}

/// The `moves` that follow `stem`, which is the start of the solution.
fn branch(start: &Position, stem: &[Move], moves: &[Move]) -> serde_json::Value {
    let notation = Notation::Japanese.each(start, &[stem, moves].concat()).split_off(stem.len());
    json!({ "from": stem.len(), "pv": Vec::from_iter(moves.iter().map(Move::to_string)), "notation": notation })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::parsed;

    fn solved(sfen: &str, moves: &[&str]) -> serde_json::Value {
        let game = json!({ "sfen": sfen, "moves": moves }).to_string();
        parsed(study(&problem(&game, "en").unwrap(), 60, |_| {}))
    }

    #[test]
    fn a_problem_that_comes_with_its_solution_is_solved_from_its_start() {
        let report = solved("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1", &["1f5b+", "4a5b", "S*4b"]);
        assert_eq!(report["solution"]["pv"].as_array().unwrap().len(), 3);
        assert_eq!(report["branches"][0]["from"], 1);
        assert_eq!(report["has_leftover"], false);
    }

    #[test]
    fn with_no_mate_each_check_has_its_answer() {
        let report = solved("4k4/9/9/9/9/9/9/9/9 b P2r2b4g4s4n4l17p 1", &[]);
        assert_eq!(report["answer"], "no-mate");
        assert_eq!(report["branches"][0]["pv"][0], "P*5b");
    }
}
