//! A small generation on a real Slurm, checked against the same one with no scheduler.

mod daemons;

use std::env;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use self::daemons::Daemons;
use crate::workspace;

/// Every stage but rescoring, with tasks that last long enough to be caught at play.
const GENERATION: &str = "--tasks 8 --threads 1 --new-starts 8 --start-nodes 300 --games 320 --nodes 300 \
    --positions 50000 --rate 0.002 --batch 256 --width 32 --factors kind,piece --pairs 8 --match-nodes 100";
/// The shard of the first task of self-play.
const FIRST_SHARD: &str = "000/1000000-00000.shard";
/// More than a shard's header.
const A_GAME: u64 = 100;

/// Runs a generation of eight tasks on daemons of its own, kills and requeues one task in mid-play, and
/// checks that the games and the network are those of the same generation run here. Any user of this
/// machine can reach the daemons while they run.
#[derive(clap::Args)]
pub struct Args {
    /// A new folder in which to keep the logs and both generations [default: a temporary one]
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = path::absolute(args.keep.unwrap_or(scratch.path().join("trial")))?;
    fs::create_dir(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let (on_slurm, here) = (folder.join("on-slurm"), folder.join("here"));
    run_on_slurm(&mut Daemons::start(&folder)?, &on_slurm)?;

    let status = yomisuji_train::status(&on_slurm)?;
    println!("{status}");
    ensure!(status.results.len() == 1, "the generation has not finished");
    ensure!(
        status.failures == ["play 0: killed and begun again (1 in all)"],
        "only one task should have been killed"
    );

    train(Command::new(env::current_exe()?), &["generation"], &here)?;
    let games = [games(&on_slurm)?, games(&here)?];
    ensure!(games[0] == games[1], "the games differ from those played with no scheduler");
    let networks = [&on_slurm, &here].map(|folder| fs::read(folder.join("000/candidate.ynn")).ok());
    ensure!(networks[0].is_some() && networks[0] == networks[1], "the networks differ");
    println!("The games and the network are those of the same generation with no scheduler.");
    Ok(())
}

fn run_on_slurm(slurm: &mut Daemons, folder: &Path) -> Result<()> {
    let submit = ["submit", "--partition", "trial", "--time", "10"];
    println!("{}", train(slurm.command(env::current_exe()?), &submit, folder)?);
    let array = slurm.ask("squeue -h -o %F --name=yomisuji-0-play")?;
    let task = format!("{}_0", array.lines().next().context("self-play is not queued")?);

    let is_playing =
        |_: &Daemons| Ok(folder.join(FIRST_SHARD).metadata().is_ok_and(|shard| shard.len() > A_GAME));
    slurm.wait_until("the first game is played", is_playing)?;
    slurm.ask(&format!("scontrol requeue {task}"))?;
    println!("killed and requeued {task}");
    // Slurm would hold it back for two minutes.
    slurm.wait_until("it is pending", |slurm| {
        Ok(slurm.ask(&format!("squeue -h -o %T -j {task}"))? == "PENDING")
    })?;
    slurm.ask(&format!("scontrol update JobId={task} StartTime=now"))?;
    slurm.wait_until("all jobs have ended", |slurm| Ok(slurm.ask("squeue -h")?.is_empty()))
}

fn train(mut xtask: Command, command: &[&str], folder: &Path) -> Result<String> {
    workspace::output(xtask.arg("train").args(command).arg(folder).args(GENERATION.split_whitespace()))
}

/// Every position of a folder's games, with its move, its score and its result.
fn games(folder: &Path) -> Result<Vec<u8>> {
    let file = folder.with_extension("psv");
    yomisuji_train::export_psv(&[folder.to_owned()], &file)?;
    Ok(fs::read(file)?)
}
