#![doc = include_str!("../README.md")]

mod data;
mod duel;
mod error;
mod files;
mod generation;
mod model;
mod player;
mod policy;
mod progress;
mod resume;
mod workers;

pub use data::psv::{export_psv, import_psv};
pub use data::rescore::{RescoreSettings, rescore};
pub use data::selfplay::{PlayReport, PlaySettings, play};
pub use data::starts::{StartsSettings, grow_starts};
pub use duel::{DuelReport, DuelSettings, duel};
pub use error::Error;
pub use generation::{
    Cluster, DataReport, GenerationReport, GenerationSettings, OutsideData, Rung, Status, Submission,
    campaign, generation, run_task, status, submit,
};
pub use model::fit::{FitReport, fit};
pub use model::settings::FitSettings;
pub use player::Player;
#[doc(hidden)]
pub use policy::{PolicyReport, fit_policy};
pub use progress::{Progress, Stage};
