//! The player and the solver of `go mate`, made as the options say.

use std::path::PathBuf;

use yomisuji_eval::Evaluation;
use yomisuji_mate::Solver;
use yomisuji_player::{Book, Player};

use crate::files::{self, Loaded};
use crate::options::Options;

/// What a job works with. The worker has them whole while there is one.
pub(crate) struct Tools {
    pub(crate) player: Player,
    /// It takes the place of the player's table, so that the two together stay within `USI_Hash`.
    solver: Option<(Solver, usize)>,
    /// The size of the table.
    megabytes: Granted,
    threads: Granted,
    /// The file of the player's book.
    book: Option<PathBuf>,
    /// The `Seed` that the player was given.
    seed: Option<u64>,
}

/// A quantity that the system may refuse. What it has refused is not asked for again.
struct Granted {
    asked: usize,
    in_use: usize,
}

impl Granted {
    fn new(quantity: usize) -> Granted {
        Granted { asked: quantity, in_use: quantity }
    }

    fn ask<E>(&mut self, quantity: usize, set: impl FnOnce(usize) -> Result<(), E>) -> Result<(), E> {
        if std::mem::replace(&mut self.asked, quantity) != quantity {
            set(quantity)?;
            self.in_use = quantity;
        }
        Ok(())
    }
}

impl Tools {
    pub(crate) fn new(seed: u64) -> Tools {
        let mut player = Player::new(Evaluation::handwritten());
        player.seed(seed);
        let (megabytes, threads) = (Granted::new(16), Granted::new(1));
        Tools { player, solver: None, megabytes, threads, book: None, seed: None }
    }

    /// Has the next `prepare` try again for whatever was refused, and open the book again if its file has changed.
    pub(crate) fn forget_outdated(&mut self) {
        for granted in [&mut self.megabytes, &mut self.threads] {
            granted.asked = granted.in_use;
        }
        if self.player.book().is_some_and(Book::is_outdated) {
            self.player.set_book(None);
            self.book = None;
        }
    }

    /// Makes the player as the options say, but for its evaluation.
    pub(crate) fn prepare(&mut self, options: &Options, notices: &mut Vec<String>) {
        let analyser = self.player.analyser_mut();
        if self.solver.take().is_some() && analyser.set_table_size(self.megabytes.in_use).is_err() {
            self.megabytes = Granted::new(1);
        }
        if let Err(error) = self.megabytes.ask(options.hash_megabytes(), |size| analyser.set_table_size(size))
        {
            notices.push(format!("USI_Hash stays at {} MB: {error}", self.megabytes.in_use));
        }
        if let Err(error) = self.threads.ask(options.threads, |count| analyser.set_threads(count)) {
            notices.push(format!("Threads stays at {}: {error}", self.threads.in_use));
        }
        #[cfg(feature = "tune")]
        for (&(name, ..), &value) in yomisuji_search::Params::ALL.iter().zip(&options.tuned) {
            analyser.params_mut().set(name, value);
        }
        *self.player.settings_mut() = options.settings();
        if std::mem::replace(&mut self.seed, options.seed) != options.seed {
            self.reseed();
        }
        self.open_book(options, notices);
    }

    /// A book that failed is tried again.
    fn open_book(&mut self, options: &Options, notices: &mut Vec<String>) {
        let path = files::book_path(options);
        if self.book == path {
            return;
        }
        self.player.set_book(None);
        let warn = |error: &_| notices.push(format!("playing without BookFile {error}"));
        let book = path.as_ref().and_then(|path| Book::open(path).inspect_err(warn).ok());
        notices.extend(book.as_ref().and_then(Book::warning));
        self.book = path.filter(|_| book.is_some());
        self.player.set_book(book);
    }

    pub(crate) fn use_evaluation(&mut self, loaded: &mut Loaded) {
        if !std::mem::replace(&mut loaded.is_in_use, true) {
            self.player.set_evaluation(loaded.evaluation.clone());
            self.player.analyser_mut().set_cpu(loaded.key.cpu);
        }
    }

    pub(crate) fn new_game(&mut self) {
        self.player.new_game();
        self.reseed();
    }

    fn reseed(&mut self) {
        if let Some(seed) = self.seed {
            self.player.seed(seed);
        }
    }

    /// A solver with the table of `USI_Hash`, or with the size in use if that was refused.
    pub(crate) fn solver(&mut self, megabytes: usize) -> Result<&mut Solver, String> {
        let megabytes = if megabytes == self.megabytes.asked { self.megabytes.in_use } else { megabytes };
        let solver = match self.solver.take() {
            Some((solver, size)) if size == megabytes => solver,
            old => {
                drop(old);
                self.player.analyser_mut().set_table_size(1).map_err(|error| error.to_string())?;
                Solver::new(megabytes).map_err(|error| {
                    self.megabytes = Granted::new(1);
                    format!("USI_Hash: {error}")
                })?
            }
        };
        Ok(&mut self.solver.insert((solver, megabytes)).0)
    }
}
