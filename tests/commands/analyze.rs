//! `yomisuji analyze`, run as a user would.

use std::path::Path;

use serde_json::json;
use yomisuji_board::Position;

use crate::{Folder, MATE_IN_ONE, command};

const KIF: &str = "手合割：平手\n手数----指手--\n1 ７六歩(77)\n2 ３四歩(33)\n3 ２六歩(27)\n4 投了\n";

fn analyze(args: &[&str]) -> command::Run {
    command::run(Path::new("."), &[&["analyze"], args].concat(), "")
}

fn sfen_after(moves: &str) -> String {
    Position::from_usi(&format!("startpos moves {moves}")).unwrap().to_sfen()
}

#[test]
fn with_no_arguments_shows_the_board_and_a_deepening_line_and_ends() {
    let run = analyze(&[]);
    let text = run.text();
    assert!(text.contains("|v香v桂v銀v金v玉v金v銀v桂v香|一"), "{text}");
    let rows = text.lines().filter(|row| row.contains("s  ▲"));
    let depths: Vec<u32> = rows.map(|row| row.split_whitespace().next().unwrap().parse().unwrap()).collect();
    assert!(depths.len() > 2 && depths.is_sorted(), "{text}");
    assert!(text.contains("Best move: ▲") && text.contains("stable for"), "{text}");
    assert!(!text.contains('\x1b'), "a pipe gets no colour");
}

#[test]
fn takes_a_position_in_any_form() {
    let sfen = sfen_after("7g7f 3c3d");
    let forms: [&[&str]; 9] = [
        &[&sfen],
        &sfen.split(' ').collect::<Vec<_>>(),
        &["sfen", &sfen],
        &["7g7f", "3c3d"],
        &["7g7f 3c3d"],
        &["position startpos moves 7g7f 3c3d"],
        &["▲７六歩", "△３四歩"],
        &["７六歩\u{3000}３四歩"],
        &["7g7f", "3c3d", "2g2f", "--ply", "2"],
    ];
    for form in forms {
        assert_eq!(analyze(&[form, &["--depth", "1", "--json"]].concat()).json()["sfen"], sfen, "{form:?}");
    }
}

#[test]
fn takes_a_ply_of_a_record() {
    let folder = Folder::with([("my game", KIF)]);
    let run = |args: &[&str]| {
        command::run(folder.path(), &[&["analyze", "--depth=1", "--json"], args].concat(), KIF)
    };
    assert_eq!(run(&["my game"]).json()["sfen"], sfen_after("7g7f 3c3d 2g2f"));
    assert_eq!(run(&["my game", "--ply=0"]).json()["sfen"], sfen_after(""));
    assert_eq!(run(&["-", "--ply=1"]).json()["sfen"], sfen_after("7g7f"));
    run(&["my game", "--ply=4"]).failed_with("the last move is number 3");
    run(&["my game", "2"]).failed_with("`--ply N` takes");
    assert_eq!(run(&["７六歩"]).json()["sfen"], sfen_after("7g7f"));
}

#[test]
fn each_line_is_legal_and_has_its_own_first_move() {
    let result = analyze(&["--multipv=3", "--depth=5", "--threads=2", "--json"]).json();
    let mut heads = Vec::new();
    for line in result["lines"].as_array().unwrap() {
        let moves: Vec<&str> = line["pv"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
        sfen_after(&moves.join(" "));
        assert_eq!(line["notation"].as_array().unwrap().len(), moves.len());
        assert!(!heads.contains(&moves[0]));
        heads.push(moves[0]);
    }
    assert_eq!((heads.len(), &result["best_move"], &result["depth"]), (3, &json!(heads[0]), &json!(5)));
}

#[test]
fn says_how_a_line_ends() {
    assert!(analyze(&[MATE_IN_ONE, "--depth=3"]).text().contains("ends in checkmate\n   ▲５二金\n"));
    assert!(analyze(&[MATE_IN_ONE, "--depth=3", "--notation=usi"]).text().contains("Best move: G*5b"));
    let mated = analyze(&[MATE_IN_ONE, "moves", "G*5b", "--json"]).json();
    assert_eq!(mated["best_move"], json!(null));
    assert_eq!(mated["lines"][0]["score"], json!({ "mate": 0, "winner": "black" }));
}

#[test]
fn scores_are_for_black_whoever_moves() {
    let result = analyze(&["7g7f 3c3d 8h5e", "--depth=4", "--json"]).json();
    assert_eq!(result["best_move"], "2b5e");
    assert!(result["lines"][0]["score"]["cp"].as_i64().unwrap() < -300, "{result}");
}

#[test]
fn bad_input_is_named() {
    analyze(&["7g7f", "3c3e"]).failed_with("move 2 (3c3e) is illegal");
    analyze(&["▲７六歩 △３五歩"]).failed_with("move 2 (△３五歩) is illegal");
    analyze(&["4k4/9/9/9/9/9/4P4/4P4/4K4 b - 1"]).failed_with("two pawns");
    analyze(&["games/missing"]).failed_with("games/missing");
    analyze(&["--eval-file", "missing.bin"]).failed_with("missing.bin");
    analyze(&["--time", "soon"]).failed_with("seconds");
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_the_result_so_far() {
    use std::io::{BufRead, BufReader};

    let mut child = command::command(&["analyze", "--infinite"]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.contains("s  ▲")).unwrap();
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(lines.last().unwrap().starts_with("Best move: ▲"));
    assert!(child.wait().unwrap().success());
}

#[test]
fn takes_a_link_of_lishogis() {
    let link = format!("https://lishogi.org/analysis/{}", MATE_IN_ONE.replace(' ', "_"));
    assert_eq!(analyze(&[&link, "--depth=1", "--json"]).json()["sfen"], MATE_IN_ONE);
    assert!(command::run(Path::new("."), &["mate", &link], "").text().contains("▲５二金"));
    analyze(&["https://lishogi.org/abcd1234"]).failed_with("holds no position");
    analyze(&["https://lishogi.org/abcd1234", "--lang=ja"]).failed_with("局面が含まれていません");
}

#[test]
fn a_move_that_is_tried_gets_a_score_a_refutation_and_a_reason() {
    let args = ["7g7f", "3c3d", "--nodes=5000", "--try", "５五角", "--try", "2g2f"];
    let result = analyze(&[&args[..], &["--json"]].concat()).json();
    let [bad, good] = [0, 1].map(|index| &result["tries"][index]);
    assert_eq!([&bad["move"], &bad["grade"], &bad["after"]["pv"][0]], ["8h5e", "blunder", "2b5e"]);
    assert_eq!([&bad["reasons"][0]["kind"], &bad["reasons"][0]["theme"]], ["loses_material", "hanging"]);
    assert_eq!(bad["reasons"][0]["text_ja"], "△同角で、角をタダで取られます。");
    assert_eq!([&good["grade"], &good["reasons"]], [&json!(null), &json!([])]);
    assert_eq!(
        [&result["engine"]["network"], &result["engine"]["effort"]],
        [&json!("built-in"), &json!({ "nodes": 5000 })]
    );

    let run = analyze(&args);
    assert!(
        run.text().contains("▲５五角  blunder") && run.text().contains("network: built-in"),
        "{}",
        run.text()
    );
    analyze(&["--try", "5e5d"]).failed_with("--try 5e5d");
}
