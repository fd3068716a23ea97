//! Seals: the proof that Yomisuji wrote a file, that it has not changed, and what it is about.
//!
//! A seal is one line: `yomisuji-seal 1`, the XXH64 of the file without that line, and the XXH64 of each subject.
//! A CRC would not do: it is the same for all files that end in their own CRC, as networks do.

use std::collections::BTreeSet;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use twox_hash::XxHash64;

use crate::error::Obstacle;

const VERSION: &str = "1";
/// The size of the largest file that can hold a seal.
const MAX_BYTES: u64 = 1 << 30;

/// Where the seal of a file stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// In a comment after the first line of a KIF, which names the encoding.
    Kif,
    /// In a `meta` element of a page, after the line that names the encoding.
    Html,
    /// In a comment after the first line of a picture.
    Svg,
    /// In a file of its own, with `.seal` added to the name, for a format that has no comments.
    Beside,
}

impl Placement {
    /// What stands before and after the numbers of a seal.
    fn delimiters(self) -> (&'static str, &'static str) {
        match self {
            Placement::Kif => ("# yomisuji-seal ", "\r\n"),
            Placement::Html => ("<meta name=\"yomisuji-seal\" content=\"", "\">\n"),
            Placement::Svg => ("<!-- yomisuji-seal ", " -->\n"),
            Placement::Beside => ("yomisuji-seal ", "\n"),
        }
    }

    /// How many bytes of a file come before its seal.
    fn offset(self, bytes: &[u8]) -> usize {
        let start: &[u8] = if self == Placement::Html { b"<meta charset" } else { b"" };
        lines(bytes).find(|(_, line)| line.starts_with(start)).map_or(0, |(offset, line)| offset + line.len())
    }
}

/// A line in or beside a file that says what the file is about. It lets a later output about the same subject replace
/// the file.
#[derive(Clone, Debug)]
pub struct Seal {
    placement: Placement,
    subjects: BTreeSet<u64>,
    supersedes: bool,
}

impl Seal {
    /// A seal for a file about these games, problems or runs, each given by any bytes that tell it from others. Most
    /// files have one subject. A list of games has many, and may replace a list of some of them.
    pub fn new(placement: Placement, subjects: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Seal {
        let subjects = subjects.into_iter().map(|subject| hash(subject.as_ref())).collect();
        Seal { placement, subjects, supersedes: false }
    }

    /// Lets the file replace an unchanged sealed one about any subject. It is for a list that has taken in the one that
    /// it replaces.
    #[must_use]
    pub fn superseding(self) -> Seal {
        Seal { supersedes: true, ..self }
    }

    /// The file that holds the seal of `path`, unless `path` holds it itself.
    pub(crate) fn file_beside(&self, path: &Path) -> Option<PathBuf> {
        (self.placement == Placement::Beside).then(|| path.with_added_extension("seal"))
    }

    /// The seal of content with this checksum.
    pub(crate) fn line(&self, checksum: u64) -> String {
        let (before, after) = self.placement.delimiters();
        let subjects: String = self.subjects.iter().map(|subject| format!(" {subject:016x}")).collect();
        format!("{before}{VERSION} {checksum:016x}{subjects}{after}")
    }

    /// The content with its seal in it, if that is where the seal stands.
    pub(crate) fn embed(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let (head, tail) = bytes.split_at(self.placement.offset(bytes));
        let embed = || [head, self.line(hash(bytes)).as_bytes(), tail].concat();
        (self.placement != Placement::Beside).then(embed)
    }

    /// What keeps a file with this seal from replacing the one at `path`.
    pub(crate) fn obstacle(&self, path: &Path) -> io::Result<Option<Obstacle>> {
        let beside = self.file_beside(path);
        let Some(Found { checksum, subjects, rest }) =
            Found::read(beside.as_deref().unwrap_or(path), self.placement)
        else {
            return Ok(Some(Obstacle::Exists));
        };
        let actual = if beside.is_some() { checksum_of(path)? } else { hash(&rest) };
        Ok(if actual != checksum {
            Some(Obstacle::Edited)
        } else if !self.supersedes && !subjects.is_subset(&self.subjects) {
            Some(Obstacle::OtherSubject)
        } else {
            None
        })
    }
}

/// Whether a file holds a seal for the file beside it, and nothing else.
pub(crate) fn is_seal_file(path: &Path) -> bool {
    Found::read(path, Placement::Beside).is_some_and(|found| found.rest.is_empty())
}

fn hash(bytes: &[u8]) -> u64 {
    XxHash64::oneshot(0, bytes)
}

/// The checksum of a file of any size.
pub(crate) fn checksum_of(path: &Path) -> io::Result<u64> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), XxHash64::default());
    while let block @ [_, ..] = file.fill_buf()? {
        let length = block.len();
        hasher.write(block);
        file.consume(length);
    }
    Ok(hasher.finish())
}

/// A seal as a file holds it.
struct Found {
    checksum: u64,
    subjects: BTreeSet<u64>,
    /// The file without the seal.
    rest: Vec<u8>,
}

impl Found {
    /// A file that cannot be read has no seal, and nor has one whose seal is of a later version.
    fn read(path: &Path, placement: Placement) -> Option<Found> {
        let mut rest = Vec::new();
        File::open(path).ok()?.take(MAX_BYTES).read_to_end(&mut rest).ok()?;
        let (before, after) = placement.delimiters();
        let (offset, line) = lines(&rest).find(|(_, line)| line.starts_with(before.as_bytes()))?;
        // An editor may have changed the ends of the lines, and the checksum will then say so.
        let text = str::from_utf8(&line[before.len()..]).ok()?.trim_end().strip_suffix(after.trim_end())?;
        let mut words = text.split(' ');
        words.next().filter(|&version| version == VERSION)?;
        let mut numbers = words.map(|word| u64::from_str_radix(word, 16).ok());
        let (checksum, subjects) = (numbers.next()??, numbers.collect::<Option<_>>()?);
        rest.drain(offset..offset + line.len());
        Some(Found { checksum, subjects, rest })
    }
}

/// Each line with its end, and where it starts.
fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    bytes.split_inclusive(|&byte| byte == b'\n').scan(0, |offset, line| {
        let start = *offset;
        *offset += line.len();
        Some((start, line))
    })
}
