//! The custom of handicap games (駒落ち): White's declaration counts the pieces that White gave up.

use crate::{Color, EnteringKingRule, Position, Rules, Square};

impl Rules {
    /// These rules as they apply to the game that led to `position`. If that game began as a handicap game, White
    /// is [credited](Self::with_handicap_credit) with the missing pieces.
    #[must_use]
    pub fn for_game(self, position: &Position) -> Rules {
        if position.initial().is_handicap_start() { self.with_handicap_credit() } else { self }
    }

    /// These rules, except that White's declaration also counts the pieces that are out of the game.
    #[must_use]
    pub fn with_handicap_credit(mut self) -> Rules {
        self.entering_king = match self.entering_king {
            EnteringKingRule::Points27 => EnteringKingRule::Points27Handicap,
            EnteringKingRule::Points24 => EnteringKingRule::Points24Handicap,
            other => other,
        };
        self
    }
}

impl Position {
    /// Whether this is the usual starting position less some of White's pieces.
    pub fn is_handicap_start(&self) -> bool {
        let even = Position::startpos();
        let fits = |square| match (self.piece_at(square), even.piece_at(square)) {
            (None, Some(removed)) => removed.color() == Color::White,
            (piece, usual) => piece == usual,
        };
        self.occupied() != even.occupied()
            && Square::all().all(fits)
            && Color::ALL.iter().all(|&color| self.hand(color).is_empty())
    }
}
