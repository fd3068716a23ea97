//! The index of a batch of reviews.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use yomisuji_words::Language;

use super::overview::Overview;
use super::page;
use crate::review::Review;

const FORMAT: &str = "yomisuji-index";

/// A page that lists the reviews of a batch, and shows one player's trend through them.
#[derive(Clone, Debug, Default)]
pub struct Index {
    games: Vec<Entry>,
}

#[derive(Clone, Debug, Serialize)]
struct Entry {
    page: String,
    #[serde(flatten)]
    overview: Overview,
}

#[derive(Serialize)]
struct IndexJson<'a> {
    format: &'static str,
    version: u32,
    players: Vec<&'a str>,
    games: Vec<&'a Entry>,
}

impl Index {
    /// Adds a game. `page` is the name of its page's file, which lies in the same folder as the index.
    pub fn add(&mut self, review: &Review, page: &str) {
        self.games.push(Entry { page: page.to_owned(), overview: Overview::new(review) });
    }

    /// Whether it has no game.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// The page. It starts with the player of the most games. They are in order of date if all have one, and else as
    /// they were added.
    pub fn html(&self, language: Language) -> String {
        let mut games: Vec<&Entry> = self.games.iter().collect();
        if games.iter().all(|game| !game.date().is_empty()) {
            games.sort_by_cached_key(|game| game.date());
        }
        let index = IndexJson { format: FORMAT, version: 1, players: self.players(), games };
        page::INDEX.fill(language, &page::data("games", &index))
    }

    fn players(&self) -> Vec<&str> {
        let mut counts = BTreeMap::<&str, usize>::new();
        for name in self.games.iter().flat_map(|game| [&game.overview.black, &game.overview.white]).flatten()
        {
            *counts.entry(name).or_default() += 1;
        }
        let mut players: Vec<&str> = counts.keys().copied().collect();
        players.sort_by_key(|name| Reverse(counts[name]));
        players
    }
}

impl Entry {
    /// The numbers in its date, which order `2024/1/9`, `2024-01-10` and `2024年1月11日` alike.
    fn date(&self) -> Vec<u64> {
        let date = self.overview.date.as_deref().unwrap_or_default();
        date.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
    }
}
