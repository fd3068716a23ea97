//! What stays the same from move to move.

use yomisuji_board::{Position, Rules};

use crate::{BookPolicy, SkillLevel, Strategy};

/// How a player plays. By default it does its best, and plays on until it is mated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The rules of the game.
    pub rules: Rules,
    /// Whether White's declaration counts the pieces that were left out, if the game began from a handicap
    /// position, even though `rules` do not say so. That is the custom, and the default.
    pub credit_handicap: bool,
    /// How well the player plays.
    pub skill: SkillLevel,
    /// Whether to vary the opening at full strength too, as every lower level does.
    pub varied_openings: bool,
    /// The opening that the player aims for. Any but the default turns its openings on at full strength too.
    pub strategy: Strategy,
    /// Which moves of the book the player may play.
    pub book: BookPolicy,
    /// The player resigns when it is this many centipawns behind.
    pub resign_value: Option<i32>,
    /// What a draw is worth to the player, in centipawns, as Black and as White.
    pub draw_value: [i32; 2],
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            rules: Rules::default(),
            credit_handicap: true,
            skill: SkillLevel::MAX,
            varied_openings: false,
            strategy: Strategy::Any,
            book: BookPolicy::default(),
            resign_value: None,
            draw_value: [0; 2],
        }
    }
}

impl Settings {
    /// The rules of the game that led to `position`.
    pub fn rules_for(&self, position: &Position) -> Rules {
        if self.credit_handicap { self.rules.for_game(position) } else { self.rules }
    }

    /// Whether the side to move could declare now, but for a rule that does not count a handicap's pieces.
    pub fn lacks_credit_to_declare(&self, position: &Position) -> bool {
        position.can_declare(self.rules.with_handicap_credit().entering_king)
            && !position.can_declare(self.rules_for(position).entering_king)
    }
}
