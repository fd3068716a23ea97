//! How long a search may go on.

use std::time::Duration;

/// When the solver gives up. By default it searches until it has an answer.
///
/// ```
/// use std::time::Duration;
///
/// // Any mate will do, if it is found within a second.
/// let limits = yomisuji_mate::Limits::default().time(Duration::from_secs(1)).shortening(0);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) time: Duration,
    pub(crate) nodes: u64,
    pub(crate) shortening: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time: Duration::MAX, nodes: u64::MAX, shortening: Limits::DEFAULT_SHORTENING }
    }
}

impl Limits {
    /// The nodes spent on the shortest mate, unless [`shortening`](Self::shortening) says otherwise.
    pub const DEFAULT_SHORTENING: u64 = 4_000_000;

    /// Stops after this long.
    #[must_use]
    pub fn time(self, time: Duration) -> Limits {
        Limits { time, ..self }
    }

    /// Stops after this many nodes. Unlike a time limit, a node limit gives the same result on every run.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes, ..self }
    }

    /// After the first proof, looks for the shortest mate for at most this many more nodes. With 0 the
    /// first mate that is found is the answer.
    #[must_use]
    #[doc(alias = "post_search")]
    pub fn shortening(self, nodes: u64) -> Limits {
        Limits { shortening: nodes, ..self }
    }
}
