//! The flags that several commands of `train` share. The library's settings are flags themselves.

use std::path::{Path, PathBuf};

use anyhow::Result;
use yomisuji_train::{GenerationSettings, PlaySettings, Player};

/// The name that stands for the hand-written evaluator where a network file is expected.
pub const HANDWRITTEN: &str = "handwritten";

pub fn player(name: &Path) -> Result<Player> {
    Ok(if name == HANDWRITTEN { Player::handwritten() } else { Player::load(name)? })
}

#[derive(clap::Args)]
pub struct Common {
    /// The seed of all that is random; give each machine that plays a different one
    #[arg(long, default_value_t = PlaySettings::default().seed)]
    pub seed: u64,
    /// How many threads to use; the result does not depend on it
    #[arg(long, default_value_t = PlaySettings::default().threads)]
    pub threads: usize,
}

/// All that decides a generation, wherever it runs.
#[derive(clap::Args)]
pub struct GenerationOptions {
    /// Holds every generation, and the best network as best.ynn
    folder: PathBuf,
    /// The network to start from while the folder has no best.ynn
    #[arg(long, value_name = "NETWORK", default_value = HANDWRITTEN)]
    from: PathBuf,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    settings: GenerationSettings,
}

impl GenerationOptions {
    /// The first network, the folder and the settings.
    pub fn read(self) -> Result<(Player, PathBuf, GenerationSettings)> {
        let (Common { seed, threads }, mut settings) = (self.common, self.settings);
        (settings.starts.seed, settings.starts.threads) = (seed, threads);
        (settings.play.seed, settings.play.threads) = (seed, threads);
        (settings.fit.seed, settings.fit.threads) = (seed, threads);
        (settings.duel.seed, settings.duel.threads) = (seed, threads);
        Ok((player(&self.from)?, self.folder, settings))
    }
}
