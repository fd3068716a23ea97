//! The root: one search of its moves, for one rank and in one window.

use yomisuji_board::{Move, MoveList, Position, Promotions};
use yomisuji_eval::Evaluator;

use super::Worker;
use super::moves::{Candidate, MoveLoop};
use super::node::{Node, Pv};
use crate::movepick::MovePicker;
use crate::ply::{Depth, Ply};
use crate::window::Window;
use crate::{Bound, Limits, Line, Score};

/// The first moves that a search considers.
pub(super) struct RootMoves {
    pub(super) moves: MoveList,
    /// The nodes spent on each.
    nodes: Vec<u64>,
    /// Those that count only if they force a win.
    declined_promotions: Vec<Move>,
}

impl RootMoves {
    /// A move that declines a promotion for no gain counts only if it is asked for, is needed to fill the
    /// lines, or is a check that wins: some mates need one, to avoid a pawn-drop mate.
    pub(super) fn new(position: &Position, limits: &Limits) -> RootMoves {
        let (mut moves, mut sensible) = (position.legal_moves(), MoveList::new());
        position.generate_all(&mut sensible, Promotions::Sensible);
        let mut declined_promotions = Vec::new();
        if moves.iter().any(|mv| limits.searchmoves.contains(mv)) {
            moves.retain(|mv| limits.searchmoves.contains(&mv));
        } else if limits.extra_lines < sensible.len() && sensible.len() < moves.len() {
            moves.retain(|mv| sensible.contains(&mv) || position.gives_check(mv));
            declined_promotions.extend(moves.iter().filter(|mv| !sensible.contains(mv)));
        }
        RootMoves { nodes: vec![0; moves.len()], moves, declined_promotions }
    }

    /// The part of all nodes that went to `mv`.
    pub(super) fn share(&self, mv: Option<Move>) -> f64 {
        let spent = self.moves.iter().zip(&self.nodes).find(|&(&other, _)| Some(other) == mv);
        spent.map_or(0.0, |(_, &nodes)| nodes as f64 / self.nodes.iter().sum::<u64>().max(1) as f64)
    }
}

/// The result of one search of the root, whole or interrupted.
pub(super) struct RootResult {
    pub(super) score: Score,
    /// The line of the last move that beat alpha.
    pub(super) line: Option<Line>,
    /// How often a move other than the first did.
    pub(super) best_move_changes: u32,
}

impl<E: Evaluator> Worker<'_, E> {
    /// Searches the moves that head none of the `ranked` lines, that of the previous PV first.
    pub(super) fn search_root(
        &mut self,
        root: &mut RootMoves,
        ranked: &[Line],
        window: Window,
        depth: Depth,
    ) -> RootResult {
        self.root_width = window.width();
        let node = self.root_node(depth);
        let (mut picker, mut moves) =
            (MovePicker::all(node.tt_move, Promotions::Optional), MoveLoop::new(window, depth));
        let (mut line, mut best_move_changes) = (None, 0);
        while let Some(mv) = self.next_move(&mut picker) {
            let index = root.moves.iter().position(|&other| other == mv);
            let Some(index) = index.filter(|_| ranked.iter().all(|line| line.head() != Some(mv))) else {
                continue;
            };
            moves.count += 1;
            let candidate = Candidate { prior: picker.prior(), ..self.candidate::<Pv>(&node, &moves, mv) };
            if self.shared.limits.prunes_root && self.prune_move(&node, &mut moves, &candidate, &mut picker) {
                continue;
            }
            let nodes = self.nodes;
            let is_best = if root.declined_promotions.contains(&mv) {
                self.search_for_win(&node, &mut moves, mv)
            } else {
                self.search_root_move(&node, &mut moves, &candidate, window)
            };
            root.nodes[index] += self.nodes - nodes;
            if self.stopped {
                break;
            } else if is_best {
                let score = moves.best_score;
                line = Some(self.root_line(mv, score, window.bound(score)));
                best_move_changes += u32::from(moves.count > 1);
                if moves.fails_high() {
                    break;
                }
                moves.depth = self.depth_after_raising_alpha(moves.depth, score);
            }
        }
        if let Some(best) = moves.best_move.filter(|_| !self.stopped) {
            self.update_histories(&node, &moves, best);
            // The score is the position's only if no move was left out.
            if ranked.is_empty() && self.shared.limits.searchmoves.is_empty() {
                self.store(
                    moves.best_score,
                    window.bound(moves.best_score),
                    moves.best_move,
                    node.entry_at(depth),
                );
            }
        }
        RootResult { score: moves.best_score, line, best_move_changes }
    }

    /// Whether the move is the best so far.
    fn search_root_move(
        &mut self,
        node: &Node,
        moves: &mut MoveLoop,
        candidate: &Candidate,
        window: Window,
    ) -> bool {
        let mv = candidate.mv;
        if moves.is_twin_of_best(mv) {
            return self.weigh_promotion(node, moves, mv, window);
        }
        let score = self.search_move::<Pv>(node, moves, candidate, 0);
        !self.stopped && moves.record(mv, score)
    }

    /// The same for a move that counts only if it wins, and is otherwise as if it had not been met. Its window
    /// holds only wins: the root's own would cut it off at the first score that is merely good.
    fn search_for_win(&mut self, node: &Node, moves: &mut MoveLoop, mv: Move) -> bool {
        let wins = Window { alpha: moves.window.alpha.max(Score::win_at(Ply::MAX)), beta: Score::INFINITE };
        let trial = MoveLoop { count: 1, ..MoveLoop::new(wins, moves.depth) };
        let candidate = self.candidate::<Pv>(node, &trial, mv);
        let score = self.search_move::<Pv>(node, &trial, &candidate, 0);
        let counts = !self.stopped && score > wins.alpha;
        moves.count -= i32::from(!counts);
        counts && moves.record(mv, score)
    }

    fn root_node(&mut self, depth: Depth) -> Node {
        let mut node = self.probe::<Pv>(depth, false);
        node.tt_move = self.previous_pv.first().copied().or(node.tt_move);
        node.tt_capture = node.tt_move.is_some_and(|mv| self.position.piece_at(mv.to()).is_some());
        self.stack[Ply::ROOT].follows_pv = true;
        self.evaluate_node::<Pv>(&mut node);
        node.improving = false;
        node
    }

    /// The line of a move that has just been searched. Only an exact score has moves after the first.
    pub(super) fn root_line(&mut self, mv: Move, score: Score, bound: Bound) -> Line {
        let (side, depth) = (self.position.side_to_move(), self.root_depth as u32);
        if bound != Bound::Exact {
            return Line { bound, ..Line::searched(side, &[mv], score, depth) };
        }
        self.extend_line(mv);
        self.has_line = true;
        let leaf = Some(self.stack[Ply::ROOT].leaf);
        let line = Line { leaf, ..Line::searched(side, self.pv.line(0), score, depth) };
        if cfg!(debug_assertions) {
            let replayed = line.verify(&self.position, self.rules, self.evaluator);
            assert_eq!(replayed, Ok(()), "the PV promise is broken: {line:?} in {}", self.position.to_usi());
            self.evaluator.reset(&self.position);
        }
        line
    }
}
