//! The flags that stand for the training library's settings.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use yomisuji_eval::native::Factor;
use yomisuji_train::{
    DuelSettings, FitSettings, GenerationSettings, OutsideData, PlaySettings, Player, Rung, StartsSettings,
};

/// The name that stands for the hand-written evaluator where a network file is expected.
pub const HANDWRITTEN: &str = "handwritten";

pub fn player(name: &Path) -> Result<Player> {
    Ok(if name == HANDWRITTEN { Player::handwritten() } else { Player::load(name)? })
}

#[derive(clap::Args)]
pub struct Common {
    /// The seed of all that is random; give each machine that plays a different one
    #[arg(long, default_value_t = PlaySettings::default().seed)]
    seed: u64,
    /// How many threads to use; the result does not depend on it
    #[arg(long, default_value_t = PlaySettings::default().threads)]
    threads: usize,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Self-play")]
pub struct PlayOptions {
    /// How many games, including those already played
    #[arg(long, default_value_t = PlaySettings::default().games)]
    games: u32,
    /// A search ends with the first iteration that passes this many nodes
    #[arg(long, default_value_t = PlaySettings::default().nodes)]
    nodes: u64,
    /// The chance that a move is random
    #[arg(long, default_value_t = PlaySettings::default().random_moves)]
    random_moves: f64,
    /// A file of opening lines to start games from, or a folder of them
    #[arg(long, value_name = "PATH")]
    starts: Vec<PathBuf>,
    /// The share of ordinary games that begin from the starts, if there are any
    #[arg(long, value_name = "SHARE", default_value_t = PlaySettings::default().start_share)]
    start_share: f64,
    /// The mate solver's nodes for each position, as a share of the search's
    #[arg(long, value_name = "SHARE", default_value_t = PlaySettings::default().solver)]
    solver: f64,
    /// End a game once one side has had this score for four plies; 600 is one unit of log-odds
    #[arg(long, value_name = "SCORE", default_value_t = PlaySettings::default().decisive_score)]
    decisive_score: u16,
    /// The share of ordinary games that are played out whatever the score
    #[arg(long, value_name = "SHARE", default_value_t = PlaySettings::default().played_out)]
    played_out: f64,
}

impl PlayOptions {
    pub fn settings(&self, common: &Common) -> PlaySettings {
        let mut settings = PlaySettings::default();
        (settings.seed, settings.threads) = (common.seed, common.threads);
        settings.games = self.games;
        settings.nodes = self.nodes;
        settings.random_moves = self.random_moves;
        (settings.starts, settings.start_share) = (self.starts.clone(), self.start_share);
        settings.solver = self.solver;
        (settings.decisive_score, settings.played_out) = (self.decisive_score, self.played_out);
        settings
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Training")]
pub struct FitOptions {
    /// Train on this many positions, counting repeats, in place of --passes
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    positions: Option<u64>,
    /// The number of epochs: train on this many times the positions in the data [default: 3]
    #[arg(long = "passes", conflicts_with = "positions")]
    epochs: Option<f64>,
    /// The neurons for each side, a multiple of 32 [default: the starting network's, or 128]
    #[arg(long)]
    width: Option<usize>,
    /// The tables that make up the features [default: the starting network's, or the first four]
    #[arg(long, value_delimiter = ',', value_parser = factor_parser())]
    factors: Vec<Factor>,
    /// Add the attack inputs; a starting network that has them keeps them anyway
    #[arg(long)]
    attacks: bool,
    /// Add the neighbour inputs and the attack inputs; a starting network that has them keeps them anyway
    #[arg(long)]
    neighbours: bool,
    /// No position pulls harder than one whose chance of winning is off by this much
    #[arg(long, default_value_t = FitSettings::default().error_limit)]
    error_limit: f32,
    /// The share of the way back to the starting network that the weights go at the end
    #[arg(long, default_value_t = FitSettings::default().anchor)]
    anchor: f32,
    /// The learning rate of a last epoch whose targets come from tens of plies ahead; 0 for none
    #[arg(long = "long-rate", default_value_t = FitSettings::default().long_learning_rate)]
    long_learning_rate: f32,
    /// The positions in one step
    #[arg(long, default_value_t = FitSettings::default().batch)]
    batch: usize,
    /// The highest learning rate; from random weights, use about 0.002
    #[arg(long = "rate", default_value_t = FitSettings::default().learning_rate)]
    learning_rate: f32,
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
        (settings.positions, settings.epochs) = (self.positions.unwrap_or(0), self.epochs);
        settings.width = self.width;
        (settings.factors, settings.attacks) = (self.factors, self.attacks);
        settings.neighbours = self.neighbours;
        settings.error_limit = self.error_limit;
        (settings.anchor, settings.long_learning_rate) = (self.anchor, self.long_learning_rate);
        settings.batch = self.batch;
        settings.learning_rate = self.learning_rate;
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

#[derive(clap::Args)]
#[command(next_help_heading = "Growing starts")]
pub struct StartsOptions {
    /// The nodes for each ply of a line
    #[arg(long, value_name = "N", default_value_t = StartsSettings::default().nodes)]
    start_nodes: u64,
    /// The length of a line that stays level
    #[arg(long, value_name = "N", default_value_t = StartsSettings::default().plies)]
    start_plies: u32,
    /// A move may be chosen if it is within this of the best
    #[arg(long, value_name = "CP", default_value_t = StartsSettings::default().margin)]
    start_margin: u16,
}

impl StartsOptions {
    pub fn settings(&self, count: u32, common: &Common) -> StartsSettings {
        let mut settings = StartsSettings::default();
        (settings.seed, settings.threads, settings.count) = (common.seed, common.threads, count);
        (settings.nodes, settings.plies, settings.margin) =
            (self.start_nodes, self.start_plies, self.start_margin);
        settings
    }
}

/// All that decides a generation, wherever it runs.
#[derive(clap::Args)]
pub struct GenerationOptions {
    /// Holds every generation, and the best network as best.ynn
    folder: PathBuf,
    /// The network to start from while the folder has no best.ynn
    #[arg(long, value_name = "NETWORK", default_value = HANDWRITTEN)]
    from: PathBuf,
    /// The self-play of each generation in turn, such as 300:60000x2,1000:20000x4
    #[arg(long, value_name = "NODES:GAMES[xTIMES]", value_delimiter = ',', conflicts_with_all = ["nodes", "games"])]
    ladder: Vec<Rung>,
    /// Train also on shards from outside the folder, which were scored at so many nodes; oldest first
    #[arg(long, value_name = "NODES:PATH")]
    data: Vec<OutsideData>,
    /// Draw a source's games in proportion to this power of the nodes that scored them
    #[arg(long, value_name = "POWER", default_value_t = GenerationSettings::default().quality)]
    quality: f64,
    /// In each generation, let the best network score this many old sources again
    #[arg(long, value_name = "N", default_value_t = GenerationSettings::default().rescore)]
    rescore: u32,
    /// The nodes a move for rescoring [default: as many as last scored the source]
    #[arg(long, value_name = "N", requires = "rescore")]
    rescore_nodes: Option<u64>,
    /// In each generation, add this many lines to the folder's pool of starts
    #[arg(long, value_name = "N", default_value_t = GenerationSettings::default().starts.count)]
    new_starts: u32,
    /// Split the games into this many tasks, each with a seed of its own
    #[arg(long, value_name = "N", default_value_t = GenerationSettings::default().tasks)]
    tasks: u32,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    starts: StartsOptions,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    fit: FitOptions,
    #[command(flatten)]
    duel: DuelOptions,
}

impl GenerationOptions {
    /// The first network, the folder and the settings.
    pub fn read(self) -> Result<(Player, PathBuf, GenerationSettings)> {
        let (common, mut it) = (&self.common, GenerationSettings::default());
        (it.play, it.fit, it.duel) =
            (self.play.settings(common), self.fit.settings(common), self.duel.settings(common));
        it.starts = self.starts.settings(self.new_starts, common);
        (it.ladder, it.data, it.quality) = (self.ladder, self.data, self.quality);
        (it.rescore, it.rescore_nodes, it.tasks) = (self.rescore, self.rescore_nodes, self.tasks);
        Ok((player(&self.from)?, self.folder, it))
    }
}
