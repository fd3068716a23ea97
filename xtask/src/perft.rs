//! Known move counts, checked and timed, alone or beside a peer.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use yomisuji_arena::{Peer, Setting};
use yomisuji_board::{Cpu, Position};

struct Case {
    name: &'static str,
    position: &'static str,
    depth: u32,
    leaves: u64,
}

const CASES: [Case; 3] = [
    Case { name: "start", position: "startpos", depth: 6, leaves: 547_581_517 },
    Case {
        name: "crowded",
        position: "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
        depth: 4,
        leaves: 516_925_165,
    },
    Case {
        name: "593 moves",
        position: "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1",
        depth: 3,
        leaves: 53_393_368,
    },
];

/// The arguments of `perft`.
#[derive(clap::Args)]
pub struct Args {
    /// Count each position this many times, and report the fastest
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Use these instructions [default: the best here]
    #[arg(long, value_name = "NAME")]
    kernel: Option<Cpu>,
    /// Alternate with this USI engine, which answers `go perft N` with `Nodes searched: N`
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
    /// An option for the peer
    #[arg(long, value_name = "NAME=VALUE", requires = "peer")]
    peer_option: Vec<Setting>,
}

pub fn run(args: Args) -> Result<()> {
    let cpu = args.kernel.unwrap_or_else(Cpu::best);
    let mut peer = args.peer.map(|path| Peer::start(&path, &args.peer_option)).transpose()?;
    let beside = peer.as_ref().map_or(String::new(), |peer| format!(", and of {}", peer.name()));
    println!("Millions of leaves a second on {}{beside}", cpu.kernel());
    for case in &CASES {
        let (mut ours, mut theirs): (f64, f64) = (0.0, 0.0);
        for _ in 0..args.rounds {
            let mut position = Position::from_usi(case.position)?;
            position.set_cpu(cpu);
            let started = Instant::now();
            ours = ours.max(case.speed("our count", (position.perft(case.depth), started.elapsed()))?);
            if let Some(peer) = &mut peer {
                theirs = theirs.max(case.speed("the peer's count", peer.time_perft(&position, case.depth)?)?);
            }
        }
        print!("{:<10} depth {} {:>10} leaves {ours:>7.0}", case.name, case.depth, case.leaves);
        match peer {
            Some(_) => println!("{theirs:>7.0}   ratio {:.2}", ours / theirs),
            None => println!(),
        }
    }
    Ok(())
}

impl Case {
    /// Checks a count, and returns its speed in millions of leaves a second.
    fn speed(&self, whose: &str, (leaves, time): (u64, Duration)) -> Result<f64> {
        ensure!(leaves == self.leaves, "{whose} for {} is {leaves}, not {}", self.position, self.leaves);
        Ok(leaves as f64 / time.as_secs_f64() / 1e6)
    }
}
