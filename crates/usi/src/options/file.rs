//! The options in `engine_options.txt` and `eval_options.txt`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use yomisuji_eval::options::{self, MAX_BYTES};
use yomisuji_eval::{Network, NetworkWarning};

use super::Options;

pub(crate) struct OptionsFile {
    pub(super) name: &'static str,
    /// Each option's name and value.
    pub(super) values: Vec<(String, String)>,
}

impl OptionsFile {
    pub(crate) const ENGINE: &str = "engine_options.txt";

    /// Reads the engine's file. A file that does not exist counts as empty.
    pub(crate) fn read(path: &Path) -> io::Result<OptionsFile> {
        let mut bytes = Vec::new();
        if path.exists() && File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_BYTES
        {
            return Err(io::Error::other(format!("it is over the limit of {} KiB", MAX_BYTES >> 10)));
        }
        Ok(OptionsFile { name: OptionsFile::ENGINE, values: options::read(&bytes) })
    }

    /// The options for the engine in the file beside `network`. The network has taken its own settings already.
    pub(crate) fn beside(network: &Network) -> OptionsFile {
        OptionsFile { name: "eval_options.txt", values: network.engine_options().to_vec() }
    }
}

/// Every warning that a session gives when it loads `network`.
///
/// These are the network's own [`warnings`](Network::warnings), and one for each line of its `eval_options.txt` that
/// the engine refuses, which may be a misspelt setting.
pub fn network_warnings(network: &Network) -> Vec<NetworkWarning> {
    let mut options = Options::new();
    let refused = network.engine_options().iter().filter_map(|(name, value)| options.set(name, value).err());
    network.warnings().iter().cloned().chain(refused.map(NetworkWarning::Option)).collect()
}
