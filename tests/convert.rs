//! `yomisuji convert`, run as a user would.

#[allow(dead_code)]
#[path = "support/command.rs"]
mod command;

use std::fs;

use encoding_rs::SHIFT_JIS;
use tempfile::TempDir;

const KI2: &str = "先手：甲\n▲７六歩 △３四歩\n*注\nまで2手で後手の勝ち\n\n変化：2手\n△８四歩\n";
const TWO_GAMES: &str = "PI\n+\n+7776FU\n%TORYO\n/\nPI\n+\n+2726FU\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn convert(folder: &TempDir, args: &str, input: &str) -> command::Run {
    command::run(folder.path(), &["convert"].into_iter().chain(args.split(' ')).collect::<Vec<_>>(), input)
}

#[test]
fn prints_a_record_in_each_format() {
    let folder = folder(&[]);
    for format in ["kif", "KI2", "csa", "jkf", "usi"] {
        let there = convert(&folder, &format!("--to {format}"), KI2);
        assert_eq!(
            convert(&folder, "- --to usi", there.text()).text(),
            "position startpos moves 7g7f 3c3d\n"
        );
    }
    assert!(convert(&folder, "--to bod", KI2).text().ends_with("手数＝2  △３四歩  まで\n"));
    assert_eq!(convert(&folder, "--to csa", TWO_GAMES).text().matches("\n/\n").count(), 1);
}

#[test]
fn writes_a_file_for_each_game() {
    let folder = folder(&[("対局.ki2", KI2), ("two.csa", TWO_GAMES)]);
    convert(&folder, "対局.ki2 two.csa --to kif --output out", "").text();
    convert(&folder, "対局.ki2 --to kifu --output out", "").text();
    let read = |name: &str| fs::read(folder.path().join("out").join(name)).unwrap();
    let text = |name: &str| SHIFT_JIS.decode(&read(name)).0.into_owned();
    assert!(
        text("対局.kif").contains("   3 投了\r\nまで2手で後手の勝ち\r\n\r\n変化：2手\r\n   2 ８四歩(83)\r\n")
    );
    assert_eq!(String::from_utf8(read("対局.kifu")).unwrap(), text("対局.kif").replace("Shift_JIS", "UTF-8"));
    assert!(text("two-1.kif").contains("７六歩") && text("two-2.kif").contains("２六歩"));
}

#[test]
fn never_replaces_a_file() {
    let files = [("a.ki2", KI2), ("a.kif", "not even a record"), ("b.ki2", KI2)];
    let folder = folder(&files);
    convert(&folder, "a.ki2 b.ki2 --to kif --output .", "").failed_with("a.kif: it exists already");
    convert(&folder, "a.ki2 --to ki2 --output .", "").failed_with("a.ki2: it is an input");
    convert(&folder, "--to kif --output a.ki2 b.ki2", "").failed_with("takes a folder");
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    assert!(folder.path().join("b.kif").exists(), "the rest of the batch is written");
}

#[test]
fn a_faulty_game_is_named_and_the_others_go_on() {
    let folder = folder(&[("棋譜.csa", &TWO_GAMES.replace("+7776FU", "+77FU"))]);
    let run = convert(&folder, "無い.kif 棋譜.csa --to usi", "");
    run.failed_with("無い.kif: ");
    assert_eq!(run.failed_with("棋譜.csa: line 3: `+77FU` is not a move"), "position startpos moves 2g2f\n");
}

#[test]
fn says_what_a_format_cannot_hold() {
    let folder = folder(&[("a.ki2", KI2)]);
    let output = command::command(&["convert", "a.ki2", "--to=csa"]).current_dir(&folder).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "note: a.ki2: CSA has no place for its branches\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stream_is_a_failure_and_no_panic() {
    let folder = folder(&[("a.ki2", KI2)]);
    let full = || fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let convert = |file| command::command(&["convert", file, "--to=usi"]);
    assert_eq!(convert("missing").stderr(full()).output().unwrap().status.code(), Some(1));
    assert_eq!(convert("a.ki2").current_dir(&folder).stdout(full()).output().unwrap().status.code(), Some(1));
}

#[test]
fn names_each_loss_in_both_languages() {
    let folder = folder(&[("a.csa", "'題\nN+甲\nPI\n+\n+7776FU,T1.5\n")]);
    let notes = [
        ("kif", "en", "KIF has no place for its fractions of a second\n"),
        ("kif", "ja", "一秒未満の端数\n"),
        ("usi", "en", "USI has no place for its headers, titles and remarks, times\n"),
    ];
    for (format, language, note) in notes {
        let mut command = command::command(&["convert", "a.csa", "--to", format, "--lang", language]);
        let stderr = String::from_utf8(command.current_dir(&folder).output().unwrap().stderr).unwrap();
        assert!(stderr.ends_with(note), "{stderr}");
    }
}

#[test]
fn a_files_extension_tells_its_encoding() {
    let folder = folder(&[("wave.kifu", "▲７六歩\n*10〜20手"), ("rare.kifu", "先手：𠮷田\n▲７六歩")]);
    let mut command = command::command(&["convert", "wave.kifu", "rare.kifu", "--to=kif", "--output=out"]);
    let stderr = String::from_utf8(command.current_dir(&folder).output().unwrap().stderr).unwrap();
    assert!(stderr.lines().count() == 1 && stderr.contains("rare.kifu is in UTF-8"), "{stderr}");
    let read = |name: &str| fs::read(folder.path().join("out").join(name)).unwrap();
    assert!(SHIFT_JIS.decode(&read("wave.kif")).0.contains("*10～20手"));
    assert!(String::from_utf8(read("rare.kifu")).unwrap().contains("𠮷田"));
}

#[test]
fn games_with_no_moves_come_back_from_every_format() {
    let games = "position startpos\nposition startpos moves 7g7f\nposition startpos\nposition startpos\n";
    let folder = folder(&[]);
    for format in ["kif", "ki2", "csa", "jkf", "usi"] {
        let printed = convert(&folder, &format!("--to {format}"), games);
        assert_eq!(convert(&folder, "--to usi", printed.text()).text(), games, "{format}");
        convert(&folder, &format!("--to {format} --output out"), games).text();
        let files = [1, 2, 3, 4].map(|number| format!("out/record-{number}.{format}")).join(" ");
        assert_eq!(convert(&folder, &format!("{files} --to usi"), "").text(), games, "{format}");
    }
}
