//! Portable Shogi Notation.

mod support;

use support::{GAME, ending, error, moves, read};
use yomisuji_board::Color::{Black, White};
use yomisuji_record::{Format, Reason};

const PSN: &str = r#"[Sente "甲 "A""]
[Gote "乙"]
[SFEN "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"]
{
▲７六歩から
}
1.P7g-7f          (00:01 / 00:00:01)
2.P3c-3d          (00:02 / 00:00:02)
3.B8hx2b+         (01:01 / 00:01:02)
{
交換 {早い}

[Sente "丙"]
}
4.S3ax2b          (00:01 / 00:00:03)
5.B*4e            (00:03 / 00:01:05)
"#;

#[test]
fn shogidokoros_file_is_the_same_game_as_its_kif() {
    let psn = format!(
        "{PSN}6.Resigns (00:02 / 00:00:05)\n\nVariation:4\n4.R8bx2b\n5.Interrupt\n\nVariation:1\n1.P2g-2f\n"
    );
    let kif = "先手：甲 \"A\"\n後手：乙\n手合割：平手\n*▲７六歩から\n1 ７六歩(77) (0:01/0:00:01)\n2 ３四歩(33) (0:02/0:00:02)\n\
        3 ２二角成(88) (1:01/0:01:02)\n*交換 {早い}\n*\n*[Sente \"丙\"]\n4 同　銀(31) (0:01/0:00:03)\n5 ４五角打 (0:03/0:01:05)\n\
        6 投了 (0:02/0:00:05)\n変化：4手\n4 同　飛(82)\n5 中断\n変化：1手\n1 ２六歩(27)\n";
    assert_eq!(read(&psn).write(Format::Kif), read(kif).write(Format::Kif));
}

#[test]
fn every_ending_has_its_reason_and_winner() {
    let cases = [
        ("6.Timeup", Reason::TimeUp, Some(Black)),
        ("6.Time-up", Reason::TimeUp, Some(Black)),
        ("6.Time up", Reason::TimeUp, Some(Black)),
        ("6.IllegalMove", Reason::IllegalMove, Some(Black)),
        ("6.Mate", Reason::Checkmate, Some(Black)),
        ("6.Sennichite", Reason::Repetition, None),
        ("6.Jishogi", Reason::Impasse, None),
        ("6.Jishogi (00:02 / 00:00:44)\n{\n入玉宣言により勝ち。\n}", Reason::Declaration, Some(White)),
        ("6.Resigns\n7.Interrupt", Reason::Resignation, Some(Black)),
        ("6.P5c-5e", Reason::IllegalMove, Some(Black)),
        ("6.Adjudicated 0-1", Reason::Unknown, Some(White)),
        ("1-0", Reason::Resignation, Some(Black)),
        ("1/2-1/2", Reason::Draw, None),
    ];
    for (end, reason, winner) in cases {
        let record = read(&format!("{PSN}{end}"));
        assert_eq!((moves(&record).as_str(), ending(&record)), (GAME, Some((reason, winner))), "{end}");
    }
    for text in
        ["1.P7g-7f 2.P3c-3d 3.Time up", "P-7f P-3d\nTime-up", "P-7f P-3d\nTime up", "P-7f P-3d\nIllegalMove"]
    {
        let record = read(text);
        assert_eq!((record.plies(), ending(&record).unwrap().1), (2, Some(White)), "{text}");
    }
    let checks = "R2c-1c K1a-2a R1c-2c K2a-1a\n".repeat(3);
    let record = read(&format!("[SFEN \"8k/9/7R1/9/9/9/9/9/4K4 b - 1\"]\n{checks}Sennichite"));
    assert_eq!(ending(&record), Some((Reason::PerpetualCheck, Some(White))));
}

#[test]
fn a_western_game_has_pairs_brackets_and_a_result() {
    let tags = "[Event \"Open\"][Black \"a\"] [White \"b\"]\n[Round \"3\"]\n[Result \"1-0\"]\n";
    let record =
        read(&format!("{tags}1. P-76 P-3d {{even}} 2. Bx2b+!? (2. P-2f (P-1f) P-8d) 2... Sx 3. B'4e"));
    assert_eq!((moves(&record).as_str(), ending(&record)), (GAME, Some((Reason::Resignation, Some(Black)))));
    assert!(record.headers().eq([("棋戦", "Open"), ("先手", "a"), ("後手", "b"), ("Round", "3")]));
    assert_eq!(record.children(record.node_at(2)).count(), 3);
    assert_eq!(record[record.node_at(2)].comments(), ["even"]);
    for text in ["1.P7g-7f 2.P3c-3d", "1 P7g-7f\n2 P3c-3d", "1. P-76 P-34 {\n▲２六歩\n}"] {
        assert_eq!(moves(&read(text)), "7g7f 3c3d", "{text}");
    }
}

#[test]
fn a_game_may_start_anywhere() {
    assert_eq!(moves(&read("[Handicap \"Three Pieces\"]\n1....L1a-1b 2.P7g-7f")), "1a1b 7g7f");
    assert_eq!(moves(&read("[Handicap \"Two Piece\"]\n1.---- S-6b 2.P-7f")), "7a6b 7g7f");
    assert!(read("[Handicap \"Rook+Lance\"]").start().to_sfen().starts_with("lnsgkgsn1/7b1/"));
    for first in [1, 41] {
        let psn = format!(
            "[SFEN \"4k4/9/4+P4/9/9/9/9/9/K8 b G 41\"]\n{first}.G*5b\nVariation:{first}\n{first}.+P5c-4c"
        );
        let record = read(&psn);
        assert_eq!((moves(&record).as_str(), record.children(record.root()).count()), ("G*5b", 2));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        (PSN.replace("P3c-3d", "P3c-"), "line 8: `P3c-` is not a move"),
        (PSN.replace("P3c-3d", "P3c-3e"), "line 8: move 2 (P3c-3e) is illegal, and more"),
        (PSN.replace("4.S", "6.S"), "line 15: move 6 stands where move 4 should"),
        (format!("{PSN}{{never closed"), "line 17: the comment that begins here has no closing brace"),
        (format!("{PSN}(B*5e"), "line 17: `(` has no partner"),
        (PSN.replace("b - 1", "b 3R 1"), "line 3: too many pieces"),
        ("[Handicap \"Queen\"]".to_owned(), "line 1: the handicap `Queen` is unknown"),
    ];
    for (text, expected) in cases {
        assert!(error(&text).starts_with(expected), "{} is not {expected}", error(&text));
    }
}
