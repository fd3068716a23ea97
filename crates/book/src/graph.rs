//! A whole book in memory: about 60 bytes for a position, and 12 for a move.

mod entry;
mod merge;
pub(crate) mod notes;

use std::ops::Range;

use hashbrown::{HashMap, HashTable};
use yomisuji_board::{Move, PackedSfen, Position};

pub(crate) use self::entry::Entry;
pub use self::entry::WIN;
pub use self::merge::Counts;
use self::notes::{Notes, Place};
use crate::formats::sbk::Analysis;
use crate::key::Key;

/// The place of a position in its graph.
pub(crate) type Id = u32;

#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) packed: PackedSfen,
    pub(crate) key: Key,
    /// Where the position's moves start among the graph's entries.
    first: u32,
    len: u16,
    /// The lowest move number at which the position has been seen.
    pub(crate) ply: u16,
}

impl Node {
    fn range(&self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.len)
    }
}

/// A whole book in memory, to build, merge, grow, check and write. To look a few positions up, a [`Book`](crate::Book)
/// opens faster.
///
/// A move leads to the position after it if the book has that, or else to the same position seen from the other side.
#[derive(Clone, Default)]
pub struct BookGraph {
    nodes: Vec<Node>,
    /// The moves, with those of one position side by side.
    entries: Vec<Entry>,
    index: HashTable<Id>,
    pub(crate) notes: HashMap<Place, Notes>,
    /// What other engines found, as a ShogiGUI book keeps it.
    pub(crate) analyses: HashMap<Id, Vec<Analysis>>,
    pub(crate) author: String,
    pub(crate) description: String,
    /// This many positions at the start are in the order of their SFEN, and need no sorting when they are written.
    pub(crate) sorted: Id,
}

impl BookGraph {
    /// The number of positions.
    pub fn positions(&self) -> usize {
        self.nodes.len()
    }

    /// The number of moves.
    pub fn moves(&self) -> usize {
        self.nodes.iter().map(|node| usize::from(node.len)).sum()
    }

    /// Where the book starts: the usual start if the book is empty or has a way on from there, or else its earliest
    /// position.
    pub fn start(&self) -> Position {
        let usual = Position::startpos();
        match self.ids().min_by_key(|&id| self.node(id).ply) {
            Some(earliest) if self.ways(&usual).is_empty() => self.position(earliest),
            _ => usual,
        }
    }

    pub(crate) fn ids(&self) -> Range<Id> {
        0..self.nodes.len() as Id
    }

    pub(crate) fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    pub(crate) fn position(&self, id: Id) -> Position {
        let node = self.node(id);
        Position::from_packed(node.packed, node.ply.into()).expect("a valid position was packed")
    }

    pub(crate) fn entries(&self, id: Id) -> &[Entry] {
        &self.entries[self.node(id).range()]
    }

    pub(crate) fn entries_mut(&mut self, id: Id) -> &mut [Entry] {
        &mut self.entries[self.nodes[id as usize].range()]
    }

    /// Whether any of a position's moves has a score.
    pub(crate) fn is_scored(&self, id: Id) -> bool {
        self.entries(id).iter().any(|entry| !entry.is_unscored())
    }

    /// The position with exactly this key.
    pub(crate) fn exact(&self, key: Key) -> Option<Id> {
        self.index.find(key.shape(), |&id| self.node(id).key == key).copied()
    }

    /// The position with this key, or else its rotation.
    pub(crate) fn find(&self, key: Key) -> Option<Id> {
        let &id = self.index.find(key.shape(), |&id| self.node(id).key.shape() == key.shape())?;
        if self.node(id).key == key { Some(id) } else { self.exact(key).or(Some(id)) }
    }

    /// The legal moves that the book lists for a position or its rotation, as they are played in `position`.
    pub(crate) fn listed(&self, position: &Position) -> Vec<Entry> {
        let key = Key::of(position);
        let Some(id) = self.find(key) else { return Vec::new() };
        let turned = |&entry: &Entry| if self.node(id).key == key { entry } else { entry.rotated() };
        self.entries(id).iter().map(turned).filter(|entry| position.is_legal(entry.mv)).collect()
    }

    /// Each legal move that leads to a position of the book, listed or not, with that position.
    pub(crate) fn transpositions(&self, position: &Position) -> impl Iterator<Item = (Move, Id)> {
        let key_after = Key::after(position);
        position.legal_moves().into_iter().filter_map(move |mv| Some((mv, self.find(key_after(mv))?)))
    }

    /// The listed moves or, if there are none, the moves that lead back into the book. A book for one side need not
    /// list the other's moves.
    pub(crate) fn ways(&self, position: &Position) -> Vec<Entry> {
        let listed = self.listed(position);
        if !listed.is_empty() {
            return listed;
        }
        let unrotated =
            |&(_, id): &(Move, Id)| self.node(id).packed.side_to_move() != position.side_to_move();
        self.transpositions(position).filter(unrotated).map(|(mv, _)| Entry::bare(mv)).collect()
    }

    /// Finds or adds a position. One that lacks a king cannot be added.
    pub(crate) fn add(&mut self, position: &Position) -> Option<Id> {
        let packed = position.to_packed()?;
        Some(self.insert(Key::of(position), position.move_number().try_into().unwrap_or(u16::MAX), packed))
    }

    fn insert(&mut self, key: Key, ply: u16, packed: PackedSfen) -> Id {
        let id = self.exact(key).unwrap_or_else(|| {
            let id = self.ids().end;
            self.nodes.push(Node { packed, key, first: 0, len: 0, ply });
            self.index.insert_unique(key.shape(), id, |&id| self.nodes[id as usize].key.shape());
            id
        });
        let node = &mut self.nodes[id as usize];
        node.ply = node.ply.min(ply);
        id
    }

    /// Finds or adds a move of a position.
    pub(crate) fn entry(&mut self, id: Id, mv: Move) -> &mut Entry {
        let node = &mut self.nodes[id as usize];
        let range = node.range();
        if let Some(place) = range.clone().find(|&place| self.entries[place].mv == mv) {
            return &mut self.entries[place];
        }
        // Only the moves at the end have room to grow. The gap that they leave is not used again.
        if range.end != self.entries.len() {
            node.first = self.entries.len().try_into().expect("a book has under 2^32 moves");
            self.entries.extend_from_within(range);
        }
        node.len += 1;
        self.entries.push(Entry::bare(mv));
        self.entries.last_mut().expect("it was just added")
    }
}
