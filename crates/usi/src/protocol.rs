//! The messages of USI as types. Each is read by [`str::parse`] and written by [`Display`](std::fmt::Display),
//! as one line without its end, so they serve an engine and a client alike.
//!
//! ```
//! use std::time::Duration;
//!
//! use yomisuji_usi::protocol::{BestMove, Command, Go, Reply, Score};
//!
//! let mut go = Go::default();
//! go.clocks.byoyomi = Some(Duration::from_secs(1));
//! assert_eq!(Command::Go(go).to_string(), "go byoyomi 1000");
//!
//! let Reply::Info(info) = "info depth 9 score cp -35 pv 3c3d 2g2f".parse()? else { unreachable!() };
//! assert_eq!((info.score, info.pv.len()), (Some(Score::Centipawns(-35)), 2));
//! assert_eq!("bestmove resign".parse::<Reply>()?, Reply::BestMove(BestMove::Resign));
//! # Ok::<(), yomisuji_usi::protocol::ParseError>(())
//! ```

mod command;
mod go;
mod info;
mod option;
mod reply;
mod words;

pub use command::{Command, GameResult};
pub(crate) use go::PartialGo;
pub use go::{Clocks, Go, Task};
pub use info::{Info, Score};
pub use option::{OptionDeclaration, OptionKind};
pub use reply::{BestMove, Checkmate, Reply};
pub use yomisuji_search::Bound;

/// Why a line is not a message of the protocol. It displays as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);
