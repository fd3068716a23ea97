use yomisuji_board::Color;
use yomisuji_book::{Builder, Results, Selection};

use super::*;

const GAMES: [&str; 3] = [
    "先手：Habu Yoshiharu\n後手：乙\n*始め\n▲７六歩 △３四歩\n*角道\n**解析 0\n▲２六歩\nまで3手で先手の勝ち\n\n変化：2手\n△８四歩\n*居飛車\n",
    "先手：乙\n後手：HABU\n▲７六歩 △３四歩\n*角道\nまで2手で後手の勝ち\n",
    "▲５八玉 △５二玉 ▲５九玉 △５一玉 ▲５八玉",
];

fn built(change: impl FnOnce(&mut Selection)) -> BookGraph {
    let mut selection = Selection::default();
    change(&mut selection);
    let mut builder = Builder::new(selection);
    GAMES.iter().for_each(|game| _ = builder.add(&game.parse().unwrap()));
    builder.finish()
}

#[test]
fn gathers_counts_results_and_comments_from_games_and_branches() {
    let book = built(|_| {});
    let facts = |moves| {
        let moves = book.choices(&position(moves)).moves.into_iter();
        Vec::from_iter(
            moves.map(|candidate| (candidate.count.unwrap(), candidate.results, candidate.comment)),
        )
    };
    let split = Some(Results { games: 2, black: 1, white: 1 });
    assert_eq!(facts(""), [(2, split, String::new()), (1, None, String::new())]);
    assert_eq!(facts("7g7f"), [(2, split, "角道".to_owned()), (1, None, "居飛車".to_owned())]);
    assert_eq!(book.choices(&position("")).comment, "始め");
}

#[test]
fn selects_by_player_side_and_depth() {
    let first = |book: BookGraph| (book.positions(), book.choices(&position("")).moves[0].count);
    assert_eq!(first(built(|only| only.player = Some("habu".into()))), (3, Some(2)));
    assert_eq!(
        first(built(|only| (only.player, only.side) = (Some("habu".into()), Some(Color::White)))),
        (2, Some(1))
    );
    assert_eq!(first(built(|only| only.plies = 1)), (1, Some(2)));
    // A book of White's moves alone can still be walked from the start.
    let white = built(|only| only.side = Some(Color::White));
    assert_eq!((white.positions(), white.start()), (3, position("")));
    assert!(lines(&white, &position("")).contains(&"none 7g7f 3c3d".to_owned()));
}

#[test]
fn a_check_finds_each_fault_and_the_likeliest_holes() {
    let text = text_of(&[
        ("7g7f", "3c3d none 0 9 1\n8c8d none -50 9 1\n1c1d none -20 9 1"),
        ("", "7g7f 3c3e 77 9\n7g7e none 0 9\n1g1f"),
        ("7g7f 3c3d", "2g2f none 0 9"),
        ("9g9f 9c9d 9f9e 1c1d 5g5f", "5c5d none 0 9"),
    ]) + "sfen 9/9/9 b - 1\n7g7f\n";
    let findings = BookGraph::from_bytes(text.as_bytes(), BookFormat::Text).unwrap().check(
        &position(""),
        Some(Color::Black),
        1,
    );
    let samples =
        [&findings.illegal_moves, &findings.illegal_replies, &findings.unreachable, &findings.unscored];
    assert_eq!(samples.map(|sample| sample.count), [1; 4]);
    assert_eq!(Vec::from_iter(findings.unread.iter()), [(Omission::InvalidPositions, 1)]);
    assert!(findings.has_faults() && findings.misplaced > 0);
    assert_eq!((findings.stale_scores, findings.holes.count, findings.holes.examples.len()), (1, 2, 1));
    assert_eq!(findings.holes.examples[0].moves, Vec::from_iter(position("7g7f 1c1d").moves()));
}
