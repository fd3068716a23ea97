//! The file that a run is saved in and resumed from: JSON Lines, a header and then one entry a line.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yomisuji_files::{difference, open_to_extend};

use crate::error::{Error, Result};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(default)]
    setup: Value,
}

/// Why a file cannot be used, before its name is known.
type Refusal = Box<dyn std::error::Error>;

/// A record that is open for more entries. With no file it keeps nothing.
pub(crate) struct Journal(Option<(File, PathBuf)>);

impl Journal {
    /// Opens or creates a record of this kind, and returns the entries that it holds. One of another setup is refused.
    pub fn open<E: DeserializeOwned>(
        path: Option<&Path>,
        kind: &str,
        setup: &impl Serialize,
    ) -> Result<(Journal, Vec<E>)> {
        let Some(path) = path else { return Ok((Journal(None), Vec::new())) };
        let (file, entries) =
            open(path, kind, setup).map_err(|reason| Error::file("use the record", path, reason))?;
        Ok((Journal(Some((file, path.to_owned()))), entries))
    }

    pub fn append(&mut self, entry: &impl Serialize) -> Result<()> {
        let Some((file, path)) = &mut self.0 else { return Ok(()) };
        write_line(file, entry).map_err(|reason| Error::file("write the record", path, reason))
    }
}

fn open<E: DeserializeOwned>(
    path: &Path,
    kind: &str,
    setup: &impl Serialize,
) -> Result<(File, Vec<E>), Refusal> {
    let header =
        Header { format: format!("yomisuji-{kind}"), version: VERSION, setup: serde_json::to_value(setup)? };
    let mut file = open_to_extend(path)?;
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => Refusal::from("another run is writing to it"),
        TryLockError::Error(cause) => cause.into(),
    })?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    if bytes.is_empty() {
        write_line(&mut file, &header)?;
        return Ok((file, Vec::new()));
    }

    let intact = without_torn_entry(&bytes);
    let (saved, entries) = parse(intact, kind)?;
    if let Some(difference) = difference(&json!({ "setup": saved }), &json!({ "setup": header.setup })) {
        return Err(format!("it is of another run: {difference}").into());
    }
    file.set_len(intact.len() as u64)?;
    file.seek(SeekFrom::End(0))?;
    if !intact.ends_with(b"\n") {
        file.write_all(b"\n")?;
    }
    Ok((file, entries))
}

fn write_line(file: &mut File, entry: &impl Serialize) -> Result<(), Refusal> {
    Ok(file.write_all((serde_json::to_string(entry)? + "\n").as_bytes())?)
}

/// The setup and the entries of a record, which may still be growing.
pub(crate) fn read<S: DeserializeOwned, E: DeserializeOwned>(path: &Path, kind: &str) -> Result<(S, Vec<E>)> {
    let read = || -> Result<_, Refusal> {
        let (setup, entries) = parse(without_torn_entry(&fs::read(path)?), kind)?;
        Ok((serde_json::from_value(setup)?, entries))
    };
    read().map_err(|reason| Error::file("read the record", path, reason))
}

/// Leaves out the half of an entry that a run was writing when it was killed.
fn without_torn_entry(bytes: &[u8]) -> &[u8] {
    match bytes.iter().rposition(|&byte| byte == b'\n') {
        Some(end) if serde_json::from_slice::<Value>(&bytes[end..]).is_err_and(|error| error.is_eof()) => {
            &bytes[..=end]
        }
        _ => bytes,
    }
}

fn parse<E: DeserializeOwned>(bytes: &[u8], kind: &str) -> Result<(Value, Vec<E>), Refusal> {
    let text = encoding_rs::UTF_8.decode_with_bom_removal(bytes).0;
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let header = lines.next().and_then(|(_, line)| serde_json::from_str::<Header>(line).ok());
    let Some(Header { version, setup, .. }) =
        header.filter(|header| header.format == format!("yomisuji-{kind}"))
    else {
        return Err(format!("it is not a record of a {kind}").into());
    };
    if version > VERSION {
        return Err(format!("it has version {version}, and this build reads up to {VERSION}").into());
    }
    let entries = lines
        .map(|(number, line)| serde_json::from_str(line).map_err(|error| format!("line {number}: {error}")));
    Ok((setup, entries.collect::<Result<_, _>>()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = r#"{"format":"yomisuji-test","version":1,"setup":{"seed":1}}"#;

    /// Opens a file with this text and adds an entry. Returns all entries, or the error.
    fn extend(text: &str) -> Result<Vec<[u8; 1]>> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        let opened = Journal::open::<[u8; 1]>(Some(file.path()), "test", &serde_json::json!({"seed": 1}));
        opened.inspect_err(|_| assert_eq!(fs::read_to_string(&file).unwrap(), text))?.0.append(&[9])?;
        Ok(read::<Value, _>(file.path(), "test")?.1)
    }

    #[test]
    fn only_a_torn_entry_is_dropped() {
        assert_eq!(extend("").unwrap(), [[9]]);
        for tail in ["\n[1]\n", "\n[1]", "\n[1]\n[2", " \r\n\r\n[1]\r\n "] {
            assert_eq!(extend(&format!("\u{feff}{HEADER}{tail}")).unwrap(), [[1], [9]], "{tail}");
        }
    }

    #[test]
    fn any_other_file_is_refused_and_left_alone() {
        for (text, cause) in [
            ("my notes\n[".to_owned(), "not a record"),
            (HEADER.replace(r#""version":1"#, r#""version":2"#), "version 2"),
            (HEADER.replace(r#""seed":1"#, r#""seed":2"#), "setup.seed was 2 and is now 1"),
            (format!("{HEADER}\n[1\n[2]\n"), "line 2"),
        ] {
            assert!(format!("{:#}", extend(&text).unwrap_err()).contains(cause), "{cause}");
        }
    }

    #[test]
    fn two_runs_cannot_share_a_record() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let open = || Journal::open::<u8>(Some(file.path()), "test", &0);
        let _first = open().unwrap();
        assert!(format!("{:#}", open().err().unwrap()).contains("another run is writing"));
    }
}
