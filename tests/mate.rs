//! `yomisuji mate`, as a user runs it.

#[path = "support/command.rs"]
mod command;

use std::path::Path;

use command::Run;
use yomisuji_board::Position;

/// Three silvers around the king: mate in three, with no attacking king.
const PROBLEM: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";

fn mate(args: &[&str]) -> Run {
    command::run(Path::new("."), &[&["mate", "--hash", "4"], args].concat(), "")
}

#[test]
fn prints_a_line_that_ends_in_checkmate() {
    let text = mate(&[PROBLEM, "--notation", "usi"]);
    assert!(text.text().contains("1f5b+"), "{}", text.text());
    let json = mate(&[PROBLEM, "--json"]).json();
    let mut position = Position::from_sfen(PROBLEM).unwrap();
    for mv in json["pv"].as_array().unwrap() {
        position.play(mv.as_str().unwrap().parse().unwrap()).unwrap();
    }
    assert!(position.is_checkmate() && position.move_number() == 4 && json["shortest"] == true, "{json}");
}

#[test]
fn tells_no_mate_from_no_answer() {
    assert_eq!(mate(&["startpos", "--json"]).json()["answer"], "no_mate");
    assert_eq!(mate(&[PROBLEM, "--nodes", "1", "--json"]).json()["answer"], "unknown");
}

#[test]
fn bad_problems_are_named() {
    mate(&["9/9/9/9/9/9/9/9/4K4 b G 1"]).failed_with("no king to mate");
    mate(&["4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1"]).failed_with("checkmated already");
}
