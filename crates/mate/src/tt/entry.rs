//! An entry of the transposition table: what is known of one board, packed in 32 bytes.
#![allow(unsafe_code)]

use bytemuck::Zeroable;

use crate::hand::UnaryHand;
use crate::key::Key;
use crate::value::{Disproof, Ghi, NEVER, Plies, PnDn, Proof};

/// What an entry says of its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryData {
    /// The position is unsolved. `depth` is the least at which search number `generation` has met it.
    Unsolved {
        hand: UnaryHand,
        numbers: PnDn,
        depth: Plies,
        generation: u16,
    },
    Proved(Proof),
    /// A disproof that holds on every path.
    Disproved(Disproof),
    /// A disproof that holds only on paths with this key as far as its last return (GHI).
    Repetition {
        disproof: Disproof,
        path_key: u64,
    },
}

/// The bits of a path key that an entry keeps.
pub(crate) const PATH_KEY_MASK: u64 = !0xFFFF;

const EMPTY: u8 = 0;
/// Free for reuse, but not the end of a run of entries.
const VACATED: u8 = 1;
const UNSOLVED: u8 = 2;
const PROVED: u8 = 3;
const DISPROVED: u8 = 4;
const REPETITION: u8 = 5;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Entry {
    pub(crate) board: u64,
    hand: UnaryHand,
    wide: u64,
    verifier: u16,
    plies: Plies,
    narrow: u16,
    kind: u8,
    /// The cost of losing the entry, which is about the logarithm of the nodes that it took.
    pub(crate) work: u8,
}

// SAFETY: an entry is made of integers alone, so zeros are valid.
unsafe impl Zeroable for Entry {}
const _: () = assert!(size_of::<Entry>() == 32);

impl Entry {
    pub(crate) const VACATED: Entry = Entry {
        board: 0,
        hand: UnaryHand::NONE,
        wide: 0,
        verifier: 0,
        plies: 0,
        narrow: 0,
        kind: VACATED,
        work: 0,
    };

    #[inline(always)]
    pub(crate) fn new(key: &Key, data: EntryData, work: u8) -> Entry {
        let (kind, hand, plies, wide, narrow) = match data {
            EntryData::Unsolved { hand, numbers, depth, generation } => {
                (UNSOLVED, hand, depth, u64::from(numbers.dn) << 32 | u64::from(numbers.pn), generation)
            }
            EntryData::Proved(proof) => (PROVED, proof.pieces, proof.max_plies, 0, 0),
            EntryData::Disproved(disproof) => (DISPROVED, disproof.pieces, disproof.min_plies, 0, 0),
            EntryData::Repetition { disproof: Disproof { min_plies, pieces, ghi }, path_key } => {
                (REPETITION, pieces, min_plies, path_key & PATH_KEY_MASK | u64::from(ghi.first), ghi.last)
            }
        };
        Entry { board: key.board, hand, wide, verifier: key.verifier, plies, narrow, kind, work }
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.kind == EMPTY
    }

    #[inline(always)]
    pub(crate) fn is_used(&self) -> bool {
        self.kind > VACATED
    }

    /// Whether the entry disproves only mates up to some length.
    pub(crate) fn is_bound(&self) -> bool {
        matches!(self.kind, DISPROVED | REPETITION) && self.plies != NEVER
    }

    /// Whether the entry holds anything but the proof numbers of an earlier search.
    pub(crate) fn is_current(&self, generation: u16) -> bool {
        self.is_used() && (self.kind != UNSOLVED || self.narrow == generation)
    }

    /// What the entry says, if it is about the board of `key`.
    #[inline(always)]
    pub(crate) fn about(&self, key: &Key) -> Option<EntryData> {
        if self.board != key.board || self.verifier != key.verifier {
            return None;
        }
        let Entry { hand, wide, plies, narrow, .. } = *self;
        let disproof = |ghi| Disproof { min_plies: plies, pieces: hand, ghi };
        match self.kind {
            UNSOLVED => {
                let numbers = PnDn { pn: wide as u32, dn: (wide >> 32) as u32 };
                Some(EntryData::Unsolved { hand, numbers, depth: plies, generation: narrow })
            }
            PROVED => Some(EntryData::Proved(Proof { max_plies: plies, pieces: hand })),
            DISPROVED => Some(EntryData::Disproved(disproof(Ghi::NONE))),
            REPETITION => {
                let ghi = Ghi { first: wide as Plies, last: narrow };
                Some(EntryData::Repetition { disproof: disproof(ghi), path_key: wide & PATH_KEY_MASK })
            }
            _ => None,
        }
    }
}

impl EntryData {
    /// Whether this leaves no use for older data about the same board.
    #[inline(always)]
    pub(crate) fn replaces(&self, old: &EntryData) -> bool {
        match (self, old) {
            (EntryData::Unsolved { hand, .. }, EntryData::Unsolved { hand: old, .. }) => hand == old,
            (EntryData::Proved(new), EntryData::Unsolved { hand, .. }) => hand.covers(new.pieces),
            (EntryData::Disproved(new), EntryData::Unsolved { hand, .. }) => new.pieces.covers(*hand),
            (EntryData::Proved(new), EntryData::Proved(old)) => {
                old.pieces.covers(new.pieces) && new.max_plies <= old.max_plies
            }
            (
                EntryData::Disproved(new),
                EntryData::Disproved(old) | EntryData::Repetition { disproof: old, .. },
            ) => new.pieces.covers(old.pieces) && new.min_plies >= old.min_plies,
            (EntryData::Repetition { disproof: new, .. }, EntryData::Repetition { disproof: old, .. }) => {
                new.pieces == old.pieces
            }
            _ => false,
        }
    }
}
