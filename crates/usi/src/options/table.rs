//! Every option's name, type, default and range.

use std::num::NonZeroU8;
use std::time::Duration;

use strum::VariantNames;
use yomisuji_board::Cpu;
use yomisuji_eval::options::OptionError;
use yomisuji_player::{SkillLevel, Strategy};

use super::field::Field::{self, Check, Combo, File, Text};
use super::field::spin;
use super::{AUTO, DEFAULT_EVAL_DIR, ENTERING_KING_RULES, Options};
use crate::protocol::OptionDeclaration;

/// GUIs keep a `spin` in 32 bits, or in a JavaScript number. Larger values are of no use to a person.
const MAX_SPIN: i64 = i32::MAX as i64;
const MAX_MEGABYTES: i64 = 1 << 25;
/// The greatest score that an option can name.
const MAX_SCORE: i64 = 99_999;

/// Options that only YaneuraOu's newer profiles have. They work, but are not declared.
const UNDECLARED: [&str; 4] =
    ["BookEvalBlackDiff", "BookEvalWhiteDiff", "BookDepthBlackLimit", "BookDepthWhiteLimit"];

/// Options of YaneuraOu's and of GUIs' that are accepted, and change nothing.
const IGNORED: [&str; 25] = [
    "BookIgnoreRate",
    "BookOnTheFly",
    "BookPvMoves",
    "Clear Hash",
    "ConsiderationMode",
    "ConsiderBookMoveCount",
    "Contempt",
    "ContemptFromBlack",
    "EvalHash",
    "EvalShare",
    "FlippedBook",
    "GenerateAllLegalMoves",
    "IgnoreBookPly",
    "LargePageEnable",
    "NarrowBook",
    "NumaPolicy",
    "OutputFailLHPV",
    "RoundUpToFullSecond",
    "SkipLoadingEval",
    "ThreadIdOffset",
    "USI_AnalyseMode",
    "USI_LimitStrength",
    "USI_ShowCurrLine",
    "USI_ShowRefutations",
    "WriteDebugLog",
];

