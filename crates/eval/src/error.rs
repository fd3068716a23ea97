//! Why a network cannot be loaded, and what loading one warns of.

use std::fmt::Display;
use std::io;

use thiserror::Error;

use crate::StackRule;
use crate::native::{Parameters, WIDTH_STEP};
use crate::nnue::files::{MAX_DESCRIPTION, MAX_WIDTH, PROGRESS_BYTES};
use crate::options::OptionError;

/// Why a network cannot be loaded.
#[derive(Debug, Error)]
pub enum NetworkError {
    /// The file cannot be read, or there is no memory for it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file was saved again during the read, so the weights could be a mix of two versions.
    #[error("it changed while it was being read")]
    Changed,
    /// The file does not start as any network does.
    #[error("not a network file")]
    NotANetwork,
    /// The file is a network of a kind that is not supported.
    #[error("unsupported network: {0}")]
    Unsupported(Limitation),
    /// The file is cut short, or its parts do not agree.
    #[error("damaged network file: {0}")]
    Damaged(Damage),
    /// A setting of the caller's or of the network's folder is wrong or missing.
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

/// What makes a network unsupported.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Limitation {
    /// The file has this version, which marks another program's dialect with other arithmetic.
    #[error("NNUE version {0:#X}")]
    Dialect(u32),
    /// The description of a classic network has the keys of such a dialect.
    #[error("its description sets a scale of its own")]
    OwnScale,
    /// The network has the features HalfKPE9.
    #[error("HalfKPE9")]
    HalfKpe9,
    /// No classic architecture fits the file.
    #[error("neither its hashes nor its size are those of a known architecture; it may be cut short")]
    UnknownArchitecture,
    /// A classic network is stored as an SFNN is.
    #[error("a classic network whose weights are compressed")]
    CompressedClassic,
    /// An SFNN's weights do not follow its biases in a second compressed block.
    #[error("its weights are not in a compressed block of their own")]
    NoWeightsBlock,
    /// An SFNN has this width, which is odd or too great.
    #[error("an SFNN of width {0}, not an even one up to {MAX_WIDTH}")]
    SfnnWidth(usize),
    /// An SFNN's feature transformer has this many weights, and no known feature set does.
    #[error("an SFNN with {0} weights, which suit no known feature set at its width")]
    UnknownFeatures(usize),
    /// No [`StackRule`] chooses among this many layer stacks.
    #[error("no known rule chooses among {0} layer stacks")]
    StackCount(usize),
    /// The layers take more than this many MiB.
    #[error("its layers take more than {0} MiB")]
    TooLarge(u64),
    /// One of Yomisuji's files has this unknown version.
    #[error("version {0} needs a later release")]
    NewerVersion(u32),
    /// One of Yomisuji's files has this unknown kind of output layer.
    #[error("head {0} needs a later release")]
    NewerHead(u32),
    /// One of Yomisuji's files has this unknown factor.
    #[error("factor {0} needs a later release")]
    NewerFactor(u32),
    /// [`Parameters`] cannot have this width.
    #[error("a width of {0}, not a multiple of {WIDTH_STEP} up to {most}", most = Parameters::MAX_WIDTH)]
    Width(usize),
    /// The network is too narrow for the attack inputs.
    #[error("attack inputs in a network of under 64 neurons")]
    NarrowForAttacks,
    /// The neighbour inputs come only together with the attack inputs.
    #[error("neighbour inputs without attack inputs")]
    NeighboursAlone,
    /// Two tables are for the same factor.
    #[error("a factor that comes twice")]
    RepeatedFactor,
    /// A table has too many or too few weights.
    #[error("a part of the wrong length")]
    PartLength,
    /// A weight is not within ±64.
    #[error("a weight out of range")]
    Weight,
    /// The scale is not from 1 to 10,000.
    #[error("a scale out of range")]
    Scale,
}

