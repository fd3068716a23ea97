//! Set positions, handicaps and mate problems.

mod support;

use support::{board, error, moves, read};
use yomisuji_record::{Format, Records};

fn start(text: &str) -> String {
    read(text).start().to_sfen()
}

/// White's king on 5a, and Black's promoted pawn on 5c.
fn problem() -> String {
    board(&[(1, " ・ ・ ・ ・v玉 ・ ・ ・ ・"), (3, " ・ ・ ・ ・ と ・ ・ ・ ・")])
}

fn two_kings() -> String {
    board(&[(1, " ・ ・ ・ ・v玉 ・ ・ ・ ・"), (9, " ・ ・ ・ ・ 玉 ・ ・ ・ ・")])
}

#[test]
fn hands_are_read_however_they_are_spelled() {
    let rest = "飛二　角二　金三　銀四　桂四　香四　歩十五";
    let hands = [
        (format!("後手の持駒：{rest}"), "先手の持駒：金　歩二"),
        (format!("後手の持ち駒：{rest}"), "先手の持ち駒:金歩2"),
        ("玉方の持駒：残り全部".to_owned(), "攻方の持駒：金、歩２枚"),
        ("△持駒 残り駒全部".to_owned(), "▲持駒　金 歩 歩"),
        (String::new(), "持駒：金・歩×2"),
    ];
    for (white, black) in hands {
        for text in [format!("{white}\n{}{black}", problem()), format!("{}{black}\n{white}", problem())] {
            assert_eq!(start(&text), "4k4/9/4+P4/9/9/9/9/9/9 b G2P2r2b3g4s4n4l15p 1", "{text}");
        }
    }
    assert_eq!(start("P-51OU\nP+53TO00KI\nP-00AL\n+"), "4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
}

#[test]
fn a_board_is_read_however_it_was_pasted() {
    let boards = [
        problem().replace(" と", "^と"),
        problem().replace(' ', ""),
        problem().replace(' ', "　").replace('v', "ｖ").replace('|', "｜"),
        problem().replace('|', ""),
    ];
    for board in boards {
        assert_eq!(start(&format!("後手の持駒：なし\n{board}")), "4k4/9/4+P4/9/9/9/9/9/9 b - 1", "{board}");
    }
}

#[test]
fn the_turn_and_the_number_follow_every_sign() {
    let cases = [
        ("", "b - 1"),
        ("上手番", "w - 1"),
        ("△後手番です（３手詰）", "w - 1"),
        ("後手番一手損角換わり", "b - 1"),
        ("△４一玉", "w - 1"),
        ("1 ４一玉(51)", "w - 1"),
        ("手数＝5  ▲５九玉  まで", "w - 6"),
        ("手数＝5  まで", "w - 6"),
        ("手数＝6  ▲５九玉  まで", "w - 7"),
        ("手数＝5  まで\n先手番", "b - 6"),
        ("後手番\n6 ４一玉(51)\n7 ４九玉(59)", "w - 6"),
        ("手数＝5  まで\n後手番\n1 ４一玉(51)", "w - 1"),
    ];
    for (signs, expected) in cases {
        assert_eq!(start(&(two_kings() + signs)), format!("4k4/9/9/9/9/9/9/9/4K4 {expected}"), "{signs}");
    }
}

#[test]
fn moves_and_branches_keep_their_numbers() {
    let record =
        read(&format!("{}手数＝5  ▲５九玉  まで\n△４一玉 ▲４九玉\n\n変化：7手\n▲６九玉", two_kings()));
    let kif = record.write(Format::Kif);
    assert!(kif.ends_with("   6 ４一玉(51)\n   7 ４九玉(59)   +\n\n変化：7手\n   7 ６九玉(59)\n"), "{kif}");
    let recapture = problem().replace(" と", " ・").replacen("| ・ ・ ・ ・ ・", "| ・ ・ ・ ・ 金", 1);
    assert_eq!(moves(&read(&format!("{recapture}手数＝1 ▲５二金 まで\n△同玉"))), "5a5b");
}

#[test]
fn handicaps_are_known_by_name() {
    for text in ["手合割：二枚落ち\n△６二銀", "手合：2枚落", "手合割：飛車角落ち", "PI82HI22KA\n-7162GI"]
    {
        assert!(start(text).starts_with("lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w"), "{text}");
    }
    let rare = read("手合割：左七枚落ち").write(Format::Kif);
    assert!(rare.contains("| ・ ・v銀v金v玉v金 ・ ・ ・|一"), "few programs know the name, so it is drawn");
    let csa = |name: &str| read(&format!("手合割：{name}\n△３四歩")).write(Format::Csa);
    assert!(!csa("三枚落ち").contains("PI") && csa("二枚落ち").contains("PI"));
}

#[test]
fn a_problem_may_start_with_doubled_and_dead_pawns() {
    let record = read("P-11OU21FU22FU29FU\nP+00KY\nP-00AL\n+\n+0013KY\n");
    assert_eq!(record.last_position().to_sfen(), "7pk/7p1/8L/9/9/9/9/9/7p1 w 2r2b4g4s4n3l15p 2");
}

#[test]
fn each_problem_of_a_collection_has_its_own_hand_and_author() {
    let layouts: [fn(&str, &str) -> String; 5] = [
        |author, hand| format!("作者：{author}\n後手の持駒：残り全部\n{}先手の持駒：{hand}\n", problem()),
        |author, hand| format!("第１問\n{}持駒：{hand}\n作者：{author}\n\n", problem()),
        |author, hand| format!("作者：{author}\n攻方の持駒：{hand}\n{}", problem()),
        |author, hand| format!("作者：{author}\n{}持駒：{hand}\n作意：▲５二{hand}\nまで1手\n", problem()),
        |author, hand| {
            format!("作者：{author}\n{}持駒：{hand}\n1 ５二{hand}打\n", problem()).replace('\n', "\n\n")
        },
    ];
    for layout in layouts {
        let text = [layout("甲", "金"), layout("乙", "銀"), layout("丙", "飛")].concat();
        let problems = Records::new(&text).map(|problem| {
            let problem = problem.unwrap_or_else(|error| panic!("{error}, in:\n{text}"));
            format!("{} {}", problem.header("作者").unwrap(), &problem.start().to_sfen()[25..26])
        });
        assert_eq!(problems.collect::<Vec<_>>(), ["甲 G", "乙 S", "丙 R"], "{text}");
    }
}

#[test]
fn a_faulty_diagram_is_named_with_its_line() {
    let cases = [
        (problem().replace(" と", ""), "line 5: a rank of the diagram must have nine squares"),
        (problem().replace(" と", "xと"), "line 5: a rank of the diagram"),
        (problem().replace('一', "九"), "line 3: rank 9 of the diagram stands where rank 1 should"),
        (problem() + "持駒：金と", "line 13: `金と` is not a hand"),
        (problem() + "持駒：歩十八", "line 3: too many pieces"),
        (problem() + "私の持駒：金", "line 13: `私の持駒：金` does not say whose hand"),
        (problem() + "持駒：金\n持駒：銀", "line 14: `持駒：銀` is a second hand for Black"),
        (problem() + "▲５二と\n持駒：金", "line 14: `持駒：金` belongs above the moves"),
    ];
    for (text, expected) in cases {
        assert!(error(&text).starts_with(expected), "{} is not {expected}", error(&text));
    }
}
