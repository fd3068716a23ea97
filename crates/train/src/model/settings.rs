//! The settings of training.

use std::num::{NonZeroU64, ParseIntError};

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use yomisuji_eval::native::{ATTACK_WIDTH, Factor, Parameters, WIDTH_STEP};

use crate::error::{Result, require};
use crate::workers;

const DEFAULT_EPOCHS: f64 = 3.0;
const DEFAULT_RATE: f32 = 0.0002;
const RATE_FROM_RANDOM: f32 = 0.002;
const DEFAULT_WIDTH: usize = 128;
const DEFAULT_FACTORS: [Factor; 4] = [Factor::Kind, Factor::Piece, Factor::Offset, Factor::KindByKing];

/// A network's shape.
pub(crate) struct Architecture {
    pub width: usize,
    pub factors: Vec<Factor>,
    pub inputs: Inputs,
}

/// The kinds of input. A network that has one has those before it too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Inputs {
    Pieces,
    Attacks,
    Neighbours,
}

/// The settings of [`fit`](crate::fit). The defaults suit a run that continues from a trained network.
#[derive(Clone, Debug, Parser, Serialize, Deserialize)]
#[command(next_help_heading = "Training")]
#[serde(default = "FitSettings::first_defaults")]
#[non_exhaustive]
pub struct FitSettings {
    /// The seed of the first weights and of the order of the data.
    #[arg(skip = 1u64)]
    pub seed: u64,
    /// How many positions to train on, counting repeats. By default the number of epochs sets the length.
    #[arg(long, default_value = "", hide_default_value = true, value_parser = parse_positions)]
    pub positions: u64,
    /// The number of epochs, which is the length of the run as a multiple of the positions in the data. Each source
    /// counts by how often it is drawn. This overrides `positions`, and if neither is given, the run has three epochs.
    #[arg(long = "passes", conflicts_with = "positions")]
    #[serde(rename = "passes")]
    pub epochs: Option<f64>,
    /// The neurons for each side, a multiple of 32. The default is those of the starting network, or else 128.
    #[arg(long)]
    pub width: Option<usize>,
    /// The tables that make up the features. The default is those of the starting network, or else the first four,
    /// since the others need much more data.
    #[arg(long, value_delimiter = ',', value_parser = factor_parser())]
    #[serde(serialize_with = "write_factors", deserialize_with = "read_factors")]
    pub factors: Vec<Factor>,
    /// Adds the attack inputs. A starting network that has them keeps them anyway.
    #[arg(long)]
    pub attacks: bool,
    /// Adds the neighbour inputs and the attack inputs. A starting network that has them keeps them anyway.
    #[arg(long)]
    pub neighbours: bool,
    /// The number of positions in one step.
    #[arg(long, default_value_t = 8192)]
    pub batch: usize,
    /// The highest learning rate. After a short warm-up, the rate falls linearly to 0. The default is 0.0002 from a
    /// trained network, and 0.002 from random weights.
    #[arg(long = "rate")]
    #[serde(rename = "rate")]
    pub learning_rate: Option<f32>,
    /// The pull of the factors' weights towards zero.
    #[arg(long, default_value_t = 0.0)]
    pub weight_decay: f32,
    /// The share of a position's target that comes from the next position's target and not its own score.
    #[arg(long, default_value_t = 0.6)]
    pub lambda: f32,
    /// The factor on what comes from the next position, which makes a quicker win a better one.
    #[arg(long, default_value_t = 0.998)]
    pub discount: f32,
    /// The share of each target that is the game's result (the WDL weight).
    #[arg(long, default_value_t = 0.0)]
    pub result_weight: f32,
    /// The largest error in the chance of winning that a position's gradient reflects, as in a Huber loss. Larger errors
    /// are mostly tactics, which a network cannot learn. At 1 there is no limit.
    #[arg(long, default_value_t = 0.12)]
    pub error_limit: f32,
    /// How often a source's games are drawn, against those of the source after it.
    #[arg(long, default_value_t = 0.9)]
    pub recency: f64,
    /// For each source, a further factor on how often its games are drawn. An empty list weighs all alike.
    #[arg(skip)]
    pub weights: Vec<f64>,
    /// The share of the way back to the starting network that the weights go at the end, as in WiSE-FT. That keeps what
    /// it learnt from games that are not among the data. Without a starting network it has no effect.
    #[arg(long, default_value_t = 0.35)]
    pub anchor: f32,
    /// The learning rate of the long pass, or 0 for none. That is one more epoch, whose targets come from tens of
    /// plies ahead, and it teaches what a position is worth in the long run.
    #[arg(long = "long-rate", default_value_t = 0.000_005)]
    #[serde(rename = "long_rate")]
    pub long_learning_rate: f32,
    /// The number of threads, which does not change the result. One thread can be busy for each 32 of the width, and
    /// one more with reading.
    #[arg(skip = workers::all_cores())]
    pub threads: usize,
}

