#![doc = include_str!("../README.md")]

pub mod classic;
mod control;
mod correction;
mod engine;
mod error;
mod history;
mod limits;
mod line;
mod memory;
mod movepick;
mod mover;
mod params;
mod ply;
pub mod policy;
mod promise;
mod pv;
mod report;
mod score;
mod threads;
mod threats;
mod time;
mod transposition;
mod value;
mod vote;
mod window;
mod worker;

pub use control::{Clock, Control};
pub use engine::Engine;
pub use error::ResourceError;
pub use limits::Limits;
pub use line::{Ending, Line, Source};
#[cfg(feature = "tune")]
pub use params::Params;
pub use promise::Violation;
pub use pv::PvTable;
pub use report::{Instability, Report};
pub use score::Score;
pub use time::TimeControl;
pub use value::Value;
pub use window::Bound;
