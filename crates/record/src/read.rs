//! From bytes or text to records.

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;

use crate::decode::decode;
use crate::detect::{Reader, reader_for};
use crate::error::{Error, Fault, Result};
use crate::lines::{Lines, Place};
use crate::record::Record;

/// The games of a file, read one at a time. A faulty game gives an error, and the next is read all the same.
/// There is always at least one item.
///
/// ```
/// use yomisuji_record::Records;
///
/// let text = "PI\n+\n+7776FU\n%TORYO\n/\nPI\n+\n+2726FU\n-8384FU\n";
/// let plies: Vec<usize> = Records::new(text).map(|game| game.unwrap().plies()).collect();
/// assert_eq!(plies, [1, 2]);
/// ```
#[derive(Clone, Debug)]
pub struct Records<'a> {
    text: Cow<'a, str>,
    reader: Reader,
    /// Whether some bytes were not text.
    is_damaged: bool,
    /// Where the next game starts, if there is one.
    next: Option<Place>,
}

impl<'a> Records<'a> {
    /// The largest input, in bytes.
    pub const MAX_SIZE: usize = 128 << 20;
    /// The largest text of one game, in bytes of UTF-8.
    pub const MAX_GAME_SIZE: usize = crate::lines::MAX_GAME_SIZE;

    /// The games of some text. The text alone tells the format: file names are often wrong, or absent.
    pub fn new(text: impl Into<Cow<'a, str>>) -> Records<'a> {
        let text = text.into();
        Records { reader: reader_for(&text), text, is_damaged: false, next: Some(Place::START) }
    }

    /// The games of a file's bytes, in Shift_JIS, UTF-8, EUC-JP, or UTF-16 with a byte-order mark. Without
    /// such a mark, the encoding that a KIF or a CSA file declares is used, if the bytes can be in it.
    ///
    /// # Errors
    /// If there are more than [`MAX_SIZE`](Self::MAX_SIZE) bytes.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Records<'a>> {
        if bytes.len() > Records::MAX_SIZE {
            return Err(Fault::FileTooLarge(Records::MAX_SIZE).into());
        }
        let (text, is_damaged) = decode(bytes);
        Ok(Records { is_damaged, ..Records::new(text) })
    }

    /// The games of a file or a stream.
    ///
    /// # Errors
    /// If the input cannot be read, or has more than [`MAX_SIZE`](Self::MAX_SIZE) bytes.
    pub fn read(input: impl Read) -> Result<Records<'static>> {
        let mut bytes = Vec::new();
        input.take(Records::MAX_SIZE as u64 + 1).read_to_end(&mut bytes)?;
        let Records { text, reader, is_damaged, next } = Records::from_bytes(&bytes)?;
        Ok(Records { text: Cow::Owned(text.into_owned()), reader, is_damaged, next })
    }

    /// Whether every game has been taken. After the first game, it tells whether the input holds only one.
    pub fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    /// The one game that the input holds.
    ///
    /// # Errors
    /// If that game is faulty, or another follows it.
    pub fn only(mut self) -> Result<Record> {
        let record = self.next().ok_or(Fault::Empty)??;
        match self.next {
            Some(place) => Err(Fault::SecondGame.at(place.line)),
            None => Ok(record),
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        let mut lines = Lines::new(&self.text, self.next.take()?);
        if !lines.skip_blanks() {
            return Some(Err(Fault::Empty.into()));
        }
        let mut game = (self.reader)(&mut lines);
        if let Ok(record) = &mut game
            && let Some(line) =
                self.is_damaged.then(|| lines.first_with(char::REPLACEMENT_CHARACTER)).flatten()
        {
            record.warnings.push(Fault::BadBytes.at(line));
        }
        self.next = lines.skip_blanks().then(|| lines.place());
        Some(game)
    }
}

impl Record {
    /// Reads one game from the bytes of a file.
    ///
    /// # Errors
    /// If the file is too large, its game is faulty, or a second game follows.
    pub fn from_bytes(bytes: &[u8]) -> Result<Record> {
        Records::from_bytes(bytes)?.only()
    }
}

/// Reads one game in any format.
impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Record> {
        Records::new(text).only()
    }
}
