//! Efficiently updatable neural networks (NNUE).
//!
//! Each perspective, Black's and White's, sees the pieces as [`features`]. The feature [`transformer`] has a
//! row of weights for each, and the sum of the active rows is that perspective's [`accumulator`]. A move changes
//! only two or four rows. The [`layers`] turn both accumulators into a value, and a network with several
//! [`stacks`] of layers chooses one by the position.

pub(crate) mod accumulator;
pub(crate) mod features;
pub(crate) mod files;
pub(crate) mod inference;
pub(crate) mod layers;
pub(crate) mod simd;
pub(crate) mod stacks;
pub(crate) mod transformer;
pub(crate) mod weights;
