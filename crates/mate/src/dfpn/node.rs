//! A position on the path: its unsolved moves, and what its solved moves add up to.

use yomisuji_board::{Bitboard, Piece, PieceKind, Position, attacks};

use super::edge::{Edge, Replies, Role};
use super::estimate::{self, Flights};
use super::moves::blocking_squares;
use crate::hand::UnaryHand;
use crate::key::Key;
use crate::value::{Disproof, PhiDelta, Plies, PnDn, Proof, Solved};

/// A move whose result is not known yet.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub(crate) key: Key,
    pub(crate) edge: Edge,
    /// The move's numbers, as the side that makes it sees them.
    pub(crate) numbers: PhiDelta,
    /// Whether the next move of its chain, if any, has yet to be listed.
    pub(crate) is_chained: bool,
}

impl Child {
    #[inline(always)]
    pub(crate) fn new(key: Key, edge: Edge) -> Child {
        Child { key, edge, numbers: PhiDelta::INFINITE, is_chained: true }
    }
}

/// A proof or a disproof, with the move that gives it or that holds out longest.
#[derive(Clone, Copy)]
pub(crate) struct NodeResult {
    pub(crate) solved: Solved,
    pub(crate) best: Option<Edge>,
}

#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) key: Key,
    /// Whether the attacker is to move. If not, it is an AND node.
    pub(crate) or_node: bool,
    pub(crate) role: Role,
    /// The defender's other replies. They are known at an AND node where an interposition may be futile.
    pub(crate) replies: Replies,
    /// The plies left to mate in.
    pub(crate) plies_left: Plies,
    /// The search leaves the node when either of its numbers reaches these.
    pub(crate) thresholds: PhiDelta,
    /// For TCA: whether a child has been met nearer the root, so that its numbers may have come round a cycle.
    pub(crate) has_old_child: bool,
    /// Where its children start on the stack of children, and which of them is being searched.
    pub(crate) first_child: usize,
    pub(crate) current: usize,
    /// The node count when it was entered.
    pub(crate) nodes_before: u64,
    /// The king's flight squares, which are worked out when the first check needs an estimate.
    flights: Option<Flights>,
    /// The best move found to win for the side to move.
    win: Option<NodeResult>,
    /// The result if every move fails, from those that have so far.
    loss: NodeResult,
}

impl Node {
    #[inline(always)]
    pub(crate) fn new(key: Key, or_node: bool, plies_left: Plies, thresholds: PhiDelta) -> Node {
        let solved = if or_node { Solved::Disproved(Disproof::FINAL) } else { Solved::MATED };
        Node {
            key,
            or_node,
            role: Role::Plain,
            replies: Replies::default(),
            plies_left,
            thresholds,
            has_old_child: false,
            first_child: 0,
            current: 0,
            nodes_before: 0,
            flights: None,
            win: None,
            loss: NodeResult { solved, best: None },
        }
    }

    /// The node of a child, given its thresholds as this node's side sees them.
    #[inline(always)]
    pub(crate) fn child(&self, &Child { key, edge, .. }: &Child, thresholds: PhiDelta) -> Node {
        let plies_left = self.plies_left - edge.plies();
        let (or_node, thresholds) = match edge {
            Edge::Accept(_) => (true, thresholds),
            _ => (!self.or_node, thresholds.flipped()),
        };
        let role = match (edge, self.role) {
            (Edge::Interpose(mv), _) => Role::Choice(mv, self.replies),
            (Edge::GiveBack(_), Role::Choice(_, replies)) => Role::GivenBack(replies),
            _ => Role::Plain,
        };
        Node { role, ..Node::new(key, or_node, plies_left, thresholds) }
    }

    #[inline(always)]
    pub(crate) fn is_choice(&self) -> bool {
        matches!(self.role, Role::Choice(..))
    }

    #[inline(always)]
    pub(crate) fn is_won(&self) -> bool {
        self.win.is_some()
    }

    /// The initial numbers of the position after a move.
    #[inline(always)]
    pub(crate) fn estimate(&mut self, position: &Position, edge: Edge) -> PnDn {
        let mv = edge.mv();
        if let Edge::Accept(_) = edge {
            return estimate::ACCEPTED;
        }
        if !self.or_node {
            return estimate::evasion(position, mv);
        }
        let flights = match self.flights {
            Some(flights) => flights,
            None => *self.flights.insert(Flights::of(position)),
        };
        estimate::check(position, flights, mv)
    }

