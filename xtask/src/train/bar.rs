//! A progress bar for each stage of training.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use yomisuji_train::{Stage, StageProgress};

const TEMPLATE: &str = "{msg:8} {wide_bar} {human_pos}/{human_len}, {eta} left";

/// A callback that shows progress, and clears its bar when it is dropped.
pub fn watcher() -> impl FnMut(StageProgress) {
    let mut current: Option<(Stage, ProgressBar)> = None;
    move |progress| {
        let StageProgress { stage, done, total, .. } = progress;
        current
            .take_if(|(shown, bar)| *shown != stage || bar.length() != Some(total) || bar.position() > done);
        current.get_or_insert_with(|| (stage, start(progress))).1.set_position(done);
    }
}

fn start(progress: StageProgress) -> ProgressBar {
    let bar = ProgressBar::new(progress.total)
        .with_style(ProgressStyle::with_template(TEMPLATE).expect("the template is valid"))
        .with_message(progress.stage.to_string())
        .with_position(progress.done)
        .with_finish(ProgressFinish::AndClear);
    // What an earlier run did must not count towards the speed.
    bar.reset_eta();
    bar
}
