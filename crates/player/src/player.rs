//! The player: what lasts from move to move, and the order in which it looks for one.

use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use yomisuji_board::{Cpu, Position};
use yomisuji_eval::Evaluation;
use yomisuji_mate::Solver;
use yomisuji_search::{Engine, ResourceError};

use crate::turn::Turn;
use crate::{
    Book, BookError, Decision, Handle, Progress, Request, Settings, SkillLevel, Source, opening, think,
};

/// Only as much is touched as a problem needs.
const SOLVER_MEGABYTES: usize = 16;

/// Chooses moves. It works on the calling thread, unless it is given more.
///
/// Its chance is seeded: the same seed, settings and limits of depth or nodes give the same game on any
/// machine, as long as it has one thread or a [`SkillLevel`] below the highest.
pub struct Player {
    settings: Settings,
    evaluation: Evaluation,
    engine: Engine<Evaluation>,
    threads: usize,
    /// For skill levels and openings, which must not depend on the threads or the table. Made when needed.
    small_engine: Option<Engine<Evaluation>>,
    solver: Solver,
    book: Option<Book>,
    rng: Xoshiro256PlusPlus,
    /// Decides the opening of this game.
    opening_seed: u64,
    /// The keys of the positions of this game after a move of ours that the solver proved to mate.
    mating: HashSet<u64>,
}

impl Player {
    /// A player with the default settings, one thread, a table of 16 MB, no book and the seed 0.
    ///
    /// # Panics
    /// If there is not even the memory for that.
    pub fn new(evaluation: Evaluation) -> Player {
        Player {
            settings: Settings::default(),
            engine: Engine::new(evaluation.clone()),
            evaluation,
            threads: 1,
            small_engine: None,
            solver: Solver::new(SOLVER_MEGABYTES).expect("memory for the smallest player"),
            book: None,
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            opening_seed: 0,
            mating: HashSet::new(),
        }
    }

    /// How it plays.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How it plays from the next move on.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// The book, if it has one.
    pub fn book(&self) -> Option<&Book> {
        self.book.as_ref()
    }

    /// Replaces the book.
    pub fn set_book(&mut self, book: Option<Book>) {
        self.book = book;
    }

    /// Replaces the evaluation, and forgets what was learned with the old one.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.engine.set_evaluator(evaluation.clone());
        (self.evaluation, self.small_engine) = (evaluation, None);
    }

    /// Searches on this many threads at full strength.
    ///
    /// # Errors
    /// As [`Engine::set_threads`]. The old number is then kept.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        self.engine.set_threads(threads)?;
        self.threads = threads;
        Ok(())
    }

    /// Gives the search at full strength a transposition table of this size.
    ///
    /// # Errors
    /// As [`Engine::set_table_size`]. The old table is then kept.
    pub fn set_table_size(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        self.engine.set_table_size(megabytes)
    }

    /// Runs the search's own code on this kernel instead of the best. The results are the same.
    pub fn set_cpu(&mut self, cpu: Cpu) {
        self.engine.set_cpu(cpu);
    }

    #[cfg(feature = "tune")]
    #[doc(hidden)]
    pub fn params_mut(&mut self) -> &mut yomisuji_search::Params {
        self.engine.params_mut()
    }

    /// Starts its chance again from `seed`. Give each game another, or the first always opens alike.
    pub fn seed(&mut self, seed: u64) {
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.opening_seed = self.rng.random();
    }

    /// Forgets earlier searches, and thinks of another opening.
    pub fn new_game(&mut self) {
        self.engine.clear();
        self.small_engine.iter_mut().for_each(Engine::clear);
        self.mating.clear();
        self.opening_seed = self.rng.random();
    }

    /// Chooses what to do in `position`: by the book, by one of its own openings, or by thinking.
    ///
    /// `progress` is called on this thread, at least once. Its last call has the lines of the decision. In an
    /// optimised build the player needs up to 1 MB of this thread's stack.
    pub fn choose(
        &mut self,
        position: &Position,
        request: &Request,
        handle: &Handle,
        mut progress: impl FnMut(&Progress),
    ) -> Decision {
        self.decide(position, request, handle, &mut progress)
    }

    /// Not generic, so that the search is compiled once, in this crate.
    fn decide(
        &mut self,
        position: &Position,
        request: &Request,
        handle: &Handle,
        report: &mut dyn FnMut(&Progress),
    ) -> Decision {
        request.time.into_iter().for_each(|time| handle.start_clock(time));
        let settings = self.settings.clone();
        let turn = Turn { position, request, settings: &settings, handle, start: handle.now() };

        let (from_book, book_error) = match self.book_move(&turn) {
            Ok(progress) => (progress, None),
            Err(error) => (None, Some(error)),
        };
        let progress = match from_book.or_else(|| self.varied_move(&turn)) {
            Some(progress) => {
                let progress = turn.timed(progress);
                report(&progress);
                progress
            }
            None => self.best_move(&turn, report),
        };
        Decision::new(progress, settings.resign_value.filter(|_| !request.analysis), book_error)
    }

    fn book_move(&mut self, turn: &Turn<'_>) -> Result<Option<Progress>, BookError> {
        let Some(book) = self.book.as_ref().filter(|_| turn.is_free_play()) else { return Ok(None) };
        let rules = turn.settings.rules_for(turn.position);
        Ok(turn.settings.book.choose(book, turn.position, rules, &mut self.rng)?.map(Progress::unsearched))
    }

    /// The move of an opening or of a skill level, where the settings ask for one.
    fn varied_move(&mut self, turn: &Turn<'_>) -> Option<Progress> {
        let Settings { skill, varied_openings, .. } = *turn.settings;
        let weakened = skill < SkillLevel::MAX;
        if turn.request.analysis || !(weakened || varied_openings) {
            return None;
        }
        let engine = self.small_engine.get_or_insert_with(|| Engine::new(self.evaluation.clone()));
        opening::choose(engine, turn, self.opening_seed)
            .or_else(|| weakened.then(|| skill.choose(engine, turn, &mut self.rng)))
    }

    fn best_move(&mut self, turn: &Turn<'_>, report: &mut dyn FnMut(&Progress)) -> Progress {
        let is_mating = key_before_last_move(turn.position).is_some_and(|key| self.mating.contains(&key));
        let tools =
            think::Tools { engine: &mut self.engine, solver: &mut self.solver, threads: self.threads };
        let progress = think::think(tools, turn, is_mating, report);
        let line = &progress.lines[0];
        if line.source() == Source::Solver && !line.is_loss() {
            self.mating.extend(line.head().map(|mv| turn.position.key_after(mv)));
        }
        progress
    }
}

fn key_before_last_move(position: &Position) -> Option<u64> {
    let mut before = position.last_move().map(|_| position.clone())?;
    before.unmake();
    Some(before.key())
}

impl Default for Player {
    /// A player with the built-in network.
    fn default() -> Player {
        Player::new(Evaluation::default())
    }
}
