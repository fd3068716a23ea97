//! The names of well-known openings.

use yomisuji_board::Color;
use yomisuji_coach::{Castle, Opening, Strategy};

/// The family, both strategies and both castles, with `-` for no name.
fn names(record: &str) -> String {
    let opening = Opening::of(&record.parse().unwrap());
    let strategies = [opening.family(), opening.strategy(Color::Black), opening.strategy(Color::White)];
    let castles = Color::ALL.map(|side| opening.castle(side).map(Castle::id));
    let ids = strategies.into_iter().map(|strategy| strategy.map(Strategy::id)).chain(castles);
    Vec::from_iter(ids.map(|id| id.unwrap_or("-"))).join(" ")
}

#[test]
fn recognises_the_main_families() {
    let games = [
        "7g7f 3c3d 2g2f 4c4d 3i4h 8b4b 5i6h 5a6b 6h7h 6b7b 4i5h 7b8b 5g5f 7a7b 9g9f 4a5b",
        "7g7f 3c3d 2g2f 5c5d 2f2e 8b5b",
        "7g7f 3c3d 7f7e 3d3e 2h7h 8b3b",
        "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d 2b3c",
        "2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d P*2c 2d2h 7a7b 3i3h 9c9d 3h2g",
        "7g7f 8c8d 2g2f 8d8e 8h7g 3c3d 7i8h 2b7g+ 8h7g 3a2b 3i3h 2b3c 3h2g 7a6b 2f2e 4a3b 2g2f",
        "7g7f 8c8d 7i6h 3c3d 6h7g 7a6b 5g5f 5c5d 3i4h 3a4b 6i7h 4a3b 5i6i 5a4a 4i5h 6a5b",
    ];
    let expected = [
        "fourth-file-rook static-rook fourth-file-rook boat mino",
        "central-rook - gokigen-central-rook - -",
        "double-ranging-rook quick-ishida quick-ishida - -",
        "side-pawn side-pawn side-pawn-bishop-33 - -",
        "double-wing double-wing-climbing-silver double-wing - -",
        "bishop-exchange bishop-exchange-climbing-silver bishop-exchange - -",
        "yagura yagura static-rook - crab",
    ];
    assert_eq!(games.map(|moves| names(&format!("startpos moves {moves}"))), expected);
}

#[test]
fn a_set_position_and_a_game_that_has_hardly_begun_have_no_names() {
    for record in ["sfen 4k4/9/9/9/9/9/9/7R1/4K4 b - 1 moves 2h6h", "startpos moves 7g7f 3c3d"] {
        assert_eq!(names(record), "- - - - -");
    }
}
