//! `yomisuji mate`, as a user runs it.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};
use yomisuji_mate::{Framing, Limits, Problem, Solver, Study};
use yomisuji_record::{Format, Record};

use crate::Folder;
use crate::client::Client;
use crate::command::{self, Run};

/// Three silvers around the king: mate in three, with no attacking king.
const PROBLEM: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";

/// Mate in one as composers count, and in seven with every drop.
const FUTILE: &str = "8k/9/6N1+P/9/4R4/9/9/9/9 b r2b4g4s3n4l17p 1";

/// Mate in one, on a board where White has two pawns on a file.
const TWO_PAWNS: &str = "8k/9/8P/9/9/9/7p1/7p1/9 b G 1";

/// The end of a game. White is in check, has no mate, and is mated in twelve.
const RESIGNED: &str = "l7l/1S5g1/p+Sppp+BP1p/1k3N3/9/1pP6/P1KP1P2P/S3g4/LN+bs3NL w GN4P2rg2p 86";

fn mate(args: &[&str]) -> Run {
    mate_in(Path::new("."), args)
}

fn mate_in(folder: &Path, args: &[&str]) -> Run {
    command::run(folder, &[&["mate", "--hash", "4"], args].concat(), "")
}

#[test]
fn the_text_gives_the_answer() {
    for (args, part) in [
        (&[PROBLEM, "--notation=usi"][..], "Mate in 3, proved to be the shortest.\n   1f5b+ 4a5b S*4b\n"),
        (&[FUTILE], "Mate in 1, proved to be the shortest.\n   ▲５一飛成\n   Futile as move 2 (無駄合)"),
        (&[RESIGNED], "Mated in 12, proved"),
        (&["3sks3/9/4S4/9/9/8B/9/P8/K8 b S2rb4g4n4l17p 1 moves 9h9g P*1b 1f5b+"], "Mated in 2, proved"),
        (&[PROBLEM, "--try=1f2e"], "Move 1 is no check"),
    ] {
        let run = mate(args);
        assert!(run.text().contains(part), "{}", run.text());
    }
}

/// A report without the fields that differ between two runs on one problem.
fn lasting(mut report: Value) -> Value {
    report.as_object_mut().unwrap().retain(|field, _| field != "name" && field != "time_ms");
    report
}

#[test]
fn a_problem_has_one_answer_however_it_arrives() {
    let (folder, mut client) = (Folder::with([("problem.kif", "")]), Client::new());
    client.send("setoption name USI_Hash value 4\nsetoption name ComposedSolution value true");
    // Each has Black as its attacker, the length of its mate, and how the moves that are given compare.
    for (sfen, moves, plies, comparison) in [
        (PROBLEM, "", Some(3), None),
        (PROBLEM, "1f5b+", Some(3), Some("unfinished")),
        (PROBLEM, "S*5b 4a5b", Some(3), Some("wrong")),
        (FUTILE, "5e5a+", Some(1), Some("same")),
        (TWO_PAWNS, "", Some(1), None),
        ("P7k/9/8P/9/9/9/9/9/9 b G 1", "G*1b", Some(1), Some("same")),
        ("4k4/9/9/9/9/9/9/9/9 b 2r2b4g4s4n4l18p 1", "", None, None),
        ("3sks3/4+B4/4S4/9/9/9/9/9/9 w S2rb4g4n4l18p 2", "", Some(2), None),
        (RESIGNED, "", Some(12), None),
    ] {
        let text = format!("position sfen {sfen} moves {moves}");
        let record: Record = text.parse().unwrap();
        let problem = Problem::read(record.last_position(), Framing::default()).unwrap();
        let (study, limits, stop) = (Study::default(), Limits::default(), AtomicBool::new(false));
        let report = lasting(json!(Solver::new(4).unwrap().study(&problem, &study, &limits, &stop, |_| {})));
        assert_eq!(
            json!([report["sfen"], report["attacker"], report["answer"], report["composed"]["plies"]]),
            json!([sfen, "black", if plies.is_some() { "mate" } else { "no_mate" }, plies])
        );
        assert_eq!(report["given"]["comparison"].as_str(), comparison, "{text}");

        folder.write("problem.kif", record.write(Format::Kif));
        let words = Vec::from_iter(text.split_whitespace());
        for args in [&[text.as_str()][..], &words, &["-"], &["problem.kif"]] {
            let run = command::run(folder.path(), &[&["mate", "--hash=4", "--json"], args].concat(), &text);
            assert_eq!(lasting(run.json()), report, "{args:?}");
        }

        let replies = client.ask(format!("position sfen {sfen}\ngo mate infinite"), "checkmate");
        let pv = report["composed"]["pv"].as_array().into_iter().flatten();
        let pv = Vec::from_iter(pv.map(|mv| mv.as_str().unwrap())).join(" ");
        let ending = match sfen {
            RESIGNED => format!(
                "score mate -12 pv {pv}\ninfo string White has no mate, and Black mates in 12 as composers count, \
                 proved to be the shortest\ncheckmate nomate"
            ),
            _ if plies.is_some() => format!("checkmate {pv}"),
            _ => "checkmate nomate".to_owned(),
        };
        assert!(replies.ends_with(&ending), "{text}: {replies}");
    }
}

