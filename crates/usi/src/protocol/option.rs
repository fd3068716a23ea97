//! `option`: how an engine declares a setting.

use std::fmt;

use super::words::{Words, one_line, read_value, show_value};

/// The type of an option, with its default.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `check`.
    Check(bool),
    /// `spin`: a whole number.
    Spin {
        /// The default.
        default: i64,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// `combo`: one of some words.
    Combo {
        /// The default.
        default: String,
        /// The choices.
        choices: Vec<String>,
    },
    /// `button`: it has no value.
    Button,
    /// `string`.
    String(String),
    /// `filename`: a string for which a GUI offers a file picker.
    Filename(String),
}

/// An `option` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionDeclaration {
    /// The name. Those of engines that come from chess may hold spaces.
    pub name: String,
    /// The type and the default.
    pub kind: OptionKind,
}

impl OptionDeclaration {
    pub(super) fn read(mut words: Words<'_>) -> Option<OptionDeclaration> {
        words.skip_word("name").then_some(())?;
        let name = words.until(&["type"]).to_owned();
        let kind = words.nth(1)?;
        words.skip_word("default");
        let kind = match kind {
            "check" => OptionKind::Check(words.rest().eq_ignore_ascii_case("true")),
            "spin" => read_spin(words)?,
            "combo" => OptionKind::Combo {
                default: read_value(words.until(&["var"])),
                choices: std::iter::from_fn(|| words.next().map(|_| read_value(words.until(&["var"]))))
                    .collect(),
            },
            "button" => OptionKind::Button,
            "string" => OptionKind::String(read_value(words.rest())),
            "filename" => OptionKind::Filename(read_value(words.rest())),
            _ => return None,
        };
        Some(OptionDeclaration { name, kind })
    }
}

fn read_spin(mut words: Words<'_>) -> Option<OptionKind> {
    // Some engines write `16.000000`, and some a limit of 2^64 - 1.
    let number = |word: &str| word.parse().ok().or_else(|| word.parse().ok().map(|real: f64| real as i64));
    let (default, mut min, mut max) = (words.read(number)?, i64::MIN, i64::MAX);
    while let Some(word) = words.next() {
        match word {
            "min" => min = words.read(number)?,
            "max" => max = words.read(number)?,
            _ => {}
        }
    }
    Some(OptionKind::Spin { default, min, max })
}

impl fmt::Display for OptionDeclaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", one_line(&self.name))?;
        match &self.kind {
            OptionKind::Check(default) => write!(f, "check default {default}"),
            OptionKind::Spin { default, min, max } => write!(f, "spin default {default} min {min} max {max}"),
            OptionKind::Combo { default, choices } => {
                write!(f, "combo default {}", show_value(default))?;
                choices.iter().try_for_each(|choice| write!(f, " var {}", show_value(choice)))
            }
            OptionKind::Button => f.write_str("button"),
            OptionKind::String(default) => write!(f, "string default {}", show_value(default)),
            OptionKind::Filename(default) => write!(f, "filename default {}", show_value(default)),
        }
    }
}
