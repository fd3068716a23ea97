//! A value for a USI option.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, require};

/// A value for a USI option. As text it is `NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "setoption")]
pub struct Setting {
    /// The option's name.
    pub name: String,
    /// The option's value.
    pub value: String,
}

impl Setting {
    /// The option of this name, set to this value.
    pub fn new(name: &str, value: impl ToString) -> Setting {
        Setting { name: name.to_owned(), value: value.to_string() }
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// What followed a line break would be taken for another command.
    pub(super) fn check(&self) -> Result<()> {
        require(!self.to_string().contains(['\r', '\n']), "an option cannot hold a line break")
    }
}

impl FromStr for Setting {
    type Err = Error;

    fn from_str(text: &str) -> Result<Setting> {
        let parts = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
        let (name, value) = parts.ok_or_else(|| Error::setting("expected NAME=VALUE"))?;
        let setting = Setting::new(name.trim(), value);
        setting.check().map(|()| setting)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_splits_at_the_first_equals_sign() {
        assert_eq!("Eval Dir=a=b c".parse::<Setting>().unwrap(), Setting::new("Eval Dir", "a=b c"));
        for bad in ["Threads", "=1", "Threads=1\nquit"] {
            assert!(bad.parse::<Setting>().is_err(), "{bad}");
        }
    }
}
