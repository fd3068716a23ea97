//! The solver on chosen positions: the corners of the rules, its limits, stopping and reuse.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use yomisuji_board::Position;
use yomisuji_mate::{Answer, Limits, Mate, MemoryError, Solution, Solver, Unsolved};

const THREE_SILVERS: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
/// Mate in 15, from a game.
const FIFTEEN: &str = "l4gknl/3g2s2/pB2pp1pp/3P5/2P6/4s3P/P3sPPP1/1P4K2/L5GNL w RGN3Prbsn2p 84";
/// A horse saws its way to a knight and back, and any piece may be dropped in its way at each step.
const SAW: &str = "7k1/5+Bp2/7Ss/9/9/9/1n7/9/9 b 2rb4g2s3n4l17p 1";

fn solve_with(solver: &mut Solver, usi: &str, limits: &Limits) -> Solution {
    solver.solve(&Position::from_usi(usi).unwrap(), limits, &AtomicBool::new(false), |_| {})
}

fn solve(usi: &str, limits: &Limits) -> Solution {
    solve_with(&mut Solver::new(16).unwrap(), usi, limits)
}

fn assert_replays_to_checkmate(usi: &str, mate: &Mate) {
    let mut position = Position::from_usi(usi).unwrap();
    mate.moves().iter().for_each(|&mv| _ = position.play(mv).unwrap());
    assert!(position.is_checkmate(), "{usi}: {mate:?}");
}

#[test]
fn the_corners_of_the_rules_decide_whether_there_is_a_mate() {
    for (sfen, first_move) in [
        // A pawn may mate by a move, but not by a drop.
        ("7nk/7l1/7GP/9/9/9/9/9/9 b - 1", Some("1c1b")),
        ("7nk/9/7G1/9/9/9/9/9/9 b P 1", None),
        // Perpetual check is no mate.
        ("8k/9/9/9/9/9/9/9/R8 b - 1", None),
        // An attacker who is in check must answer it with a check.
        ("4k4/9/4P4/9/9/9/9/9/K8 b G 1", Some("G*5b")),
        ("l3k4/9/4P4/9/9/9/9/9/K8 b G 1", None),
    ] {
        match (solve(sfen, &Limits::default()).answer(), first_move) {
            (Answer::Mate(mate), Some(mv)) => {
                assert!(mate.is_shortest() && mate.moves()[0].to_string().starts_with(mv), "{mate:?}");
                assert_replays_to_checkmate(sfen, mate);
            }
            answers => assert_eq!(answers, (&Answer::NoMate, None), "{sfen}"),
        }
    }
}

#[test]
fn no_line_enters_a_position_for_the_fourth_time() {
    let problem = "7k1/9/6P2/9/9/9/9/9/K6R1 w G 1 moves 2a1a";
    let cycle = " 2i1i 1a2a 1i2i 2a1a";
    let mut position = Position::from_usi(&format!("{problem}{}", cycle.repeat(2))).unwrap();
    let solution = Solver::new(1).unwrap().solve(&position, &Limits::default(), &false.into(), |_| {});
    for &mv in solution.mate().unwrap().moves() {
        position.play(mv).unwrap();
        assert!(position.is_checkmate() || position.outcome(Default::default()).is_none());
    }
}

#[test]
fn each_limit_gives_its_reason() {
    let solution = solve(SAW, &Limits::default().nodes(1000));
    assert_eq!((solution.answer(), solution.nodes()), (&Answer::Unknown(Unsolved::Nodes), 1000));
    assert_eq!(
        solve(SAW, &Limits::default().time(Duration::ZERO)).answer(),
        &Answer::Unknown(Unsolved::Time)
    );
    let (position, stop) = (Position::from_usi(SAW).unwrap(), AtomicBool::new(true));
    let solution = Solver::new(1).unwrap().solve(&position, &Limits::default(), &stop, |_| {});
    assert_eq!(solution.answer(), &Answer::Unknown(Unsolved::Stopped));
}

#[test]
fn a_mate_survives_a_stop() {
    let (position, stop) = (Position::from_usi(FIFTEEN).unwrap(), AtomicBool::new(false));
    let solution = Solver::new(1).unwrap().solve(&position, &Limits::default(), &stop, |progress| {
        stop.store(progress.mate.is_some(), Ordering::Relaxed);
    });
    assert!(solution.mate().is_some_and(|mate| !mate.is_shortest()));
}

#[test]
fn a_used_solver_repeats_a_fresh_one_node_for_node() {
    let (mut solver, limits) = (Solver::new(16).unwrap(), Limits::default().nodes(20_000));
    for problem in [FIFTEEN, SAW, THREE_SILVERS, "startpos", FIFTEEN] {
        let (used, fresh) = (solve_with(&mut solver, problem, &limits), solve(problem, &limits));
        assert_eq!((used.answer(), used.nodes()), (fresh.answer(), fresh.nodes()), "{problem}");
    }
}

#[test]
fn a_table_that_is_collected_still_gives_the_mate() {
    let solution = solve_with(&mut Solver::new(1).unwrap(), FIFTEEN, &Limits::default());
    assert_eq!(solution.mate().unwrap().moves().len(), 15);
}

#[test]
fn several_threads_prove_the_same_length_and_keep_the_limit() {
    let mut solver = Solver::with_threads(16, 3).unwrap();
    let solution = solve_with(&mut solver, FIFTEEN, &Limits::default());
    assert!(solution.mate().is_some_and(|mate| mate.moves().len() == 15 && mate.is_shortest()));

    let solution = solve_with(&mut solver, SAW, &Limits::default().shortening(0));
    assert_replays_to_checkmate(SAW, solution.mate().unwrap());

    let solution = solve_with(&mut solver, SAW, &Limits::default().nodes(55_000));
    assert_eq!((solution.answer(), solution.nodes()), (&Answer::Unknown(Unsolved::Nodes), 55_000));
}

#[test]
fn a_horses_saw_is_proved() {
    assert!(solve(SAW, &Limits::default().nodes(130_000).shortening(0)).mate().is_some());
}

/// From the solution of Ito Kanju's Shogi Zuko, number 89. The promotion takes millions of nodes to refute.
#[test]
fn a_declined_promotion_does_not_wait_for_the_promotion_to_fail() {
    let sfen = "3B5/n4l3/1g2P4/B1k1s4/9/1S2R4/9/9/9 b Pr3g2s3n3l16p 13";
    let solution = solve(sfen, &Limits::default().nodes(300_000).shortening(0));
    assert_eq!(solution.mate().unwrap().moves()[0].to_string(), "9d8c");
}

#[test]
fn sizes_out_of_range_are_refused() {
    for megabytes in [0, Solver::MAX_MEGABYTES + 1, usize::MAX] {
        assert!(matches!(Solver::new(megabytes), Err(MemoryError::OutOfRange(_))));
    }
}
