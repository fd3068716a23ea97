//! The options: how each is declared, and what `setoption` accepts for it.

use std::fmt;

use yomisuji_board::{Cpu, EnteringKingRule, Rules};

const ENTERING_KING_RULES: [(&str, EnteringKingRule); 6] = [
    ("CSARule27", EnteringKingRule::Points27),
    ("CSARule24", EnteringKingRule::Points24),
    ("CSARule27H", EnteringKingRule::Points27Handicap),
    ("CSARule24H", EnteringKingRule::Points24Handicap),
    ("TryRule", EnteringKingRule::Try),
    ("NoEnteringKing", EnteringKingRule::None),
];

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) threads: i32,
    pub(crate) hash_megabytes: i32,
    /// Only a client's `go ponder` starts pondering, so nothing reads this.
    ponder: bool,
    pub(crate) lines: i32,
    pub(crate) eval_file: String,
    pub(crate) fv_scale: i32,
    pub(crate) delay_milliseconds: i32,
    entering_king: usize,
    max_moves: i32,
    pub(crate) resign_value: i32,
    pub(crate) own_book: bool,
    pub(crate) book_file: String,
    /// 0 for the best, else a place among the kernels of this processor, from 1.
    kernel: usize,
    #[cfg(feature = "tune")]
    pub(crate) tuned: Vec<i32>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            threads: 1,
            hash_megabytes: 256,
            ponder: false,
            lines: 1,
            eval_file: String::new(),
            fv_scale: 16,
            delay_milliseconds: 30,
            entering_king: 0,
            max_moves: 0,
            resign_value: 99_999,
            own_book: true,
            book_file: String::new(),
            kernel: 0,
            #[cfg(feature = "tune")]
            tuned: yomisuji_search::Params::ALL.iter().map(|&(_, default, ..)| default).collect(),
        }
    }
}

impl Options {
    fn fields(&mut self) -> Vec<(String, Field<'_>)> {
        let rules = ENTERING_KING_RULES.map(|(name, _)| name.to_owned()).to_vec();
        let kernels = Cpu::available().map(|cpu| cpu.kernel().to_string());
        let fields = [
            ("Threads", Field::Spin(&mut self.threads, 1, 1024)),
            ("USI_Hash", Field::Spin(&mut self.hash_megabytes, 1, 1 << 25)),
            ("USI_Ponder", Field::Check(&mut self.ponder)),
            ("MultiPV", Field::Spin(&mut self.lines, 1, 600)),
            ("EvalFile", Field::Path(&mut self.eval_file)),
            ("FV_SCALE", Field::Spin(&mut self.fv_scale, 1, 128)),
            ("NetworkDelay", Field::Spin(&mut self.delay_milliseconds, 0, 10_000)),
            ("EnteringKingRule", Field::Combo(&mut self.entering_king, rules)),
            ("MaxMovesToDraw", Field::Spin(&mut self.max_moves, 0, 100_000)),
            ("ResignValue", Field::Spin(&mut self.resign_value, 1, 99_999)),
            ("USI_OwnBook", Field::Check(&mut self.own_book)),
            ("BookFile", Field::Path(&mut self.book_file)),
            (
                "Kernel",
                Field::Combo(&mut self.kernel, ["auto".to_owned()].into_iter().chain(kernels).collect()),
            ),
        ];
        let fields = fields.into_iter().map(|(name, field)| (name.to_owned(), field));
        #[cfg(feature = "tune")]
        let fields = fields.chain(yomisuji_search::Params::ALL.iter().zip(&mut self.tuned).map(
            |(&(name, _, least, most), value)| (format!("Tune_{name}"), Field::Spin(value, least, most)),
        ));
        fields.collect()
    }

    /// The `option` lines that answer `usi`.
    pub(crate) fn declarations() -> Vec<String> {
        let declare = |(name, field): (String, Field<'_>)| format!("option name {name} type {field}");
        Options::default().fields().into_iter().map(declare).collect()
    }

    /// A value that is refused changes nothing.
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let name = if name.eq_ignore_ascii_case("USI_MultiPV") { "MultiPV" } else { name };
        let known = self.fields().into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (name, field) = known.ok_or_else(|| format!("unknown option: {name}"))?;
        field.set(value).map_err(|expected| format!("{name} must be {expected}, not `{value}`"))
    }

    pub(crate) fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        rules.entering_king = ENTERING_KING_RULES[self.entering_king].1;
        rules.max_moves = (self.max_moves > 0).then_some(self.max_moves as u32);
        rules
    }

    pub(crate) fn cpu(&self) -> Cpu {
        self.kernel.checked_sub(1).and_then(|place| Cpu::available().nth(place)).unwrap_or_else(Cpu::best)
    }
}

/// An option's value, with its type in the protocol. It displays as a declaration of that default.
enum Field<'a> {
    Spin(&'a mut i32, i32, i32),
    Check(&'a mut bool),
    Path(&'a mut String),
    Combo(&'a mut usize, Vec<String>),
}

impl Field<'_> {
    fn set(self, text: &str) -> Result<(), String> {
        match self {
            Field::Spin(value, least, most) => {
                let number = text.parse().ok().filter(|number| (least..=most).contains(number));
                *value = number.ok_or_else(|| format!("a whole number from {least} to {most}"))?;
            }
            Field::Check(value) => *value = text.to_ascii_lowercase().parse().map_err(|_| "true or false")?,
            Field::Path(value) => text.clone_into(value),
            Field::Combo(value, choices) => {
                let place = choices.iter().position(|choice| choice.eq_ignore_ascii_case(text));
                *value = place.ok_or_else(|| format!("one of {}", choices.join(", ")))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Field::Spin(value, least, most) => write!(f, "spin default {value} min {least} max {most}"),
            Field::Check(value) => write!(f, "check default {value}"),
            // The type `filename` could not name a folder.
            Field::Path(_) => f.write_str("string default <empty>"),
            Field::Combo(value, choices) => {
                write!(f, "combo default {} var {}", choices[**value], choices.join(" var "))
            }
        }
    }
}
