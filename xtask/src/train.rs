//! `cargo xtask train`: self-play, training and matches between networks. See `docs/training.md`.

mod bar;
mod options;
mod submit;

use std::path::PathBuf;

use anyhow::Result;
use yomisuji_train::{RescoreSettings, Stage, StartsSettings};

use self::bar::Bar;
use self::options::{
    Common, DuelOptions, FitOptions, GenerationOptions, HANDWRITTEN, PlayOptions, StartsOptions, player,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play, train, match against the best so far and keep the winner; run it again to resume
    Generation {
        /// How many generations to run [default: 1, or to the end of the ladder]
        #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
        count: Option<u32>,
        #[command(flatten)]
        options: Box<GenerationOptions>,
    },
    /// Submit the next generation to Slurm; run it again to resume
    Submit(Box<submit::Args>),
    /// Show a folder's results, and the progress, speed and failures of its latest generation
    Status {
        /// The folder of the generations
        folder: PathBuf,
    },
    /// Run one task of a submitted generation, as its jobs do
    #[command(hide = true)]
    Task { folder: PathBuf, generation: u32, stage: Stage, index: u32 },
    /// Grow opening lines for games to start from; run it again to resume
    Starts {
        /// The text file to write
        file: PathBuf,
        /// The network that plays
        #[arg(long, default_value = HANDWRITTEN)]
        network: PathBuf,
        /// How many lines, including those already grown
        #[arg(long, default_value_t = StartsSettings::default().count)]
        count: u32,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        starts: StartsOptions,
    },
    /// Copy shards with new scores; run it again to resume
    Rescore {
        /// A shard, or a folder of them
        input: PathBuf,
        /// The folder for the copies
        #[arg(long, short)]
        output: PathBuf,
        /// The network that scores
        #[arg(long)]
        network: PathBuf,
        /// A search ends with the first iteration that passes this many nodes
        #[arg(long, default_value_t = RescoreSettings::default().nodes)]
        nodes: u64,
        /// The mate solver's nodes for each position, as a share of the search's
        #[arg(long, value_name = "SHARE", default_value_t = RescoreSettings::default().solver)]
        solver: f64,
        /// How many threads to use; the result does not depend on it
        #[arg(long, default_value_t = RescoreSettings::default().threads)]
        threads: usize,
    },
    /// Play games into shards; run it again to resume
    Play {
        /// Where the shards go
        folder: PathBuf,
        /// The network that plays
        #[arg(long, default_value = HANDWRITTEN)]
        network: PathBuf,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        play: PlayOptions,
    },
    /// Train a network on shards; run it again to resume
    Fit {
        /// Shards or folders of shards, oldest first
        #[arg(required = true)]
        data: Vec<PathBuf>,
        /// The network file to write
        #[arg(long, short)]
        output: PathBuf,
        /// The network to start from [default: random weights]
        #[arg(long, value_name = "NETWORK")]
        from: Option<PathBuf>,
        /// How often each source's games are drawn, besides what --recency says [default: all alike]
        #[arg(long, value_delimiter = ',')]
        weights: Vec<f64>,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        fit: FitOptions,
    },
    /// Train the search's policy on the moves in shards
    Policy {
        /// Shards or folders of shards, oldest first
        #[arg(required = true)]
        data: Vec<PathBuf>,
        /// The file to write
        #[arg(long, short)]
        output: PathBuf,
    },
    /// Play a node-limited match between two networks
    Duel {
        /// A network file, or "handwritten"; the result is from its side
        challenger: PathBuf,
        /// A network file, or "handwritten"
        holder: PathBuf,
        /// A file of opening lines to start games from, or a folder of them
        #[arg(long, value_name = "PATH")]
        starts: Vec<PathBuf>,
        /// Save the games here. If the file exists, its match is resumed
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        duel: DuelOptions,
    },
    /// Write shards as PackedSfenValue
    Export {
        /// Shards or folders of shards
        #[arg(required = true)]
        data: Vec<PathBuf>,
        /// The file to write
        #[arg(long, short)]
        output: PathBuf,
    },
    /// Read PackedSfenValue into shards
    Import {
        /// The file of 40-byte records
        input: PathBuf,
        /// A new folder for the shards
        #[arg(long, short)]
        output: PathBuf,
        /// The score in the input that stands for one unit of log-odds
        #[arg(long, default_value_t = 600.0)]
        scale: f32,
    },
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Generation { count, options } => generations(count, *options)?,
        Command::Submit(args) => submit::run(*args)?,
        Command::Status { folder } => println!("{}", yomisuji_train::status(&folder)?),
        Command::Task { folder, generation, stage, index } => {
            yomisuji_train::run_task(&folder, generation, stage, index, Bar::watcher())?;
        }
        Command::Starts { file, network, count, common, starts } => {
            let settings = starts.settings(count, &common);
            println!(
                "{} lines",
                yomisuji_train::grow_starts(&player(&network)?, &file, &settings, Bar::watcher())?
            );
        }
        Command::Rescore { input, output, network, nodes, solver, threads } => {
            let mut settings = RescoreSettings::default();
            (settings.nodes, settings.solver, settings.threads) = (nodes, solver, threads);
            let games =
                yomisuji_train::rescore(&player(&network)?, &input, &output, &settings, Bar::watcher())?;
            println!("{games} games");
        }
        Command::Play { folder, network, common, play } => {
            let report =
                yomisuji_train::play(&player(&network)?, &folder, &play.settings(&common), Bar::watcher())?;
            println!("{report}");
        }
        Command::Fit { data, output, from, weights, common, fit } => {
            let start = player(from.as_deref().unwrap_or(HANDWRITTEN.as_ref()))?;
            let mut settings = fit.settings(&common);
            settings.weights = weights;
            let report = yomisuji_train::fit(&start, &data, &output, &settings, Bar::watcher())?;
            println!("{report}");
        }
        Command::Policy { data, output } => {
            println!("{}", yomisuji_train::train_policy(&data, &output, Bar::watcher())?);
        }
        Command::Duel { challenger, holder, starts, record, common, duel } => {
            let (challenger, holder) = (player(&challenger)?, player(&holder)?);
            let mut settings = duel.settings(&common);
            (settings.starts, settings.record) = (starts, record);
            let report = yomisuji_train::duel(&challenger, &holder, &settings, Bar::watcher())?;
            println!("{report}");
        }
        Command::Export { data, output } => {
            println!("{} positions", yomisuji_train::export_psv(&data, &output)?);
        }
        Command::Import { input, output, scale } => {
            println!("{} positions", yomisuji_train::import_psv(&input, &output, scale)?);
        }
    }
    Ok(())
}

fn generations(count: Option<u32>, options: GenerationOptions) -> Result<()> {
    let (first, folder, settings) = options.read()?;
    if count.is_none() && !settings.ladder.is_empty() {
        yomisuji_train::campaign(&first, &folder, &settings, Bar::watcher(), |report| println!("{report}"))?;
        println!("the ladder is finished");
        return Ok(());
    }
    for _ in 0..count.unwrap_or(1) {
        println!("{}", yomisuji_train::generation(&first, &folder, &settings, Bar::watcher())?);
    }
    Ok(())
}
