//! How much a search may spend.

use std::time::Duration;

use yomisuji_mate::Limits;
use yomisuji_player::Request;

/// The mate solver's nodes in even the quickest review: enough for the short mates that players most regret.
const LEAST_SOLVER_NODES: u64 = 10_000;
/// What a thread is taken to search in a second, only to size its table.
const NODES_A_SECOND: f64 = 2e6;

/// How much to spend on a position, roughly and on average. Most positions get less, and likely mistakes much more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// This many nodes. The result is the same on any machine, and on any number of threads.
    Nodes(u64),
    /// This much time. The result depends on the machine's speed.
    Time(Duration),
}

/// The default is 200,000 nodes.
impl Default for Effort {
    fn default() -> Effort {
        Effort::Nodes(200_000)
    }
}

impl Effort {
    pub(super) fn times(self, factor: f64) -> Effort {
        match self {
            Effort::Nodes(nodes) => Effort::Nodes((nodes as f64 * factor).ceil() as u64),
            Effort::Time(time) => Effort::Time(
                Duration::try_from_secs_f64(time.as_secs_f64() * factor).unwrap_or(Duration::MAX),
            ),
        }
    }

    /// A request for a search, whose move the solver checks. The review looks for mates by the side to move with a
    /// budget of its own. Only whole iterations are used, so a search by nodes is given room to finish its last.
    pub(super) fn for_search(self) -> Request {
        let request = Request::default().solver_limits(Limits::default().nodes(0));
        match self {
            Effort::Nodes(nodes) => request.soft_nodes(nodes - nodes / 3).nodes(nodes.saturating_mul(2)),
            Effort::Time(time) => request.time(time),
        }
    }

    pub(super) fn for_solver(self) -> Limits {
        let limits = Limits::default();
        match self {
            Effort::Nodes(nodes) => limits.nodes(nodes.max(LEAST_SOLVER_NODES)),
            Effort::Time(time) => limits.time(time),
        }
    }

    /// Enough for the largest job, and no more: the table is cleared for each.
    pub(super) fn table_megabytes(self) -> usize {
        let nodes = match self {
            Effort::Nodes(nodes) => nodes,
            Effort::Time(time) => (time.as_secs_f64() * NODES_A_SECOND) as u64,
        };
        (nodes >> 14).clamp(1, 256) as usize
    }
}
