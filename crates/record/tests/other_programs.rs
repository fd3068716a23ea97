//! The ways in which other programs' files differ from the formats' own descriptions.

mod support;

use encoding_rs::{EUC_JP, SHIFT_JIS, UTF_8};
use support::{GAME, ending, error, moves, players, read};
use yomisuji_board::Color::{Black, White};
use yomisuji_record::{Encoding, Format, Reason, Record};

const KIF: &str = "1 ７六歩(77)\n2 ３四歩(33)\n3 ２二角成(88)\n4 同　銀(31)\n5 ４五角打\n";
const CSA: &str = "PI\n+\n+7776FU\n-3334FU\n+8822UM\n-3122GI\n+0045KA\n";

fn back_rank(record: &Record) -> String {
    record.start().to_sfen().split('/').next().unwrap().to_owned()
}

#[test]
fn lishogis_handicaps_are_known_by_name() {
    let starts = [
        ("七枚落ち", "3gkgs2/9/ppppppppp", "-"),
        ("九枚落ち", "4kg3/9/ppppppppp", "-"),
        ("兩香落ち", "1nsgkgsn1/1r5b1/ppppppppp", "-"),
        ("歩三兵", "4k4/9/9", "3p"),
        ("裸玉", "4k4/9/9", "-"),
        ("トンボ＋桂香", "ln2k2nl/1r5b1/ppppppppp", "-"),
        ("太閤落ち", "lnsgkgsnl/1r5b1/p1ppppppp", "-"),
        ("兩香得", "1nsgkgsn1/1r5b1/ppppppppp", "2L"),
        ("三枚得", "1nsgkgsnl/9/ppppppppp", "RBL"),
        ("9枚得", "4kg3/9/ppppppppp", "RBG2S2N2L"),
    ];
    for (name, ranks, hands) in starts {
        let record = read(&format!("手合割：{name}\n上手番\n1 ５二玉(51)\n2 投了"));
        let sfen = format!("{ranks}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w {hands} 1");
        assert_eq!(
            (record.start().to_sfen(), ending(&record)),
            (sfen, Some((Reason::Resignation, Some(White))))
        );
        assert!(record.write(Format::Kif).contains("\n|"), "{name} is drawn, since few programs know it");
    }
}

