use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::notation;

const GAME: &str = "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e";
const KIF: &str = "先手：甲\n手合割：平手\n手数----指手--\n1 ７六歩(77) ( 0:01/00:00:01)\n&しおり\n2 ３四歩(33)\n\
    3 ２二角成(88)\n4 同　銀(31)\n5 ４五角打\n6 投了\n\n変化：3手\n3 ２六歩(27)\n";
const KI2: &str = "先手：甲\n▲７六歩△３四歩    ▲２二角成\n*注\n△同　銀 ▲４五角\nまで5手で先手の勝ち\n\n\
    変化：3手\n▲２六歩 △８四歩\n\n変化：4手\n△４四歩\n";
const CSA: &str = "V2.2\nN+甲\n\nPI\n+\n+7776FU,T61\n-3334FU\nT2\n'*注\n+8822UM\n-3122GI\n+0045KA\n%TORYO\n";
const PROBLEM: &str = "\
後手の持駒：歩十七　金
  ９ ８ ７ ６ ５ ４ ３ ２ １
+---------------------------+
| ・ ・ ・ ・v玉 ・ ・ ・ ・|一
| ・ ・ ・ ・ ・ ・ ・ ・ ・|二
| ・ ・ ・ ・ と ・ ・ ・ ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四
| ・ ・ ・ ・ ・ ・ ・ ・ ・|五
| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七
| ・ ・ ・ ・ ・ ・ ・ ・ ・|八
| ・ ・ ・ ・ ・ ・ ・ ・ ・|九
+---------------------------+
先手の持駒：金
上手番
△４一玉 ▲４二金
";
const CSA_PROBLEM: &str = "P-51OU\nP+53TO00KI\nP-00AL\n+\n+0052KI\n";

fn game(text: &str) -> String {
    Record::parse(text).unwrap().end().to_usi()
}

fn as_kif(text: &str) -> String {
    let record = Record::parse(text).unwrap();
    [&record.kif().sections().concat(), record.kif().tail()].concat().join("\n")
}

#[test]
fn every_format_gives_the_same_game_and_keeps_it_as_kif() {
    for text in [GAME, KIF, KI2, CSA] {
        assert_eq!(game(text), Position::from_usi(GAME).unwrap().to_usi());
        assert_eq!(game(&text.replace('\n', " \r\n\r\n")), game(text));
        assert_eq!(game(&as_kif(text)), game(text));
    }
}

#[test]
fn branches_times_and_comments_are_kept() {
    let branches = "変化：3手\n   3 ２六歩(27)\n   4 ８四歩(83)\n\n変化：4手\n   4 ４四歩(43)\n";
    assert!(
        as_kif(KI2).ends_with(&format!("   6 投了\nまで5手で先手の勝ち\n\n{branches}")),
        "{}",
        as_kif(KI2)
    );
    assert!(
        as_kif(CSA).contains("( 1:01/00:01:01)\n   2 ３四歩(33)   ( 0:02/00:00:02)\n*注\n"),
        "{}",
        as_kif(CSA)
    );
}

