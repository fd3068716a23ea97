//! How long an engine may think.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use yomisuji_board::Color;

use crate::error::{Error, Result, require};

/// One side's limit. Times are in milliseconds.
///
/// As text it is `nodes=N`, `depth=N`, `byoyomi=MS`, `time=MS`, `time=MS,byoyomi=MS` or `time=MS,inc=MS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[doc(alias = "tc", alias = "TimeControl")]
pub enum Limit {
    /// A number of nodes for each move.
    Nodes(u32),
    /// A fixed depth for each move.
    Depth(u32),
    /// A main time, and then a time for each move. Sudden death is a byoyomi of 0.
    Byoyomi {
        /// The main time.
        time: u32,
        /// The time for each move once the main time is gone. Unused byoyomi is lost.
        byoyomi: u32,
    },
    /// A main time that grows with each move.
    #[doc(alias = "Fischer")]
    Increment {
        /// The main time.
        time: u32,
        /// The time that is added before each move.
        inc: u32,
    },
}

impl FromStr for Limit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut parts = Vec::new();
        for part in text.split(',') {
            let (name, number) =
                part.split_once('=').ok_or_else(|| Error::setting("expected a form such as nodes=5000"))?;
            let number =
                number.trim().parse().map_err(|_| Error::setting("expected a whole number below 2^32"))?;
            parts.push((name.trim(), number));
        }
        require(parts.iter().any(|&(_, number)| number > 0), "a limit cannot be 0")?;
        parts.sort_unstable();
        Ok(match parts[..] {
            [("nodes", nodes)] => Self::Nodes(nodes),
            [("depth", depth)] => Self::Depth(depth),
            [("time", time)] => Self::Byoyomi { time, byoyomi: 0 },
            [("byoyomi", byoyomi)] => Self::Byoyomi { time: 0, byoyomi },
            [("byoyomi", byoyomi), ("time", time)] => Self::Byoyomi { time, byoyomi },
            [("inc", inc)] => Self::Increment { time: 0, inc },
            [("inc", inc), ("time", time)] => Self::Increment { time, inc },
            _ => return Err(Error::setting("expected nodes, depth, or time with one of byoyomi and inc")),
        })
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nodes(nodes) => write!(f, "nodes={nodes}"),
            Self::Depth(depth) => write!(f, "depth={depth}"),
            Self::Byoyomi { time: 0, byoyomi } => write!(f, "byoyomi={byoyomi}"),
            Self::Byoyomi { time, byoyomi: 0 } => write!(f, "time={time}"),
            Self::Byoyomi { time, byoyomi } => write!(f, "time={time},byoyomi={byoyomi}"),
            Self::Increment { time, inc } => write!(f, "time={time},inc={inc}"),
        }
    }
}

pub(crate) fn millis(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

/// Both sides' limits, and their time left.
#[derive(Clone, Debug)]
pub struct GameClock {
    limits: [Limit; 2],
    left: [Duration; 2],
}

impl GameClock {
    pub(crate) fn new(limits: [Limit; 2]) -> Self {
        let left = limits.map(|limit| match limit {
            Limit::Byoyomi { time, .. } | Limit::Increment { time, .. } => millis(time),
            Limit::Nodes(_) | Limit::Depth(_) => Duration::ZERO,
        });
        Self { limits, left }
    }

    /// This side's limit.
    pub fn limit(&self, side: Color) -> Limit {
        self.limits[side.index()]
    }

    /// This side's main time, without the coming increment.
    pub fn remaining(&self, side: Color) -> Duration {
        self.left[side.index()]
    }

    /// The longest that this side's next move may take, if it has a clock.
    pub fn allowance(&self, side: Color) -> Option<Duration> {
        match self.limits[side.index()] {
            Limit::Byoyomi { byoyomi: extra, .. } | Limit::Increment { inc: extra, .. } => {
                Some(self.left[side.index()] + millis(extra))
            }
            Limit::Nodes(_) | Limit::Depth(_) => None,
        }
    }

    pub(crate) fn charge(&mut self, side: Color, used: Duration) {
        let increment = self.increment(side);
        let left = &mut self.left[side.index()];
        *left = (*left + increment).saturating_sub(used);
    }

    /// The increment that is added to this side's time before each of its moves.
    pub fn increment(&self, side: Color) -> Duration {
        millis(if let Limit::Increment { inc, .. } = self.limits[side.index()] { inc } else { 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_read_as_they_print() {
        for text in ["nodes=5", "depth=2", "time=9", "byoyomi=7", "time=9,byoyomi=7", "time=9,inc=1"] {
            assert_eq!(text.parse::<Limit>().unwrap().to_string(), text);
        }
        for bad in
            ["", "100", "nodes=0", "time=0.5", "time=-1", "inc=1,byoyomi=1", "time=1,time=2", "moves=1"]
        {
            assert!(bad.parse::<Limit>().is_err(), "{bad}");
        }
    }

    #[test]
    fn an_unused_increment_is_kept_and_an_unused_byoyomi_is_lost() {
        let mut clocks =
            GameClock::new(["time=100,inc=10", "time=50,byoyomi=20"].map(|text| text.parse().unwrap()));
        assert_eq!(Color::ALL.map(|side| clocks.allowance(side)), [Some(millis(110)), Some(millis(70))]);
        clocks.charge(Color::Black, millis(4));
        clocks.charge(Color::White, millis(55));
        assert_eq!(Color::ALL.map(|side| clocks.remaining(side)), [millis(106), millis(0)]);
        assert_eq!(clocks.allowance(Color::White), Some(millis(20)));
    }
}
