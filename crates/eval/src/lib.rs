#![doc = include_str!("../README.md")]

mod accumulator;
mod affine;
mod error;
mod evaluation;
mod evaluator;
mod features;
mod handwritten;
mod layers;
pub mod native;
mod network;
mod simd;
mod squared;
mod transformer;
mod yaneuraou;

pub use error::NetworkError;
pub use evaluation::Evaluation;
pub use evaluator::{Evaluator, MAX_CENTIPAWNS};
pub use handwritten::Handwritten;
pub use network::Network;
