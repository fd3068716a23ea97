//! Which positions a quick search cannot be trusted with.

use yomisuji_board::{Color, PieceKind, Position};
use yomisuji_search::Value;

/// The pieces in hand, other than pawns, that make a level position tense. The less level, the more it takes.
const TENSE_PIECES: f64 = 1.75;

/// Whether pieces wait in hand while the game is still open, as `value` has it. Few other positions turn out much
/// otherwise in a deeper search.
pub(super) fn is_tense(position: &Position, value: Value) -> bool {
    let kinds = PieceKind::IN_HAND.into_iter().filter(|&kind| kind != PieceKind::Pawn);
    let pieces: u8 = kinds.flat_map(|kind| Color::ALL.map(|side| position.hand(side).count(kind))).sum();
    let [black, white] = Color::ALL.map(|side| value.chance(side) / 50.0);
    f64::from(pieces) * black * white >= TENSE_PIECES
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_tense_with(hands: &str, value: Value) -> bool {
        is_tense(&Position::from_sfen(&format!("4k4/9/9/9/9/9/9/9/4K4 b {hands} 1")).unwrap(), value)
    }

    #[test]
    fn the_less_open_the_game_the_more_pieces_it_takes() {
        let at = |cp| ["G9P9p", "Gs", "RGNbsl"].map(|hands| is_tense_with(hands, Value::Estimate { cp }));
        assert_eq!(at(0), [false, true, true]);
        assert_eq!(at(-1000), [false, false, true]);
        assert_eq!(at(2000), [false; 3]);
        assert!(!is_tense_with("2R2B4G4s4n4l", Value::Win { plies: 9, winner: Color::Black }));
    }
}
