//! The commands in Japanese, as a user runs them.

#[path = "support/command.rs"]
mod command;

use std::path::Path;

use command::Run;

const MATE_IN_ONE: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
const COOKED: &str = "8k/6G2/7G1/9/9/9/9/9/R8 b r2b2g4s4n4l18p 1";

fn japanese(args: &[&str], input: &str) -> Run {
    command::run(Path::new("."), &[&["--lang", "ja"], args].concat(), input)
}

/// It says all of these, and has no English word or unfilled argument.
#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    assert!(phrases.iter().all(|phrase| text.contains(phrase)), "{text}");
    assert!(
        !text.contains('{') && text.split(|c: char| !c.is_ascii_lowercase()).all(|word| word.len() < 2),
        "{text}"
    );
}

#[test]
fn analyze_and_mate_speak_as_players_do() {
    let run = japanese(&["analyze", MATE_IN_ONE, "--depth=2", "--hash=1"], "");
    assert_says(run.text(), &["▲先手の手番（1手目）", "+詰み1手", "最善手: ▲５二金"]);
    let run = japanese(&["mate", COOKED, "--hash=1", "--check", "--try=9i9h"], "");
    assert_says(run.text(), &["1手詰（最短と確認済み）", "王手ではありません", "不完全作", "余詰: 1手目の"]);
    let run = japanese(&["mate", "-", "--hash=1"], &format!("{MATE_IN_ONE}\nstartpos\n"));
    assert_says(&run.text().replace("standard input", ""), &["全2問: 詰み 1、不詰 1。"]);
}

#[test]
fn the_help_has_no_english_frame() {
    for command in [&[][..], &["analyze"], &["review"], &["mate"], &["convert"], &["bench"]] {
        let run = japanese(&[command, &["--help"]].concat(), "");
        let help = run.text();
        assert!(help.contains("\n使い方: yomisuji") && help.contains("\nオプション:\n"), "{help}");
        assert!(!["default", "ossible", "Print", " the "].iter().any(|word| help.contains(word)), "{help}");
    }
    assert!(japanese(&["help", "analyze"], "").text().contains("候補手の数 [既定: 1]"));
}

#[test]
fn errors_name_their_cause() {
    for (args, cause) in [
        ("reveiw", "reveiw というコマンドはありません\nもしかして: review"),
        ("review --htlm", "--htlm というオプションや引数はありません\nもしかして: --html"),
        ("convert", "--to <FORMAT> を指定してください"),
        ("convert --to pdf", "「pdf」は指定できません\n選択肢: kif, kifu"),
        ("convert --to kif .", ".: フォルダーです"),
        ("convert --to kif", "標準入力: 中身が空です"),
        ("analyze --ply", "--ply <N> には値が必要です"),
        ("analyze --nodes １００", "半角の整数で"),
        ("bench --hash 0", "1 以上で"),
        ("analyze --threads 0", "1 から 256 までで"),
        ("analyze --time soon", "500ms のように"),
        ("analyze --infinite --depth 1", "同時に指定できません"),
        ("analyze 7g7f --ply 2", "最終手（1手目）を超えています"),
        ("analyze ▲７六歩△３五歩", "2手目の △３五歩 は指せません"),
        ("analyze --eval-file LICENSE-MIT", "評価関数のファイルではありません"),
        ("mate startpos --defender", "先手に王手がかかっていない"),
        ("mate 9/9/9/9/9/9/9/9/4K4 b G 1", "先手の手番ですが、後手の玉がありません"),
    ] {
        japanese(&Vec::from_iter(args.split(' ')), "").failed_with(cause);
    }
}

#[test]
fn json_is_the_same_even_in_its_errors() {
    let (args, input) =
        (["mate", "-", "--json", "--hash=1"], "startpos moves 7g7f x\n9/9/9/9/9/9/9/9/4K4 b G 1\n");
    let (ours, english) = (japanese(&args, input), command::run(Path::new("."), &args, input));
    assert_eq!(ours.failed_with("2問のうち2問"), english.failed_with("2 of the 2"));
    assert_eq!(japanese(&["mate", MATE_IN_ONE, "--json", "--hash=1"], "").json()["answer"], "mate");
}
