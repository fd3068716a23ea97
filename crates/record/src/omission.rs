//! What a format does not keep of a record. It is found by reading back what is written, so that no loss can be
//! overlooked here when a writer changes.

use std::collections::{BTreeMap, BTreeSet};

use crate::closing::{Closing, Titles};
use crate::csa::codes::write_ending;
use crate::format::Format;
use crate::handicap;
use crate::node::{Node, NodeId, Step};
use crate::record::{PLAYER_KEYS, Record, side_of_key};
use crate::termination::{Reason, Termination};
use crate::time::Time;
use crate::walk::{Totals, walk};

/// A part of a record that does not come back from a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Omission {
    /// All the headers.
    Headers,
    /// Some headers, whose keys or values mean something else in the format.
    OddHeaders,
    /// The [`remarks`](Record::remarks).
    Remarks,
    /// The moves of the main line, and the position before them.
    Moves,
    /// The branches, with all that is in them.
    Branches,
    /// The times of the moves.
    Times,
    /// The fractions of a second in the times.
    Fractions,
    /// Each player's total times, where they are not the sums of the moves' times.
    TotalTimes,
    /// The comments.
    Comments,
    /// The bookmarks.
    Bookmarks,
    /// The reason or the winner of an ending.
    Ending,
    /// The reason why the side to move has won. Other programs will show a declaration, since no other code gives
    /// them this winner.
    Reason,
    /// The record's own wording of an ending: its [`summary`](Termination::summary).
    Summary,
    /// The illegal move that ended a line.
    Foul,
}

/// A record as text in some format, and what that text lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conversion {
    /// The text, as [`Record::write`] gives it.
    pub text: String,
    /// What does not come back from the text, in the order of [`Omission`]. Spaces at the ends of lines, blank
    /// headers and times of zero do not count.
    pub omitted: Vec<Omission>,
}

impl Record {
    /// Writes the record, and finds what `format` loses of it. It does so by reading the text back, so it is slower
    /// than [`write`](Self::write).
    ///
    /// ```
    /// use yomisuji_record::{Format, Omission, Record};
    ///
    /// let record: Record = "PI\n+\n+7776FU,T1.5\n'*good\n".parse()?;
    /// assert_eq!(record.convert(Format::Csa).omitted, []);
    /// assert_eq!(record.convert(Format::Kif).omitted, [Omission::Fractions]);
    /// let line = record.convert(Format::Usi);
    /// assert_eq!(line.text, "position startpos moves 7g7f\n");
    /// assert_eq!(line.omitted, [Omission::Times, Omission::Comments]);
    /// # Ok::<(), yomisuji_record::Error>(())
    /// ```
    pub fn convert(&self, format: Format) -> Conversion {
        let text = self.write(format);
        // Text that has grown past a limit gives nothing back.
        let copy: Record = text.parse().unwrap_or_default();
        let totals = [Totals::new(self), Totals::new(&copy)];
        let mut comparison =
            Comparison { format, record: self, copy: &copy, totals, omitted: BTreeSet::new() };
        comparison.texts();
        comparison.trees();
        Conversion { text, omitted: comparison.omitted.into_iter().collect() }
    }
}

struct Comparison<'a> {
    format: Format,
    record: &'a Record,
    copy: &'a Record,
    /// The total times of the record, and of the copy that was read back.
    totals: [Totals; 2],
    omitted: BTreeSet<Omission>,
}

