//! A progress bar for each stage of training.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use yomisuji_train::{Stage, StageProgress};

const TEMPLATE: &str = "{msg:8} {wide_bar} {human_pos}/{human_len}, {eta} left";

pub struct Bar {
    stage: Stage,
    bar: ProgressBar,
}

impl Bar {
    /// A callback that shows progress, and clears its bar when it is dropped.
    pub fn watcher() -> impl FnMut(StageProgress) {
        let mut current: Option<Bar> = None;
        move |progress| {
            current.take_if(|bar| {
                (bar.stage, bar.bar.length()) != (progress.stage, Some(progress.total))
                    || bar.bar.position() > progress.done
            });
            current.get_or_insert_with(|| Bar::new(progress)).bar.set_position(progress.done);
        }
    }

    fn new(progress: StageProgress) -> Bar {
        let bar = ProgressBar::new(progress.total)
            .with_style(ProgressStyle::with_template(TEMPLATE).expect("the template is valid"))
            .with_message(progress.stage.to_string())
            .with_position(progress.done)
            .with_finish(ProgressFinish::AndClear);
        // What an earlier run did must not count towards the speed.
        bar.reset_eta();
        Bar { stage: progress.stage, bar }
    }
}
