//! Text that resembles something else: a second game, another header, another format or another encoding.

mod support;

use support::{moves, read};
use yomisuji_board::Color::{Black, White};
use yomisuji_record::{Format, Omission, Reason, Record, Records};

const MOVES: &str = "手数----指手--\n1 ７六歩(77)\n2 ３四歩(33)\n";

fn players(record: &Record) -> [Option<&str>; 2] {
    [Black, White].map(|side| record.player(side))
}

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
        assert_eq!(
            (players(&record), &*moves(&record)),
            ([Some("羽生"), Some("谷川")], "7g7f 3c3d"),
            "{text}"
        );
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
fn utf8_is_not_taken_for_the_shift_jis_that_it_was_before() {
    let text = "'CSA encoding=SHIFT_JIS\nV3.0\nN+羽生善治\nN-谷川浩司\nPI\n+\n+7776FU";
    assert_eq!(players(&Record::from_bytes(text.as_bytes()).unwrap()), [Some("羽生善治"), Some("谷川浩司")]);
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
            let ending = record.termination().unwrap();
            assert_eq!((ending.reason(), ending.winner()), (Reason::Resignation, Some(White)), "{remark}");
            assert!(
                ending.summary() != Some(remark) && record.write(Format::Kif).contains(remark),
                "{remark}"
            );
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

#[test]
fn a_title_is_no_western_move() {
    assert_eq!(read(&format!("R-18 注意\n{MOVES}")).remarks(), [" R-18 注意"]);
}

#[test]
fn an_unknown_handicap_in_jkf_makes_no_foul() {
    let text = r#"{"header":{"手合割":"銀落ち"},"moves":[{},{"move":{"from":{"x":3,"y":3},"to":{"x":3,"y":4},"piece":"FU"}}]}"#;
    assert!(text.parse::<Record>().unwrap_err().to_string().contains("銀落ち"));
}

#[test]
fn a_handicap_that_programs_name_differently_is_drawn_in_csa() {
    let csa = |name: &str| read(&format!("手合割：{name}\n△３四歩")).write(Format::Csa);
    assert!(!csa("三枚落ち").contains("PI") && csa("二枚落ち").contains("PI"));
}

#[test]
fn a_win_that_csa_can_only_call_a_declaration_is_named() {
    let omitted = |ending: &str| read(&format!("{MOVES}3 {ending}")).convert(Format::Csa).omitted;
    assert_eq!(["反則勝ち", "入玉勝ち"].map(omitted), [vec![Omission::Reason], vec![]]);
}

#[test]
fn psn_may_number_and_end_in_other_ways() {
    assert_eq!(moves(&read("1 P7g-7f\n2 P3c-3d")), "7g7f 3c3d");
    assert_eq!(moves(&read("[Handicap \"Two Piece\"]\n1.---- S-6b 2.P-7f")), "7a6b 7g7f");
    for (word, reason) in
        [("Time-up", Reason::TimeUp), ("Time up", Reason::TimeUp), ("IllegalMove", Reason::IllegalMove)]
    {
        for play in ["1.P7g-7f 2.P3c-3d 3.", "1.P7g-7f 2.P3c-3d\n3.", "P-7f P-3d\n"] {
            let record = read(&format!("{play}{word}"));
            assert_eq!(moves(&record), "7g7f 3c3d", "{play}{word}");
            assert_eq!(
                record.termination().map(|end| (end.reason(), end.winner())),
                Some((reason, Some(White)))
            );
        }
    }
    assert_eq!(moves(&read("1. P-76 P-34 {\n▲２六歩\n}")), "7g7f 3c3d");
}