#[test]
fn reads_handicaps_and_set_positions() {
    let start = |text: &str| Record::parse(text).unwrap().position(0).to_sfen();
    assert!(start("手合割：二枚落ち\n△６二銀").starts_with("lnsgkgsnl/9/p"));
    assert!(start("PI82HI22KA\n-\n-7162GI").starts_with("lnsgkgsnl/9/p"));
    assert_eq!(start(PROBLEM), "4k4/9/4+P4/9/9/9/9/9/9 w Gg17p 1");
    assert_eq!(start(CSA_PROBLEM), "4k4/9/4+P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
    assert_eq!(game(&as_kif(CSA_PROBLEM)), game(CSA_PROBLEM));
}

#[test]
fn a_problem_may_start_with_doubled_and_dead_pawns() {
    let record = Record::parse("P-11OU21FU22FU29FU\nP+00KY\nP-00AL\n+\n+0013KY\n").unwrap();
    assert_eq!(record.end().to_sfen(), "7pk/7p1/8L/9/9/9/9/9/7p1 w 2r2b4g4s4n3l15p 2");
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        (KIF.replace("３四歩(33)", "３四"), "line 6: `３四` is not a move"),
        (KIF.replace("３四歩", "３五歩"), "line 6: move 2 (３五歩(33)) is illegal, and more moves follow it"),
        (KIF.replace("３四歩", "３四金"), "line 6: move 2 (３四金(33)) is illegal"),
        (KIF.replace("5 ４", "7 ４"), "line 9: move 7 stands where move 5 should"),
        (KIF.replace("平手", "百枚落ち"), "line 2: the handicap `百枚落ち` is unknown"),
        ("▲５八金".to_owned(), "line 1: `▲５八金` does not say which"),
        (PROBLEM.replace("歩十七", "歩17"), "line 1: `歩17　金` is not a hand"),
        (PROBLEM.replace(" と", ""), "line 6: a rank of the diagram"),
        (CSA.replace("-3334FU", "-33"), "line 7: `-33` is not a move"),
        (format!("{CSA}/\n{CSA}"), "line 19: a move follows the end of the game"),
        (format!("{GAME}\n{GAME}"), "line 2: a second position"),
        ("hello".to_owned(), "line 1: this is not KIF"),
    ];
    for (text, expected) in cases {
        let error = Record::parse(&text).err().expect(expected).to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn ki2_tells_like_pieces_apart() {
    let found = |sfen: &str, text: &str| {
        ki2::find(&Position::from_sfen(sfen).unwrap(), text).ok().map(|mv| mv.to_string())
    };
    let dragons = "8k/9/9/9/9/9/9/9/+R+R2K4 b - 1";
    assert_eq!(found(dragons, "８八竜左").unwrap(), "9i8h");
    assert_eq!(found(dragons, "８八龍右").unwrap(), "8i8h");
    assert_eq!(found(dragons, "８八龍"), None);
    let pinned = "4r3k/9/9/9/9/9/9/2G1G4/4K4 b G 1";
    assert_eq!(found(pinned, "６八金").unwrap(), "7h6h");
    assert_eq!(found(pinned, "６八金打").unwrap(), "G*6h");
    assert_eq!(found(pinned, "６八金右"), None);
}

#[test]
fn the_moves_of_random_games_are_read_back_in_both_notations() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..20 {
        let mut position = Position::startpos();
        while let Some(&mv) = position.legal_moves().choose(&mut rng).filter(|_| position.move_number() < 300)
        {
            let (ki2, kif) = (notation::japanese(&position, mv), notation::kif_move(&position, mv));
            let ki2 = ki2.trim_start_matches(notation::MARKS);
            assert_eq!(ki2::find(&position, ki2).ok(), Some(mv), "{ki2} in {position:?}");
            assert_eq!(library::kif_move(&position, &kif).ok(), Some(mv), "{kif} in {position:?}");
            position.make(mv);
        }
    }
}

#[test]
fn a_damaged_record_is_an_error_or_a_legal_game() {
    let samples = [GAME, KIF, KI2, CSA, PROBLEM, CSA_PROBLEM];
    let alphabet: Vec<char> = (samples.concat() + "00玉打左").chars().collect();
    let mut rng = StdRng::seed_from_u64(2);
    for _ in 0..20_000 {
        let mut chars: Vec<char> = samples.choose(&mut rng).unwrap().chars().collect();
        for _ in 0..rng.random_range(1..3) {
            let at = rng.random_range(0..chars.len());
            let new = alphabet.choose(&mut rng).copied().filter(|_| rng.random_bool(0.8));
            chars.splice(at..at + rng.random_range(0..2), new);
        }
        let text = String::from_iter(chars);
        match std::panic::catch_unwind(|| Record::parse(&text)).expect(&text) {
            Ok(record) => {
                let mut position = record.position(0);
                assert!(record.end().moves().all(|mv| position.play(mv).is_ok()), "{text}");
            }
            Err(error) => assert!(error.to_string().starts_with("line "), "{error} for {text}"),
        }
    }
}
