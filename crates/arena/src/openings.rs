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
    seed: u64,
    source: Source,
}

#[derive(Clone)]
enum Source {
    /// The lines of a file, checked and shuffled. They stay text because a position takes kilobytes.
    Listed(Arc<[String]>),
    /// A function, and perhaps a checksum of what it draws from.
    Made(Arc<dyn Fn(usize) -> Position + Send + Sync>, Option<u32>),
}

impl Openings {
    /// Openings of twelve random plies that neither win nor offer material.
    pub fn random(seed: u64) -> Openings {
        Openings::from_fn(seed, move |number| {
            Starts::calm(random_stream(seed, number, "opening")).next().expect("most tries succeed")
        })
    }

    /// The openings that `make` gives for a pair's number. A record resumes only with the same `seed`, and the same
    /// openings for the pairs that it holds.
    pub fn from_fn(seed: u64, make: impl Fn(usize) -> Position + Send + Sync + 'static) -> Openings {
        Openings { seed, source: Source::Made(Arc::new(make), None) }
    }

    /// Like [`from_fn`](Self::from_fn), for a function that draws from data with this checksum. A record resumes only
    /// with the same checksum.
    pub fn drawn_from(
        checksum: u32,
        seed: u64,
        make: impl Fn(usize) -> Position + Send + Sync + 'static,
    ) -> Openings {
        Openings { seed, source: Source::Made(Arc::new(make), Some(checksum)) }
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
        Ok(Openings { seed, source: Source::Listed(lines.into()) })
    }

    /// The number of openings before they repeat, if they come from a file.
    pub fn count(&self) -> Option<usize> {
        if let Source::Listed(lines) = &self.source { Some(lines.len()) } else { None }
    }

    /// The opening of the pair of this number.
    pub fn get(&self, number: usize) -> Position {
        match &self.source {
            Source::Listed(lines) => {
                Position::from_usi(&lines[number % lines.len()]).expect("checked when it was read")
            }
            Source::Made(make, _) => make(number),
        }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// A checksum that tells one list of openings from another, if they have one.
    pub fn checksum(&self) -> Option<u32> {
        match &self.source {
            Source::Listed(lines) => Some(crc32fast::hash(lines.join("\n").as_bytes())),
            Source::Made(_, checksum) => *checksum,
        }
    }
}

impl fmt::Debug for Openings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Openings").field("seed", &self.seed).field("count", &self.count()).finish()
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
        let clean = read(b"startpos moves 7g7f\n4k4/9/9/9/9/9/9/9/4K4 b G 1\n").unwrap().checksum();
        let untidy = "\u{feff}startpos moves 7g7f \r\n\r\n# a comment\r\n4k4/9/9/9/9/9/9/9/4K4 b G 1";
        let utf16: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!([untidy.as_bytes(), &utf16].map(|bytes| read(bytes).unwrap().checksum()), [clean; 2]);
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
