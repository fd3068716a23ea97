//! Games as programs write them and as people paste them.

mod support;

use encoding_rs::{EUC_JP, SHIFT_JIS};
use support::{GAME, ending, error, moves, read};
use yomisuji_board::Color::{Black, White};
use yomisuji_record::{Fault, Format, Reason, Record};

const KIF: &str = "\
# 研究会
先手：甲
後手：乙
手数----指手---------消費時間--
*始めに
   1 ７六歩(77)   ( 0:01/00:00:01)
   2 ３四歩(33)   ( 0:02/00:00:03)
   3 ２二角成(88) ( 0:03/00:00:04)+
*交換
&しおり
   4 同　銀(31)   ( 0:04/00:00:07)
   5 ４五角打     (61:00/01:01:04)
   6 投了         ( 0:09/00:00:16)
*終わりに
まで5手で先手の勝ち

変化：3手
   3 ２六歩(27)
*本筋
";
const KI2: &str = "▲７六歩 △３四歩 ▲２二角成 △同　銀 ▲４五角\n";
const CSA: &str = "V2.2\nN+甲\nN-乙\nPI\n+\n+7776FU,T61\n-3334FU\nT2\n'*注\n+8822UM\n-3122GI\n+0045KA\n";

#[test]
fn kif_is_written_back_line_for_line() {
    assert_eq!(read(KIF).write(Format::Kif), KIF);
}

