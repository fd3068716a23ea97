//! The flags that stand for the training library's settings.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use yomisuji_eval::native::Factor;
use yomisuji_train::{DuelSettings, FitSettings, PlaySettings};

#[derive(clap::Args)]
pub struct Common {
    /// Decides all that is random; give each machine that plays its own
    #[arg(long, default_value_t = PlaySettings::default().seed)]
    seed: u64,
    /// How many threads to use; the result does not depend on it
    #[arg(long, default_value_t = PlaySettings::default().threads)]
    threads: usize,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Self-play")]
pub struct PlayOptions {
    /// How many games, with those already played
    #[arg(long, default_value_t = PlaySettings::default().games)]
    games: u32,
    /// A search ends with the first iteration that passes this many nodes
    #[arg(long, default_value_t = PlaySettings::default().nodes)]
    nodes: u64,
    /// The chance that a move is random
    #[arg(long, default_value_t = PlaySettings::default().random_moves)]
    random_moves: f64,
}

impl PlayOptions {
    pub fn settings(&self, common: &Common) -> PlaySettings {
        let mut settings = PlaySettings::default();
        (settings.seed, settings.threads) = (common.seed, common.threads);
        settings.games = self.games;
        settings.nodes = self.nodes;
        settings.random_moves = self.random_moves;
        settings
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Training")]
pub struct FitOptions {
    /// How many positions to train on, counting repeats
    #[arg(long, default_value_t = FitSettings::default().positions)]
    positions: u64,
    /// The neurons for each side, a multiple of 32 [default: the starting network's, or 128]
    #[arg(long)]
    width: Option<usize>,
    /// The tables that make up the features [default: the starting network's, or the first four]
    #[arg(long, value_delimiter = ',', value_parser = factor_parser())]
    factors: Vec<Factor>,
    /// The positions in one step
    #[arg(long, default_value_t = FitSettings::default().batch)]
    batch: usize,
    /// The highest learning rate
    #[arg(long, default_value_t = FitSettings::default().rate)]
    rate: f32,
    /// The pull of the weights towards zero
    #[arg(long, default_value_t = FitSettings::default().weight_decay)]
    weight_decay: f32,
    /// The share of a position's target that comes from the next position's, and not its own score
    #[arg(long, default_value_t = FitSettings::default().lambda)]
    lambda: f32,
    /// Shrinks what comes from the next position, so that a quicker win is a better one
    #[arg(long, default_value_t = FitSettings::default().discount)]
    discount: f32,
    /// The share of each target that is the game's result
    #[arg(long, default_value_t = FitSettings::default().result_weight)]
    result_weight: f32,
    /// How often a source's games are drawn, against those of the source after it
    #[arg(long, default_value_t = FitSettings::default().recency)]
    recency: f64,
}

impl FitOptions {
    pub fn settings(self, common: &Common) -> FitSettings {
        let mut settings = FitSettings::default();
        (settings.seed, settings.threads) = (common.seed, common.threads);
        settings.positions = self.positions;
        settings.width = self.width;
        settings.factors = self.factors;
        settings.batch = self.batch;
        settings.rate = self.rate;
        settings.weight_decay = self.weight_decay;
        settings.lambda = self.lambda;
        settings.discount = self.discount;
        settings.result_weight = self.result_weight;
        settings.recency = self.recency;
        settings
    }
}

fn factor_parser() -> impl TypedValueParser<Value = Factor> {
    PossibleValuesParser::new(Factor::ALL.iter().map(|factor| factor.name())).try_map(|name| {
        Factor::ALL.iter().copied().find(|factor| factor.name() == name).ok_or("unknown factor")
    })
}

#[derive(clap::Args)]
#[command(next_help_heading = "Match")]
pub struct DuelOptions {
    /// How many openings to play, each with both colours
    #[arg(long, default_value_t = DuelSettings::default().pairs)]
    pairs: u32,
    /// A search ends with the first iteration that passes this many nodes
    #[arg(long, default_value_t = DuelSettings::default().nodes)]
    match_nodes: u64,
}

impl DuelOptions {
    pub fn settings(&self, common: &Common) -> DuelSettings {
        let mut settings = DuelSettings::default();
        (settings.seed, settings.threads) = (common.seed, common.threads);
        settings.pairs = self.pairs;
        settings.nodes = self.match_nodes;
        settings
    }
}
