//! A network's weights, shared between threads.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};
use std::num::NonZeroU8;
use std::path::Path;
use std::sync::Arc;

use yomisuji_platform::FileStamp;

use crate::nnue::files::{self, Folder, LoadOptions, Report, Setting};
use crate::nnue::weights::Weights;
use crate::{MAX_CENTIPAWNS, NetworkError, NetworkWarning, native};

/// No value of YaneuraOu's is further from 0.
const MAX_VALUE: i32 = 31_753;
/// The worth of a pawn in YaneuraOu's values.
const PAWN: i32 = 90;
const UNNAMED: &str = "unnamed";

/// A loaded network. Clones share its weights. It displays as its architecture.
///
/// ```no_run
/// use yomisuji_board::Cpu;
/// use yomisuji_eval::{Evaluation, Network};
///
/// let network = Network::load("eval")?;
/// println!("loaded {}", network.description());
/// for warning in network.warnings() {
///     println!("warning: {warning}");
/// }
/// let evaluator = Evaluation::new(network, Cpu::best());
/// # Ok::<(), yomisuji_eval::NetworkError>(())
/// ```
#[doc(alias = "NNUE", alias = "SFNN")]
#[derive(Clone)]
pub struct Network {
    pub(crate) weights: Arc<Weights>,
    /// The divisor of the output. Only YaneuraOu's networks have one.
    fv_scale: Option<Setting<NonZeroU8>>,
    /// What the centipawns of such a network are multiplied by, in percent.
    pub(crate) percent: i32,
    name: Arc<str>,
    report: Arc<Report>,
}

impl Network {
    /// Reads a network file of Yomisuji's or YaneuraOu's, or the file `nn.bin` if `path` is a folder.
    ///
    /// A file of YaneuraOu's says neither its scale nor how it chooses a layer stack. Those come from
    /// `eval_options.txt` and `progress.bin` beside it. Show the user the [`description`](Self::description) and
    /// the [`warnings`](Self::warnings), which tell what was found and what was assumed.
    ///
    /// # Errors
    /// If a file cannot be read or is damaged, the network is not supported, or nothing tells how to use it.
    pub fn load(path: impl AsRef<Path>) -> Result<Network, NetworkError> {
        Network::load_with(path, &LoadOptions::default())
    }

    /// Reads a network as [`load`](Self::load) does, with settings that override those in its folder.
    ///
    /// # Errors
    /// As [`load`](Self::load), or if the settings do not suit the network.
    pub fn load_with(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Network, NetworkError> {
        let path = path.as_ref();
        let path = if path.is_dir() { path.join("nn.bin") } else { path.to_owned() };
        let stamp = FileStamp::new(&path);
        let reader = BufReader::with_capacity(1 << 16, File::open(&path)?);
        let network =
            Network::read(reader, Some(stamp), Folder::Disk(path.parent().unwrap_or(&path)), options)?;
        if network.is_outdated() {
            return Err(NetworkError::Changed);
        }
        Ok(network.named(&Network::name_at(&path)))
    }

    /// Reads the bytes of a network file.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        Network::from_files(bytes, &[], &LoadOptions::default())
    }

    /// Reads a network as [`load_with`](Self::load_with) does, but from memory. `beside` has the name and the bytes
    /// of each other file of the network's folder.
    ///
    /// # Errors
    /// As [`load_with`](Self::load_with).
    pub fn from_files(
        bytes: &[u8],
        beside: &[(&str, &[u8])],
        options: &LoadOptions,
    ) -> Result<Network, NetworkError> {
        Network::read(Cursor::new(bytes), None, Folder::Memory(beside), options)
    }

    fn read(
        mut reader: impl Read + Seek,
        stamp: Option<FileStamp>,
        folder: Folder<'_>,
        options: &LoadOptions,
    ) -> Result<Network, NetworkError> {
        let (length, mut magic) = (reader.seek(SeekFrom::End(0))?, [0; 4]);
        reader.rewind()?;
        if length >= magic.len() as u64 {
            reader.read_exact(&mut magic)?;
        }
        let mut report = Report { stamps: Vec::from_iter(stamp), ..Report::default() };
        let (weights, fv_scale) = if magic == native::MAGIC {
            (native::fold(&native::read(reader, length)?)?, None)
        } else {
            let version = u32::from_le_bytes(magic);
            let (weights, fv_scale) =
                files::read(version, &mut reader, length, folder, options, &mut report)?;
            (weights, Some(fv_scale))
        };
        Ok(Network {
            weights: Arc::new(weights),
            fv_scale,
            percent: 100,
            name: UNNAMED.into(),
            report: Arc::new(report),
        })
    }

    /// What a network at `path` is called: the name of its file without the extension or, for `nn.bin`, of its folder.
    pub fn name_at(path: &Path) -> String {
        let path = if path.is_dir() { path.join("nn.bin") } else { path.to_owned() };
        let name = match path.file_stem().unwrap_or_default().to_string_lossy() {
            stem if stem.eq_ignore_ascii_case("nn") => Folder::Disk(path.parent().unwrap_or(&path)).name(),
            stem => stem.trim_end_matches(".nn").to_owned(),
        };
        if name.is_empty() { UNNAMED.to_owned() } else { name }
    }

    /// What results call the network. One that was loaded from a path is [named after it](Self::name_at).
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Gives the network another name.
    #[must_use]
    pub fn named(self, name: &str) -> Network {
        Network { name: name.into(), ..self }
    }

    /// Makes the network [outdated](Self::is_outdated) once a further file changes, such as the archive that it came in.
    #[must_use]
    pub fn watching(mut self, file: FileStamp) -> Network {
        Arc::make_mut(&mut self.report).stamps.push(file);
        self
    }

    /// Describes the architecture, the settings in use and the source of each, in one line of ASCII. For example:
    /// `SFNN HalfKA2 1024-7-64, 9 stacks by k3k3 (from the file's header), FV_SCALE 40 (from eval_options.txt)`.
    pub fn description(&self) -> String {
        let stacks = self.report.stacks.map(|(count, rule)| format!(", {count} stacks by {rule}"));
        let scale = self.fv_scale.map(|setting| format!(", FV_SCALE {setting}"));
        format!("{self}{}{}", stacks.unwrap_or_default(), scale.unwrap_or_default())
    }

    /// The warnings about what did not agree in the network's files, and what had to be assumed.
    pub fn warnings(&self) -> &[NetworkWarning] {
        &self.report.warnings
    }

    /// The name and value of each option in `eval_options.txt` that is meant for the engine, such as `Threads`.
    pub fn engine_options(&self) -> &[(String, String)] {
        &self.report.engine_options
    }

    /// Whether the network's file, or a file of its settings, has been saved, created or removed since it was loaded.
    /// A loaded network never changes: load it again to get the new one.
    pub fn is_outdated(&self) -> bool {
        self.report.stamps.iter().any(FileStamp::is_outdated)
    }

    /// Whether the network is one of YaneuraOu's.
    #[inline(always)]
    pub(crate) fn has_fv_scale(&self) -> bool {
        self.fv_scale.is_some()
    }

    /// Converts an output to the network's own units.
    #[inline(always)]
    pub(crate) fn value(&self, output: i32) -> i32 {
        self.fv_scale
            .map_or(output, |scale| (output / i32::from(scale.value.get())).clamp(-MAX_VALUE, MAX_VALUE))
    }

    #[inline(always)]
    pub(crate) fn centipawns(&self, output: i32) -> i32 {
        let centipawns = if self.has_fv_scale() { self.value(output) * self.percent / PAWN } else { output };
        centipawns.clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS)
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.weights.name)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
