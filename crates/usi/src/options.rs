//! The options: their names and defaults, and what they mean to the player.

mod field;
mod file;
mod layers;
mod table;
#[cfg(feature = "tune")]
mod tune;

use std::time::Duration;

use yomisuji_board::{Cpu, EnteringKingRule};
use yomisuji_player::{Settings, SkillLevel, Time};

pub(crate) use self::file::OptionsFile;
pub use self::file::network_warnings;
pub(crate) use self::layers::Layers;
#[cfg(feature = "tune")]
pub(crate) use self::tune::spsa_lines;

/// The value that leaves a choice to the engine.
pub(crate) const AUTO: &str = "auto";

/// The choices of `EnteringKingRule`. The first also credits White in a game that began from a handicap position.
const ENTERING_KING_RULES: [(&str, EnteringKingRule); 7] = [
    (AUTO, EnteringKingRule::Points27),
    ("CSARule27", EnteringKingRule::Points27),
    ("CSARule24", EnteringKingRule::Points24),
    ("CSARule27H", EnteringKingRule::Points27Handicap),
    ("CSARule24H", EnteringKingRule::Points24Handicap),
    ("TryRule", EnteringKingRule::Try),
    ("NoEnteringKing", EnteringKingRule::None),
];

/// The default folders, which are YaneuraOu's.
pub(crate) const DEFAULT_EVAL_DIR: &str = "eval";
const DEFAULT_BOOK_DIR: &str = "book";
/// The greatest score that an option can name.
const MAX_SCORE: i64 = 99_999;

/// The value of each option. The table of their names says what is allowed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) threads: i64,
    usi_hash: i64,
    hash: i64,
    /// Only a client's `go ponder` starts pondering, so nothing reads this.
    ponder: bool,
    pub(crate) stochastic_ponder: bool,
    multi_pv: i64,
    pv_interval: i64,

    skill_level: i64,
    varied_openings: bool,
    pub(crate) seed: i64,
    pub(crate) nodes_limit: i64,
    pub(crate) depth_limit: i64,

    pub(crate) eval_file: String,
    pub(crate) eval_dir: String,
    pub(crate) fv_scale: i64,
    pub(crate) stack_rule: String,

    network_delay: i64,
    network_delay2: i64,
    minimum_thinking_time: i64,
    slow_mover: i64,

    /// An index into [`ENTERING_KING_RULES`].
    entering_king: usize,
    max_moves: i64,
    resign_value: i64,
    draw_value: [i64; 2],

    pub(crate) own_book: bool,
    pub(crate) book_file: String,
    pub(crate) book_dir: String,
    book_moves: i64,
    book_eval_diff: i64,
    book_eval_limit: [i64; 2],
    book_depth_limit: i64,
    /// These two replace the option for both sides, unless they are negative.
    side_eval_diff: [i64; 2],
    side_depth_limit: [i64; 2],

    pub(crate) composed_solution: bool,
    pub(crate) defends_if_checked: bool,

    pub(crate) debug_log_file: String,
    /// 0 means the best kernel. Any other value counts among the kernels of this processor, from 1.
    kernel: usize,
    /// The search's constants, in the order of `Params::ALL`.
    #[cfg(feature = "tune")]
    pub(crate) tuned: Vec<i64>,
}

impl Options {
    pub(crate) fn hash_megabytes(&self) -> usize {
        (if self.hash > 0 { self.hash } else { self.usi_hash }) as usize
    }

    pub(crate) fn pv_interval(&self) -> Duration {
        milliseconds(self.pv_interval)
    }

    pub(crate) fn cpu(&self) -> Cpu {
        self.kernel.checked_sub(1).and_then(|place| Cpu::available().nth(place)).unwrap_or_else(Cpu::best)
    }

    /// An empty clock, with the delays and the manner of spending it.
    pub(crate) fn time(&self) -> Time {
        let mut time = Time::default();
        time.delay = milliseconds(self.network_delay);
        time.worst_delay = milliseconds(self.network_delay2);
        time.minimum = milliseconds(self.minimum_thinking_time);
        time.slow_mover = self.slow_mover as u32;
        time
    }

    pub(crate) fn settings(&self) -> Settings {
        let per_side = |sides: [i64; 2], both| sides.map(|side| if side < 0 { both } else { side });
        let mut settings = Settings::default();
        settings.rules.entering_king = ENTERING_KING_RULES[self.entering_king].1;
        settings.credit_handicap = self.entering_king == 0;
        settings.rules.max_moves = (self.max_moves > 0).then_some(self.max_moves as u32);
        settings.skill = SkillLevel::new(self.skill_level as u8).expect("the option has the levels' range");
        settings.varied_openings = self.varied_openings;
        settings.resign_value = Some(self.resign_value.max(1) as i32);
        settings.draw_value = self.draw_value.map(|value| value as i32);
        settings.lines = self.multi_pv as usize;
        settings.book.last_move = self.book_moves as u32;
        settings.book.max_loss = per_side(self.side_eval_diff, self.book_eval_diff).map(|loss| loss as i32);
        settings.book.min_score = self.book_eval_limit.map(|score| score as i32);
        settings.book.min_depth =
            per_side(self.side_depth_limit, self.book_depth_limit).map(|depth| depth as u32);
        settings
    }
}

fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count as u64)
}
