//! Which moves a node tries, and when.
//!
//! Some moves are nearly always as good or as bad as a sibling: drops of different kinds on one square
//! against a check, and a pawn, bishop or rook that declines to promote. Counted separately they would
//! swell the proof numbers. So they form chains: a move is tried only when the one before it has failed.

use yomisuji_board::{Bitboard, Move, MoveList, PieceKind, Position, Promotions, between};

/// Lists the first move of each chain.
#[inline(always)]
pub(crate) fn generate(position: &Position, attacks: bool, list: &mut MoveList) {
    if attacks {
        position.generate_checks(list, Promotions::Sensible);
        return;
    }
    position.generate_evasions(list, Promotions::Sensible);
    let mut taken = Bitboard::EMPTY;
    list.retain(
        #[inline(always)]
        |mv| {
            let square = if mv.is_drop() { mv.to().into() } else { Bitboard::EMPTY };
            let first = !taken.intersects(square);
            taken |= square;
            first
        },
    );
}

/// The move to try now that `failed` has.
#[inline(always)]
pub(crate) fn successor(position: &Position, attacks: bool, failed: Move) -> Option<Move> {
    let to = failed.to();
    if let Some(dropped) = failed.dropped().filter(|_| !attacks) {
        let later = PieceKind::IN_HAND.into_iter().skip_while(|&kind| kind != dropped).skip(1);
        return later.filter_map(|kind| Move::drop(kind, to)).find(|&mv| position.is_legal(mv));
    }
    let from = failed.from().filter(|_| failed.is_promotion())?;
    let left_out = match position.piece_at(from)?.kind() {
        PieceKind::Pawn | PieceKind::Bishop | PieceKind::Rook => true,
        PieceKind::Lance => to.seen_by(position.side_to_move()).rank() == 2,
        _ => false,
    };
    let declined = Move::normal(from, to, false);
    (left_out && position.is_legal(declined) && (!attacks || position.gives_check(declined)))
        .then_some(declined)
}

/// The squares where the side to move could block the check that it is in.
#[inline(always)]
pub(crate) fn blocking_squares(position: &Position) -> Bitboard {
    match (position.king(position.side_to_move()), position.checkers().first()) {
        (Some(king), Some(checker)) if position.checkers().len() == 1 => between(king, checker),
        _ => Bitboard::EMPTY,
    }
}
