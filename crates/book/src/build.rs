//! Building a book from games and from trees of variations.

use std::hash::BuildHasher;

use hashbrown::HashSet;
use yomisuji_board::Color;
use yomisuji_record::{Node, Record};

use crate::graph::notes::{Place, add_line};
use crate::{BookGraph, Results};

/// Which games and moves go into a book.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selection {
    /// Only the games of the player whose name holds this, whatever the case and the spaces.
    pub player: Option<String>,
    /// With a player, only the games in which the player had this side. Without, only this side's moves.
    pub side: Option<Color>,
    /// How many moves of each line are taken. By default 60.
    pub plies: usize,
}

impl Default for Selection {
    fn default() -> Selection {
        Selection { player: None, side: None, plies: 60 }
    }
}

impl Selection {
    fn takes(&self, record: &Record) -> bool {
        let Some(wanted) = &self.player else { return true };
        let plain = |name: &str| name.to_lowercase().replace(char::is_whitespace, "");
        let sides = Color::ALL.into_iter().filter(|&side| self.side.is_none_or(|only| only == side));
        sides.filter_map(|side| record.player(side)).any(|name| plain(name).contains(&plain(wanted)))
    }
}

/// Gathers records into a book. A move's count is the number of records that have it, in any branch. Its results are
/// those of the finished games that played it.
///
/// ```
/// use yomisuji_book::{Builder, Selection};
///
/// let mut builder = Builder::new(Selection::default());
/// builder.add(&"▲７六歩 △３四歩".parse()?);
/// builder.add(&"▲７六歩 △８四歩".parse()?);
/// let book = builder.finish();
/// assert_eq!(book.choices(&book.start()).moves[0].count, Some(2));
/// # Ok::<(), yomisuji_record::Error>(())
/// ```
pub struct Builder {
    selection: Selection,
    book: BookGraph,
    /// A hash of each comment that has been added, with its place.
    comments: HashSet<u64>,
}

impl Builder {
    /// A builder of an empty book.
    pub fn new(selection: Selection) -> Builder {
        Builder { selection, book: BookGraph::default(), comments: HashSet::new() }
    }

    /// Adds a record, and returns whether any move of it was taken. None is if the selection leaves the record out, or
    /// it lacks a king.
    pub fn add(&mut self, record: &Record) -> bool {
        if !self.selection.takes(record) {
            return false;
        }
        let Selection { side, plies, .. } = self.selection;
        let only = side.filter(|_| self.selection.player.is_none());
        let result = record.termination().map(|end| {
            let won = |side| u32::from(end.winner() == Some(side));
            Results { games: 1, black: won(Color::Black), white: won(Color::White) }
        });
        // The main line comes first among the nodes.
        let (main_line, mut counted) = (record.main_line().count(), HashSet::new());
        let (mut position, mut ply) = (record.start().clone(), 0);
        for (order, node) in record.nodes().map(|id| &record[id]).enumerate() {
            let Some(mv) = node.mv().filter(|_| node.ply() <= plies) else { continue };
            (node.ply() - 1..ply).for_each(|_| position.unmake());
            if only.is_none_or(|side| side == position.side_to_move()) {
                let Some(id) = self.book.add(&position) else { return false };
                if counted.insert((id, mv)) {
                    let entry = self.book.entry(id, mv);
                    entry.set_count(Some(entry.count().unwrap_or(0) + 1));
                    if let Some(result) = result.filter(|_| order < main_line) {
                        let notes = self.book.notes.entry((id, Some(mv))).or_default();
                        notes.results = notes.results.plus(result);
                    }
                }
                if node.ply() == 1 {
                    self.add_comment((id, None), &record[record.root()]);
                }
                self.add_comment((id, Some(mv)), node);
            }
            position.make(mv);
            ply = node.ply();
        }
        !counted.is_empty()
    }

    /// The book, with each position's most played moves first.
    pub fn finish(mut self) -> BookGraph {
        for id in self.book.ids() {
            self.book.entries_mut(id).sort_by_key(|entry| std::cmp::Reverse(entry.count()));
        }
        self.book
    }

    /// Lines that start with `*` or `#` are what engines and GUIs noted of one game, and are left out.
    fn add_comment(&mut self, place: Place, node: &Node) {
        let lines = Vec::from_iter(node.comments().iter().filter(|line| !line.starts_with(['*', '#'])));
        if lines.iter().any(|line| !line.is_empty())
            && self.comments.insert(self.comments.hasher().hash_one((place, &lines)))
        {
            let notes = self.book.notes.entry(place).or_default();
            lines.into_iter().for_each(|line| add_line(&mut notes.comment, line));
        }
    }
}
