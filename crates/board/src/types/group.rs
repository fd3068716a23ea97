//! The bitboards that a position keeps: one for each way of moving.

use crate::PieceKind;
use crate::macros::each;

/// The pieces that share a way of moving. A horse or dragon is in two groups. They are in the order of
/// the unpromoted kinds.
#[derive(Clone, Copy)]
pub(crate) enum Group {
    Pawns,
    Lances,
    Knights,
    Silvers,
    Bishops,
    Rooks,
    Golds,
    Kings,
    /// The second group of the kinds that have only one. It is written, to save a branch, and never read.
    Spare,
}

/// The two groups of each kind, by its index.
pub(crate) const GROUPS: [[Group; 2]; PieceKind::SLOTS] = {
    let mut table = [[Group::Spare; 2]; PieceKind::SLOTS];
    each!(number in 0..14 => {
        let kind = PieceKind::ALL[number];
        table[kind.index()] = match kind {
            PieceKind::Pawn => [Group::Pawns, Group::Spare],
            PieceKind::Lance => [Group::Lances, Group::Spare],
            PieceKind::Knight => [Group::Knights, Group::Spare],
            PieceKind::Silver => [Group::Silvers, Group::Spare],
            PieceKind::Bishop => [Group::Bishops, Group::Spare],
            PieceKind::Rook => [Group::Rooks, Group::Spare],
            PieceKind::King => [Group::Kings, Group::Spare],
            PieceKind::Horse => [Group::Bishops, Group::Kings],
            PieceKind::Dragon => [Group::Rooks, Group::Kings],
            _ => [Group::Golds, Group::Spare],
        };
    });
    table
};
