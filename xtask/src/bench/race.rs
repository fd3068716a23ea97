//! Nodes a second beside a peer. The two take each position in turn, so that a busy machine slows both.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use yomisuji_arena::{Peer, Setting};
use yomisuji_board::Position;

use super::POSITIONS;

/// The positions are in this order, in equal shares.
const PHASES: [&str; 3] = ["opening", "middle game", "end game"];

#[derive(clap::Args)]
#[group(id = "race")]
pub struct Args {
    /// The nodes of each search
    #[arg(long, value_name = "N", default_value_t = 300_000, requires = "peer")]
    nodes: u64,
    /// How many times to go through the positions
    #[arg(long, value_name = "N", default_value_t = 1, requires = "peer")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// An option for our engine
    #[arg(long, value_name = "NAME=VALUE", requires = "peer")]
    option: Vec<Setting>,
    /// An option for the peer
    #[arg(long, value_name = "NAME=VALUE", requires = "peer")]
    peer_option: Vec<Setting>,
}

#[derive(Clone, Copy, Default)]
struct Work {
    nodes: u64,
    time: Duration,
}

impl Work {
    fn add(&mut self, (nodes, time): (u64, Duration)) {
        self.nodes += nodes;
        self.time += time;
    }

    fn speed(self) -> f64 {
        self.nodes as f64 / self.time.as_secs_f64()
    }
}

pub fn run(ours: &Path, theirs: &Path, args: &Args) -> Result<()> {
    let mut engines = [start(ours, &args.option)?, start(theirs, &args.peer_option)?];
    let positions: Vec<&str> = POSITIONS.lines().collect();
    let mut totals = [Work::default(); 2];
    println!("Nodes a second of {} and of {}", engines[0].name(), engines[1].name());
    for (phase, positions) in PHASES.into_iter().zip(positions.chunks(positions.len() / PHASES.len())) {
        let mut work = [Work::default(); 2];
        for sfen in (0..args.rounds).flat_map(|_| positions) {
            for (side, engine) in engines.iter_mut().enumerate() {
                let done = engine.time_search(&Position::from_sfen(sfen)?, args.nodes)?;
                work[side].add(done);
                totals[side].add(done);
            }
        }
        print(phase, work);
    }
    print("all", totals);
    Ok(())
}

fn start(path: &Path, settings: &[Setting]) -> Result<Peer> {
    let alike = [Setting::new("Threads", 1), Setting::new("USI_Hash", 64)];
    Ok(Peer::start(path, &[&alike, settings].concat())?)
}

fn print(name: &str, [ours, theirs]: [Work; 2]) {
    let (ours, theirs) = (ours.speed(), theirs.speed());
    println!("{name:<12}{ours:>10.0}{theirs:>10.0}   ratio {:.2}", ours / theirs);
}
