//! Delayed expansion: which moves a node tries, and when.
//!
//! Some moves are nearly always as good or as bad as a sibling. Counted separately they would swell the
//! proof numbers, so they form chains: a move is tried only when the one before it has failed, and then
//! finds that one's proof in the table. The chains are:
//!
//! - a promotion, then the same pawn, lance, bishop or rook move without it, unless that has waited too long;
//! - the drops that interpose on one square, cheapest first;
//! - the drops on all the squares that no piece but the king defends, nearest first.

use yomisuji_board::{Bitboard, Move, MoveList, PieceKind, Position, Promotions, Square, between};

/// Lists the first move of each chain.
#[inline(always)]
pub(crate) fn generate(position: &Position, or_node: bool, list: &mut MoveList) {
    if or_node {
        return position.generate_checks(list, Promotions::Sensible);
    }
    position.generate_evasions(list, Promotions::Sensible);
    if blocking_squares(position).is_empty() {
        return;
    }
    let loose = loose_squares(position);
    let mut listed = loose;
    list.retain(
        #[inline(always)]
        |mv| {
            let square = if mv.is_drop() { mv.to().into() } else { Bitboard::EMPTY };
            let first = !listed.intersects(square);
            listed |= square;
            first
        },
    );
    if let Some(mv) = nearest_drop(position, loose) {
        list.push(mv);
    }
}

/// The move to try now that `failed` has.
#[inline(always)]
pub(crate) fn successor(position: &Position, or_node: bool, failed: Move) -> Option<Move> {
    match failed.dropped() {
        Some(_) if or_node => None,
        Some(kind) => next_block(position, kind, failed.to()),
        None => declined(position, failed).filter(|&mv| !or_node || position.gives_check(mv)),
    }
}

/// The squares where the side to move could block the check that it is in.
#[inline(always)]
pub(crate) fn blocking_squares(position: &Position) -> Bitboard {
    match (position.king(position.side_to_move()), position.checkers().first()) {
        (Some(king), Some(checker)) if position.checkers().len() == 1 => between(king, checker),
        _ => Bitboard::EMPTY,
    }
}

/// A promotion's twin that [`Promotions::Sensible`] leaves out.
#[inline(always)]
fn declined(position: &Position, promotion: Move) -> Option<Move> {
    let (from, to) = (promotion.from().filter(|_| promotion.is_promotion())?, promotion.to());
    let left_out = match position.piece_at(from)?.kind() {
        PieceKind::Pawn | PieceKind::Bishop | PieceKind::Rook => true,
        PieceKind::Lance => to.seen_by(position.side_to_move()).rank() == 2,
        _ => false,
    };
    Some(Move::normal(from, to, false)).filter(|&mv| left_out && position.is_legal(mv))
}

#[inline(always)]
fn next_block(position: &Position, dropped: PieceKind, to: Square) -> Option<Move> {
    let later = PieceKind::IN_HAND.into_iter().skip_while(|&kind| kind != dropped).skip(1);
    if let Some(mv) = first_drop(position, later, to) {
        return Some(mv);
    }
    let loose = Some(loose_squares(position)).filter(|loose| loose.contains(to))?;
    nearest_drop(position, loose & between(to, position.checkers().first()?))
}

/// The blocking squares that no piece but the king defends.
#[inline(always)]
fn loose_squares(position: &Position) -> Bitboard {
    let us = position.side_to_move();
    let king = position.king(us).map_or(Bitboard::EMPTY, Bitboard::from);
    let mut loose = Bitboard::EMPTY;
    for square in blocking_squares(position) {
        if !position.attackers(us, square).intersects(!king) {
            loose |= square.into();
        }
    }
    loose
}

/// The first legal drop on the one of `squares` that is nearest to the king and allows any.
#[inline(always)]
fn nearest_drop(position: &Position, squares: Bitboard) -> Option<Move> {
    let king = position.king(position.side_to_move())?;
    let drops = squares.filter_map(|to| first_drop(position, PieceKind::IN_HAND.into_iter(), to));
    drops.min_by_key(|mv| mv.to().distance(king))
}

#[inline(always)]
fn first_drop(position: &Position, kinds: impl Iterator<Item = PieceKind>, to: Square) -> Option<Move> {
    kinds.filter_map(|kind| Move::drop(kind, to)).find(|&mv| position.is_legal(mv))
}
