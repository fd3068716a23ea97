//! The files that the options name, and where to look for them.

use std::num::NonZeroU8;
use std::path::{Path, PathBuf};

use yomisuji_board::Cpu;
use yomisuji_eval::{Evaluation, LoadOptions, Network};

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

/// The options that decide the evaluation.
#[derive(Clone, PartialEq)]
pub(crate) struct EvaluationKey {
    /// The option that names the network, and its file or folder. The built-in network has neither.
    source: Option<(&'static str, PathBuf)>,
    fv_scale: Option<NonZeroU8>,
    stack_rule: String,
    pub(crate) cpu: Cpu,
}

impl EvaluationKey {
    /// `EvalFile` if it is set, else `EvalDir` if it is set or its default holds a network.
    pub(crate) fn of(options: &Options) -> EvaluationKey {
        let source = match (options.eval_file.as_str(), options.eval_dir.as_str()) {
            ("", "") => None,
            ("", DEFAULT_EVAL_DIR) => {
                let network = locate(Path::new(DEFAULT_EVAL_DIR).join(NETWORK_IN_FOLDER));
                network.is_file().then_some(("EvalDir", network))
            }
            ("", folder) => Some(("EvalDir", locate(folder))),
            (file, _) => Some(("EvalFile", locate(file))),
        };
        let (fv_scale, stack_rule) = (options.fv_scale, options.stack_rule.clone());
        EvaluationKey { source, fv_scale, stack_rule, cpu: options.cpu() }
    }

    /// Says which network and scale are in use, and what the loader had to assume.
    pub(crate) fn load(&self, notices: &mut Vec<String>) -> Result<Evaluation, String> {
        let Some((option, path)) = &self.source else {
            notices.push("using the built-in network".to_owned());
            return Ok(Evaluation::built_in(self.cpu));
        };
        let (mut options, rule) = (LoadOptions::default(), &self.stack_rule);
        options.fv_scale = self.fv_scale;
        if !rule.is_empty() && !rule.eq_ignore_ascii_case(AUTO) {
            options.stack_rule =
                Some(rule.parse().map_err(|error| format!("LS_BUCKET_MODE {rule}: {error}"))?);
        }
        let shown = path.display();
        let network = Network::load_with(path, &options);
        let network = network.map_err(|error| format!("cannot load {option} {shown}: {error}"))?;
        notices.push(format!("loaded {} from {shown}", network.description()));
        notices.extend(network.warnings().iter().map(|warning| format!("warning: {warning}")));
        Ok(Evaluation::new(network, self.cpu))
    }
}
