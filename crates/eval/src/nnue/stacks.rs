//! Choosing a layer stack (an "output bucket") by the hands, the kings and the progress of the game.

mod progress;
mod rule;

use yomisuji_board::{Color, Position, Square};

pub(crate) use self::progress::Progress;
pub use self::rule::{StackRule, StackRuleError};

/// A [`StackRule`], with the tables that it needs.
pub(crate) struct Selector {
    rule: StackRule,
    /// The bucket of each square of a king, as the king's own side sees the board.
    king_buckets: Vec<u8>,
    progress: Option<Progress>,
    thresholds: Vec<i64>,
}

impl Selector {
    /// `progress` is the table of a rule that uses one.
    pub(crate) fn new(rule: StackRule, progress: Option<Progress>) -> Selector {
        let king_buckets = Square::all().map(rule.kings().bucket).collect();
        Selector { rule, king_buckets, progress, thresholds: Progress::thresholds(rule.progress_buckets()) }
    }

    /// The index of the stack for `position`. `sum` gives its sum over a progress table.
    #[inline(always)]
    pub(crate) fn select(
        &self,
        position: &Position,
        kings: [Square; 2],
        sum: impl FnOnce(&Progress) -> i64,
    ) -> usize {
        let (us, hands) = (position.side_to_move(), self.rule.hands());
        let king = |color: Color| kings[color.index()].seen_by(color);
        if self.rule.has_entered_stack && king(us).rank() <= 5 && king(!us).rank() <= 5 {
            return self.rule.stacks() - 1;
        }
        let mut index = 0;
        if self.rule.uses_hands() {
            for color in [us, !us] {
                index = index * hands.buckets + usize::from((hands.bucket)(position.hand(color)));
            }
        }
        for color in [us, !us] {
            index = index * self.rule.kings().buckets + usize::from(self.king_buckets[king(color).index()]);
        }
        if let Some(table) = &self.progress {
            let sum = sum(table);
            let bucket = self.thresholds.iter().filter(|&&threshold| sum >= threshold).count();
            index = index * (self.thresholds.len() + 1) + bucket;
        }
        index
    }
}
