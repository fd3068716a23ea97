//! A reviewed game as text: each side's figures, worst moves and missed mates.

use std::fmt;

use serde_json::json;
use yomisuji_board::Color;
use yomisuji_record::Notation;
use yomisuji_record::notation::mark;
use yomisuji_words::Words;

use super::overview::Overview;
use super::phrases::Phrases;
use crate::review::{Review, Totals};
use crate::turn::{Grade, Turn};

/// What lines up text with a move, after its number.
const INDENT: &str = "       ";

/// A part of a [`Summary`] that may be shown in bold or in colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emphasis {
    /// The name of the file, or of a side.
    Heading,
    /// The name of a grade.
    Grade(Grade),
    /// The words for a missed mate.
    MissedMate,
    /// The words of praise for an only move.
    OnlyMove,
}

/// A review as lines of text, for a terminal. It displays with no control character of the record's.
#[derive(Clone, Debug)]
#[must_use]
pub struct Summary<'a> {
    review: &'a Review,
    words: &'a Words,
    notation: Notation,
    overview: Overview,
    worst: usize,
    paint: fn(Emphasis, &str) -> String,
}

impl Review {
    /// The review as text: each side's figures, its three worst moves, and its missed mates.
    pub fn summary<'a>(&'a self, words: &'a Words) -> Summary<'a> {
        let (notation, overview) = (Notation::Japanese, Overview::new(self));
        Summary { review: self, words, notation, overview, worst: 3, paint: |_, text| text.to_owned() }
    }
}

