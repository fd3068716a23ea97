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
mod rotation;
mod settings;
mod skill;
mod starts;
mod task;
mod time;

pub use analyser::Analyser;
pub use analysis::Analysis;
pub use bench::Bench;
pub use book::{Book, BookError, BookFormat, BookMove, BookPolicy};
pub use decision::{Action, Decision};
pub use handle::Handle;
pub use player::Player;
pub use request::Request;
pub use settings::Settings;
pub use skill::SkillLevel;
pub use starts::Starts;
pub use time::Time;
pub use yomisuji_search::{Source, Value};

/// TODO(lead): the book is to call `yomisuji_search::Line::from_book`.
struct Line(Vec<yomisuji_board::Move>, Option<i32>, u32);

impl Line {
    #[cfg(test)]
    fn moves(&self) -> &[yomisuji_board::Move] {
        &self.0
    }

    fn from_book(moves: Vec<yomisuji_board::Move>, centipawns: Option<i32>, depth: u32) -> Line {
        Line(moves, centipawns, depth)
    }

    fn started_by(self, side: yomisuji_board::Color) -> yomisuji_search::Line {
        yomisuji_search::Line::from_book(side, &self.0, self.1, self.2)
    }
}
