//! An executable with its options, and starting it for a match.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::peer::Peer;
use super::setting::Setting;
use crate::conditions::{Conditions, rule_name};
use crate::error::{Error, Result};

/// The table is small, because engines clear the table before every game.
const HASH_MEGABYTES: u32 = 16;

/// A USI executable with its options, not yet running.
///
/// Unless an option says otherwise, the engine gets a table of 16 MB and, if it declares them, `Threads=1` and the
/// match's `MaxMovesToDraw` and `EnteringKingRule`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct UsiEngine {
    pub(crate) program: Program,
    pub(crate) options: Vec<Setting>,
    pub(crate) ponder: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Program {
    pub path: PathBuf,
    args: Vec<String>,
    /// Keeps the games of two builds out of one result.
    crc32: u32,
}

impl UsiEngine {
    /// The engine at this path. If the file changes later, starting it is an error.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn new(path: &Path) -> Result<UsiEngine> {
        let crc32 = checksum(path)?;
        let path = path::absolute(path).map_err(|cause| Error::file("find the engine", path, cause))?;
        Ok(UsiEngine {
            program: Program { path, args: Vec::new(), crc32 },
            options: Vec::new(),
            ponder: false,
        })
    }

    /// Adds command-line arguments.
    pub fn args(mut self, args: impl IntoIterator<Item = String>) -> UsiEngine {
        self.program.args.extend(args);
        self
    }

    /// Adds USI options.
    pub fn options(mut self, options: impl IntoIterator<Item = Setting>) -> UsiEngine {
        self.options.extend(options);
        self
    }

    /// Lets the engine think on the opponent's time.
    pub fn ponder(self, ponder: bool) -> UsiEngine {
        UsiEngine { ponder, ..self }
    }

    /// Starts the process, and sets nothing.
    pub(crate) fn spawn(&self) -> Result<Peer> {
        let Program { path, args, crc32 } = &self.program;
        if checksum(path)? != *crc32 {
            return Err(Error::file("start the engine", path, "it has changed since the first game"));
        }
        let mut command = Command::new(path);
        command.args(args);
        Peer::spawn(command)
    }

    /// Starts the process with the options that make a match fair, and then with those that were asked for.
    pub(super) fn launch(&self, conditions: Conditions) -> Result<Peer> {
        let mut peer = self.spawn()?;
        let declares = |name: &str| peer.option(name).is_some();
        let either = |usi, chess| if !declares(usi) && declares(chess) { chess } else { usi };
        let mut defaults = vec![
            Setting::new(either("USI_Hash", "Hash"), HASH_MEGABYTES),
            Setting::new(either("USI_Ponder", "Ponder"), self.ponder),
        ];
        let customary = [
            Setting::new("Threads", 1),
            Setting::new("MaxMovesToDraw", conditions.max_moves),
            Setting::new("EnteringKingRule", rule_name(conditions.entering_king)),
        ];
        defaults.extend(customary.into_iter().filter(|setting| declares(&setting.name)));
        defaults.retain(|default| !self.options.iter().any(|given| given.is_named(&default.name)));
        defaults.iter().chain(&self.options).try_for_each(|setting| peer.set(setting))?;
        peer.ready()?;
        Ok(peer)
    }
}

fn checksum(path: &Path) -> Result<u32> {
    Ok(crc32fast::hash(&fs::read(path).map_err(|cause| Error::file("read the engine", path, cause))?))
}
