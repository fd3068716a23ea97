//! An ending as the writers put it. Other programs know few words, and take the winner from the word and the turn.
//! So the word is the nearest that they know with the same winner, and a summary tells the rest.

use yomisuji_board::{Color, Position};

use crate::clues::mentions_a_move;
use crate::record::{PLAYER_KEYS, Record};
use crate::summary::{amend, is_summary, read, words_of};
use crate::termination::{Reason, Termination};

/// What a record calls the sides: `先手` and `後手`, or `下手` and `上手`.
#[derive(Clone, Copy)]
pub(crate) struct Titles([&'static str; 2]);

impl Titles {
    pub(crate) fn of(record: &Record) -> Titles {
        let is_handicap = record.starts_with_handicap()
            || record.headers().any(|(key, _)| PLAYER_KEYS.iter().any(|keys| keys[1] == key));
        Titles(PLAYER_KEYS.map(|keys| keys[usize::from(is_handicap)]))
    }
}

/// An ending as it is about to be written. KIF and KI2 write a foul as a move before it, which passes the turn.
pub(crate) struct Closing<'a> {
    pub(crate) termination: &'a Termination,
    /// The position after the last legal move.
    pub(crate) position: &'a Position,
    /// The side to move, as other programs will see it.
    turn: Color,
    /// The number that a next move would have.
    pub(crate) number: u32,
    titles: Titles,
}

impl<'a> Closing<'a> {
    pub(crate) fn new(titles: Titles, termination: &'a Termination, position: &'a Position) -> Closing<'a> {
        let (has_foul, turn) = (termination.foul_move().is_some(), position.side_to_move());
        let turn = if has_foul { !turn } else { turn };

        Closing { termination, position, turn, number: position.move_number() + u32::from(has_foul), titles }
    }

    fn turn_wins(&self) -> bool {
        self.termination.winner == Some(self.turn)
    }

    /// The nearest reason that has a word in KIF, and for which that word gives the right winner.
    fn nearest(&self) -> Reason {
        use Reason::{
            Checkmate, Declaration, Disconnection, Draw, Forfeit, IllegalMove, Impasse, Interruption,
            MoveLimit, NoMate, PerpetualCheck, Repetition, Resignation, SealedMove, TimeUp,
        };
        let turn_wins = self.termination.winner.map(|_| self.turn_wins());
        match (turn_wins, self.termination.reason) {
            (None, reason @ (Repetition | Impasse | NoMate | SealedMove)) => reason,
            (None, MoveLimit | Draw) => Impasse,
            (None, _) => Interruption,
            (Some(true), reason @ (Declaration | Forfeit)) => reason,
            (Some(true), _) => IllegalMove,
            (Some(false), reason @ (Checkmate | TimeUp | IllegalMove | Forfeit)) => reason,
            (Some(false), Disconnection) => TimeUp,
            (Some(false), PerpetualCheck) => IllegalMove,
            (Some(false), _) => Resignation,
        }
    }

    /// KIF's word.
    pub(crate) fn word(&self) -> &'static str {
        self.nearest().sided_name(self.turn_wins()).unwrap_or(self.nearest().name())
    }

    /// KI2's summary, which says what KIF's word does.
    pub(crate) fn plain_summary(&self) -> String {
        self.summary_for(self.nearest())
    }

    /// The record's own summary, unless it is the one that would be made here.
    pub(crate) fn own_wording(&self) -> Option<&'a str> {
        self.termination.summary().filter(|&own| own != self.summary_for(self.termination.reason))
    }

    /// The summary that must follow the ending's word or code, if one is needed. `alone` is what that word or code
    /// means without a summary.
    pub(crate) fn needed_summary(&self, alone: Option<Termination>) -> Option<String> {
        let is_enough = self.as_read(alone.clone()).is_some_and(|alone| alone.means(self.termination));
        (!is_enough || self.own_wording().is_some()).then(|| self.summary(alone))
    }

    /// The record's own summary if that reads back rightly after `alone`, and else one made here.
    pub(crate) fn summary(&self, alone: Option<Termination>) -> String {
        let reads_back = |summary: &&str| {
            let termination = match self.as_read(alone) {
                Some(mut termination) => {
                    amend(&mut termination, summary, self.position).then_some(termination)
                }
                None => read(summary, self.position),
            };
            termination.is_some_and(|termination| termination.means(self.termination))
                && !mentions_a_move(summary)
        };
        let own = self.termination.summary().filter(reads_back).map(str::to_owned);
        own.unwrap_or_else(|| self.summary_for(self.termination.reason))
    }

    /// A summary as a remark must word it, to be told from other remarks.
    pub(crate) fn as_remark(&self, summary: String) -> String {
        if is_summary(&summary) { summary } else { self.counted(words_of(&summary)) }
    }

    /// What a reader has made of the ending before the summary: a foul outweighs the word after it.
    fn as_read(&self, alone: Option<Termination>) -> Option<Termination> {
        let by_foul = |_| Termination { winner: Some(self.turn), ..self.termination.clone() };
        self.termination.foul_move().map(by_foul).or(alone)
    }

    fn summary_for(&self, reason: Reason) -> String {
        self.counted(&self.phrase(reason))
    }

    fn counted(&self, words: &str) -> String {
        format!("まで{}手で{words}", self.number - 1)
    }

    fn phrase(&self, reason: Reason) -> String {
        let name = |color: Color| self.titles.0[color.index()];
        let Some(winner) = self.termination.winner.map(name) else { return reason.name().to_owned() };
        let is_usual = Termination::in_position(reason, self.position).winner == self.termination.winner;
        match reason {
            Reason::Resignation if is_usual => format!("{winner}の勝ち"),
            Reason::TimeUp => format!("時間切れにより{winner}の勝ち"),
            Reason::Declaration => format!("{winner}の入玉勝ち"),
            Reason::IllegalMove => format!("{}の{}", name(self.turn), self.word()),
            Reason::PerpetualCheck => format!("{}により{}の{}", reason.name(), name(self.turn), self.word()),
            Reason::Forfeit => self.word().to_owned(),
            _ if is_usual => reason.name().to_owned(),
            _ => format!("{}により{winner}の勝ち", reason.name()),
        }
    }
}
