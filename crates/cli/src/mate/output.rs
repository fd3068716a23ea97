//! Where `--kif` writes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use yomisuji_files::{Placement, Seal, Writer};
use yomisuji_mate::{Problem, Report};
use yomisuji_record::Record;

use super::kif;
use crate::output::{Destination, settle_folder, subject_of};

pub struct Output {
    path: PathBuf,
    is_folder: bool,
    writer: Writer,
}

/// The file for one problem's solution.
pub struct SolutionFile<'a> {
    writer: &'a Writer,
    destination: Destination,
    seal: Seal,
}

impl Output {
    pub fn new<'a>(
        path: &Path,
        is_collection: bool,
        inputs: impl Iterator<Item = &'a Path>,
    ) -> Result<Output> {
        let is_folder = settle_folder(path, "kif", is_collection)?;
        Ok(Output { path: path.to_owned(), is_folder, writer: Writer::reading(inputs).without_sync() })
    }

    /// The file for a problem, if it can and may be written.
    pub fn file(&self, stem: &str, problem: &Problem, source: &Record) -> Result<SolutionFile<'_>> {
        let destination = match self.is_folder {
            true => Destination::Derived(self.path.join(format!("{stem}.mate.kif"))),
            false => Destination::Named(self.path.clone()),
        };
        // One record holds other problems at other plies, and for the other side.
        let subject =
            format!("{} {:?} {}", problem.position().to_sfen(), problem.attacker(), subject_of(source));
        let seal = Seal::new(Placement::Kif, [subject]);
        destination.check(&self.writer, &seal)?;
        Ok(SolutionFile { writer: &self.writer, destination, seal })
    }
}

impl SolutionFile<'_> {
    /// Writes the solution, and gives the file's name. There is none if there is no answer.
    pub fn write(self, source: &Record, report: &Report) -> Result<Option<PathBuf>> {
        let record = kif::record(source, report)?;
        record.map(|record| self.destination.write_kif(self.writer, self.seal, &record)).transpose()
    }
}
