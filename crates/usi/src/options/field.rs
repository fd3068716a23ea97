//! One option's place among the values, with its type in the protocol and its default.

use std::ops::RangeInclusive;

use yomisuji_eval::options::Expected;

use crate::protocol::OptionKind;

pub(super) enum Field<'a> {
    Spin(&'a mut i64, i64, RangeInclusive<i64>),
    Check(&'a mut bool, bool),
    /// The first choice is the default.
    Combo(&'a mut usize, Vec<String>),
    /// A file's path, which is empty by default.
    File(&'a mut String),
    /// Any text. A folder's path is text too, because a GUI's picker for the type `filename` cannot choose a folder.
    Text(&'a mut String, &'static str),
}

impl Field<'_> {
    pub(super) fn reset(self) {
        match self {
            Field::Spin(value, default, _) => *value = default,
            Field::Check(value, default) => *value = default,
            Field::Combo(value, _) => *value = 0,
            Field::File(value) => value.clear(),
            Field::Text(value, default) => default.clone_into(value),
        }
    }

    /// Sets the value. A value that is refused changes nothing.
    pub(super) fn set(&mut self, text: &str) -> Result<(), Expected> {
        match self {
            Field::Spin(value, _, range) => {
                let number = text.parse().ok().filter(|number| range.contains(number));
                **value = number.ok_or_else(|| Expected::Number(range.clone()))?;
            }
            Field::Check(value, _) => {
                **value = text.to_ascii_lowercase().parse().map_err(|_| Expected::Boolean)?
            }
            Field::Combo(value, choices) => {
                let place = choices.iter().position(|choice| choice.eq_ignore_ascii_case(text));
                **value = place.ok_or_else(|| Expected::Choice(choices.clone()))?;
            }
            // Windows puts quotes round a path that it copies.
            Field::File(value) | Field::Text(value, _) => text.trim_matches('"').clone_into(value),
        }
        Ok(())
    }

    pub(super) fn is_default(&self) -> bool {
        match self {
            Field::Spin(value, default, _) => **value == *default,
            Field::Check(value, default) => **value == *default,
            Field::Combo(value, _) => **value == 0,
            Field::File(value) => value.is_empty(),
            Field::Text(value, default) => value == default,
        }
    }

    pub(super) fn kind(self) -> OptionKind {
        match self {
            Field::Spin(_, default, range) => {
                OptionKind::Spin { default, min: *range.start(), max: *range.end() }
            }
            Field::Check(_, default) => OptionKind::Check(default),
            Field::Combo(_, choices) => OptionKind::Combo { default: choices[0].clone(), choices },
            Field::File(_) => OptionKind::Filename(String::new()),
            Field::Text(_, default) => OptionKind::String(default.to_owned()),
        }
    }
}
