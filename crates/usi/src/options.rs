//! The options: their names and defaults, and what they mean to the player.

mod field;
mod file;
mod layers;
mod table;
#[cfg(feature = "tune")]
mod tune;

use std::num::NonZeroU8;
use std::time::Duration;

use strum::VariantNames;
use yomisuji_board::{Cpu, EnteringKingRule};
use yomisuji_player::{Settings, Strategy, TimeControl};

pub(crate) use self::file::OptionsFile;
pub use self::file::network_warnings;
pub(crate) use self::layers::Layers;
#[cfg(feature = "tune")]
pub(crate) use self::tune::spsa_lines;

/// The value that leaves a choice to the engine.
pub(crate) const AUTO: &str = "auto";

/// The choices of `EnteringKingRule`. The first also credits White in a game that began from a handicap position.
pub const ENTERING_KING_RULES: [(&str, EnteringKingRule); 7] = [
    (AUTO, EnteringKingRule::Points27),
    ("CSARule27", EnteringKingRule::Points27),
    ("CSARule24", EnteringKingRule::Points24),
    ("CSARule27H", EnteringKingRule::Points27Handicap),
    ("CSARule24H", EnteringKingRule::Points24Handicap),
    ("TryRule", EnteringKingRule::Try),
    ("NoEnteringKing", EnteringKingRule::None),
];

/// The default folder of a network, which is YaneuraOu's.
pub(crate) const DEFAULT_EVAL_DIR: &str = "eval";

/// The value of each option. The table of their names says what is allowed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// Those of the player's settings that have one option each. [`settings`](Self::settings) adds the rest.
    player: Settings,
    /// An empty clock, with the delays and the manner of spending it.
    pub(crate) time: TimeControl,

    pub(crate) threads: usize,
    usi_hash: usize,
    hash: Option<usize>,
    /// Only a client's `go ponder` starts pondering, so nothing reads this.
    ponder: bool,
    pub(crate) stochastic_ponder: bool,
    pub(crate) multipv: usize,
    pub(crate) pv_interval: Duration,
    pub(crate) seed: Option<u64>,
    pub(crate) nodes_limit: Option<u64>,
    pub(crate) depth_limit: Option<u32>,
    /// An index into [`ENTERING_KING_RULES`].
    entering_king: usize,
    /// An index into the names of [`Strategy`].
    strategy: usize,

    pub(crate) eval_file: String,
    pub(crate) eval_dir: String,
    pub(crate) fv_scale: Option<NonZeroU8>,
    pub(crate) stack_rule: String,

    pub(crate) own_book: bool,
    pub(crate) book_file: String,
    pub(crate) book_dir: String,
    book_eval_diff: i32,
    book_depth_limit: u32,
    /// These two replace the option for both sides, if they are set.
    side_eval_diff: [Option<i32>; 2],
    side_depth_limit: [Option<u32>; 2],

    pub(crate) composed_solution: bool,
    pub(crate) defends_if_checked: bool,

    pub(crate) debug_log_file: String,
    /// 0 means the best kernel. Any other value counts among the kernels of this processor, from 1.
    kernel: usize,
    /// The search's constants, in the order of `Params::ALL`.
    #[cfg(feature = "tune")]
    pub(crate) tuned: Vec<i32>,
}

impl Options {
    pub(crate) fn hash_megabytes(&self) -> usize {
        self.hash.unwrap_or(self.usi_hash)
    }

    pub(crate) fn cpu(&self) -> Cpu {
        self.kernel.checked_sub(1).and_then(|place| Cpu::available().nth(place)).unwrap_or_else(Cpu::best)
    }

    pub(crate) fn settings(&self) -> Settings {
        let mut settings = self.player.clone();
        settings.rules.entering_king = ENTERING_KING_RULES[self.entering_king].1;
        settings.strategy =
            Strategy::VARIANTS[self.strategy].parse().expect("a variant parses from its name");
        settings.credit_handicap = self.entering_king == 0;
        settings.book.max_loss = self.side_eval_diff.map(|diff| diff.unwrap_or(self.book_eval_diff));
        settings.book.min_depth = self.side_depth_limit.map(|depth| depth.unwrap_or(self.book_depth_limit));
        settings
    }
}
