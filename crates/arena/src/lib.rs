#![doc = include_str!("../README.md")]

mod clock;
mod conditions;
mod contestant;
mod entrant;
mod error;
mod fault;
mod game;
mod matches;
mod openings;
mod player;
mod referee;
mod report;
mod run;
mod stats;
mod tune;
mod usi;

pub use clock::{GameClock, Limit};
pub use conditions::Conditions;
pub use contestant::{Action, Answer, Contestant, Turn};
pub use entrant::Entrant;
pub use error::Error;
pub use fault::{Fault, FaultKind};
pub use game::{PlayedGame, Termination};
pub use matches::{MatchSettings, play_match, read_match};
pub use openings::Openings;
pub use referee::{play_game, self_play};
pub use report::MatchReport;
pub use run::{RunSettings, Seat, Standings};
pub use stats::{Hypothesis, Pentanomial, Sprt};
pub use tune::{TuneSettings, read_tune, tune};
pub use usi::{Peer, Setting, UsiEngine};
