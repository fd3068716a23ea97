//! The trainer: from shards to samples, the network in floating point, and its export.

mod adam;
mod anchor;
mod batch;
mod checkpoint;
mod column;
mod curve;
pub(crate) mod dataset;
mod export;
mod float;
mod long;
mod neighbours;
pub(crate) mod run;
mod sample;
pub(crate) mod settings;
mod target;
pub(crate) mod train;