impl Options {
    /// Every option's name and field, in the order in which a GUI lists them.
    fn fields(&mut self) -> Vec<(String, Field<'_>)> {
        let rules = ENTERING_KING_RULES.map(|(name, _)| name.to_owned()).to_vec();
        let kernels =
            [AUTO.to_owned()].into_iter().chain(Cpu::available().map(|cpu| cpu.kernel().to_string()));
        let (player, time) = (&mut self.player, &mut self.time);
        let [black_draw, white_draw] = &mut player.draw_value;
        let [black_limit, white_limit] = &mut player.book.min_score;
        let [black_diff, white_diff] = &mut self.side_eval_diff;
        let [black_depth, white_depth] = &mut self.side_depth_limit;
        let fields = [
            ("SkillLevel", spin(20, 0..=20, |n| player.skill = level(n))),
            ("VariedOpenings", Check(&mut player.varied_openings, false)),
            (
                "Strategy",
                Combo(&mut self.strategy, Strategy::VARIANTS.iter().map(ToString::to_string).collect()),
            ),
            ("Threads", spin(1, 1..=1024, |n| self.threads = n as usize)),
            ("USI_Hash", spin(256, 1..=MAX_MEGABYTES, |n| self.usi_hash = n as usize)),
            ("USI_Ponder", Check(&mut self.ponder, false)),
            ("Stochastic_Ponder", Check(&mut self.stochastic_ponder, false)),
            ("MultiPV", spin(1, 1..=600, |n| self.multipv = n as usize)),
            ("NodesLimit", spin(0, 0..=i64::MAX, |n| self.nodes_limit = positive(n))),
            ("DepthLimit", spin(0, 0..=MAX_SPIN, |n| self.depth_limit = positive(n))),
            ("EvalFile", File(&mut self.eval_file)),
            ("EvalDir", Text(&mut self.eval_dir, DEFAULT_EVAL_DIR)),
            ("FV_SCALE", spin(0, 0..=128, |n| self.fv_scale = NonZeroU8::new(n as u8))),
            ("LS_BUCKET_MODE", Text(&mut self.stack_rule, AUTO)),
            ("USI_OwnBook", Check(&mut self.own_book, true)),
            ("BookFile", File(&mut self.book_file)),
            ("BookDir", Text(&mut self.book_dir, "book")),
            ("BookMoves", spin(10_000, 0..=10_000, |n| player.book.last_move = n as u32)),
            ("BookEvalDiff", spin(30, 0..=MAX_SCORE, |n| self.book_eval_diff = n as i32)),
            ("BookEvalBlackDiff", spin(-1, -1..=MAX_SCORE, |n| *black_diff = (n >= 0).then_some(n as i32))),
            ("BookEvalWhiteDiff", spin(-1, -1..=MAX_SCORE, |n| *white_diff = (n >= 0).then_some(n as i32))),
            ("BookEvalBlackLimit", spin(-MAX_SCORE, -MAX_SCORE..=MAX_SCORE, |n| *black_limit = n as i32)),
            ("BookEvalWhiteLimit", spin(-MAX_SCORE, -MAX_SCORE..=MAX_SCORE, |n| *white_limit = n as i32)),
            ("BookDepthLimit", spin(0, 0..=99_999, |n| self.book_depth_limit = n as u32)),
            ("BookDepthBlackLimit", spin(-1, -1..=99_999, |n| *black_depth = n.try_into().ok())),
            ("BookDepthWhiteLimit", spin(-1, -1..=99_999, |n| *white_depth = n.try_into().ok())),
            ("EnteringKingRule", Combo(&mut self.entering_king, rules)),
            ("MaxMovesToDraw", spin(0, 0..=100_000, |n| player.rules.max_moves = positive(n))),
            ("ResignValue", spin(MAX_SCORE, 0..=MAX_SCORE, |n| player.resign_value = positive(n.max(1)))),
            ("DrawValueBlack", spin(0, -30_000..=30_000, |n| *black_draw = n as i32)),
            ("DrawValueWhite", spin(0, -30_000..=30_000, |n| *white_draw = n as i32)),
            ("NetworkDelay", spin(30, 0..=10_000, |n| time.delay = milliseconds(n))),
            ("NetworkDelay2", spin(0, 0..=10_000, |n| time.worst_delay = milliseconds(n))),
            ("MinimumThinkingTime", spin(0, 0..=100_000, |n| time.minimum = milliseconds(n))),
            ("SlowMover", spin(100, 1..=1000, |n| time.slow_mover = n as u32)),
            ("PvInterval", spin(0, 0..=100_000_000, |n| self.pv_interval = milliseconds(n))),
            ("ComposedSolution", Check(&mut self.composed_solution, false)),
            ("RootIsAndNodeIfChecked", Check(&mut self.defends_if_checked, false)),
            ("Seed", spin(0, 0..=MAX_SPIN, |n| self.seed = positive(n))),
            ("Hash", spin(0, 0..=MAX_MEGABYTES, |n| self.hash = positive(n))),
            ("Kernel", Combo(&mut self.kernel, kernels.collect())),
            ("DebugLogFile", File(&mut self.debug_log_file)),
        ];
        let fields = fields.into_iter().map(|(name, field)| (name.to_owned(), field));
        #[cfg(feature = "tune")]
        let fields = fields.chain(super::tune::fields(&mut self.tuned));
        fields.collect()
    }

    /// Every option at its default.
    pub(super) fn new() -> Options {
        let mut options = Options::default();
        options.fields().into_iter().for_each(|(_, field)| field.reset());
        options
    }

    /// The `option` lines that answer `usi`.
    pub(crate) fn declarations() -> Vec<OptionDeclaration> {
        let mut options = Options::default();
        let declared = options.fields().into_iter().filter(|(name, _)| !UNDECLARED.contains(&name.as_str()));
        declared.map(|(name, field)| OptionDeclaration { name, kind: field.kind() }).collect()
    }

    /// Sets an option, and returns its name as the table spells it and whether the value is its default. An ignored
    /// option gives `None`. A value that is refused changes nothing.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<Option<(String, bool)>, OptionError> {
        if IGNORED.iter().any(|ignored| ignored.eq_ignore_ascii_case(name)) {
            return Ok(None);
        }
        // GUIs send the name that the protocol reserves, even though it is not declared.
        let name = if name.eq_ignore_ascii_case("USI_MultiPV") { "MultiPV" } else { name };
        let known = self.fields().into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (name, field) = known.ok_or_else(|| OptionError::Unknown(name.to_owned()))?;
        let is_default = field.set(value).map_err(|expected| OptionError::Value {
            name: name.clone(),
            value: value.to_owned(),
            expected,
        })?;
        Ok(Some((name, is_default)))
    }
}

/// A number of an option for which 0 means none.
fn positive<T: TryFrom<i64>>(number: i64) -> Option<T> {
    number.try_into().ok().filter(|_| number > 0)
}

fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count as u64)
}

fn level(number: i64) -> SkillLevel {
    SkillLevel::new(number as u8).expect("the option has the levels' range")
}
