//! What the options call for and is slow to make: tables, threads, the network and the book.
//!
//! A client sends every option at launch, in any order, and may change one during a search. So nothing is
//! made until `isready` or `go` needs it.

use std::num::NonZeroU8;
use std::path::Path;

use yomisuji_board::Cpu;
use yomisuji_eval::{Evaluation, Network};
use yomisuji_mate::Solver;
use yomisuji_search::Engine;

use crate::book::{Book, BookError};
use crate::options::Options;

/// The options that decide the evaluation: file, scale and kernel.
type EvaluationKey = (String, i32, Cpu);

/// Where the causes of failures, and other things worth saying, are put.
pub(crate) type Notices = Vec<String>;

/// The engine and the solver. The thread that works on a `go` borrows them whole.
pub(crate) struct Searchers {
    pub(crate) engine: Engine<Evaluation>,
    solver: Option<(Solver, i32)>,
    /// The last size that the engine's table could be given.
    table_megabytes: i32,
    threads: i32,
    evaluation: Option<EvaluationKey>,
}

impl Searchers {
    pub(crate) fn new() -> Searchers {
        let engine = Engine::new(Evaluation::handwritten());
        Searchers { engine, solver: None, table_megabytes: 16, threads: 1, evaluation: None }
    }

    /// Makes the engine as the options say. An option that cannot be met goes back to what is in use.
    pub(crate) fn prepare_engine(&mut self, options: &mut Options, files: &Files, notices: &mut Notices) {
        if self.solver.take().is_some() && self.engine.set_table_size(self.table_megabytes as usize).is_err()
        {
            self.table_megabytes = 1;
        }
        match self.engine.set_table_size(options.hash_megabytes as usize) {
            Ok(()) => self.table_megabytes = options.hash_megabytes,
            Err(error) => notices.push(format!("USI_Hash stays at {} MB: {error}", self.table_megabytes)),
        }
        match self.engine.set_threads(options.threads as usize) {
            Ok(()) => self.threads = options.threads,
            Err(error) => notices.push(format!("Threads stays at {}: {error}", self.threads)),
        }
        (options.hash_megabytes, options.threads) = (self.table_megabytes, self.threads);

        if let Some((key, Ok(evaluation))) = &files.evaluation
            && self.evaluation.as_ref() != Some(key)
        {
            self.engine.set_evaluator(evaluation.clone());
            self.engine.set_cpu(key.2);
            self.evaluation = Some(key.clone());
        }
        #[cfg(feature = "tune")]
        for (&(name, ..), &value) in yomisuji_search::Params::ALL.iter().zip(&options.tuned) {
            self.engine.params_mut().set(name, value);
        }
    }

    /// The solver takes the place of the engine's table, so that the two together stay within `USI_Hash`.
    pub(crate) fn solver(&mut self, megabytes: i32) -> Result<&mut Solver, String> {
        let solver = match self.solver.take() {
            Some((solver, size)) if size == megabytes => solver,
            old => {
                drop(old);
                self.engine.set_table_size(1).map_err(|error| error.to_string())?;
                Solver::new(megabytes as usize).map_err(|error| format!("USI_Hash: {error}"))?
            }
        };
        Ok(&mut self.solver.insert((solver, megabytes)).0)
    }
}

/// The network and the book, each with the options that it was read for.
#[derive(Default)]
pub(crate) struct Files {
    evaluation: Option<(EvaluationKey, Result<Evaluation, String>)>,
    book: Option<(String, Option<Book>)>,
}

impl Files {
    /// The evaluation that the options name, never another. One that failed is tried again.
    pub(crate) fn evaluation(
        &mut self,
        options: &Options,
        notices: &mut Notices,
    ) -> Result<&Evaluation, String> {
        let key = (options.eval_file.clone(), options.fv_scale, options.cpu());
        self.evaluation.take_if(|(old, evaluation)| *old != key || evaluation.is_err());
        let (_, evaluation) = self.evaluation.get_or_insert_with(|| (key, load_evaluation(options, notices)));
        evaluation.as_ref().map_err(String::clone)
    }

    /// The book, if one is wanted and can be read.
    pub(crate) fn book(&mut self, options: &Options, notices: &mut Notices) -> Option<&Book> {
        let path = &options.book_file;
        if !options.own_book || path.is_empty() {
            return None;
        }
        self.book.take_if(|(old, book)| old != path || book.is_none());
        let (_, book) = self.book.get_or_insert_with(|| {
            let warn = |error: &BookError| notices.push(format!("playing without BookFile {path}: {error}"));
            (path.clone(), Book::open(Path::new(path)).inspect_err(warn).ok())
        });
        book.as_ref()
    }
}

fn load_evaluation(options: &Options, notices: &mut Notices) -> Result<Evaluation, String> {
    let path = &options.eval_file;
    if path.is_empty() {
        return Ok(Evaluation::built_in(options.cpu()));
    }
    let network = Network::load(path).map_err(|error| format!("cannot load EvalFile {path}: {error}"))?;
    notices.push(format!("loaded {network} from {path}"));
    let scale = NonZeroU8::new(options.fv_scale as u8).expect("FV_SCALE is from 1 to 128");
    Ok(Evaluation::new(network.with_fv_scale(scale), options.cpu()))
}
