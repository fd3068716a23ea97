//! Repetition and perpetual check.
//!
//! Earlier positions are chained by a few bits of their board key, so the whole game is searched for a
//! repetition in about one step, however long it is.

use crate::Position;
use crate::position::State;

pub(crate) const BUCKETS: usize = 2048;

/// How a position relates to an earlier one with the same board, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repetition {
    /// It is the same position, and neither side checked all the way.
    Draw,
    /// It is the same position, and the opponent gave check on every move in between.
    Win,
    /// It is the same position, and the side to move gave check on every move in between.
    Loss,
    /// The side to move holds all that it held this many plies ago, and more.
    BetterHand(u32),
    /// The opponent holds all that it held this many plies ago, and more.
    WorseHand(u32),
}

#[inline(always)]
fn bucket(state: &State) -> usize {
    state.board_key as usize % BUCKETS
}

impl Position {
    /// Compares the position with the latest earlier one that is the same. Failing that, with the latest
    /// that has the same board and a hand that is plainly better or worse. It does not look past a pass.
    ///
    /// A search treats this first return as final. The rules wait for the fourth occurrence: see
    /// [`outcome`](Self::outcome).
    ///
    /// ```
    /// use yomisuji_board::{Position, Repetition};
    ///
    /// let position = Position::from_usi("startpos moves 5i5h 5a5b 5h5i 5b5a")?;
    /// assert_eq!(position.repetition(), Some(Repetition::Draw));
    /// # Ok::<(), yomisuji_board::PositionError>(())
    /// ```
    #[inline(always)]
    pub fn repetition(&self) -> Option<Repetition> {
        let now = self.hand(self.side);
        let mut by_hand = None;
        for index in self.same_boards() {
            let then = self.history[index].hands[self.side.index()];
            let plies = (self.history.len() - index) as u32;
            if now == then {
                return Some(self.judge_cycle(index));
            } else if now.covers(then) {
                by_hand = by_hand.or(Some(Repetition::BetterHand(plies)));
            } else if then.covers(now) {
                by_hand = by_hand.or(Some(Repetition::WorseHand(plies)));
            }
        }
        by_hand
    }

    /// The verdict if this is at least the fourth occurrence of the position.
    pub(crate) fn fourfold(&self) -> Option<Repetition> {
        let mut same = self.same_boards().filter(|&index| self.history[index].hands == self.state.hands);
        same.nth(2).map(|first| self.judge_cycle(first))
    }

    /// The history indices of the earlier positions with this board and side to move, latest first.
    #[inline(always)]
    fn same_boards(&self) -> impl Iterator<Item = usize> + '_ {
        let mut link = self.state.same_bucket;
        std::iter::from_fn(move || {
            while link > self.state.since_pass {
                let index = link as usize - 1;
                link = self.history[index].same_bucket;
                if self.history[index].board_key == self.state.board_key {
                    return Some(index);
                }
            }
            None
        })
    }

    #[cold]
    fn judge_cycle(&self, start: usize) -> Repetition {
        let always_in_check =
            |first: usize| self.history[first..].iter().step_by(2).all(|s| !s.checkers.is_empty());
        if always_in_check(start) {
            Repetition::Win
        } else if always_in_check(start + 1) {
            Repetition::Loss
        } else {
            Repetition::Draw
        }
    }

    /// Adds the current position to the history.
    #[inline(always)]
    pub(crate) fn remember(&mut self) {
        self.history.push(self.state);
        self.buckets[bucket(&self.state)] = self.history.len() as u32;
    }

    /// Links a new position, once it has its key, to those in the history.
    #[inline(always)]
    pub(crate) fn link(&mut self) {
        self.state.same_bucket = self.buckets[bucket(&self.state)];
    }

    /// Makes the latest state of the history current again, if there is one.
    #[inline(always)]
    pub(crate) fn forget(&mut self) -> bool {
        let Some(state) = self.history.last() else { return false };
        self.buckets[bucket(state)] = state.same_bucket;
        self.state = *state;
        self.history.pop();
        true
    }
}
