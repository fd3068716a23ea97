//! The practice accepts every move that is as good as the engine's, and knows those that come near.

use std::collections::BTreeSet;

use serde::Deserialize;
use yomisuji_board::Position;
use yomisuji_record::Record;
use yomisuji_review::{Analyst, Effort};

const TWO_DROPS: &str = "sfen 9/4k4/3p1p3/4P4/9/9/9/9/4K4 b 2GS 1 moves 5i5h 5b4b";

#[derive(Debug, Deserialize)]
struct Puzzle {
    ply: usize,
    answers: BTreeSet<String>,
    near: BTreeSet<String>,
}

/// The question that the page asks about a move.
fn puzzle(record: &str, ply: usize, nodes: u64) -> Puzzle {
    let mut analyst = Analyst::new(Default::default(), Effort::Nodes(nodes)).unwrap();
    let puzzles = analyst.review(record.parse().unwrap()).unwrap().puzzles();
    let puzzles = Vec::<Puzzle>::deserialize(serde_json::json!(puzzles)).unwrap();
    let puzzle = puzzles.into_iter().find(|puzzle| puzzle.ply == ply).unwrap();
    assert!(puzzle.answers.is_disjoint(&puzzle.near), "{puzzle:?}");
    puzzle
}

fn set(moves: &str) -> BTreeSet<String> {
    moves.split_whitespace().map(str::to_owned).collect()
}

/// The oracle: every move that mates within `plies`, checks or not, by trying every line.
fn mating_moves(position: &Position, plies: usize) -> impl Iterator<Item = String> {
    let mates = move |&mv: &_| {
        let next = position.after(&[mv]);
        let loses = |&reply: &_| plies > 1 && mating_moves(&next.after(&[reply]), plies - 2).next().is_some();
        next.legal_moves().iter().all(loses)
    };
    position.legal_moves().to_vec().into_iter().filter(mates).map(|mv| mv.to_string())
}

#[test]
fn the_answers_to_a_short_mate_are_just_those_that_mate_as_soon() {
    let cases = [
        (TWO_DROPS, 3, "G*5c S*5c"),
        // The rook mates whether or not it promotes.
        ("sfen 8k/R8/7G1/9/8p/9/9/9/K8 b G 1 moves 9b9h", 1, "9b9a 9b9a+ G*1b"),
        // A quiet move mates as soon as the check does.
        ("sfen 7k1/9/9/7N1/p8/9/9/9/4K4 b 2G 1 moves 5i5h", 3, "G*3b G*2c"),
    ];
    for (record, plies, some) in cases {
        let start = record.parse::<Record>().unwrap().start().clone();
        let expected = BTreeSet::from_iter(mating_moves(&start, plies));
        assert!(expected.is_superset(&set(some)), "{record}: {expected:?}");
        assert_eq!(puzzle(record, 1, 1000).answers, expected, "{record}");
    }
}

#[test]
fn the_solver_finds_the_answers_that_a_short_search_cannot() {
    let start = "l1+R6/PS6l/nsgk1p2b/Npp3pP1/3P1P2p/L1P1p1P1P/1PSGB1N2/1KG2S3/1N1+r5 b GLP3p 91";
    let puzzle = puzzle(&format!("sfen {start} moves L*5e 6i7h"), 1, 100);
    assert_eq!(puzzle.answers, set("G*6b 8b7c+ 7a7c"));
    assert!(puzzle.near.contains("G*5d"), "it mates later: {puzzle:?}");
}

#[test]
fn a_slower_mate_is_near_and_a_move_that_gives_the_mate_up_is_not() {
    // A quiet move of the king mates in 7, which only the search can see. The pawn's check gives the mate away.
    let puzzle = puzzle(TWO_DROPS, 1, 50_000);
    assert!(!puzzle.near.is_disjoint(&set("5i4h 5i4i 5i6h 5i6i")), "{puzzle:?}");
    assert!(puzzle.near.is_disjoint(&set("5i5h 5d5c 5d5c+")), "{puzzle:?}");
}

#[test]
fn an_ordinary_position_may_have_many_answers() {
    // Black leaves a bishop to be taken, where most moves keep the game level.
    let puzzle = puzzle("startpos moves 7g7f 3c3d 8h5e 2b5e", 3, 20_000);
    assert!(puzzle.answers.len() > 5 && !puzzle.near.is_empty(), "{puzzle:?}");
    assert!((&puzzle.answers | &puzzle.near).is_disjoint(&set("8h5e 8h4d 8h3c+ 8h3c")), "{puzzle:?}");
}
