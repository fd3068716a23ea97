#![doc = include_str!("../README.md")]

mod attack_map;
mod error;
mod evaluation;
mod evaluator;
mod handwritten;
pub mod native;
mod network;
mod nnue;
pub mod options;
mod scale;

pub use attack_map::AttackMap;
pub use error::{Damage, Limitation, NetworkError, NetworkWarning, SettingsError};
pub use evaluation::{BUILT_IN, Evaluation};
pub use evaluator::{Evaluator, MAX_CENTIPAWNS};
pub use handwritten::Handwritten;
pub use network::Network;
pub use nnue::files::LoadOptions;
pub use nnue::stacks::{StackRule, StackRuleError};
