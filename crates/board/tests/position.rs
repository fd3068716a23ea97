//! What a position tells of itself.

use std::collections::HashSet;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use yomisuji_board::{Color, Piece, PieceKind, Position, Square};

fn parse(text: &str) -> Position {
    text.parse().unwrap()
}

#[test]
fn the_bitboards_by_kind_agree_with_the_squares() {
    let (mut rng, mut seen) = (StdRng::seed_from_u64(1), HashSet::new());
    let mut position = parse("k8/9/9/1+P+L+N+S+B+R2/9/2+p+l+n+s+b+r1/9/9/8K b GSNL4Pgsnl4p 1");
    for turn in 0..400 {
        for piece in
            Color::ALL.into_iter().flat_map(|color| PieceKind::ALL.map(|kind| Piece::new(color, kind)))
        {
            let squares =
                Vec::from_iter(Square::all().filter(|&square| position.piece_at(square) == Some(piece)));
            assert_eq!(Vec::from_iter(position.pieces(piece.color(), piece.kind())), squares, "{position:?}");
            seen.extend(squares.first().map(|_| piece));
        }
        match position.legal_moves().choose(&mut rng) {
            Some(&mv) if turn != 200 => _ = position.make(mv),
            _ => position = Position::startpos(),
        }
    }
    assert_eq!(seen.len(), 28);
}

#[test]
fn equality_is_that_of_the_repetition_rule() {
    let same = ["startpos", "startpos moves 5i5h 5a5b 5h5i 5b5a"].map(parse);
    assert_eq!(HashSet::from(same).len(), 1);

    let position = parse("4k4/9/9/9/9/9/9/9/4K4 b P 1");
    assert_eq!(position, parse("sfen 4k4/9/9/9/9/9/9/9/4K4 b P 77"));
    for other in ["4k4/9/9/9/9/9/9/9/4K4 w P", "4k4/9/9/9/9/9/9/9/4K4 b p", "4k4/9/9/9/9/9/9/9/3K5 b P"] {
        assert_ne!(position, parse(other));
    }
    assert!("startpos moves 7g7a".parse::<Position>().is_err());
}
