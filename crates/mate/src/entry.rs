//! One fact about one board, packed in 32 bytes.

use crate::key::Key;
use crate::pieces::Pieces;
use crate::value::{Disproof, Numbers, Plies, Proof, Returns};

/// What an entry says of its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    /// The position is unsolved. `depth` is the least at which search number `epoch` has met it.
    Open {
        hand: Pieces,
        numbers: Numbers,
        depth: Plies,
        epoch: u16,
    },
    Proved(Proof),
    /// A disproof that holds on every path.
    Disproved(Disproof),
    /// A disproof that holds on paths with this `trail` as far as its last return.
    Repeats {
        disproof: Disproof,
        trail: u64,
    },
}

/// The bits of a trail that an entry keeps.
pub(crate) const TRAIL_MASK: u64 = !0xFFFF;

const EMPTY: u8 = 0;
/// Free for reuse, but not the end of a run of entries.
const VACATED: u8 = 1;
const OPEN: u8 = 2;
const PROVED: u8 = 3;
const DISPROVED: u8 = 4;
const REPEATS: u8 = 5;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Entry {
    pub(crate) board: u64,
    hand: Pieces,
    wide: u64,
    outline: u16,
    plies: Plies,
    narrow: u16,
    kind: u8,
    /// How much it would hurt to lose it: about the logarithm of the nodes that it took.
    pub(crate) worth: u8,
}

impl Entry {
    pub(crate) const VACATED: Entry = Entry {
        board: 0,
        hand: Pieces::NONE,
        wide: 0,
        outline: 0,
        plies: 0,
        narrow: 0,
        kind: VACATED,
        worth: 0,
    };

    #[inline(always)]
    pub(crate) fn new(key: &Key, fact: Fact, worth: u8) -> Entry {
        let (kind, hand, plies, wide, narrow) = match fact {
            Fact::Open { hand, numbers, depth, epoch } => {
                (OPEN, hand, depth, u64::from(numbers.disproof) << 32 | u64::from(numbers.proof), epoch)
            }
            Fact::Proved(proof) => (PROVED, proof.needs, proof.within, 0, 0),
            Fact::Disproved(disproof) => (DISPROVED, disproof.despite, disproof.at_least, 0, 0),
            Fact::Repeats { disproof: Disproof { at_least, despite, returns }, trail } => {
                (REPEATS, despite, at_least, trail & TRAIL_MASK | u64::from(returns.first), returns.last)
            }
        };
        Entry { board: key.board, hand, wide, outline: key.outline, plies, narrow, kind, worth }
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.kind == EMPTY
    }

    #[inline(always)]
    pub(crate) fn is_used(&self) -> bool {
        self.kind > VACATED
    }

    /// Whether it holds anything but the proof numbers of an earlier search.
    pub(crate) fn is_current(&self, epoch: u16) -> bool {
        self.is_used() && (self.kind != OPEN || self.narrow == epoch)
    }

    /// What it says, if it is about the board of `key`.
    #[inline(always)]
    pub(crate) fn about(&self, key: &Key) -> Option<Fact> {
        if self.board != key.board || self.outline != key.outline {
            return None;
        }
        let Entry { hand, wide, plies, narrow, .. } = *self;
        let disproof = |returns| Disproof { at_least: plies, despite: hand, returns };
        match self.kind {
            OPEN => {
                let numbers = Numbers { proof: wide as u32, disproof: (wide >> 32) as u32 };
                Some(Fact::Open { hand, numbers, depth: plies, epoch: narrow })
            }
            PROVED => Some(Fact::Proved(Proof { within: plies, needs: hand })),
            DISPROVED => Some(Fact::Disproved(disproof(Returns::NONE))),
            REPEATS => {
                let returns = Returns { first: wide as Plies, last: narrow };
                Some(Fact::Repeats { disproof: disproof(returns), trail: wide & TRAIL_MASK })
            }
            _ => None,
        }
    }
}

impl Fact {
    /// Whether this fact leaves no use for an older one about the same board.
    #[inline(always)]
    pub(crate) fn replaces(&self, old: &Fact) -> bool {
        match (self, old) {
            (Fact::Open { hand, .. }, Fact::Open { hand: old, .. }) => hand == old,
            (Fact::Proved(new), Fact::Open { hand, .. }) => hand.covers(new.needs),
            (Fact::Disproved(new), Fact::Open { hand, .. }) => new.despite.covers(*hand),
            (Fact::Proved(new), Fact::Proved(old)) => old.needs.covers(new.needs) && new.within <= old.within,
            (Fact::Disproved(new), Fact::Disproved(old) | Fact::Repeats { disproof: old, .. }) => {
                new.despite.covers(old.despite) && new.at_least >= old.at_least
            }
            (Fact::Repeats { disproof: new, .. }, Fact::Repeats { disproof: old, .. }) => {
                new.despite == old.despite
            }
            _ => false,
        }
    }
}
