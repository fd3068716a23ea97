//! Distances from the root and to the horizon.

/// The plies left until the quiescence search.
pub(crate) type Depth = i32;

/// The deepest iteration.
pub(crate) const MAX_DEPTH: Depth = 120;

/// The number of moves made since the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ply(u8);

impl Ply {
    pub(crate) const ROOT: Ply = Ply(0);
    /// The length of the longest line.
    pub(crate) const MAX: Ply = Ply(160);
    /// The length of a table indexed by ply. Plies before the root wrap round to its unused end.
    pub(crate) const SLOTS: usize = 256;

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) const fn count(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub(crate) const fn next(self) -> Ply {
        Ply(self.0.wrapping_add(1))
    }

    #[inline(always)]
    pub(crate) const fn back(self, plies: u8) -> Ply {
        Ply(self.0.wrapping_sub(plies))
    }
}
