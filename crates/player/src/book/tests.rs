use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use yomisuji_board::EnteringKingRule;
use yomisuji_book::BookFormat;

use super::*;

const START: &str = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

fn position(moves: &str) -> Position {
    Position::from_usi(&format!("startpos moves {moves}")).unwrap()
}

fn text_book(text: &str) -> Book {
    Book::from_bytes(text.into(), BookFormat::Text).unwrap()
}

/// How often each line is chosen.
fn counts(book: &Book, position: &Position, policy: &BookPolicy, rules: Rules) -> BTreeMap<String, u32> {
    let (mut rng, mut counts) = (Xoshiro256PlusPlus::seed_from_u64(1), BTreeMap::new());
    for line in (0..400).flat_map(|_| policy.choose(book, position, rules, 1, &mut rng).unwrap()) {
        *counts.entry(Vec::from_iter(line.moves().iter().map(Move::to_string)).join(" ")).or_default() += 1;
    }
    counts
}

/// The lines that are chosen by default.
fn choices(book: &Book, position: &Position) -> Vec<String> {
    counts(book, position, &BookPolicy::default(), Rules::default()).into_keys().collect()
}

#[test]
fn varies_among_near_equal_moves_by_their_counts() {
    let text = format!(
        "{START}\n7g7f none 40 1 30\n2g2f none 10 1 10\n5g5f none 9 1 999\n1g1f none none none 999\n"
    );
    let counts = counts(&text_book(&text), &position(""), &BookPolicy::default(), Rules::default());
    assert_eq!(counts.keys().collect::<Vec<_>>(), ["2g2f", "7g7f"]);
    assert!((260..340).contains(&counts["7g7f"]), "{counts:?}");
    assert!(choices(&text_book(&text), &position("1g1f")).is_empty());
}

#[test]
fn never_completes_a_perpetual_check() {
    let cycle = "1a2a 1i2i 2a1a 2i1i ".repeat(3);
    let mut position = Position::from_usi(&format!("8k/9/9/9/9/9/9/9/K7R w - 1 moves {cycle}")).unwrap();
    position.unmake();
    let text = format!("sfen {}\n2i1i none 500\n2i3i none 0\n", position.to_sfen());
    assert_eq!(choices(&text_book(&text), &position), ["2i3i"]);
}

/// Whether `mv` is played from a book that has no other move.
fn is_played(usi: &str, mv: &str, entering_king: EnteringKingRule) -> bool {
    let (position, mut rules) = (Position::from_usi(usi).unwrap(), Rules::default());
    rules.entering_king = entering_king;
    assert!(position.is_legal(mv.parse().unwrap()), "{mv} in {usi}");
    let book = text_book(&format!("sfen {}\n{mv}\n", position.to_sfen()));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let line = BookPolicy::default().choose(&book, &position, rules, 1, &mut rng).unwrap();
    line.first().inspect(|line| assert_eq!(line.moves()[0].to_string(), mv)).is_some()
}

#[test]
fn neither_allows_nor_misses_the_end_of_a_perpetual_check() {
    for (ranks, cycles, last, mv, expected) in [
        // The reply would complete Black's perpetual check.
        ("8k/9", 2, "", "1i2i", false),
        ("8k/9", 1, "", "1i2i", true),
        // With a pawn on each file the rook gives no check, and the repetition is a draw.
        ("8k/7pp", 2, "", "1i2i", true),
        // White can complete it, and so has a better move than the book's.
        ("8k/9", 2, "1i2i", "2a3a", false),
        ("8k/9", 1, "1i2i", "2a3a", true),
    ] {
        let cycles = "2i1i 1a2a 1i2i 2a1a ".repeat(cycles);
        let usi = format!("{ranks}/9/9/9/9/9/9/K6R1 b - 1 moves {cycles}2i1i 1a2a {last}");
        assert_eq!(is_played(&usi, mv, EnteringKingRule::Points27), expected, "{usi}");
    }
}

