//! What the table remembers of a position, and its packing in one word.

use crate::ply::{Depth, Ply};
use crate::{Bound, Score};

pub(super) const GENERATIONS: u8 = 32;
/// Stands for no evaluation.
const UNKNOWN: i16 = i16::MIN;

/// What an earlier search found. After a collision it belongs to another position, so its move must be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The bits of the best move, or 0.
    pub(crate) best: u16,
    /// The score. In the table, a mate is counted from this position and not from the root.
    pub(crate) score: Score,
    /// The kind of bound that the score is, or `None` if the position was only evaluated.
    pub(crate) bound: Option<Bound>,
    /// The depth that was searched, from 0 to 254.
    pub(crate) depth: Depth,
    /// The evaluation, with no correction.
    pub(crate) evaluation: Option<Score>,
    /// Whether the position has been on a principal variation.
    pub(crate) tt_pv: bool,
}

impl Entry {
    pub(crate) const EMPTY: Entry =
        Entry { best: 0, score: Score::DRAW, bound: None, depth: 0, evaluation: None, tt_pv: false };

    /// The entry with its score counted from the root, for a position at `ply`.
    #[inline(always)]
    pub(crate) fn at_ply(self, ply: Ply) -> Entry {
        Entry { score: self.score.delayed(ply.count()), ..self }
    }

    /// Whether the position's value is at least the entry's score.
    #[inline(always)]
    pub(crate) fn is_lower_bound(&self) -> bool {
        self.has(Bound::Lower)
    }

    /// Whether the entry tells on which side of `threshold` the position's value lies.
    #[inline(always)]
    pub(crate) fn settles(&self, threshold: Score) -> bool {
        self.has(if self.score >= threshold { Bound::Lower } else { Bound::Upper })
    }

    #[inline(always)]
    fn has(&self, side: Bound) -> bool {
        self.bound.map_or(0, |bound| bound as u8) & side as u8 != 0
    }

    /// Packs the entry into a word. The word is never 0, which marks an empty slot.
    #[inline(always)]
    pub(super) fn pack(self, generation: u8) -> u64 {
        let evaluation = self.evaluation.map_or(UNKNOWN, |score| score.0 as i16);
        let flags = generation << 3 | u8::from(self.tt_pv) << 2 | self.bound.map_or(0, |bound| bound as u8);
        u64::from(self.best)
            | u64::from(self.score.0 as u16) << 16
            | u64::from(evaluation as u16) << 32
            | (self.depth.clamp(0, 254) as u64 + 1) << 48
            | u64::from(flags) << 56
    }

    #[inline(always)]
    pub(super) fn unpack(word: u64) -> Entry {
        let evaluation = (word >> 32) as i16;
        Entry {
            best: word as u16,
            score: Score(i32::from((word >> 16) as i16)),
            evaluation: (evaluation != UNKNOWN).then_some(Score(evaluation.into())),
            depth: Depth::from((word >> 48) as u8) - 1,
            bound: match word >> 56 & 3 {
                0 => None,
                1 => Some(Bound::Lower),
                2 => Some(Bound::Upper),
                _ => Some(Bound::Exact),
            },
            tt_pv: word >> 58 & 1 == 1,
        }
    }

    /// The generation of the search that wrote a packed entry.
    #[inline(always)]
    pub(super) fn generation(word: u64) -> u8 {
        (word >> 59) as u8
    }
}
