//! What is known of a position: a proof, a disproof, or how hard each would be.

use crate::pieces::Pieces;

/// A number of plies.
pub(crate) type Plies = u16;

/// The length of a mate that does not exist.
pub(crate) const NEVER: Plies = Plies::MAX;

/// The attacker mates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    /// The mate takes at most this long.
    pub(crate) within: Plies,
    /// The proof pieces: it holds for every hand that covers these.
    pub(crate) needs: Pieces,
}

/// The attacker does not mate in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Disproof {
    /// A mate would take at least this long.
    pub(crate) at_least: Plies,
    /// The disproof pieces: it holds for every hand that these cover.
    pub(crate) despite: Pieces,
    pub(crate) returns: Returns,
}

impl Disproof {
    /// The attacker has no way to go on.
    pub(crate) const FINAL: Disproof =
        Disproof { at_least: NEVER, despite: Pieces::ALL, returns: Returns::NONE };
}

/// The span of depths on the path to which the defence returns. A disproof that relies on such a
/// repetition is true on that path alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Returns {
    pub(crate) first: Plies,
    pub(crate) last: Plies,
}

impl Returns {
    pub(crate) const NONE: Returns = Returns { first: NEVER, last: 0 };

    #[inline(always)]
    pub(crate) fn to(depth: Plies) -> Returns {
        Returns { first: depth, last: depth }
    }

    #[inline(always)]
    pub(crate) fn and(self, other: Returns) -> Returns {
        Returns { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    /// What the node at `depth` still relies on. A return to the node itself is no condition, because the
    /// shortest mate from a position never passes through it again.
    #[inline(always)]
    pub(crate) fn above(self, depth: Plies) -> Returns {
        if self.first >= depth { Returns::NONE } else { Returns { last: self.last.min(depth - 1), ..self } }
    }
}

/// Proof and disproof numbers: estimates of the work that each result would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub(crate) proof: u32,
    pub(crate) disproof: u32,
}

/// [`Numbers`] as the side to move sees them, so that one rule serves both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Costs {
    pub(crate) win: u32,
    pub(crate) loss: u32,
}

impl Costs {
    /// Thresholds that no node reaches.
    pub(crate) const UNLIMITED: Costs = Costs { win: u32::MAX, loss: u32::MAX };
    /// Sums stop here, short of `UNLIMITED`.
    pub(crate) const MAX: u32 = u32::MAX - 1;

    /// Whether either cost has reached its threshold.
    #[inline(always)]
    pub(crate) fn reach(self, thresholds: Costs) -> bool {
        self.win >= thresholds.win || self.loss >= thresholds.loss
    }

    /// These thresholds, raised if need be so that `costs` do not reach them.
    #[inline(always)]
    pub(crate) fn above(self, costs: Costs) -> Costs {
        Costs { win: self.win.max(costs.win + 1), loss: self.loss.max(costs.loss + 1) }
    }

    /// As the opponent sees them.
    #[inline(always)]
    pub(crate) fn flipped(self) -> Costs {
        Costs { win: self.loss, loss: self.win }
    }

    #[inline(always)]
    pub(crate) fn numbers(self, attacks: bool) -> Numbers {
        let Costs { win, loss } = if attacks { self } else { self.flipped() };
        Numbers { proof: win, disproof: loss }
    }
}

impl Numbers {
    /// The larger of each number.
    #[inline(always)]
    pub(crate) fn max(self, other: Numbers) -> Numbers {
        Numbers { proof: self.proof.max(other.proof), disproof: self.disproof.max(other.disproof) }
    }

    #[inline(always)]
    pub(crate) fn costs(self, attacks: bool) -> Costs {
        let costs = Costs { win: self.proof, loss: self.disproof };
        if attacks { costs } else { costs.flipped() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Proved(Proof),
    Disproved(Disproof),
}

impl Verdict {
    /// The defender has no move.
    pub(crate) const MATED: Verdict = Verdict::Proved(Proof { within: 0, needs: Pieces::NONE });
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Solved(Verdict),
    Open(Numbers),
}
