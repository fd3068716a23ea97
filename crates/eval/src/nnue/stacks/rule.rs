//! The ways of choosing a layer stack, by their names in YaneuraOu and its forks.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;
use yomisuji_board::PieceKind::{self, Bishop, Gold, Knight, Lance, Pawn, Rook, Silver};
use yomisuji_board::{Hand, Square};

use crate::options::Expected;

/// Sorts what one side has, a hand or a king's square, into one of a few buckets.
pub(super) struct Sorter<T> {
    name: &'static str,
    pub(super) buckets: usize,
    pub(super) bucket: fn(T) -> u8,
}

/// A bit for each group of which the hand holds a piece.
fn holds(hand: Hand, groups: &[&[PieceKind]]) -> u8 {
    groups.iter().rev().fold(0, |bits, kinds| bits << 1 | u8::from(kinds.iter().any(|&kind| hand.has(kind))))
}

fn points_zone(hand: Hand) -> u8 {
    let points: u8 = PieceKind::IN_HAND
        .iter()
        .zip([1, 2, 2, 3, 3, 5, 5])
        .map(|(&kind, worth)| hand.count(kind) * worth)
        .sum();
    points.div_ceil(4).min(7)
}

/// The bucket of a king. Ranks before `rank` share a bucket in threes. From `rank` on, each rank has a bucket for
/// every `files` files.
fn home_zone(king: Square, rank: u8, files: u8) -> u8 {
    match king.rank().checked_sub(rank) {
        Some(deeper) => (rank + 1) / 3 + deeper * (9 / files) + (king.file() - 1) / files,
        None => (king.rank() - 1) / 3,
    }
}

pub(super) const HANDS: [Sorter<Hand>; 7] = [
    Sorter { name: "", buckets: 1, bucket: |_| 0 },
    Sorter { name: "hand4", buckets: 2, bucket: |hand| holds(hand, &[&[Bishop]]) },
    Sorter { name: "hand16", buckets: 4, bucket: |hand| holds(hand, &[&[Pawn], &[Bishop]]) },
    Sorter {
        name: "hand64",
        buckets: 8,
        bucket: |hand| holds(hand, &[&[Pawn, Lance, Knight], &[Silver, Gold, Rook], &[Bishop]]),
    },
    Sorter { name: "hand64z", buckets: 8, bucket: points_zone },
    Sorter {
        name: "hand256",
        buckets: 16,
        bucket: |hand| holds(hand, &[&[Pawn, Lance, Knight], &[Silver, Gold], &[Bishop], &[Rook]]),
    },
    Sorter {
        name: "hand1024",
        buckets: 32,
        bucket: |hand| holds(hand, &[&[Pawn], &[Lance, Knight], &[Silver, Gold], &[Bishop], &[Rook]]),
    },
];

/// The ways of sorting a king's square, which is as the king's own side sees the board.
pub(super) const KINGS: [Sorter<Square>; 7] = [
    Sorter { name: "", buckets: 1, bucket: |_| 0 },
    Sorter { name: "k3k3", buckets: 3, bucket: |king| (king.rank() - 1) / 3 },
    Sorter { name: "k9k9", buckets: 9, bucket: |king| king.rank() - 1 },
    Sorter { name: "k9k9z", buckets: 9, bucket: |king| home_zone(king, 8, 3) },
    Sorter {
        name: "k13k13z",
        buckets: 13,
        bucket: |king| if king.rank() < 8 { king.rank() - 1 } else { 4 + home_zone(king, 8, 3) },
    },
    Sorter { name: "k21k21", buckets: 21, bucket: |king| home_zone(king, 8, 1) },
    Sorter { name: "k29k29", buckets: 29, bucket: |king| home_zone(king, 7, 1) },
];

const PROGRESS: [(&str, usize); 7] = [
    ("", 1),
    ("progress2", 2),
    ("progress3", 3),
    ("progress4", 4),
    ("progress8", 8),
    ("progress16", 16),
    ("progress32", 32),
];

/// The names that YaneuraOu's architectures and its forks also give to some rules.
const ALIASES: [(&str, &str); 6] = [
    ("king3_by_king3", "k3k3"),
    ("king9_by_king9", "k9k9"),
    ("king21_by_king21", "k21k21"),
    ("king29_by_king29", "k29k29"),
    ("kingrank9", "k3k3"),
    ("progress8kpabs", "progress8"),
];

