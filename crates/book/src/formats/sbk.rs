//! ShogiGUI's format: a Protocol Buffers message with a graph of states.
//!
//! Only some states give their position. The others are reached by playing the moves that lead to them.

use std::collections::HashMap;

use prost::Message;
use yomisuji_board::{Move, PieceKind, Position, Square};

use super::storage::Storage;
use crate::{BookFormat, BookMove, Cause, Damage};

const FORMAT: BookFormat = BookFormat::Sbk;
const MAX_LEN: u64 = 512 << 20;
/// No state with all its required fields is shorter, in bytes.
const MIN_STATE_LEN: usize = 12;
const PROMOTION: u32 = 1 << 19;
/// A move's marks from here up are dubious (疑問手) and blunder (悪手).
const FIRST_BAD_MARK: i32 = 3;

/// Counts the states without keeping them: a vector of nothing takes no memory.
#[derive(Message)]
struct Outline {
    #[prost(message, repeated, tag = "3")]
    states: Vec<()>,
}

#[derive(Message)]
struct Graph {
    #[prost(message, repeated, tag = "3")]
    states: Vec<State>,
}

#[derive(Message)]
struct State {
    #[prost(string, tag = "7")]
    sfen: String,
    #[prost(message, repeated, tag = "9")]
    moves: Vec<Edge>,
}

#[derive(Message)]
struct Edge {
    #[prost(int32, tag = "1")]
    bits: i32,
    #[prost(int32, tag = "2")]
    mark: i32,
    #[prost(int32, tag = "3")]
    weight: i32,
    /// The place of the state that it leads to, or -1.
    #[prost(int32, tag = "4")]
    next: i32,
}

pub(crate) struct SbkBook {
    states: Vec<State>,
    /// The place of each position's state, by its key.
    places: HashMap<u64, usize>,
}

impl SbkBook {
    pub(crate) fn new(storage: Storage) -> Result<SbkBook, Cause> {
        let (bytes, malformed) =
            (storage.all(FORMAT, MAX_LEN)?, |_| Cause::Malformed(FORMAT, Damage::Undecodable));
        let count = Outline::decode(&bytes[..]).map_err(malformed)?.states.len();
        if count == 0 || count > bytes.len() / MIN_STATE_LEN {
            return Err(Cause::Malformed(FORMAT, Damage::NoPositions));
        }
        let states = Graph::decode(&bytes[..]).map_err(malformed)?.states;
        let (mut book, mut visited) = (SbkBook { states, places: HashMap::new() }, vec![false; count]);
        for place in 0..count {
            let root = match book.states[place].sfen.as_str() {
                _ if visited[place] => None,
                "" => (place == 0).then(Position::startpos),
                sfen => Position::from_usi(sfen).ok(),
            };
            if let Some(root) = root {
                book.walk(root, place, &mut visited);
            }
        }
        Ok(book)
    }

    /// Finds the position of every state that can be reached from one. It is a loop, since lines can be long.
    fn walk(&mut self, mut position: Position, root: usize, visited: &mut [bool]) {
        visited[root] = true;
        self.places.entry(position.key()).or_insert(root);
        let mut path = vec![self.states[root].moves.iter()];
        while let Some(edges) = path.last_mut() {
            let Some(edge) = edges.next() else {
                path.pop();
                if !path.is_empty() {
                    position.unmake();
                }
                continue;
            };
            let next = edge.next as usize;
            if visited.get(next) == Some(&false) && edge.mv().is_some_and(|mv| position.play(mv).is_ok()) {
                visited[next] = true;
                self.places.entry(position.key()).or_insert(next);
                path.push(self.states[next].moves.iter());
            }
        }
    }

    /// A move with no weight, or marked as bad, is in the book to be studied and not to be played.
    pub(crate) fn find(&self, position: &Position) -> Vec<BookMove> {
        let edges = self.places.get(&position.key()).into_iter().flat_map(|&place| &self.states[place].moves);
        let entry = |edge: &Edge| Some(BookMove { count: edge.weight as u64, ..BookMove::bare(edge.mv()?) });
        edges.filter(|edge| edge.weight > 0 && edge.mark < FIRST_BAD_MARK).filter_map(entry).collect()
    }
}

impl Edge {
    /// From the lowest, four bits each hold the origin's rank and file and the destination's. A drop has no
    /// origin, and its piece is in the seventh four.
    fn mv(&self) -> Option<Move> {
        let bits = self.bits as u32;
        let nibble = |place: u32| (bits >> (4 * place) & 0xF) as u8;
        let to = Square::new(nibble(3), nibble(2))?;
        match (nibble(1), nibble(0)) {
            (0, 0) => Move::drop(*PieceKind::IN_HAND.get(usize::from(nibble(6)).checked_sub(1)?)?, to),
            (file, rank) => Some(Move::normal(Square::new(file, rank)?, to, bits & PROMOTION != 0)),
        }
    }
}
