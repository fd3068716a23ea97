//! `yomisuji book show --html`: a page in which to walk a book on a board.

use std::collections::BTreeMap;

use serde::Serialize;
use yomisuji_board::Position;
use yomisuji_book::{BookGraph, Branch, Choices};
use yomisuji_record::Notation;
use yomisuji_words::Language;

use crate::terminal::words::{words, words_in};

/// The most positions of a page, which then has about 15 MB.
const MAX_POSITIONS: usize = 20_000;

/// The data of the page, as `book.js` reads it.
#[derive(Serialize)]
struct Page {
    title: String,
    start: String,
    /// Whether the book goes on beyond the page's positions.
    is_cut: bool,
    positions: Vec<Named>,
    /// The messages of `book.ftl` in each language.
    messages: BTreeMap<&'static str, BTreeMap<String, String>>,
}

#[derive(Serialize)]
struct Named {
    #[serde(flatten)]
    choices: Choices,
    /// The notation of each move.
    names: Vec<String>,
}

/// The page of a book from `root` on.
pub fn html(book: &BookGraph, title: String, root: &Position, notation: Notation) -> String {
    let named = |Branch { choices, .. }| {
        // Several moves may lead here, so no move is named after the one before it (同).
        let position = Position::from_sfen(&choices.sfen).expect("the position is valid");
        Named {
            names: choices.moves.iter().map(|candidate| notation.one(&position, candidate.mv)).collect(),
            choices,
        }
    };
    let messages = Language::ALL.iter().map(|&language| {
        let mut messages = words_in(language).templates();
        messages.retain(|id, _| id.starts_with("book-"));
        (language.code(), messages)
    });
    let mut tree = book.tree(root);
    let positions = tree.by_ref().take(MAX_POSITIONS).map(named).collect();
    let page = Page {
        title,
        start: root.to_sfen(),
        is_cut: tree.next().is_some(),
        positions,
        messages: messages.collect(),
    };
    yomisuji_review::book_page(&page, words().language())
}
