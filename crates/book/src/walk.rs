//! Visiting the positions of a book from the cheapest to reach to the dearest (Dijkstra's algorithm).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;
use yomisuji_board::{Color, Move, Position};

use crate::graph::BookGraph;
use crate::key::Key;

/// What a ply costs, in centipawns of error. Less makes a book deeper and narrower.
pub(crate) const PLY_COST: u32 = 5;
/// What it costs that a move is played e times less often, in centipawns of error.
const RARITY_COST: f64 = 20.0;

/// Gives each position once, with the moves that led to it. The caller says which moves to [follow](Self::follow).
pub(crate) struct Walk {
    root: Position,
    /// The step before each step, and the move between them. Step 0 is the root.
    steps: Vec<Option<(u32, Move)>>,
    waiting: BinaryHeap<Reverse<(u32, u32)>>,
    seen: HashSet<Key>,
}

pub(crate) struct Visit {
    pub(crate) position: Position,
    pub(crate) key: Key,
    /// The key of the position before, unless this is the root.
    pub(crate) parent: Option<Key>,
    pub(crate) cost: u32,
    /// The number of moves from the root.
    pub(crate) plies: u32,
    step: u32,
}

impl Walk {
    pub(crate) fn new(root: &Position) -> Walk {
        Walk {
            root: root.clone(),
            steps: vec![None],
            waiting: [Reverse((0, 0))].into(),
            seen: HashSet::new(),
        }
    }

    pub(crate) fn follow(&mut self, from: &Visit, mv: Move, cost: u32) {
        self.waiting.push(Reverse((from.cost + cost, self.steps.len() as u32)));
        self.steps.push(Some((from.step, mv)));
    }

    /// Follows the moves of a repertoire for `side`, as drop-out expansion does: its own best moves and those that it
    /// played in games, and every move of the other side. A move costs more the worse and the rarer it is.
    pub(crate) fn follow_repertoire(&mut self, graph: &BookGraph, from: &Visit, side: Color) {
        let ways = graph.ways(&from.position);
        let best = ways.iter().filter_map(|entry| entry.score()).max();
        let games: u64 = ways.iter().filter_map(|entry| entry.count()).sum();
        // Some programs give every move that they search a count of 1, which says nothing.
        let is_counted = ways.iter().any(|entry| entry.count() != Some(1) || entry.is_unscored());
        for entry in ways {
            let loss = best.zip(entry.score()).map(|(best, score)| u32::from(best.abs_diff(score)));
            let count = entry.count().filter(|&count| is_counted && count > 0);
            let rarity = count.map(|count| (RARITY_COST * (games as f64 / count as f64).ln()) as u32);
            if from.position.side_to_move() != side || entry.score() == best || count.is_some() {
                self.follow(from, entry.mv, PLY_COST + loss.into_iter().chain(rarity).min().unwrap_or(0));
            }
        }
    }

    /// Follows every way on, so that the lines with the fewest departures from the book's first moves come first.
    pub(crate) fn follow_ranked(&mut self, from: &Visit, moves: impl IntoIterator<Item = Move>) {
        (0..).zip(moves).for_each(|(rank, mv)| self.follow(from, mv, 1 + 4 * rank));
    }
}

impl Iterator for Walk {
    type Item = Visit;

    fn next(&mut self) -> Option<Visit> {
        loop {
            let Reverse((cost, step)) = self.waiting.pop()?;
            let back =
                std::iter::successors(self.steps[step as usize], |&(before, _)| self.steps[before as usize]);
            let (line, mut position) = (Vec::from_iter(back.map(|(_, mv)| mv)), self.root.clone());
            let mut parent = None;
            for (left, &mv) in line.iter().enumerate().rev() {
                parent = (left == 0).then(|| Key::of(&position));
                position.make(mv);
            }
            let key = Key::of(&position);
            if self.seen.insert(key) {
                return Some(Visit { position, key, parent, cost, plies: line.len() as u32, step });
            }
        }
    }
}
