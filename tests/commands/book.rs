//! `yomisuji book`, run as a user would.

use std::process::Child;
use std::time::{Duration, Instant};

use crate::client::Client;
use crate::{Folder, command};

const START: &str = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const GAME: &str =
    "先手：甲\n▲７六歩\n*角道\u{1b}[2J</script>\n△３四歩\nまで2手で後手の勝ち\n\n変化：2手\n△８四歩\n";
const QUICKLY: &str = "--nodes 1000 --threads 2";

fn with_a_book() -> Folder {
    let folder = Folder::with([
        ("games/a.ki2", GAME),
        ("games/b/c.csa", "PI\n+\n+2726FU\n%TORYO\n"),
        ("games/notes.txt", "?"),
    ]);
    assert!(folder.run("book build games --output a.db").notes().contains("Took 2 of 2 records"));
    folder
}

/// Starts a growth with no end, and waits until it has finished a search that the book's file lacks.
fn start_growing(folder: &Folder) -> Child {
    let args = ["book", "grow", "a.db", "--time", "1h30m", "--nodes", "1000", "--threads", "1"];
    let (child, start) =
        (command::command(&args).current_dir(folder.path()).spawn().unwrap(), Instant::now());
    while !std::fs::metadata(folder.path().join("a.db.journal")).is_ok_and(|journal| journal.len() > 600) {
        assert!(start.elapsed() < Duration::from_secs(50), "nothing is searched");
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

#[test]
fn builds_grows_shows_and_plays_a_book() {
    let folder = with_a_book();
    let shown = folder.run("book show a.db");
    assert!(
        shown.text().contains("▲７六歩      1           0-1-0  △３四歩\n    角道 [2J"),
        "{}",
        shown.text()
    );
    assert!(
        folder.run(&format!("book grow a.db --positions 12 {QUICKLY}")).notes().contains("positions: 12.")
    );
    let (first, replies) =
        (folder.run("book show a.db --json").json(), folder.run("book show a.db 7g7f --json").json());
    let pawn =
        first["moves"].as_array().unwrap().iter().find(|candidate| candidate["move"] == "7g7f").unwrap();
    assert_eq!(pawn["score"].as_i64(), replies["moves"][0]["score"].as_i64().map(|score| -score));
    assert!(pawn["count"] == 1 && pawn["results"]["white"] == 1 && pawn["comment"] != "", "{pawn}");
    let findings = folder.run("book check a.db --side 後手 --json").json();
    assert!(
        findings["stale_scores"] == 0
            && findings["unscored"]["count"] == 0
            && findings["holes"]["count"] != 0
    );
    assert!(!folder.path().join("a.db.journal").exists());

    let options = format!(
        "setoption name BookFile value {}\nsetoption name MultiPV value 3",
        folder.path().join("a.db").display()
    );
    let answer = Client::new().ask(format!("{options}\nisready\nposition startpos\ngo nodes 1"), "bestmove");
    assert!(answer.contains("book move") && answer.contains("multipv 3"), "{answer}");
}

#[test]
fn a_growth_that_is_killed_loses_no_search_that_it_finished() {
    let folder = with_a_book();
    let (before, mut child) = (folder.read("a.db"), start_growing(&folder));
    folder.run("book grow a.db").failed_with("already being grown");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(folder.read("a.db"), before);
    let shown = folder.run("book show a.db --json");
    assert!(shown.json()["moves"][0]["score"].is_i64() && shown.notes().contains("journal"));
    folder.run("book grow a.db --positions 0").text();
    assert!(!folder.path().join("a.db.journal").exists());
    assert_eq!(folder.run("book show a.db --json").json(), shown.json());
}

#[test]
fn a_stored_journal_is_read_up_to_the_search_that_was_cut_short() {
    let folder = with_a_book();
    let search = format!("#YANEURAOU-DB2016 1.00\n# NOE:1\n{START}\n");
    folder.write("a.db.journal", format!("{search}5g5f none 123 9\n\n{search}1g1f none 99"));
    folder.run("book grow a.db --positions 0").text();
    assert!(folder.utf8("a.db").contains("5g5f none 123 9\n") && !folder.utf8("a.db").contains("1g1f"));
    folder.write("a.db.journal", "My own notes");
    folder.run("book grow a.db").failed_with("not this book's journal");
    assert_eq!(folder.utf8("a.db.journal"), "My own notes");
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_searches_into_what_another_program_saved_meanwhile() {
    let folder = with_a_book();
    let mut child = start_growing(&folder);
    folder.write("a.db", folder.utf8("a.db") + "#Added by hand\n");
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(folder.utf8("a.db").contains("#Added by hand\n") && !folder.path().join("a.db.journal").exists());
    assert!(folder.run("book show a.db --json").json()["moves"][0]["score"].is_i64());
}

#[test]
fn converts_and_merges_and_names_what_is_lost() {
    let folder = with_a_book();
    assert!(
        folder
            .run("book convert a.db -o a.ybb")
            .notes()
            .contains("cannot hold: counts of moves (4), results")
    );
    assert!(folder.run("book convert a.db -o a.sbk").notes().contains("cannot hold: comments on moves"));
    folder.run("book convert a.sbk -o a.kif").text();
    assert!(folder.shift_jis("a.kif").contains("変化：2手"));
    folder.run("book merge a.db a.sbk a.ybb -o b.db").text();
    folder.run("book merge a.db a.sbk -o c.db --add-counts").text();
    let count = |name| folder.run(&format!("book show {name} --json")).json()["moves"][0]["count"].as_u64();
    assert_eq!([count("b.db"), count("c.db")], [Some(1), Some(2)]);
}

#[test]
fn bad_input_is_named_and_changes_no_file() {
    let folder = with_a_book();
    folder.write("bad.db", format!("{START}\n7g7e\nsfen nonsense\n7g7f\n"));
    let before = folder.files();
    for (line, cause) in [
        ("build games -o a.db", "exists already"),
        ("build games -o b.txt", "must end in .db"),
        ("build games -o b.db --player 丙", "no move was taken"),
        ("convert a.db -o a.db", "input"),
        ("convert a.db -o b.db --from 7g7f", "only for a KIF"),
        ("convert a.db -o b.kif --from 1g1f", "has no move"),
        ("grow bad.db", "would lose: invalid positions (1)"),
        ("grow games/a.ki2", "not a YaneuraOu text book"),
        ("grow b.kif", "can be grown"),
        ("grow a.db --time soon", "8h"),
        ("grow a.db --share 4/3", "3/8"),
        ("check bad.db", "has faults"),
        ("show missing.db", "missing.db"),
        ("show games/a.ki2 --lang ja", "やねうら王のテキスト定跡ではありません"),
    ] {
        folder.run(&format!("book {line}")).failed_with(cause);
    }
    assert_eq!(folder.files(), before);
}

#[test]
fn a_page_holds_the_tree_as_text_and_replaces_only_its_last_version() {
    let folder = with_a_book();
    folder.run("book show a.db --html").text();
    let page = folder.utf8("a.html");
    assert!(
        page.contains("△８四歩") && page.contains("[2J\\u003c/script>") && !page.contains("[2J</script>")
    );
    folder.run("book show a.db 2g2f --html").text();
    assert!(!folder.utf8("a.html").contains("△８四歩"));
    folder.write("mine.html", "Notes");
    folder.run("book show a.db --html=mine.html").failed_with("exists already");
}

#[test]
fn a_growth_ends_at_a_mate_and_scores_it() {
    let folder = Folder::with([("mate.sfen", crate::MATE_IN_ONE)]);
    let run = folder.run(&format!("book grow a.sbk --from mate.sfen {QUICKLY}"));
    assert!(
        run.notes().contains("nothing is left") && run.notes().contains("positions: 1."),
        "{}",
        run.notes()
    );
    assert_eq!(folder.run("book show a.sbk --json").json()["moves"][0]["score"], 31999);
}
