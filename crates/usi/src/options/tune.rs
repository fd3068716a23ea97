//! The search's constants as options.

use yomisuji_search::Params;

use super::field::{Field, spin};

const PREFIX: &str = "Tune_";
/// SPSA's last step is one part in this many of a constant's range, as OpenBench advises.
const STEPS: f64 = 20.0;
/// Its last learning rate, likewise.
const LEARNING_RATE: f64 = 0.002;

pub(super) fn fields(values: &mut Vec<i32>) -> impl Iterator<Item = (String, Field<'_>)> {
    values.resize(Params::ALL.len(), 0);
    Params::ALL.iter().zip(values).map(|(&(name, default, least, most), value)| {
        (format!("{PREFIX}{name}"), spin(default.into(), least.into()..=most.into(), |n| *value = n as i32))
    })
}

/// OpenBench's input for a tune: `name, int, value, min, max, c_end, r_end` for each constant.
pub(crate) fn spsa_lines(values: &[i32]) -> impl Iterator<Item = String> {
    Params::ALL.iter().zip(values).map(|(&(name, _, least, most), value)| {
        // A smaller step would round to no change at all.
        let step = (f64::from(most - least) / STEPS).max(0.5);
        format!("{PREFIX}{name}, int, {value}, {least}, {most}, {step}, {LEARNING_RATE}")
    })
}
