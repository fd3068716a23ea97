//! Joining two books.

use super::notes::merge_comments;
use super::{BookGraph, Entry, Id};

/// What becomes of the counts and results that two merged books both have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counts {
    /// The larger stands. This is right for copies of one book, and merging a book twice changes nothing.
    Larger,
    /// They are added. This is right for books that were built from different games.
    Sum,
}

impl BookGraph {
    /// Adds all that `other` has. Of two scores for a move the one from the deeper search stands, or else this book's.
    /// [Back the book up](Self::back_up) after the last merge.
    pub fn merge(&mut self, other: &BookGraph, counts: Counts) {
        let ids = Vec::from_iter(other.nodes.iter().map(|node| self.insert(node.key, node.ply, node.packed)));
        for (theirs, &id) in other.ids().zip(&ids) {
            for &entry in other.entries(theirs) {
                self.entry(id, entry.mv).merge(entry, counts);
            }
        }
        let own = |theirs: Id| ids[theirs as usize];
        for (&(id, mv), theirs) in &other.notes {
            let notes = self.notes.entry((own(id), mv)).or_default();
            notes.results = match counts {
                Counts::Sum => notes.results.plus(theirs.results),
                Counts::Larger if theirs.results.games > notes.results.games => theirs.results,
                Counts::Larger => notes.results,
            };
            notes.mark = notes.mark.or(theirs.mark);
            merge_comments(&mut notes.comment, &theirs.comment);
        }
        for (&id, theirs) in &other.analyses {
            let analyses = self.analyses.entry(own(id)).or_default();
            let new = Vec::from_iter(theirs.iter().filter(|analysis| !analyses.contains(analysis)).cloned());
            analyses.extend(new);
        }
        merge_comments(&mut self.author, &other.author);
        merge_comments(&mut self.description, &other.description);
    }
}

impl Entry {
    fn merge(&mut self, other: Entry, counts: Counts) {
        let count = match (self.count(), other.count(), counts) {
            (Some(own), Some(theirs), Counts::Sum) => Some(own + theirs),
            (own, theirs, _) => own.max(theirs),
        };
        let trust = |entry: Entry| (!entry.is_unscored(), entry.score().is_some(), entry.depth);
        let (best, rest) = if trust(other) > trust(*self) { (other, *self) } else { (*self, other) };
        *self = best;
        self.reply = best.reply.or(rest.reply);
        self.set_count(count);
    }
}