/// What shows that a network's file is damaged.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Damage {
    /// The file ends inside its header, its weights or its progress table.
    #[error("it is cut short")]
    CutShort,
    /// The file ends this many bytes before the end of a part whose length is known.
    #[error("it is cut short by at least {0} bytes")]
    MissingBytes(u64),
    /// The file has fewer layer stacks than its header promises.
    #[error("it is cut short: its header promises {promised} layer stacks, but it has {found}")]
    MissingStacks {
        /// The number in the header.
        promised: usize,
        /// The number in the file.
        found: usize,
    },
    /// A classic network's size is not that of the architecture that its hashes name.
    #[error("its header promises {architecture}, of {promised} bytes, but {found} follow")]
    Size {
        /// The architecture's name, such as `K-P 256x2-32-32`.
        architecture: String,
        /// The bytes that the architecture takes.
        promised: u64,
        /// The bytes after the header.
        found: u64,
    },
    /// The layers take this many bytes, which no number of equal stacks does.
    #[error("the {0} bytes of its layers are no whole number of stacks, so it is cut short or altered")]
    PartialStack(usize),
    /// The checksum does not match the contents.
    #[error("the checksum is wrong, so it is cut short or altered")]
    Checksum,
    /// The file goes on after its last table.
    #[error("bytes follow the last table")]
    TrailingBytes,
    /// The header gives its description this many bytes, which is too many.
    #[error("its description claims {0} bytes, and the limit is {MAX_DESCRIPTION}")]
    LongDescription(u32),
    /// The header is an SFNN's, but the body is not.
    #[error("it has the hash of an SFNN, but no compressed weights follow")]
    NotCompressed,
    /// A compressed weight takes more than three bytes.
    #[error("a compressed weight is too long")]
    LongWeight,
}

/// What is wrong with the settings of one of YaneuraOu's networks. A `String` is the name of a file beside it.
#[derive(Debug, Error)]
pub enum SettingsError {
    /// The file cannot be read.
    #[error("{0}: {1}")]
    Unreadable(String, io::Error),
    /// The file has more than this many bytes.
    #[error("{0}: it has more than {1} bytes")]
    TooLong(String, usize),
    /// `eval_options.txt` gives a bad value to one of the network's settings.
    #[error("eval_options.txt: {0}")]
    Option(OptionError),
    /// The progress table is missing.
    #[error("its layer stacks are chosen by progress, but there is no {0} beside it")]
    NoProgress(String),
    /// The progress table has this many bytes, which is too few.
    #[error("{0}: it has {1} bytes, and a progress table has {PROGRESS_BYTES}")]
    ShortProgress(String, usize),
    /// The progress table has a weight that is infinite or not a number.
    #[error("{0}: a weight is not a number")]
    BadProgress(String),
    /// The rule that was set does not suit a network of this many layer stacks.
    #[error("LS_BUCKET_MODE {0} needs {needed} layer stacks, but the network has {1}", needed = .0.stacks())]
    UnsuitedRule(StackRule, usize),
    /// Each of these rules suits the network, and nothing says which is meant.
    #[error("nothing says how its layer stacks are chosen: set LS_BUCKET_MODE in eval_options.txt to {}", either(.0))]
    AmbiguousRule(Vec<StackRule>),
    /// Each of these layer sizes, such as `1024_7_32`, suits the file, and nothing says which is meant.
    #[error("the file does not show its layers: end the name of its folder in {}, whichever is right", either(.0))]
    AmbiguousLayers(Vec<String>),
}

/// What did not agree in a network's files, or had to be assumed. An architecture is given by its name.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum NetworkWarning {
    /// The header's hashes are not those of this architecture, which the file's sizes show.
    #[error("the header's hashes are not those of {0}, which the file's sizes show it to be")]
    Hashes(String),
    /// The header describes another feature transformer than the file has.
    #[error("the header says {described}, but the sizes say {found}, which is used")]
    Transformer {
        /// The rows and width in the header, such as `125388->256x2`.
        described: String,
        /// The rows and width of the file.
        found: String,
    },
    /// The header describes another number of layer stacks than the file has.
    #[error("the header says {described} layer stacks, but the file has {found}")]
    StackCount {
        /// The number in the header.
        described: usize,
        /// The number in the file.
        found: usize,
    },
    /// The name of the network and its weights disagree on whether the first layer has a shortcut.
    #[error("it is read as {named}, as it is named, but its weights look like those of {evident}")]
    Shortcut {
        /// The architecture that the header or the folder names.
        named: String,
        /// The architecture that the weights suggest.
        evident: String,
    },
    /// An SFNN's header sets a scale, which has no effect.
    #[error("the header sets a scale of its own, which is ignored, as YaneuraOu ignores it")]
    OwnScale,
    /// Nothing says how this many layer stacks are chosen, so this rule is assumed.
    #[error(
        "nothing says how its {0} layer stacks are chosen, so {1} is assumed; if that is wrong, set LS_BUCKET_MODE in eval_options.txt"
    )]
    AssumedRule(usize, StackRule),
    /// The engine refuses one of the [`engine_options`](crate::Network::engine_options).
    #[error("eval_options.txt: {0}")]
    Option(OptionError),
}

fn either(choices: &[impl Display]) -> String {
    Vec::from_iter(choices.iter().map(ToString::to_string)).join(" or ")
}
