//! The pages: each is one file that needs no network, with its data in it as JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use yomisuji_board::Move;
use yomisuji_search::Line;

use super::json::{self, ReviewJson};
use crate::review::Review;
use crate::turn::Turn;
use yomisuji_words::{Language, Words};

/// The text of files of `page/src`, joined.
macro_rules! sources {
    ($($name:expr),+) => { concat!($(include_str!(concat!("../../page/src/", $name))),+) };
}

/// Modules of `page/src`, each with the specifier that the others import it by. The `imports` of
/// `page/package.json` give the same specifiers to the site's bundler and to the type checker.
macro_rules! modules {
    ($($name:literal),+) => { &[$((concat!("#", $name, ".js"), sources!(concat!($name, ".js")))),+] };
}

const FRAME: &str = sources!("frame.html");
const INDEX_LINK: &str = r#"<a id="to-index" href="./index.html" data-text="index-title"></a>"#;

pub(crate) struct Template {
    body: &'static str,
    style: &'static str,
    script: &'static str,
    /// Every module that the script imports, directly or through another.
    modules: &'static [(&'static str, &'static str)],
}

const REVIEW: Template = Template {
    body: sources!("review.html"),
    style: sources!("theme.css", "board.css", "review.css"),
    script: sources!("review.js"),
    modules: modules!(
        "address", "board", "controls", "dom", "drag", "entry", "graph", "notes", "position", "quiz",
        "stops", "table", "viewer", "words"
    ),
};

pub(crate) const INDEX: Template = Template {
    body: sources!("index.html"),
    style: sources!("theme.css", "board.css", "drill.css", "index.css"),
    script: sources!("index.js"),
    modules: modules!(
        "board", "dom", "drag", "drill", "entry", "fsrs", "position", "schedule", "sheet", "table", "words"
    ),
};

const BOOK: Template = Template {
    body: sources!("book.html"),
    style: sources!("theme.css", "board.css", "review.css", "book.css"),
    script: sources!("book.js"),
    modules: modules!("board", "controls", "dom", "drag", "entry", "graph", "position", "table", "words"),
};

/// The page in which to walk an opening book. `book` is the data that `page/src/book.js` describes.
pub fn book_page(book: &impl Serialize, language: Language) -> String {
    BOOK.fill(language, &data("book", book))
}

impl Review {
    /// A page to step through the game in. It opens in `language`, and its reader can choose another.
    pub fn html(&self, language: Language) -> String {
        page_from_json(&ReviewJson::new(self), &self.puzzles(), language)
    }

    /// The page, with a link to the [index](crate::Index) in its folder.
    pub fn html_beside_index(&self, language: Language) -> String {
        review_page(&ReviewJson::new(self), &self.puzzles(), language, INDEX_LINK)
    }

    /// The questions of the page's practice: one for each move with a grade or a missed mate.
    pub fn puzzles(&self) -> Vec<Puzzle> {
        self.turns.iter().filter_map(|turn| Puzzle::new(self, turn)).collect()
    }
}

/// The page of a review that was stored as its [JSON](Review::json) and its [puzzles](Review::puzzles).
pub fn page_from_json(review: &impl Serialize, puzzles: &impl Serialize, language: Language) -> String {
    review_page(review, puzzles, language, "")
}

fn review_page(review: &impl Serialize, puzzles: &impl Serialize, language: Language, link: &str) -> String {
    REVIEW.fill(language, &[data("game", review), data("puzzles", puzzles)].concat()).replacen(
        "<!--INDEX-->",
        link,
        1,
    )
}

impl Template {
    pub(crate) fn fill(&self, language: Language, elements: &str) -> String {
        let messages =
            Language::ALL.iter().map(|&language| (language.code(), Words::new(language).templates()));
        let catalog = Catalog { language: language.code(), messages: messages.collect() };
        FRAME
            .replace("/*LANGUAGE*/", language.code())
            .replace("/*NOSCRIPT*/", &catalog.messages[language.code()]["noscript"])
            .replace("/*STYLE*/", self.style)
            .replace("/*BODY*/", &self.body.replace("<!--TABLE-->", sources!("table.html")))
            .replace("/*SCRIPT*/", self.script)
            // The data goes in last, so that nothing in it is taken for a slot.
            .replace("/*DATA*/", &[elements, &data("words", &catalog), &self.import_map()].concat())
    }

    /// An import map that holds each module as a `data:` URL, so that the browser links them with no other file.
    fn import_map(&self) -> String {
        let imports = self.modules.iter().map(|(specifier, source)| {
            let escaped = source.replace('%', "%25").replace('#', "%23").replace('\n', "%0A");
            (specifier, format!("data:text/javascript,{escaped}"))
        });
        json_element(r#"type="importmap""#, &serde_json::json!({ "imports": BTreeMap::from_iter(imports) }))
    }
}

/// An element that holds data for the scripts, which show it only as text.
pub(crate) fn data(id: &str, value: &impl Serialize) -> String {
    json_element(&format!(r#"id="{id}" type="application/json""#), value)
}

/// The JSON that [`data`] put in a page, in this release or an earlier one.
pub(crate) fn data_of<'a>(page: &'a str, id: &str) -> Option<&'a str> {
    let (_, rest) = page.split_once(&format!(r#"<script id="{id}" type="application/json">"#))?;
    Some(rest.split_once("</script>")?.0)
}

/// A `script` element that holds JSON. Every `<` is escaped, so that the JSON cannot end its element.
fn json_element(attributes: &str, value: &impl Serialize) -> String {
    format!("<script {attributes}>{}</script>\n", json::to_string(value).replace('<', "\\u003c"))
}

#[derive(Serialize)]
struct Catalog {
    language: &'static str,
    messages: BTreeMap<&'static str, BTreeMap<String, String>>,
}

/// The position before a fault, as a question. The page knows no rules, so it is told the legal moves.
#[derive(Debug, Serialize)]
pub struct Puzzle {
    ply: usize,
    legal: Vec<Move>,
    /// The right moves, with the engine's first.
    answers: Vec<Move>,
    /// 次善手: the moves that are nearly right.
    near: Vec<Move>,
    /// If the question has a clear answer, and so goes into the deck: its line, and then any of the best wrong move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solution: Vec<Line>,
}

impl Puzzle {
    /// The question for `turn`, if it is a fault. A declaration is no move on the board, so it makes no question.
    fn new(review: &Review, turn: &Turn) -> Option<Puzzle> {
        Some(Puzzle {
            ply: turn.ply,
            answers: [&[turn.better_line()?.head()?], &turn.lesson.answers.good[..]].concat(),
            near: turn.lesson.answers.near.clone(),
            solution: turn.lesson.solution.clone(),
            legal: review.before(turn).legal_moves().to_vec(),
        })
    }
}
