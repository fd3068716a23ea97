//! Resuming a run that was begun when the defaults were different.
//!
//! The same command must resume a run. So where the defaults have changed, a setting that is left at its default gives
//! way to the value with which the work was begun. Any other difference is still refused.

use crate::data::selfplay::PlaySettings;
use crate::model::settings::FitSettings;

/// Defines `or_stored` for a type of settings and those of its fields whose defaults have changed.
macro_rules! or_stored {
    ($settings:ident: $($field:ident),*) => {
        impl $settings {
            /// These settings, with the stored values in place of the defaults that have changed.
            pub(crate) fn or_stored(&self, stored: &$settings) -> $settings {
                let default = $settings::default();
                $settings { $($field: if self.$field == default.$field { stored.$field } else { self.$field },)* ..self.clone() }
            }
        }
    };
}

or_stored!(PlaySettings: random_moves, decisive_score, played_out);
or_stored!(FitSettings: positions, learning_rate, weight_decay, lambda, result_weight, error_limit, anchor, long_learning_rate);

impl FitSettings {
    /// The defaults of the first two releases. They hold for a field that a stored plan lacks, and for a checkpoint
    /// that has no setup beside it.
    pub(crate) fn first_defaults() -> FitSettings {
        FitSettings {
            positions: 20_000_000,
            learning_rate: 0.001,
            weight_decay: 1.0,
            lambda: 0.85,
            result_weight: 0.1,
            error_limit: 1.0,
            anchor: 0.0,
            long_learning_rate: 0.0,
            ..FitSettings::default()
        }
    }
}
