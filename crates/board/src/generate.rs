//! Legal move generation, whole or in stages.

use crate::attacks::{self, line, neighbours, reach};
use crate::move_list::SquareList;
use crate::position::Group;
use crate::{Bitboard, Color, Move, MoveList, PieceKind, Position, Square, between};

/// Whether to generate the moves that decline a promotion for no gain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promotions {
    /// Every legal move. Some mates need these, to avoid a pawn-drop mate.
    Optional,
    /// A pawn, bishop or rook always promotes if it can, and so does a lance on the second rank.
    Sensible,
}

/// The squares where an unpromoted piece still has a move.
#[inline(always)]
pub(crate) fn alive(color: Color, kind: PieceKind) -> Bitboard {
    match kind {
        PieceKind::Pawn | PieceKind::Lance => !Bitboard::far_ranks(color, 1),
        PieceKind::Knight => !Bitboard::far_ranks(color, 2),
        _ => Bitboard::ALL,
    }
}

/// Writes the moves of one piece to `targets`, with and without promotion.
#[inline(always)]
pub(crate) fn push_moves(
    list: &mut MoveList,
    (color, kind): (Color, PieceKind),
    from: Square,
    targets: Bitboard,
    promotions: Promotions,
) {
    let zone = Bitboard::promotion_zone(color);
    let mut plain = targets;
    if kind.promoted().is_some() {
        let promoting = if zone.contains(from) { targets } else { targets & zone };
        for to in promoting {
            list.push(Move::normal(from, to, true));
        }
        plain = match (promotions, kind) {
            (Promotions::Sensible, PieceKind::Pawn | PieceKind::Bishop | PieceKind::Rook) => {
                targets ^ promoting
            }
            (Promotions::Sensible, PieceKind::Lance) => targets & alive(color, PieceKind::Knight),
            _ => targets & alive(color, kind),
        };
    }
    for to in plain {
        list.push(Move::normal(from, to, false));
    }
}

impl Position {
    /// Every legal move.
    ///
    /// ```
    /// assert_eq!(yomisuji_board::Position::startpos().legal_moves().len(), 30);
    /// ```
    pub fn legal_moves(&self) -> MoveList {
        let mut list = MoveList::new();
        self.generate_all(&mut list, Promotions::Optional);
        list
    }

    /// Appends the legal moves of every stage.
    #[inline(always)]
    pub fn generate_all(&self, list: &mut MoveList, promotions: Promotions) {
        self.generate_board_moves(list, !self.occupied_by(self.side), promotions);
        self.generate_drops(list);
    }

    /// Appends the legal moves that take a piece.
    #[inline(always)]
    pub fn generate_captures(&self, list: &mut MoveList, promotions: Promotions) {
        self.generate_board_moves(list, self.occupied_by(!self.side), promotions);
    }

    /// Appends the legal board moves that take nothing.
    #[inline(always)]
    pub fn generate_quiets(&self, list: &mut MoveList, promotions: Promotions) {
        self.generate_board_moves(list, !self.occupied(), promotions);
    }

    /// Appends the legal answers to a check; nothing if there is no check.
    #[inline(always)]
    pub fn generate_evasions(&self, list: &mut MoveList, promotions: Promotions) {
        if self.in_check() {
            self.generate_all(list, promotions);
        }
    }

    /// Appends the legal drops.
    #[inline(always)]
    pub fn generate_drops(&self, list: &mut MoveList) {
        let (us, hand) = (self.side, self.hand(self.side));
        let targets = self.answers_to_check().without(self.occupied());
        if hand.is_empty() || targets.is_empty() {
            return;
        }
        if self.in_check() {
            for kind in PieceKind::IN_HAND {
                self.generate_few_drops(list, kind, targets);
            }
            return;
        }
        if hand.has(PieceKind::Pawn) {
            let squares = SquareList::of(self.pawn_drops(targets));
            list.push_drops(PieceKind::Pawn, &squares, squares.len());
        }
        if hand.with(PieceKind::Pawn, 0).is_empty() {
            return;
        }
        // With the two far ranks listed last, the squares of every kind are a prefix of one list.
        let (second_rank, last_rank) = if us == Color::Black { (1, 0) } else { (7, 8) };
        let mut squares = SquareList::of(targets & alive(us, PieceKind::Knight));
        let for_knight = squares.len();
        squares.extend(targets, second_rank);
        let for_lance = squares.len();
        squares.extend(targets, last_rank);
        for (kind, count) in [
            (PieceKind::Lance, for_lance),
            (PieceKind::Knight, for_knight),
            (PieceKind::Silver, squares.len()),
            (PieceKind::Gold, squares.len()),
            (PieceKind::Bishop, squares.len()),
            (PieceKind::Rook, squares.len()),
        ] {
            if hand.has(kind) {
                list.push_drops(kind, &squares, count);
            }
        }
    }

