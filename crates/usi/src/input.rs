//! Reading the client's lines on a thread of their own, so that a search never keeps them waiting.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Sender};
use std::thread;

/// The longest line, in bytes, without its end.
pub(crate) const MAX_LINE: usize = 1 << 20;

pub(crate) enum Input {
    Line(String),
    /// The start of a line that is over the limit.
    TooLong(String),
    End(io::Result<()>),
}

/// Reads one line each time it is asked to, so a client that floods the engine fills no queue.
pub(crate) struct Reader(Sender<()>);

impl Reader {
    /// The thread is never joined, since a read cannot be interrupted. It ends when its read returns.
    pub(crate) fn spawn(
        input: impl Read + Send + 'static,
        deliver: impl Fn(Input) + Send + 'static,
    ) -> io::Result<Reader> {
        let (sender, requests) = mpsc::channel();
        let mut input = BufReader::new(input);
        thread::Builder::new().spawn(move || {
            for () in requests {
                deliver(read_line(&mut input).unwrap_or_else(|error| Input::End(Err(error))));
            }
        })?;
        Ok(Reader(sender))
    }

    pub(crate) fn request(&self) {
        self.0.send(()).expect("the reader lives as long as it is asked");
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Input> {
    let mut bytes = Vec::new();
    if input.take((MAX_LINE + "\r\n".len()) as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(Input::End(Ok(())));
    }
    let whole = bytes.pop_if(|byte| *byte == b'\n').is_some();
    bytes.pop_if(|byte| *byte == b'\r');
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
    if bytes.len() <= MAX_LINE {
        return Ok(Input::Line(text));
    }
    if !whole {
        input.skip_until(b'\n')?;
    }
    Ok(Input::TooLong(text))
}
