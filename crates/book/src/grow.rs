//! Choosing the positions to search next. The caller supplies the search, the threads and the files.

mod job;

use std::cmp::Reverse;

use hashbrown::HashSet;
use yomisuji_board::{Color, Position};

pub use self::job::{Job, SearchedMove};
use crate::graph::{BookGraph, Id, WIN};
use crate::key::Key;
use crate::walk::{Visit, Walk};

/// A score beyond this is a forced end, after which there is nothing to prepare.
const DECIDED: i16 = WIN - 1000;

/// How a book is to grow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Growth {
    /// Only what follows this position grows. The moves that led to it are added and scored too. By default all of the book does.
    pub from: Option<Position>,
    /// The side whose repertoire grows. By default both sides' do.
    pub side: Option<Color>,
    /// How many moves a search of a new position scores. By default 4.
    pub width: usize,
    /// No position is searched that is this many plies from where the growth starts. By default 80.
    pub max_plies: u32,
    /// `(i, n)`, with `i` below `n`: `n` copies of the book are growing at once, and this is copy `i`. Each takes
    /// its own part of the book's edge.
    pub share: (u32, u32),
}

impl Default for Growth {
    fn default() -> Growth {
        Growth { from: None, side: None, width: 4, max_plies: 80, share: (0, 1) }
    }
}

/// Plans the growth of one book: first the positions that lack scores, and then the lines that matter most.
///
/// ```
/// use yomisuji_book::{BookGraph, Counts, Grower, Growth, SearchedMove};
///
/// let mut book = BookGraph::default();
/// let mut grower = Grower::new(&mut book, Growth::default());
/// while book.positions() < 10 {
///     for job in grower.jobs(&mut book, 4) {
///         // A real search would score the best `lines` of `moves` in `job.position()`.
///         let level = |mv| SearchedMove { mv, reply: None, score: 0, depth: 1 };
///         let found = job.run(|moves, lines| Some(moves.iter().copied().take(lines).map(level).collect()));
///         book.merge(&found.unwrap(), Counts::Larger);
///     }
/// }
/// book.back_up();
/// ```
pub struct Grower {
    growth: Growth,
    root: Position,
    /// The positions that lack scores, with the most urgent last.
    unscored: Vec<Id>,
    /// The positions from here on are this grower's own, and so is all that follows them.
    first_new: Id,
    /// The shape of each position that has been given out, with its number of moves then. A search that adds no move
    /// is not repeated.
    tried: HashSet<(u64, usize)>,
}

impl Grower {
    /// A grower for `book`, and for no other.
    pub fn new(book: &mut BookGraph, growth: Growth) -> Grower {
        let root = growth.from.clone().unwrap_or_else(|| book.start());
        let (mut position, mut path) = (root.initial(), Vec::new());
        for mv in root.moves() {
            if book.listed(&position).iter().all(|entry| entry.mv != mv)
                && let Some(id) = book.add(&position)
            {
                book.entry(id, mv);
            }
            path.extend(book.find(Key::of(&position)));
            position.make(mv);
        }
        let mut unscored =
            if growth.from.is_some() { reached(book, &root, path) } else { book.ids().collect() };
        let mut grower =
            Grower { growth, root, unscored: Vec::new(), first_new: book.ids().end, tried: HashSet::new() };
        unscored.retain(|&id| {
            grower.owns(book.node(id).key) && book.entries(id).iter().any(|entry| entry.is_unscored())
        });
        let games = |id| book.entries(id).iter().filter_map(|entry| entry.count()).sum::<u64>();
        unscored.sort_by_cached_key(|&id| (games(id), Reverse(book.node(id).ply)));
        grower.unscored = unscored;
        grower
    }

    /// How many of the positions that lacked scores have not been given out yet.
    pub fn unscored(&self) -> usize {
        self.unscored.len()
    }

    /// Up to `count` positions to search, most urgent first. Merge their results into the book before asking for more.
    /// There are none when nothing is left to do.
    ///
    /// Once every position has scores, each call backs the book up, so ask for more at a time as the book grows.
    pub fn jobs(&mut self, book: &mut BookGraph, count: usize) -> Vec<Job> {
        let unscored = std::iter::from_fn(|| self.unscored.pop());
        let jobs = unscored.filter_map(|id| Job::new(book, &book.position(id), self.growth.width));
        let jobs = Vec::from_iter(jobs.take(count));
        if !jobs.is_empty() {
            return jobs;
        }
        book.back_up();
        let sides = Color::ALL.into_iter().filter(|&side| self.growth.side.is_none_or(|only| only == side));
        let mut edge = Vec::from_iter(sides.flat_map(|side| self.edge(book, side, count)));
        edge.sort_by_key(|(visit, _)| visit.cost);
        let new = edge.into_iter().filter(|(visit, _)| self.tried.insert(attempt(book, visit)));
        new.map(|(_, job)| job).take(count).collect()
    }

    /// The first `count` positions of a side's repertoire that need a search.
    fn edge(&self, book: &BookGraph, side: Color, count: usize) -> Vec<(Visit, Job)> {
        let (mut walk, mut edge) = (Walk::new(&self.root), Vec::new());
        while edge.len() < count
            && let Some(visit) = walk.next()
        {
            let listed = book.listed(&visit.position);
            let is_decided =
                listed.first().and_then(|best| best.score()).is_some_and(|score| score.abs() > DECIDED);
            if visit.plies >= self.growth.max_plies || is_decided {
                continue;
            }
            if !listed.is_empty() {
                walk.follow_repertoire(book, &visit, side);
            }
            if needs_search(book, &visit) && self.may_take(book, &visit) {
                edge.extend(Job::new(book, &visit.position, self.growth.width).map(|job| (visit, job)));
            }
        }
        edge
    }

    /// Whether a position is in this copy's share, and has not been searched in vain.
    fn may_take(&self, book: &BookGraph, visit: &Visit) -> bool {
        let is_new = |key: Key| book.find(key).is_some_and(|id| id >= self.first_new);
        let is_first = visit.plies == 0 && book.find(visit.key).is_none();
        let is_own =
            is_first || self.owns(visit.key) || is_new(visit.key) || visit.parent.is_some_and(is_new);
        is_own && !self.tried.contains(&attempt(book, visit))
    }

    fn owns(&self, key: Key) -> bool {
        let (copy, copies) = self.growth.share;
        (key.shape() >> 32) as u32 % copies.max(1) == copy
    }
}

/// Whether a position lacks a move that a search found and that leaves the book. Such a move stands for all the unlisted
/// ones. Without it, a position whose lines all turn out badly would be scored as if nothing else could be played.
fn needs_search(book: &BookGraph, visit: &Visit) -> bool {
    let key_after = Key::after(&visit.position);
    !book.listed(&visit.position).into_iter().any(|entry| {
        !entry.is_unscored() && entry.count().unwrap_or(0) == 0 && book.find(key_after(entry.mv)).is_none()
    })
}

fn attempt(book: &BookGraph, visit: &Visit) -> (u64, usize) {
    (visit.key.shape(), book.find(visit.key).map_or(0, |id| book.entries(id).len()))
}

/// `ids`, and the positions of the book that its moves lead to from `root`, each once.
fn reached(book: &BookGraph, root: &Position, mut ids: Vec<Id>) -> Vec<Id> {
    let mut walk = Walk::new(root);
    while let Some(visit) = walk.next() {
        ids.extend(book.find(visit.key));
        walk.follow_ranked(&visit, book.ways(&visit.position).iter().map(|entry| entry.mv));
    }
    ids.sort_unstable();
    ids.dedup();
    ids
}