#[test]
fn neither_allows_nor_misses_a_win_by_the_games_rule_for_entering_kings() {
    use EnteringKingRule::{Points27, Try};

    let entered = "K8/9/9/9/9/9/P8/+p+p+p+p+p+p+p+p+p/+r3k4";
    for (sfen, mv, rule) in [
        // White's king steps onto 5i at once, or after a check that drives away its guard.
        ("K8/9/9/9/9/9/8P/4k4/9 b - 1", "1g1f", Try),
        ("9/9/9/9/9/9/8P/5k3/3K5 b r 1", "1g1f", Try),
        ("9/4K4/9/9/9/9/8P/9/k8 b - 1", "1g1f", Try),
        (&format!("{entered} b r2b 1"), "9g9f", Points27),
        (&format!("{entered} w r2b 1"), "5i4i", Points27),
    ] {
        assert!(!is_played(sfen, mv, rule) && is_played(sfen, mv, EnteringKingRule::None), "{sfen}");
    }
}

#[test]
fn a_move_whose_count_is_0_is_played_only_if_no_move_has_a_count() {
    let chosen = |moves: &str| choices(&text_book(&format!("{START}\n{moves}")), &position(""));
    assert_eq!(chosen("7g7f none 0 20 1\n1g1f none 0 20 0"), ["7g7f"]);
    assert_eq!(chosen("7g7f none 0 20 1\n1g1f none 500 20 0"), ["7g7f"]);
    assert_eq!(chosen("7g7f none 0 20 0\n1g1f none 0 20 0\n7g7e none 0 20 5"), ["1g1f", "7g7f"]);
    let replies = format!("7g7f\nsfen {}\n1c1d none 90 1 0\n3c3d none 0 1 1", position("7g7f").to_sfen());
    assert_eq!(chosen(&replies), ["7g7f 3c3d"]);
}

#[test]
fn the_policy_limits_moves_scores_and_depths() {
    let text = format!("{START}\n7g7f none 40 20\n2g2f none -20 9\n");
    let chosen = |change: fn(&mut BookPolicy)| {
        let mut policy = BookPolicy::default();
        change(&mut policy);
        Vec::from_iter(counts(&text_book(&text), &position(""), &policy, Rules::default()).into_keys())
            .join(",")
    };
    assert_eq!(chosen(|policy| policy.max_loss = [60, 0]), "2g2f,7g7f");
    assert_eq!(chosen(|policy| (policy.max_loss, policy.min_score) = ([60, 0], [0, 99])), "7g7f");
    assert_eq!(chosen(|policy| policy.min_score = [41, 0]), "");
    assert_eq!(chosen(|policy| (policy.min_depth, policy.last_move) = ([20, 99], 1)), "7g7f");
    assert_eq!(chosen(|policy| policy.min_depth = [21, 0]), "");
    assert_eq!(chosen(|policy| policy.last_move = 0), "");
}

#[test]
fn a_line_follows_the_book_until_it_ends_or_repeats() {
    let book = |steps: &[(&str, &str)]| {
        String::from_iter(
            steps.iter().map(|(moves, line)| format!("sfen {}\n{line}\n", position(moves).to_sfen())),
        )
    };
    let text = book(&[("", "7g7f 3c3d"), ("7g7f", "8c8d none 9"), ("7g7f 3c3d", "6g6f 8c8d 1\n2g2f none 0")]);
    assert_eq!(choices(&text_book(&text), &position("")), ["7g7f 3c3d 6g6f 8c8d"]);
    let text = book(&[("", "5i5h 5a5b"), ("5i5h 5a5b", "5h5i 5b5a")]);
    assert_eq!(choices(&text_book(&text), &position("")), ["5i5h 5a5b 5h5i 5b5a"]);
}

#[test]
fn the_other_candidates_follow_the_chosen_move_best_first() {
    let book = text_book(&format!(
        "{START}\n1g1f none -90 9 1\n7g7f 3c3d 40 9 0\n2g2f none 0 9 5\n5g5f none -99 9 1"
    ));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let lines = BookPolicy::default().choose(&book, &position(""), Rules::default(), 3, &mut rng).unwrap();
    let shown = lines.iter().map(|line| format!("{} {}", line.moves()[0], line.score()));
    assert_eq!(Vec::from_iter(shown), ["2g2f cp 0", "7g7f cp 40", "1g1f cp -90"]);
}

#[test]
fn the_side_that_is_ahead_searches_once_the_game_repeats() {
    let again = position("5i5h 5a5b 5h5i 5b5a");
    assert!(choices(&text_book(&format!("{START}\n5i5h none 90")), &again).is_empty());
    assert_eq!(choices(&text_book(&format!("{START}\n5i5h none 0")), &again), ["5i5h"]);
}
