//! Game records: KIF, KI2, CSA and USI's `position` line.
//!
//! rsshogi reads positions, moves and endings (see [`library`]). The modules beside it sort a file's lines, so
//! that a fault has a line number and nothing that the file says is lost.

mod csa;
mod header;
mod kakinoki;
mod ki2;
mod kif;
mod library;
#[cfg(test)]
mod tests;
mod usi;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use yomisuji_board::{Color, Move, Position};

pub use kif::Kif;
use library::Fault;

/// The largest record, in bytes.
const MAX_SIZE: u64 = 16 << 20;
/// The most lines in a record. With [`MAX_SIZE`] it bounds the memory that reading takes.
const MAX_LINES: usize = 1_000_000;

/// The main line of a game, and the whole record as KIF.
pub struct Record {
    /// The position after the last legal move.
    end: Position,
    foul: Option<Foul>,
    kif: Kif,
}

/// An illegal move that ended a game.
pub struct Foul {
    /// The line of the file that holds it, from 1.
    pub line: usize,
    /// The move as the file has it.
    pub text: String,
}

/// A line of a file, with its number from 1.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn error(self, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow::anyhow!("line {}: {cause}", self.number)
    }
}

/// The start of some text, short and safe enough for a message.
fn excerpt(text: &str) -> String {
    text.trim().chars().filter(|c| !c.is_control()).take(40).collect()
}

/// Whether a path stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call an input.
pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

impl Record {
    /// Reads a file, or standard input for `-`. An error begins with the name of the input.
    pub fn open(path: &Path) -> Result<Record> {
        let read =
            || if is_stdin(path) { Record::read(io::stdin()) } else { Record::read(File::open(path)?) };
        read().with_context(|| name_of(path))
    }

    fn read(input: impl Read) -> Result<Record> {
        let mut bytes = Vec::new();
        input.take(MAX_SIZE + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_SIZE, "it is larger than the limit of {} MiB", MAX_SIZE >> 20);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes, true);
        Record::parse(&detector.guess(Some(b"jp"), Utf8Detection::Allow).decode(&bytes).0)
    }

    /// Reads a record of any format. Only the text tells which: file names are often wrong, or absent.
    pub fn parse(text: &str) -> Result<Record> {
        let text = text.replace("\r\n", "\n");
        let lines = (1..).zip(text.split(['\n', '\r'])).map(|(number, text)| Line { number, text });
        let lines: Vec<Line> = lines.take(MAX_LINES + 1).collect();
        ensure!(lines.len() <= MAX_LINES, "it has more lines than the limit of {MAX_LINES}");
        if text.trim().is_empty() {
            bail!("it is empty")
        } else if usi::recognizes(&lines) {
            usi::read(&lines)
        } else if csa::recognizes(&lines) {
            csa::read(&lines)
        } else {
            kakinoki::read(&lines)
        }
    }

    /// The position after the last legal move of the main line, with the moves that led to it.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// The number of legal moves in the main line.
    pub fn plies(&self) -> usize {
        self.kif.plies()
    }

    /// The position after the first `ply` moves, or after all of them if there are fewer.
    pub fn position(&self, ply: usize) -> Position {
        let mut position = self.end.clone();
        for _ in ply..self.plies() {
            position.unmake();
        }
        position
    }

    /// The illegal move that follows the main line, if there is one.
    pub fn foul(&self) -> Option<&Foul> {
        self.foul.as_ref()
    }

    /// A player's name.
    pub fn player(&self, color: Color) -> Option<&str> {
        [["先手", "下手"], ["後手", "上手"]][color.index()].iter().find_map(|key| self.kif.field(key))
    }

    /// The record as KIF, with its comments and branches.
    pub fn kif(&self) -> &Kif {
        &self.kif
    }

    fn new(start: Position, header: Vec<String>) -> Record {
        Record { end: start, foul: None, kif: Kif::new(header) }
    }

    /// Adds a move to the main line, as the KIF line that `write` makes of it in the position before it.
    /// Returns whether it was legal: an illegal move is kept as the foul, so long as no move follows it.
    fn play(
        &mut self,
        line: Line,
        read: impl FnOnce(&Position) -> Result<Move, Fault>,
        write: impl FnOnce(&Position, Move) -> String,
    ) -> Result<bool> {
        if let Some(Foul { line, text }) = &self.foul {
            bail!("line {line}: move {} ({text}) is illegal, and more moves follow it", self.plies() + 1);
        }
        if self.kif.has_ended() {
            return Err(line.error("a move follows the end of the game; a file holds one game"));
        }
        if self.plies() == Position::MAX_MOVES {
            return Err(line.error(format_args!("more moves than the limit of {}", Position::MAX_MOVES)));
        }
        match read(&self.end) {
            Ok(mv) => {
                self.kif.push_move(write(&self.end, mv));
                self.end.make(mv);
            }
            Err(Fault::Illegal) => self.foul = Some(Foul { line: line.number, text: excerpt(line.text) }),
            Err(fault) => return Err(line.error(format_args!("`{}` {fault}", excerpt(line.text)))),
        }
        Ok(self.foul.is_none())
    }

    /// Ends the KIF of a game whose foul is in another notation, and so can only be quoted.
    fn quote_foul(&mut self) {
        if let Some(foul) = &self.foul {
            self.kif.push(format!("*反則手：{}", foul.text));
            self.kif.end(kif::ending_line(self.plies() + 1, "反則負け"));
        }
    }
}