impl Default for FitSettings {
    fn default() -> FitSettings {
        FitSettings::parse_from([""])
    }
}

impl FitSettings {
    /// Checks the settings, and gives the shape to train.
    pub(crate) fn architecture(&self, start: Option<&Parameters>) -> Result<Architecture> {
        require(self.positions <= 1 << 50, "the number of positions must be at most 2^50")?;
        require(
            self.epochs.is_none_or(|epochs| epochs > 0.0 && epochs <= 1e4),
            "the number of epochs must be above 0 and at most 10,000",
        )?;
        require((1..=1 << 18).contains(&self.batch), "the batch must be from 1 to 262,144 positions")?;
        require(
            self.learning_rate() > 0.0 && self.learning_rate() <= 0.1,
            "the learning rate must be above 0 and at most 0.1",
        )?;
        require(
            (0.0..=0.1).contains(&self.long_learning_rate),
            "the long pass's learning rate must be from 0 to 0.1",
        )?;
        require((0.0..=5.0).contains(&self.weight_decay), "the weight decay must be from 0 to 5")?;
        require(
            self.error_limit > 0.0 && self.error_limit <= 1.0,
            "the error limit must be above 0 and at most 1",
        )?;
        require((0.0..1.0).contains(&self.anchor), "the anchor must be at least 0 and below 1")?;
        let shares = [self.lambda.into(), self.discount.into(), self.result_weight.into(), self.recency];
        require(
            shares.iter().all(|share| (0.0..=1.0).contains(share)),
            "lambda, the discount, the result weight and the recency must be from 0 to 1",
        )?;
        workers::check_threads(self.threads)?;

        let width = self.width.or(start.map(Parameters::width)).unwrap_or(DEFAULT_WIDTH);
        require(
            (1..=Parameters::MAX_WIDTH).contains(&width) && width.is_multiple_of(WIDTH_STEP),
            "the width must be a multiple of 32 up to 1,024",
        )?;
        let inherited = |factor: &Factor| start.is_some_and(|start| start.table(*factor).is_some());
        let mut factors = Factor::ALL.to_vec();
        factors.retain(|factor| match start {
            _ if !self.factors.is_empty() => self.factors.contains(factor),
            Some(_) => inherited(factor),
            None => DEFAULT_FACTORS.contains(factor),
        });
        let keeps_all = Factor::ALL.iter().all(|factor| factors.contains(factor) || !inherited(factor));
        require(
            keeps_all && start.is_none_or(|start| start.width() <= width),
            "the starting network can gain neurons and factors, but not lose any",
        )?;
        let inputs = if self.neighbours || start.and_then(Parameters::neighbours).is_some() {
            Inputs::Neighbours
        } else if self.attacks || start.and_then(Parameters::attacks).is_some() {
            Inputs::Attacks
        } else {
            Inputs::Pieces
        };
        require(
            inputs < Inputs::Attacks || width >= ATTACK_WIDTH,
            "the attack inputs need a width of 64 or more",
        )?;
        Ok(Architecture { width, factors, inputs })
    }

    /// These settings with their length as a number of positions, given the positions in one epoch.
    pub(super) fn with_length(&self, epoch: f64) -> FitSettings {
        let epochs = self.epochs.or((self.positions == 0).then_some(DEFAULT_EPOCHS));
        let positions = epochs.map_or(self.positions, |epochs| (epochs * epoch).ceil() as u64);
        FitSettings { positions, ..self.clone() }
    }

    /// These settings, with the default learning rate for a run from `start`.
    pub(super) fn starting_from(self, start: Option<&Parameters>) -> FitSettings {
        let default = if start.is_some() { DEFAULT_RATE } else { RATE_FROM_RANDOM };
        FitSettings { learning_rate: self.learning_rate.or(Some(default)), ..self }
    }

    pub(super) fn learning_rate(&self) -> f32 {
        self.learning_rate.unwrap_or(DEFAULT_RATE)
    }

