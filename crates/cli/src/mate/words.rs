//! What flaws, pieces and squares are called in the text and the KIF that `mate` writes.

use std::collections::BTreeSet;

use yomisuji_board::{Hand, PieceKind, Square};
use yomisuji_mate::{ComposedMate, FlawKind};
use yomisuji_record::Notation;
use yomisuji_record::notation::{piece_name, square_name};

/// A flaw's name in English, and the composers' term for it.
pub fn flaw(kind: FlawKind) -> (&'static str, &'static str) {
    match kind {
        FlawKind::Cook => ("Another mate", "余詰"),
        FlawKind::ShorterMate => ("A shorter mate", "早詰"),
        FlawKind::Promotion => ("A choice of promotion", "成・不成非限定"),
        FlawKind::Distance => ("A choice of distance", "距離非限定"),
        FlawKind::LastMove => ("Another last move", "最終手余詰"),
        FlawKind::Transposition => ("Another order of moves", "手順前後"),
        FlawKind::Detour => ("A detour", "迂回手順"),
        FlawKind::Escape => ("An escape", "不詰"),
        FlawKind::LongerVariation => ("A longer variation", "変長"),
        FlawKind::EqualVariation => ("A variation as long", "変同"),
        FlawKind::Leftover => ("Pieces left over", "駒余り"),
        FlawKind::Removable(_) => ("A piece that can be removed", "飾り駒"),
    }
}

/// The pieces of a hand, the most valuable first.
pub fn hand(hand: Hand, notation: Notation) -> String {
    PieceKind::IN_HAND
        .into_iter()
        .rev()
        .map(|kind| piece(kind, notation).repeat(hand.count(kind).into()))
        .collect()
}

pub fn piece(kind: PieceKind, notation: Notation) -> String {
    if notation == Notation::Usi { kind.to_string() } else { piece_name(kind).to_owned() }
}

pub fn square(square: Square, notation: Notation) -> String {
    if notation == Notation::Usi { square.to_string() } else { square_name(square) }
}

/// Where a line passes over futile interpositions: after how many moves, and on which squares.
pub fn futile(line: &ComposedMate, notation: Notation) -> impl Iterator<Item = (usize, String)> {
    line.futile().chunk_by(|a, b| a.0 == b.0).map(move |group| {
        let squares: BTreeSet<Square> = group.iter().map(|(_, mv)| mv.to()).collect();
        (group[0].0, squares.into_iter().map(|to| square(to, notation)).collect::<Vec<_>>().join(" "))
    })
}
