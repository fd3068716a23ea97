//! The loop over a node's moves: principal variation search.

use yomisuji_board::{Move, Piece, PieceKind, Promotions};
use yomisuji_eval::Evaluator;

use super::Worker;
use super::extension::Singularity;
use super::node::{Node, NodeKind, NonPv, Pv};
use super::reduction::PLY;
use crate::Score;
use crate::history::Action;
use crate::picker::Picker;
use crate::ply::Depth;
use crate::window::Window;

/// How many of a node's failed moves are blamed for failing.
const REMEMBERED: usize = 32;

/// A move about to be searched.
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) action: Action,
    pub(super) victim: Option<PieceKind>,
    pub(super) gives_check: bool,
    /// What its place in the order alone would reduce it by, in 1,024ths of a ply.
    pub(super) lateness: i32,
}

/// How a node's moves have fared so far.
pub(super) struct Tour {
    /// With alpha raised by each move that beat it.
    pub(super) window: Window,
    /// The depth for the moves that remain.
    pub(super) depth: Depth,
    /// The moves met, the current one and the pruned ones included.
    pub(super) count: i32,
    pub(super) score: Score,
    /// The last move that beat alpha.
    pub(super) best: Option<Move>,
    /// The first moves that were searched and did not.
    pub(super) failures: [Option<Move>; REMEMBERED],
    pub(super) failure_count: usize,
}

impl Tour {
    #[inline(always)]
    pub(super) fn new(window: Window, depth: Depth) -> Tour {
        Tour {
            window,
            depth,
            count: 0,
            score: -Score::INFINITE,
            best: None,
            failures: [None; _],
            failure_count: 0,
        }
    }

    /// Takes in the score of a move, and tells whether it beat alpha.
    #[inline(always)]
    pub(super) fn record(&mut self, mv: Move, score: Score) -> bool {
        self.score = self.score.max(score);
        let beats_alpha = score > self.window.alpha;
        if beats_alpha {
            (self.best, self.window.alpha) = (Some(mv), score);
        } else if self.failure_count < REMEMBERED {
            self.failures[self.failure_count] = Some(mv);
            self.failure_count += 1;
        }
        beats_alpha
    }

    #[inline(always)]
    pub(super) fn has_cut(&self) -> bool {
        self.score >= self.window.beta
    }
}

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn search_moves<N: NodeKind>(&mut self, node: &Node, window: Window) -> Score {
        let (mut picker, mut tour) =
            (Picker::all(node.first, Promotions::Sensible), Tour::new(window, node.depth));
        while let Some(mv) = self.next_move(&mut picker) {
            if Some(mv) == node.excluded {
                continue;
            }
            tour.count += 1;
            let candidate = self.candidate::<N>(node, &tour, mv);
            if self.prunes(node, &mut tour, &candidate, &mut picker) {
                continue;
            }
            let extension = match self.singularity::<N>(node, &tour, &candidate) {
                Singularity::Extend(plies) => plies,
                Singularity::SeveralCut(score) => return score,
            };
            let score = self.search_move::<N>(node, &tour, &candidate, extension);
            if self.stopped {
                return Score::DRAW;
            }
            if tour.record(mv, score) {
                if tour.has_cut() {
                    break;
                }
                self.extend_line(mv);
                tour.depth = self.depth_after_raising_alpha(tour.depth, score);
            }
        }
        match (tour.count, node.excluded) {
            (0, Some(_)) => window.alpha,
            (0, None) => self.mated::<N>(),
            _ => self.conclude(node, &tour, window),
        }
    }

    #[inline(always)]
    pub(super) fn candidate<N: NodeKind>(&self, node: &Node, tour: &Tour, mv: Move) -> Candidate {
        Candidate {
            mv,
            action: Action::of(&self.position, mv),
            victim: self.position.piece_at(mv.to()).map(Piece::kind),
            gives_check: self.position.gives_check(mv),
            lateness: self.lateness::<N>(node, tour),
        }
    }

    /// Only the first move of a PV node gets the whole window at once. Any other must first beat alpha in
    /// a null window, which is cheaper.
    #[inline(always)]
    pub(super) fn search_move<N: NodeKind>(
        &mut self,
        node: &Node,
        tour: &Tour,
        candidate: &Candidate,
        extension: Depth,
    ) -> Score {
        self.table.prefetch(self.position.key_after(candidate.mv));
        let (ply, merit) = (self.ply, self.merit(candidate));
        (self.stack[ply].merit, self.stack[ply].move_count) = (merit, tour.count);
        let reduction = self.reduction::<N>(node, tour, candidate, merit);
        let (mut depth, mut score) = (tour.depth - 1 + extension, Score::INFINITE);

        self.make(candidate.mv);
        if tour.count > 1 && tour.depth > 1 {
            score = self.scout_reduced::<N>(node, tour, &mut depth, reduction / PLY);
        } else if tour.count > 1 || !N::PV {
            let depth = depth - self.trim(node, depth, reduction);
            score = -self.search::<NonPv>(-Window::above(tour.window.alpha), depth, !node.expects_cut);
        }
        if N::PV && score > tour.window.alpha && !self.stopped {
            score = -self.search::<Pv>(-tour.window, depth, false);
        }
        self.unmake();
        score
    }

    /// A late move is searched less deep, and again in full only if it beats alpha.
    #[inline(always)]
    fn scout_reduced<N: NodeKind>(
        &mut self,
        node: &Node,
        tour: &Tour,
        depth: &mut Depth,
        reduction: Depth,
    ) -> Score {
        let (parent, window) = (self.ply.back(1), Window::above(tour.window.alpha));
        let reduced = (*depth - reduction).min(*depth + Depth::from(N::PV || node.expects_cut)).max(1);
        self.stack[parent].reduction = *depth - reduced;
        let mut score = -self.search::<NonPv>(-window, reduced, true);
        self.stack[parent].reduction = 0;

        if score > window.alpha && reduced < *depth && !self.stopped {
            *depth += Depth::from(score > tour.score + self.params.deeper_margin() + 2 * *depth);
            *depth -= Depth::from(score < tour.score + self.params.shallower_margin());
            if reduced < *depth {
                score = -self.search::<NonPv>(-window, *depth, !node.expects_cut);
            }
            self.reward_last_move(self.params.confirmed_bonus());
        }
        score
    }
}
