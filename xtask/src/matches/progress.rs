//! What a run shows on standard error while it plays.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use yomisuji_arena::{RunSettings, Standings};

/// How often a line is printed where a bar cannot be drawn, as in a log file.
const LOG_INTERVAL: Duration = Duration::from_secs(10);
/// How many faults of one kind by one engine are shown. The record has them all.
const FAULTS_SHOWN: usize = 2;

/// A callback that shows a bar, and the first faults of each kind.
pub fn watcher(run: &RunSettings) -> impl FnMut(&Standings) {
    let (mut started, mut logged_at, mut faults) = (None, Instant::now(), HashMap::<_, usize>::new());
    move |progress| {
        let bar = started.get_or_insert_with(|| start(run, progress.games()));
        for (seat, fault) in progress.faults() {
            if *faults.entry((seat, fault.kind)).and_modify(|seen| *seen += 1).or_insert(1) <= FAULTS_SHOWN {
                bar.suspend(|| eprintln!("{seat:?}: {fault}"));
            }
        }
        if let Some(count) = run.openings.count.filter(|count| progress.games() == 2 * (count + 1)) {
            bar.suspend(|| {
                eprintln!("warning: the {count} openings are used up; games that repeat add no evidence")
            });
        }
        if bar.is_hidden() && logged_at.elapsed() >= LOG_INTERVAL {
            logged_at = Instant::now();
            eprintln!("{} games: {}", progress.games(), progress.status());
        }
        bar.set_position(progress.games() as u64);
        bar.set_message(progress.status().to_owned());
    }
}

fn start(run: &RunSettings, played: usize) -> ProgressBar {
    if let Some(record) = &run.record {
        eprintln!("record: {} ({played} games so far)", record.display());
    }
    let style =
        ProgressStyle::with_template("{bar:12} {pos}/{len} {eta} {wide_msg}").expect("a valid template");
    let bar = ProgressBar::new(run.games as u64).with_style(style).with_position(played as u64);
    bar.reset_eta();
    bar
}
