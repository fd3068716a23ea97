//! One turn of the loop: play, train, match, and keep the winner.

use std::fs;
use std::path::{Path, PathBuf};

use crate::duel::{DuelReport, DuelSettings, duel};
use crate::error::{Error, Result};
use crate::files::{lock, write_atomically};
use crate::fit::{FitReport, FitSettings, fit};
use crate::player::Player;
use crate::progress::Progress;
use crate::selfplay::{PlayReport, PlaySettings, play};

const BEST: &str = "best.ynn";
const CANDIDATE: &str = "candidate.ynn";
/// Written last, so it marks a generation as finished.
const RESULT: &str = "result.txt";

/// The settings of [`generation`]. Each seed is mixed with the generation's number.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GenerationSettings {
    /// How the best network so far plays itself.
    pub play: PlaySettings,
    /// How the candidate is trained, on the games of all generations.
    pub fit: FitSettings,
    /// The match that the candidate must win.
    pub duel: DuelSettings,
}

/// What a generation did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GenerationReport {
    /// Its number, from 0.
    pub number: u32,
    /// Its games.
    pub play: PlayReport,
    /// Its training.
    pub fit: FitReport,
    /// The candidate's match against the best so far.
    pub duel: DuelReport,
    /// Whether the candidate is now the best.
    pub is_promoted: bool,
}

impl std::fmt::Display for GenerationReport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let verdict = if self.is_promoted { "kept" } else { "not kept" };
        write!(f, "generation {}\n  {}\n  {}\n  {}: {verdict}", self.number, self.play, self.fit, self.duel)
    }
}

/// Runs or resumes the first unfinished generation in `folder`. The strongest network so far is
/// `best.ynn` there; until that exists, `first` stands in for it.
///
/// # Errors
/// Those of [`play`], [`fit`] and [`duel`], or if another process is working in `folder`.
pub fn generation(
    first: &Player,
    folder: &Path,
    settings: &GenerationSettings,
    mut progress: impl FnMut(Progress),
) -> Result<GenerationReport> {
    let _lock = lock(folder, "run.lock")?;
    let best = folder.join(BEST);
    let holder = if best.exists() { &Player::load(&best)? } else { first };
    let home = |number: u32| folder.join(format!("{number:03}"));
    let number = (0..).find(|&number| !home(number).join(RESULT).exists()).unwrap_or(u32::MAX);
    let settings = settings.numbered(number);
    // A bad setting should not cost an hour of self-play first.
    settings.fit.architecture(holder.parameters())?;
    settings.duel.check()?;

    let play = play(holder, &home(number), &settings.play, &mut progress)?;
    let (data, candidate) = (Vec::<PathBuf>::from_iter((0..=number).map(home)), home(number).join(CANDIDATE));
    let fit = fit(holder, &data, &candidate, &settings.fit, &mut progress)?;
    let duel = duel(&Player::load(&candidate)?, holder, &settings.duel, &mut progress)?;
    let report = GenerationReport { number, play, fit, duel, is_promoted: duel.score() > 0.5 };
    if report.is_promoted {
        write_atomically(&best, &fs::read(&candidate).map_err(Error::io(&candidate))?)?;
    }
    write_atomically(&home(number).join(RESULT), format!("{report}\n").as_bytes())?;
    Ok(report)
}

impl GenerationSettings {
    fn numbered(&self, number: u32) -> GenerationSettings {
        let mut settings = self.clone();
        for seed in [&mut settings.play.seed, &mut settings.fit.seed, &mut settings.duel.seed] {
            *seed = seed.wrapping_mul(1_000_000).wrapping_add(number.into());
        }
        settings
    }
}
