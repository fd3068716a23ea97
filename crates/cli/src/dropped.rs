//! Records and networks dropped on the executable. The desktop passes their paths, and no command.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use crate::terminal::{self, words::message};

/// What was dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dropped {
    /// Records, and perhaps a network to review them with.
    Records,
    /// A network alone, which is installed.
    Network,
}

/// Makes `yomisuji FILE...` into `yomisuji review --open FILE...` or `yomisuji network add FILE`, and tells which.
pub fn add_command(arguments: &mut Vec<OsString>, is_command: impl Fn(&str) -> bool) -> Option<Dropped> {
    let is_option = |argument: &OsString| argument.to_string_lossy().starts_with('-');
    let first =
        arguments.get(1).filter(|first| !is_option(first) && !is_command(&first.to_string_lossy()))?;
    // Any other word is a mistyped command, for which clap has a suggestion.
    if Path::new(first).extension().is_none() && !Path::new(first).exists() {
        return None;
    }
    let files = Vec::from_iter(arguments[1..].iter().take_while(|argument| !is_option(argument)));
    let network = files.iter().position(|file| yomisuji_networks::is_network(Path::new(file)));
    let (dropped, command) = match network {
        Some(_) if files.len() == 1 => (Dropped::Network, ["network", "add"]),
        Some(place) => {
            arguments.insert(1 + place, "--eval-file".into());
            (Dropped::Records, ["review", "--open"])
        }
        None => (Dropped::Records, ["review", "--open"]),
    };
    arguments.splice(1..1, command.map(OsString::from));
    Some(dropped)
}

/// Windows closes the console of a drop when the program ends, and its text would go unread.
pub fn hold_window() {
    if cfg!(windows) && io::stdin().is_terminal() {
        terminal::note(message("press-enter", &[]));
        io::stdin().lines().next();
    }
}
