use yomisuji_book::{Book, Mark};

use super::*;

/// One book as Yomisuji stored it in each format. Every later version must read these whole.
const STORED: [(&[u8], BookFormat); 3] = [
    (include_bytes!("stored.db"), BookFormat::Text),
    (include_bytes!("stored.ybb"), BookFormat::Ybb),
    (include_bytes!("stored.sbk"), BookFormat::Sbk),
];

fn stored() -> BookGraph {
    read(STORED[0].0, BookFormat::Text)
}

#[test]
fn each_format_is_written_as_it_was_stored_and_names_what_it_loses() {
    use Omission::*;

    let ybb = vec![(Replies, 3), (Counts, 3), (Results, 3), (Comments, 3), (Marks, 1), (MissingScores, 1)];
    for ((bytes, format), lost) in STORED.into_iter().zip([vec![], ybb, vec![]]) {
        assert_eq!(written(&stored(), format), (bytes.to_vec(), lost), "{format}");
        assert_eq!(written(&read(bytes, format), format).0, bytes, "{format}");
    }
}

#[test]
fn every_format_gives_the_same_scores_to_the_engine() {
    for (bytes, format) in STORED {
        let moves = Book::from_bytes(bytes.to_vec(), format).unwrap().moves(&position("7g7f")).unwrap();
        let scores =
            moves.iter().map(|entry| (entry.mv.to_string(), entry.score.unwrap(), entry.depth.unwrap()));
        assert_eq!(Vec::from_iter(scores), [("3c3d".into(), -40, 19), ("8c8d".into(), -55, 18)], "{format}");
    }
}

#[test]
fn shogiguis_format_keeps_results_marks_and_comments() {
    let (book, sbk) = (stored(), read(STORED[2].0, BookFormat::Sbk));
    for moves in ["", "7g7f", "7g7f 3c3d"] {
        assert_eq!(sbk.choices(&position(moves)).moves, book.choices(&position(moves)).moves, "{moves}");
    }
    assert_eq!(sbk.choices(&position("7g7f 3c3d")).moves[1].mark, Some(Mark::Dubious));
    assert!(text(&sbk).contains("# author: 甲\n#A small book\n") && text(&sbk).contains("#初形\n"));
}

#[test]
fn comments_are_kept_however_they_were_written() {
    let start = text_of(&[("", "// slashes\nbare words\n7g7f none 1 2 3 #after\n2g2f none 1 2 3 more")]);
    let book = read([start.as_bytes(), b"#\x95\xe0\r\n"].concat(), BookFormat::Text);
    let choices = book.choices(&position(""));
    assert_eq!(choices.comment, " slashes\nbare words");
    assert_eq!(
        Vec::from_iter(choices.moves.into_iter().map(|candidate| candidate.comment)),
        ["after", "more\n歩"]
    );
}

#[test]
fn a_comment_is_never_read_back_as_anything_else() {
    let comment = format!("*sfen x\n*7g7f none 9\n*yomisuji/1 games=9\n* NOE:3\n*{}\n", "長".repeat(30_000));
    let mut builder = yomisuji_book::Builder::new(Default::default());
    assert!(builder.add(&format!("▲７六歩\n{comment}").parse().unwrap()));
    let choices = read(text(&builder.finish()), BookFormat::Text).choices(&position(""));
    let [candidate] = &choices.moves[..] else { panic!("{choices:?}") };
    assert_eq!((candidate.score, candidate.results), (None, None));
    assert_eq!(candidate.comment.replace(['\n', ' '], ""), comment.replace(['\n', ' ', '*'], ""));
}

#[test]
fn positions_are_written_in_order_whatever_order_they_came_in() {
    let mut book = book(&[("7g7f", "3c3d"), ("", "7g7f"), ("2g2f", "8c8d")]);
    let board = "sfen 4k4/9/9/9/9/9/9/9/4K4 b";
    let mut other = read(format!("{board} GR 1\nG*5e\n{board} P 1\nP*5e\n"), BookFormat::Text);
    other.merge(&book, yomisuji_book::Counts::Sum);
    book.merge(&other, yomisuji_book::Counts::Sum);
    for text in [text(&book), text(&other)] {
        let headings = Vec::from_iter(text.lines().filter(|line| line.starts_with("sfen")));
        assert!(headings.is_sorted() && headings.len() == 5, "{text}");
    }
}

#[test]
fn numbers_out_of_range_are_named() {
    let text = text_of(&[("", "7g7f none 99999 1 1\n2g2f none 0 1 99999999999")]);
    let reading = BookGraph::from_bytes(text.as_bytes(), BookFormat::Text).unwrap();
    assert_eq!(Vec::from_iter(reading.omissions.iter()), [(Omission::LargeNumbers, 2)]);
    assert_eq!(lines(&reading.book, &position(""))[0], "32000 7g7f");
}

#[test]
fn a_record_has_the_main_line_first_and_each_position_once() {
    let book = book(&[
        ("", "2g2f none 5 9\n7g7f none 9 9 3\n#note"),
        ("7g7f", "3c3d none -9 9"),
        ("2g2f", "3c3d"),
        ("7g7f 3c3d", "2g2f"),
        ("2g2f 3c3d", "7g7f"),
        ("7g7f 3c3d 2g2f", "8c8d"),
        ("9g9f 9c9d", "1g1f"),
    ]);
    let (record, omissions) = book.to_record(&position("")).unwrap();
    assert_eq!(record.last_position().to_usi(), "startpos moves 7g7f 3c3d 2g2f 8c8d");
    assert_eq!(record[record.node_at(1)].comments(), ["note", "#評価値=9", "#深さ=9", "#出現回数=3"]);
    assert_eq!(record[record.node_at(2)].comments()[0], "#評価値=9");
    assert_eq!(record[record.nodes().last().unwrap()].comments(), ["#合流"]);
    assert_eq!(Vec::from_iter(omissions.iter()), [(Omission::Unreachable, 1)]);
}

#[test]
fn a_damaged_file_is_refused_or_can_be_used() {
    for (file, format) in STORED {
        for at in 0..file.len() {
            let mut bytes = file.to_vec();
            bytes[at] = bytes[at].wrapping_mul(37) ^ at as u8;
            let Ok(reading) = BookGraph::from_bytes(&bytes, format) else { continue };
            let mut book = reading.book;
            book.back_up();
            assert_eq!(read(text(&book), BookFormat::Text).moves(), book.moves());
            read(written(&book, BookFormat::Sbk).0, BookFormat::Sbk).to_record(&book.start()).unwrap();
        }
    }
}

#[test]
fn mistyped_fields_are_named() {
    let text =
        text_of(&[("", "7g7f none 12.5 5 3\n2g2f 8c8x +30 5\n7g7x none 1 1 1\n5g5f resign none none ")]);
    let reading = BookGraph::from_bytes(text.as_bytes(), BookFormat::Text).unwrap();
    assert_eq!(Vec::from_iter(reading.omissions.iter()), [(Omission::GarbledFields, 3)]);
}
