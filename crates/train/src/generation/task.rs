//! Running one task under its lock, with a note of its progress.

use std::fs::File;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::plan::{Plan, RESULT};
use super::stages;
use crate::error::Result;
use crate::files::{read_json, wait_for_lock, write_json};
use crate::progress::{Stage, StageProgress};

const NOTE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum State {
    #[default]
    Waiting,
    Running,
    /// Its note says that it runs, but nobody holds its lock.
    Killed,
    Failed(String),
    Done,
}

/// What a task says of itself. Only the status reads it: what is left to do is told by the work's own files.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Note {
    pub state: State,
    /// How often it was begun again after it was killed.
    pub restarts: u32,
    /// The time that it has run, over all its restarts.
    pub seconds: f64,
    pub done: u64,
    pub total: u64,
}

fn path(plan: &Plan, stage: Stage, index: u32, extension: &str) -> PathBuf {
    plan.path("tasks").join(format!("{stage}-{index}.{extension}"))
}

fn saved_note(plan: &Plan, stage: Stage, index: u32) -> Note {
    read_json(&path(plan, stage, index, "json"), "task").unwrap_or_default()
}

/// A task's note, as another process sees it.
pub(super) fn observe(plan: &Plan, stage: Stage, index: u32) -> Note {
    // While this is held the task cannot begin or end.
    let idle =
        File::open(path(plan, stage, index, "lock")).ok().filter(|lock| lock.try_lock_shared().is_ok());
    let note = saved_note(plan, stage, index);
    if note.state == State::Running && idle.is_some() { Note { state: State::Killed, ..note } } else { note }
}

pub(super) fn run(
    plan: &Plan,
    stage: Stage,
    index: u32,
    progress: &mut dyn FnMut(StageProgress),
) -> Result<()> {
    // A requeued task may begin before its former self has quite ended.
    let _lock = wait_for_lock(&path(plan, stage, index, "lock"), File::lock)?;
    if plan.path(RESULT).exists() {
        return Ok(());
    }
    let mut note = saved_note(plan, stage, index);
    note.restarts += u32::from(note.state == State::Running);
    note.state = State::Running;
    let mut saved_at = Instant::now();
    let save = |note: &mut Note, saved_at: &mut Instant| {
        note.seconds += std::mem::replace(saved_at, Instant::now()).elapsed().as_secs_f64();
        write_json(&path(plan, stage, index, "json"), "task", note)
    };
    save(&mut note, &mut saved_at)?;
    let result = stages::work(plan, stage, index, &mut |at| {
        (note.done, note.total) = (at.done, at.total);
        if saved_at.elapsed() >= NOTE_INTERVAL {
            // A note that cannot be saved is no reason to stop the work.
            let _ = save(&mut note, &mut saved_at);
        }
        progress(at);
    });
    note.state = result.as_ref().map_or_else(|error| State::Failed(error.to_string()), |()| State::Done);
    result.and(save(&mut note, &mut saved_at))
}
