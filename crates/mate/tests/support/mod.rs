//! Brute force, and random positions to try it on.

use std::collections::{HashMap, VecDeque};

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use yomisuji_board::{Color, Hand, Move, Piece, PieceKind, Position, Square};

/// The most positions that a [`Graph`] may have.
const GRAPH_SIZE: usize = 1500;

/// Every legal move of the defender, or every legal check of the attacker.
pub fn candidates(position: &mut Position, attacker: Color) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    if position.side_to_move() == attacker {
        moves.retain(|&mv| {
            position.make(mv);
            let checks = position.in_check();
            position.unmake();
            checks
        });
    }
    moves
}

/// Every position that checks and evasions lead to. Working back from the checkmates gives each its exact
/// distance, whatever cycles there are.
pub struct Graph(HashMap<u64, Vertex>);

#[derive(Default)]
struct Vertex {
    parents: Vec<u64>,
    /// How many more of its moves must be found to mate: one check, or every evasion.
    awaited: usize,
    distance: Option<usize>,
}

impl Graph {
    /// `None` if it is too large. No move into one of the `barred` boards mates.
    pub fn of(root: &Position, attacker: Color, barred: &[u64]) -> Option<Graph> {
        let mut graph = Graph(HashMap::new());
        graph.explore(&mut root.clone(), attacker, barred)?;
        let mated = graph.0.iter().filter(|(_, vertex)| vertex.awaited == 0);
        let mut queue: VecDeque<_> = mated.map(|(&key, _)| (key, 0)).collect();
        while let Some((key, distance)) = queue.pop_front() {
            let vertex = graph.0.get_mut(&key)?;
            vertex.distance = Some(distance);
            for key in vertex.parents.clone() {
                let parent = graph.0.get_mut(&key)?;
                if parent.awaited == 1 {
                    queue.push_back((key, distance + 1));
                }
                parent.awaited = parent.awaited.saturating_sub(1);
            }
        }
        Some(graph)
    }

    fn explore(&mut self, position: &mut Position, attacker: Color, barred: &[u64]) -> Option<()> {
        let (key, moves) = (position.key(), candidates(position, attacker));
        let awaited = if position.side_to_move() == attacker { 1 } else { moves.len() };
        self.0.insert(key, Vertex { awaited, ..Vertex::default() });
        if self.0.len() > GRAPH_SIZE {
            return None;
        }
        for mv in moves {
            position.make(mv);
            if !barred.contains(&position.board_key()) {
                if !self.0.contains_key(&position.key()) {
                    self.explore(position, attacker, barred)?;
                }
                self.0.get_mut(&position.key())?.parents.push(key);
            }
            position.unmake();
        }
        Some(())
    }

    pub fn distance(&self, position: &Position) -> Option<usize> {
        self.0[&position.key()].distance
    }
}

/// A few pieces around a king near the edge, small hands, and sometimes an attacking king.
pub fn random_position(rng: &mut StdRng) -> Option<Position> {
    let attacker = *Color::ALL.choose(rng)?;
    let (files, ranks) = (rng.random_range(3..=6), rng.random_range(4..=6));
    let square = |rng: &mut StdRng, files: u8, ranks: u8| {
        Some(Square::new(rng.random_range(1..=files), rng.random_range(1..=ranks))?.seen_by(attacker))
    };
    let mut pieces = vec![(square(rng, 2, 2)?, Piece::new(!attacker, PieceKind::King))];
    if rng.random_bool(0.3) {
        pieces.push((square(rng, files, ranks)?, Piece::new(attacker, PieceKind::King)));
    }
    let mut hands = [Hand::EMPTY; 2];
    for (color, most_on_board, most_in_hand) in [(attacker, 3, 2), (!attacker, 5, 3)] {
        for _ in 0..rng.random_range(1..=most_on_board) {
            let kind = *PieceKind::IN_HAND.choose(rng)?;
            let kind = kind.promoted().filter(|_| rng.random_bool(0.2)).unwrap_or(kind);
            pieces.push((square(rng, files, ranks)?, Piece::new(color, kind)));
        }
        for _ in 0..rng.random_range(0..=most_in_hand) {
            let (hand, kind) = (&mut hands[color.index()], *PieceKind::IN_HAND.choose(rng)?);
            *hand = hand.with(kind, hand.count(kind) + 1);
        }
    }
    Position::new(pieces, hands, attacker, 1).ok()
}
