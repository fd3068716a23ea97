//! One side of a match: who it is, and how to start it for each table.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::clock::Limit;
use crate::conditions::Conditions;
use crate::contestant::Contestant;
use crate::error::Result;
use crate::usi::UsiEngine;

type Start = dyn Fn(Conditions) -> Result<Box<dyn Contestant>> + Send + Sync;

/// One side of a match, with its limit. Games that are played at the same time each get a [`Contestant`]
/// of their own from the entrant.
#[derive(Clone)]
pub struct Entrant {
    pub(crate) profile: Profile,
    start: Arc<Start>,
}

impl Entrant {
    /// A contestant in this process. A record resumes only under the same name, so let the name tell one version
    /// from another.
    pub fn new<C: Contestant + 'static>(
        name: impl Into<String>,
        limit: Limit,
        start: impl Fn() -> Result<C> + Send + Sync + 'static,
    ) -> Entrant {
        Entrant {
            profile: Profile { identity: Identity::Named { name: name.into() }, limit },
            start: Arc::new(move |_| Ok(Box::new(start()?))),
        }
    }

    /// An engine behind USI. Every line that it reports is audited.
    pub fn usi(engine: UsiEngine, limit: Limit) -> Entrant {
        Entrant {
            profile: Profile { identity: Identity::Usi(engine.clone()), limit },
            start: Arc::new(move |conditions| Ok(Box::new(engine.start(conditions)?))),
        }
    }

    /// Starts a contestant, for [`play_game`](crate::play_game) under these conditions.
    ///
    /// # Errors
    /// If the contestant does not start, or refuses an option.
    pub fn start(&self, conditions: Conditions) -> Result<Box<dyn Contestant>> {
        (self.start)(conditions)
    }
}

/// What a record says of an entrant.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Profile {
    #[serde(flatten)]
    identity: Identity,
    pub limit: Limit,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Identity {
    Usi(UsiEngine),
    Named { name: String },
}

impl Profile {
    pub fn ponders(&self) -> bool {
        matches!(&self.identity, Identity::Usi(engine) if engine.ponder)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.identity {
            Identity::Named { name } => write!(f, "{name} {}", self.limit),
            Identity::Usi(engine) => {
                write!(f, "{} {}", engine.program.path.display(), self.limit)?;
                engine.options.iter().try_for_each(|option| write!(f, " {option}"))
            }
        }
    }
}
