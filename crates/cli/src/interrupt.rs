//! Ctrl-C in a batch. The user gets a message and the exit status is not 0, so that no script takes a part for the whole.

use std::sync::Arc;

use anyhow::Result;
use yomisuji_files::Writer;
use yomisuji_player::Handle;

use crate::terminal::{self, words::message};

/// What shells report for a program that Ctrl-C has ended.
const STATUS: i32 = 130;

/// From now on Ctrl-C ends the program, as soon as no file is being written.
pub fn exit_between_writes(writer: &Arc<Writer>) -> Result<()> {
    let writer = Arc::clone(writer);
    Ok(ctrlc::set_handler(move || {
        let _paused = writer.pause();
        exit()
    })?)
}

/// From now on Ctrl-C stops the searches of these handles, so that the caller can save its work and then [`exit`].
pub fn stop_on_ctrl_c(handles: Vec<Handle>) -> Result<()> {
    Ok(ctrlc::set_handler(move || handles.iter().for_each(Handle::stop))?)
}

/// Ends a batch that was interrupted.
pub fn exit() -> ! {
    let terminal = console::Term::stderr();
    // A progress bar may be on the line.
    if terminal.is_term() {
        let _ = terminal.clear_line();
    }
    terminal::note(message("interrupted", &[]));
    std::process::exit(STATUS)
}
