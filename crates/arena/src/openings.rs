//! The positions that games start from.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use yomisuji_board::{Position, Rules};
use yomisuji_player::Starts;

use crate::error::{Error, Result};

/// The starting position of each pair of games, which depends only on the pair's number.
#[derive(Clone)]
#[doc(alias = "book")]
pub struct Openings {
    pub(crate) seed: u64,
    /// The number of openings before they repeat, if they come from a file.
    pub count: Option<usize>,
    /// A checksum that tells one list of openings from another, if they have one.
    pub checksum: Option<u32>,
    make: Arc<dyn Fn(usize) -> Position + Send + Sync>,
}

impl Openings {
    /// Openings of twelve random plies that neither win nor offer material.
    pub fn random(seed: u64) -> Openings {
        Openings::from_fn(seed, None, move |number| {
            Starts::calm(random_stream(seed, number, "opening")).next().expect("most tries succeed")
        })
    }

    /// The openings that `make` gives for a pair's number, with a checksum of any data that it draws from. A record
    /// resumes only with the same seed and checksum, and the same openings for the pairs that it holds.
    pub fn from_fn(
        seed: u64,
        checksum: Option<u32>,
        make: impl Fn(usize) -> Position + Send + Sync + 'static,
    ) -> Openings {
        Openings { seed, count: None, checksum, make: Arc::new(make) }
    }

    /// The lines of a file, shuffled by the seed. Each is as it follows USI's `position`, or a bare SFEN.
    /// Blank lines and those that begin with `#` are skipped.
    ///
    /// # Errors
    /// If the file cannot be read or has no opening, or a line is not a game that goes on by these rules.
    pub fn read(path: &Path, seed: u64, rules: Rules) -> Result<Openings> {
        let refuse = |reason: String| Error::file("read the openings", path, reason);
        let bytes = fs::read(path).map_err(|cause| refuse(cause.to_string()))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let mut lines = Vec::new();
        for (number, line, opening) in Starts::parse(&text) {
            let opening = opening.map_err(|error| refuse(format!("line {number}: {error}")))?;
            if let Some(outcome) = opening.outcome(rules) {
                return Err(refuse(format!("line {number}: the game is already over: {outcome:?}")));
            }
            lines.push(line.to_owned());
        }
        if lines.is_empty() {
            return Err(refuse("it holds no opening".to_owned()));
        }
        lines.shuffle(&mut StdRng::seed_from_u64(seed));
        let (count, checksum) = (lines.len(), crc32fast::hash(lines.join("\n").as_bytes()));
        // The lines stay text, because a position takes kilobytes.
        let make = move |number: usize| Position::from_usi(&lines[number % count]).expect("it was checked");
        Ok(Openings { seed, count: Some(count), checksum: Some(checksum), make: Arc::new(make) })
    }

    /// The opening of the pair of this number.
    pub fn get(&self, number: usize) -> Position {
        (self.make)(number)
    }
}

impl fmt::Debug for Openings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Openings").field("seed", &self.seed).field("count", &self.count).finish()
    }
}

/// Random numbers that depend on nothing but the arguments, so that neither the number of jobs nor an
/// interruption changes what is played.
pub(crate) fn random_stream(seed: u64, number: usize, purpose: &str) -> StdRng {
    let parts = [seed, number as u64, crc32fast::hash(purpose.as_bytes()).into(), 0];
    StdRng::from_seed(
        parts.map(u64::to_le_bytes).as_flattened().try_into().expect("four words of eight bytes"),
    )
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn read(bytes: &[u8]) -> Result<Openings> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        Openings::read(file.path(), 1, Rules::default())
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let clean = read(b"startpos moves 7g7f\n4k4/9/9/9/9/9/9/9/4K4 b G 1\n").unwrap().checksum;
        let untidy = "\u{feff}startpos moves 7g7f \r\n\r\n# a comment\r\n4k4/9/9/9/9/9/9/9/4K4 b G 1";
        let utf16: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!([untidy.as_bytes(), &utf16].map(|bytes| read(bytes).unwrap().checksum), [clean; 2]);
    }

    #[test]
    fn a_bad_file_is_refused_with_the_cause() {
        for (bytes, cause) in [
            (&b"\n"[..], "holds no opening"),
            (b"startpos\n\nstartpos moves 7g7a", "line 3: move 1 (7g7a) is illegal"),
            (b"4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1", "line 1: the game is already over"),
        ] {
            assert!(format!("{:#}", read(bytes).err().unwrap()).contains(cause), "{cause}");
        }
    }

    #[test]
    fn random_openings_depend_on_seed_and_number_alone() {
        let key = |seed, number| Openings::random(seed).get(number).key();
        let keys: HashSet<u64> = (0..4).flat_map(|number| [key(1, number), key(2, number)]).collect();
        assert_eq!(keys.len(), 8);
        assert!(keys.contains(&key(1, 3)));
    }
}
