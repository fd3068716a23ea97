//! `cargo xtask train submit`: a generation on Slurm.

use std::env;
use std::ffi::OsString;

use anyhow::Result;
use yomisuji_train::Cluster;

use super::options::GenerationOptions;

#[derive(clap::Args)]
#[command(mut_arg("threads", |threads| threads.default_value("1").help("How many processors each task asks for")))]
pub struct Args {
    #[command(flatten)]
    generation: GenerationOptions,
    /// The partition for every job
    #[arg(long, help_heading = "Slurm")]
    partition: Option<String>,
    /// The account to charge
    #[arg(long, help_heading = "Slurm")]
    account: Option<String>,
    /// The time limit of each task, as sbatch takes it
    #[arg(long, help_heading = "Slurm")]
    time: Option<String>,
    /// Any other argument for sbatch, such as --sbatch=--mem=4G
    #[arg(long, value_name = "ARG", allow_hyphen_values = true, help_heading = "Slurm")]
    sbatch: Vec<OsString>,
    /// How many processors training asks for [default: as --threads]
    #[arg(long, value_name = "N", help_heading = "Slurm")]
    fit_threads: Option<usize>,
}

pub fn run(Args { generation, partition, account, time, sbatch, fit_threads }: Args) -> Result<()> {
    let (first, folder, mut settings) = generation.read()?;
    settings.fit.threads = fit_threads.unwrap_or(settings.fit.threads);
    let named = [("partition", partition), ("account", account), ("time", time)];
    let named = named.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value?).into()));
    let cluster = Cluster {
        worker: env::current_exe()?,
        worker_args: vec!["train".into(), "task".into()],
        sbatch_args: named.chain(sbatch).collect(),
    };
    println!("{}", yomisuji_train::submit(&first, &folder, &settings, &cluster)?);
    Ok(())
}