    /// The positions, rounded up to whole batches.
    pub(super) fn length(&self) -> u64 {
        self.positions.next_multiple_of(self.batch as u64)
    }

    /// For each of so many sources, the share of its games that one epoch takes. The greatest is 1.
    pub(crate) fn shares(&self, sources: usize) -> Result<Vec<f64>> {
        require(
            [0, sources].contains(&self.weights.len()),
            "there must be one weight for each source of data",
        )?;
        let share = |index: usize| {
            self.recency.powi((sources - 1 - index) as i32) * self.weights.get(index).unwrap_or(&1.0)
        };
        let shares = Vec::from_iter((0..sources).map(share));
        let greatest = shares.iter().copied().fold(0.0, f64::max);
        let are_sound = shares.iter().all(|&share| (0.0..f64::INFINITY).contains(&share));
        require(are_sound && greatest > 0.0, "no weight can be below 0, and some source must be drawn")?;
        Ok(shares.iter().map(|share| share / greatest).collect())
    }

    /// A checksum of all that shapes a run. It is part of the checkpoint format.
    pub(super) fn recipe(&self, architecture: &Architecture, start: Option<&Parameters>, data: u32) -> u32 {
        let &Architecture { width, ref factors, inputs } = architecture;
        let mut hasher = crc32fast::Hasher::new_with_initial(data);
        let counts = [self.seed, self.positions, width as u64, self.batch as u64, self.recency.to_bits()];
        hasher.update(counts.map(u64::to_le_bytes).as_flattened());
        let rates = [self.learning_rate(), self.weight_decay, self.lambda, self.discount, self.result_weight];
        hasher.update(rates.map(f32::to_le_bytes).as_flattened());
        if self.weights.iter().any(|&weight| weight != 1.0) {
            self.weights.iter().for_each(|weight| hasher.update(&weight.to_le_bytes()));
        }
        let has_attacks = inputs >= Inputs::Attacks;
        if has_attacks || self.error_limit != 1.0 {
            hasher.update(&[&[u8::from(has_attacks)][..], &self.error_limit.to_le_bytes()].concat());
        }
        if inputs >= Inputs::Neighbours {
            hasher.update(b"neighbours");
        }
        // The size of the anchor matters only after the last checkpoint.
        if self.anchor > 0.0 {
            hasher.update(b"anchor");
        }
        factors.iter().for_each(|factor| hasher.update(factor.name().as_bytes()));
        start
            .into_iter()
            .flat_map(Parameters::output_weights)
            .for_each(|weight| hasher.update(&weight.to_le_bytes()));
        hasher.finalize()
    }
}

/// The field is 0 if no number of positions is given, but 0 cannot be asked for.
fn parse_positions(text: &str) -> Result<u64, ParseIntError> {
    if text.is_empty() { Ok(0) } else { text.parse().map(NonZeroU64::get) }
}

fn factor_named(name: String) -> Result<Factor, String> {
    Factor::ALL.iter().copied().find(|factor| factor.name() == name).ok_or(format!("unknown factor {name}"))
}

fn factor_parser() -> impl TypedValueParser<Value = Factor> {
    PossibleValuesParser::new(Factor::ALL.iter().map(|factor| factor.name())).try_map(factor_named)
}

fn write_factors<S: Serializer>(factors: &[Factor], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(factors.iter().map(|factor| factor.name()))
}

fn read_factors<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Factor>, D::Error> {
    Vec::deserialize(deserializer)?
        .into_iter()
        .map(|name| factor_named(name).map_err(D::Error::custom))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_weights_get_a_higher_learning_rate_unless_one_is_given() {
        let rate = |args: &[&str]| FitSettings::parse_from(args).starting_from(None).learning_rate();
        assert_eq!([rate(&[""]), rate(&["", "--rate=0.01"])], [0.002, 0.01]);
    }

    #[test]
    fn shares_follow_age_and_weight() {
        let shares = |weights: &[f64]| {
            FitSettings { recency: 0.5, weights: weights.to_vec(), ..FitSettings::default() }.shares(3)
        };
        assert_eq!(shares(&[]).unwrap(), [0.25, 0.5, 1.0]);
        assert_eq!(shares(&[16.0, 0.0, 1.0]).unwrap(), [1.0, 0.0, 0.25]);
        for bad in [&[1.0, 1.0][..], &[0.0; 3], &[1.0, -1.0, 1.0], &[f64::NAN; 3]] {
            assert!(shares(bad).is_err(), "{bad:?}");
        }
    }
}
