//! What a position tells of itself.

use std::collections::HashSet;

use yomisuji_board::{Color, Handicap, Piece, PieceKind, Position, PositionError, Setup, Square};

fn parse(text: &str) -> Position {
    text.parse().unwrap()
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

#[test]
fn a_setup_is_checked_as_a_game_or_as_a_problem() {
    let position = parse("startpos moves 7g7f 3c3d 8h2b+");
    let mut setup = Setup::from(&position);
    assert_eq!(setup.position().unwrap().to_sfen(), position.to_sfen());

    let (middle, pawn) = (Square::new(5, 5).unwrap(), Piece::new(Color::Black, PieceKind::Pawn));
    setup.place(middle, pawn);
    assert_eq!(setup.composed_position(), Err(PositionError::TooManyPieces(PieceKind::Pawn)));
    assert_eq!(setup.remove(Square::new(1, 7).unwrap()), Some(pawn));
    assert!(matches!(setup.position(), Err(PositionError::TwoPawns(Color::Black, _))));
    assert_eq!(setup.composed_position().unwrap().piece_at(middle), Some(pawn));

    setup.remove_from_hand(Color::Black, PieceKind::Bishop, 2);
    assert_eq!(setup.in_hand(Color::Black, PieceKind::Bishop), 0);
    setup.add_to_hand(Color::White, PieceKind::Horse, 1);
    assert_eq!(setup.composed_position(), Err(PositionError::CannotBeHeld(PieceKind::Horse)));
}

#[test]
fn each_handicap_is_known_by_its_start() {
    for &handicap in Handicap::ALL {
        assert_eq!(Handicap::of(&handicap.position()), Some(handicap));
    }
    assert_eq!(Handicap::of(&Position::startpos()), Some(Handicap::Even));
    assert_eq!(Handicap::of(&parse("startpos moves 5i5h 5a5b 5h5i 5b5a")), None);
}
