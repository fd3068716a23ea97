//! Every option's name, type, default and range.

use yomisuji_board::Cpu;
use yomisuji_eval::options::OptionError;

use super::field::Field::{self, Check, Combo, File, Spin, Text};
use super::{AUTO, DEFAULT_BOOK_DIR, DEFAULT_EVAL_DIR, ENTERING_KING_RULES, MAX_SCORE, Options};
use crate::protocol::OptionDeclaration;

/// GUIs keep a `spin` in 32 bits, or in a JavaScript number. Larger values are of no use to a person.
const MAX_SPIN: i64 = i32::MAX as i64;
const MAX_MEGABYTES: i64 = 1 << 25;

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

/// An option that was given a value.
pub(super) struct Assignment {
    /// The option's name, as the table spells it.
    pub(super) name: String,
    pub(super) is_default: bool,
}

impl Options {
    /// Every option's name and field, in the order in which a GUI lists them.
    fn fields(&mut self) -> Vec<(String, Field<'_>)> {
        let rules = ENTERING_KING_RULES.map(|(name, _)| name.to_owned()).to_vec();
        let kernels =
            [AUTO.to_owned()].into_iter().chain(Cpu::available().map(|cpu| cpu.kernel().to_string()));
        let [black_draw, white_draw] = &mut self.draw_value;
        let [black_limit, white_limit] = &mut self.book_eval_limit;
        let [black_diff, white_diff] = &mut self.side_eval_diff;
        let [black_depth, white_depth] = &mut self.side_depth_limit;
        let fields = [
            ("SkillLevel", Spin(&mut self.skill_level, 20, 0..=20)),
            ("VariedOpenings", Check(&mut self.varied_openings, false)),
            ("Threads", Spin(&mut self.threads, 1, 1..=1024)),
            ("USI_Hash", Spin(&mut self.usi_hash, 256, 1..=MAX_MEGABYTES)),
            ("USI_Ponder", Check(&mut self.ponder, false)),
            ("Stochastic_Ponder", Check(&mut self.stochastic_ponder, false)),
            ("MultiPV", Spin(&mut self.multi_pv, 1, 1..=600)),
            ("NodesLimit", Spin(&mut self.nodes_limit, 0, 0..=i64::MAX)),
            ("DepthLimit", Spin(&mut self.depth_limit, 0, 0..=MAX_SPIN)),
            ("EvalFile", File(&mut self.eval_file)),
            ("EvalDir", Text(&mut self.eval_dir, DEFAULT_EVAL_DIR)),
            ("FV_SCALE", Spin(&mut self.fv_scale, 0, 0..=128)),
            ("LS_BUCKET_MODE", Text(&mut self.stack_rule, AUTO)),
            ("USI_OwnBook", Check(&mut self.own_book, true)),
            ("BookFile", File(&mut self.book_file)),
            ("BookDir", Text(&mut self.book_dir, DEFAULT_BOOK_DIR)),
            ("BookMoves", Spin(&mut self.book_moves, 10_000, 0..=10_000)),
            ("BookEvalDiff", Spin(&mut self.book_eval_diff, 30, 0..=MAX_SCORE)),
            ("BookEvalBlackDiff", Spin(black_diff, -1, -1..=MAX_SCORE)),
            ("BookEvalWhiteDiff", Spin(white_diff, -1, -1..=MAX_SCORE)),
            ("BookEvalBlackLimit", Spin(black_limit, -MAX_SCORE, -MAX_SCORE..=MAX_SCORE)),
            ("BookEvalWhiteLimit", Spin(white_limit, -MAX_SCORE, -MAX_SCORE..=MAX_SCORE)),
            ("BookDepthLimit", Spin(&mut self.book_depth_limit, 0, 0..=99_999)),
            ("BookDepthBlackLimit", Spin(black_depth, -1, -1..=99_999)),
            ("BookDepthWhiteLimit", Spin(white_depth, -1, -1..=99_999)),
            ("EnteringKingRule", Combo(&mut self.entering_king, rules)),
            ("MaxMovesToDraw", Spin(&mut self.max_moves, 0, 0..=100_000)),
            ("ResignValue", Spin(&mut self.resign_value, MAX_SCORE, 0..=MAX_SCORE)),
            ("DrawValueBlack", Spin(black_draw, 0, -30_000..=30_000)),
            ("DrawValueWhite", Spin(white_draw, 0, -30_000..=30_000)),
            ("NetworkDelay", Spin(&mut self.network_delay, 30, 0..=10_000)),
            ("NetworkDelay2", Spin(&mut self.network_delay2, 0, 0..=10_000)),
            ("MinimumThinkingTime", Spin(&mut self.minimum_thinking_time, 0, 0..=100_000)),
            ("SlowMover", Spin(&mut self.slow_mover, 100, 1..=1000)),
            ("PvInterval", Spin(&mut self.pv_interval, 0, 0..=100_000_000)),
            ("ComposedSolution", Check(&mut self.composed_solution, false)),
            ("RootIsAndNodeIfChecked", Check(&mut self.defends_if_checked, false)),
            ("Seed", Spin(&mut self.seed, 0, 0..=MAX_SPIN)),
            ("Hash", Spin(&mut self.hash, 0, 0..=MAX_MEGABYTES)),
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

    /// Sets an option. A value that is refused changes nothing. An ignored option gives `None`.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<Option<Assignment>, OptionError> {
        if IGNORED.iter().any(|ignored| ignored.eq_ignore_ascii_case(name)) {
            return Ok(None);
        }
        // GUIs send the name that the protocol reserves, even though it is not declared.
        let name = if name.eq_ignore_ascii_case("USI_MultiPV") { "MultiPV" } else { name };
        let known = self.fields().into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (name, mut field) = known.ok_or_else(|| OptionError::Unknown(name.to_owned()))?;
        field.set(value).map_err(|expected| OptionError::Value {
            name: name.clone(),
            value: value.to_owned(),
            expected,
        })?;
        Ok(Some(Assignment { name, is_default: field.is_default() }))
    }
}
