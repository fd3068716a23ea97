//! The layers after the accumulators.

mod activation;
mod affine;
mod neighbours;
mod screlu;
mod stack;

pub(crate) use self::activation::{Activations, Family};
pub(crate) use self::neighbours::{NeighbourSum, NeighbourWeights};
pub(crate) use self::screlu::Screlu;
pub(crate) use self::stack::{Layer, MAX_HIDDEN, Stack};