impl Comparison<'_> {
    fn note(&mut self, omission: Omission, is_omitted: bool) {
        self.omitted.extend(is_omitted.then_some(omission));
    }

    fn texts(&mut self) {
        let (own, kept) = (headers(self.record), headers(self.copy));
        let omission = if kept.is_empty() { Omission::Headers } else { Omission::OddHeaders };
        self.note(omission, own.iter().any(|(key, values)| kept.get(key) != Some(values)));
        self.note(Omission::Remarks, !holds(self.copy.remarks(), self.record.remarks()));
    }

    fn trees(&mut self) {
        let (record, copy) = (self.record, self.copy);
        let mut twins: Vec<Option<NodeId>> = vec![None; record.nodes.len()];
        twins[record.root().index()] = Some(copy.root());
        let mut is_main = true;
        walk(record, record.nodes(), |id, position| {
            let (node, twin) = (&record[id], twins[id.index()]);
            let pairs = record.children(id).zip(twin.into_iter().flat_map(|twin| copy.children(twin)));
            for (child, twin) in pairs.filter(|&(child, twin)| record[child].mv() == copy[twin].mv()) {
                twins[child.index()] = Some(twin);
            }
            if twin.is_none() && !is_main {
                return self.note(Omission::Branches, true);
            }
            is_main &= node.first_child.is_some();
            let twin = twin.map(|twin| &copy[twin]);
            self.notes(node, twin);
            match &node.step {
                Step::Start => {}
                Step::Move(_) => self.note(Omission::Moves, twin.is_none()),
                Step::End(end) => self.ending(&Closing::new(Titles::of(record), end, position), twin),
            }
        });
    }

    fn notes(&mut self, node: &Node, twin: Option<&Node>) {
        self.note(Omission::Comments, !holds(twin.map_or(&[], Node::comments), node.comments()));
        self.note(Omission::Bookmarks, !holds(twin.map_or(&[], Node::bookmarks), node.bookmarks()));
        self.times(node.time, twin.map(|twin| twin.time));
        let total = |side: usize, node: &Node| self.totals[side].seconds(node, node.time).map(|time| time.1);
        let totals = total(0, node).zip(twin.and_then(|twin| total(1, twin)));
        self.note(
            Omission::TotalTimes,
            node.time.total.is_some() && totals.is_some_and(|(own, kept)| own != kept),
        );
    }

    fn times(&mut self, own: Time, kept: Option<Time>) {
        match (own.spent.unwrap_or(0), kept.and_then(|kept| kept.spent)) {
            (own, Some(kept)) if own / 1000 == kept / 1000 => self.note(Omission::Fractions, own != kept),
            (own, _) => self.note(Omission::Times, own > 0),
        }
    }

    fn ending(&mut self, closing: &Closing, twin: Option<&Node>) {
        let (own, kept) = (closing.termination, twin.and_then(Node::termination));
        let is_kept = kept.is_some_and(|kept| kept.means(own));
        self.note(Omission::Ending, !is_kept);
        let is_coded = matches!(self.format, Format::Csa | Format::Jkf);
        self.note(
            Omission::Reason,
            is_coded && own.reason != Reason::Declaration && write_ending(closing).0 == "KACHI",
        );
        let summary = closing.own_wording();
        self.note(
            Omission::Summary,
            is_kept && summary.is_some() && summary != kept.and_then(Termination::summary),
        );
        let Some(foul) = own.foul() else { return };
        let kept = kept.and_then(Termination::foul);
        let is_quoted =
            own.quoted_foul().zip(twin).is_some_and(|(text, twin)| twin.comments().contains(&text));
        self.note(Omission::Foul, !is_quoted && kept.is_none_or(|kept| kept.mv != foul.mv));
        self.times(foul.time, kept.map(|kept| kept.time));
    }
}

/// The values of each header's key. The handicap's name, and whether a player is 先手 or 下手, follow from the starting
/// position, so they do not count.
fn headers(record: &Record) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut headers: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (key, value) in record.headers().filter(|header| !header.1.is_empty()) {
        if key != handicap::KEY || value != "その他" && handicap::named(value).is_empty() {
            let key = side_of_key(key).map_or(key, |side| PLAYER_KEYS[side.index()][0]);
            headers.entry(key).or_default().insert(value);
        }
    }
    headers
}

/// Whether all of some lines are among those kept, in their order.
fn holds(kept: &[String], lines: &[String]) -> bool {
    let mut kept = kept.iter();
    lines.iter().all(|line| kept.any(|kept| kept.trim() == line.trim()))
}
