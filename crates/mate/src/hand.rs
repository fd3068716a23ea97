//! The attacker's hand, in a form that makes dominance (優越関係) and proof pieces (証明駒) single instructions.

use std::ops::{BitAnd, BitOr};

use yomisuji_board::{Hand, PieceKind};

/// Each kind has a field of as many bits as a set has pieces of it.
const FIELDS: [u64; PieceKind::SLOTS] = {
    let (mut fields, mut shift, mut index) = ([0; PieceKind::SLOTS], 0, 0);
    while index < PieceKind::IN_HAND.len() {
        let kind = PieceKind::IN_HAND[index];
        fields[kind.index()] = ((1 << kind.in_set()) - 1) << shift;
        shift += kind.in_set();
        index += 1;
    }
    fields
};

/// Counts of pieces in unary, so that `|` gives the larger count of each kind and `&` the smaller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct UnaryHand(u64);

impl UnaryHand {
    pub(crate) const NONE: UnaryHand = UnaryHand(0);
    pub(crate) const ALL: UnaryHand = UnaryHand((1 << 38) - 1);

    pub(crate) fn of(hand: Hand) -> UnaryHand {
        let held = PieceKind::IN_HAND.into_iter().map(|kind| UnaryHand::some(kind, hand.count(kind)));
        held.fold(UnaryHand::NONE, BitOr::bitor)
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    /// `count` pieces of one kind.
    #[inline(always)]
    fn some(kind: PieceKind, count: u8) -> UnaryHand {
        let field = FIELDS[kind.index()];
        UnaryHand(field & !(field << count))
    }

    /// Every piece of one kind.
    #[inline(always)]
    pub(crate) fn every(kind: PieceKind) -> UnaryHand {
        UnaryHand(FIELDS[kind.index()])
    }

    #[inline(always)]
    pub(crate) fn covers(self, other: UnaryHand) -> bool {
        other.0 & !self.0 == 0
    }

    /// One more of `kind`, unless that is more than a set has.
    #[inline(always)]
    pub(crate) fn plus(self, kind: PieceKind) -> UnaryHand {
        let field = FIELDS[kind.index()];
        UnaryHand(self.0 | (self.0 << 1 | !(field << 1)) & field)
    }

    /// One fewer of `kind`, unless there is none.
    #[inline(always)]
    pub(crate) fn minus(self, kind: PieceKind) -> UnaryHand {
        let field = FIELDS[kind.index()];
        UnaryHand(self.0 & (!field | (self.0 & field) >> 1))
    }

    /// No more than `count` of `kind`.
    #[inline(always)]
    pub(crate) fn at_most(self, kind: PieceKind, count: u8) -> UnaryHand {
        UnaryHand(self.0 & (!FIELDS[kind.index()] | UnaryHand::some(kind, count).0))
    }
}

impl BitOr for UnaryHand {
    type Output = UnaryHand;

    #[inline(always)]
    fn bitor(self, other: UnaryHand) -> UnaryHand {
        UnaryHand(self.0 | other.0)
    }
}

impl BitAnd for UnaryHand {
    type Output = UnaryHand;

    #[inline(always)]
    fn bitand(self, other: UnaryHand) -> UnaryHand {
        UnaryHand(self.0 & other.0)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn unary_counts_agree_with_hands() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut random_hand = || {
            let kinds = PieceKind::IN_HAND.into_iter();
            kinds.fold(Hand::EMPTY, |hand, kind| hand.with(kind, rng.random_range(0..=kind.in_set())))
        };
        for _ in 0..2000 {
            let (hand, other) = (random_hand(), random_hand());
            let pieces = UnaryHand::of(hand);
            assert!(UnaryHand::ALL.covers(pieces));
            assert_eq!(pieces.covers(UnaryHand::of(other)), hand.covers(other));
            for kind in PieceKind::IN_HAND {
                let (count, with) = (hand.count(kind), |count| UnaryHand::of(hand.with(kind, count)));
                assert_eq!(pieces.plus(kind), with(count + 1));
                assert_eq!(pieces.minus(kind), with(count.saturating_sub(1)));
                assert_eq!(pieces.at_most(kind, 1), with(count.min(1)));
            }
        }
    }
}
