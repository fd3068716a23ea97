//! The options that several commands share.

use std::error::Error;
use std::fmt::Display;
use std::num::{NonZeroU8, ParseIntError};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use yomisuji_board::Cpu;
use yomisuji_eval::{Evaluation, LoadOptions, Network};
use yomisuji_record::Notation;

use crate::input;
use crate::terminal::causes::{self, Refusal};

const MAX_THREADS: usize = 256;

/// Which evaluation to search with.
#[derive(clap::Args)]
pub struct EvalArgs {
    /// Evaluate with this network: a file, or a folder that holds nn.bin
    #[arg(long, value_name = "PATH")]
    eval_file: Option<PathBuf>,
    /// What the output of a YaneuraOu network is divided by [default: as eval_options.txt says, or 16]
    #[arg(long, value_name = "N", requires = "eval_file", value_parser = number(1_u8, Some(128)))]
    fv_scale: Option<u8>,
}

impl EvalArgs {
    pub fn load(&self) -> Result<Evaluation> {
        self.load_for(Cpu::best())
    }

    /// Loads the network as USI does, and gives the same warnings on standard error.
    pub fn load_for(&self, cpu: Cpu) -> Result<Evaluation> {
        let Some(path) = &self.eval_file else { return Ok(Evaluation::built_in(cpu)) };
        let mut options = LoadOptions::default();
        options.fv_scale = self.fv_scale.and_then(NonZeroU8::new);
        let network = Network::load_with(path, &options).with_context(|| path.display().to_string())?;
        for warning in yomisuji_usi::network_warnings(&network) {
            input::note(&path.display().to_string(), &causes::describe(&warning));
        }
        Ok(Evaluation::new(network, cpu))
    }
}

/// Reads a whole number of at least `least` and, if `most` is given, at most that. Unlike clap's own ranges it fails
/// with a typed error, which can be worded in any language.
pub fn number<T>(least: T, most: Option<T>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = ParseIntError> + PartialOrd + Display + Copy + Send + Sync + 'static,
{
    move |text: &str| -> Result<T, Box<dyn Error + Send + Sync>> {
        let number: T = text.parse()?;
        match most {
            Some(most) if !(least..=most).contains(&number) => {
                Err(Refusal::new("expected-range", &[("least", &least), ("most", &most)]).into())
            }
            None if number < least => Err(Refusal::new("expected-at-least", &[("least", &least)]).into()),
            _ => Ok(number),
        }
    }
}

/// Reads a number of threads.
pub fn threads() -> impl TypedValueParser<Value = usize> {
    number(1, Some(MAX_THREADS))
}

/// Reads how moves are shown.
pub fn notation() -> impl TypedValueParser<Value = Notation> {
    let names = [PossibleValue::new("japanese").help("▲７六歩"), PossibleValue::new("usi").help("7g7f")];
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Notation>())
}

/// Reads the path of `--option=PATH`, where shells leave the `~` of the home folder as it is.
pub fn path_after_equals() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| {
        let Some(home) = std::env::home_dir().filter(|_| path.starts_with("~")) else { return path };
        // A separator at the end marks a folder, and must stay.
        let mut whole = home.into_os_string();
        whole.push(&path.to_string_lossy()[1..]);
        whole.into()
    })
}

/// The threads that the machine can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS)
}

/// Reads a time: seconds, unless it ends in `ms`.
pub fn duration(text: &str) -> Result<Duration, Refusal> {
    let (number, per_second) = match text.strip_suffix("ms") {
        Some(number) => (number, 1000.0),
        None => (text.strip_suffix('s').unwrap_or(text), 1.0),
    };
    let seconds = number.parse::<f64>().map(|number| number / per_second);
    match seconds {
        Ok(seconds @ 0.001..=1e6) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(Refusal::new("expected-duration", &[])),
    }
}
