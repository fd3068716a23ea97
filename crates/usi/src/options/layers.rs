//! Where an option's value comes from: the client, or else one of YaneuraOu's two files, or else its default.

use std::collections::HashSet;

use yomisuji_eval::options::OptionError;

use super::{Options, OptionsFile};

/// The options that the client has set.
pub(crate) struct Layers {
    /// The options as the client has set them, without the values of any file.
    pub(crate) client: Options,
    /// The options that no file may change.
    chosen: HashSet<String>,
    /// A GUI sends every option at launch, so until the first `isready` or `go` a default is nobody's choice.
    pub(crate) launched: bool,
}

impl Default for Layers {
    fn default() -> Layers {
        Layers { client: Options::new(), chosen: HashSet::new(), launched: false }
    }
}

impl Layers {
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let Some((name, is_default)) = self.client.set(name, value)? else { return Ok(()) };
        if is_default && !self.launched {
            self.chosen.remove(&name);
        } else {
            self.chosen.insert(name);
        }
        Ok(())
    }

    /// Gives `options` the values that a file lists, but for those that the client has chosen.
    pub(crate) fn apply(&self, options: &mut Options, file: &OptionsFile, notices: &mut Vec<String>) {
        for (name, value) in &file.values {
            let mut changed = options.clone();
            let notice = match changed.set(name, value) {
                Ok(None) => continue,
                Ok(Some((known, _))) if self.chosen.contains(&known) => {
                    format!("{name} {value} gives way to the value that was set")
                }
                Ok(Some(_)) => {
                    *options = changed;
                    format!("{name} is {value}")
                }
                Err(cause) => cause.to_string(),
            };
            notices.push(format!("{}: {notice}", file.name));
        }
    }
}
