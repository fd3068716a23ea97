//! What a run shows on standard error while it plays.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::record::{Fault, FaultKind, Pair, Seat};

/// How often a line is printed where a bar cannot be drawn, as in a log file.
const LOG_INTERVAL: Duration = Duration::from_secs(10);
/// How many faults of one kind by one engine are shown. The record has them all.
const FAULTS_SHOWN: usize = 2;

pub struct Progress {
    bar: ProgressBar,
    logged_at: Instant,
    faults: HashMap<(Seat, FaultKind), usize>,
}

impl Progress {
    pub fn new(pairs_played: usize, pairs: usize) -> Self {
        let style =
            ProgressStyle::with_template("{bar:12} {pos}/{len} {eta} {wide_msg}").expect("a valid template");
        let bar = ProgressBar::new(2 * pairs as u64).with_style(style).with_position(2 * pairs_played as u64);
        bar.reset_eta();
        Self { bar, logged_at: Instant::now(), faults: HashMap::new() }
    }

    pub fn advance(&mut self, pair: &Pair, status: String) {
        for (seat, conduct) in pair.games.iter().flat_map(|game| Seat::BOTH.into_iter().zip(&game.conduct)) {
            conduct.faults.iter().for_each(|fault| self.show(seat, fault));
        }
        self.bar.inc(2);
        if self.bar.is_hidden() && self.logged_at.elapsed() >= LOG_INTERVAL {
            self.logged_at = Instant::now();
            eprintln!("{} games: {status}", self.bar.position());
        }
        self.bar.set_message(status);
    }

    fn show(&mut self, seat: Seat, Fault { kind, detail, sfen }: &Fault) {
        let seen = self.faults.entry((seat, *kind)).or_default();
        *seen += 1;
        if *seen <= FAULTS_SHOWN {
            self.bar.suspend(|| eprintln!("{seat:?}: {kind}: {} at {sfen}", detail.escape_debug()));
        }
    }
}
