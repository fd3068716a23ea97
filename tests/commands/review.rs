//! `yomisuji review`, run as a user would.

mod folder;

use std::path::Path;

use encoding_rs::SHIFT_JIS;
use serde_json::{Value, json};

use crate::{Folder, command};

/// Black's third move leaves a bishop to be taken.
const KIF: &str = "\
先手：甲
後手：乙
手数----指手---------消費時間--
*始めに
   1 ７六歩(77)   ( 0:01/00:00:01)
   2 ３四歩(33)   ( 0:02/00:00:02)
   3 ５五角(88)   ( 0:03/00:00:04)+
*ただ
&しおり
   4 同　角(22)   ( 0:04/00:00:06)
   5 投了
*終わりに
まで4手で後手の勝ち

変化：3手
   3 ２六歩(27)   ( 0:00/00:00:01)
*本筋
";

/// A folder that holds [`KIF`] as `game.kif`.
fn folder() -> Folder {
    Folder::with([("game.kif", KIF)])
}

impl Folder {
    /// The names of the files in one of its folders.
    fn list(&self, name: &str) -> Vec<String> {
        let name_in = |path: &Path| Some(path.strip_prefix(name).ok()?.to_str()?.to_owned());
        self.files().keys().filter_map(|path| name_in(path)).collect()
    }

    fn review(&self, args: &str) -> command::Run {
        self.review_input(args, "")
    }

    fn review_input(&self, args: &str, input: &str) -> command::Run {
        self.pipe(&format!("review --nodes=5000 {args}"), input)
    }
}

fn column(game: &Value, key: &str) -> Value {
    game["moves"].as_array().unwrap().iter().map(|turn| turn[key].clone()).collect()
}

#[test]
fn prints_the_worst_moves_with_the_better_line() {
    let run = folder().review("game.kif");
    let text = run.text();
    assert!(text.contains("▲Black (甲): 1 blunder,") && text.contains("△White (乙): 0 blunders,"), "{text}");
    assert!(text.contains("3. ▲５五角  blunder: winning chance") && text.contains("better: ▲"), "{text}");
    assert!(text.contains("△同角 takes a bishop for nothing."), "{text}");
    assert!(!text.contains('\x1b'), "a pipe gets no colour");
}

#[test]
fn json_is_the_same_on_any_number_of_threads() {
    let game = folder().review("game.kif --json --threads=1").json();
    assert_eq!(column(&game, "move"), json!(["7g7f", "3c3d", "8h5e", "2b5e"]));
    assert_eq!(column(&game, "comment"), json!([null, null, "ただ", "終わりに"]));
    assert_eq!(game["moves"][2]["grade"], "blunder");
    assert_eq!(game, folder().review("game.kif --json --threads=3").json());
}

#[test]
fn says_that_it_leaves_out_the_variations() {
    let folder = folder();
    assert!(folder.review("game.kif").text().contains("variation"));
    assert!(folder.review("game.kif --json").notes().contains("variation"));
}

#[test]
fn grades_the_variations_if_it_is_asked_to() {
    let folder = folder();
    folder.write("game.kif", format!("{KIF}   4 ５五角(22)\n"));
    let game = folder.review("game.kif --variations --json --kif").json();
    assert_eq!(
        (&game["skipped_variations"], column(&game["variations"][0], "number")),
        (&json!(0), json!([3, 4]))
    );
    assert_eq!(column(&game["variations"][0], "grade"), json!([null, "blunder"]));
    assert!(
        folder.shift_jis("game.review.kif").split_once("*本筋").unwrap().1.contains("[Yomisuji] blunder")
    );
    assert!(
        folder
            .review("game.kif --variations")
            .text()
            .contains("Variation 3. ▲２六歩 (2 moves)\n    4. △５五角  blunder")
    );
}

#[test]
fn marks_where_a_side_left_the_book() {
    let folder = folder();
    let sfen = "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 3";
    folder.write("book.db", format!("#YANEURAOU-DB2016 1.00\nsfen {sfen}\n2g2f 8c8d 40 32 100\n"));
    let book = json!({ "moves": ["2g2f"], "notation": ["▲２六歩"], "leaves": true });
    assert_eq!(
        column(&folder.review("game.kif --book book.db --json").json(), "book"),
        json!([null, null, book, null])
    );
    assert!(
        folder
            .review("game.kif --book book.db")
            .text()
            .contains("3. ▲５五角  leaves the book, which has ▲２六歩")
    );
    folder.review("game.kif --book none.db").failed_with("none.db");
}

