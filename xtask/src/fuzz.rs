//! Runs the targets in `xtask/fuzz` through cargo-fuzz, from seeds that are made here.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;
use yomisuji_eval::native::{Factor, Parameters};
use yomisuji_files::Writer;
use yomisuji_record::{Format, Record};
use yomisuji_train::{PlaySettings, Player};

use crate::bench::POSITIONS;
use crate::workspace;

const BOOK: &str = "#YANEURAOU-DB2016 1.00
sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1\n7g7f 3c3d 10 20 3\n2g2f none -5 0 1\n";
const SESSION: &str = "usi\nsetoption name MultiPV value 2\nisready\nusinewgame
position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e\ngo ponder btime 1 wtime -2 binc 3 winc 4 byoyomi 5
ponderhit movetime 0.9\nstop\ngo depth 2 nodes 9 searchmoves 6a5b infinite\ngo mate 1\ngo perft 1
setoption name EnteringKingRule value TryRule\neval\nd\ngameover win\nquit";
const RECORDS: [&str; 4] = [
    "先手：甲\n初手から▲７六歩 △３四歩 ▲２二角成 △同銀 ▲４五角（図）\n*注\nまで5手で時間切れにより先手の勝ち
変化：3手\n▲５八金右 △投了\n&栞",
    "手合割：二枚落ち\n1 ６二銀(71) ( 0:01/00:00:01)\n2 ７五歩(77)\n3 反則勝ち",
    "V3.0\nN+a\nP-51OU\nP+53TO00KI\nP-00AL\n+\n+0052KI,T1.5\n#TIME_UP\n'summary:abnormal:a win:b lose",
    "sfen 4k4/9/9/9/3G1G3/3G5/9/9/+R+R2K4 b 2b 7 moves 6e5e B*1e 9i8h resign",
];

/// The arguments of `fuzz`. It needs cargo-fuzz and a C++ compiler.
#[derive(clap::Args)]
pub struct Args {
    /// What to fuzz [default: each in turn]
    targets: Vec<Target>,
    /// For how long to run each
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// cargo-fuzz's sanitizer; any other than none needs nightly Rust
    #[arg(long, default_value = "none")]
    sanitizer: String,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Usi,
    Sfen,
    Network,
    Shard,
    Book,
    Record,
}

pub fn run(args: Args) -> Result<()> {
    for &target in if args.targets.is_empty() { Target::value_variants() } else { &args.targets } {
        let name = target.to_possible_value().context("every target has a name")?.get_name().to_owned();
        write_seeds(target, &workspace::root().join("xtask/fuzz/corpus").join(&name))?;
        let mut cargo = workspace::cargo();
        cargo.args(["fuzz", "run", "--fuzz-dir", "xtask/fuzz", "--sanitizer", &args.sanitizer, &name]);
        workspace::output(cargo.args(["--", "-timeout=30", &format!("-max_total_time={}", args.seconds)]))?;
        println!("{name}: nothing found in {} s", args.seconds);
    }
    Ok(())
}

/// Puts some valid inputs in a corpus.
fn write_seeds(target: Target, corpus: &Path) -> Result<()> {
    let seeds: Vec<Vec<u8>> = match target {
        Target::Usi => SESSION.lines().chain([SESSION]).map(Vec::from).collect(),
        Target::Sfen => {
            POSITIONS.lines().chain(["startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e"]).map(Vec::from).collect()
        }
        Target::Network => vec![own_network()?, yaneuraou_network()],
        Target::Book => vec![BOOK.into()],
        Target::Record => records()?,
        Target::Shard => {
            let mut settings = PlaySettings::default();
            (settings.games, settings.nodes) = (2, 1);
            yomisuji_train::play(&Player::handwritten(), corpus, &settings, |_| {})?;
            Vec::new()
        }
    };
    fs::create_dir_all(corpus)?;
    for (number, seed) in seeds.iter().enumerate() {
        Writer::default().file(corpus.join(format!("seed-{number}"))).or_free_name().write(seed)?;
    }
    Ok(())
}

/// A game and a problem in every format, and some pasted forms.
fn records() -> Result<Vec<Vec<u8>>> {
    let mut seeds = RECORDS.map(Vec::from).to_vec();
    for text in RECORDS {
        let record: Record = text.parse()?;
        seeds.extend(Format::ALL.map(|format| record.write(format).into_bytes()));
    }
    Ok(seeds)
}

fn own_network() -> Result<Vec<u8>> {
    let tables = vec![(Factor::Kind, vec![0.01; Factor::Kind.rows() * 32])];
    Ok(Parameters::new(tables, vec![0.1; 32], vec![0.5; 64], 0.25, 600.0)?.to_bytes())
}

/// The smallest network that is recognised by its size alone: K-P 32x2-8-8.
fn yaneuraou_network() -> Vec<u8> {
    const BODY: usize = 2 * 32 * 1711 + 4 + 8 * 68 + 8 * 36 + 36;
    let header = [0x7AF3_2F16, 0, 0, 0].map(u32::to_le_bytes).concat();
    header.into_iter().chain((0..BODY).map(|at| (at % 7) as u8)).collect()
}
