//! `cargo xtask train`: self-play, training and matches between networks. See `docs/training.md`.

mod bar;
mod options;

use std::path::{Path, PathBuf};

use anyhow::Result;
use yomisuji_train::{GenerationSettings, Player};

use self::bar::Bar;
use self::options::{Common, DuelOptions, FitOptions, PlayOptions};

/// The name that stands for the hand-written evaluator where a network file is expected.
const HANDWRITTEN: &str = "handwritten";

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play, train, match against the best so far and keep the winner; run it again to resume
    Generation {
        /// Holds every generation, and the best network as best.ynn
        folder: PathBuf,
        /// The network to start from while the folder has no best.ynn
        #[arg(long, value_name = "NETWORK", default_value = HANDWRITTEN)]
        from: PathBuf,
        /// How many generations to run
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
        count: u32,
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        play: PlayOptions,
        #[command(flatten)]
        fit: FitOptions,
        #[command(flatten)]
        duel: DuelOptions,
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
        #[command(flatten)]
        common: Common,
        #[command(flatten)]
        fit: FitOptions,
    },
    /// Play a node-limited match between two networks
    Duel {
        /// A network file, or "handwritten"; the result is from its side
        challenger: PathBuf,
        /// A network file, or "handwritten"
        holder: PathBuf,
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
        Command::Generation { folder, from, count, common, play, fit, duel } => {
            let (first, mut settings) = (player(&from)?, GenerationSettings::default());
            settings.play = play.settings(&common);
            settings.fit = fit.settings(&common);
            settings.duel = duel.settings(&common);
            for _ in 0..count {
                let report = yomisuji_train::generation(&first, &folder, &settings, Bar::watcher())?;
                println!("{report}");
            }
        }
        Command::Play { folder, network, common, play } => {
            let report =
                yomisuji_train::play(&player(&network)?, &folder, &play.settings(&common), Bar::watcher())?;
            println!("{report}");
        }
        Command::Fit { data, output, from, common, fit } => {
            let start = player(from.as_deref().unwrap_or(HANDWRITTEN.as_ref()))?;
            let report = yomisuji_train::fit(&start, &data, &output, &fit.settings(&common), Bar::watcher())?;
            println!("{report}");
        }
        Command::Duel { challenger, holder, common, duel } => {
            let (challenger, holder) = (player(&challenger)?, player(&holder)?);
            let report = yomisuji_train::duel(&challenger, &holder, &duel.settings(&common), Bar::watcher())?;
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

fn player(name: &Path) -> Result<Player> {
    Ok(if name == HANDWRITTEN { Player::handwritten() } else { Player::load(name)? })
}
