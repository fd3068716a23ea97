//! What a network's file does not say, from the caller or from `eval_options.txt`.

use std::fmt;
use std::num::NonZeroU8;

use yomisuji_platform::FileStamp;

use super::folder::Folder;
use crate::NetworkError;
use crate::nnue::stacks::{Progress, StackRule};

const OPTIONS_FILE: &str = "eval_options.txt";
const MAX_OPTIONS_BYTES: usize = 1 << 16;
const DEFAULT_FV_SCALE: NonZeroU8 = NonZeroU8::new(16).unwrap();

/// Settings for one of YaneuraOu's networks. Each wins over the network's folder, and a network that has no use for
/// it ignores it.
///
/// ```no_run
/// use std::num::NonZeroU8;
///
/// use yomisuji_eval::{LoadOptions, Network};
///
/// let mut options = LoadOptions::default();
/// options.fv_scale = NonZeroU8::new(28);
/// options.stack_rule = Some("progress8ek".parse()?);
/// let network = Network::load_with("eval", &options)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// What the output is divided by: the option `FV_SCALE`.
    pub fv_scale: Option<NonZeroU8>,
    /// How a layer stack is chosen: the option `LS_BUCKET_MODE`.
    pub stack_rule: Option<StackRule>,
}

/// Where a setting came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Caller,
    OptionsFile,
    ProgressFile,
    Header,
    FolderName,
    Default,
    Assumed,
}

#[derive(Clone, Copy)]
pub(crate) struct Setting<T> {
    pub(crate) value: T,
    pub(crate) source: Source,
}

impl<T: fmt::Display> fmt::Display for Setting<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = match self.source {
            Source::Caller => "as set",
            Source::OptionsFile => "from eval_options.txt",
            Source::ProgressFile => "from the progress file",
            Source::Header => "from the file's header",
            Source::FolderName => "from the folder's name",
            Source::Default => "the default",
            Source::Assumed => "assumed",
        };
        write!(f, "{} ({source})", self.value)
    }
}

/// What loading has to tell the user.
#[derive(Default)]
pub(crate) struct Report {
    /// The number of layer stacks and their rule, if there are several.
    pub(crate) stacks: Option<(usize, Setting<StackRule>)>,
    pub(crate) warnings: Vec<String>,
    pub(crate) engine_options: Vec<(String, String)>,
    /// The files on disk that decided the network, or would have if they had been there.
    pub(crate) stamps: Vec<FileStamp>,
}

pub(super) struct Settings<'a> {
    pub(super) folder: Folder<'a>,
    pub(super) fv_scale: Setting<NonZeroU8>,
    pub(super) stack_rule: Option<Setting<StackRule>>,
    progress_file: String,
}

impl<'a> Settings<'a> {
    pub(super) fn read(
        folder: Folder<'a>,
        options: &LoadOptions,
        report: &mut Report,
    ) -> Result<Settings<'a>, NetworkError> {
        let mut settings = Settings {
            folder,
            fv_scale: match options.fv_scale {
                Some(value) => Setting { value, source: Source::Caller },
                None => Setting { value: DEFAULT_FV_SCALE, source: Source::Default },
            },
            stack_rule: options.stack_rule.map(|value| Setting { value, source: Source::Caller }),
            progress_file: "progress.bin".into(),
        };
        report.stamps.extend(folder.stamp(OPTIONS_FILE));
        let bytes = folder.read(OPTIONS_FILE, MAX_OPTIONS_BYTES)?.unwrap_or_default();
        for (name, value) in encoding_rs::UTF_8.decode(&bytes).0.split(['\n', '\r']).filter_map(parse_option)
        {
            let bad = |expected: &dyn fmt::Display| {
                NetworkError::Settings(format!(
                    "{OPTIONS_FILE}: {name} is \"{}\": {expected}",
                    value.escape_default()
                ))
            };
            let source = Source::OptionsFile;
            match name.to_ascii_uppercase().as_str() {
                "FV_SCALE" if options.fv_scale.is_none() => {
                    settings.fv_scale = Setting {
                        value: value.parse().map_err(|_| bad(&"not a whole number from 1 to 255"))?,
                        source,
                    };
                }
                "LS_BUCKET_MODE" if options.stack_rule.is_none() => {
                    let rule = (!value.eq_ignore_ascii_case("auto")).then(|| value.parse()).transpose();
                    settings.stack_rule =
                        rule.map_err(|error| bad(&error))?.map(|value| Setting { value, source });
                }
                "LS_PROGRESS_COEFF" => settings.progress_file = value.into(),
                "FV_SCALE" | "LS_BUCKET_MODE" => {}
                _ => report.engine_options.push((name.into(), value.into())),
            }
        }
        report.stamps.extend(folder.stamp(&settings.progress_file));
        Ok(settings)
    }

    pub(super) fn has_progress(&self) -> bool {
        self.folder.has(&self.progress_file)
    }

    pub(super) fn lacks_progress(&self) -> NetworkError {
        let name = self.progress_file.escape_default();
        NetworkError::Settings(format!(
            "its layer stacks are chosen by progress, but there is no {name} beside it"
        ))
    }

    /// The table beside the network: 64-bit floating-point numbers, with no header and no bias.
    pub(super) fn read_progress(&self) -> Result<Progress, NetworkError> {
        let size = Progress::LEN * size_of::<f64>();
        let bytes = self.folder.read(&self.progress_file, size)?.ok_or_else(|| self.lacks_progress())?;
        let weights = Vec::from_iter(bytes.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)));
        let flaw = if bytes.len() != size {
            format!("it has {} bytes, and a progress table has {size}", bytes.len())
        } else if !weights.iter().all(|weight| weight.is_finite()) {
            "a weight is not a number".into()
        } else {
            return Ok(Progress::new(0, weights.into_iter().map(Progress::quantize).collect()));
        };
        Err(NetworkError::Damaged(format!("{}: {flaw}", self.progress_file.escape_default())))
    }
}

/// The name and value in `NAME VALUE`, `NAME=VALUE`, or `option name NAME type TYPE default VALUE ...`.
fn parse_option(line: &str) -> Option<(&str, &str)> {
    let words =
        Vec::from_iter(line.split(|c: char| c.is_whitespace() || c == '=').filter(|word| !word.is_empty()));
    let after = |key: &str| words.iter().skip_while(|&&word| word != key).nth(1).copied();
    match words[..] {
        ["option", ..] => Some((after("name")?, after("default").unwrap_or_default())),
        [name, ..] if name.starts_with(|c: char| c.is_ascii_alphabetic()) => {
            Some((name, words.get(1).copied().unwrap_or_default()))
        }
        _ => None,
    }
}
