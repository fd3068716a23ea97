use std::collections::HashSet;

use yomisuji_board::{Color, Move};
use yomisuji_book::{Counts, Grower, Growth, SearchedMove};

use super::*;

/// Grows a book by a search whose scores are noise, and returns the positions that it searched, in order.
fn grow(book: &mut BookGraph, searches: usize, change: impl FnOnce(&mut Growth)) -> Vec<Position> {
    let mut growth = Growth::default();
    change(&mut growth);
    let (mut grower, mut searched) = (Grower::new(book, growth), Vec::new());
    while let jobs @ [_, ..] = &grower.jobs(book, 4.min(searches - searched.len()))[..] {
        for job in jobs {
            let score = |&mv: &Move| SearchedMove {
                mv,
                reply: None,
                score: (job.position().key_after(mv) >> 8) as i32 % 100,
                depth: 5,
            };
            let found = job.run(|moves, lines| {
                let mut moves = Vec::from_iter(moves.iter().map(score));
                moves.sort_by_key(|searched| -searched.score);
                Some(moves[..lines].to_vec())
            });
            book.merge(&found.unwrap(), Counts::Larger);
            searched.push(job.position().clone());
        }
    }
    book.back_up();
    searched
}

/// Each score is minus the best after it, and its line ends in a move that has that score of its own, or repeats.
fn assert_sound(book: &BookGraph) {
    for branch in book.tree(&book.start()) {
        for candidate in book.choices(&branch.position).moves {
            let (mut position, Some(mut score)) = (branch.position.clone(), candidate.score) else {
                continue;
            };
            for pair in candidate.line.windows(2) {
                position.make(pair[0]);
                let (next, expected) = (book.choices(&position).moves, Some(-score));
                assert_eq!((next[0].score, next[0].mv), (expected, pair[1]), "{position:?}");
                score = -score;
            }
        }
    }
}

#[test]
fn scores_what_lacks_scores_first_and_keeps_what_was_there() {
    let mut book =
        book(&[("7g7f", "3c3d none 0 0 2\n#kept"), ("", "7g7f none none none 9"), ("1g1f 1c1d", "9g9f")]);
    let searched = grow(&mut book, 120, |_| {});
    assert_eq!(searched[..3], ["", "7g7f", "1g1f 1c1d"].map(position));
    assert_eq!(searched.len(), 120);
    let old = book
        .choices(&position("7g7f"))
        .moves
        .into_iter()
        .find(|candidate| candidate.count.is_some())
        .unwrap();
    assert_eq!(
        (old.mv.to_string(), old.count, old.comment, old.depth),
        ("3c3d".into(), Some(2), "kept".into(), Some(5))
    );
    assert_sound(&book);
}

#[test]
fn a_repertoire_answers_many_moves_of_the_other_side_and_plays_one_of_its_own() {
    let (mut book, root) = (BookGraph::default(), position(""));
    grow(&mut book, 2, |growth| growth.side = Some(Color::Black));
    assert_eq!(book.positions(), 2, "Black's best move is followed, and no other");
    let mut book = BookGraph::default();
    grow(&mut book, 1, |_| {});
    let first_moves = book.choices(&root).moves;
    let searched = grow(&mut book, 4, |growth| growth.side = Some(Color::White));
    assert_eq!(
        searched,
        Vec::from_iter(first_moves.iter().map(|candidate| position(&candidate.mv.to_string())))
    );
}

#[test]
fn a_position_whose_moves_have_all_been_followed_gets_more() {
    let mut book = BookGraph::default();
    let searched = grow(&mut book, 1000, |growth| (growth.max_plies, growth.width) = (2, 8));
    assert_eq!((book.choices(&position("")).moves.len(), book.positions()), (30, 31));
    assert!(searched.len() < 1000, "the growth ends when nothing is left");
}

#[test]
fn grows_from_a_position_and_joins_it_to_the_start() {
    let (mut book, from) = (BookGraph::default(), position("5g5f 3c3d 2h5h"));
    let searched = grow(&mut book, 10, |growth| growth.from = Some(from.clone()));
    assert!(searched[3] == from && searched[3..].iter().all(|position| position.move_number() >= 4));
    let first =
        lines(&book, &position("5g5f 3c3d")).into_iter().find(|line| line.contains(" 2h5h ")).unwrap();
    assert!(first.starts_with(&format!("{} 2h5h", -book.choices(&from).moves[0].score.unwrap())), "{first}");
}

#[test]
fn copies_share_the_work_and_merge_into_a_sound_book() {
    let mut base = book(&[("", "7g7f none none none 7")]);
    grow(&mut base, 40, |_| {});
    let (mut merged, mut searched) = (base.clone(), HashSet::new());
    for copy in 0..3 {
        let mut book = base.clone();
        searched.extend(grow(&mut book, 40, |growth| growth.share = (copy, 3)));
        merged.merge(&book, Counts::Larger);
    }
    merged.back_up();
    assert!(searched.len() > 100, "{} of 120 searches were different", searched.len());
    assert_eq!(merged.choices(&position("")).moves.iter().find_map(|candidate| candidate.count), Some(7));
    assert_sound(&merged);
}

#[test]
fn a_search_that_finds_nothing_is_not_asked_for_again() {
    let mut book = BookGraph::default();
    let mut grower = Grower::new(&mut book, Growth::default());
    assert_eq!(grower.jobs(&mut book, 9)[0].run(|_, _| Some(Vec::new())).unwrap().positions(), 0);
    assert!(grower.jobs(&mut book, 9).is_empty());
}

#[test]
fn a_repertoire_follows_its_own_games_and_is_stable_once_saved() {
    let mut book = book(&[("", "9i9h none -900 9 1\n7g7f none 50 9")]);
    let searched = grow(&mut book, 300, |growth| growth.side = Some(Color::Black));
    assert!(searched[..3].contains(&position("9i9h")));
    let mut again = read(text(&book), BookFormat::Text);
    assert_eq!((again.back_up(), text(&again)), (0, text(&book)));
}

#[test]
fn a_bishop_is_not_searched_without_its_promotion() {
    let (mut book, from) = (book(&[("", "7g7f none 1 9"), ("7g7f", "3c3d none 1 9")]), position("7g7f 3c3d"));
    grow(&mut book, 1, |growth| (growth.from, growth.width) = (Some(from.clone()), 64));
    let moves = Vec::from_iter(book.choices(&from).moves.iter().map(|candidate| candidate.mv.to_string()));
    assert!(moves.contains(&"8h2b+".to_owned()) && !moves.contains(&"8h2b".to_owned()));
}
