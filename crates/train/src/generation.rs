//! One turn of the loop: play, train, match, and keep the winner.
//!
//! A generation is a plan in its folder, and stages of tasks that carry it out. A task knows nothing but
//! the folder, and can be killed and run again, so one process may run them all or a scheduler spread them.

mod plan;
mod report;
mod resume;
mod settings;
mod slurm;
mod stages;
mod status;
mod survey;
mod task;

use std::path::Path;

use self::plan::Plan;
pub use self::report::{DataReport, GenerationReport};
pub use self::settings::{GenerationSettings, OutsideData, Rung};
pub use self::slurm::{Cluster, submit};
pub use self::status::{Status, status};
use crate::error::{Result, require};
use crate::files::try_lock;
use crate::player::Player;
use crate::progress::{Stage, StageProgress};

/// Runs or resumes the first unfinished generation in `folder`. The strongest network so far is
/// `best.ynn` there; until that file exists, `first` takes its place.
///
/// # Errors
/// Those of [`play`](crate::play), [`fit`](crate::fit) and [`duel`](crate::duel()), or if another process is
/// working in `folder`, or the generation was begun with another network or other settings.
pub fn generation(
    first: &Player,
    folder: &Path,
    settings: &GenerationSettings,
    mut progress: impl FnMut(StageProgress),
) -> Result<GenerationReport> {
    let _lock = try_lock(&folder.join(plan::RUN_LOCK))?;
    let plan = Plan::make(first, folder, settings)?;
    for stage in Stage::all() {
        (0..plan.tasks(stage)).try_for_each(|index| task::run(&plan, stage, index, &mut progress))?;
    }
    stages::report(&plan)
}

/// Runs generations until `folder` has every generation of the ladder, and hands each report to `finished`.
///
/// # Errors
/// Those of [`generation`], or if the settings have no ladder.
pub fn campaign(
    first: &Player,
    folder: &Path,
    settings: &GenerationSettings,
    mut progress: impl FnMut(StageProgress),
    mut finished: impl FnMut(GenerationReport),
) -> Result<()> {
    require(!settings.ladder.is_empty(), "a campaign needs a ladder")?;
    while settings.rung(plan::first_unfinished(folder)).is_some() {
        finished(generation(first, folder, settings, &mut progress)?);
    }
    Ok(())
}

/// Runs or resumes one task of a generation that [`submit`] has planned. If the task is running elsewhere, this
/// call waits for it, and then does what is left.
///
/// # Errors
/// If the generation has no such task, an earlier stage has not made what it needs, or its work fails.
pub fn run_task(
    folder: &Path,
    generation: u32,
    stage: Stage,
    index: u32,
    mut progress: impl FnMut(StageProgress),
) -> Result<()> {
    let plan = Plan::read(folder, generation)?;
    require(index < plan.tasks(stage), &format!("generation {generation} has no task {index} of {stage}"))?;
    task::run(&plan, stage, index, &mut progress)
}
