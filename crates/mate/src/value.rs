//! What is known of a position: a proof, a disproof, or how hard each would be.

use crate::hand::UnaryHand;

/// A number of plies.
pub(crate) type Plies = u16;

/// The longest mate that is looked for.
pub(crate) const MAX_PLIES: Plies = 9_999;
/// The length of a mate that does not exist.
pub(crate) const NEVER: Plies = Plies::MAX;

/// The attacker mates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    /// The mate takes at most this long.
    pub(crate) max_plies: Plies,
    /// The proof pieces (証明駒): it holds for every hand that covers these.
    pub(crate) pieces: UnaryHand,
}

/// The attacker does not mate in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Disproof {
    /// A mate would take at least this long.
    pub(crate) min_plies: Plies,
    /// The disproof pieces (反証駒): it holds for every hand that these cover.
    pub(crate) pieces: UnaryHand,
    pub(crate) ghi: Ghi,
}

impl Disproof {
    /// The attacker has no way to go on.
    pub(crate) const FINAL: Disproof = Disproof { min_plies: NEVER, pieces: UnaryHand::ALL, ghi: Ghi::NONE };
}

/// Graph history interaction (GHI): a disproof that relies on a repetition is true on one path alone. This is
/// the span of depths on that path to which the defence returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ghi {
    pub(crate) first: Plies,
    pub(crate) last: Plies,
}

impl Ghi {
    pub(crate) const NONE: Ghi = Ghi { first: NEVER, last: 0 };

    #[inline(always)]
    pub(crate) fn to(depth: Plies) -> Ghi {
        Ghi { first: depth, last: depth }
    }

    #[inline(always)]
    pub(crate) fn and(self, other: Ghi) -> Ghi {
        Ghi { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    /// What the node at `depth` still relies on. A return to the node itself is no condition, because the
    /// shortest mate from a position never passes through it again.
    #[inline(always)]
    pub(crate) fn above(self, depth: Plies) -> Ghi {
        if self.first >= depth { Ghi::NONE } else { Ghi { last: self.last.min(depth - 1), ..self } }
    }
}

/// The proof number (pn) and the disproof number (dn): estimates of the work that each result would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PnDn {
    pub(crate) pn: u32,
    pub(crate) dn: u32,
}

/// [`PnDn`] as the side to move sees them, so that one rule serves both sides: φ is its work to win and δ to
/// lose. At an OR node they are pn and dn, and at an AND node dn and pn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PhiDelta {
    pub(crate) phi: u32,
    pub(crate) delta: u32,
}

impl PhiDelta {
    /// Thresholds that no node reaches.
    pub(crate) const INFINITE: PhiDelta = PhiDelta { phi: u32::MAX, delta: u32::MAX };
    /// Sums stop here, short of `INFINITE`.
    pub(crate) const MAX: u32 = u32::MAX - 1;

    /// Whether either number has reached its threshold.
    #[inline(always)]
    pub(crate) fn reach(self, thresholds: PhiDelta) -> bool {
        self.phi >= thresholds.phi || self.delta >= thresholds.delta
    }

    /// These thresholds, raised if need be so that `numbers` do not reach them.
    #[inline(always)]
    pub(crate) fn above(self, numbers: PhiDelta) -> PhiDelta {
        PhiDelta { phi: self.phi.max(numbers.phi + 1), delta: self.delta.max(numbers.delta + 1) }
    }

    /// The same numbers as the opponent sees them.
    #[inline(always)]
    pub(crate) fn flipped(self) -> PhiDelta {
        PhiDelta { phi: self.delta, delta: self.phi }
    }

    #[inline(always)]
    pub(crate) fn pn_dn(self, or_node: bool) -> PnDn {
        let PhiDelta { phi, delta } = if or_node { self } else { self.flipped() };
        PnDn { pn: phi, dn: delta }
    }
}

impl PnDn {
    #[inline(always)]
    pub(crate) fn with_least_pn(self, pn: u32) -> PnDn {
        PnDn { pn: self.pn.max(pn), ..self }
    }

    #[inline(always)]
    pub(crate) fn phi_delta(self, or_node: bool) -> PhiDelta {
        let numbers = PhiDelta { phi: self.pn, delta: self.dn };
        if or_node { numbers } else { numbers.flipped() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solved {
    Proved(Proof),
    Disproved(Disproof),
}

impl Solved {
    /// The defender has no move.
    pub(crate) const MATED: Solved = Solved::Proved(Proof { max_plies: 0, pieces: UnaryHand::NONE });

    /// How long the mate takes at most, if there is one.
    pub(crate) fn max_plies(self) -> Option<Plies> {
        match self {
            Solved::Proved(proof) => Some(proof.max_plies),
            Solved::Disproved(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Solved(Solved),
    Unsolved(PnDn),
}
