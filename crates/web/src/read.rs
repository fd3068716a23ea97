//! The games in a paste or a file.

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_record::{Error, Record, Records};
use yomisuji_review::Words;

use crate::game::Game;
use crate::json::{self, Result};
use crate::words::{explain, language, words};

/// A person chooses among the games, so no more than this are listed.
const MOST_GAMES: usize = 200;

#[derive(Serialize)]
struct Contents {
    games: Vec<Item>,
    has_more: bool,
}

/// A game, or why it cannot be read.
#[derive(Serialize)]
#[serde(untagged)]
enum Item {
    Game { game: Game, warnings: Vec<String> },
    Fault { fault: String },
}

impl Item {
    fn new(record: std::result::Result<Record, Error>, words: &Words) -> Item {
        match record {
            Ok(record) => Item::Game {
                game: Game::of(&record),
                warnings: record.warnings().iter().map(|warning| explain(warning, words)).collect(),
            },
            Err(error) => Item::Fault { fault: explain(&error, words) },
        }
    }
}

/// The size of the largest input, in bytes. One byte more of a larger one is enough for [`read`] to refuse it.
#[wasm_bindgen(js_name = maxSize)]
pub fn max_size() -> usize {
    Records::MAX_SIZE
}

/// The games in some bytes, with any faults told in the language of this code.
#[wasm_bindgen]
pub fn read(bytes: &[u8], code: &str) -> Result<String> {
    let words = words(language(code));
    let mut records = Records::from_bytes(bytes).map_err(|error| explain(&error, &words))?;
    let games = records.by_ref().take(MOST_GAMES).map(|record| Item::new(record, &words)).collect();
    Ok(json::write(&Contents { games, has_more: !records.is_finished() }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::parsed;

    #[test]
    fn a_faulty_game_does_not_hide_the_others() {
        let contents = parsed(read(b"startpos moves 7g7f nonsense\nstartpos moves 2g2f\n", "ja"));
        assert!(contents["games"][0]["fault"].as_str().unwrap().starts_with("1行目: 「nonsense」"));
        assert_eq!(contents["games"][1]["game"]["moves"][0], "2g2f");
        assert_eq!(contents["has_more"], false);
    }

    #[test]
    fn a_long_collection_says_that_it_is_cut() {
        let contents = parsed(read("startpos\n".repeat(MOST_GAMES + 1).as_bytes(), "en"));
        assert_eq!(contents["games"].as_array().unwrap().len(), MOST_GAMES);
        assert_eq!(contents["has_more"], true);
    }
}
