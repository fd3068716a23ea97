//! How a game, or one line of it, ended.

use std::fmt;

use yomisuji_board::{Color, Move, Outcome, Position, Rules};

use crate::time::Time;

/// Why a game ended. Its serde form is its name in snake case, such as `time_up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// 投了
    Resignation,
    /// 詰み
    Checkmate,
    /// 切れ負け
    TimeUp,
    /// 接続切れ
    Disconnection,
    /// 反則: an illegal move, a false declaration or another breach of the rules.
    IllegalMove,
    /// 連続王手の千日手
    PerpetualCheck,
    /// 入玉勝ち: an entered king's declaration.
    Declaration,
    /// トライ
    Try,
    /// 不戦勝 or 不戦敗: a player did not appear.
    Forfeit,
    /// 千日手
    Repetition,
    /// 持将棋
    Impasse,
    /// 最大手数
    MoveLimit,
    /// 引き分け: a draw for another reason.
    Draw,
    /// 不詰: this line of a mate problem fails.
    NoMate,
    /// 封じ手: play is adjourned.
    SealedMove,
    /// 中断
    Interruption,
    /// The record gives no reason, or one that is not known here.
    #[serde(other)]
    Unknown,
}

impl Reason {
    /// The reason's Japanese name, such as `投了`.
    pub fn name(self) -> &'static str {
        match self {
            Reason::Resignation => "投了",
            Reason::Checkmate => "詰み",
            Reason::TimeUp => "切れ負け",
            Reason::Disconnection => "接続切れ",
            Reason::IllegalMove => "反則",
            Reason::PerpetualCheck => "連続王手の千日手",
            Reason::Declaration => "入玉勝ち",
            Reason::Try => "トライ",
            Reason::Forfeit => "不戦敗",
            Reason::Repetition => "千日手",
            Reason::Impasse => "持将棋",
            Reason::MoveLimit => "最大手数",
            Reason::Draw => "引き分け",
            Reason::NoMate => "不詰",
            Reason::SealedMove => "封じ手",
            Reason::Interruption => "中断",
            Reason::Unknown => "終局",
        }
    }

    /// KIF's word, where that says how the side to move fares.
    pub(crate) fn sided_name(self, turn_wins: bool) -> Option<&'static str> {
        match self {
            Reason::IllegalMove => Some(if turn_wins { "反則勝ち" } else { "反則負け" }),
            Reason::Forfeit => Some(if turn_wins { "不戦勝" } else { "不戦敗" }),
            _ => None,
        }
    }

    /// Who wins when a game ends in `position` for this reason, and the record names nobody.
    fn usual_winner(self, position: &Position) -> Option<Color> {
        let turn = position.side_to_move();
        match self {
            Reason::Resignation | Reason::Checkmate | Reason::TimeUp | Reason::Disconnection => Some(!turn),
            Reason::IllegalMove | Reason::Try | Reason::Forfeit => Some(!turn),
            Reason::Declaration => Some(turn),
            // Either side's move can complete the repetition.
            Reason::PerpetualCheck => match position.outcome(Rules::default()) {
                Some(Outcome::PerpetualCheck(winner)) => Some(winner),
                _ => Some(turn),
            },
            _ => None,
        }
    }
}

/// The result of a game or of a branch, as its record gives it: the reason and the winner.
///
/// It prints as the record's own summary if there is one, such as `まで76手で後手の勝ち`, and else as a word.
#[derive(Clone, Debug)]
#[doc(alias = "Ending", alias = "SpecialMove")]
pub struct Termination {
    pub(crate) reason: Reason,
    pub(crate) winner: Option<Color>,
    pub(crate) summary: Option<String>,
    pub(crate) foul: Option<Foul>,
    /// The side to move in the position where the ending was read.
    pub(crate) turn: Option<Color>,
}

impl Termination {
    /// An ending with this winner, or with none.
    pub fn new(reason: Reason, winner: Option<Color>) -> Termination {
        Termination { reason, winner, summary: None, foul: None, turn: None }
    }

    /// An ending in `position`, with the winner that the reason implies: it is the side to move that resigns,
    /// is mated, runs out of time, fouls or declares.
    pub fn in_position(reason: Reason, position: &Position) -> Termination {
        Termination::new(reason, reason.usual_winner(position))
    }

    /// Why the game ended.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// Who won. A draw or an unfinished game has no winner.
    pub fn winner(&self) -> Option<Color> {
        self.winner
    }

    /// The record's own line about the result, which begins with `まで`.
    pub fn summary(&self) -> Option<&str> {
        self.summary.as_deref()
    }

    /// The illegal move that ended the game, if the record holds it.
    pub fn foul(&self) -> Option<&Foul> {
        self.foul.as_ref()
    }

    /// Whether the game is over, and not only broken off.
    pub(crate) fn is_final(&self) -> bool {
        self.winner.is_some()
            || !matches!(self.reason, Reason::Interruption | Reason::SealedMove | Reason::Unknown)
    }

    /// Whether `later`, which a record gives after this ending, would take away its result. Programs add such a
    /// word when they save a finished game again.
    pub(crate) fn is_undone_by(&self, later: &Termination) -> bool {
        self.is_final() && !later.is_final() || self.winner.is_some() && later.winner.is_none()
    }

    /// Whether the two endings have the same reason and the same winner.
    pub(crate) fn means(&self, other: &Termination) -> bool {
        (self.reason, self.winner) == (other.reason, other.winner)
    }

    /// The foul, if a format can write it as a move.
    pub(crate) fn foul_move(&self) -> Option<(Move, Time)> {
        self.foul.as_ref().and_then(|foul| Some((foul.mv?, foul.time)))
    }

    /// A comment in place of a foul that no format can write as a move.
    pub(crate) fn quoted_foul(&self) -> Option<String> {
        self.foul.as_ref().filter(|foul| foul.mv.is_none()).map(|foul| format!("反則手：{}", foul.text))
    }
}

impl From<Outcome> for Termination {
    fn from(outcome: Outcome) -> Termination {
        let reason = match outcome {
            Outcome::Checkmate(_) => Reason::Checkmate,
            Outcome::PerpetualCheck(_) => Reason::PerpetualCheck,
            Outcome::Try(_) => Reason::Try,
            Outcome::Repetition => Reason::Repetition,
            Outcome::MoveLimit => Reason::MoveLimit,
            _ => Reason::Unknown,
        };
        Termination::new(reason, outcome.winner())
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = self.turn.and_then(|turn| self.reason.sided_name(self.winner == Some(turn)));
        f.pad(self.summary().or(word).unwrap_or(self.reason.name()))
    }
}

/// An illegal move with which a line ends.
#[derive(Clone, Debug)]
pub struct Foul {
    pub(crate) line: usize,
    pub(crate) text: String,
    pub(crate) mv: Option<Move>,
    pub(crate) time: Time,
}

impl Foul {
    /// The line of the input that holds the move, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The move as the input has it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The move, if it is a drop or starts from a piece of the side to move.
    pub fn mv(&self) -> Option<Move> {
        self.mv
    }
}
