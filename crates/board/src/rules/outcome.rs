//! How a game ends: mate, repetition, entering king and the move limit.

use crate::{Bitboard, Color, PieceKind, Position, Repetition, Square};

/// The points of both sides together in a game without handicap.
const FULL_SET_POINTS: u32 = 54;
/// A declaration needs this many pieces besides the king in the far three ranks.
const PIECES_TO_DECLARE: usize = 10;

/// How a king that has entered the enemy camp wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EnteringKingRule {
    /// Entering the enemy camp never wins.
    None,
    /// The 27-point rule: Black may declare with 28 points, and White with 27.
    #[default]
    Points27,
    /// The 24-point rule: either side may declare with 31 points.
    Points24,
    /// The 27-point rule, with White credited with the pieces removed for a handicap.
    Points27Handicap,
    /// The 24-point rule, with White credited with the pieces removed for a handicap.
    Points24Handicap,
    /// The try rule: a king wins by moving safely to the other king's starting square.
    Try,
}

/// The rules that differ between tournaments. The default is the 27-point rule, with no move limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// How an entered king wins.
    pub entering_king: EnteringKingRule,
    /// The game is drawn once the move of this number has been made, unless that move won.
    pub max_moves: Option<u32>,
}

/// How the rules have ended a game. The `Color` in a variant is the winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// This side won: its opponent has no legal move.
    Checkmate(Color),
    /// This side won: its opponent checked all the way through a fourfold repetition.
    PerpetualCheck(Color),
    /// This side won by the try rule.
    Try(Color),
    /// A draw by fourfold repetition.
    Repetition,
    /// A draw by the move limit.
    MoveLimit,
}

impl Outcome {
    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::Checkmate(winner) | Outcome::PerpetualCheck(winner) | Outcome::Try(winner) => {
                Some(winner)
            }
            Outcome::Repetition | Outcome::MoveLimit => None,
        }
    }
}

fn points(kind: PieceKind) -> u32 {
    match kind.unpromoted() {
        PieceKind::King => 0,
        PieceKind::Bishop | PieceKind::Rook => 5,
        _ => 1,
    }
}

impl Position {
    /// How the game has ended, if it has. A declaration is the player's to make, so it is not an outcome: see
    /// [`can_declare`](Self::can_declare).
    ///
    /// ```
    /// use yomisuji_board::{Outcome, Position, Rules};
    ///
    /// let position = Position::from_usi(&format!("startpos moves {}", "5i5h 5a5b 5h5i 5b5a ".repeat(3)))?;
    /// assert_eq!(position.outcome(Rules::default()), Some(Outcome::Repetition));
    /// # Ok::<(), yomisuji_board::PositionError>(())
    /// ```
    pub fn outcome(&self, rules: Rules) -> Option<Outcome> {
        let us = self.side;
        if self.is_lost_by_try(rules.entering_king) {
            return Some(Outcome::Try(!us));
        }
        if self.is_checkmate() {
            return Some(Outcome::Checkmate(!us));
        }
        match self.fourfold() {
            Some(Repetition::Win) => Some(Outcome::PerpetualCheck(us)),
            Some(Repetition::Loss) => Some(Outcome::PerpetualCheck(!us)),
            Some(_) => Some(Outcome::Repetition),
            None => self.is_past_move_limit(rules).then_some(Outcome::MoveLimit),
        }
    }

    /// Whether all the moves that the rules allow have been made.
    #[inline(always)]
    pub fn is_past_move_limit(&self, rules: Rules) -> bool {
        rules.max_moves.is_some_and(|limit| self.move_number() > limit)
    }

    /// Whether the last move won for the opponent under the try rule.
    #[inline(always)]
    pub fn is_lost_by_try(&self, rule: EnteringKingRule) -> bool {
        rule == EnteringKingRule::Try && {
            let throne = Square::new(5, 9).map(|square| square.seen_by(self.side));
            self.king(!self.side) == throne && self.last_move().map(|mv| mv.to()) == throne
        }
    }

    /// Whether the side to move wins by declaring now.
    #[doc(alias = "nyugyoku", alias = "declaration_win")]
    #[inline(always)]
    pub fn can_declare(&self, rule: EnteringKingRule) -> bool {
        let zone = Bitboard::promotion_zone(self.side);
        self.king(self.side).is_some_and(|king| zone.contains(king))
            && !self.in_check()
            && (self.occupied_by(self.side) & zone).len() > PIECES_TO_DECLARE
            && self.has_points_to_declare(rule)
    }

    fn has_points_to_declare(&self, rule: EnteringKingRule) -> bool {
        let us = self.side;
        let needed = match rule {
            EnteringKingRule::None | EnteringKingRule::Try => return false,
            EnteringKingRule::Points27 | EnteringKingRule::Points27Handicap => [28, 27][us.index()],
            EnteringKingRule::Points24 | EnteringKingRule::Points24Handicap => 31,
        };
        let entered = self.occupied_by(us) & Bitboard::promotion_zone(us);
        let mut total: u32 =
            entered.filter_map(|square| self.piece_at(square)).map(|piece| points(piece.kind())).sum();
        total += PieceKind::IN_HAND
            .map(|kind| u32::from(self.hand(us).count(kind)) * points(kind))
            .iter()
            .sum::<u32>();
        if us == Color::White
            && matches!(rule, EnteringKingRule::Points27Handicap | EnteringKingRule::Points24Handicap)
        {
            let in_play: u32 = self.placements().map(|placement| points(placement.piece().kind())).sum();
            total += FULL_SET_POINTS.saturating_sub(in_play);
        }
        total >= needed
    }
}
