//! Handing a generation's tasks to Slurm: a job array for each stage, each waiting for the one before.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use yomisuji_files::Writer;

use super::plan::{self, Plan};
use super::settings::GenerationSettings;
use crate::error::{Error, Result};
use crate::files::{name_with_warning, try_lock};
use crate::player::Player;
use crate::progress::Stage;

const SCRIPT: &str = include_str!("task.sbatch");

/// How tasks are run on a cluster.
#[derive(Clone, Debug)]
pub struct Cluster {
    /// A program that calls [`run_task`](crate::run_task). It is copied into the generation's folder, so
    /// every node has it and a rebuild changes no queued task.
    pub worker: PathBuf,
    /// The worker's first arguments. The folder, the generation, the stage and the task's index follow them.
    pub worker_args: Vec<OsString>,
    /// More arguments for `sbatch`, such as `--partition=short`.
    pub sbatch_args: Vec<OsString>,
}

/// Submits to Slurm what [`generation`](crate::generation()) would run here, and returns at once with
/// a line for each job. Every node must see `folder` at the same path, with file locks that work.
/// A second call resumes the generation, and is harmless while the first one's jobs still run.
///
/// # Errors
/// If a setting is out of range, the folder cannot be written, or `sbatch` is missing or refuses a job.
#[doc(alias = "sbatch", alias = "slurm")]
pub fn submit(
    first: &Player,
    folder: &Path,
    settings: &GenerationSettings,
    cluster: &Cluster,
) -> Result<String> {
    let _lock = try_lock(&folder.join(plan::RUN_LOCK))?;
    let plan = Plan::make(first, &plan::absolute(folder)?, settings)?;
    let program = install(&plan, cluster)?;

    let (mut queued, mut before) = (format!("generation {}", plan.number), None);
    for stage in Stage::all().filter(|&stage| plan.tasks(stage) > 0) {
        let job = queue(sbatch(&plan, stage, before, cluster, &program)).map_err(|why| {
            let queued = before.map_or(String::new(), |_| format!("\nalready queued: {queued}"));
            Error::Cluster(format!("cannot submit the stage {stage}: {why}{queued}"))
        })?;
        queued += &format!("\n  {stage:8}job {job}, an array of {}", plan.tasks(stage));
        before = Some((stage, job));
    }
    Ok(queued)
}

/// Copies the script and the worker into the generation's folder. Earlier copies that differ stay, since queued tasks
/// may need them.
fn install(plan: &Plan, cluster: &Cluster) -> Result<[PathBuf; 2]> {
    let (files, writer, io) = (plan.path("slurm"), Writer::default(), Error::io(&cluster.worker));
    fs::create_dir_all(&files).map_err(Error::io(&files))?;
    let worker = writer
        .file(files.join("worker"))
        .with_permissions(fs::metadata(&cluster.worker).map_err(&io)?.permissions());
    let script = writer.file(files.join("task.sbatch")).or_free_name().write(SCRIPT.as_bytes())?;
    let worker = worker.or_free_name().write(&fs::read(&cluster.worker).map_err(io)?)?;
    Ok([script, worker].map(name_with_warning))
}

fn sbatch(
    plan: &Plan,
    stage: Stage,
    before: Option<(Stage, u64)>,
    cluster: &Cluster,
    program: &[PathBuf; 2],
) -> Command {
    let (files, mut command) = (plan.path("slurm"), Command::new("sbatch"));
    command.arg("--parsable").arg("--chdir").arg(&files);
    command.arg(format!("--job-name=yomisuji-{}-{stage}", plan.number));
    command.arg(format!("--output={stage}-%a.log"));
    command.arg(format!("--array=0-{}", plan.tasks(stage) - 1));
    command.arg(format!("--cpus-per-task={}", plan.threads(stage)));
    // One lost task of an array should not hold up the rest: each stage checks what it needs, and names
    // what it lacks. But without a trained candidate there is no match to play.
    command.args(before.map(|(stage, job)| {
        format!("--dependency={}:{job}", if stage == Stage::Train { "afterok" } else { "afterany" })
    }));
    command.args(&cluster.sbatch_args).args(program);
    command.args(&cluster.worker_args).arg(&plan.folder).arg(plan.number.to_string()).arg(stage.to_string());
    command
}

/// Runs `sbatch`, and gives the job's number.
fn queue(mut sbatch: Command) -> Result<u64, String> {
    let output = sbatch.output().map_err(|error| format!("cannot start sbatch: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).trim().to_owned());
    }
    // The cluster's name may follow a semicolon, and a site may print lines of its own first.
    let answer = String::from_utf8_lossy(&output.stdout);
    let job = answer.trim().lines().last().and_then(|line| line.split(';').next()?.parse().ok());
    job.ok_or_else(|| format!("sbatch gave no job number, but `{}`", answer.trim()))
}
