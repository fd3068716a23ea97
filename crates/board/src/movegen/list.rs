//! A list of moves on the stack.
#![allow(unsafe_code)]

mod compress;
mod squares;
mod tables;
mod writer;

use std::fmt;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

pub(crate) use self::squares::SquareList;
pub(crate) use self::writer::Writer;
use crate::Move;

type Slot = MaybeUninit<u16>;

/// The slots that one set of moves may overwrite, since sets are written in whole vectors.
const ROOM: usize = 128;
const SLOTS: usize = MoveList::CAPACITY + ROOM;

/// The moves of one position. It dereferences to a slice and never allocates.
#[derive(Clone)]
pub struct MoveList {
    /// The first `len` slots hold the bits of valid moves.
    slots: [Slot; SLOTS],
    len: usize,
}

impl MoveList {
    /// The most moves that a list is sure to hold. No position has more than 593.
    pub const CAPACITY: usize = 608;

    /// Makes an empty list.
    #[inline(always)]
    pub const fn new() -> MoveList {
        MoveList { slots: [const { MaybeUninit::uninit() }; SLOTS], len: 0 }
    }

    /// Appends a move.
    ///
    /// # Panics
    /// If the list is full.
    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        let len = self.len;
        self.slots[..Self::CAPACITY][len].write(mv.to_bits());
        self.len = len + 1;
    }

    /// Empties the list.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps, in order, the moves that `keep` accepts.
    #[inline(always)]
    pub fn retain(&mut self, keep: impl FnMut(Move) -> bool) {
        self.retain_from(0, keep);
    }

    #[inline(always)]
    pub(crate) fn retain_from(&mut self, start: usize, mut keep: impl FnMut(Move) -> bool) {
        let mut kept = start.min(self.len);
        for index in start..self.len {
            let mv = self[index];
            self[kept] = mv;
            kept += usize::from(keep(mv));
        }
        self.len = kept;
    }
}

impl Default for MoveList {
    fn default() -> MoveList {
        MoveList::new()
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        // SAFETY: the first `len` slots hold valid moves, and a move is a transparent `u16`.
        unsafe { std::slice::from_raw_parts(self.slots.as_ptr().cast(), self.len) }
    }
}

impl DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        // SAFETY: as in `deref`; the slice can only be given valid moves.
        unsafe { std::slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.len) }
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = IntoMoves;

    #[inline(always)]
    fn into_iter(self) -> IntoMoves {
        IntoMoves { list: self, next: 0 }
    }
}

/// The iterator of `for mv in position.legal_moves()`. It owns its moves, so the loop may change the position.
#[derive(Clone, Debug)]
pub struct IntoMoves {
    list: MoveList,
    next: usize,
}

impl Iterator for IntoMoves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        self.list.get(self.next).copied().inspect(|_| self.next += 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.list.len - self.next;
        (left, Some(left))
    }
}

impl ExactSizeIterator for IntoMoves {}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
