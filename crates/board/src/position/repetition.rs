//! Repetition and perpetual check.
//!
//! Earlier positions are chained by a few bits of their board key, so the whole game is searched for a
//! repetition in about one step, however long it is.

use super::{BUCKETS, Position, State};

/// How a position relates to an earlier one with the same board, for the side to move.
#[doc(alias = "sennichite")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repetition {
    /// It is the same position, and neither side checked all the way.
    Draw,
    /// It is the same position, and the opponent gave check on every move in between.
    Win,
    /// It is the same position, and the side to move gave check on every move in between.
    Loss,
    /// The side to move holds all that it held this many plies ago, and more.
    #[doc(alias = "superior")]
    BetterHand(u32),
    /// The opponent holds all that it held this many plies ago, and more.
    #[doc(alias = "inferior")]
    WorseHand(u32),
}

#[inline(always)]
fn bucket(state: &State) -> usize {
    state.board_key as usize % BUCKETS
}

impl Position {
    /// Compares the position with the latest earlier one that is the same. If there is none, it compares it with the
    /// latest that has the same board and a hand that is plainly better or worse. It does not look past a pass.
    ///
    /// The rules wait for the fourth occurrence: see [`outcome`](Self::outcome). A search should call
    /// [`repetition_at_ply`](Self::repetition_at_ply).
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
        self.latest_repetition(
            #[inline(always)]
            |start| Some(self.judge_cycle(start)),
        )
    }

    /// The [`repetition`](Self::repetition) that a search may score, `ply` moves after its root.
    ///
    /// The first return to a position counts as a draw. It counts as a perpetual check only if the whole cycle lies
    /// after the root, since the checks before the root were not forced and need not be played again. At a fourth
    /// occurrence the rules decide.
    ///
    /// ```
    /// use yomisuji_board::{Position, Repetition};
    ///
    /// let position = Position::from_usi("8k/9/9/9/7R1/9/9/9/K8 b - 1 moves 2e1e 1a2a 1e2e 2a1a")?;
    /// assert_eq!(position.repetition_at_ply(4), Some(Repetition::Loss));
    /// assert_eq!(position.repetition_at_ply(3), None);
    /// # Ok::<(), yomisuji_board::PositionError>(())
    /// ```
    #[inline(always)]
    pub fn repetition_at_ply(&self, ply: u32) -> Option<Repetition> {
        self.latest_repetition(
            #[inline(always)]
            |start| self.judge_cycle_at_ply(start, ply),
        )
    }

    /// `judge` is given the history index of the latest position that is the same, if there is one.
    #[inline(always)]
    fn latest_repetition(&self, judge: impl FnOnce(usize) -> Option<Repetition>) -> Option<Repetition> {
        let now = self.hand(self.side);
        let mut by_hand = None;
        for index in self.same_boards() {
            let then = self.history[index].hands[self.side.index()];
            let plies = (self.history.len() - index) as u32;
            if now == then {
                return judge(index);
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
            while link > self.state.since_null_move {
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
    fn judge_cycle_at_ply(&self, start: usize, ply: u32) -> Option<Repetition> {
        let is_after_root = self.history.len() - start <= ply as usize;
        let verdict = self.judge_cycle(start);
        self.fourfold().or((is_after_root || verdict == Repetition::Draw).then_some(verdict))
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
    pub(crate) fn push_state(&mut self) {
        self.history.push(self.state);
        self.buckets[bucket(&self.state)] = self.history.len() as u32;
    }

    /// Links a new position, once it has its key, to those in the history.
    #[inline(always)]
    pub(crate) fn link_state(&mut self) {
        self.state.same_bucket = self.buckets[bucket(&self.state)];
    }

    /// Makes the latest state of the history current again, if there is one.
    #[inline(always)]
    pub(crate) fn pop_state(&mut self) -> bool {
        let Some(state) = self.history.last() else { return false };
        self.buckets[bucket(state)] = state.same_bucket;
        self.state = *state;
        self.history.pop();
        true
    }
}
