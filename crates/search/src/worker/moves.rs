//! The move loop: principal variation search (PVS).

use yomisuji_board::{Move, Piece, PieceKind, Promotions};
use yomisuji_eval::Evaluator;

use super::Worker;
use super::extension::Extension;
use super::node::{Node, NodeKind, NonPv, Pv};
use super::reduction::PLY;
use crate::Score;
use crate::history::PieceTo;
use crate::movepick::MovePicker;
use crate::ply::Depth;
use crate::window::Window;

/// How many of a node's searched moves get a history malus.
const MAX_SEARCHED: usize = 32;

/// A move about to be searched.
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) piece_to: PieceTo,
    pub(super) victim: Option<PieceKind>,
    pub(super) gives_check: bool,
    /// The base LMR: the reduction that the move gets for its place in the order alone, in 1,024ths of a ply.
    pub(super) base_lmr: i32,
    /// The policy's prior for the move, as [`MovePicker::prior`] gives it.
    pub(super) prior: i32,
}

/// How a node's moves have fared so far.
pub(super) struct MoveLoop {
    /// The node's window, with alpha raised by each move that beat it.
    pub(super) window: Window,
    /// The depth for the moves that remain.
    pub(super) depth: Depth,
    /// The move count, which includes the current move and the pruned ones.
    pub(super) count: i32,
    pub(super) best_score: Score,
    /// The last move that beat alpha.
    pub(super) best_move: Option<Move>,
    /// The first moves that were searched and did not beat alpha.
    pub(super) searched: [Option<Move>; MAX_SEARCHED],
    pub(super) searched_count: usize,
}

impl MoveLoop {
    #[inline(always)]
    pub(super) fn new(window: Window, depth: Depth) -> MoveLoop {
        MoveLoop {
            window,
            depth,
            count: 0,
            best_score: -Score::INFINITE,
            best_move: None,
            searched: [None; _],
            searched_count: 0,
        }
    }

    /// Records the score of a move, and returns whether it beat alpha.
    #[inline(always)]
    pub(super) fn record(&mut self, mv: Move, score: Score) -> bool {
        self.best_score = self.best_score.max(score);
        let beats_alpha = score > self.window.alpha;
        if beats_alpha {
            (self.best_move, self.window.alpha) = (Some(mv), score);
        } else if self.searched_count < MAX_SEARCHED {
            self.searched[self.searched_count] = Some(mv);
            self.searched_count += 1;
        }
        beats_alpha
    }

    #[inline(always)]
    pub(super) fn fails_high(&self) -> bool {
        self.best_score >= self.window.beta
    }
}

impl<E: Evaluator> Worker<'_, E> {
    #[inline(always)]
    pub(super) fn search_moves<N: NodeKind>(&mut self, node: &Node, window: Window) -> Score {
        let (mut picker, mut moves) =
            (MovePicker::all(node.tt_move, Promotions::Sensible), MoveLoop::new(window, node.depth));
        while let Some(mv) = self.next_move(&mut picker) {
            if Some(mv) == node.excluded {
                continue;
            }
            moves.count += 1;
            let is_best = if N::PV && moves.is_twin_of_best(mv) {
                self.weigh_promotion(node, &mut moves, mv, window)
            } else {
                let candidate = Candidate { prior: picker.prior(), ..self.candidate::<N>(node, &moves, mv) };
                if self.prune_move(node, &mut moves, &candidate, &mut picker) {
                    continue;
                }
                let extension = match self.singular_extension::<N>(node, &moves, &candidate) {
                    Extension::Plies(plies) => plies,
                    Extension::MultiCut(score) => return score,
                };
                let score = self.search_move::<N>(node, &moves, &candidate, extension);
                moves.record(mv, score)
            };
            if self.stopped {
                return Score::DRAW;
            } else if is_best {
                if moves.fails_high() {
                    break;
                }
                self.extend_line(mv);
                moves.depth = self.depth_after_raising_alpha(moves.depth, moves.best_score);
            }
        }
        match (moves.count, node.excluded) {
            (0, Some(_)) => window.alpha,
            (0, None) => self.mated::<N>(),
            _ => self.finish_node(node, &moves, window),
        }
    }

    #[inline(always)]
    pub(super) fn candidate<N: NodeKind>(&self, node: &Node, moves: &MoveLoop, mv: Move) -> Candidate {
        Candidate {
            mv,
            piece_to: PieceTo::of(&self.position, mv),
            victim: self.position.piece_at(mv.to()).map(Piece::kind),
            gives_check: self.position.gives_check(mv),
            base_lmr: self.base_lmr::<N>(node, moves),
            prior: 0,
        }
    }

    /// Searches one move. Only the first move of a PV node gets the whole window at once. Any other must first beat
    /// alpha in a null window, which is cheaper.
    #[inline(always)]
    pub(super) fn search_move<N: NodeKind>(
        &mut self,
        node: &Node,
        moves: &MoveLoop,
        candidate: &Candidate,
        extension: Depth,
    ) -> Score {
        self.tt.prefetch(self.position.key_after(candidate.mv));
        let (ply, stat_score) = (self.ply, self.stat_score(candidate));
        (self.stack[ply].stat_score, self.stack[ply].move_count) = (stat_score, moves.count);
        let reduction = self.lmr::<N>(node, moves, candidate, stat_score);
        let (mut depth, mut score) = (moves.depth - 1 + extension, Score::INFINITE);

        self.make(candidate.mv);
        if moves.count > 1 && moves.depth > 1 {
            score = self.lmr_search::<N>(node, moves, &mut depth, reduction / PLY);
        } else if moves.count > 1 || !N::PV {
            let depth = depth - self.full_search_reduction(node, depth, reduction);
            score = -self.search::<NonPv>(-Window::above(moves.window.alpha), depth, !node.cut_node);
        }
        if N::PV && score > moves.window.alpha && !self.stopped {
            score = -self.search::<Pv>(-moves.window, depth, false);
        }
        self.unmake();
        score
    }

    /// The LMR search: a late move is searched less deep, and again in full only if it beats alpha.
    #[inline(always)]
    fn lmr_search<N: NodeKind>(
        &mut self,
        node: &Node,
        moves: &MoveLoop,
        depth: &mut Depth,
        reduction: Depth,
    ) -> Score {
        let (parent, window) = (self.ply.back(1), Window::above(moves.window.alpha));
        let reduced = (*depth - reduction).min(*depth + Depth::from(N::PV || node.cut_node)).max(1);
        self.stack[parent].reduction = *depth - reduced;
        let mut score = -self.search::<NonPv>(-window, reduced, true);
        self.stack[parent].reduction = 0;

        if score > window.alpha && reduced < *depth && !self.stopped {
            *depth += Depth::from(score > moves.best_score + self.params.lmr_deeper_margin() + 2 * *depth);
            *depth -= Depth::from(score < moves.best_score + self.params.lmr_shallower_margin());
            if reduced < *depth {
                score = -self.search::<NonPv>(-window, *depth, !node.cut_node);
            }
            self.update_last_move(self.params.post_lmr_bonus());
        }
        score
    }
}
