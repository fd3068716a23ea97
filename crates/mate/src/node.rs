//! A position on the path: its open moves, and what its solved moves add up to.

use yomisuji_board::{Bitboard, Move, Piece, PieceKind, Position, attacks};

use crate::estimate::{self, Flights};
use crate::key::Key;
use crate::moves::blocking_squares;
use crate::pieces::Pieces;
use crate::value::{Costs, Disproof, Numbers, Plies, Proof, Verdict};

/// A move whose result is not known yet.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub(crate) key: Key,
    pub(crate) mv: Move,
    /// For the side that makes the move.
    pub(crate) costs: Costs,
}

/// A verdict, with the move that gives it or that holds out longest.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    pub(crate) best: Option<Move>,
}

pub(crate) struct Node {
    pub(crate) key: Key,
    pub(crate) attacks: bool,
    /// The plies left to mate in.
    pub(crate) left: Plies,
    /// The search leaves the node when either of its costs reaches these.
    pub(crate) thresholds: Costs,
    /// Whether a child has been met nearer the root, so that its numbers may have come round a cycle.
    pub(crate) in_cycle: bool,
    /// Where its children start on the stack of children, and which of them is being searched.
    pub(crate) first_child: usize,
    pub(crate) current: usize,
    /// The node count when it was entered.
    pub(crate) nodes_before: u64,
    /// Worked out when the first check needs an estimate.
    flights: Option<Flights>,
    /// The best move found to win for the side to move.
    win: Option<Outcome>,
    /// The result if every move fails, from those that have so far.
    loss: Outcome,
}

impl Node {
    #[inline(always)]
    pub(crate) fn new(key: Key, attacks: bool, left: Plies, thresholds: Costs) -> Node {
        let verdict = if attacks { Verdict::Disproved(Disproof::FINAL) } else { Verdict::MATED };
        Node {
            key,
            attacks,
            left,
            thresholds,
            in_cycle: false,
            first_child: 0,
            current: 0,
            nodes_before: 0,
            flights: None,
            win: None,
            loss: Outcome { verdict, best: None },
        }
    }

    #[inline(always)]
    pub(crate) fn is_won(&self) -> bool {
        self.win.is_some()
    }

    /// A guess at the numbers of the position after a move.
    #[inline(always)]
    pub(crate) fn estimate(&mut self, position: &Position, mv: Move) -> Numbers {
        if !self.attacks {
            return estimate::evasion(position, mv);
        }
        let flights = match self.flights {
            Some(flights) => flights,
            None => *self.flights.insert(Flights::of(position)),
        };
        estimate::check(position, flights, mv)
    }

    /// Takes in the verdict on the position after a move. Tells whether the move failed.
    #[inline(always)]
    pub(crate) fn absorb(&mut self, position: &Position, mv: Move, verdict: Verdict) -> bool {
        let verdict = self.seen_before(position, mv, verdict);
        match (&mut self.loss.verdict, verdict) {
            (Verdict::Proved(all), Verdict::Proved(one)) => {
                if one.within > all.within {
                    (all.within, self.loss.best) = (one.within, Some(mv));
                }
                all.needs = all.needs | one.needs;
            }
            (Verdict::Disproved(all), Verdict::Disproved(one)) => {
                all.at_least = all.at_least.min(one.at_least);
                all.despite = all.despite & one.despite;
                all.returns = all.returns.and(one.returns);
            }
            _ => {
                if self.win.is_none_or(|win| is_better(verdict, win.verdict)) {
                    self.win = Some(Outcome { verdict, best: Some(mv) });
                }
                return false;
            }
        }
        true
    }

    /// Carries a verdict back over a move: one ply longer, and with the hand as it was.
    #[inline(always)]
    fn seen_before(&self, position: &Position, mv: Move, verdict: Verdict) -> Verdict {
        let undo = |hand: Pieces| match (self.attacks, mv.dropped(), position.piece_at(mv.to())) {
            (true, Some(kind), _) => hand.plus(kind),
            (true, _, Some(victim)) => hand.minus(victim.kind().unpromoted()),
            _ => hand,
        };
        match verdict {
            Verdict::Proved(proof) => {
                Verdict::Proved(Proof { within: proof.within + 1, needs: undo(proof.needs) })
            }
            Verdict::Disproved(disproof) => {
                let mut despite = undo(disproof.despite);
                if let Some(kind) = mv.dropped().filter(|_| !self.attacks) {
                    // This defence needs one piece of the kind to be left to the defender.
                    let us = position.side_to_move();
                    despite = despite
                        .at_most(kind, position.hand(us).count(kind) + position.hand(!us).count(kind) - 1);
                }
                Verdict::Disproved(Disproof {
                    at_least: disproof.at_least.saturating_add(1),
                    despite,
                    ..disproof
                })
            }
        }
    }

    /// The result of a node at `depth` that is won, or has no open move left.
    #[inline(always)]
    pub(crate) fn outcome(&self, position: &Position, depth: Plies) -> Outcome {
        let mut outcome = self.win.unwrap_or(self.loss);
        match &mut outcome.verdict {
            Verdict::Proved(proof) if !self.attacks => {
                proof.needs = proof.needs | self.key.hand & untried_blocks(position);
            }
            Verdict::Proved(_) => {}
            Verdict::Disproved(disproof) => {
                if self.attacks {
                    disproof.despite = without_untried_checks(position, disproof.despite);
                }
                disproof.returns = disproof.returns.above(depth);
            }
        }
        outcome
    }
}

/// Of two wins for one side, prefers the shorter mate, and the escape that relies least on the path.
#[inline(always)]
fn is_better(new: Verdict, old: Verdict) -> bool {
    match (new, old) {
        (Verdict::Proved(new), Verdict::Proved(old)) => new.within < old.within,
        (Verdict::Disproved(new), Verdict::Disproved(old)) => {
            (new.returns.first, new.at_least) > (old.returns.first, old.at_least)
        }
        _ => false,
    }
}

/// The kinds that the defender lacks, and could block the check with. The attacker must keep its own.
#[inline(always)]
fn untried_blocks(position: &Position) -> Pieces {
    let (squares, us) = (blocking_squares(position), position.side_to_move());
    let mut kinds = Pieces::NONE;
    if !squares.is_empty() {
        for kind in PieceKind::IN_HAND {
            if !position.hand(us).has(kind) {
                kinds = kinds | Pieces::every(kind);
            }
        }
    }
    kinds
}

/// Takes from disproof pieces the kinds that the attacker lacks, and could check with.
#[inline(always)]
fn without_untried_checks(position: &Position, mut despite: Pieces) -> Pieces {
    let (us, occupied) = (position.side_to_move(), position.occupied());
    let Some(king) = position.king(!us) else { return despite };
    for kind in PieceKind::IN_HAND {
        let piece = Piece::new(!us, kind);
        if !position.hand(us).has(kind) && attacks(piece, king, Bitboard::EMPTY).intersects(!occupied) {
            despite = despite.at_most(kind, 0);
        }
    }
    despite
}
