//! The endings that a book cannot foresee. It knows positions, but neither how the game came to them, which
//! decides a perpetual check, nor the game's rule for entering kings.

use yomisuji_board::{Color, Move, Outcome, Position, Rules};

/// How many of the opponent's checks in a row are followed, in case every evasion loses.
const MAX_CHECKS: u32 = 1;

pub(super) struct Referee {
    pub(super) position: Position,
    pub(super) rules: Rules,
}

impl Referee {
    /// Whether the side to move wins now: by declaring, by a try, or by completing the other's perpetual check.
    pub(super) fn can_win(&mut self) -> bool {
        self.can_win_within(0)
    }

    /// Whether `mv` completes our perpetual check, or lets the opponent win in one of those ways.
    pub(super) fn loses(&mut self, mv: Move) -> bool {
        self.loses_within(mv, MAX_CHECKS)
    }

    fn can_win_within(&mut self, checks: u32) -> bool {
        let (side, moves) = (self.position.side_to_move(), self.position.legal_moves());
        self.position.can_declare(self.rules.entering_king)
            || moves.iter().any(|&mv| self.wins_for(side, mv, |referee| referee.every_evasion_loses(checks)))
    }

    fn loses_within(&mut self, mv: Move, checks: u32) -> bool {
        self.wins_for(!self.position.side_to_move(), mv, |referee| referee.can_win_within(checks))
    }

    fn every_evasion_loses(&mut self, checks: u32) -> bool {
        checks > 0
            && self.position.in_check()
            && self.position.legal_moves().iter().all(|&mv| self.loses_within(mv, checks - 1))
    }

    /// Whether `side` wins after `mv`. If the game goes on, `later` says.
    fn wins_for(&mut self, side: Color, mv: Move, later: impl FnOnce(&mut Referee) -> bool) -> bool {
        self.position.make(mv);
        let wins = match self.position.outcome(self.rules) {
            // A mate follows from the position alone, so it is for the book's author to judge.
            Some(Outcome::Checkmate(_)) => false,
            Some(outcome) => outcome.winner() == Some(side),
            None => later(self),
        };
        self.position.unmake();
        wins
    }
}
