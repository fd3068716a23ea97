//! The time that a move took.

/// The clock at a move, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Time {
    pub(crate) spent: Option<u32>,
    /// The mover's total, if the record gives it. Clocks round, so it need not be the sum.
    pub(crate) total: Option<u32>,
}