#[test]
fn the_moves_tell_which_of_a_pair_a_handicap_lacks() {
    let lance_is_taken = "△３四歩 ▲７六歩 △６二銀 ▲１一角成 △５二玉 ▲５六香";
    let cases = [
        ("三枚落ち", "△３四歩 ▲７六歩", "lnsgkgsn1"),
        ("三枚落ち", "△９二香", "lnsgkgsn1"),
        ("三枚落ち", "△１二香 ▲７六歩", "1nsgkgsnl"),
        ("三枚落ち", "△３四歩\n変化：1手\n△１二香", "1nsgkgsnl"),
        ("三枚落ち", lance_is_taken, "1nsgkgsnl"),
        ("三枚落ち\n場所：https://lishogi.org/abcd1234", "△３四歩", "1nsgkgsnl"),
        ("三枚落ち\n場所：https://lishogi.org/abcd1234", "△９二香", "lnsgkgsn1"),
        ("五枚落ち", "△７四歩 ▲７六歩 △７三桂", "1nsgkgs2"),
        ("七枚落ち", "△８二銀", "2sgkg3"),
        ("九枚落ち", "△７二金", "3gk4"),
    ];
    for (name, play, rank) in cases {
        let record = read(&format!("手合割：{name}\n{play}"));
        assert_eq!((back_rank(&record).as_str(), ending(&record)), (rank, None), "{name} {play}");
        for format in [Format::Kif, Format::Ki2, Format::Csa, Format::Jkf] {
            assert_eq!(back_rank(&read(&record.write(format))), rank, "{format}");
        }
    }
    let foul = read("手合割：三枚落ち\n△３四歩 ▲５五金打");
    assert_eq!(
        (back_rank(&foul).as_str(), ending(&foul)),
        ("lnsgkgsn1", Some((Reason::IllegalMove, Some(White))))
    );
    let lance =
        r#""moves": [{}, {"move": {"from": {"x": 1, "y": 1}, "to": {"x": 1, "y": 2}, "piece": "KY"}}]"#;
    for start in [r#""initial": {"preset": "3"}"#, r#""header": {"手合割": "三枚落ち"}, "initial": {}"#]
    {
        assert_eq!(moves(&read(&format!("{{{start}, {lance}}}"))), "1a1b");
    }
}

#[test]
fn the_first_real_ending_stands() {
    let cases = [
        (KIF, "6 投了 (0:05/0:00:05)\n7 中断 (0:00/0:00:00)\nまで6手で中断", 1),
        (KIF, "6 投了 (0:05/0:00:05)\n7 投了 (0:00/0:00:00)\nまで6手で後手の勝ち", 0),
        (KIF, "6 投了\n7 切れ負け\nまで6手で時間切れにより後手の勝ち", 1),
        (KIF, "6 投了\nまで5手で中断", 1),
        (KIF, "6 投了\n7 千日手", 1),
        (KIF, "まで5手で先手の勝ち\nまで6手で後手の勝ち", 1),
        (KIF, "まで5手で先手の勝ち\n中断", 1),
        (KIF, "6 中断\n7 投了", 0),
        (CSA, "%TORYO\nT5\n%CHUDAN\nT0", 1),
        (CSA, "%TORYO\n#RESIGN\n#CHUDAN", 0),
        (CSA, "%TORYO\n#CHUDAN", 0),
        (CSA, "%TORYO\n'まで6手で中断", 1),
        (GAME, " resign break", 1),
    ];
    for (game, end, warnings) in cases {
        let record = read(&format!("{game}{end}"));
        assert_eq!(ending(&record), Some((Reason::Resignation, Some(Black))), "{end}");
        assert_eq!((moves(&record).as_str(), record.warnings().len()), (GAME, warnings), "{end}");
        let time = record[record.main_line().last().unwrap()].time();
        assert!(time.is_none_or(|time| time.as_secs() == 5), "{end}");
        assert!(!record.write(Format::Kif).contains("中断"), "{end}");
    }
    assert_eq!(ending(&read(&format!("{KIF}6 千日手\nまで5手で中断"))), Some((Reason::Repetition, None)));
}

#[test]
fn headers_may_share_a_line() {
    let lines = [
        "先手: A / 後手: B",
        "先手：A　後手：B",
        "▲先手：A △後手：B",
        "後手：B、先手：A",
        "先手：A vs 後手：B",
        "開始日時：2020/01/02 10:00 | 先手：A | 後手：B | 手合割：平手",
        "先手：A\n後手：B\n戦型：先手：矢倉 後手：雁木\n持ち時間：10分 後手：5分",
    ];
    let texts = lines.map(|line| format!("{line}\n{KIF}"));
    for text in texts.into_iter().chain([format!("V2.2,N+A,N-B,$EVENT:x,y,{CSA}")]) {
        assert_eq!(players(&read(&text)), [Some("A"), Some("B")], "{text}");
    }
    let record = read("棋戦：A/B 手合割：香落ち 下手：羽生 善治\n備考：雨 場所：未定\n△３四歩");
    let headers = [("棋戦", "A/B"), ("手合割", "香落ち"), ("下手", "羽生 善治"), ("備考", "雨 場所：未定")];
    assert!(record.headers().eq(headers) && back_rank(&record) == "lnsgkgsn1");
}

#[test]
fn a_declared_encoding_is_the_one_used() {
    // The first name is also EUC-JP, and the others are also UTF-8.
    for name in ["ﾎﾞﾅﾝｻﾞ", "ﾃｽ", "莉子", "螢子", "闊達"] {
        for (label, encoding) in [("SHIFT_JIS", SHIFT_JIS), ("cp932", SHIFT_JIS), ("EUC-JP", EUC_JP)] {
            let csa = [format!("'CSA encoding={label}\nV3.0"), format!("V2.2\r\n'encoding={label}")];
            let csa = csa.map(|head| format!("{head}\nN+{name}\nN-{name}\n{CSA}"));
            let kif =
                format!("#KIF version=2.0 encoding={label}\n*{}\n先手：{name}\n{KIF}", name.repeat(200));
            for text in csa.into_iter().chain([kif]) {
                assert_eq!(Record::from_bytes(&encoding.encode(&text).0).unwrap().player(Black), Some(name));
            }
        }
    }
    for (stale, encoding) in [("Shift_JIS", UTF_8), ("UTF-8", SHIFT_JIS), ("UTF-16", UTF_8)] {
        let text = format!("#KIF version=2.0 encoding={stale}\n{KIF}");
        assert_eq!(moves(&Record::from_bytes(&encoding.encode(&text).0).unwrap()), GAME, "{stale}");
    }
    // These names in UTF-8 are valid Shift_JIS too.
    let text = format!("'CSA encoding=SHIFT_JIS\nV3.0\nN+羽生善治\nN-谷川浩司\n{CSA}");
    assert_eq!(players(&Record::from_bytes(text.as_bytes()).unwrap()), [Some("羽生善治"), Some("谷川浩司")]);
}

#[test]
fn a_file_is_shift_jis_whenever_that_has_its_characters() {
    let file = |text: &str, format| read(&format!("{KIF}*{text}")).to_file(format, Encoding::Customary);
    let twins = file("\u{301c}\u{2212}\u{2016}\u{2014}\u{a2}\u{a3}\u{ac}", Format::Kif);
    assert_eq!(twins.extension, "kif");
    assert!(twins.bytes.ends_with(b"*\x81\x60\x81\x7c\x81\x61\x81\x5c\x81\x91\x81\x92\x81\xca\r\n"));
    for text in ["𠮷", "¥", "☗"] {
        for (format, extension) in [(Format::Kif, "kifu"), (Format::Ki2, "ki2u")] {
            let file = file(text, format);
            assert!(file.extension == extension && str::from_utf8(&file.bytes).unwrap().contains(text));
        }
    }
}

#[test]
fn an_odd_time_does_not_cost_the_game() {
    let jkf = |now: &str| {
        format!(
            r#"{{"moves": [{{}}, {{"move": {{"to": {{"x": 7, "y": 6}}, "piece": "FU"}}, "time": {{"now": {now}}}}}]}}"#
        )
    };
    let cases = [
        ("+7776FU,T-1".to_owned(), Some(0), 0),
        ("+7776FU\nT 12".to_owned(), Some(12_000), 0),
        ("+7776FU,T.5".to_owned(), Some(500), 0),
        ("+7776FU,T6.923".to_owned(), Some(6923), 0),
        ("+7776FU,T".to_owned(), None, 0),
        ("+7776FU,TNaN".to_owned(), None, 1),
        ("1 ７六歩(77) ( 0:-1/00:00:-1)".to_owned(), Some(0), 0),
        ("1 ７六歩(77) (-1:59/)".to_owned(), Some(0), 0),
        ("1 ７六歩(77) (--:--/--:--:--)".to_owned(), None, 0),
        ("1 ７六歩(77) (1:00:02 / 1:00:02)".to_owned(), Some(3_602_000), 0),
        (jkf(r#"{"m": -1, "s": -1}"#), Some(0), 0),
        (jkf(r#"{"m": null, "s": "3"}"#), Some(3000), 0),
    ];
    for (text, millis, warnings) in cases {
        let record = read(&text);
        let node = &record[record.node_at(1)];
        assert_eq!(
            (moves(&record).as_str(), node.time().map(|time| time.as_millis())),
            ("7g7f", millis),
            "{text}"
        );
        assert_eq!((record.warnings().len(), node.comments().len()), (warnings, 0), "{text}");
    }
    assert!(error("+7776FU\nT1-3334FU").contains("is not a time"));
}

#[test]
fn a_link_of_lishogis_holds_its_position() {
    let links = [
        "https://lishogi.org/analysis/4k4/9/4+P4/9/9/9/9/9/K8_b_G_1",
        "https://lishogi.org/analysis/standard/4k4/9/4%2BP4/9/9/9/9/9/K8%20b%20G%201?color=gote#0",
        "<http://www.lishogi.org/editor/4k4%2F9%2F4%2BP4%2F9%2F9%2F9%2F9%2F9%2FK8_b_G>",
        "今日の一問\nlishogi.org/editor/4k4/9/4+P4/9/9/9/9/9/K8 b G 1",
        "https://lishogi.org/editor?sfen=4k4/9/4%2BP4/9/9/9/9/9/K8+b+G+1",
        "https://lishogi.org/?sfen=4k4/9/4+P4/9/9/9/9/9/K8_b_G_1&variant=1#friend",
        "https://lishogi.org/abcd1234\n4k4/9/4+P4/9/9/9/9/9/K8 b G 1",
    ];
    for link in links {
        assert_eq!(read(link).start().to_sfen(), "4k4/9/4+P4/9/9/9/9/9/K8 b G 1", "{link}");
    }
    assert_eq!(moves(&read("https://lishogi.org/analysis?moves=7g7f_3c3d_8h2b%2B_3a2b_B*4e")), GAME);
    assert_eq!(moves(&read(&format!("{}\n{KIF}", links[0]))), GAME, "a link may be a title");
    for link in
        ["https://lishogi.org/abcd1234/gote", "https://lishogi.org/analysis", "https://example.org/a.kif"]
    {
        assert!(error(link).contains("holds no position"), "{link}");
    }
    assert!(
        error("https://lishogi.org/editor/annanshogi/4k4/9/9/9/9/9/9/9/K8_b_G_1").contains("is a variant")
    );
}
