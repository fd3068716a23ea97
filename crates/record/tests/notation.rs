//! Japanese notation, against the Japan Shogi Association's rules.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use yomisuji_board::{Color, Move, Piece, PieceKind, Position, Setup};
use yomisuji_record::notation::{parse_line, parse_move};
use yomisuji_record::{Fault, Notation};

fn position(sfen: &str) -> Position {
    Position::from_usi(sfen).unwrap()
}

#[test]
fn writes_captures_promotions_and_drops() {
    let start = Position::startpos();
    let moves = parse_line(&start, "7g7f 3c3d 8h2b+ 3a2b B*4e").unwrap();
    let lines = [
        (Notation::Japanese, "▲７六歩 △３四歩 ▲２二角成 △同銀 ▲４五角"),
        (Notation::Kif, "▲７六歩(77) △３四歩(33) ▲２二角成(88) △同　銀(31) ▲４五角打"),
        (Notation::KifSquare, "▲７六歩(77) △３四歩(33) ▲２二角成(88) △２二銀(31) ▲４五角打"),
    ];
    for (notation, text) in lines {
        assert_eq!(notation.line(&start, &moves), text);
        assert_eq!(parse_line(&start, text).unwrap(), moves);
    }
}

#[test]
fn says_which_piece_moves_for_either_side() {
    let cases = [
        ("k8/9/9/9/3G1G3/3G5/9/9/8K b -", "6e5e 左寄, 4e5e 右, 6f5e 上"),
        ("8k/9/9/9/9/9/9/3G5/K2GGG3 b -", "6h5h 寄, 6i5h 左上, 5i5h 直, 4i5h 右"),
        ("8k/9/9/9/9/9/1+P7/+P8/+P+P+P5K b -", "7i8h 右, 8i8h 直, 9i8h 左上, 9h8h 寄, 8g8h 引"),
        ("k8/9/9/9/9/9/6S1S/9/K5SS1 b -", "2i2h 直, 1g2h 右, 3i2h 左上, 3g2h 左引"),
        ("8k/9/9/9/9/9/9/9/+R+R2K4 b -", "9i8h 左, 8i8h 右"),
        ("k8/9/9/9/9/9/9/7+R1/K7+R b -", "2h1g 左, 1i1g 右"),
        ("+R8/9/9/1+R7/9/9/9/8k/4K4 b -", "9a8b 引, 8d8b 上"),
        ("+B+B7/9/9/9/9/9/9/k8/4K4 b -", "9a8b 左, 8a8b 右"),
        ("k8/9/9/9/3N1N3/9/9/9/8K b -", "6e5c 左不成, 4e5c+ 右成"),
        ("k8/9/4S4/9/9/9/9/9/8K b S", "5c4d 不成, S*5e , S*4d 打"),
        // The gold on the king's file is pinned, and counts all the same.
        ("4r3k/9/9/9/9/9/9/2G1G4/4K4 b -", "7h6h 左"),
    ];
    for (sfen, moves) in cases {
        let black = position(sfen);
        let pieces = Setup::from(&black);
        let mut white = Setup::empty();
        white.side_to_move = Color::White;
        white.add_to_hand(Color::White, PieceKind::Silver, pieces.in_hand(Color::Black, PieceKind::Silver));
        for (square, piece) in pieces.pieces() {
            white.place(square.rotated(), Piece::new(!piece.color(), piece.kind()));
        }
        let white = white.position().unwrap();
        for (mv, words) in moves.split(", ").map(|case| case.split_once(' ').unwrap()) {
            let mv: Move = mv.parse().unwrap();
            let mirror = match mv.from() {
                Some(from) => Move::normal(from.rotated(), mv.to().rotated(), mv.is_promotion()),
                None => Move::drop(mv.dropped().unwrap(), mv.to().rotated()).unwrap(),
            };
            for (position, mv) in [(&black, mv), (&white, mirror)] {
                let text = Notation::Japanese.one(position, mv);
                assert_eq!(String::from_iter(text.chars().skip(4)), words, "{text} in {position:?}");
                assert_eq!(parse_move(position, &text).ok(), Some(mv), "{text}");
            }
        }
    }
}

#[test]
fn reads_what_others_write() {
    let pinned = position("4r3k/9/9/9/9/9/9/2G1G4/4K4 b G 1");
    for text in ["６八金", "68金", "六八金寄", "☗６八金(78)", "▲ 6八金左"] {
        assert_eq!(parse_move(&pinned, text).unwrap().to_string(), "7h6h", "{text}");
    }
    assert_eq!(parse_move(&pinned, "６八金合").unwrap().to_string(), "G*6h");
    let fault = |text| parse_move(&Position::startpos(), text).unwrap_err().fault().clone();
    assert!(matches!(["５八金", "△７六歩"].map(fault), [Fault::AmbiguousMove(_), Fault::IllegalMove { .. }]));
    assert!(matches!(["同歩", "７六"].map(fault), [Fault::Text(..), Fault::Text(..)]));
}

#[test]
fn every_legal_move_of_random_games_reads_back() {
    let mut rng = StdRng::seed_from_u64(1);
    for start in ["startpos", "4k4/9/2+p+p+p+p3/9/9/9/2+P+P+P+P3/9/4K4 b 2R2G2S2N2b2g2s2n 1"] {
        let mut position = position(start);
        while let Some(&next) =
            position.legal_moves().choose(&mut rng).filter(|_| position.move_number() < 250)
        {
            for &mv in &position.legal_moves() {
                for notation in [Notation::Japanese, Notation::Kif] {
                    let text = notation.one(&position, mv);
                    assert_eq!(parse_move(&position, &text).ok(), Some(mv), "{text} in {position:?}");
                }
            }
            position.make(next);
        }
    }
}