/// How an SFNN network chooses among its layer stacks, which its file does not say.
///
/// It is read from the end of one of YaneuraOu's architecture names, such as `k3k3`, `progress8` or
/// `hand64_k9k9`, or from a value of the option `LS_BUCKET_MODE`: `kingrank9`, `progress8kpabs` or `progress8ek`.
///
/// ```
/// use yomisuji_eval::StackRule;
///
/// assert_eq!("kingrank9".parse::<StackRule>()?.to_string(), "k3k3");
/// assert!("k4k4".parse::<StackRule>().is_err());
/// # Ok::<(), yomisuji_eval::StackRuleError>(())
/// ```
#[doc(alias = "LS_BUCKET_MODE", alias = "LayerStack", alias = "output_buckets")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StackRule {
    /// Indices of [`HANDS`], [`KINGS`] and [`PROGRESS`].
    parts: [usize; 3],
    /// Whether one more stack serves when both kings have reached the middle rank.
    pub(super) has_entered_stack: bool,
}

impl StackRule {
    pub(crate) const SINGLE: StackRule = StackRule { parts: [0; 3], has_entered_stack: false };
    pub(crate) const PROGRESS8: StackRule = StackRule { parts: [0, 0, 4], ..StackRule::SINGLE };
    const PROGRESS8_ENTERED: StackRule = StackRule { has_entered_stack: true, ..StackRule::PROGRESS8 };

    /// Every rule that YaneuraOu has.
    pub(crate) fn all() -> impl Iterator<Item = StackRule> {
        let hands = 0..HANDS.len();
        let parts = hands.flat_map(|hand| {
            (0..KINGS.len())
                .flat_map(move |king| (0..PROGRESS.len()).map(move |progress| [hand, king, progress]))
        });
        parts.map(|parts| StackRule { parts, has_entered_stack: false })
    }

    pub(super) fn hands(self) -> &'static Sorter<Hand> {
        &HANDS[self.parts[0]]
    }

    pub(super) fn kings(self) -> &'static Sorter<Square> {
        &KINGS[self.parts[1]]
    }

    pub(super) fn progress_buckets(self) -> usize {
        PROGRESS[self.parts[2]].1
    }

    pub(crate) fn uses_hands(self) -> bool {
        self.hands().buckets > 1
    }

    pub(crate) fn uses_progress(self) -> bool {
        self.progress_buckets() > 1
    }

    /// The number of layer stacks that the rule chooses among.
    pub fn stacks(self) -> usize {
        (self.hands().buckets * self.kings().buckets).pow(2) * self.progress_buckets()
            + usize::from(self.has_entered_stack)
    }

    /// Whether the rule suits a file of this many stacks. A file made for `progress8ek` works without its last stack too.
    pub(crate) fn suits(self, stacks: usize) -> bool {
        self.stacks() == stacks
            || self == StackRule::PROGRESS8 && stacks == StackRule::PROGRESS8_ENTERED.stacks()
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        [self.hands().name, self.kings().name, PROGRESS[self.parts[2]].0]
            .into_iter()
            .filter(|name| !name.is_empty())
    }
}

/// The text is not a [`StackRule`].
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("not {}", Expected::StackRule)]
#[non_exhaustive]
pub struct StackRuleError;

impl FromStr for StackRule {
    type Err = StackRuleError;

    fn from_str(text: &str) -> Result<StackRule, StackRuleError> {
        let text = ALIASES
            .iter()
            .fold(text.trim().to_ascii_lowercase(), |text, (alias, name)| text.replace(alias, name));
        let words = Vec::from_iter(text.split('_'));
        let is_named = |rule: &StackRule| {
            rule.names().count() == words.len() && rule.names().all(|name| words.contains(&name))
        };
        match words[..] {
            ["none"] => Ok(StackRule::SINGLE),
            ["progress8ek"] => Ok(StackRule::PROGRESS8_ENTERED),
            _ => StackRule::all().find(is_named).ok_or(StackRuleError),
        }
    }
}

impl fmt::Display for StackRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            StackRule::SINGLE => f.pad("none"),
            StackRule::PROGRESS8_ENTERED => f.pad("progress8ek"),
            rule => f.pad(&Vec::from_iter(rule.names()).join("_")),
        }
    }
}

impl fmt::Debug for StackRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
