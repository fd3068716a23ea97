//! The pages: each is one file that needs no network, with its data in it as JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use yomisuji_board::Move;

use super::json::{self, ReviewJson};
use crate::review::Review;
use crate::turn::Turn;
use yomisuji_words::{Language, Words};

/// Files of `page/src`, one after another.
macro_rules! sources {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../../page/src/", $name))),+) };
}

const FRAME: &str = sources!("frame.html");

pub(super) struct Template {
    body: &'static str,
    style: &'static str,
    /// Modules, each after those that it imports. They share one scope.
    script: &'static str,
}

const REVIEW: Template = Template {
    body: sources!("review.html"),
    style: sources!("theme.css", "board.css", "review.css"),
    script: concat!(
        sources!("dom.js", "words.js", "position.js", "board.js", "graph.js", "stops.js"),
        sources!("address.js", "notes.js", "entry.js", "drag.js", "table.js", "quiz.js"),
        sources!("viewer.js", "controls.js", "review.js"),
    ),
};

pub(super) const INDEX: Template = Template {
    body: sources!("index.html"),
    style: sources!("theme.css", "index.css"),
    script: sources!("dom.js", "words.js", "position.js", "index.js"),
};

impl Review {
    /// A page to step through the game in. It opens in `language`, and its reader can choose another.
    pub fn html(&self, language: Language) -> String {
        review_page(&ReviewJson::new(self), &self.puzzles(), language)
    }

    pub(crate) fn puzzles(&self) -> Vec<Puzzle> {
        self.turns.iter().filter_map(|turn| Puzzle::new(self, turn)).collect()
    }
}

pub(crate) fn review_page(review: &impl Serialize, puzzles: &impl Serialize, language: Language) -> String {
    REVIEW.fill(language, &[data("game", review), data("puzzles", puzzles)].concat())
}

impl Template {
    pub(super) fn fill(&self, language: Language, elements: &str) -> String {
        let messages = Language::ALL.iter().map(|&language| {
            let mut templates = Words::new(language).templates();
            templates.retain(|id, _| !id.starts_with("cause-"));
            (language.code(), templates)
        });
        let catalog = Catalog { language: language.code(), messages: messages.collect() };
        FRAME
            .replace("/*LANGUAGE*/", language.code())
            .replace("/*NOSCRIPT*/", &catalog.messages[language.code()]["noscript"])
            .replace("/*STYLE*/", self.style)
            .replace("/*BODY*/", &self.body.replace("<!--TABLE-->", sources!("table.html")))
            .replace("/*SCRIPT*/", &without_imports(self.script))
            // The data goes in last, so that nothing in it is taken for a slot.
            .replace("/*DATA*/", &[elements, &data("words", &catalog)].concat())
    }
}

/// An element that holds JSON. With no `<` in it the data cannot end its element, and scripts show it only as text.
pub(super) fn data(id: &str, value: &impl Serialize) -> String {
    format!(
        "<script id=\"{id}\" type=\"application/json\">{}</script>\n",
        json::to_string(value).replace('<', "\\u003c")
    )
}

fn without_imports(modules: &str) -> String {
    let mut is_import = false;
    let is_kept = |line: &&str| {
        let is_dropped = is_import || line.starts_with("import ");
        is_import = is_dropped && !line.trim_end().ends_with(';');
        !is_dropped
    };
    modules.split_inclusive('\n').filter(is_kept).collect()
}

#[derive(Serialize)]
struct Catalog {
    language: &'static str,
    messages: BTreeMap<&'static str, BTreeMap<String, String>>,
}

/// The position before a fault, as a question. The page knows no rules, so it is told the legal moves.
#[derive(Serialize)]
pub(crate) struct Puzzle {
    ply: usize,
    legal: Vec<String>,
    /// The moves that are right. The engine's comes first.
    answers: Vec<String>,
    /// 次善手: the moves that are nearly right.
    near: Vec<String>,
}

impl Puzzle {
    /// A declaration is no move on the board, so it makes no question.
    fn new(review: &Review, turn: &Turn) -> Option<Puzzle> {
        let best = *turn.advice()?.moves.first()?;
        let usi = |moves: &[Move]| moves.iter().map(Move::to_string).collect();
        Some(Puzzle {
            ply: turn.ply,
            legal: usi(&review.before(turn).legal_moves()),
            answers: usi(&[&[best], &turn.answers.good[..]].concat()),
            near: usi(&turn.answers.near),
        })
    }
}
