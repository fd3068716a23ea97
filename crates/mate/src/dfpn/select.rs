//! The arithmetic of df-pn: the φ and δ of a node, the most-proving child, and its thresholds.

use super::node::Child;
use crate::value::PhiDelta;

/// Against double counting: siblings often transpose into each other, so a plain sum would count the same
/// work many times, and grow exponentially with depth. All but the hardest count for this fraction of their δ,
/// plus one.
const SIBLING_DIVISOR: u64 = 4;
/// The 1 + ε trick: a child is searched until it is worse than the second best by this fraction, so that the
/// two swap less often (the seesaw effect).
const EPSILON_DIVISOR: u32 = 8;

pub(crate) struct Selection {
    /// The numbers of the node: one child must win, or all must lose.
    pub(crate) numbers: PhiDelta,
    /// The index of the most-proving child: the one with the least φ.
    pub(crate) best: usize,
    /// The φ of the second best.
    second_phi: u32,
    /// The δ of the best child, and what its siblings add to that.
    best_delta: u32,
    siblings_delta: u32,
}

impl Selection {
    /// Chooses among one child or more.
    #[inline(always)]
    pub(crate) fn among(children: &[Child]) -> Selection {
        let (mut best, mut least, mut second) = (0, u64::MAX, u64::MAX);
        let (mut sum, mut hardest) = (0, 0);
        for (index, Child { numbers, .. }) in children.iter().enumerate() {
            let delta = u64::from(numbers.delta);
            let rank = u64::from(numbers.phi) << 32 | delta;
            second = second.min(rank.max(least));
            if rank < least {
                (best, least) = (index, rank);
            }
            sum += delta;
            hardest = hardest.max(delta);
        }
        let all_but = |one: u64| (sum - one) / SIBLING_DIVISOR + children.len() as u64 - 1;
        let capped = |cost: u64| cost.min(PhiDelta::MAX.into()) as u32;
        let PhiDelta { phi, delta: best_delta } = children[best].numbers;
        Selection {
            numbers: PhiDelta { phi, delta: capped(hardest + all_but(hardest)) },
            best,
            second_phi: (second >> 32) as u32,
            best_delta,
            siblings_delta: capped(all_but(best_delta.into())),
        }
    }

    /// The thresholds of the best child, given those of the node.
    #[inline(always)]
    pub(crate) fn thresholds(&self, node: PhiDelta) -> PhiDelta {
        PhiDelta {
            phi: node.phi.min(self.second_phi.saturating_add(self.second_phi / EPSILON_DIVISOR + 1)),
            delta: node.delta.saturating_sub(self.siblings_delta).max(self.best_delta + 1),
        }
    }
}
