//! Tuning the search constants by self-play.

use std::path::PathBuf;

use anyhow::Result;
use yomisuji_arena::{TuneSettings, read_tune, tune};

use crate::matches::options::Common;
use crate::matches::progress;

/// Plays an engine against itself with its constants moved in opposite directions, and follows the winner.
#[derive(clap::Args)]
pub struct Args {
    /// An engine built with `--features tune`
    #[arg(required_unless_present = "report")]
    engine: Option<PathBuf>,
    /// The length of the whole run, an even number. The steps shrink towards its end
    #[arg(long, default_value_t = TuneSettings::default().run.games)]
    games: usize,
    #[command(flatten)]
    settings: TuneSettings,
    /// Play nothing, and print the values of this record so far
    #[arg(long, value_name = "FILE", conflicts_with = "engine")]
    report: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(Args { engine, games, mut settings, report, common }: Args) -> Result<()> {
    let values = match engine {
        None => read_tune(&report.expect("clap requires an engine or a record"))?,
        Some(engine) => {
            settings.run = common.settings("tune", games)?;
            tune(&common.engine(&engine)?, common.limit, &settings, progress::watcher(&settings.run))?
        }
    };
    values.iter().for_each(|(name, value)| println!("{name} = {value}"));
    Ok(())
}
