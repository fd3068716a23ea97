//! What a network's file does not say, from the caller or from `eval_options.txt`.

use std::fmt;
use std::num::NonZeroU8;

use yomisuji_platform::FileStamp;

use super::folder::Folder;
use crate::nnue::stacks::{Progress, StackRule};
use crate::options::{self, Expected, OptionError};
use crate::{NetworkWarning, SettingsError};

const OPTIONS_FILE: &str = "eval_options.txt";
pub(crate) const PROGRESS_BYTES: usize = Progress::LEN * size_of::<f64>();
const DEFAULT_FV_SCALE: NonZeroU8 = NonZeroU8::new(16).unwrap();

/// Settings for one of YaneuraOu's networks. Each overrides the setting in the network's folder. A network ignores
/// a setting that it has no use for.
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
    /// The divisor of the network's output, which USI calls `FV_SCALE`.
    pub fv_scale: Option<NonZeroU8>,
    /// The rule that chooses a layer stack, which USI calls `LS_BUCKET_MODE`.
    pub stack_rule: Option<StackRule>,
    /// The name of the archive or folder that the network was published in, which may tell its architecture. It
    /// stands in for the name of the folder that the network is in now.
    pub origin: Option<String>,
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
#[derive(Clone, Default)]
pub(crate) struct Report {
    /// The number of layer stacks and their rule, if there are several.
    pub(crate) stacks: Option<(usize, Setting<StackRule>)>,
    pub(crate) warnings: Vec<NetworkWarning>,
    pub(crate) engine_options: Vec<(String, String)>,
    /// The files on disk that decided the network, or would have if they had been there.
    pub(crate) stamps: Vec<FileStamp>,
}

pub(super) struct Settings<'a> {
    folder: Folder<'a>,
    pub(super) folder_name: String,
    pub(super) fv_scale: Setting<NonZeroU8>,
    pub(super) stack_rule: Option<Setting<StackRule>>,
    progress_file: String,
}

impl<'a> Settings<'a> {
    pub(super) fn read(
        folder: Folder<'a>,
        options: &LoadOptions,
        report: &mut Report,
    ) -> Result<Settings<'a>, SettingsError> {
        let mut settings = Settings {
            folder,
            folder_name: options.origin.clone().unwrap_or_else(|| folder.name()),
            fv_scale: match options.fv_scale {
                Some(value) => Setting { value, source: Source::Caller },
                None => Setting { value: DEFAULT_FV_SCALE, source: Source::Default },
            },
            stack_rule: options.stack_rule.map(|value| Setting { value, source: Source::Caller }),
            progress_file: "progress.bin".into(),
        };
        report.stamps.extend(folder.stamp(OPTIONS_FILE));
        let bytes = folder.read(OPTIONS_FILE, options::MAX_BYTES)?.unwrap_or_default();
        for (name, value) in options::read(&bytes) {
            let bad = |expected| {
                SettingsError::Option(OptionError::Value {
                    name: name.clone(),
                    value: value.clone(),
                    expected,
                })
            };
            let source = Source::OptionsFile;
            match name.to_ascii_uppercase().as_str() {
                "FV_SCALE" if options.fv_scale.is_none() => {
                    settings.fv_scale =
                        Setting { value: value.parse().map_err(|_| bad(Expected::Number(1..=255)))?, source };
                }
                "LS_BUCKET_MODE" if options.stack_rule.is_none() => {
                    let rule = (!value.eq_ignore_ascii_case("auto")).then(|| value.parse()).transpose();
                    settings.stack_rule =
                        rule.map_err(|_| bad(Expected::StackRule))?.map(|value| Setting { value, source });
                }
                "LS_PROGRESS_COEFF" => settings.progress_file = value,
                "FV_SCALE" | "LS_BUCKET_MODE" => {}
                _ => report.engine_options.push((name, value)),
            }
        }
        report.stamps.extend(folder.stamp(&settings.progress_file));
        Ok(settings)
    }

    pub(super) fn has_progress(&self) -> bool {
        self.folder.has(&self.progress_file)
    }

    pub(super) fn lacks_progress(&self) -> SettingsError {
        SettingsError::NoProgress(self.progress_file.clone())
    }

    /// Reads the progress table beside the network: 64-bit floating-point numbers, with no header and no bias.
    pub(super) fn read_progress(&self) -> Result<Progress, SettingsError> {
        let file = self.progress_file.clone();
        let bytes = self.folder.read(&file, PROGRESS_BYTES)?.ok_or_else(|| self.lacks_progress())?;
        let weights = Vec::from_iter(bytes.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)));
        if bytes.len() != PROGRESS_BYTES {
            Err(SettingsError::ShortProgress(file, bytes.len()))
        } else if !weights.iter().all(|weight| weight.is_finite()) {
            Err(SettingsError::BadProgress(file))
        } else {
            Ok(Progress::new(0, weights.into_iter().map(Progress::quantize).collect()))
        }
    }
}
