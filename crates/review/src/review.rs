//! A reviewed game, and what can be said of it as a whole.

use std::time::Duration;

use yomisuji_board::{Color, Position};
use yomisuji_coach::Reason;
use yomisuji_record::{NodeId, Record};
use yomisuji_words::Words;

use crate::provenance::Provenance;
use crate::report::better_lines;
use crate::turn::{Grade, Turn};

/// A side with at least this chance of winning, in percent, is not yet behind.
const LEVEL: f64 = 40.0;

/// A reviewed game: the best line of each position of the main line, and what each move lost.
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) record: Record,
    /// There is at least one turn.
    pub(crate) turns: Vec<Turn>,
    pub(crate) provenance: Provenance,
    /// The review of each variation, with its first node.
    pub(crate) variations: Vec<(NodeId, Review)>,
    pub(crate) file: Option<String>,
    pub(crate) game: Option<usize>,
}

impl Review {
    /// Names the file that the record came from and, if that holds several, which game it is, from 1. The summary
    /// and the JSON give them. A page does not, since it may be published.
    #[must_use]
    pub fn with_source(self, file: &str, game: Option<usize>) -> Review {
        Review { file: Some(file.to_owned()), game, ..self }
    }

    /// The record, as it was given.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The moves of the main line. There is at least one.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Adds the reviews of the record's [variations](crate::Reviewer::of_variations). The summary, the JSON and the
    /// annotated record give them, and the page does not.
    #[must_use]
    pub fn with_variations(self, reviews: Vec<Review>) -> Review {
        Review { variations: branches(&self.record).zip(reviews).collect(), ..self }
    }

    /// How many of the record's variations (変化), at any depth, are not reviewed. The better lines that an earlier
    /// review added do not count.
    pub fn skipped_variations(&self) -> usize {
        branches(&self.record).count() - self.variations.len()
    }

    /// The sentence that tells of the [`skipped_variations`](Self::skipped_variations), if there are any. The summary,
    /// the page and the annotated record have it, and a program that shows only the JSON should add it.
    pub fn variations_note(&self, words: &Words) -> Option<String> {
        let count = self.skipped_variations();
        (count > 0).then(|| words.format("skipped-variations", &[("count", &count)]))
    }

    /// The totals of one side's moves.
    pub fn totals(&self, side: Color) -> Totals<'_> {
        Totals { turns: &self.turns, side }
    }

    /// The move that decided the game: of the side that ends behind, the costliest graded move since it was last level.
    /// A game that ends level has none, and nor has one that slipped away by small steps.
    pub fn turning_point(&self) -> Option<&Turn> {
        let end = self.turns.last()?.after.value();
        let loser = Color::ALL.into_iter().find(|&side| end.chance(side) < LEVEL)?;
        let was_level = |turn: &Turn| turn.side == loser && turn.best.value().chance(loser) >= LEVEL;
        let since = &self.turns[self.turns.iter().rposition(was_level).unwrap_or(0)..];
        Totals { turns: since, side: loser }.worst().first().copied()
    }

    /// Why one of the review's moves is a fault or deserves praise, in one or two reasons. Any other move has none.
    /// [`Words::reason`] makes a sentence of each.
    pub fn reasons(&self, turn: &Turn) -> Vec<Reason> {
        turn.reasons(&self.before(turn))
    }

    /// The position in which a move was made.
    pub(crate) fn before(&self, turn: &Turn) -> Position {
        self.record.position(turn.ply - 1)
    }

    /// The position in which the threat of a move starts. The move must not be a check.
    pub(crate) fn after_pass(&self, turn: &Turn) -> Position {
        let mut position = self.record.position(turn.ply);
        position.pass();
        position
    }
}

/// The first move of each variation of a record, other than the better lines of an earlier review.
pub(crate) fn branches(record: &Record) -> impl Iterator<Item = NodeId> {
    let ours = Vec::from_iter(better_lines(record));
    let all = record.nodes().flat_map(|id| record.children(id).skip(1));
    all.filter(move |id| record[*id].mv().is_some() && !ours.contains(id))
}

/// The totals of one side's moves in a [`Review`].
#[derive(Clone, Copy, Debug)]
pub struct Totals<'a> {
    turns: &'a [Turn],
    side: Color,
}

impl<'a> Totals<'a> {
    /// The side's moves.
    pub fn turns(self) -> impl Iterator<Item = &'a Turn> {
        self.turns.iter().filter(move |turn| turn.side == self.side)
    }

    /// The side's moves that have a grade, the costliest first.
    pub fn worst(self) -> Vec<&'a Turn> {
        let mut turns: Vec<&Turn> = self.turns().filter(|turn| turn.grade().is_some()).collect();
        turns.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
        turns
    }

    /// How many of the side's moves have this grade.
    pub fn count(self, grade: Grade) -> usize {
        self.turns().filter(|turn| turn.grade() == Some(grade)).count()
    }

    /// How many mates the side missed.
    pub fn missed_mates(self) -> usize {
        self.turns().filter(|turn| turn.missed_mate.is_some()).count()
    }

    /// The share of the side's moves that the engine chose too (一致率), in percent, or `None` if it made no move.
    pub fn agreement(self) -> Option<f64> {
        self.mean(|turn| if turn.agrees() { 100.0 } else { 0.0 })
    }

    /// The mean of the side's moves' [`loss`](Turn::loss).
    pub fn mean_loss(self) -> Option<f64> {
        self.mean(Turn::loss)
    }

    /// The time that the side spent, if the record gives any.
    pub fn time(self) -> Option<Duration> {
        self.turns().filter_map(Turn::time).reduce(|sum, time| sum + time)
    }

    fn mean(self, of: impl Fn(&Turn) -> f64) -> Option<f64> {
        let count = self.turns().count();
        (count > 0).then(|| self.turns().map(of).sum::<f64>() / count as f64)
    }
}
