//! `yomisuji mate`, as a user runs it.

#[path = "support/command.rs"]
mod command;

use std::fs;
use std::path::Path;

use command::Run;
use serde_json::{Value, json};
use yomisuji_board::Position;
use yomisuji_record::Record;

/// Three silvers around the king: mate in three, with no attacking king.
const PROBLEM: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";

/// Mate in one as composers count, and in seven with every drop.
const FUTILE: &str = "8k/9/6N1+P/9/4R4/9/9/9/9 b r2b4g4s3n4l17p 1";

fn mate(args: &[&str]) -> Run {
    mate_in(Path::new("."), args)
}

fn mate_in(folder: &Path, args: &[&str]) -> Run {
    command::run(folder, &[&["mate", "--hash", "4"], args].concat(), "")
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

#[test]
fn leads_with_the_composers_solution_and_keeps_the_full_count() {
    let run = mate(&[FUTILE]);
    assert!(run.text().contains("Mate in 1, proved") && run.text().contains("無駄合"), "{}", run.text());
    let json = mate(&[FUTILE, "--json"]).json();
    let composed = &json["composed"];
    assert_eq!(
        (&json["plies"], &composed["plies"], &composed["leftover"]),
        (&json!(7), &json!(1), &json!([]))
    );
    assert_eq!((&composed["notation"], &composed["futile"][0]["ply"]), (&json!(["▲５一飛成"]), &json!(1)));
}

#[test]
fn the_defender_may_start() {
    let json = mate(&[PROBLEM, "moves", "1f5b+", "--json"]).json();
    assert_eq!((&json["attacker"], &json["plies"]), (&json!("black"), &json!(2)));
    let json = mate(&["4k4/4G4/9/9/9/9/9/9/4K4 w - 1", "--defender", "--json"]).json();
    assert_eq!((&json["answer"], &json["escape"]["pv"]), (&json!("no_mate"), &json!(["5a5b"])));
    mate(&["startpos", "--defender"]).failed_with("not in check");
}

#[test]
fn a_files_solution_is_compared_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (sfen, moves, comparison) in
        [(FUTILE, "5e5a+", "same"), (PROBLEM, "S*5b 4a5b", "wrong"), (PROBLEM, "1f5b+", "unfinished")]
    {
        fs::write(folder.path().join("problem.usi"), format!("{sfen} moves {moves}")).unwrap();
        let json = mate_in(folder.path(), &["problem.usi", "--json"]).json();
        assert_eq!((&json["sfen"], &json["given"]["comparison"]), (&json!(sfen), &json!(comparison)));
    }
}

#[test]
fn a_try_gets_its_defence() {
    let json = mate(&[PROBLEM, "--try", "▲５二銀打", "--json"]).json();
    assert!(
        json["try"]["result"] == "no_mate"
            && json["try"]["defence"]["pv"][0].as_str().unwrap().ends_with("5b")
    );
    assert!(mate(&[PROBLEM, "--try", "1f2e"]).text().contains("Move 1 is no check"));
    mate(&[PROBLEM, "--try", "1f1a"]).failed_with("--try");
}

#[test]
fn the_check_names_another_first_move() {
    let sfen = "8k/6G2/7G1/9/9/9/9/9/R8 b r2b2g4s4n4l18p 1";
    let run = mate(&[sfen, "--check"]);
    assert!(["２二金上", "２二金寄", "余詰"].iter().all(|text| run.text().contains(text)), "{}", run.text());
    let check = &mate(&[sfen, "--check", "--json"]).json()["check"];
    assert!(check["sound"] == false && check["findings"][0]["kind"] == "cook", "{check}");
}

#[test]
fn a_collection_gets_a_result_each_and_a_summary() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("three.txt"), format!("{PROBLEM}\nstartpos\n{FUTILE}\n")).unwrap();
    let run = mate_in(folder.path(), &["three.txt", "--kif", "out"]);
    assert!(run.text().ends_with("3 problems: 2 with a mate, 1 with no mate.\n"), "{}", run.text());
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 3);

    let run = mate_in(folder.path(), &["missing.kif", "three.txt", "--json"]);
    let lines =
        run.failed_with("1 of the 4").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert_eq!(
        lines.map(|json| json["answer"].clone()).collect::<Vec<_>>(),
        ["error", "mate", "no_mate", "mate"]
    );
}

#[test]
fn a_kif_has_the_variations() {
    let folder = tempfile::tempdir().unwrap();
    let (path, run) = (folder.path().join("out.kif"), |args: &[&str]| mate_in(folder.path(), args));
    run(&[PROBLEM, "--kif", "out.kif"]).text();
    let bytes = fs::read(&path).unwrap();
    let record = Record::from_bytes(&bytes).unwrap();
    assert_eq!((record.plies(), record.children(record.node_at(1)).count()), (3, 2));
    assert_eq!(run(&["out.kif", "--json"]).json()["given"]["comparison"], "same");

    run(&["out.kif", "--kif", "out.kif"]).failed_with("it is an input");
    run(&["--kif", "out.kif", "a.kif", "b.kif"]).failed_with("takes a folder");
}

#[test]
fn a_kif_keeps_all_that_the_author_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let start =
        Record::from_bytes(b"4k4/9/4P4/9/9/9/9/9/9 b 2G 1").unwrap().write(yomisuji_record::Format::Kif);
    // The author's line takes three moves, and one will do.
    let moves = "*前書き\n1 ６二金打\n*初手\n&栞\n2 ４一玉(51)\n3 ５二歩成(53)\n*別の解\n\n変化：1手\n1 ５二金打\n*作意\n";
    fs::write(folder.path().join("in.kif"), format!("# 出典\n作者：甲\n{start}{moves}")).unwrap();
    let solve = |args: &[&str]| {
        mate_in(folder.path(), args).text();
        Record::from_bytes(&fs::read(folder.path().join(args[args.len() - 1])).unwrap()).unwrap()
    };
    let comments =
        |record: &Record| Vec::from_iter(record.nodes().flat_map(|id| record[id].comments().to_vec()));

    let record = solve(&["in.kif", "--ply=0", "--kif", "out.kif"]);
    assert_eq!(Vec::from_iter(record.moves().map(|mv| mv.to_string())), ["G*5b"]);
    assert_eq!(
        comments(&record),
        ["前書き", "[Yomisuji] 1手詰", "作意", "[Yomisuji] 駒余り：金", "初手", "別の解"]
    );
    assert_eq!((record.header("作者"), record.remarks().len()), (Some("甲"), 1));
    assert!(record.nodes().any(|id| record[id].bookmarks() == ["栞"]));
    assert_eq!(comments(&solve(&["out.kif", "--ply=0", "--kif", "again.kif"])), comments(&record));

    // With one gold less, our verdict on the first problem no longer holds.
    let edited = record.write(yomisuji_record::Format::Kif).replace("金二", "金");
    fs::write(folder.path().join("edited.kif"), edited).unwrap();
    let again = comments(&solve(&["edited.kif", "--ply=0", "--kif", "third.kif"]));
    assert!(again.contains(&"作意".to_owned()) && !again.concat().contains("駒余り"), "{again:?}");

    let later = solve(&["in.kif", "--ply=2", "--kif", "later.kif"]);
    assert!(later.start().move_number() == 3 && comments(&later).contains(&"別の解".to_owned()));
}
