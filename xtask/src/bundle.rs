//! The network that a release or the site ships with, and the gate that it must pass first.

use std::fs;
use std::io::{Cursor, Write};
use std::num::NonZeroU8;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use yomisuji_board::{Cpu, Position};
use yomisuji_eval::{Evaluation, LoadOptions, Network};
use yomisuji_files::Writer;
use yomisuji_networks::{Credit, Package, Release, Store};
use yomisuji_train::{DuelSettings, duel_evaluations};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::notices;
use crate::train::bar::watcher;

/// The file of the notice, in the network's folder.
const NOTICE: &str = "LICENSE.txt";

/// Which network to bundle.
#[derive(clap::Args)]
#[group(id = "bundle")]
#[command(next_help_heading = "Bundled network")]
pub struct Args {
    /// Bundle this network if it passes the gate: micro or mini, which is downloaded, or a path
    #[arg(long, value_name = "NETWORK")]
    network: Option<PathBuf>,
    /// Download it from this address instead: that of the archive, or of its folder
    #[arg(long, value_name = "URL", requires = "network")]
    mirror: Option<String>,
    /// The text of its licence, which a path needs
    #[arg(long, value_name = "FILE", requires = "network")]
    notice: Option<PathBuf>,
    /// YaneuraOu's static value of the start position with it, which is needed unless it is micro
    #[arg(long, value_name = "N", requires = "network", allow_negative_numbers = true)]
    start_value: Option<i32>,
    /// Its FV_SCALE, if its files do not give that
    #[arg(long, value_name = "N", requires = "network")]
    fv_scale: Option<NonZeroU8>,
    /// How many openings it plays against the built-in network, each with both colours
    #[arg(long, value_name = "N", default_value_t = 100)]
    gate_pairs: u32,
    /// The nodes for each move of that match
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    gate_nodes: u64,
}

/// A network that has passed the gate, with its notice.
pub struct Bundle {
    package: Package,
    notice: String,
}

impl Args {
    /// Downloads or reads the network, if one is asked for, and puts it through the gate.
    pub fn prepare(&self) -> Result<Option<Bundle>> {
        let Some(network) = &self.network else { return Ok(None) };
        self.bundle(network).map(Some).with_context(|| format!("cannot bundle {}", network.display()))
    }

    fn bundle(&self, network: &Path) -> Result<Bundle> {
        let release = network.to_str().filter(|_| !network.exists()).and_then(Release::named);
        let start_value = release.as_ref().and_then(|release| release.start_value).or(self.start_value);
        let start_value = start_value.context("the gate needs its --start-value")?;
        let mut package = match (release, &self.mirror) {
            (Some(release), Some(mirror)) => release.mirrored(mirror).fetch(|_, _| {})?,
            (Some(release), None) => release.fetch(|_, _| {})?,
            (None, _) => Package::read(network)?,
        };
        package.manifest.fv_scale = self.fv_scale.or(package.manifest.fv_scale);
        let notice = match (&self.notice, &package.manifest.credit) {
            (Some(path), _) => fs::read_to_string(path).with_context(|| path.display().to_string())?,
            (None, Some(Credit { title, author, year, licence, page })) if licence == "MIT" => {
                format!("{title}\n{page}\n\n{}\n", notices::mit(&format!("{year} {author}"))?)
            }
            (None, _) => bail!("give the text of its licence with --notice"),
        };
        let mut games = DuelSettings::default();
        (games.pairs, games.nodes) = (self.gate_pairs, self.gate_nodes);
        gate(package.load(&LoadOptions::default())?, start_value, Evaluation::default(), &games)?;
        Ok(Bundle { package, notice })
    }
}

/// The network must load with no warning, give the known value on every kernel, and beat `holder`. The match is
/// limited by nodes, so its result is the same on every machine.
fn gate(network: Network, start_value: i32, holder: Evaluation, games: &DuelSettings) -> Result<()> {
    println!("{}: {}", network.name(), network.description());
    if let Some(warning) = yomisuji_usi::network_warnings(&network).first() {
        bail!("it loads with a warning: {warning}");
    }
    for cpu in Cpu::available() {
        let value = Evaluation::new(network.clone(), cpu).raw_value(&Position::startpos());
        ensure!(
            value == start_value,
            "it gives the start position {value} on {}, not {start_value}",
            cpu.kernel()
        );
    }
    let opponent = holder.name().to_owned();
    let result = duel_evaluations([Evaluation::new(network, Cpu::best()), holder], games, watcher())?;
    println!("against {opponent}, at {} nodes: {result}", games.nodes);
    ensure!(result.score() > 0.5, "it does not win the match");
    Ok(())
}

impl Bundle {
    /// Writes the network where the executable in `folder` finds it.
    pub fn put_beside_executable(&self, folder: &Path) -> Result<()> {
        Store::at(folder).add(&self.package)?;
        let path = folder.join(Store::FOLDER).join(self.name()).join(NOTICE);
        Writer::default().file(path).write(self.notice().as_bytes())?;
        Ok(())
    }

    /// What the network is called.
    pub fn name(&self) -> &str {
        &self.package.name
    }

    /// Whose network it is, and the text of its licence.
    pub fn notice(&self) -> &str {
        &self.notice
    }

    /// The network and its notice as one archive, for a browser.
    pub fn zip(&self) -> Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
            archive.start_file(name, SimpleFileOptions::default())?;
            Ok(archive.write_all(bytes)?)
        };
        self.package.for_each_file(&mut add)?;
        add(NOTICE, self.notice.as_bytes())?;
        Ok(archive.finish()?.into_inner())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace;

    #[test]
    fn the_gate_passes_only_a_winner_with_the_known_value() {
        let mut games = DuelSettings::default();
        (games.pairs, games.nodes) = (4, 200);
        let verdict = |path: &str, error: i32, holder| {
            let network = Network::load(workspace::root().join(path)).unwrap();
            let value = Evaluation::new(network.clone(), Cpu::best()).raw_value(&Position::startpos());
            gate(network, value + error, holder, &games).map_err(|error| error.to_string())
        };
        let (strong, weak) = ("crates/eval/network/yomisuji.ynn", "crates/train/tests/stored/v1/net.ynn");
        assert_eq!(verdict(strong, 0, Evaluation::handwritten()), Ok(()));
        assert!(verdict(strong, 1, Evaluation::handwritten()).unwrap_err().contains("start position"));
        assert_eq!(verdict(weak, 0, Evaluation::default()).unwrap_err(), "it does not win the match");
    }

    #[test]
    fn a_bundle_loads_from_its_folder_and_from_its_zip() {
        let package = Package::read(&workspace::root().join("crates/train/tests/stored/v1/net.ynn")).unwrap();
        let (bundle, folder) = (Bundle { package, notice: "Ours".into() }, tempfile::tempdir().unwrap());
        bundle.put_beside_executable(folder.path()).unwrap();
        let entry = Store::at(folder.path()).find("net").unwrap();
        assert_eq!(fs::read_to_string(entry.folder.join(NOTICE)).unwrap(), "Ours");
        let zipped = Package::from_files(&[("net.zip", &bundle.zip().unwrap())]).unwrap();
        assert!(zipped == bundle.package && Package::read(&entry.folder).unwrap() == bundle.package);
    }
}
