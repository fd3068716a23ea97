//! A position on the path: its open moves, and what its solved moves add up to.

use yomisuji_board::{Move, PieceKind, Position, attacks};

use crate::key::Key;
use crate::moves::blocking_squares;
use crate::p;
use crate::pieces::Pieces;
use crate::value::{Costs, Disproof, Plies, Proof, Verdict};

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
    /// Whether the thresholds are being raised to get out of a cycle.
    pub(crate) in_cycle: bool,
    /// Where its children start on the stack of children, and which of them is being searched.
    pub(crate) first_child: usize,
    pub(crate) current: usize,
    pub(crate) nodes_before: u64,
    /// The best move found to win for the side to move.
    win: Option<Outcome>,
    /// The result if every move fails, from those that have so far.
    loss: Outcome,
}

impl Node {
    #[inline(always)]
    pub(crate) fn new(key: Key, attacks: bool, left: Plies, thresholds: Costs) -> Node {
        let verdict = if attacks {
            Verdict::Disproved(Disproof::FINAL)
        } else {
            Verdict::Proved(Proof { within: 0, needs: Pieces::NONE })
        };
        Node {
            key,
            attacks,
            left,
            thresholds,
            in_cycle: false,
            first_child: 0,
            current: 0,
            nodes_before: 0,
            win: None,
            loss: Outcome { verdict, best: None },
        }
    }

    #[inline(always)]
    pub(crate) fn is_won(&self) -> bool {
        self.win.is_some()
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

    /// The costs of the node, the index of its most promising child, and the thresholds for that child.
    #[inline(always)]
    pub(crate) fn select(&self, children: &[Child]) -> Choice {
        let (mut best, mut least, mut second) = (0, u64::MAX, u64::MAX);
        let (mut sum, mut most) = (0, 0);
        for (index, Child { costs, .. }) in children.iter().enumerate() {
            let rank = u64::from(costs.win) << 32
                | u64::from(if p(2) == 0 {
                    costs.loss
                } else if p(2) == 1 {
                    !costs.loss
                } else {
                    0
                });
            second = second.min(rank.max(least));
            if rank < least {
                (best, least) = (index, rank);
            }
            sum += u64::from(costs.loss);
            most = most.max(u64::from(costs.loss));
        }
        let o = usize::from(self.attacks);
        let share =
            |rest: u64| (rest * u64::from(p(3 + o)) >> 4) + (children.len() as u64 - 1) * u64::from(p(5 + o));
        let costs = Costs {
            win: (least >> 32) as u32,
            loss: (most + share(sum - most)).min(Costs::MAX.into()) as u32,
        };
        let second = (second >> 32) as u32;
        Choice {
            costs,
            best,
            rival: second.saturating_add(p(9) + (second >> 4) * p(7 + o) + ((second & 15) * p(7 + o) >> 4)),
            others: share(sum - u64::from(children[best].costs.loss)).min(Costs::MAX.into()) as u32,
        }
    }
}

pub(crate) struct Choice {
    pub(crate) costs: Costs,
    pub(crate) best: usize,
    pub(crate) rival: u32,
    pub(crate) others: u32,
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
        let piece = yomisuji_board::Piece::new(!us, kind);
        if !position.hand(us).has(kind) && attacks(piece, king, Default::default()).intersects(!occupied) {
            despite = despite.at_most(kind, 0);
        }
    }
    despite
}
