//! Resuming a run only with the settings that it began with.
//!
//! Games and scores do not say who made them, so a file beside them holds the run's setup: all that decides them.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Value, json};
use yomisuji_files::difference;

use crate::error::{Error, Result};
use crate::files::{read_json, write_json};

const KIND: &str = "setup";

/// Where the setup of a run with one output file is kept.
pub(crate) fn setup_path(output: &Path) -> PathBuf {
    output.with_added_extension("setup.json")
}

/// The setup of a run with these settings and this network. It leaves out the threads and the setting that is named
/// `length`, because both may change when the run is resumed.
pub(crate) fn setup_of(settings: &impl Serialize, network: &str, length: &str) -> Value {
    let mut setup = json!(settings);
    setup.as_object_mut().expect("settings are a struct").retain(|key, _| key != "threads" && key != length);
    setup["network"] = network.into();
    setup
}

pub(crate) fn read_setup(path: &Path) -> Result<Value> {
    read_json(path, KIND)
}

/// Refuses to go on if the run `has_begun` with another setup than this, and else saves the setup. A run that has
/// begun without that file takes this setup for its own.
pub(crate) fn settle_setup(path: &Path, setup: &Value, has_begun: bool) -> Result<()> {
    if has_begun && path.exists() {
        return require_same(path, &read_setup(path)?, setup);
    }
    if has_begun {
        tracing::warn!(
            "{} was missing, so the work beside it is taken to have had these settings",
            path.display()
        );
    }
    write_json(path, KIND, setup)
}

/// Refuses unless the setup that was saved in `path` is the one that is asked for.
pub(crate) fn require_same(path: &Path, saved: &Value, asked: &Value) -> Result<()> {
    let Some(difference) = difference(saved, asked) else { return Ok(()) };
    let advice = "Give the same settings to resume it, or another place for a new run";
    Err(Error::file(path, format!("it is of another run: {difference}. {advice}")))
}