#[test]
fn a_limit_leaves_the_answer_unknown() {
    assert_eq!(mate(&[PROBLEM, "--nodes", "1", "--json"]).json()["answer"], "unknown");
}

#[test]
fn bad_problems_are_named() {
    mate(&["9/9/9/9/9/9/9/9/4K4 b G 1"]).failed_with("no king to mate");
    mate(&["4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1"]).failed_with("checkmated already: --ply");
    mate(&["7g7f", "3c3e"]).failed_with("move 2 (3c3e) is illegal: the piece cannot reach");
}

#[test]
fn the_json_has_both_counts() {
    let json = mate(&[FUTILE, "--json"]).json();
    let (line, every_move) = (&json["composed"], json["pv"].as_array().unwrap().len());
    assert_eq!(json!([json["plies"], every_move, json["shortest"]]), json!([7, 7, true]));
    assert_eq!(
        json!([line["notation"], line["leftover"], line["futile"][0]["ply"]]),
        json!([["▲５一飛成"], [], 1])
    );
}

#[test]
fn the_defender_may_start() {
    let json = mate(&[PROBLEM, "moves", "1f5b+", "--ply=1", "--json"]).json();
    assert_eq!((&json["attacker"], &json["plies"]), (&json!("black"), &json!(2)));
    let json = mate(&["4k4/4G4/9/9/9/9/9/9/4K4 w - 1", "--defender", "--json"]).json();
    assert_eq!((&json["answer"], &json["escape"]["pv"]), (&json!("no_mate"), &json!(["5a5b"])));
    mate(&["startpos", "--defender"]).failed_with("not in check");
}

#[test]
fn a_try_gets_its_defence() {
    let tried = &mate(&[PROBLEM, "--try", "▲５二銀打", "--json"]).json()["try"];
    assert!(tried["result"] == "no_mate" && tried["defence"]["pv"][0].as_str().unwrap().ends_with("5b"));
    mate(&[PROBLEM, "--try", "1f1a"]).failed_with("--try");
}

#[test]
fn the_check_names_another_first_move() {
    let sfen = "8k/6G2/7G1/9/9/9/9/9/R8 b r2b2g4s4n4l18p 1";
    let run = mate(&[sfen, "--check"]);
    assert!(["２二金上", "２二金寄", "余詰"].iter().all(|text| run.text().contains(text)), "{}", run.text());
    let check = &mate(&[sfen, "--check", "--json"]).json()["check"];
    let cook = &check["findings"][0];
    assert!(check["sound"] == false && cook["kind"] == "cook", "{check}");
    assert_eq!(cook["line"]["pv"][0], cook["move"].as_str().unwrap());
}

/// One field of each line of JSON.
fn each(lines: &str, field: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[field].take()).collect()
}

#[test]
fn a_collection_gets_a_result_each_and_a_summary() {
    let folder = Folder::with([("three.txt", format!("{PROBLEM}\nstartpos\n{FUTILE}\n"))]);
    let run = mate_in(folder.path(), &["three.txt", "--kif", "out"]);
    assert!(run.text().ends_with("3 problems: 2 with a mate, 1 with no mate.\n"), "{}", run.text());
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 3);

    let run = mate_in(folder.path(), &["missing.kif", "three.txt", "--json"]);
    assert_eq!(each(run.failed_with("1 of the 4"), "answer"), ["error", "mate", "no_mate", "mate"]);
}

#[test]
fn a_long_collection_keeps_its_order_on_several_threads() {
    let problems = format!("{RESIGNED}\n{}", format!("{TWO_PAWNS}\nstartpos\n").repeat(300));
    let run = command::run(Path::new("."), &["mate", "-", "--hash=1", "--threads=3", "--json"], &problems);
    assert_eq!(each(run.text(), "name"), Vec::from_iter((1..=601).map(|n| format!("standard input#{n}"))));
}

#[test]
fn a_kif_has_the_variations() {
    let folder = Folder::with([("in.kif", "")]);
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
    let folder = Folder::with([("in.kif", "")]);
    let start = Record::from_bytes(b"4k4/9/4P4/9/9/9/9/9/9 b 2G 1").unwrap().write(Format::Kif);
    // The author's line takes three moves, and one will do.
    let moves = "*前書き\n1 ６二金打\n*初手\n&栞\n2 ４一玉(51)\n3 ５二歩成(53)\n*別の解\n\n変化：1手\n1 ５二金打\n*作意\n";
    folder.write("in.kif", format!("# 出典\n作者：甲\n{start}{moves}"));
    let solve = |args: &[&str]| {
        mate_in(folder.path(), args).text();
        Record::from_bytes(&folder.read(args[args.len() - 1])).unwrap()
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
    let edited = record.write(Format::Kif).replace("金二", "金");
    folder.write("edited.kif", edited);
    let again = comments(&solve(&["edited.kif", "--ply=0", "--kif", "third.kif"]));
    assert!(again.contains(&"作意".to_owned()) && !again.concat().contains("駒余り"), "{again:?}");

    let later = solve(&["in.kif", "--ply=2", "--kif", "later.kif"]);
    assert!(later.start().move_number() == 3 && comments(&later).contains(&"別の解".to_owned()));
}
