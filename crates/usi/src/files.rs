//! The files that the options name, and where to look for them.

use std::num::NonZeroU8;
use std::path::{Path, PathBuf};

use yomisuji_board::Cpu;
use yomisuji_eval::{Evaluation, LoadOptions, Network};
use yomisuji_networks::Store;
use yomisuji_player::SkillLevel;

use crate::options::{AUTO, DEFAULT_EVAL_DIR, Options};

/// YaneuraOu's name for having no book.
const NO_BOOK: &str = "no_book";
const NETWORK_IN_FOLDER: &str = "nn.bin";

/// A relative path is taken from the working folder or, if it is only there, from the executable's.
pub(crate) fn locate(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let beside = || Some(std::env::current_exe().ok()?.parent()?.join(path)).filter(|path| path.exists());
    if path.exists() { path.to_owned() } else { beside().unwrap_or_else(|| path.to_owned()) }
}

/// The book's file, if one is wanted. As in YaneuraOu, a `.ybb` stands in for a `.db` that is missing.
pub(crate) fn book_path(options: &Options) -> Option<PathBuf> {
    let file = Path::new(&options.book_file);
    if !options.own_book || options.book_file.is_empty() || options.book_file == NO_BOOK {
        return None;
    }
    let named = [Path::new(&options.book_dir).join(file), file.to_owned()];
    let binary = named.iter().filter(|path| path.extension().is_some_and(|it| it == "db"));
    let binary = Vec::from_iter(binary.map(|path| path.with_extension("ybb")));
    let found = named.iter().chain(&binary).map(locate).find(|path| path.is_file());
    Some(found.unwrap_or_else(|| file.to_owned()))
}

/// An evaluation, and what it was loaded for.
pub(crate) struct Loaded {
    pub(crate) key: EvaluationKey,
    pub(crate) evaluation: Evaluation,
    /// Whether the player has been given it. The key cannot tell, since it loads another network once its file changes.
    pub(crate) is_in_use: bool,
}

/// Where a network comes from.
#[derive(Clone, PartialEq)]
enum Source {
    /// The built-in network, because an option names it.
    BuiltIn,
    /// The network that the session was handed, or else the built-in one.
    Default,
    /// What names the network, and its path.
    File(&'static str, PathBuf),
    /// The store cannot tell which network is in use, for this reason.
    Unknown(String),
}

/// The options that decide the evaluation.
#[derive(Clone, PartialEq)]
pub(crate) struct EvaluationKey {
    source: Source,
    fv_scale: Option<NonZeroU8>,
    stack_rule: String,
    pub(crate) cpu: Cpu,
}

impl EvaluationKey {
    /// `EvalFile` if it is set, else `EvalDir` if it is set or its default holds a network, else the store's choice.
    pub(crate) fn of(options: &Options, store: &Store) -> EvaluationKey {
        let named = |option, path| {
            store.resolve(&locate(path)).map_or(Source::BuiltIn, |path| Source::File(option, path))
        };
        let in_default_folder = locate(Path::new(DEFAULT_EVAL_DIR).join(NETWORK_IN_FOLDER));
        let source = match (options.eval_file.as_str(), options.eval_dir.as_str()) {
            ("", DEFAULT_EVAL_DIR) if in_default_folder.is_file() => {
                Source::File("EvalDir", in_default_folder)
            }
            // A skill level must play the same on any machine, whatever has become of its store.
            ("", "" | DEFAULT_EVAL_DIR) if options.settings().skill < SkillLevel::MAX => Source::Default,
            ("", "" | DEFAULT_EVAL_DIR) => match store.locate(None) {
                Ok(path) => path.map_or(Source::Default, |path| Source::File("the network in use", path)),
                Err(error) => Source::Unknown(error.to_string()),
            },
            ("", folder) => named("EvalDir", folder),
            (file, _) => named("EvalFile", file),
        };
        let (fv_scale, stack_rule) = (options.fv_scale, options.stack_rule.clone());
        EvaluationKey { source, fv_scale, stack_rule, cpu: options.cpu() }
    }

    /// Says which network and scale are in use, and what the loader had to assume. `given` is the network that the
    /// session was handed.
    pub(crate) fn load(
        &self,
        given: Option<&Network>,
        notices: &mut Vec<String>,
    ) -> Result<Evaluation, String> {
        let (network, origin) = match (&self.source, given) {
            (Source::Unknown(cause), _) => return Err(cause.clone()),
            (Source::File(option, path), _) => {
                let (network, shown) = (yomisuji_networks::load(path, &self.load_options()?), path.display());
                (
                    network.map_err(|error| format!("cannot load {option} {shown}: {error}"))?,
                    shown.to_string(),
                )
            }
            (Source::Default, Some(network)) => (network.clone(), network.name().to_owned()),
            (Source::Default | Source::BuiltIn, _) => {
                notices.push("using the built-in network".to_owned());
                return Ok(Evaluation::built_in(self.cpu));
            }
        };
        notices.push(format!("loaded {} from {origin}", network.description()));
        notices.extend(network.warnings().iter().map(|warning| format!("warning: {warning}")));
        Ok(Evaluation::new(network, self.cpu))
    }

    fn load_options(&self) -> Result<LoadOptions, String> {
        let (mut options, rule) = (LoadOptions::default(), &self.stack_rule);
        options.fv_scale = self.fv_scale;
        if !rule.is_empty() && !rule.eq_ignore_ascii_case(AUTO) {
            options.stack_rule =
                Some(rule.parse().map_err(|error| format!("LS_BUCKET_MODE {rule}: {error}"))?);
        }
        Ok(options)
    }
}
