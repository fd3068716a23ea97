//! How soon the engine answers `stop`, and how the cost of `position` grows with its length.

use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressIterator;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use yomisuji_arena::{Peer, Setting};
use yomisuji_board::Position;

use crate::bench::POSITIONS;
use crate::workspace;

/// The arguments of `latency`.
#[derive(clap::Args)]
pub struct Args {
    /// How many searches to stop
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    stops: u32,
    /// Each is stopped at a random time up to this
    #[arg(long, value_name = "MS", default_value_t = 100)]
    longest: u32,
    /// An option for the engine
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<Setting>,
}

pub fn run(args: Args) -> Result<()> {
    let (mut engine, mut rng) = (Peer::start(&workspace::engine()?, &args.option)?, StdRng::seed_from_u64(1));
    let mut waits: Vec<Duration> = Vec::new();
    for (_, sfen) in (0..args.stops).progress().zip(POSITIONS.lines().cycle()) {
        let after = Duration::from_millis(args.longest.into()).mul_f64(rng.random());
        waits.push(engine.time_stop(&Position::from_sfen(sfen)?, after)?);
    }
    waits.sort_unstable();
    let [median, high, most] = [50, 99, 100].map(|percent| waits[(waits.len() * percent).div_ceil(100) - 1]);
    println!("stop: median {median:.2?}, 99th percentile {high:.2?}, longest {most:.2?}");

    let [short, long] = [position_cost(&mut engine, 300)?, position_cost(&mut engine, 3000)?];
    let ratio = long.div_duration_f64(short);
    println!("position: {short:.1?} for 300 plies, {long:.1?} for 3,000, ratio {ratio:.1}");
    Ok(())
}

/// The kings step to and fro, which is the worst case for finding repetitions.
fn position_cost(engine: &mut Peer, plies: usize) -> Result<Duration> {
    let game = format!("startpos moves{}", " 5i5h 5a5b 5h5i 5b5a".repeat(plies / 4));
    Ok(engine.time_position(&Position::from_usi(&game)?)?)
}
