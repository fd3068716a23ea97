//! The rules of a game, and how strictly it is refereed.

use std::ops::Not;

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use yomisuji_board::{EnteringKingRule, Rules};
use yomisuji_usi::ENTERING_KING_RULES;

use crate::error::{Result, require};

/// The values of the USI option `EnteringKingRule`, without the first, which leaves the choice to the engine.
const RULES: &[(&str, EnteringKingRule)] = ENTERING_KING_RULES.split_at(1).1;

/// The rules of a game, how strictly the clock is kept, and when a game is adjudicated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Parser, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "adjudication")]
pub struct Conditions {
    /// A game is drawn after the move of this number.
    #[arg(long, value_name = "N", default_value_t = 320)]
    pub max_moves: u32,
    /// How an entered king wins.
    #[serde(serialize_with = "write_rule", deserialize_with = "read_rule")]
    #[arg(long, value_name = "RULE", default_value = "CSARule27", value_parser = rule_parser())]
    pub entering_king: EnteringKingRule,
    /// A move that overruns the clock by more than these milliseconds counts as late.
    #[arg(long, value_name = "MS", default_value_t = 10)]
    pub grace: u32,
    /// A move that overruns the clock by more than these milliseconds loses the game.
    #[serde(rename = "forfeit")]
    #[arg(long = "forfeit", value_name = "MS", default_value_t = 1000)]
    pub time_margin: u32,
    /// A USI engine with no clock has hung if a move takes more than these milliseconds.
    #[serde(rename = "patience")]
    #[arg(long = "patience", value_name = "MS", default_value_t = 60_000)]
    pub timeout: u32,
    /// A game is won once both sides give the same side at least this score.
    #[arg(long, value_name = "CP")]
    pub win_score: Option<i32>,
    /// A game is drawn once both sides' scores are within this of 0.
    #[arg(long, value_name = "CP")]
    pub draw_score: Option<i32>,
    /// The first move after which the drawing score applies.
    #[arg(long, value_name = "N", default_value_t = 160)]
    pub draw_from: u32,
    /// For how many plies in a row the scores must agree.
    #[arg(long, value_name = "PLIES", default_value_t = 6)]
    pub agreement: u16,
    /// Whether one score of a forced win or loss ends the game.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[arg(skip)]
    pub trust_mates: bool,
    /// Whether `btime` and `wtime` are sent with the coming increment already in them, as shogitest sends
    /// them. A move may take as long either way, so an engine that adds the increment again loses on time.
    #[serde(default, skip_serializing_if = "Not::not")]
    #[arg(long)]
    pub increment_in_time: bool,
}

impl Default for Conditions {
    fn default() -> Conditions {
        Conditions::parse_from([""])
    }
}

impl Conditions {
    /// The move limit and the entering-king rule. The referee adds a handicap's credit with [`Rules::for_game`].
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        (rules.max_moves, rules.entering_king) = (Some(self.max_moves), self.entering_king);
        rules
    }

    pub(crate) fn check(&self) -> Result<()> {
        require((1..=10_000).contains(&self.max_moves), "the move limit must be from 1 to 10,000")?;
        require(self.win_score.is_none_or(|score| score > 0), "the winning score must be above 0")?;
        require(self.draw_score.is_none_or(|score| score >= 0), "the drawing score cannot be below 0")?;
        require(self.agreement >= 2, "the scores must agree for at least 2 plies")
    }
}

pub(crate) fn rule_name(rule: EnteringKingRule) -> &'static str {
    RULES.iter().find(|entry| entry.1 == rule).expect("every rule has a name").0
}

fn rule_named(name: String) -> Result<EnteringKingRule, String> {
    RULES
        .iter()
        .find(|entry| entry.0 == name)
        .map(|entry| entry.1)
        .ok_or(format!("unknown entering-king rule {name}"))
}

fn rule_parser() -> impl TypedValueParser<Value = EnteringKingRule> {
    PossibleValuesParser::new(RULES.iter().map(|entry| entry.0)).try_map(rule_named)
}

fn write_rule<S: Serializer>(rule: &EnteringKingRule, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(rule_name(*rule))
}

fn read_rule<'de, D: Deserializer<'de>>(deserializer: D) -> Result<EnteringKingRule, D::Error> {
    rule_named(String::deserialize(deserializer)?).map_err(D::Error::custom)
}
