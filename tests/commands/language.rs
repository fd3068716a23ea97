//! The commands in Japanese, as a user runs them.

use std::path::Path;

use crate::command::{self, Run};
use crate::{Folder, MATE_IN_ONE};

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

/// The names that an error may hold though its command line does not.
const NAMES: &str = "yomisuji help convert review html kif kifu ki2u bod csa jkf usi to output ply en ja japanese time
    nodes eval_options.txt eval file progress.bin progress8 progress8ek hand64_k3k3 portable neon avx2 avx512 avx512vnni ms
    500ms startpos moves lishogi";

/// Runs a command line that fails in `folder`. The error names `cause`, and its only English words are [`NAMES`] and
/// those that the user wrote.
#[track_caller]
fn assert_fails_in_japanese(folder: &Path, line: &str, input: &str, cause: &str) {
    let run =
        command::run(folder, &Vec::from_iter(["--lang", "ja"].into_iter().chain(line.split(' '))), input);
    run.failed_with(cause);
    let known = format!("{NAMES} {line} {input}");
    let strays = Vec::from_iter(words(run.notes()).filter(|word| words(&known).all(|name| name != *word)));
    assert!(strays.is_empty() && !run.notes().contains("{$"), "{line}: {strays:?} in {}", run.notes());
}

/// The runs of two or more small letters in a text.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_lowercase()).filter(|word| word.len() > 1)
}

#[test]
fn a_bad_command_line_is_refused_in_japanese() {
    for (line, cause) in [
        ("reveiw", "reveiw というコマンドはありません\nもしかして: review"),
        ("help reveiw", "reveiw というコマンドはありません"),
        ("review --htlm", "--htlm というオプションや引数はありません\nもしかして: --html"),
        ("review -x", "-x というオプションや引数はありません"),
        ("bench extra", "extra というオプションや引数はありません"),
        ("convert", "--to <FORMAT> を指定してください"),
        ("mate", "<POSITION>... を指定してください"),
        ("analyze --fv-scale 24", "--eval-file <PATH> を指定してください"),
        ("convert --to pdf", "「pdf」は指定できません\n選択肢: kif, kifu"),
        ("analyze --notation western", "選択肢: japanese, usi"),
        ("analyze --ply", "--ply <N> には値が必要です"),
        ("analyze --eval-file=", "値が必要です"),
        ("analyze --json=yes", "「yes」は指定できません"),
        ("analyze --ply=-1", "半角の整数で"),
        ("analyze --nodes １００", "半角の整数で"),
        ("analyze --ply 99999999999999999999", "数が大きすぎます"),
        ("analyze --nodes 0", "「0」は指定できません: 1 以上で"),
        ("analyze --multipv 601", "1 から 600 までで"),
        ("analyze --threads 0", "1 から 256 までで"),
        ("analyze --eval-file x --fv-scale 129", "1 から 128 までで"),
        ("bench --depth 65", "1 から 64 までで"),
        ("bench --hash 0", "1 以上で"),
        ("bench --hash 999999999", "メモリが足りず"),
        ("bench --kernel z80", "命令セットは"),
        ("analyze --time soon", "500ms のように"),
        ("review --time 0", "0.001 秒から"),
        ("analyze --infinite --depth 1", "同時に指定できません"),
        ("analyze --json --json", "一度しか指定できません"),
        ("mate startpos --hash 0", "ハッシュは"),
    ] {
        assert_fails_in_japanese(Path::new("."), line, "", cause);
    }
}

#[test]
fn a_bad_position_is_refused_in_japanese() {
    for (line, cause) in [
        ("analyze 7g7f --ply 2", "最終手（1手目）を超えています"),
        ("analyze ▲７六歩△３五歩", "2手目の △３五歩 は指せません"),
        ("analyze ７五歩", "1手目の ７五歩 は指せません"),
        ("mate 7g7f --ply=2", "2手目の局面はありません"),
        ("mate 7g7f 3c3e", "2手目の 3c3e は指せません: その駒はそこへ動けません"),
        ("mate a.kif b.kif --try=7g7f", "一問ずつ使います（2問あります）"),
        ("analyze 7g7f 3c3e", "その駒はそこへ動けません"),
        ("analyze 7g7f nonsense", "USI の表記"),
        ("analyze 3kk4/9/9/9/9/9/9/9/4K4 b - 1", "後手の玉が二枚あります"),
        ("mate startpos --defender", "先手に王手がかかっていない"),
        ("mate 9/9/9/9/9/9/9/9/4K4 b G 1", "先手の手番ですが、後手の玉がありません"),
        ("mate 4k4/4G4/4P4/9/9/9/9/9/9 w - 1", "後手の玉はすでに詰んでいます。--ply N で"),
        ("mate startpos --try=", "指し手を指定します"),
    ] {
        assert_fails_in_japanese(Path::new("."), line, "", cause);
    }
}