    /// Appends the legal drops of one kind on a handful of empty squares.
    #[inline(always)]
    pub(crate) fn generate_few_drops(&self, list: &mut MoveList, kind: PieceKind, targets: Bitboard) {
        if self.hand(self.side).has(kind) {
            let squares = if kind == PieceKind::Pawn {
                self.pawn_drops(targets)
            } else {
                targets & alive(self.side, kind)
            };
            for mv in squares.filter_map(|to| Move::drop(kind, to)) {
                list.push(mv);
            }
        }
    }

    /// Those of the empty `targets` where a pawn may be dropped.
    #[inline(always)]
    fn pawn_drops(&self, targets: Bitboard) -> Bitboard {
        let us = self.side;
        let squares = (targets & alive(us, PieceKind::Pawn)).without(self.pawns(us).files());
        match self.king(!us).and_then(|king| (reach(!us, PieceKind::Pawn, king) & squares).first()) {
            Some(front) if self.is_pawn_drop_mate(front) => squares ^ front.into(),
            _ => squares,
        }
    }

    /// Where a piece other than the king may go: anywhere, unless it must take or block a checker.
    #[inline(always)]
    pub(crate) fn answers_to_check(&self) -> Bitboard {
        let checkers = self.checkers();
        match (checkers.first(), self.king(self.side)) {
            (Some(_), _) if checkers.has_several() => Bitboard::EMPTY,
            (Some(checker), Some(king)) => checkers | between(king, checker),
            _ => Bitboard::ALL,
        }
    }

    #[inline(always)]
    fn generate_board_moves(&self, list: &mut MoveList, squares: Bitboard, promotions: Promotions) {
        let (us, occupied) = (self.side, self.occupied());
        let targets = squares & self.answers_to_check();
        let free = self.occupied_by(us).without(self.shields(us));
        let (bishops, rooks) = (free & self.group(Group::Bishops), free & self.group(Group::Rooks));
        let promoted = self.group(Group::Kings);

        self.generate_pawn_moves(list, (free & self.group(Group::Pawns)).forward(us) & targets, promotions);
        for from in free & self.group(Group::Lances) {
            push_moves(
                list,
                (us, PieceKind::Lance),
                from,
                attacks::lance(us, from, occupied) & targets,
                promotions,
            );
        }
        for from in free & self.group(Group::Knights) {
            push_moves(
                list,
                (us, PieceKind::Knight),
                from,
                reach(us, PieceKind::Knight, from) & targets,
                promotions,
            );
        }
        for from in free & self.group(Group::Silvers) {
            push_moves(
                list,
                (us, PieceKind::Silver),
                from,
                reach(us, PieceKind::Silver, from) & targets,
                promotions,
            );
        }
        for from in free & self.group(Group::Golds) {
            push_moves(
                list,
                (us, PieceKind::Gold),
                from,
                reach(us, PieceKind::Gold, from) & targets,
                promotions,
            );
        }
        for from in bishops {
            let kind = if promoted.contains(from) { PieceKind::Horse } else { PieceKind::Bishop };
            let reached = attacks::bishop(from, occupied) | self.king_steps(from);
            push_moves(list, (us, kind), from, reached & targets, promotions);
        }
        for from in rooks {
            let kind = if promoted.contains(from) { PieceKind::Dragon } else { PieceKind::Rook };
            let reached = attacks::rook(from, occupied) | self.king_steps(from);
            push_moves(list, (us, kind), from, reached & targets, promotions);
        }

        let Some(king) = self.king(us) else { return };
        for from in self.occupied_by(us) ^ free {
            let Some(piece) = self.piece_at(from) else { continue };
            let reached = attacks::attacks(piece, from, occupied) & line(king, from);
            push_moves(list, (us, piece.kind()), from, reached & targets, promotions);
        }
        let steps = neighbours(king) & squares;
        if !steps.is_empty() {
            for to in steps.without(self.pressure(!us, king).once) {
                list.push(Move::normal(king, to, false));
            }
        }
    }

    #[inline(always)]
    fn generate_pawn_moves(&self, list: &mut MoveList, targets: Bitboard, promotions: Promotions) {
        let us = self.side;
        let back = if us == Color::Black { 1 } else { -1 };
        let advance = |to: Square, promote: bool| -> Move {
            let from = Square::from_index(to.index().wrapping_add_signed(back)).unwrap_or(to);
            Move::normal(from, to, promote)
        };
        let promoting = targets & Bitboard::promotion_zone(us);
        for to in promoting {
            list.push(advance(to, true));
        }
        let plain = match promotions {
            Promotions::Optional => targets & alive(us, PieceKind::Pawn),
            Promotions::Sensible => targets ^ promoting,
        };
        for to in plain {
            list.push(advance(to, false));
        }
    }
}
