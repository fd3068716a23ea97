//! A Slurm of one node on 127.0.0.1, with all its files in one folder.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use yomisuji_files::Writer;

use crate::workspace;

const CONFIGURATION: &str = include_str!("slurm.conf");
/// The environment variables that Slurm reads begin with these.
const VARIABLES: [&str; 5] = ["SLURM", "SBATCH_", "SQUEUE_", "SCANCEL_", "SINFO_"];
const TIMEOUT: Duration = Duration::from_secs(900);
const FAREWELL: Duration = Duration::from_secs(20);

/// Dropping it cancels its jobs and ends its daemons.
pub struct Daemons {
    configuration: PathBuf,
    processes: Vec<(&'static str, Child)>,
}

impl Daemons {
    pub fn start(folder: &Path) -> Result<Daemons> {
        let ask = |program, flag| workspace::output(Command::new(program).arg(flag));
        let [controller, node] = [TcpListener::bind("127.0.0.1:0")?, TcpListener::bind("127.0.0.1:0")?];
        let text = CONFIGURATION
            .replace("{host}", &ask("hostname", "-s")?)
            .replace("{user}", &ask("id", "-un")?)
            .replace("{controller_port}", &controller.local_addr()?.port().to_string())
            .replace("{node_port}", &node.local_addr()?.port().to_string())
            .replace("{folder}", &folder.to_string_lossy());
        drop((controller, node));
        let mut daemons = Daemons { configuration: folder.join("slurm.conf"), processes: Vec::new() };
        ["state", "spool"].iter().try_for_each(|name| fs::create_dir_all(folder.join(name)))?;
        Writer::default().file(&daemons.configuration).write(text.as_bytes())?;
        for name in ["slurmctld", "slurmd"] {
            let log = File::create_new(folder.join(name).with_extension("log"))?;
            let started = daemons.command(name).arg("-D").stdout(log.try_clone()?).stderr(log).spawn();
            let advice =
                || format!("cannot start {name}: on Debian, install slurmctld, slurmd and slurm-client");
            daemons.processes.push((name, started.with_context(advice)?));
        }
        daemons.wait_until("the node is up", |slurm| {
            Ok(slurm.ask("sinfo -h -o %t").is_ok_and(|state| state == "idle"))
        })?;
        Ok(daemons)
    }

    /// A command that knows of no other Slurm than this.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        for (name, _) in std::env::vars_os() {
            if VARIABLES.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
                command.env_remove(name);
            }
        }
        command.env("SLURM_CONF", &self.configuration);
        command
    }

    /// Runs one of Slurm's commands, whose words hold no spaces, and gives its output.
    pub fn ask(&self, line: &str) -> Result<String> {
        let mut words = line.split(' ');
        workspace::output(self.command(words.next().unwrap_or_default()).args(words))
    }

    pub fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&Daemons) -> Result<bool>) -> Result<()> {
        let started = Instant::now();
        loop {
            thread::sleep(Duration::from_millis(200));
            for (name, process) in &mut self.processes {
                ensure!(process.try_wait()?.is_none(), "{name} has ended before {what}: see {name}.log");
            }
            if holds(self)? {
                return Ok(());
            }
            ensure!(started.elapsed() < TIMEOUT, "gave up waiting until {what}");
        }
    }
}

impl Drop for Daemons {
    fn drop(&mut self) {
        // Each step fails harmlessly if a daemon is gone already. A job would outlive its node's daemon.
        let asked = Instant::now();
        if self.ask("scancel --partition=trial").is_ok() {
            while asked.elapsed() < FAREWELL && self.ask("squeue -h").is_ok_and(|jobs| !jobs.is_empty()) {
                thread::sleep(Duration::from_millis(200));
            }
        }
        for (_, process) in &mut self.processes {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}
