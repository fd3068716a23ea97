//! The page: one file that needs no network, with the game in it as JSON.

use super::game::Game;
use super::json::GameJson;

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
const SCRIPT: &str =
    concat!(include_str!("page/board.js"), include_str!("page/graph.js"), include_str!("page/page.js"));

pub fn html(game: &Game) -> serde_json::Result<String> {
    // With no `<` in it the data cannot end its element, and the script shows it only as text.
    let data = serde_json::to_string(&GameJson::new(game))?.replace('<', "\\u003c");
    // The data goes in last, so that nothing in it is taken for a slot.
    Ok(PAGE.replace("/*STYLE*/", STYLE).replace("/*SCRIPT*/", SCRIPT).replace("/*GAME*/", &data))
}

/// Whether some text is a page that a review wrote.
pub fn is_ours(text: &str) -> bool {
    text.starts_with("<!doctype html>")
        && text.contains(r#"type="application/json">{"format":"yomisuji-review""#)
}
