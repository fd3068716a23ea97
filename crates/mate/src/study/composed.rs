//! A mating line as composers write it.

use yomisuji_board::{Hand, Move};

/// A mating line as composers count it, without futile interpositions (無駄合). Every move is legal, and at the end
/// the defender is checkmated or has only futile interpositions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "作意")]
pub struct ComposedMate {
    pub(crate) moves: Vec<Move>,
    pub(crate) leftover: Hand,
    pub(crate) futile: Vec<(usize, Move)>,
    pub(crate) shortest: bool,
}

impl ComposedMate {
    /// The moves of both sides.
    #[doc(alias = "pv")]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What the attacker holds at the end.
    #[doc(alias = "駒余り")]
    pub fn leftover(&self) -> Hand {
        self.leftover
    }

    /// The futile interpositions that were passed over, in order, each with the number of moves before it.
    #[doc(alias = "無駄合", alias = "mudaai")]
    pub fn futile(&self) -> &[(usize, Move)] {
        &self.futile
    }

    /// Whether the line's length is proved to be that of the quickest mate against the longest defence.
    pub fn is_shortest(&self) -> bool {
        self.shortest
    }
}
