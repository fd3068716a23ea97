//! Where `--kif` writes.

use std::path::{Path, PathBuf};

use anyhow::Result;
use yomisuji_files::{Placement, Seal, Writer};
use yomisuji_mate::{Problem, Report};
use yomisuji_record::Record;

use super::kif;
use crate::input::Input;
use crate::output::{Destination, settle_folder, subject_of};

pub struct Output {
    path: PathBuf,
    is_folder: bool,
    writer: Writer,
}

impl Output {
    pub fn new(path: &Path, is_collection: bool, inputs: &[Input]) -> Result<Output> {
        let is_folder = settle_folder(path, "kif", is_collection)?;
        let writer = Writer::reading(inputs.iter().map(|input| input.path.as_path())).without_sync();
        Ok(Output { path: path.to_owned(), is_folder, writer })
    }

    /// Checks that a problem's file can and may be written, and returns the function that writes its report. That
    /// function gives the file's name, or `None` if there is no answer to write.
    pub fn prepare(
        &self,
        stem: &str,
        problem: &Problem,
        source: Record,
    ) -> Result<impl FnOnce(&Report) -> Result<Option<PathBuf>>> {
        let destination = match self.is_folder {
            true => Destination::Derived(self.path.join(format!("{stem}.mate.kif"))),
            false => Destination::Named(self.path.clone()),
        };
        // One record holds other problems at other plies, and for the other side.
        let subject =
            format!("{} {:?} {}", problem.position().to_sfen(), problem.attacker(), subject_of(&source));
        let seal = Seal::new(Placement::Kif, [subject]);
        destination.check(&self.writer, &seal)?;
        Ok(move |report: &Report| {
            let record = kif::record(&source, report)?;
            record.map(|record| destination.write_kif(&self.writer, seal, &record)).transpose()
        })
    }
}
