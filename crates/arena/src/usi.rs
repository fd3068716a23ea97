//! Engines in other processes, spoken to in USI.

mod audit;
mod contestant;
mod engine;
mod peer;
mod setting;
mod timing;

pub use self::engine::UsiEngine;
pub use self::peer::Peer;
pub use self::setting::Setting;
