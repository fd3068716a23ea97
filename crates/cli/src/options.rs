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
use yomisuji_networks::Store;
use yomisuji_record::Notation;

use crate::input;
use crate::terminal::causes::{self, Refusal};

const MAX_THREADS: usize = 256;

/// Which evaluation to search with.
#[derive(clap::Args)]
pub struct EvalArgs {
    /// Evaluate with this network: a file, a folder, an archive, or a name that `network list` shows
    #[arg(long, value_name = "PATH")]
    eval_file: Option<PathBuf>,
    /// What the output of a YaneuraOu network is divided by [default: as eval_options.txt says, or 16]
    #[arg(long, value_name = "N", requires = "eval_file", value_parser = fv_scale())]
    fv_scale: Option<NonZeroU8>,
}

impl EvalArgs {
    /// Loads the network of the option, or else the one in use.
    pub fn load(&self) -> Result<Evaluation> {
        self.load_from(Store::of_user().locate(self.eval_file.as_deref())?, Cpu::best())
    }

    /// Loads the network of the option, or else the built-in one, which is the same on every machine.
    pub fn load_named(&self, cpu: Cpu) -> Result<Evaluation> {
        self.load_from(self.eval_file.as_ref().and_then(|option| Store::of_user().resolve(option)), cpu)
    }

    fn load_from(&self, path: Option<PathBuf>, cpu: Cpu) -> Result<Evaluation> {
        let Some(path) = path else { return Ok(Evaluation::built_in(cpu)) };
        let (mut options, shown) = (LoadOptions::default(), path.display().to_string());
        options.fv_scale = self.fv_scale;
        let network = yomisuji_networks::load(&path, &options).with_context(|| shown.clone())?;
        note_warnings(&shown, &network);
        Ok(Evaluation::new(network, cpu))
    }
}

/// Gives on standard error the warnings that USI gives when it loads `network`.
pub fn note_warnings(name: &str, network: &Network) {
    for warning in yomisuji_usi::network_warnings(network) {
        input::note(name, &causes::describe(&warning));
    }
}

/// Reads an `FV_SCALE`.
pub fn fv_scale() -> impl TypedValueParser<Value = NonZeroU8> {
    number(1_u8, Some(128)).try_map(NonZeroU8::try_from)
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
