//! `yomisuji convert`, run as a user would.

use std::fs;

use crate::{Folder, command};

const KI2: &str = "先手：甲\n▲７六歩 △３四歩\n*注\nまで2手で後手の勝ち\n\n変化：2手\n△８四歩\n";
const TWO_GAMES: &str = "PI\n+\n+7776FU\n%TORYO\n/\nPI\n+\n+2726FU\n";

#[test]
fn prints_a_record_in_each_format() {
    let folder = Folder::with([("a.ki2", KI2)]);
    for format in ["kif", "KI2", "csa", "jkf", "usi"] {
        let there = folder.pipe(&format!("convert --to {format}"), KI2);
        assert_eq!(
            folder.pipe("convert - --to usi", there.text()).text(),
            "position startpos moves 7g7f 3c3d\n"
        );
    }
    assert!(folder.pipe("convert --to bod", KI2).text().ends_with("手数＝2  △３四歩  まで\n"));
    assert_eq!(folder.pipe("convert --to csa", TWO_GAMES).text().matches("\n/\n").count(), 1);
}

#[test]
fn writes_a_file_for_each_game() {
    let folder = Folder::with([("対局.ki2", KI2), ("two.csa", TWO_GAMES)]);
    folder.run("convert 対局.ki2 two.csa --to kif --output out").text();
    folder.run("convert 対局.ki2 --to kifu --output out").text();
    assert!(
        folder
            .shift_jis("out/対局.kif")
            .contains("   3 投了\r\nまで2手で後手の勝ち\r\n\r\n変化：2手\r\n   2 ８四歩(83)\r\n")
    );
    assert_eq!(folder.utf8("out/対局.kifu"), folder.shift_jis("out/対局.kif").replace("Shift_JIS", "UTF-8"));
    assert!(
        folder.shift_jis("out/two-1.kif").contains("７六歩")
            && folder.shift_jis("out/two-2.kif").contains("２六歩")
    );
}

#[test]
fn never_replaces_a_file() {
    let files = [("a.ki2", KI2), ("a.kif", "not even a record"), ("b.ki2", KI2)];
    let folder = Folder::with(files);
    folder.run("convert a.ki2 b.ki2 --to kif --output .").failed_with("a.kif: it exists already");
    folder.run("convert a.ki2 --to ki2 --output .").failed_with("a.ki2: it is an input");
    folder.run("convert --to kif --output a.ki2 b.ki2").failed_with("takes a folder");
    for (name, text) in files {
        assert_eq!(folder.utf8(name), text);
    }
    assert!(folder.path().join("b.kif").exists(), "the rest of the batch is written");
}

#[test]
fn a_faulty_game_is_named_and_the_others_go_on() {
    let folder = Folder::with([("棋譜.csa", &TWO_GAMES.replace("+7776FU", "+77FU"))]);
    let run = folder.run("convert 無い.kif 棋譜.csa --to usi");
    run.failed_with("無い.kif: ");
    assert_eq!(run.failed_with("棋譜.csa: line 3: `+77FU` is not a move"), "position startpos moves 2g2f\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stream_is_a_failure_and_no_panic() {
    let folder = Folder::with([("a.ki2", KI2)]);
    let full = || fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let convert = |file| command::command(&["convert", file, "--to=usi"]);
    assert_eq!(convert("missing").stderr(full()).output().unwrap().status.code(), Some(1));
    assert_eq!(
        convert("a.ki2").current_dir(folder.path()).stdout(full()).output().unwrap().status.code(),
        Some(1)
    );
}

#[test]
fn names_each_loss_in_both_languages() {
    let folder = Folder::with([("a.csa", "'題\nN+甲\nPI\n+\n+7776FU,T1.5\n"), ("a.ki2", KI2)]);
    assert_eq!(
        folder.run("convert a.ki2 --to=csa").notes(),
        "note: a.ki2: CSA has no place for its branches\n"
    );
    let notes = [
        ("kif", "en", "KIF has no place for its fractions of a second\n"),
        ("kif", "ja", "一秒未満の端数\n"),
        ("usi", "en", "USI has no place for its headers, titles and remarks, times\n"),
    ];
    for (format, language, note) in notes {
        let run = folder.run(&format!("convert a.csa --to {format} --lang {language}"));
        assert!(run.notes().ends_with(note), "{}", run.notes());
    }
}

#[test]
fn a_files_extension_tells_its_encoding() {
    let folder = Folder::with([("wave.kifu", "▲７六歩\n*10〜20手"), ("rare.kifu", "先手：𠮷田\n▲７六歩")]);
    let run = folder.run("convert wave.kifu rare.kifu --to=kif --output=out");
    let stderr = run.notes();
    assert!(stderr.lines().count() == 1 && stderr.contains("rare.kifu is in UTF-8"), "{stderr}");
    assert!(folder.shift_jis("out/wave.kif").contains("*10～20手"));
    assert!(folder.utf8("out/rare.kifu").contains("𠮷田"));
}

#[test]
fn games_with_no_moves_come_back_from_every_format() {
    let games = "position startpos\nposition startpos moves 7g7f\nposition startpos\nposition startpos\n";
    let folder = Folder::with([("a.ki2", KI2)]);
    for format in ["kif", "ki2", "csa", "jkf", "usi"] {
        let printed = folder.pipe(&format!("convert --to {format}"), games);
        assert_eq!(folder.pipe("convert --to usi", printed.text()).text(), games, "{format}");
        folder.pipe(&format!("convert --to {format} --output out"), games).text();
        let files = [1, 2, 3, 4].map(|number| format!("out/record-{number}.{format}")).join(" ");
        assert_eq!(folder.run(&format!("convert {files} --to usi")).text(), games, "{format}");
    }
}
