//! Records dropped on the executable. The desktop passes their paths, and no command.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use crate::terminal::{self, words::message};

/// Makes `yomisuji FILE...` into `yomisuji review --open FILE...`, and tells whether it did.
pub fn add_command(arguments: &mut Vec<OsString>, is_command: impl Fn(&str) -> bool) -> bool {
    let is_drop = arguments.get(1).is_some_and(|first| {
        let (word, path) = (first.to_string_lossy(), Path::new(first));
        // Any other word is a mistyped command, for which clap has a suggestion.
        !word.starts_with('-') && !is_command(&word) && (path.extension().is_some() || path.exists())
    });
    if is_drop {
        arguments.splice(1..1, ["review".into(), "--open".into()]);
    }
    is_drop
}

/// Windows closes the console of a drop when the program ends, and an error would go unread.
pub fn hold_window() {
    if cfg!(windows) && io::stdin().is_terminal() {
        terminal::note(message("press-enter", &[]));
        io::stdin().lines().next();
    }
}
