//! Text that resembles something else: a second game, another header, another format or another encoding.

mod support;

use support::{ending, moves, players, read};
use yomisuji_board::Color::White;
use yomisuji_record::{Format, Reason, Record, Records};

const MOVES: &str = "手数----指手--\n1 ７六歩(77)\n2 ３四歩(33)\n";

#[test]
fn a_repeated_header_or_a_footer_is_no_second_game() {
    let game = "手合割：平手\n先手：羽生\n後手：谷川\n▲７六歩△３四歩\nまで2手で後手の勝ち\n";
    for text in [
        format!("{game}消費時間\n先手：3時間59分\n後手：3時間20分"),
        format!("{game}\n先手：3時間59分\n後手：3時間20分"),
        format!("{game}\n先手：3時間59分（1分将棋）\n後手：3時間20分(うち長考が50分)"),
        format!("{game}\n先手：3時間59分 最後は秒読み\n後手：考慮時間３：２０"),
        format!("{game}\n先手：羽生善治 九段"),
        format!("{game}\n先手：難しい将棋でした。"),
        format!("{game}手合割：平手"),
        format!("手合割：平手\n\n先手：羽生\n後手：谷川\n手合割：平手\n{MOVES}"),
        "先手：羽生\n後手：谷川\n1 ７六歩(77)\n先手：残り10分\n2 ３四歩(33)".to_owned(),
    ] {
        let record = read(&text);
        assert_eq!(players(&record), [Some("羽生"), Some("谷川")], "{text}");
        assert_eq!(moves(&record), "7g7f 3c3d", "{text}");
    }
}

#[test]
fn a_game_with_no_moves_lends_no_names_to_the_one_before() {
    for (first, second) in [
        (["", ""], ["A", "B"]),
        (["羽生", "谷川"], ["水匠 1秒", "技巧 1秒"]),
        (["羽生", "谷川"], ["3分クッキング", "技巧（1秒）"]),
    ] {
        let header = |[black, white]: [&str; 2]| format!("先手：{black}\n後手：{white}\n");
        let text = format!("{}▲７六歩△３四歩\nまで2手で後手の勝ち\n\n{}", header(first), header(second));
        let games: Vec<Record> = Records::new(text).map(Result::unwrap).collect();
        let names = games.iter().map(|game| players(game).map(Option::unwrap_or_default));
        assert_eq!(Vec::from_iter(names), [first, second]);
    }
}

#[test]
fn only_names_are_taken_for_players() {
    for (header, names) in [
        ("戦型：相振り飛車（先手：三間、後手：向かい）", [None, None]),
        ("消費時間：76手 先手：10分 後手：9分", [None, None]),
        ("持ち時間：先手：10分 / 後手：5分", [None, None]),
        ("秒読み：先手：30秒 後手：なし", [None, None]),
        ("戦型：相振り飛車 先手：三間 後手：向かい", [None, None]),
        ("棋戦：R / 持ち時間：10分 / 先手：A / 後手：B", [Some("A"), Some("B")]),
        ("戦型：矢倉　先手：本間　後手：B", [Some("本間"), Some("B")]),
        ("持ち時間：10分（切れ負け） 先手：A 後手：B", [Some("A"), Some("B")]),
        ("先手：A（1500）後手：B（1600）", [Some("A（1500）"), Some("B（1600）")]),
        ("先手：A - 後手：B", [Some("A"), Some("B")]),
    ] {
        assert_eq!(players(&read(&format!("{header}\n{MOVES}"))), names, "{header}");
    }
    assert_eq!(players(&read("N+Team A, N-gram\nN-B\nPI\n+\n")), [Some("Team A, N-gram"), Some("B")]);
}

#[test]
fn a_remark_changes_no_result() {
    let games =
        [format!("{MOVES}3 投了\nまで2手で後手の勝ち\n#"), "PI\n+\n+7776FU\n-3334FU\n%TORYO\n'".to_owned()];
    for remark in [
        "までは先手の勝ちだと思っていた",
        "までは先手の勝ち",
        "まで読み切れなかった",
        "まで読んだ",
        "まで読めば詰み",
        "まで読んで千日手かと思った",
        "まで30分かかった",
        "まで30手くらいは先手の勝ちだった",
        "まで、先手の勝ちだと思っていた",
    ] {
        for game in &games {
            let record = read(&format!("{game}{remark}"));
            assert_eq!(ending(&record), Some((Reason::Resignation, Some(White))), "{remark}");
            assert_ne!(record.termination().unwrap().summary(), Some(remark));
            assert!(record.write(Format::Kif).contains(remark), "{remark}");
        }
    }
}

#[test]
fn a_summary_that_is_written_as_a_remark_reads_back() {
    for (summary, read_back) in [
        ("まで、羽生の勝ち", "まで、羽生の勝ち"),
        ("まで、大熱戦の末に投了", "まで、大熱戦の末に投了"),
        ("まで後手の勝ち", "まで後手の勝ち"),
        ("まで羽生の勝ちとなった", "まで2手で羽生の勝ちとなった"),
    ] {
        let record = read(&format!("{MOVES}3 投了\n{summary}"));
        for format in [Format::Ki2, Format::Csa] {
            assert_eq!(
                read(&record.write(format)).termination().unwrap().summary(),
                Some(read_back),
                "{format}"
            );
        }
    }
}
