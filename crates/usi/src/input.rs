//! The client's lines, and what the session makes of each.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use yomisuji_board::Position;

use crate::protocol::{Command, PartialGo};

/// The longest line, in bytes, without its end.
const MAX_LINE: usize = 1 << 20;

/// A line of the client's.
pub(crate) struct Input {
    pub(crate) text: String,
    /// Whether the line is over the limit, in which case the text is only its start.
    too_long: bool,
}

/// What a line asks of the session. A malformed command keeps its kind where the session must still act on it.
pub(crate) enum Instruction {
    /// A command of the protocol other than `go` and `ponderhit`.
    Command(Command),
    Go(PartialGo),
    PonderHit(PartialGo),
    /// Why the position cannot be played, and the position if it can still be a mate problem.
    BadPosition(String, Option<Box<Position>>),
    /// `eval`: print the evaluation.
    Eval,
    /// `d`: print the board.
    Diagram,
    /// `spsa`: print the tunable constants.
    #[cfg(feature = "tune")]
    Spsa,
    Blank,
    Invalid(String),
}

/// ShogiHome sends UTF-8, and Shogidokoro and ShogiGUI send Shift_JIS. Japanese text in the one is almost
/// never valid in the other.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text.trim_start_matches('\u{feff}')),
        Err(_) => encoding_rs::SHIFT_JIS.decode(bytes).0,
    }
}

impl Input {
    pub(crate) fn new(line: &[u8]) -> Input {
        Input {
            text: decode(&line[..line.len().min(MAX_LINE)]).into_owned(),
            too_long: line.len() > MAX_LINE,
        }
    }

    /// The next line, or `None` at the end of the stream.
    pub(crate) fn read(stream: &mut impl BufRead) -> io::Result<Option<Input>> {
        let mut bytes = Vec::new();
        if stream.take((MAX_LINE + "\r\n".len()) as u64).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let whole = bytes.pop_if(|byte| *byte == b'\n').is_some();
        bytes.pop_if(|byte| *byte == b'\r');
        if bytes.len() > MAX_LINE && !whole {
            stream.skip_until(b'\n')?;
        }
        Ok(Some(Input::new(&bytes)))
    }

    pub(crate) fn instruction(&self) -> Instruction {
        let line = self.text.trim();
        let (word, arguments) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if self.too_long {
            let cause = format!("the line is longer than the limit of {} MiB", MAX_LINE >> 20);
            return match word {
                "position" => Instruction::BadPosition(format!("bad position: {cause}"), None),
                "go" => Instruction::Go(PartialGo { error: Some(cause), ..PartialGo::parse(arguments) }),
                _ => Instruction::Invalid(cause),
            };
        }
        match word {
            "" => Instruction::Blank,
            "go" => Instruction::Go(PartialGo::parse(arguments)),
            "ponderhit" => Instruction::PonderHit(PartialGo::parse(arguments)),
            "eval" => Instruction::Eval,
            "d" => Instruction::Diagram,
            #[cfg(feature = "tune")]
            "spsa" => Instruction::Spsa,
            _ => match line.parse() {
                Ok(command) => Instruction::Command(command),
                Err(error) if word == "position" => {
                    Instruction::BadPosition(error.to_string(), composed(arguments))
                }
                Err(error) => Instruction::Invalid(error.to_string()),
            },
        }
    }
}

/// The position of a `position` command whose board only a composer would set, such as one with two pawns on a file.
fn composed(arguments: &str) -> Option<Box<Position>> {
    let (start, moves) = arguments.split_once("moves").unwrap_or((arguments, ""));
    let mut position = Position::from_composed_sfen(start.trim_start().trim_start_matches("sfen")).ok()?;
    let mut moves = moves.split_whitespace();
    for mv in moves.by_ref().take(Position::MAX_MOVES) {
        position.play(mv.parse().ok()?).ok()?;
    }
    moves.next().is_none().then(|| Box::new(position))
}
