//! Whole books: backing up, merging, building, growing, checking, and their files.

mod backup;
mod building;
mod files;
mod growing;

use yomisuji_board::Position;
use yomisuji_book::{BookFormat, BookGraph, Omission};

fn position(moves: &str) -> Position {
    Position::from_usi(&format!("startpos moves {moves}")).unwrap()
}

/// The text of a book, from the moves that lead to each position and the lines under it.
fn text_of(blocks: &[(&str, &str)]) -> String {
    blocks.iter().map(|(moves, lines)| format!("sfen {}\n{lines}\n", position(moves).to_sfen())).collect()
}

fn read(bytes: impl AsRef<[u8]>, format: BookFormat) -> BookGraph {
    BookGraph::from_bytes(bytes.as_ref(), format).unwrap().book
}

fn book(blocks: &[(&str, &str)]) -> BookGraph {
    read(text_of(blocks), BookFormat::Text)
}

fn written(book: &BookGraph, format: BookFormat) -> (Vec<u8>, Vec<(Omission, usize)>) {
    let mut bytes = Vec::new();
    let omissions = book.write(format, &mut bytes).unwrap();
    (bytes, omissions.iter().collect())
}

fn text(book: &BookGraph) -> String {
    String::from_utf8(written(book, BookFormat::Text).0).unwrap()
}

/// Each move's score and line in a position.
fn lines(book: &BookGraph, position: &Position) -> Vec<String> {
    let line = |candidate: yomisuji_book::Candidate| {
        let moves = String::from_iter(candidate.line.iter().map(|mv| format!(" {mv}")));
        candidate.score.map_or("none".to_owned(), |score| score.to_string()) + &moves
    };
    book.choices(position).moves.into_iter().map(line).collect()
}
