//! YaneuraOu's two files of options.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use yomisuji_eval::Network;

use super::Options;
use crate::input::decode;
use crate::protocol::{OptionKind, Reply};

/// No list of options is longer.
const MAX_LEN: u64 = 64 << 10;

pub(crate) struct OptionsFile {
    name: &'static str,
    /// Each option's name and value.
    pub(super) values: Vec<(String, String)>,
}

impl OptionsFile {
    pub(crate) const ENGINE: &str = "engine_options.txt";

    /// The engine's file. One that does not exist is empty.
    pub(crate) fn read(path: &Path) -> io::Result<OptionsFile> {
        let mut bytes = Vec::new();
        if path.exists() && File::open(path)?.take(MAX_LEN + 1).read_to_end(&mut bytes)? as u64 > MAX_LEN {
            return Err(io::Error::other(format!("it is over the limit of {} KiB", MAX_LEN >> 10)));
        }
        let values = decode(&bytes).split(['\r', '\n']).filter_map(name_and_value).collect();
        Ok(OptionsFile { name: OptionsFile::ENGINE, values })
    }

    /// What the file beside a network has for the engine. The network has taken its own settings.
    pub(crate) fn beside(network: &Network) -> OptionsFile {
        let values = network.engine_options().map(|(name, value)| (name.to_owned(), value.to_owned()));
        OptionsFile { name: "eval_options.txt", values: values.collect() }
    }

    /// A remark on one of its lines, under the file's name.
    pub(super) fn notice(&self, remark: &str) -> String {
        format!("{}: {remark}", self.name)
    }
}

/// All that a session warns of when it loads `network`: what the loader had to assume, and each line of
/// `eval_options.txt` that is refused, which may be a misspelt setting. It is for the binary, and not stable.
pub fn network_warnings(network: &Network) -> Vec<String> {
    let (file, mut options) = (OptionsFile::beside(network), Options::new());
    let refused = file.values.iter().filter_map(|(name, value)| options.set(name, value).err());
    network.warnings().map(str::to_owned).chain(refused.map(|cause| file.notice(&cause))).collect()
}

/// Reads `NAME VALUE`, `NAME = VALUE`, or a declaration `option name NAME type TYPE default VALUE`.
fn name_and_value(line: &str) -> Option<(String, String)> {
    let line = Some(line.trim()).filter(|line| line.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    if let Ok(Reply::Option(option)) = line.parse() {
        let value = match option.kind {
            OptionKind::Check(default) => default.to_string(),
            OptionKind::Spin { default, .. } => default.to_string(),
            OptionKind::Combo { default, .. }
            | OptionKind::String(default)
            | OptionKind::Filename(default) => default,
            OptionKind::Button => return None,
        };
        return Some((option.name, value));
    }
    let (name, value) = line.split_once(|c: char| c == '=' || c.is_whitespace()).unwrap_or((line, ""));
    Some((name.to_owned(), value.trim_start().trim_start_matches('=').trim_start().to_owned()))
}
