//! Where the files of a review go. All of it is settled before the search, so that no work is wasted.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::Result;
use yomisuji_files::{Placement, Seal, Writer};
use yomisuji_record::Record;

use crate::input::{as_file, is_stdin};
use crate::output::{Destination, make_folder, settle_folder, subject_of};

/// An option such as `--html`: absent, given alone, or given a path.
pub type Target = Option<Option<PathBuf>>;

/// The files to write for one game.
pub struct Files {
    pub page: Option<Destination>,
    pub kif: Option<Destination>,
}

/// Where the outputs of one kind go.
enum Place {
    /// `--html=FILE`
    File(PathBuf),
    /// `--html=DIR`: `DIR/NAME.html`
    Folder(PathBuf),
    /// `NAME.review.html`, in the folder of `--output` or else beside the input.
    Marked(Option<PathBuf>),
}

/// Gives each game the names of its files.
pub struct Plan {
    page: Option<Place>,
    kif: Option<Place>,
    /// How many inputs have each name, less its extension.
    stems: HashMap<OsString, usize>,
}

impl Plan {
    /// It refuses a bad path of an option at once, before any input is waited for.
    pub fn new(inputs: &[PathBuf], html: &Target, kif: &Target, folder: Option<&Path>) -> Result<Plan> {
        let mut stems = HashMap::new();
        inputs.iter().for_each(|input| *stems.entry(name_of(input, false).into()).or_default() += 1);
        folder.map(make_folder).transpose()?;
        let place = |target: &Target, option| -> Result<Option<Place>> {
            Ok(match target {
                None => None,
                Some(None) => Some(Place::Marked(folder.map(Path::to_owned))),
                Some(Some(path)) if settle_folder(path, option, inputs.len() > 1)? => {
                    Some(Place::Folder(path.clone()))
                }
                Some(Some(path)) => Some(Place::File(path.clone())),
            })
        };
        Ok(Plan { page: place(html, "html")?, kif: place(kif, "kif")?, stems })
    }

    /// The files of a game of an input. It fails if one of them could not be written.
    pub fn files(
        &self,
        input: &Path,
        number: Option<usize>,
        record: Option<&Record>,
        writer: &Writer,
    ) -> Result<Files> {
        let file = |place: &Option<Place>, extension, placement| -> Result<_> {
            let file = place.as_ref().map(|place| self.destination(place, extension, input, number));
            // A game that cannot be read is reported in its turn.
            if let (Some(file), Some(record)) = (&file, record) {
                file.check(writer, &Seal::new(placement, [subject_of(record)]))?;
            }
            Ok(file)
        };
        Ok(Files {
            page: file(&self.page, "html", Placement::Html)?,
            kif: file(&self.kif, "kif", Placement::Kif)?,
        })
    }

    /// The folder of `--output`, if the pages go there.
    pub fn shelf(&self) -> Option<&Path> {
        if let Some(Place::Marked(folder)) = &self.page { folder.as_deref() } else { None }
    }

    fn destination(
        &self,
        place: &Place,
        extension: &str,
        input: &Path,
        number: Option<usize>,
    ) -> Destination {
        // An empty extension adds nothing.
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        // `game.kif` and `game.csa` are told apart by keeping their extensions.
        let name =
            Path::new(name_of(input, self.stems[name_of(input, false)] > 1)).with_added_extension(&number);
        match place {
            Place::File(path) if number.is_empty() => Destination::Named(path.clone()),
            Place::File(path) => Destination::Named(
                path.with_extension(number).with_added_extension(path.extension().unwrap_or_default()),
            ),
            Place::Folder(folder) => Destination::Derived(folder.join(name).with_added_extension(extension)),
            Place::Marked(folder) => {
                let path = folder
                    .as_deref()
                    .or(as_file(input).and_then(Path::parent))
                    .unwrap_or(Path::new(""))
                    .join(name);
                Destination::Derived(path.with_added_extension("review").with_added_extension(extension))
            }
        }
    }
}

fn name_of(input: &Path, with_extension: bool) -> &OsStr {
    let name = if with_extension { input.file_name() } else { input.file_stem() };
    as_file(input).and(name).unwrap_or(OsStr::new(if is_stdin(input) { "stdin" } else { "record" }))
}
