//! Text for people to read.

pub mod causes;
pub mod usage;
pub mod words;

use std::io::{self, Write};

use words::message;
use yomisuji_board::Color;

/// Prints a line. A reader that has gone, as `head` does, is no error.
pub fn print(text: impl std::fmt::Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Prints a line on standard error. If that is closed or full there is nowhere to say so, and the work goes on.
pub fn note(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Prints an error and its causes on standard error.
pub fn report(error: &anyhow::Error) {
    note(plain(&message("error", &[("cause", &causes::describe_all(error))])));
}

/// Prints a remark on standard error.
pub fn remark(text: impl std::fmt::Display) {
    note(plain(&message("note", &[("text", &text)])));
}

/// Text from a record, less the characters that a terminal would obey.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// What people call a side.
pub fn side_name(side: Color) -> String {
    message(["side-black", "side-white"][side.index()], &[])
}
