//! The positions that games start from.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use yomisuji_board::{Position, Rules};

/// The length of a made opening.
const PLIES: usize = 12;

pub enum Openings {
    /// The lines of a file, checked and shuffled. They stay text because a position takes kilobytes.
    Listed(Vec<String>),
    Made {
        seed: u64,
    },
}

impl Openings {
    pub fn read(path: &Path, seed: u64, rules: Rules) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if !line.is_empty() && !line.starts_with('#') {
                check(line, rules).with_context(|| format!("{}, line {number}", path.display()))?;
                lines.push(line.to_owned());
            }
        }
        ensure!(!lines.is_empty(), "{} holds no opening", path.display());
        lines.shuffle(&mut StdRng::seed_from_u64(seed));
        Ok(Self::Listed(lines))
    }

    /// Tells one list of openings from another.
    pub fn checksum(&self) -> Option<u32> {
        match self {
            Self::Listed(lines) => Some(crc32fast::hash(lines.join("\n").as_bytes())),
            Self::Made { .. } => None,
        }
    }

    /// The opening of a pair of games.
    pub fn get(&self, number: usize) -> Position {
        match self {
            Self::Listed(lines) => {
                if number == lines.len() {
                    eprintln!(
                        "warning: the {number} openings are used up; games that repeat add no evidence"
                    );
                }
                Position::from_usi(&lines[number % lines.len()]).expect("checked when it was read")
            }
            Self::Made { seed } => make(&mut random_stream(*seed, number, "opening")),
        }
    }
}

/// Random numbers that depend on nothing but the arguments, so that neither the number of jobs nor an
/// interruption changes what is played.
pub fn random_stream(seed: u64, number: usize, purpose: &str) -> StdRng {
    let parts = [seed, number as u64, crc32fast::hash(purpose.as_bytes()).into(), 0];
    StdRng::from_seed(
        parts.map(u64::to_le_bytes).as_flattened().try_into().expect("four words of eight bytes"),
    )
}

fn check(line: &str, rules: Rules) -> Result<()> {
    let outcome = Position::from_usi(line)?.outcome(rules);
    outcome.map_or(Ok(()), |outcome| anyhow::bail!("the game is already over: {outcome:?}"))
}

/// Random moves that neither win nor offer material.
fn make(random: &mut StdRng) -> Position {
    loop {
        let mut position = Position::startpos();
        for _ in 0..PLIES {
            let mut moves = position.legal_moves();
            moves.retain(|mv| position.exchange_at_least(mv, 0) && !position.exchange_at_least(mv, 1));
            moves.choose(random).map(|&mv| position.make(mv));
        }
        if position.legal_moves().iter().all(|&mv| !position.exchange_at_least(mv, 1)) {
            return position;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn read(bytes: &[u8]) -> Result<Openings> {
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, bytes)?;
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
    fn made_openings_depend_on_seed_and_number_alone() {
        let key = |seed, number| Openings::Made { seed }.get(number).key();
        let keys: HashSet<u64> = (0..4).flat_map(|number| [key(1, number), key(2, number)]).collect();
        assert_eq!(keys.len(), 8);
        assert!(keys.contains(&key(1, 3)));
    }
}