#[test]
fn keeps_the_records_own_names_for_its_opening() {
    let record = "戦型：その他の戦型\n後手の囲い：自己流\n▲７六歩 △３四歩 ▲６八飛";
    let openings = &folder().review_input("--json", record).json()["openings"];
    assert_eq!(
        [&openings["game"]["text"], &openings["white"]["castle"]["text_ja"]],
        ["その他の戦型", "自己流"]
    );
    assert_eq!(openings["black"]["strategy"], json!({ "text": "Fourth File Rook", "text_ja": "四間飛車" }));
}

#[test]
fn a_record_reads_the_same_however_it_was_saved() {
    let folder = folder();
    let clean = folder.review("game.kif --json").json();
    let saved = [
        SHIFT_JIS.encode(&KIF.replace('\n', "\r\n")).0.into_owned(),
        format!("\u{feff}{KIF}").into_bytes(),
        format!("\n{}", KIF.replace('\n', " \t\n\n")).into_bytes(),
        format!("\u{feff}{KIF}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in saved {
        folder.write("GAME2.KIF", bytes);
        let mut game = folder.review("GAME2.KIF --json").json();
        game["file"] = "game.kif".into();
        assert_eq!(game, clean);
    }
}

#[test]
fn finds_a_missed_mate_but_not_a_slower_one() {
    let mates = |moves: &str| {
        let line = format!("position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b 3G2R 1 moves {moves}");
        column(&folder().review_input("--json", &line).json(), "missed_mate")
    };
    assert_eq!(mates("5i5h")[0]["pv"], json!(["G*5b"]));
    assert_eq!(mates("G*5b"), json!([null]));
    assert_eq!(mates("R*9a"), json!([null]));
}

#[test]
fn a_game_is_reviewed_up_to_its_illegal_move() {
    let game = folder().review_input("--json", "PI\n+\n+7776FU\n-3334FU\n+2725FU\n%ILLEGAL_MOVE\n").json();
    assert_eq!(column(&game, "move"), json!(["7g7f", "3c3d"]));
    assert_eq!(game["illegal_move"], json!({ "ply": 3, "line": 5, "text": "+2725FU" }));
}

#[test]
fn one_bad_file_does_not_stop_a_batch() {
    let folder = folder();
    folder.write("bad.kif", KIF.replace("３四歩", "３四"));
    folder.write("game.csa", "PI\n+\n+2726FU\n");
    let run = folder.review("game.kif bad.kif missing.kif game.csa --json --html=pages");
    run.failed_with("missing.kif: ");
    assert_eq!(run.failed_with("bad.kif: line 6: ").lines().count(), 2);
    assert_eq!(folder.list("pages"), ["game.csa.html", "game.kif.html"]);
}

#[test]
fn refuses_a_file_over_the_limit() {
    let folder = folder();
    folder.write("large.kif", KIF.to_owned() + &" ".repeat(16 << 20));
    folder.review("large.kif").failed_with("limit of 16 MiB");
}

#[test]
fn the_annotated_record_keeps_every_line() {
    let folder = folder();
    folder.review("game.kif --kif").text();
    let annotated = folder.shift_jis("game.review.kif");
    let is_added = |line: &&str| {
        ["#KIF ", "# yomisuji-seal ", "**", "*[Yomisuji] "].iter().any(|start| line.starts_with(start))
    };
    assert!(annotated.lines().filter(|line| !is_added(line)).eq(KIF.lines()), "{annotated}");
    assert_eq!(annotated.matches("\r\n**解析 0 深さ ").count(), 5);
    assert!(annotated.contains(" 読み筋 △同　角(22) "), "{annotated}");
}

#[test]
fn the_better_line_is_a_variation_which_the_next_review_replaces_unless_it_was_edited() {
    let folder = Folder::with([("game.kif", KIF.split("変化").next().unwrap())]);
    folder.review("game.kif --kif=once.kif").text();
    let once = folder.shift_jis("once.kif");
    assert!(once.contains("変化：3手") && once.contains("*[Yomisuji] The better line"), "{once}");
    assert_eq!(folder.review("once.kif --kif=twice.kif --json").json()["skipped_variations"], 0);
    assert_eq!(folder.shift_jis("twice.kif"), once);

    folder.write("edited.kif", once.replace("Shift_JIS", "UTF-8") + "*なるほど\r\n");
    assert_eq!(folder.review("edited.kif --kif=kept.kif --json").json()["skipped_variations"], 1);
    assert!(folder.shift_jis("kept.kif").contains("*なるほど"));
}

#[test]
fn a_named_file_is_refused_before_the_search_unless_it_is_our_own_of_the_same_kind() {
    let folder = folder();
    folder.review("game.kif --kif=ours.kif --html=ours.html").text();
    for (option, cause) in [
        ("--kif=./game.kif", "it is an input"),
        ("--html=ours.kif", "Give the output another name"),
        ("--kif=ours.html", "Give the output another name"),
        ("--kif=none/out.kif", "cannot write none/out.kif"),
        ("ours.kif --kif=out.kif", "takes a folder"),
    ] {
        assert_eq!(folder.review(&format!("game.kif {option}")).failed_with(cause), "");
    }
    assert_eq!(folder.list(""), ["game.kif", "ours.html", "ours.kif"]);
}

#[test]
fn with_an_output_folder_every_other_word_is_a_record() {
    let folder = folder();
    folder.write("other.kif", KIF);
    folder.review("--output records --kif game.kif other.kif").text();
    assert_eq!(folder.list("records"), ["game.review.kif", "other.review.kif"]);
    folder.review("--output both game.kif").text();
    assert_eq!(folder.list("both"), ["game.review.html", "game.review.kif"]);
}

#[test]
fn a_batch_goes_on_when_standard_error_is_closed() {
    let folder = folder();
    folder.write("other.kif", KIF);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut review =
        command::command(&["review", "--nodes=1000", "game.kif", "none.kif", "other.kif", "--html"]);
    let run = review.current_dir(folder.path()).stderr(writer).output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert!(folder.read("other.review.html").starts_with(b"<!doctype html>"));
}

#[test]
fn a_file_of_several_games_is_reviewed_game_by_game() {
    let folder = folder();
    folder.write("three.csa", "PI\n+\n+7776FU\n%TORYO\n/\nPI\n+\n/\nPI\n+\n+2726FU\n-8384FU\n%TIME_UP\n");
    let run = folder.review("three.csa --json --html --output pages");
    let games = run.failed_with("three.csa, game 2: it has no moves").lines();
    let games = games.map(|line| serde_json::from_str::<Value>(line).unwrap());
    let results: Value = games.map(|game| json!([game["game"], game["winner"], game["reason"]])).collect();
    assert_eq!(results, json!([[1, "black", "resignation"], [3, "white", "time_up"]]));
    assert_eq!(folder.list("pages"), ["index.html", "three.1.review.html", "three.3.review.html"]);
    folder.review("three.csa --kif=out.kif").failed_with("1 of the 3 records failed");
    assert!(folder.shift_jis("out.3.kif").contains("８四歩(83)"));
}

#[test]
fn speaks_the_language_that_is_asked_for_or_else_that_of_the_locale() {
    let folder = folder();
    let run = folder.review("game.kif --lang ja");
    assert!(
        run.text().contains("4手、△後手の勝ち（投了）") && run.text().contains("▲先手 (甲): 大悪手 1、"),
        "{}",
        run.text()
    );
    assert!(folder.review("--lang=ja --help").text().contains("\n使い方: yomisuji"));
    folder.review("棋譜/が.kif --lang ja").failed_with("エラー: 棋譜/が.kif: ファイルが見つかりません");
    folder.review_input("--lang ja", &KIF.replace("３四歩", "３四")).failed_with("6行目: 「");
    assert_eq!(folder.review("game.kif --json --lang ja").json(), folder.review("game.kif --json").json());
    if cfg!(target_os = "linux") {
        let mut review = command::command(&["review", "--help"]);
        let help = review.env("LANGUAGE", "ja_JP.UTF-8").output().unwrap().stdout;
        assert!(String::from_utf8(help).unwrap().contains("スレッド数"));
    }
}

#[test]
fn names_and_comments_stay_text() {
    const MARKUP: &str = "</script><!--<img src=x onerror=alert(1)>/*SCRIPT*/\x1b[2J";
    let folder = folder();
    let run = folder.review_input("--html=page.html", &KIF.replace('甲', MARKUP).replace("ただ", MARKUP));
    assert!(!run.text().contains('\x1b'));
    let page = folder.utf8("page.html");
    assert!(!page.contains("<img") && !page.contains("<!--"));
    let data = page.split_once(r#"type="application/json">"#).unwrap().1.split_once("</script>").unwrap().0;
    let game: Value = serde_json::from_str(data).unwrap();
    assert_eq!([&game["black"], &game["moves"][2]["comment"]], [MARKUP; 2]);
}
