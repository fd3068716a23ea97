//! One move of a whole book, in 12 bytes.

use nonmax::{NonMaxI16, NonMaxU32};
use yomisuji_board::Move;

use crate::rotation;

/// The score of a won game, as in YaneuraOu. A mate scores this less its plies.
pub const WIN: i16 = 32_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) mv: Move,
    pub(crate) reply: Option<Move>,
    score: Option<NonMaxI16>,
    /// The depth of the move's own search, or 0.
    pub(crate) depth: u16,
    /// A move that only a search found has no count. Every engine then takes it for 1, and so may play it.
    count: Option<NonMaxU32>,
}

impl Entry {
    pub(crate) fn bare(mv: Move) -> Entry {
        Entry { mv, reply: None, score: None, depth: 0, count: None }
    }

    /// An entry whose numbers are brought into range.
    pub(crate) fn new(
        mv: Move,
        reply: Option<Move>,
        score: Option<i32>,
        depth: u32,
        count: Option<u64>,
    ) -> Entry {
        let mut entry = Entry { reply, depth: depth.try_into().unwrap_or(u16::MAX), ..Entry::bare(mv) };
        entry.set_score(score.map(|score| score.clamp((-WIN).into(), WIN.into()) as i16));
        entry.set_count(count);
        entry
    }

    pub(crate) fn score(self) -> Option<i16> {
        self.score.map(i16::from)
    }

    pub(crate) fn set_score(&mut self, score: Option<i16>) {
        self.score = score.and_then(NonMaxI16::new);
    }

    /// Whether the move lacks a score. Programs that build books from games write 0 at depth 0 for none.
    pub(crate) fn is_unscored(self) -> bool {
        self.score().is_none_or(|score| score == 0 && self.depth == 0)
    }

    pub(crate) fn count(self) -> Option<u64> {
        self.count.map(|count| count.get().into())
    }

    pub(crate) fn set_count(&mut self, count: Option<u64>) {
        self.count =
            count.map(|count| count.try_into().ok().and_then(NonMaxU32::new).unwrap_or(NonMaxU32::MAX));
    }

    pub(crate) fn rotated(self) -> Entry {
        Entry { mv: rotation::of_move(self.mv), reply: self.reply.map(rotation::of_move), ..self }
    }
}
