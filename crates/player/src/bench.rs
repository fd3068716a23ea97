//! The bench: fixed positions, searched to a fixed depth. With one thread the node count identifies the search.

use std::str::Lines;
use std::time::Duration;

use yomisuji_board::Position;
use yomisuji_eval::Evaluation;
use yomisuji_search::{Control, Engine, Limits};

/// Openings, middle games and end games from the engine's own play, a third of the lines each.
const POSITIONS: &str = include_str!("bench/positions.txt");

/// The bench: an iterator that searches each of 30 fixed positions, and gives its SFEN and its nodes.
pub struct Bench {
    engine: Engine<Evaluation>,
    limits: Limits,
    positions: Lines<'static>,
    nodes: u64,
    elapsed: Duration,
}

impl Bench {
    /// The depth of the recorded node count.
    pub const DEPTH: u32 = 13;

    /// A bench that has yet to search.
    pub fn new(engine: Engine<Evaluation>, depth: u32) -> Bench {
        let limits = Limits::default().depth(depth);
        Bench { engine, limits, positions: POSITIONS.lines(), nodes: 0, elapsed: Duration::ZERO }
    }

    /// The nodes so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The speed so far.
    pub fn nodes_a_second(&self) -> f64 {
        self.nodes as f64 / self.elapsed.as_secs_f64()
    }
}

impl Iterator for Bench {
    type Item = (&'static str, u64);

    fn next(&mut self) -> Option<Self::Item> {
        let sfen = self.positions.next()?;
        let position = Position::from_sfen(sfen).expect("the bench's positions are valid");
        self.engine.clear();
        let report = self.engine.search(&position, &self.limits, &Control::new(), |_| {});
        self.nodes += report.nodes();
        self.elapsed += report.elapsed();
        Some((sfen, report.nodes()))
    }
}
