//! The arithmetic of df-pn: the costs of a node, which child to search, and for how long.

use crate::node::Child;
use crate::value::Costs;

/// Siblings often transpose into each other, so a plain sum would count the same work many times, and grow
/// exponentially with depth. All but the hardest count for this fraction of their cost, plus one.
const SIBLING_DIVISOR: u64 = 4;
/// A child is searched until it is worse than its rival by this fraction, so that the two swap less often.
const PATIENCE_DIVISOR: u32 = 8;

pub(crate) struct Choice {
    /// The costs of the node: one child must win, or all must lose.
    pub(crate) costs: Costs,
    /// The index of the child that is cheapest to win with.
    pub(crate) best: usize,
    /// What it costs to win with the next cheapest.
    rival: u32,
    /// What the best child costs to lose, and what its siblings add to that.
    best_loss: u32,
    siblings_loss: u32,
}

impl Choice {
    /// Chooses among one child or more.
    #[inline(always)]
    pub(crate) fn among(children: &[Child]) -> Choice {
        let (mut best, mut least, mut second) = (0, u64::MAX, u64::MAX);
        let (mut sum, mut hardest) = (0, 0);
        for (index, Child { costs, .. }) in children.iter().enumerate() {
            let loss = u64::from(costs.loss);
            let rank = u64::from(costs.win) << 32 | loss;
            second = second.min(rank.max(least));
            if rank < least {
                (best, least) = (index, rank);
            }
            sum += loss;
            hardest = hardest.max(loss);
        }
        let all_but = |one: u64| (sum - one) / SIBLING_DIVISOR + children.len() as u64 - 1;
        let capped = |cost: u64| cost.min(Costs::MAX.into()) as u32;
        let Costs { win, loss: best_loss } = children[best].costs;
        Choice {
            costs: Costs { win, loss: capped(hardest + all_but(hardest)) },
            best,
            rival: (second >> 32) as u32,
            best_loss,
            siblings_loss: capped(all_but(best_loss.into())),
        }
    }

    /// The thresholds of the best child, given those of the node.
    #[inline(always)]
    pub(crate) fn thresholds(&self, node: Costs) -> Costs {
        Costs {
            win: node.win.min(self.rival.saturating_add(self.rival / PATIENCE_DIVISOR + 1)),
            loss: node.loss.saturating_sub(self.siblings_loss).max(self.best_loss + 1),
        }
    }
}
