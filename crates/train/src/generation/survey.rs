//! Which shards of a source are there and sound.

use std::path::{Path, PathBuf};

use super::plan::Source;
use crate::data::rescore::copy_in;
use crate::data::selfplay::{self, PlayReport};
use crate::data::shard::{self, Shard};

#[derive(Default)]
pub(super) struct Survey {
    /// Each sound shard, in its copy with the newest scores.
    pub shards: Vec<PathBuf>,
    pub rescored: usize,
    pub games: PlayReport,
    /// The shards that cannot be read.
    pub damaged: Vec<String>,
    /// The shards that are missing or short of games.
    pub lacking: Vec<String>,
}

impl Survey {
    pub fn of(folder: &Path, source: &Source) -> Survey {
        let (root, mut survey) = (folder.join(&source.games), Survey::default());
        let mut expected = Vec::from_iter(
            source.runs.iter().flat_map(|&(seed, games)| selfplay::shards(&root, seed, games)),
        );
        let found = shard::find(&root).unwrap_or_else(|error| {
            survey.lacking.push(error.to_string());
            expected.clear();
            Vec::new()
        });
        for original in &found {
            let copies =
                source.rescored.iter().rev().map(|copy| copy_in(&folder.join(copy), &root, original));
            let games = survey.take_newest(copies, original);
            let planned =
                expected.iter().find(|(path, _)| path == original).map(|(_, numbers)| numbers.len() as u64);
            if let Some((games, planned)) = games.zip(planned).filter(|(games, planned)| games < planned) {
                survey.lacking.push(format!("{}: only {games} of {planned} games", original.display()));
            }
        }
        expected.retain(|(path, _)| !found.contains(path));
        survey.lacking.extend(expected.iter().map(|(path, _)| format!("{}: missing", path.display())));
        survey
    }

    /// Takes the first copy that is sound, or else the original, and counts its games.
    fn take_newest(&mut self, copies: impl Iterator<Item = PathBuf>, original: &Path) -> Option<u64> {
        for path in copies.chain([original.to_owned()]) {
            if !path.exists() {
                self.lacking.push(format!("{}: missing", path.display()));
                continue;
            }
            match Shard::read(&path).and_then(|shard| shard.games()) {
                Ok(games) => {
                    games.iter().for_each(|game| self.games.count(game));
                    self.rescored += usize::from(path != original);
                    self.shards.push(path);
                    return Some(games.len() as u64);
                }
                Err(error) => self.damaged.push(error.to_string()),
            }
        }
        None
    }
}