#[test]
fn a_bad_record_is_refused_in_japanese() {
    for (record, cause) in [
        ("", "標準入力: 中身が空です"),
        ("買い物メモ\n", "棋譜ではないようです"),
        ("手合割：平手\n1 ７六歩(77)\n2 ３四\n", "3行目: "),
        ("1 ７六歩(77)\n3 ３四歩(33)\n", "2行目: "),
        ("▲７六歩 △３五歩 ▲２六歩", "反則"),
        ("▲５八金", "どの駒を動かすのか"),
        ("手合割：王落ち\n1 ７六歩(77)\n", "「王落ち」"),
    ] {
        for line in ["convert --to kif", "review", "analyze -", "mate -"] {
            assert_fails_in_japanese(Path::new("."), line, record, cause);
        }
    }
}

#[test]
fn a_bad_path_is_refused_in_japanese() {
    let folder = Folder::with([("game.kif", "1 ７六歩(77)\n")]);
    let long = format!("review {}.kif", "x".repeat(300));
    for (line, cause) in [
        ("review none.kif", "none.kif: ファイルが見つかりません"),
        ("convert --to kif .", ".: フォルダーです"),
        ("analyze game.kif game.kif", "一つだけ指定します"),
        ("review game.kif --kif=game.kif", "入力のファイルそのもの"),
        ("review game.kif --html=none/a.html", "書き出せません: ファイルが見つかりません"),
        ("convert game.kif --to kif --output .", "上書きしません"),
        ("review game.kif --output game.kif", "同じ名前のファイルがすでにあります"),
        (&long, "名前が長すぎる"),
    ] {
        assert_fails_in_japanese(folder.path(), line, "", cause);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("loop.kif", folder.path().join("loop.kif")).unwrap();
        assert_fails_in_japanese(folder.path(), "review loop.kif", "", "エラーコード");
        assert_fails_in_japanese(folder.path(), "review game.kif/a.kif", "", "フォルダーでないもの");
    }
}

#[test]
fn a_bad_network_is_refused_in_japanese() {
    let numbers = |numbers: &[u32]| Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
    let zeros =
        |count: u32| [b"COMPRESSED_LEB128".to_vec(), numbers(&[count]), vec![0; count as usize]].concat();
    let header = [numbers(&[0x7AF3_2F16, 0, 7]), b"16_7_32".to_vec(), numbers(&[0])].concat();
    let sfnn = |stacks: usize| {
        let stack = [numbers(&[0x6333_718A]), vec![0; (8 + 32 + 1) * (4 + 32)]].concat();
        [header.clone(), zeros(16), zeros(16 * 1791), stack.repeat(stacks)].concat()
    };
    for (network, options, cause) in [
        (b"<html>".to_vec(), "", "評価関数のファイルではありません"),
        (b"YNN\x1A, cut short".to_vec(), "", "チェックサムが合いません"),
        (numbers(&[0x7AF3_2F20]), "", "バージョンが 0x7AF32F20"),
        (numbers(&[0x7AF3_2F16]), "", "途中で切れています"),
        (numbers(&[0x7AF3_2F16, 0, 5000, 0]), "", "説明文が 5000 バイト"),
        (header.clone(), "", "既知の型と合いません"),
        (sfnn(1)[..1000].to_vec(), "", "バイト足りません"),
        ([sfnn(9), vec![0]].concat(), "", "等分できません"),
        ([&sfnn(9)[..12], b"nothing", &sfnn(9)[19..]].concat(), "", "層の構成が分かりません"),
        (sfnn(5), "", "5 個のレイヤースタックを選び分ける"),
        (sfnn(8), "", "progress.bin がありません"),
        (sfnn(81), "", "k9k9 か k9k9z を指定"),
        (sfnn(9), "LS_BUCKET_MODE k9k9", "81 個用ですが"),
        (sfnn(9), "LS_BUCKET_MODE 玉", "指定は「玉」"),
        (sfnn(9), "FV_SCALE 0", "1 から 255 までの整数"),
        (sfnn(9), &" ".repeat(70_000), "上限の 65536 バイト"),
    ] {
        let folder = Folder::with([("nn.bin", network), ("eval_options.txt", options.into())]);
        assert_fails_in_japanese(folder.path(), "analyze --eval-file nn.bin", "", cause);
    }
    assert_fails_in_japanese(Path::new("."), "analyze --eval-file none", "", "ファイルが見つかりません");
}

#[test]
fn json_is_the_same_even_in_its_errors() {
    let (args, input) =
        (["mate", "-", "--json", "--hash=1"], "startpos moves 7g7f x\n9/9/9/9/9/9/9/9/4K4 b G 1\n");
    let (ours, english) = (japanese(&args, input), command::run(Path::new("."), &args, input));
    assert_eq!(ours.failed_with("2問のうち2問"), english.failed_with("2 of the 2"));
    assert_eq!(japanese(&["mate", MATE_IN_ONE, "--json", "--hash=1"], "").json()["answer"], "mate");
}
