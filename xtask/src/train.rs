//! `cargo xtask train`: self-play, training and matches between networks. See `docs/training.md`.

pub mod bar;
mod options;
mod submit;

use std::path::PathBuf;

use anyhow::Result;
use yomisuji_train::{
    self as train, DuelSettings, FitSettings, PlaySettings, RescoreSettings, Stage, StartsSettings,
};

use self::bar::watcher;
use self::options::{Common, GenerationOptions, HANDWRITTEN, player};

#[derive(clap::Subcommand)]
pub enum Command {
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
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        settings: StartsSettings,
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
        #[command(flatten)]
        settings: RescoreSettings,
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
        settings: PlaySettings,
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
        #[arg(long, value_name = "NETWORK", default_value = HANDWRITTEN, hide_default_value = true)]
        from: PathBuf,
        /// How often each source's games are drawn, besides what --recency says [default: all alike]
        #[arg(long, value_delimiter = ',')]
        weights: Vec<f64>,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        settings: FitSettings,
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
        settings: DuelSettings,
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
    /// Read PackedSfenValue and hcpe into shards, and skip any bad record
    Import {
        /// Files of records: hcpe if that is the extension, and otherwise PackedSfenValue
        #[arg(required = true)]
        inputs: Vec<PathBuf>,
        /// A new folder for the shards
        #[arg(long, short)]
        output: PathBuf,
        /// The score in the input that stands for one unit of log-odds
        #[arg(long, default_value_t = 600.0)]
        scale: f32,
    },
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Generation { count, options } => generations(count, *options)?,
        Command::Submit(args) => submit::run(*args)?,
        Command::Status { folder } => println!("{}", train::status(&folder)?),
        Command::Task { folder, generation, stage, index } => {
            train::run_task(&folder, generation, stage, index, watcher())?;
        }
        Command::Starts { file, network, common, mut settings } => {
            (settings.seed, settings.threads) = (common.seed, common.threads);
            println!("{} lines", train::grow_starts(&player(&network)?, &file, &settings, watcher())?);
        }
        Command::Rescore { input, output, network, settings } => {
            println!("{} games", train::rescore(&player(&network)?, &input, &output, &settings, watcher())?);
        }
        Command::Play { folder, network, common, mut settings } => {
            (settings.seed, settings.threads) = (common.seed, common.threads);
            println!("{}", train::play(&player(&network)?, &folder, &settings, watcher())?);
        }
        Command::Fit { data, output, from, weights, common, mut settings } => {
            (settings.seed, settings.threads, settings.weights) = (common.seed, common.threads, weights);
            println!("{}", train::fit(&player(&from)?, &data, &output, &settings, watcher())?);
        }
        Command::Policy { data, output } => println!("{}", train::train_policy(&data, &output, watcher())?),
        Command::Duel { challenger, holder, starts, record, common, mut settings } => {
            (settings.seed, settings.threads) = (common.seed, common.threads);
            (settings.starts, settings.record) = (starts, record);
            println!("{}", train::duel(&player(&challenger)?, &player(&holder)?, &settings, watcher())?);
        }
        Command::Export { data, output } => println!("{} positions", train::export_psv(&data, &output)?),
        Command::Import { inputs, output, scale } => println!("{}", train::import(&inputs, &output, scale)?),
    }
    Ok(())
}

fn generations(count: Option<u32>, options: GenerationOptions) -> Result<()> {
    let (first, folder, settings) = options.read()?;
    if count.is_none() && !settings.ladder.is_empty() {
        train::campaign(&first, &folder, &settings, watcher(), |report| println!("{report}"))?;
        println!("the ladder is finished");
        return Ok(());
    }
    for _ in 0..count.unwrap_or(1) {
        println!("{}", train::generation(&first, &folder, &settings, watcher())?);
    }
    Ok(())
}
