//! Resuming a run that was begun under the defaults of the first two releases.
//!
//! The same command must resume a run. So a setting that is left at its default keeps the earlier default, if the run
//! was begun with that. Any other difference is still refused.

use crate::data::selfplay::PlaySettings;
use crate::model::settings::FitSettings;

/// Takes a type of settings, and the earlier value of each default that has changed.
macro_rules! first_defaults {
    ($settings:ident { $($field:ident: $first:expr),* }) => {
        impl $settings {
            /// The defaults of the first two releases.
            pub(crate) fn first_defaults() -> $settings {
                $settings { $($field: $first,)* ..$settings::default() }
            }

            /// These settings, with each first default that `stored` has in place of the present default.
            pub(crate) fn resuming(&self, stored: &$settings) -> $settings {
                let (mut settings, default) = (self.clone(), $settings::default());
                $(if self.$field == default.$field && stored.$field == $first {
                    settings.$field = $first;
                })*
                settings
            }
        }
    };
}

first_defaults!(PlaySettings { random_moves: 0.03, decisive_score: 2200, played_out: 0.3 });
first_defaults!(FitSettings {
    positions: 20_000_000,
    learning_rate: Some(0.001),
    weight_decay: 1.0,
    lambda: 0.85,
    result_weight: 0.1,
    error_limit: 1.0,
    anchor: 0.0,
    long_learning_rate: 0.0
});
