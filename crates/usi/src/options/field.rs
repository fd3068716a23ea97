//! One option's place among the values, with its type in the protocol and its default.

use std::ops::RangeInclusive;

use yomisuji_eval::options::Expected;

use crate::protocol::OptionKind;

pub(super) enum Field<'a> {
    /// The function stores a number of the range, in whatever form the engine needs it.
    Spin(Box<dyn FnMut(i64) + 'a>, i64, RangeInclusive<i64>),
    Check(&'a mut bool, bool),
    /// The first choice is the default.
    Combo(&'a mut usize, Vec<String>),
    /// A file's path, which is empty by default.
    File(&'a mut String),
    /// Any text. A folder's path is text too, because a GUI's picker for the type `filename` cannot choose a folder.
    Text(&'a mut String, &'static str),
}

pub(super) fn spin<'a>(default: i64, range: RangeInclusive<i64>, store: impl FnMut(i64) + 'a) -> Field<'a> {
    Field::Spin(Box::new(store), default, range)
}

impl Field<'_> {
    pub(super) fn reset(self) {
        match self {
            Field::Spin(mut store, default, _) => store(default),
            Field::Check(value, default) => *value = default,
            Field::Combo(value, _) => *value = 0,
            Field::File(value) => value.clear(),
            Field::Text(value, default) => default.clone_into(value),
        }
    }

    /// Sets the value, and returns whether it is the default. A value that is refused changes nothing.
    pub(super) fn set(self, text: &str) -> Result<bool, Expected> {
        Ok(match self {
            Field::Spin(mut store, default, range) => {
                let number = text.parse().ok().filter(|number| range.contains(number));
                store(number.ok_or(Expected::Number(range))?);
                number == Some(default)
            }
            Field::Check(value, default) => {
                *value = text.to_ascii_lowercase().parse().map_err(|_| Expected::Boolean)?;
                *value == default
            }
            Field::Combo(value, choices) => {
                let place = choices.iter().position(|choice| choice.eq_ignore_ascii_case(text));
                *value = place.ok_or(Expected::Choice(choices))?;
                *value == 0
            }
            Field::File(value) => Field::Text(value, "").set(text)?,
            Field::Text(value, default) => {
                // Windows puts quotes round a path that it copies.
                text.trim_matches('"').clone_into(value);
                value == default
            }
        })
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