    /// Takes in the proof or disproof of the position after a move. Tells whether the move failed.
    #[inline(always)]
    pub(crate) fn back_up(&mut self, position: &Position, edge: Edge, solved: Solved) -> bool {
        let solved = self.before_move(position, edge, solved);
        match (&mut self.loss.solved, solved) {
            (Solved::Proved(all), Solved::Proved(one)) => {
                if one.max_plies > all.max_plies {
                    (all.max_plies, self.loss.best) = (one.max_plies, Some(edge));
                }
                all.pieces = all.pieces | one.pieces;
            }
            (Solved::Disproved(all), Solved::Disproved(one)) => {
                all.min_plies = all.min_plies.min(one.min_plies);
                all.pieces = all.pieces & one.pieces;
                all.ghi = all.ghi.and(one.ghi);
            }
            _ => {
                if self.win.is_none_or(|win| is_better(solved, win.solved)) {
                    self.win = Some(NodeResult { solved, best: Some(edge) });
                }
                return false;
            }
        }
        true
    }

    /// Carries a proof or a disproof back over an edge: longer by its plies, and with the hand as it was.
    #[inline(always)]
    fn before_move(&self, position: &Position, edge: Edge, solved: Solved) -> Solved {
        let (mv, changes_hand) = (edge.mv(), self.or_node && !self.is_choice());
        let undo = |hand: UnaryHand| match (changes_hand, mv.dropped(), position.piece_at(mv.to())) {
            (true, Some(kind), _) => hand.plus(kind),
            (true, _, Some(victim)) => hand.minus(victim.kind().unpromoted()),
            _ => hand,
        };
        match solved {
            Solved::Proved(proof) => Solved::Proved(Proof {
                max_plies: proof.max_plies + edge.plies(),
                pieces: undo(proof.pieces),
            }),
            Solved::Disproved(disproof) => {
                let mut pieces = undo(disproof.pieces);
                if let Some(kind) = mv.dropped().filter(|_| !self.or_node) {
                    // This defence needs one piece of the kind to be left to the defender.
                    let us = position.side_to_move();
                    pieces = pieces
                        .at_most(kind, position.hand(us).count(kind) + position.hand(!us).count(kind) - 1);
                }
                Solved::Disproved(Disproof {
                    min_plies: disproof.min_plies.saturating_add(edge.plies()),
                    pieces,
                    ..disproof
                })
            }
        }
    }

    /// The result of a node at `depth` that is won, or has no unsolved move left.
    #[inline(always)]
    pub(crate) fn result(&self, position: &Position, depth: Plies) -> NodeResult {
        let mut result = self.win.unwrap_or(self.loss);
        match &mut result.solved {
            Solved::Proved(proof) if !self.or_node => {
                proof.pieces = proof.pieces | self.key.hand & untried_blocks(position);
            }
            Solved::Proved(_) => {}
            Solved::Disproved(disproof) => {
                if self.or_node && !self.is_choice() {
                    disproof.pieces = without_untried_checks(position, disproof.pieces);
                }
                disproof.ghi = disproof.ghi.above(depth);
            }
        }
        result
    }
}

/// Of two wins for one side, prefers the shorter mate, and the escape that relies least on the path.
#[inline(always)]
fn is_better(new: Solved, old: Solved) -> bool {
    match (new, old) {
        (Solved::Proved(new), Solved::Proved(old)) => new.max_plies < old.max_plies,
        (Solved::Disproved(new), Solved::Disproved(old)) => {
            (new.ghi.first, new.min_plies) > (old.ghi.first, old.min_plies)
        }
        _ => false,
    }
}

/// The kinds that the defender lacks, and could interpose. Those that the attacker holds are proof pieces.
#[inline(always)]
fn untried_blocks(position: &Position) -> UnaryHand {
    let (squares, us) = (blocking_squares(position), position.side_to_move());
    let mut kinds = UnaryHand::NONE;
    if !squares.is_empty() {
        for kind in PieceKind::IN_HAND {
            if !position.hand(us).has(kind) {
                kinds = kinds | UnaryHand::every(kind);
            }
        }
    }
    kinds
}

/// Takes from disproof pieces the kinds that the attacker lacks, and could check with.
#[inline(always)]
fn without_untried_checks(position: &Position, mut pieces: UnaryHand) -> UnaryHand {
    let (us, occupied) = (position.side_to_move(), position.occupied());
    let Some(king) = position.king(!us) else { return pieces };
    for kind in PieceKind::IN_HAND {
        let piece = Piece::new(!us, kind);
        if !position.hand(us).has(kind) && attacks(piece, king, Bitboard::EMPTY).intersects(!occupied) {
            pieces = pieces.at_most(kind, 0);
        }
    }
    pieces
}
