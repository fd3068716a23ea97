//! Handicap games (駒落ち), in which White starts without some pieces.

use yomisuji_board::{Color, EnteringKingRule, Position, Rules, Square};

/// Whether this is the usual starting position less some of White's pieces.
pub(crate) fn is_start(position: &Position) -> bool {
    let even = Position::startpos();
    let fits = |square| match (position.piece_at(square), even.piece_at(square)) {
        (None, Some(removed)) => removed.color() == Color::White,
        (piece, usual) => piece == usual,
    };
    position.occupied() != even.occupied()
        && Square::all().all(fits)
        && Color::ALL.iter().all(|&color| position.hand(color).is_empty())
}

/// The same rules, but that White's declaration counts the pieces that are out of the game.
pub(crate) fn with_credit(mut rules: Rules) -> Rules {
    rules.entering_king = match rules.entering_king {
        EnteringKingRule::Points27 => EnteringKingRule::Points27Handicap,
        EnteringKingRule::Points24 => EnteringKingRule::Points24Handicap,
        other => other,
    };
    rules
}
