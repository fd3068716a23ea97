//! Shards: files of games, each game framed and checksummed so that a killed writer spoils nothing.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use yomisuji_files::{Placement, Seal, open_to_extend};

use crate::data::game::{HEAD_BYTES, PLY_BYTES, ScoredGame};
use crate::error::{Error, Result};
use crate::files::{self, read_at_most, take};

pub(crate) const EXTENSION: &str = "shard";
/// The magic number, then the version.
pub(crate) const HEADER: &[u8; 12] = b"YOMISHRD\x01\0\0\0";
const MAGIC_LENGTH: usize = 8;
const MAX_BYTES: u64 = 64 << 20;

#[cfg(test)]
thread_local! {
    /// How many shards this thread has read.
    pub(crate) static READS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// The bytes of one game in a shard.
pub(crate) fn encode(game: &ScoredGame) -> Vec<u8> {
    let payload = game.to_bytes();
    let length = u16::try_from(payload.len()).expect("games are cut at MAX_PLIES");
    // The length is written twice, so that damage to it is not mistaken for an unfinished write.
    [&length.to_le_bytes()[..], &(!length).to_le_bytes(), &crc32fast::hash(&payload).to_le_bytes(), &payload]
        .concat()
}

/// A game that is not yet decoded.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    path: &'a Path,
    offset: usize,
    payload: &'a [u8],
    pub checksum: u32,
}

impl Frame<'_> {
    pub fn game(&self) -> Result<ScoredGame> {
        let intact = crc32fast::hash(self.payload) == self.checksum;
        intact
            .then(|| ScoredGame::from_bytes(self.payload))
            .flatten()
            .ok_or_else(|| self.damaged("wrong checksum or layout"))
    }

    /// The number of plies in the game, found without decoding it.
    pub fn plies(&self) -> usize {
        self.payload.len().saturating_sub(HEAD_BYTES) / PLY_BYTES
    }

    pub fn damaged(&self, reason: impl std::fmt::Display) -> Error {
        Error::file(self.path, format!("the game at byte {} is damaged: {reason}", self.offset))
    }
}

pub(crate) struct Shard {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Shard {
    pub fn read(path: &Path) -> Result<Shard> {
        #[cfg(test)]
        READS.set(READS.get() + 1);
        let bytes = read_at_most(path, MAX_BYTES)?;
        // A writer that was killed at once leaves part of a header, and no games.
        if bytes.starts_with(HEADER) || HEADER.starts_with(&bytes) {
            Ok(Shard { path: path.to_owned(), bytes })
        } else if bytes.starts_with(&HEADER[..MAGIC_LENGTH]) {
            Err(Error::file(path, "this shard's version is newer than this program"))
        } else {
            Err(Error::file(path, "not a shard of games"))
        }
    }

    pub fn games(&self) -> Result<Vec<ScoredGame>> {
        self.frames()?.iter().map(Frame::game).collect()
    }

    /// The whole frames. An unfinished one at the end is left out.
    pub fn frames(&self) -> Result<Vec<Frame<'_>>> {
        let mut frames = Vec::new();
        let mut rest = self.bytes.get(HEADER.len()..).unwrap_or_default();
        loop {
            let offset = self.bytes.len() - rest.len();
            let Some([a, b, not_a, not_b, checksum @ ..]) = take::<8>(&mut rest) else { return Ok(frames) };
            let mut frame =
                Frame { path: &self.path, offset, payload: &[], checksum: u32::from_le_bytes(checksum) };
            if [a, b] != [!not_a, !not_b] {
                return Err(frame.damaged("wrong length"));
            }
            let Some(payload) = rest.split_off(..usize::from(u16::from_le_bytes([a, b]))) else {
                return Ok(frames);
            };
            frame.payload = payload;
            frames.push(frame);
        }
    }
}

/// Creates or reopens a shard to append [encoded](encode) games to, and gives the games that it already holds.
pub(crate) fn open_to_append(path: &Path) -> Result<(File, Vec<ScoredGame>)> {
    let io = Error::io(path);
    let mut file = open_to_extend(path).map_err(&io)?;
    let shard = Shard::read(path)?;
    let games = shard.games()?;
    let end = shard.frames()?.last().map_or(HEADER.len(), |last| last.offset + 8 + last.payload.len());
    if end != shard.bytes.len() {
        file.write_all(HEADER).and_then(|()| file.set_len(end as u64)).map_err(&io)?;
    }
    file.seek(SeekFrom::End(0)).map_err(&io)?;
    Ok((file, games))
}

/// The shards that `path` names: itself, or those in and below a folder, in order of name.
pub(crate) fn find(path: &Path) -> Result<Vec<PathBuf>> {
    files::find(path, EXTENSION)
}

/// A checksum of the games and scores in these shards.
pub(crate) fn checksum(shards: &[PathBuf]) -> Result<u32> {
    let mut hasher = crc32fast::Hasher::new();
    for path in shards {
        hasher.update(&Shard::read(path)?.bytes);
    }
    Ok(hasher.finalize())
}

/// The seal of a file that is made from the shards with this checksum, in the way that `recipe` names.
pub(crate) fn seal(recipe: &str, checksum: u32) -> Seal {
    Seal::new(Placement::Beside, [format!("{recipe} {checksum}")])
}

#[cfg(test)]
mod tests {
    use std::fs;

    use yomisuji_board::{Color, Position};

    use super::*;
    use crate::data::game::ScoredMove;

    fn game(number: u32) -> ScoredGame {
        let plies = vec![
            ScoredMove { mv: "7g7f".parse().ok(), score: None },
            ScoredMove { mv: None, score: Some(-35) },
        ];
        let game = ScoredGame::unfinished(number, &Position::startpos(), Some(Color::White), plies);
        ScoredGame { is_finished: true, ..game }
    }

    fn two_games() -> Vec<u8> {
        [HEADER.to_vec(), encode(&game(0)), encode(&game(1))].concat()
    }

    #[test]
    fn a_shard_cut_anywhere_keeps_its_whole_games_and_grows_again() {
        let folder = tempfile::tempdir().unwrap();
        let (path, bytes) = (folder.path().join("a.shard"), two_games());
        for length in 0..=bytes.len() {
            fs::write(&path, &bytes[..length]).unwrap();
            let (mut file, games) = open_to_append(&path).unwrap();
            assert_eq!(
                games,
                [game(0), game(1)][..length.saturating_sub(HEADER.len()) / encode(&game(0)).len()]
            );
            (games.len() as u32..2).for_each(|number| file.write_all(&encode(&game(number))).unwrap());
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }

    #[test]
    fn a_damaged_shard_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.shard");
        for index in 0..two_games().len() {
            let mut bytes = two_games();
            bytes[index] ^= 0x40;
            fs::write(&path, &bytes).unwrap();
            assert!(matches!(open_to_append(&path), Err(Error::File { .. })), "byte {index}");
            assert_eq!(fs::read(&path).unwrap(), bytes);
        }
    }
}
