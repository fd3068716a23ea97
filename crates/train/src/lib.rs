#![doc = include_str!("../README.md")]

mod adam;
mod batch;
mod checkpoint;
mod column;
mod curve;
mod dataset;
mod duel;
mod error;
mod export;
mod files;
mod fit;
mod game;
mod generation;
mod model;
mod opening;
mod packed;
mod player;
mod progress;
mod psv;
mod referee;
mod sample;
mod selfplay;
mod shard;
mod target;
mod workers;

pub use duel::{DuelReport, DuelSettings, duel};
pub use error::Error;
pub use fit::{FitReport, FitSettings, fit};
pub use generation::{GenerationReport, GenerationSettings, generation};
pub use player::Player;
pub use progress::{Progress, Stage};
pub use psv::{export_psv, import_psv};
pub use selfplay::{PlayReport, PlaySettings, play};
