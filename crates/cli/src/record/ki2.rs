//! Which legal move a KI2 move means.
//!
//! This is not left to rsshogi, which makes such a move before it tests it, and so panics at a foul.

use yomisuji_board::{Color, Move, PieceKind, Position};

use super::library::{self, Fault};
use crate::notation;

/// Finds the move that text such as `５八金右` names.
pub(super) fn find(position: &Position, text: &str) -> Result<Move, Fault> {
    let text = library::usual_spelling(position, text).ok_or(Fault::Unreadable)?;
    let name = text.trim_end_matches(|c| "左右直上行入引寄不成生打".contains(c));
    let words = &text[name.len()..];
    let (square, piece) = name.split_at_checked("７六".len()).ok_or(Fault::Unreadable)?;
    if !notation::PIECES.contains(&piece) {
        return Err(Fault::Unreadable);
    }
    let is_named = |mv: &Move| {
        notation::square(mv.to()) == square
            && notation::name(notation::moved(position, *mv)) == piece
            && mv.is_promotion() == (words.contains('成') && !words.contains('不'))
            && words.chars().all(|word| fits(position, *mv, word))
    };
    let mut moves: Vec<Move> = position.legal_moves().iter().copied().filter(is_named).collect();
    // A drop goes unsaid only if no piece can move there. And of two dragons that fit `左`, one is further left.
    prefer(&mut moves, |mv| mv.from().is_some());
    if words.contains(['左', '右']) {
        prefer(&mut moves, |mv| mv.from().is_some_and(|from| from.file() != mv.to().file()));
    }
    match moves[..] {
        [] => Err(Fault::Illegal),
        [mv] => Ok(mv),
        _ => Err(Fault::Ambiguous),
    }
}

/// Keeps only the preferred moves, if there are any.
fn prefer(moves: &mut Vec<Move>, is_preferred: impl Fn(&Move) -> bool) {
    if moves.iter().any(&is_preferred) {
        moves.retain(is_preferred);
    }
}

/// Whether a word that follows the name of the piece can be said of a move.
fn fits(position: &Position, mv: Move, word: char) -> bool {
    let Some(from) = mv.from() else { return word == '打' };
    let sign = if position.side_to_move() == Color::Black { 1 } else { -1 };
    let from_left = sign * (i32::from(from.file()) - i32::from(mv.to().file()));
    let forward = sign * (i32::from(from.rank()) - i32::from(mv.to().rank()));
    // These two are never said to go straight.
    let is_large = matches!(notation::moved(position, mv), PieceKind::Horse | PieceKind::Dragon);
    match word {
        '左' => from_left > 0 || from_left == 0 && is_large,
        '右' => from_left < 0 || from_left == 0 && is_large,
        '直' => from_left == 0 && forward > 0,
        '上' | '行' | '入' => forward > 0,
        '引' => forward < 0,
        '寄' => forward == 0,
        _ => word != '打',
    }
}