#[test]
fn pasted_moves_are_one_game() {
    let pastes = [
        "初手から▲７六歩 △３四歩\n▲２二角成△同銀▲４五角まで",
        "手合割：平手\n７六歩 ３四歩 ２二角成 同銀 ４五角",
        "1. ７六歩(77)\n2. ３四歩(33)\n3. ２二角成(88)\n4. 同　銀(31)\n5. ４五角打",
        "1手目 ☗7六歩 2手目 ☖3四歩 3手目 ☗2二角成 4手目 ☖同 銀 5手目 ☗4五角",
        "▲76歩、△34歩、▲22角成！、△22同銀、▲45角打（第１図）",
        "筋違い角の紹介\n初手からの指し手\n▲７六歩→△３四歩\n角を換える。\n第１図以下\n▲２二角成 △同銀 ▲４五角 と進む",
        "深さ 12 評価値 35 読み筋 ▲７六歩(77) △３四歩(33) ▲２二角成(88) △同　銀(31) ▲４五角打",
        "00:01 12/15 123456 +35 ▲７六歩 △３四歩 ▲２二角成 △同銀 ▲４五角\n00:00 1/1 30 +10 ▲２六歩",
        "表題：▲７六歩△３四歩の研究\n消費時間：5▲0△0\n1   ７六歩(77)   (0:4/0:0:4)\n2 ３四歩(33) (0:04/)\n3 ２二角成(88)\n4 同銀(31)\n5 ４五角打",
        "info depth 5 multipv 1 score cp 30 pv 7g7f 3c3d 8h2b+ 3a2b B*4e",
        "my game\nposition startpos moves 7g7f 3c3d\n8h2b+ 3a2b B*4e resign",
        "評価値 35 ▲７六歩 △３四歩 ▲２二角成 △同銀 以下▲４五角",
        "手合割 平手\n▲先手：甲\n七六歩 三四歩 二二角成 同銀 四五角",
        "startpos\n▲７六歩 △３四歩 ▲２二角成 △同銀 ▲４五角",
        "+7776FU,-3334FU,+8822UM,-3122GI,+0045KA",
        r#"{"moves": [{}, {"move": {"to": {"x": 7, "y": 6}, "piece": "FU"}}, {"move": {"to": {"x": 3, "y": 4}, "piece": "FU"}},
            {"move": {"from": {"x": 8, "y": 8}, "to": {"x": 2, "y": 2}, "piece": "UM"}},
            {"move": {"same": true, "piece": "GI"}}, {"move": {"color": 0, "to": {"x": 4, "y": 5}, "piece": "KA"}}]}"#,
    ];
    for text in pastes {
        assert_eq!(moves(&read(text)), GAME, "{text}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for text in [KIF, KI2, CSA] {
        let saved = [
            [&SHIFT_JIS.encode(&text.replace('\n', "\r\n")).0[..], b"\x1a"].concat(),
            EUC_JP.encode(text).0.into_owned(),
            format!("\u{feff}{}", text.replace('\n', "\r")).into_bytes(),
            format!("\n{}", text.replace('\n', " \t\n\n　")).into_bytes(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in saved {
            assert_eq!(Record::from_bytes(&bytes).unwrap().write(Format::Kif), read(text).write(Format::Kif));
        }
    }
}

#[test]
fn bytes_that_are_not_text_are_a_warning() {
    let record = Record::from_bytes(&["\u{feff}".as_bytes(), KI2.as_bytes(), b"*\xff"].concat()).unwrap();
    assert_eq!((moves(&record).as_str(), record.warnings()[0].line()), (GAME, Some(2)));
}

#[test]
fn every_ending_has_its_reason_and_winner() {
    let kif = KIF.split("   6").next().unwrap();
    let cases = [
        (kif, "6 接続切れ ( 0:13/00:00:15)", Reason::Disconnection, Some(Black)),
        (kif, "6 Time-up", Reason::TimeUp, Some(Black)),
        (kif, "6 反則勝ち", Reason::IllegalMove, Some(White)),
        (kif, "6 入玉勝ち", Reason::Declaration, Some(White)),
        (kif, "6 不戦勝", Reason::Forfeit, Some(White)),
        (kif, "*時間切れにて終局", Reason::TimeUp, Some(Black)),
        (kif, "6 ５五歩(53)\n7 反則勝ち", Reason::IllegalMove, Some(Black)),
        (KI2, "まで5手で投了", Reason::Resignation, Some(Black)),
        (KI2, "△投了", Reason::Resignation, Some(Black)),
        (KI2, "まで、5手で時間切れにより後手の勝ち", Reason::TimeUp, Some(White)),
        (KI2, "まで5手で先手の反則負け", Reason::IllegalMove, Some(White)),
        (KI2, "まで5手で千日手", Reason::Repetition, None),
        (CSA, "%OUTE_SENNICHITE", Reason::PerpetualCheck, Some(White)),
        (CSA, "%+ILLEGAL_ACTION", Reason::IllegalMove, Some(White)),
        (CSA, "-5355FU\n%ILLEGAL_MOVE", Reason::IllegalMove, Some(Black)),
        (CSA, "#TIME_UP\n#LOSE", Reason::TimeUp, Some(Black)),
        (CSA, "%KACHI,T1\n#JISHOGI\n#WIN", Reason::Declaration, Some(White)),
        (CSA, "%KACHI\n#ILLEGAL_MOVE", Reason::IllegalMove, Some(Black)),
        (CSA, "#MAX_MOVES\n#CENSORED", Reason::MoveLimit, None),
        (CSA, "'summary:time up:甲 win:乙 lose", Reason::TimeUp, Some(Black)),
        (CSA, "%TORYO\n'summary:abnormal:甲 lose:乙 win", Reason::Disconnection, Some(White)),
    ];
    for (game, end, reason, winner) in cases {
        let record = read(&format!("{game}{end}"));
        assert_eq!((moves(&record).as_str(), ending(&record)), (GAME, Some((reason, winner))), "{end}");
    }
}

#[test]
fn the_checker_loses_a_perpetual_check_whoever_completes_it() {
    let game = format!(
        "P-11OU\nP+59OU23HI\n+\n{}#OUTE_SENNICHITE",
        "+2313HI\n-1121OU\n+1323HI\n-2111OU\n".repeat(3)
    );
    assert_eq!(ending(&read(&game)), Some((Reason::PerpetualCheck, Some(White))));
}

#[test]
fn a_server_log_is_a_game() {
    let log = "LOGIN:a OK\nBEGIN Game_Summary\nName+:a\nName-:b\nYour_Turn:-\nTo_Move:+\nBEGIN Position\nPI\n+\n\
        +7776FU,T3\nEND Position\nEND Game_Summary\nSTART:1\n-3334FU,T1\n#ILLEGAL_MOVE\n#LOSE\n";
    let record = read(log);
    assert_eq!((moves(&record).as_str(), record.player(White)), ("7g7f 3c3d", Some("b")));
    assert_eq!(ending(&record), Some((Reason::IllegalMove, Some(Black))));
}

#[test]
fn csa_keeps_its_headers_and_times() {
    let record = read("V3.0\n$OPENING:YAGURA\n$NOTE:a\\nb\nPI\n+\n+7776FU\nT3.25\n%TORYO\nT9\n");
    let kif = record.write(Format::Kif);
    assert!(kif.starts_with("戦型：YAGURA\n備考：a\n備考：b\n手合割：平手\n"), "{kif}");
    assert!(kif.ends_with("   2 投了         ( 0:09/00:00:09)\n"), "{kif}");
    assert!(record.write(Format::Csa).contains("\nT3.250\n"));
    assert!(read(&kif).write(Format::Csa).contains("\n$NOTE:a\\nb\n"));
}

#[test]
fn a_fault_is_named_with_its_line() {
    let unknown_handicap = r#"{"header":{"手合割":"銀落ち"},"moves":[{},{"move":{"from":{"x":3,"y":3},"to":{"x":3,"y":4},"piece":"FU"}}]}"#;
    let cases = [
        (KIF.replace("３四歩(33)", "３四"), "line 7: `３四"),
        (KIF.replace("３四歩", "３五歩"), "line 7: move 2 (３五歩(33)) is illegal, and more moves follow it"),
        (KIF.replace("３四歩", "３四金"), "line 7: move 2 (３四金(33)) is illegal"),
        (KIF.replace("5 ４", "7 ４"), "line 12: move 7 stands where move 5 should"),
        (KIF.replace("6 投了", "6 パス"), "line 13: `6 パス"),
        (KIF.replace("後手：乙", "手合割：百枚落ち"), "line 3: the handicap `百枚落ち` is unknown"),
        (KIF.replace("後手：乙", "先手の持駒：金"), "line 3: `先手の持駒：金` is a hand with no board"),
        (KIF.replace("乙", "4k4/9/9/9/9/9/9/9/4K4 b - 1"), "line 3: `後手：4k4"),
        ("▲５八金".to_owned(), "line 1: `▲５八金` does not say which"),
        ("▲７六歩 △３四 ▲２六歩".to_owned(), "line 1: `△３四` is not a move"),
        ("▲７六歩 △３四歩 ▲２二角なり".to_owned(), "line 1: `なり` is not a move"),
        ("▲７六歩 △２二同角".to_owned(), "line 1: `△２二同角` says 同"),
        ("昨日は▲７六歩 △３四歩\n▲２六歩".to_owned(), "line 1: `昨日は"),
        ("Moves: ▲７六歩 △３四歩\n▲２六歩".to_owned(), "line 1: `Moves"),
        ("▲７六歩 △３四歩\n第２局\n▲２六歩".to_owned(), "line 2: `第２局` is not a move"),
        ("▲７六歩 △３四歩\n2g2f".to_owned(), "line 2: `2g2f` is not a move"),
        (CSA.replace("-3334FU", "-33"), "line 7: `-33` is not a move"),
        (CSA.replace("PI", "PI82KA"), "line 4: `PI82KA` is not a part of a position"),
        (format!("{CSA}%TORYO\n-8384FU"), "line 14: a move follows the end of the game"),
        ("{\"moves\": [{},\n{\"move\": 7}]}".to_owned(), "line 2: this is not JKF"),
        (unknown_handicap.to_owned(), "line 1: the handicap `銀落ち` is unknown"),
        ("手合割：平手\n1. P-7f P-3d".to_owned(), "line 2: `1. P-7f"),
        ("本日は七六歩 三四歩\n二六歩".to_owned(), "line 1: `本日は"),
        ("▲７六歩 △３四歩\n次の手：▲２六歩".to_owned(), "line 2: `次の手"),
        ("PI\n+\n7776FU".to_owned(), "line 3: `7776FU` is not"),
        ("hello".to_owned(), "line 1: this is not KIF"),
        (" \n".to_owned(), "it is empty"),
    ];
    for (text, expected) in cases {
        assert!(error(&text).starts_with(expected), "{} is not {expected}", error(&text));
    }
}

#[test]
fn a_faulty_branch_is_a_warning_and_its_text_is_kept() {
    let record = read(&format!("{KI2}変化：3手\n▲５八金\n△８四歩\n変化：4手\n△４四歩\n変化：2手\n△８四歩"));
    assert_eq!(record.warnings().iter().map(|warning| warning.line()).collect::<Vec<_>>(), [Some(3)]);
    assert_eq!(record[record.node_at(2)].comments(), ["▲５八金", "△８四歩", "変化：4手", "△４四歩"]);
    assert_eq!((moves(&record).as_str(), record.children(record.node_at(1)).count()), (GAME, 2));
}

#[test]
fn a_branch_never_continues_the_main_line() {
    let record = read(&format!("{KI2}変化：6手\n*案\n△５二金右"));
    assert_eq!(moves(&record), GAME);
    assert!(record.write(Format::Ki2).ends_with("変化：6手\n△５二金右\n*案\n"));
}

#[test]
fn limits_are_named() {
    let shuffles = "5i5h 5a5b 5h5i 5b5a ".repeat(2501);
    assert_eq!(error(&shuffles), "line 1: more moves than the limit of 10000");
    assert!(error(&format!("{KIF}{}", " ".repeat(16 << 20))).contains("limit of 16 MiB"));
    assert!(error(&format!("{KIF}{}", "*\n".repeat(1_000_000))).contains("limit of 1000000"));

    let forks = format!("{{\"moves\": [{}{}]}}", "{\"forks\": [[".repeat(300), "]]}".repeat(300));
    assert!(error(&forks).ends_with("limit of 256"));

    let cycle = ["５八玉", "５二玉", "５九玉", "５一玉"];
    let nested = |depth: usize| -> String {
        let branch = |n: usize| format!("変化：{}手\n{} {}\n", n + 1, cycle[n % 4], cycle[(n + 1) % 4]);
        format!("５八玉\n{}", (0..depth).map(branch).collect::<String>())
    };
    let deepest = read(&nested(Record::MAX_BRANCH_DEPTH));
    assert_eq!(read(&deepest.write(Format::Jkf)).write(Format::Ki2), deepest.write(Format::Ki2));
    assert!(
        error(&nested(Record::MAX_BRANCH_DEPTH + 1))
            .ends_with("branches within branches than the limit of 256")
    );
}

#[test]
fn edits_keep_the_tree_legal() {
    let mut record = read(KIF);
    let (fork, before) = (record.node_at(2), record.write(Format::Kif));
    let line = ["2g2f", "8c8d", "8h8a"].map(|mv| mv.parse().unwrap());
    assert!(matches!(record.add_line(fork, &line).unwrap_err().fault(), Fault::IllegalMove { .. }));
    let end = record.main_line().last().unwrap();
    assert!(matches!(record.add_line(end, &line[1..2]).unwrap_err().fault(), Fault::MoveAfterEnd));
    assert_eq!(record.write(Format::Kif), before);

    record.add_line(fork, &line[..2]).unwrap();
    assert_eq!(record.children(fork).count(), 2, "a move that is there is followed");
    record.remove(record.node_at(3));
    assert_eq!(moves(&record), "7g7f 3c3d 2g2f 8c8d");
    assert_eq!(moves(&Record::from_game(&record.last_position()).unwrap()), moves(&record));
}

#[test]
fn a_title_is_kept_as_a_remark_and_a_seal_is_not() {
    let record = read(&format!("# yomisuji-seal 0123\n# yomisuji-mate 1 abc\nR-18 注意\n{KIF}"));
    assert_eq!(record.remarks(), [" R-18 注意", " 研究会"], "the title is no Western move");
}
