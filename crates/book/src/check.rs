//! Finding what is wrong with a book, and what a repertoire lacks.

use serde::Serialize;
use yomisuji_board::{Color, Move, Position};

use crate::graph::Id;
use crate::key::Key;
use crate::walk::Walk;
use crate::{BookGraph, Omissions, Reading};

/// What a check of a book found. This is the JSON of `yomisuji book check`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The number of positions.
    pub positions: usize,
    /// The number of moves.
    pub moves: usize,
    /// What the file has that could not be read as it stands.
    pub unread: Omissions,
    /// How many positions are out of the format's order, or repeated.
    pub misplaced: usize,
    /// The moves that are not legal.
    pub illegal_moves: Sample,
    /// The legal moves whose reply is not.
    pub illegal_replies: Sample,
    /// The positions that no line from the start leads to.
    pub unreachable: Sample,
    /// The positions with a move that lacks a score.
    pub unscored: Sample,
    /// How many scores a [back-up](BookGraph::back_up) would change.
    pub stale_scores: usize,
    /// The lines after which the repertoire's side has no move, likeliest first. There are none unless a side was given.
    pub holes: Sample,
}

/// How often something was found, and where it first was.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// How often it was found.
    pub count: usize,
    /// The first few places.
    pub examples: Vec<Example>,
}

/// A place in a book.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// A position.
    pub sfen: String,
    /// The moves from there that show the finding, if any do.
    pub moves: Vec<Move>,
}

impl Findings {
    /// Whether the book has something that no book should. Gaps and old scores are no faults.
    pub fn has_faults(&self) -> bool {
        !self.unread.is_empty() || self.misplaced + self.illegal_moves.count + self.illegal_replies.count > 0
    }
}

impl Reading {
    /// Checks the book, as one that starts at `root` and is the repertoire of `side`. Each sample has at most
    /// `examples` examples.
    pub fn check(self, root: &Position, side: Option<Color>, examples: usize) -> Findings {
        let Reading { mut book, omissions: unread, misplaced, .. } = self;
        let (positions, moves) = (book.positions(), book.moves());
        let mut findings = Findings { positions, moves, unread, misplaced, ..Findings::default() };
        let note = |sample: &mut Sample, position: &Position, moves: &[Move]| {
            sample.count += 1;
            if sample.examples.len() < examples {
                sample.examples.push(Example { sfen: position.to_sfen(), moves: moves.to_vec() });
            }
        };
        let is_reached = book.reachable(root);
        for id in book.ids() {
            let mut position = book.position(id);
            for entry in book.entries(id) {
                if position.play(entry.mv).is_err() {
                    note(&mut findings.illegal_moves, &position, &[entry.mv]);
                    continue;
                }
                let illegal = entry.reply.filter(|&reply| !position.is_legal(reply));
                position.unmake();
                if let Some(reply) = illegal {
                    note(&mut findings.illegal_replies, &position, &[entry.mv, reply]);
                }
            }
            if !is_reached[id as usize] {
                note(&mut findings.unreachable, &position, &[]);
            }
            if book.entries(id).iter().any(|entry| entry.is_unscored()) {
                note(&mut findings.unscored, &position, &[]);
            }
        }
        for hole in side.into_iter().flat_map(|side| book.holes(root, side)) {
            note(&mut findings.holes, root, &Vec::from_iter(hole.moves().skip(root.moves().count())));
        }
        findings.stale_scores = book.back_up();
        findings
    }
}

impl BookGraph {
    /// Whether each position can be reached, by any legal move from a position of the book or from one that a listed
    /// move leads to.
    fn reachable(&self, root: &Position) -> Vec<bool> {
        let mut is_reached = vec![false; self.positions()];
        let mut waiting = Vec::from_iter(self.find(Key::of(root)).into_iter().chain(self.next_ids(root)));
        while let Some(id) = waiting.pop() {
            if std::mem::replace(&mut is_reached[id as usize], true) {
                continue;
            }
            let mut position = self.position(id);
            waiting.extend(self.next_ids(&position));
            for entry in self.entries(id) {
                if position.play(entry.mv).is_ok() {
                    if self.find(Key::of(&position)).is_none() {
                        waiting.extend(self.next_ids(&position));
                    }
                    position.unmake();
                }
            }
        }
        is_reached
    }

    fn next_ids(&self, position: &Position) -> impl Iterator<Item = Id> {
        self.transpositions(position).map(|(_, id)| id)
    }

    /// The positions of a repertoire in which its side has a legal move and the book has none, likeliest first.
    fn holes(&self, root: &Position, side: Color) -> impl Iterator<Item = Position> {
        let mut walk = Walk::new(root);
        let positions = std::iter::from_fn(move || {
            let visit = walk.next()?;
            if visit.position.side_to_move() != side || !self.listed(&visit.position).is_empty() {
                walk.follow_repertoire(self, &visit, side);
            }
            Some(visit.position)
        });
        positions.filter(move |position| {
            position.side_to_move() == side && self.listed(position).is_empty() && !position.is_checkmate()
        })
    }
}
