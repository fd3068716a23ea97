use yomisuji_book::Counts;

use super::*;

#[test]
fn scores_come_back_through_a_move_that_the_book_did_not_list() {
    let mut book = book(&[
        ("", "7g7f none 1 9\n2g2f none 2 9\n1g1f none -5 9"),
        ("7g7f", "3c3d none 0 9"),
        ("2g2f", "3c3d none 0 9"),
        ("7g7f 3c3d", "2g2f none 3 9"),
        ("2g2f 3c3d", "2f2e none 10 9"),
        ("7g7f 3c3d 2g2f", "8c8d none -70 9\n4c4d none -90 9"),
    ]);
    assert!(book.back_up() > 0);
    assert_eq!(lines(&book, &position("")), ["70 7g7f 3c3d 2g2f 8c8d", "70 2g2f 3c3d 7g7f 8c8d", "-5 1g1f"]);
    let once = text(&book);
    assert_eq!((book.back_up(), text(&book)), (0, once));
}

#[test]
fn a_repetition_is_a_draw_that_the_side_that_is_ahead_avoids() {
    let scores = |exit: &str| {
        let start = format!("5i5h none 500 9\n{exit}");
        let mut book = book(&[
            ("", &start),
            ("5i5h", "5a5b none 7 9\n1c1d none -300 9"),
            ("5i5h 5a5b", "5h5i none 7 9"),
            ("5i5h 5a5b 5h5i", "5b5a none 7 9"),
        ]);
        book.back_up();
        lines(&book, &position(""))
    };
    assert_eq!(scores("7g7f none -40 9"), ["0 5i5h 5a5b 5h5i 5b5a", "-40 7g7f"]);
    assert_eq!(scores("7g7f none 40 9"), ["40 7g7f", "40 5i5h 5a5b 5h5i 5b5a"]);
}

#[test]
fn a_perpetual_check_is_worth_only_the_way_out_of_it() {
    let scores = |exit: &str| {
        let (mut position, mut text) =
            (Position::from_sfen("8k/9/9/9/9/9/9/9/K6R1 b - 1").unwrap(), String::new());
        for (mv, more) in [("2i1i", exit), ("1a2a", ""), ("1i2i", ""), ("2a1a", "")] {
            text += &format!("sfen {}\n{mv} none 1 9\n{more}\n", position.to_sfen());
            position.play(mv.parse().unwrap()).unwrap();
        }
        let mut book = read(text, BookFormat::Text);
        book.back_up();
        lines(&book, &position)
    };
    assert_eq!(scores(""), ["-32000 2i1i 1a2a 1i2i 2a1a"]);
    assert!(scores("9i9h none -800 9").iter().all(|line| line.starts_with("-800 ")));
    assert_eq!(scores("9i9h none -800 9")[0], "-800 9i9h");
}

#[test]
fn a_line_goes_on_through_the_rotated_position() {
    // Black loses a tempo, and White is left to answer as Black would answer 3c3d.
    let mut book = book(&[
        ("7g7f 5a5b 5i5h 5b5a 5h4h 5a5b 4h5i", "5b5a none 1 9"),
        ("5i5h 3c3d 5h5i 5a5b 5i4h 5b4b 4h5i 4b5a", "1g1f"),
    ]);
    let before = position("7g7f 5a5b 5i5h 5b5a 5h4h 5a5b 4h5i");
    book.back_up();
    assert_eq!(lines(&book, &before)[0], "1 5b5a", "a position with no scores gives none");
    let after = position("7g7f 5a5b 5i5h 5b5a 5h4h 5a5b 4h5i 5b5a");
    let rotated = yomisuji_book::rotation::of_position(&after).unwrap();
    book.merge(
        &read(format!("sfen {}\n8c8d none 60 9\n", rotated.to_sfen()), BookFormat::Text),
        Counts::Larger,
    );
    book.back_up();
    assert_eq!(lines(&book, &before)[0], "-60 5b5a 2g2f");
}

#[test]
fn an_illegal_move_gives_no_score() {
    let mut book = book(&[("", "7g7f none 5 9\n7g7e none 900 9"), ("7g7f", "3c3e none 300 9")]);
    assert_eq!((book.back_up(), lines(&book, &position(""))), (0, vec!["5 7g7f".to_owned()]));
}

#[test]
fn a_merge_takes_the_deeper_score_and_keeps_or_adds_the_counts() {
    let first = book(&[("", "7g7f 3c3d 10 9 4\n#one\n#yomisuji/1 games=4 black=3 white=1\n2g2f none 0 0 2")]);
    let second =
        book(&[("", "7g7f 8c8d 20 12 3\n#one\n#two\n#yomisuji/1 games=3 black=0 white=3\n2g2f none -7 0")]);
    let merged = |counts| {
        let mut book = first.clone();
        book.merge(&second, counts);
        Vec::from_iter(text(&book).lines().skip(3).map(str::to_owned)).join("|")
    };
    assert_eq!(
        merged(Counts::Larger),
        "7g7f 8c8d 20 12 4|#one|#two|#yomisuji/1 games=4 black=3 white=1|2g2f none -7 0 2"
    );
    assert_eq!(
        merged(Counts::Sum),
        "7g7f 8c8d 20 12 7|#one|#two|#yomisuji/1 games=7 black=3 white=4|2g2f none -7 0 2"
    );
}

#[test]
fn a_zero_at_depth_0_is_no_score_beside_searched_moves() {
    let first = |replies| {
        let mut book = book(&[("", "7g7f none 1 9"), ("7g7f", replies)]);
        book.back_up();
        lines(&book, &position("")).remove(0)
    };
    assert_eq!(first("1c1d none 0 0\n8c8d none -4 9"), "4 7g7f 8c8d");
    assert_eq!(first("1c1d none 0 0\n8c8d none -4 0"), "0 7g7f 1c1d");
}
