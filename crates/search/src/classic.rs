//! The classic searches in their textbook forms, for any [`Game`].
//!
//! These searches prune nothing that could matter, so all of them find the same value, and differ only in the work
//! that it takes. They use the engine's scores, transposition table and [`PvTable`], and share no other code with the
//! engine.
//!
//! ```
//! use yomisuji_board::Position;
//! use yomisuji_eval::Handwritten;
//! use yomisuji_search::classic::{Search, Shogi, Window};
//!
//! let game = Shogi::new(Position::startpos(), Handwritten::default());
//! let slow = Search::new(game.clone()).minimax(3);
//! let fast = Search::new(game).with_ordering().with_table(1)?.pvs(Window::FULL, 3);
//! assert_eq!(fast.score, slow.score);
//! assert!(fast.counters.nodes < slow.counters.nodes / 4);
//! # Ok::<(), yomisuji_search::ResourceError>(())
//! ```

mod alpha_beta;
mod deepening;
mod game;
mod minimax;
mod mtdf;
mod node;
mod pv_storage;
mod pvs;
mod result;
mod shogi;

pub use self::game::{Game, Verdict};
pub use self::pv_storage::PvStorage;
pub use self::result::{Counters, SearchResult};
pub use self::shogi::Shogi;
use crate::ply::{Depth, Ply};
use crate::transposition::TranspositionTable;
pub use crate::window::Window;
use crate::{Bound, PvTable, ResourceError, Score};

/// A searcher for one game. Each algorithm is a method, and the `with_` methods add move ordering, quiescence and a
/// transposition table.
///
/// No line is longer than 160 plies, quiescence included: a greater depth is cut to fit.
pub struct Search<G: Game> {
    game: G,
    ordering: bool,
    /// The most plies of quiescence search.
    quiescence: Depth,
    table: Option<TranspositionTable>,
    pv_storage: PvStorage,
    ply: Ply,
    pv: PvTable<G::Move>,
    counters: Counters,
}

impl<G: Game> Search<G> {
    /// Creates a searcher at the current position of `game`, with no move ordering, quiescence or table.
    pub fn new(game: G) -> Search<G> {
        Search {
            game,
            ordering: false,
            quiescence: 0,
            table: None,
            pv_storage: PvStorage::default(),
            ply: Ply::ROOT,
            pv: PvTable::new(Ply::MAX.index()),
            counters: Counters::default(),
        }
    }

    /// Adds move ordering: the table's move is tried first, and the others by their [`move_score`](Game::move_score).
    #[must_use]
    pub fn with_ordering(self) -> Search<G> {
        Search { ordering: true, ..self }
    }

    /// Adds a quiescence search, which follows [`captures`](Game::captures) for up to `plies` beyond the depth. A
    /// side that is not in check may decline them, and stand pat on the evaluation.
    #[must_use]
    pub fn with_quiescence(mut self, plies: u32) -> Search<G> {
        self.table.iter_mut().for_each(TranspositionTable::clear);
        Search { quiescence: clamp_depth(plies), ..self }
    }

    /// Adds a transposition table, which keeps its entries from one search to the next.
    ///
    /// A result is used only at the depth at which it was found. So the value is still that of minimax, if no
    /// two positions collide in the table, and no verdict depends on the path, as a repetition does.
    ///
    /// # Errors
    /// Fails if the size is 0, or if the system does not have the memory.
    pub fn with_table(self, megabytes: usize) -> Result<Search<G>, ResourceError> {
        Ok(Search { table: Some(TranspositionTable::new(megabytes)?), ..self })
    }

    /// Chooses where [`pvs`](Self::pvs) and [`iterative_deepening`](Self::iterative_deepening) keep their PV.
    #[must_use]
    pub fn with_pv_storage(self, pv_storage: PvStorage) -> Search<G> {
        Search { pv_storage, ..self }
    }

    /// The draft of the root: the plies that remain to be searched, quiescence included.
    fn draft(&self, depth: u32) -> Depth {
        (clamp_depth(depth) + self.quiescence).min(Ply::MAX.count())
    }

    /// Ends a search whose line is in the PV table.
    fn finish(&mut self, score: Score, window: Window) -> SearchResult<G::Move> {
        self.finish_with(self.pv.line(0).to_vec(), score, window)
    }

    fn finish_with(&mut self, line: Vec<G::Move>, score: Score, window: Window) -> SearchResult<G::Move> {
        let (bound, counters) = (window.bound(score), std::mem::take(&mut self.counters));
        SearchResult { score, bound, pv: if bound == Bound::Exact { line } else { Vec::new() }, counters }
    }
}

fn clamp_depth(plies: u32) -> Depth {
    plies.min(Ply::MAX.index() as u32) as Depth
}

impl Window {
    /// Returns the window between two scores, or `None` unless `alpha` is less than `beta`.
    pub fn new(alpha: Score, beta: Score) -> Option<Window> {
        let (alpha, beta) = (alpha.max(Window::FULL.alpha), beta.min(Window::FULL.beta));
        (alpha < beta).then_some(Window { alpha, beta })
    }
}
