//! Files that a run adds to as it goes, and from which it resumes.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use serde_json::Value;

use crate::atomic::folder_of;

/// Opens a file to read and to add to, and keeps what it holds. It creates the file and its folder if need be. The
/// caller makes sure that the file is its own before it adds anything.
///
/// # Errors
/// If the file or its folder cannot be opened or made.
#[allow(clippy::disallowed_methods, reason = "it does not truncate")]
pub fn open_to_extend(path: &Path) -> io::Result<File> {
    fs::create_dir_all(folder_of(path))?;
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Names the first setting in which a run that was saved differs from the one that is asked for now.
///
/// ```
/// use serde_json::json;
///
/// let difference = yomisuji_files::difference(&json!({"play": {"nodes": 500}}), &json!({"play": {"nodes": 900}}));
/// assert_eq!(difference.unwrap(), "play.nodes was 500 and is now 900");
/// ```
pub fn difference(saved: &Value, asked: &Value) -> Option<String> {
    difference_at(&[], saved, asked)
}

fn difference_at(place: &[&str], saved: &Value, asked: &Value) -> Option<String> {
    match (saved, asked) {
        _ if saved == asked => None,
        (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
            old.iter().find_map(|(key, value)| difference_at(&[place, &[key]].concat(), value, &new[key]))
        }
        _ => Some(format!("{} was {saved} and is now {asked}", place.join("."))),
    }
}
