//! The classic searches in their textbook forms, for any [`Game`].
//!
//! They prune nothing that could matter, so all of them find the same value, and differ only in the work
//! that it takes. They use the engine's scores, transposition table and [`PvTable`], and share no other code
//! with it.
//!
//! ```
//! use yomisuji_board::Position;
//! use yomisuji_eval::Handwritten;
//! use yomisuji_search::classic::{Search, Shogi, Window};
//!
//! let game = Shogi::new(Position::startpos(), Handwritten::default());
//! let slow = Search::new(game.clone()).minimax(3);
//! let fast = Search::new(game).with_ordering().with_table(1)?.pvs(Window::FULL, 3);
//! assert_eq!(fast.score(), slow.score());
//! assert!(fast.nodes() < slow.nodes() / 4);
//! # Ok::<(), yomisuji_search::ResourceError>(())
//! ```

mod alpha_beta;
mod deepening;
mod finding;
mod game;
mod keeping;
mod minimax;
mod mtdf;
mod node;
mod pvs;
mod shogi;

pub use self::finding::Finding;
use self::finding::Work;
pub use self::game::{Game, Verdict};
pub use self::keeping::Keeping;
pub use self::shogi::Shogi;
use crate::ply::{Depth, Ply};
use crate::transposition::TranspositionTable;
pub use crate::window::Window;
use crate::{Bound, PvTable, ResourceError, Score};

/// A game, and the aids that its searches may use. Each algorithm is a method.
///
/// No line is longer than 160 plies, quiescence included: a greater depth is cut to fit.
pub struct Search<G: Game> {
    game: G,
    ordering: bool,
    /// The most plies of captures beyond the depth.
    quiescence: Depth,
    table: Option<TranspositionTable>,
    keeping: Keeping,
    ply: Ply,
    pv: PvTable<G::Move>,
    work: Work,
}

impl<G: Game> Search<G> {
    /// A search from the current position of `game`, with no aids.
    pub fn new(game: G) -> Search<G> {
        Search {
            game,
            ordering: false,
            quiescence: 0,
            table: None,
            keeping: Keeping::default(),
            ply: Ply::ROOT,
            pv: PvTable::new(Ply::MAX.index()),
            work: Work::default(),
        }
    }

    /// Tries the table's move first, and the others by their [`urgency`](Game::urgency).
    #[must_use]
    pub fn with_ordering(self) -> Search<G> {
        Search { ordering: true, ..self }
    }

    /// Follows [`captures`](Game::captures) for up to `plies` beyond the depth. A side that is not in check
    /// may decline them, and stand on the evaluation.
    #[must_use]
    pub fn with_quiescence(mut self, plies: u32) -> Search<G> {
        self.table.iter_mut().for_each(TranspositionTable::clear);
        Search { quiescence: within_reach(plies), ..self }
    }

    /// Remembers results in a transposition table, also from one search to the next.
    ///
    /// A result is used only at the depth at which it was found. So the value is still that of minimax, if no
    /// two positions collide in the table, and no verdict depends on the path, as a repetition does.
    ///
    /// # Errors
    /// If the size is 0 or the memory is not there.
    pub fn with_table(self, megabytes: usize) -> Result<Search<G>, ResourceError> {
        Ok(Search { table: Some(TranspositionTable::new(megabytes)?), ..self })
    }

    /// Chooses how [`pvs`](Self::pvs) and [`deepen`](Self::deepen) keep their line.
    #[must_use]
    pub fn with_keeping(self, keeping: Keeping) -> Search<G> {
        Search { keeping, ..self }
    }

    /// The plies from the root to the last that is searched. Each node passes one less to its children.
    fn draft(&self, depth: u32) -> Depth {
        (within_reach(depth) + self.quiescence).min(Ply::MAX.count())
    }

    /// Ends a search whose line is in the PV table.
    fn finish(&mut self, score: Score, window: Window) -> Finding<G::Move> {
        self.finish_with(self.pv.line(0).to_vec(), score, window)
    }

    fn finish_with(&mut self, line: Vec<G::Move>, score: Score, window: Window) -> Finding<G::Move> {
        let (bound, work) = (window.bound(score), std::mem::take(&mut self.work));
        Finding { score, bound, line: if bound == Bound::Exact { line } else { Vec::new() }, work }
    }
}

fn within_reach(plies: u32) -> Depth {
    plies.min(Ply::MAX.index() as u32) as Depth
}

impl Window {
    /// The window between two scores, or `None` unless `alpha` is less than `beta`.
    pub fn new(alpha: Score, beta: Score) -> Option<Window> {
        let (alpha, beta) = (alpha.max(Window::FULL.alpha), beta.min(Window::FULL.beta));
        (alpha < beta).then_some(Window { alpha, beta })
    }
}
