#![doc = include_str!("../README.md")]

mod bench;
mod book;
mod decision;
mod handle;
mod opening;
mod player;
mod progress;
mod request;
mod rotation;
mod settings;
mod skill;
mod starts;
mod think;
mod time;
mod turn;

#[doc(hidden)]
pub use bench::Bench;
pub use book::{Book, BookError, BookFormat, BookMove, BookPolicy};
pub use decision::{Action, Decision, Source};
pub use handle::Handle;
pub use player::Player;
pub use progress::{Line, Progress};
pub use request::Request;
pub use settings::Settings;
pub use skill::SkillLevel;
pub use starts::Starts;
pub use time::Time;
