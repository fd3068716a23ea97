//! The player: what lasts from move to move, and the order in which it looks for one.

use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use yomisuji_board::Position;
use yomisuji_eval::Evaluation;
use yomisuji_search::{Engine, Source};

use crate::task::Task;
use crate::{
    Analyser, Analysis, Book, BookError, Decision, Handle, Request, Settings, SkillLevel, Strategy, opening,
};

/// Chooses moves: from a book, at a skill level, or at full strength by its [`Analyser`].
///
/// Its random choices are seeded: the same seed, settings and limits of depth or nodes give the same game on any
/// machine, as long as it has one thread or a [`SkillLevel`] below the highest.
pub struct Player {
    settings: Settings,
    analyser: Analyser,
    /// The search of skill levels and openings, which must not depend on the threads, the table or the network.
    small_engine: Option<Engine<Evaluation>>,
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
            analyser: Analyser::new(evaluation),
            small_engine: None,
            book: None,
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            opening_seed: 0,
            mating: HashSet::new(),
        }
    }

    /// How the player plays.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How the player plays from the next move on.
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

    /// Replaces the evaluation, and forgets what was learned with the old one. The lower skill levels and the
    /// openings always use the built-in network, so that they are the same on any machine.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.analyser.set_evaluation(evaluation);
    }

    /// The analyser that thinks at full strength, to set its threads and its table.
    pub fn analyser_mut(&mut self) -> &mut Analyser {
        &mut self.analyser
    }

    /// Reseeds the random number generator, so that a game can be repeated. Without a new seed, every player's first
    /// game has the same opening.
    pub fn seed(&mut self, seed: u64) {
        self.rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.opening_seed = self.rng.random();
    }

    /// Forgets earlier searches, and picks another opening.
    pub fn new_game(&mut self) {
        self.analyser.clear();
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
        mut progress: impl FnMut(&Analysis),
    ) -> Decision {
        self.decide(position, request, handle, &mut progress)
    }

    /// Not generic, so that the search is compiled once, in this crate.
    fn decide(
        &mut self,
        position: &Position,
        request: &Request,
        handle: &Handle,
        report: &mut dyn FnMut(&Analysis),
    ) -> Decision {
        let mut request = request.clone();
        request.rules.get_or_insert_with(|| self.settings.rules_for(position));
        request.draw_value = self.settings.draw_value[position.side_to_move().index()];
        let task = Task::begin(position, &request, handle);

        let (from_book, book_error) = match self.book_move(&task) {
            Ok(analysis) => (analysis, None),
            Err(error) => (None, Some(error)),
        };
        let analysis = match from_book.or_else(|| self.varied_move(&task)) {
            Some(analysis) => {
                let analysis = task.timed(analysis);
                report(&analysis);
                analysis
            }
            None => self.best_move(&task, report),
        };
        Decision::new(analysis, self.settings.resign_value.filter(|_| !request.analysis), book_error)
    }

    fn book_move(&mut self, task: &Task<'_>) -> Result<Option<Analysis>, BookError> {
        let Some(book) = self.book.as_ref().filter(|_| task.is_free_play()) else { return Ok(None) };
        let lines = self.settings.book.choose(
            book,
            task.position,
            task.rules,
            task.request.lines(),
            &mut self.rng,
        )?;
        Ok((!lines.is_empty()).then(|| Analysis::unsearched(lines.clone(), lines)))
    }

    /// The move of an opening or of a skill level, where the settings ask for one.
    fn varied_move(&mut self, task: &Task<'_>) -> Option<Analysis> {
        let Settings { skill, varied_openings, strategy, .. } = self.settings;
        let weakened = skill < SkillLevel::MAX;
        if task.request.analysis || !(weakened || varied_openings || strategy != Strategy::Any) {
            return None;
        }
        let engine = self.small_engine.get_or_insert_with(|| Engine::new(Evaluation::default()));
        opening::choose(engine, task, strategy, self.opening_seed)
            .or_else(|| weakened.then(|| skill.choose(engine, task, &mut self.rng)))
    }

    fn best_move(&mut self, task: &Task<'_>, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let is_mating = key_before_last_move(task.position).is_some_and(|key| self.mating.contains(&key));
        let analysis = self.analyser.think(task, is_mating, report);
        let line = &analysis.lines[0];
        if line.source() == Source::Solver && line.mate_plies().is_some_and(|plies| plies > 0) {
            self.mating.extend(line.head().map(|mv| task.position.key_after(mv)));
        }
        analysis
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
