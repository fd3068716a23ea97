#![doc = include_str!("../README.md")]

mod data;
mod defaults;
mod error;
mod files;
mod generation;
mod matches;
mod model;
mod player;
mod policy;
mod progress;
mod resume;
mod workers;

pub use data::import::{ImportReport, import};
pub use data::psv::{export_psv, import_psv};
pub use data::rescore::{RescoreSettings, rescore};
pub use data::selfplay::{PlayReport, PlaySettings, play};
pub use data::starts::{StartsSettings, grow_starts};
pub use error::Error;
pub use generation::{
    Cluster, DataReport, GenerationReport, GenerationSettings, OutsideData, Rung, Status, campaign,
    generation, run_task, status, submit,
};
pub use matches::{DuelSettings, duel, duel_evaluations};
pub use model::settings::FitSettings;
pub use model::train::{FitReport, fit};
pub use player::Player;
pub use policy::{PolicyReport, train_policy};
pub use progress::{Stage, StageProgress};
