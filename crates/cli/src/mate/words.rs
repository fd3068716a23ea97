//! What the solver's results are called: in JSON, in English, and by composers.

use yomisuji_board::{Hand, Move, PieceKind, Position, Square};
use yomisuji_mate::{Comparison, ComposedMate, FlawKind, Unsolved};
use yomisuji_record::Notation;

pub struct Names {
    pub json: &'static str,
    pub english: &'static str,
    pub japanese: &'static str,
}

pub fn flaw(flaw: FlawKind) -> Names {
    let (json, english, japanese) = match flaw {
        FlawKind::Cook => ("cook", "Another mate", "余詰"),
        FlawKind::ShorterMate => ("shorter_mate", "A shorter mate", "早詰"),
        FlawKind::Promotion => ("promotion", "A choice of promotion", "成・不成非限定"),
        FlawKind::Distance => ("distance", "A choice of distance", "距離非限定"),
        FlawKind::LastMove => ("last_move", "Another last move", "最終手余詰"),
        FlawKind::Transposition => ("transposition", "Another order of moves", "手順前後"),
        FlawKind::Detour => ("detour", "A detour", "迂回手順"),
        FlawKind::Escape => ("escape", "An escape", "不詰"),
        FlawKind::LongerVariation => ("longer_variation", "A longer variation", "変長"),
        FlawKind::EqualVariation => ("equal_variation", "A variation as long", "変同"),
        FlawKind::Leftover => ("leftover", "Pieces left over", "駒余り"),
        FlawKind::Removable(_) => ("removable", "A piece that can be removed", "飾り駒"),
        _ => ("other", "A flaw", "キズ"),
    };
    Names { json, english, japanese }
}

/// A reason's name in JSON. Its words are the message `mate-reason-NAME`.
pub fn reason(reason: Unsolved) -> &'static str {
    match reason {
        Unsolved::Time => "time",
        Unsolved::Nodes => "nodes",
        Unsolved::Stopped => "stopped",
        Unsolved::TooLong => "too_long",
        Unsolved::Collision => "collision",
        _ => "other",
    }
}

/// A comparison's name in JSON. Its words are the message `mate-given-NAME`.
pub fn comparison(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Same => "same",
        Comparison::AsLong => "as_long",
        Comparison::Shorter => "shorter",
        Comparison::Longer => "longer",
        Comparison::Unfinished => "unfinished",
        Comparison::Wrong => "wrong",
        _ => "unknown",
    }
}

/// Each piece of a hand, the dearest first.
pub fn pieces(hand: Hand) -> impl Iterator<Item = PieceKind> {
    use PieceKind::{Bishop, Gold, Knight, Lance, Pawn, Rook, Silver};
    let kinds = [Rook, Bishop, Gold, Silver, Knight, Lance, Pawn].into_iter();
    kinds.flat_map(move |kind| std::iter::repeat_n(kind, hand.count(kind).into()))
}

pub fn hand(hand: Hand, notation: Notation) -> String {
    pieces(hand).map(|kind| piece(kind, notation)).collect()
}

pub fn piece(kind: PieceKind, notation: Notation) -> String {
    if notation == Notation::Usi {
        kind.to_string()
    } else {
        yomisuji_record::notation::piece_name(kind).to_owned()
    }
}

pub fn square(square: Square, notation: Notation) -> String {
    if notation == Notation::Usi {
        square.to_string()
    } else {
        yomisuji_record::notation::square_name(square)
    }
}

/// Where a line passes over futile interpositions: after how many moves, and on which squares.
pub fn futile(line: &ComposedMate, notation: Notation) -> impl Iterator<Item = (usize, String)> {
    line.futile().chunk_by(|a, b| a.0 == b.0).map(move |group| {
        let squares: std::collections::BTreeSet<Square> = group.iter().map(|(_, mv)| mv.to()).collect();
        (group[0].0, squares.into_iter().map(|to| square(to, notation)).collect::<Vec<_>>().join(" "))
    })
}

/// The position that legal moves lead to.
pub fn after(position: &Position, moves: &[Move]) -> Position {
    let mut position = position.clone();
    moves.iter().for_each(|&mv| _ = position.make(mv));
    position
}
