//! The index of the reviews in a folder.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use yomisuji_board::Color;
use yomisuji_record::Record;
use yomisuji_words::{Language, Words};

use super::deck::Deck;
use super::entry::{self, Entry, date_numbers};
use super::habits::{Appearance, Games, Habit, grouped};
use super::player;
use crate::report::{Bilingual, overview, page};

const FORMAT: &str = "yomisuji-index";
const VERSION: u32 = 2;

/// A page that lists the reviews in a folder, tells what they show of each player, and drills the mistakes.
///
/// The games' pages are all that is stored. An index is made from them, and only spares reading them again.
#[derive(Clone, Debug, Default)]
pub struct Index {
    games: Vec<Entry>,
}

#[derive(Serialize)]
struct IndexJson<'a> {
    format: &'static str,
    version: u32,
    players: Vec<Player<'a>>,
    games: Vec<&'a Entry>,
}

#[derive(Deserialize)]
struct StoredIndex {
    version: u32,
    games: Vec<Entry>,
}

#[derive(Serialize)]
struct Player<'a> {
    /// In games that give no names, the sides stand for players.
    name: Option<&'a str>,
    /// The place of each game in the index, with the player's side.
    games: Vec<(usize, Color)>,
    /// One game shows no habit.
    habits: Vec<Habit>,
}

impl Index {
    /// The index of the pages in a folder, which are given by name and size. `earlier` is the text of the folder's
    /// index, if it has one, and `read` is called for each page that this does not list as it now is. A file that is
    /// no review's page is passed over.
    pub fn of_folder(
        earlier: Option<&str>,
        pages: &[(String, u64)],
        mut read: impl FnMut(&str) -> Option<String>,
    ) -> Index {
        let stored =
            earlier.and_then(|html| serde_json::from_str::<StoredIndex>(page::data_of(html, "games")?).ok());
        let mut games =
            stored.filter(|stored| stored.version == VERSION).map_or(Vec::new(), |stored| stored.games);
        let sizes: HashMap<&str, u64> = pages.iter().map(|(name, bytes)| (name.as_str(), *bytes)).collect();
        games.retain(|game| sizes.get(game.page.as_str()) == Some(&game.bytes));

        let listed: HashSet<String> = games.iter().map(|game| game.page.clone()).collect();
        let mut ids: HashSet<String> = games.iter().map(|game| game.id.clone()).collect();
        let others = pages.iter().filter(|(name, _)| !listed.contains(name));
        let others = others.filter_map(|(name, _)| Entry::read(name, &read(name)?));
        games.extend(others.filter(|game| ids.insert(game.id.clone())));
        Index { games }
    }

    /// Adds the page of a review, which lies in the index's folder under this name. It takes the place of any other
    /// review of the same game. Any other text is passed over.
    pub fn add_page(&mut self, name: &str, html: &str) {
        let Some(entry) = Entry::read(name, html) else { return };
        self.games.retain(|game| game.page != name || game.id == entry.id);
        match self.games.iter_mut().find(|game| game.id == entry.id) {
            Some(earlier) => *earlier = entry,
            None => self.games.push(entry),
        }
    }

    /// Whether a text is the page of an index, of this release or another.
    pub fn is_page(html: &str) -> bool {
        page::data_of(html, "games").is_some()
    }

    /// What tells a game from others, in whatever format it was saved and whatever comments it has since been given.
    pub fn id_of(record: &Record) -> String {
        let players = Color::ALL.map(|side| record.player(side));
        entry::game_id(record.start(), record.moves(), players, overview::date(record))
    }

    /// The [id](Self::id_of) of each game.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.games.iter().map(|game| game.id.as_str())
    }

    /// How many games it has.
    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Whether it has no game.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// The page. It starts with the player of the most games.
    pub fn html(&self, language: Language) -> String {
        let (games, both) = (self.in_order(), Bilingual::new());
        let players = Vec::from_iter(players(&games).iter().map(|all| Player {
            name: name_of(all),
            games: all.iter().map(|game| (game.game, game.side)).collect(),
            habits: if all.len() > 1 { Games { all, both: &both }.habits() } else { Vec::new() },
        }));
        page::INDEX.fill(
            language,
            &page::data("games", &IndexJson { format: FORMAT, version: VERSION, players, games }),
        )
    }

    /// What the games show of the player of the most games, as lines of text with no control character in them.
    pub fn summary(&self, words: &Words) -> String {
        let games = self.in_order();
        let Some(all) = players(&games).into_iter().next() else { return String::new() };
        let side = || words.get(["side-black", "side-white"][all[0].side.index()]);
        let (id, name) =
            name_of(&all).map_or_else(|| ("habits-of-side", side()), |name| ("habits-of", name.to_owned()));
        let habits = Games { all: &all, both: &Bilingual::new() }.habits().into_iter();
        let answers = habits
            .map(|habit| format!("  {}: {}", words.get(habit.title), habit.answer.get(words.language())));
        let lines = [words.format(id, &[("name", &name), ("count", &all.len())])].into_iter().chain(answers);
        Vec::from_iter(lines.map(|line| line.replace(char::is_control, " "))).join("\n")
    }

    /// The problems of the player of the most games, from the latest game back.
    pub fn deck(&self) -> Deck {
        let games = self.in_order();
        let all = players(&games).into_iter().next().unwrap_or_default();
        Deck::new(all.iter().rev().flat_map(|game| game.play().problems.iter().cloned()))
    }

    /// The games by date. One that has none stays after the game that was added before it.
    fn in_order(&self) -> Vec<&Entry> {
        let mut dated = Vec::<(Vec<u64>, &Entry)>::new();
        for game in &self.games {
            let own = Some(date_numbers(game.overview.date.as_deref())).filter(|date| !date.is_empty());
            dated.push((own.or_else(|| Some(dated.last()?.0.clone())).unwrap_or_default(), game));
        }
        dated.sort_by(|a, b| a.0.cmp(&b.0));
        dated.into_iter().map(|(_, game)| game).collect()
    }
}

/// The games of each player, with the player of the most games first, and the nameless sides last.
fn players<'a>(games: &[&'a Entry]) -> Vec<Vec<Appearance<'a>>> {
    let sides = games
        .iter()
        .enumerate()
        .flat_map(|(game, &entry)| Color::ALL.map(|side| Appearance { game, side, entry }));
    let who = |game: &Appearance| game.entry.player(game.side).map(player::key).ok_or(game.side.index());
    let mut players = grouped(sides.map(|game| (who(&game), game)));
    players.sort_by_key(|(who, _)| who.is_err());
    players.into_iter().map(|(_, games)| games).collect()
}

/// A player's name as the latest game spells it.
fn name_of<'a>(games: &[Appearance<'a>]) -> Option<&'a str> {
    games.last().and_then(|game| game.entry.player(game.side)).map(player::name)
}
