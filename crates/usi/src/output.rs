//! Writing to the client. All of it is ASCII, which every client reads alike.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::protocol::{Info, Reply};

/// The most characters of a notice. A notice may quote what the client sent, which can be a megabyte.
const MAX_NOTICE: usize = 600;

/// What each line of the log starts with.
const RECEIVED: &str = ">> ";
const SENT: &str = "<< ";
/// The number of bytes at the start of a file that are read to tell whether it is a log.
const LOG_SAMPLE: u64 = 1 << 16;

/// An `info string`.
pub(crate) fn notice(text: impl AsRef<str>) -> Reply {
    let (mut characters, mut ascii) = (text.as_ref().chars(), String::new());
    for character in characters.by_ref().take(MAX_NOTICE) {
        match character {
            ' '..='~' => ascii.push(character),
            _ => ascii.extend(character.escape_default()),
        }
    }
    ascii.extend(characters.next().map(|_| "..."));
    Info { string: Some(ascii), ..Info::default() }.into()
}

/// The client's stream, and the `DebugLogFile`.
pub(crate) struct Output<W> {
    pub(crate) stream: W,
    log_path: String,
    log: Option<File>,
}

impl<W: Write> Output<W> {
    pub(crate) fn new(stream: W) -> Output<W> {
        Output { stream, log_path: String::new(), log: None }
    }

    /// Sends some lines at once.
    pub(crate) fn send(&mut self, replies: impl IntoIterator<Item = Reply>) -> io::Result<()> {
        let text: String = replies.into_iter().map(|reply| format!("{reply}\n")).collect();
        if !text.is_empty() {
            self.stream.write_all(text.as_bytes())?;
            self.stream.flush()?;
        }
        text.lines().for_each(|line| self.log(SENT, line));
        Ok(())
    }

    pub(crate) fn log_input(&mut self, line: &str) {
        self.log(RECEIVED, line);
    }

    /// Adds to the end of this file from now on, or to none if the path is empty.
    pub(crate) fn log_to(&mut self, path: &str) -> io::Result<()> {
        if self.log_path != path {
            (self.log_path, self.log) = (path.to_owned(), None);
            self.log = (!path.is_empty()).then(|| open_log(Path::new(path))).transpose()?;
        }
        Ok(())
    }

    /// A full disk must not lose a game, so a log that fails is only closed.
    fn log(&mut self, direction: &str, line: &str) {
        self.log.take_if(|log| log.write_all(format!("{direction}{line}\n").as_bytes()).is_err());
    }
}

/// Opens a new file, or an earlier log. Any other may be a record or a network that was picked by mistake.
fn open_log(path: &Path) -> io::Result<File> {
    let mut sample = Vec::new();
    // A terminal or a pipe holds nothing to spoil, and reading it would wait.
    if path.is_file() {
        File::open(path)?.take(LOG_SAMPLE).read_to_end(&mut sample)?;
    }
    // The sample may end within the mark of its last line.
    let is_logged = |line: &[u8]| {
        [RECEIVED, SENT].iter().any(|mark| mark.bytes().zip(line).all(|(wanted, &byte)| wanted == byte))
    };
    if !sample.split_inclusive(|&byte| byte == b'\n').all(is_logged) {
        return Err(io::Error::other("it is not a log, so it is left alone; name a new file"));
    }
    File::options().append(true).create(true).open(path)
}