impl Summary<'_> {
    /// Lists at most this many of each side's worst moves.
    pub fn worst(self, worst: usize) -> Self {
        Summary { worst, ..self }
    }

    /// Writes moves in this notation.
    pub fn notation(self, notation: Notation) -> Self {
        Summary { notation, ..self }
    }

    /// Passes each emphasised part through `paint`.
    pub fn painted(self, paint: fn(Emphasis, &str) -> String) -> Self {
        Summary { paint, ..self }
    }

    fn heading(&self) -> String {
        let Summary { review, words, .. } = self;
        let moves = words.format("summary-moves", &[("count", &review.turns.len())]);
        let handicap =
            self.overview.handicap.as_ref().map(|name| words.format("handicap", &[("name", name)]));
        let facts = plain(&self.list([Some(moves), handicap, self.result()].into_iter().flatten()));
        let Some(file) = &review.file else { return facts };
        let name = |game| words.format("source-game", &[("file", file), ("game", &game)]);
        let name = review.game.map_or_else(|| file.clone(), name);
        format!("{}: {facts}", (self.paint)(Emphasis::Heading, &plain(&name)))
    }

    fn result(&self) -> Option<String> {
        let words = self.words;
        let name = |reason| json!(reason).as_str().unwrap_or_default().replace('_', "-");
        let reason = self.overview.reason.map(|reason| words.get(&format!("reason-{}", name(reason))));
        match (self.overview.winner.map(|winner| self.side(winner)), reason) {
            (Some(winner), Some(reason)) => {
                Some(words.format("result-win-by", &[("winner", &winner), ("reason", &reason)]))
            }
            (Some(winner), None) => Some(words.format("result-win", &[("winner", &winner)])),
            (None, reason) => reason.or_else(|| self.overview.ending.clone()),
        }
    }

    fn foul(&self) -> Option<String> {
        let Summary { review, words, .. } = self;
        let (foul, number) = (review.record.foul()?, review.turns.last()?.number + 1);
        Some(words.format(
            "summary-foul",
            &[("number", &number), ("text", &plain(foul.text())), ("line", &foul.line())],
        ))
    }

    fn turning_point(&self) -> Option<String> {
        let played = self.played(self.review.turning_point()?);
        Some(self.words.format("summary-turning-point", &[("move", &played.trim_start())]))
    }

    fn counts(&self, side: Color, totals: Totals) -> String {
        let name = self.review.record.player(side).map(|name| format!(" ({})", plain(name)));
        let grades = [Grade::Blunder, Grade::Mistake, Grade::Inaccuracy]
            .map(|grade| (grade.name(), totals.count(grade)));
        let counts = grades.into_iter().chain([("missed-mate", totals.missed_mates())]);
        let counts =
            counts.map(|(id, count)| self.words.format(&format!("summary-{id}"), &[("count", &count)]));
        let heading = (self.paint)(Emphasis::Heading, &(self.side(side) + &name.unwrap_or_default()));
        format!("{heading}: {}", self.list(counts))
    }

    fn figures(&self, totals: Totals) -> Option<String> {
        let words = self.words;
        let (agreement, loss) = (totals.agreement()?.round(), format!("{:.1}", totals.mean_loss()?));
        let figures = words.format("summary-figures", &[("agreement", &agreement), ("loss", &loss)]);
        let time = totals.time().map(|time| time.as_secs()).filter(|&seconds| seconds > 0).map(|seconds| {
            let clock = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
            words.format("summary-time", &[("time", &clock)])
        });
        Some(format!("  {}", self.list([figures].into_iter().chain(time))))
    }

    fn fault(&self, turn: &Turn) -> Option<String> {
        let (grade, position) = (turn.grade()?, self.review.before(turn));
        let phrases = Phrases::brief(self.words, self.notation, &position, turn);
        let name = (self.paint)(Emphasis::Grade(grade), &self.words.get(grade.name()));
        let verdict = format!("{}  {name}: {}", self.played(turn), phrases.fall());
        let lines = [vec![verdict], phrases.reasons(), vec![phrases.better()]].concat();
        Some(Vec::from_iter(lines.into_iter().chain(phrases.refutation())).join(&format!("\n{INDENT}")))
    }

    /// Where a side left the book, or else where the book ended.
    fn book(&self, side: Color) -> Option<String> {
        let left = self.review.left_book(side).map(|turn| {
            (turn, Phrases::brief(self.words, self.notation, &self.review.before(turn), turn).left_book())
        });
        let (turn, text) =
            left.or_else(|| Some((self.review.last_in_book(side)?, self.words.get("last-in-book"))))?;
        Some(format!("{}  {text}", self.played(turn)))
    }

    /// The first move of a variation, and all of its faults.
    fn variation(&self, review: &Review) -> Vec<String> {
        let summary = Summary { review, ..self.clone() };
        let first = summary.played(&review.turns[0]);
        let heading = self
            .words
            .format("summary-variation", &[("move", &first.trim_start()), ("count", &review.turns.len())]);
        let faults = review.turns.iter().flat_map(|turn| [summary.fault(turn), summary.missed_mate(turn)]);
        let mut faults = Vec::from_iter(faults.flatten());
        if faults.is_empty() {
            faults.push(format!("  {}", self.words.get("no-faults")));
        }
        [vec![String::new(), (self.paint)(Emphasis::Heading, &heading)], faults].concat()
    }

    fn only_move(&self, turn: &Turn) -> String {
        let reasons = Phrases::brief(self.words, self.notation, &self.review.before(turn), turn).reasons();
        let name = (self.paint)(Emphasis::OnlyMove, &self.words.get("only-move"));
        format!("{}  {name}: {}", self.played(turn), reasons.concat())
    }

    fn missed_mate(&self, turn: &Turn) -> Option<String> {
        let (verdict, mate) =
            Phrases::brief(self.words, self.notation, &self.review.before(turn), turn).missed_mate()?;
        Some(format!("{}  {}: {mate}", self.played(turn), (self.paint)(Emphasis::MissedMate, &verdict)))
    }

    fn played(&self, turn: &Turn) -> String {
        format!("{:>5}. {}", turn.number, self.notation.one(&self.review.before(turn), turn.played))
    }

    /// ▲先手, or in a handicap game ▲下手.
    fn side(&self, side: Color) -> String {
        let terms = if self.overview.handicap.is_some() { "-handicap" } else { "" };
        format!(
            "{}{}",
            mark(side),
            self.words.get(&format!("side-{}{terms}", ["black", "white"][side.index()]))
        )
    }

    fn list(&self, items: impl Iterator<Item = String>) -> String {
        items.collect::<Vec<_>>().join(&self.words.get("summary-separator"))
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![self.heading()];
        let variations = self.review.variations_note(self.words);
        let opening = self.overview.openings.sentence(self.words).map(|text| plain(&text));
        lines.extend([opening, self.foul(), variations, self.turning_point()].into_iter().flatten());
        for side in Color::ALL {
            let totals = self.review.totals(side);
            lines.extend([String::new(), self.counts(side, totals)].into_iter().chain(self.figures(totals)));
            lines.extend(self.book(side));
            lines.extend(totals.worst().into_iter().take(self.worst).filter_map(|turn| self.fault(turn)));
            lines.extend(totals.turns().filter_map(|turn| self.missed_mate(turn)));
            lines.extend(totals.turns().filter(|turn| turn.is_only_move).map(|turn| self.only_move(turn)));
        }
        lines.extend(self.review.variations.iter().flat_map(|(_, review)| self.variation(review)));
        lines.extend([String::new(), self.review.provenance.text(self.words)]);
        lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// Text from a record, less the characters that a terminal would obey.
fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}
