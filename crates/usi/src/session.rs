//! The session: one state machine, whose jobs run on a thread of their own or on the caller's.

mod inline;
mod machine;
mod threaded;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};

use yomisuji_networks::Store;

pub use self::inline::InlineSession;

/// The engine, as a USI client sees it.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Session {
    seed: Option<u64>,
    store: Store,
}

impl Session {
    /// A session with the default options.
    pub fn new() -> Session {
        Session::default()
    }

    /// Seeds the choices of the book, the openings and the skill levels. By default the seed comes from
    /// the operating system. WebAssembly in a browser has no such source, so pass a random number there.
    #[must_use]
    pub fn seed(self, seed: u64) -> Session {
        Session { seed: Some(seed), ..self }
    }

    /// Plays with the network that is in use in `store`, unless an option names another. By default a session
    /// knows of no installed network.
    #[must_use]
    pub fn store(self, store: Store) -> Session {
        Session { store, ..self }
    }

    /// Follows the commands of `input` until `quit` or its end. A bad command gets an `info string`, and is not an error.
    ///
    /// Another thread reads `input`. If the session ends during a read, that thread lives until it returns.
    ///
    /// # Errors
    /// If a stream fails, or a thread cannot be started. Any search is stopped first.
    pub fn run(self, input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
        threaded::run(input, output, self)
    }

    /// Turns this into a session that needs no threads. The caller hands it the commands one line at a time.
    pub fn inline<W: Write>(self, output: W) -> InlineSession<W> {
        InlineSession::new(output, self)
    }

    fn first_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }
}
