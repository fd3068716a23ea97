//! The games in a paste or a file.

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_record::{Format, Records};

use crate::game::Game;
use crate::json::{Result, text};

/// A person chooses among the games, so no more than this are listed.
const MOST_GAMES: usize = 200;

/// The size of the largest input, in bytes. One byte more of a larger one is enough for [`read`] to refuse it.
#[wasm_bindgen(js_name = maxSize)]
pub fn max_size() -> usize {
    Records::MAX_SIZE
}

/// The games in some bytes. Each fault and warning has the form of an error.
#[wasm_bindgen]
pub fn read(bytes: &[u8]) -> Result<String> {
    let mut records = Records::from_bytes(bytes).map_err(text)?;
    let games = Vec::from_iter(records.by_ref().take(MOST_GAMES).map(|record| match record {
        Ok(record) => {
            let warnings = Vec::from_iter(record.warnings().iter().cloned().map(text));
            json!({ "game": Game::of(&record), "kif": record.write(Format::Kif), "warnings": warnings })
        }
        Err(error) => json!({ "fault": text(error) }),
    }));
    Ok(json!({ "games": games, "has_more": !records.is_finished() }).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::parsed;

    #[test]
    fn a_faulty_game_does_not_hide_the_others() {
        let contents = parsed(read(b"startpos moves 7g7f nonsense\nstartpos moves 2g2f\n"));
        assert!(contents["games"][0]["fault"].as_str().unwrap().contains(r#""ja":"1行目: 「nonsense」"#));
        assert_eq!(contents["games"][1]["game"]["moves"][0], "2g2f");
        assert_eq!(contents["has_more"], false);
    }

    #[test]
    fn a_long_collection_says_that_it_is_cut() {
        let contents = parsed(read("startpos\n".repeat(MOST_GAMES + 1).as_bytes()));
        assert_eq!(contents["games"].as_array().unwrap().len(), MOST_GAMES);
        assert_eq!(contents["has_more"], true);
    }
}
