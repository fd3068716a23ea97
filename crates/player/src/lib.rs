#![doc = include_str!("../README.md")]

mod analyser;
mod analysis;
mod bench;
mod book;
mod decision;
mod handle;
mod opening;
mod player;
mod request;
mod settings;
mod skill;
mod starts;
mod task;

pub use analyser::Analyser;
pub use analysis::Analysis;
pub use bench::Bench;
pub use book::BookPolicy;
pub use decision::{Action, Decision};
pub use handle::Handle;
pub use opening::Strategy;
pub use player::Player;
pub use request::Request;
pub use settings::Settings;
pub use skill::SkillLevel;
pub use starts::Starts;
pub use yomisuji_book::{Book, BookError, BookFormat, BookMove};
pub use yomisuji_search::{Source, TimeControl, Value};
