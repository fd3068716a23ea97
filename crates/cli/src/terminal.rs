//! Text for people to read.

pub mod words;

use std::io::{self, Write};

use words::message;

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
    let describe = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref().map(io::Error::kind)
    {
        Some(io::ErrorKind::NotFound) => message("no-such-file", &[]),
        Some(io::ErrorKind::PermissionDenied) => message("permission-denied", &[]),
        _ => cause.to_string(),
    };
    let cause = error.chain().map(describe).collect::<Vec<_>>().join(": ");
    note(plain(&message("error", &[("cause", &cause)])));
}

/// Text from a record, less the characters that a terminal would obey.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A count with its noun: `1 move`, `2 moves`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
