//! Legal move generation, whole or in stages.

use super::list::{SquareList, Writer};
use crate::tables::attacks::{self, king_attacks, line, live_squares, pseudo_attacks};
use crate::types::Group;
use crate::{Bitboard, Color, MoveList, PieceKind, Position, Square, between};

/// Whether to generate the moves that decline a promotion for no gain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promotions {
    /// Every legal move. Some mates need a piece to stay unpromoted, to avoid a pawn-drop mate.
    Optional,
    /// A pawn, bishop or rook always promotes if it can, and so does a lance on the second rank.
    Sensible,
}

/// The squares where a piece that could promote is also listed without promoting.
#[inline(always)]
pub(crate) fn declinable(color: Color, kind: PieceKind, promotions: Promotions) -> Bitboard {
    match (promotions, kind) {
        (Promotions::Sensible, PieceKind::Pawn | PieceKind::Bishop | PieceKind::Rook) => Bitboard::EMPTY,
        (Promotions::Sensible, PieceKind::Lance) => live_squares(color, PieceKind::Knight),
        _ => live_squares(color, kind),
    }
}

/// Writes the moves of one piece to `targets`, with and without promotion.
#[inline(always)]
pub(crate) fn write_moves(
    out: &mut Writer<'_>,
    (color, kind): (Color, PieceKind),
    from: Square,
    targets: Bitboard,
    promotions: Promotions,
) {
    let zone = Bitboard::promotion_zone(color);
    let mut plain = targets;
    if kind.promoted().is_some() {
        let promoting = if zone.contains(from) { targets } else { targets.within(zone) };
        if !promoting.is_empty() {
            out.moves(from, promoting, true);
            plain = targets.without(promoting.without(declinable(color, kind, promotions)));
        }
    }
    match kind {
        PieceKind::Lance | PieceKind::Knight => out.steps(from, plain, false),
        PieceKind::Silver | PieceKind::Gold => out.neighbours(from, plain, false),
        _ => out.moves(from, plain, false),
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

    /// Appends all the legal moves: captures, quiet moves and drops.
    pub fn generate_all(&self, list: &mut MoveList, promotions: Promotions) {
        self.cpu.run_compressing(
            #[inline(always)]
            move |compress| self.write_all(&mut Writer::new(list, compress), promotions),
        );
    }

    /// Appends the legal board moves that take nothing.
    pub fn generate_quiets(&self, list: &mut MoveList, promotions: Promotions) {
        self.cpu.run_compressing(
            #[inline(always)]
            move |compress| {
                self.write_board_moves(&mut Writer::new(list, compress), !self.occupied(), promotions)
            },
        );
    }

    /// Appends the legal answers to a check, or nothing if the side to move is not in check.
    #[inline]
    pub fn generate_evasions(&self, list: &mut MoveList, promotions: Promotions) {
        if self.in_check() {
            self.generate_all(list, promotions);
        }
    }

    /// Appends the legal drops.
    pub fn generate_drops(&self, list: &mut MoveList) {
        self.cpu.run_compressing(
            #[inline(always)]
            move |compress| self.write_drops(&mut Writer::new(list, compress)),
        );
    }

    #[inline(always)]
    pub(crate) fn write_all(&self, out: &mut Writer<'_>, promotions: Promotions) {
        self.write_board_moves(out, !self.occupied_by(self.side), promotions);
        self.write_drops(out);
    }

    #[inline(always)]
    fn write_drops(&self, out: &mut Writer<'_>) {
        let (us, hand) = (self.side, self.hand(self.side));
        let targets = self.check_mask().without(self.occupied());
        if hand.is_empty() || targets.is_empty() {
            return;
        }
        if out.compresses() || self.in_check() {
            for kind in PieceKind::IN_HAND {
                self.write_drops_of(out, kind, targets);
            }
            return;
        }
        // The kinds that may go anywhere share one list of squares.
        let anywhere = SquareList::of(targets);
        for kind in PieceKind::IN_HAND {
            match kind {
                _ if !hand.has(kind) => {}
                PieceKind::Pawn => out.listed_drops(kind, &SquareList::of(self.pawn_drops(targets))),
                PieceKind::Lance | PieceKind::Knight => {
                    out.listed_drops(kind, &SquareList::of(targets.within(live_squares(us, kind))));
                }
                _ => out.listed_drops(kind, &anywhere),
            }
        }
    }

    /// Writes the legal drops of one kind on `targets`, which are empty.
    #[inline(always)]
    pub(crate) fn write_drops_of(&self, out: &mut Writer<'_>, kind: PieceKind, targets: Bitboard) {
        if self.hand(self.side).has(kind) {
            let is_pawn = kind == PieceKind::Pawn;
            out.drops(
                kind,
                if is_pawn { self.pawn_drops(targets) } else { targets & live_squares(self.side, kind) },
            );
        }
    }

    /// The squares among the empty `targets` where a pawn may be dropped.
    #[inline(always)]
    fn pawn_drops(&self, targets: Bitboard) -> Bitboard {
        let us = self.side;
        let squares = targets.within(live_squares(us, PieceKind::Pawn)).without(self.pawns(us).files());
        match self
            .king(!us)
            .and_then(|king| pseudo_attacks(!us, PieceKind::Pawn, king).within(squares).first())
        {
            Some(front) if self.is_pawn_drop_mate(front) => squares ^ front.into(),
            _ => squares,
        }
    }

    /// The check mask: where a piece other than the king may go. That is anywhere,
    /// unless it must take or block a checker.
    #[inline(always)]
    pub(crate) fn check_mask(&self) -> Bitboard {
        let checkers = self.checkers();
        match (checkers.first(), self.king(self.side)) {
            (Some(_), _) if checkers.more_than_one() => Bitboard::EMPTY,
            (Some(checker), Some(king)) => checkers | between(king, checker),
            _ => Bitboard::ALL,
        }
    }

    #[inline(always)]
    fn write_board_moves(&self, out: &mut Writer<'_>, squares: Bitboard, promotions: Promotions) {
        // Each side gets code of its own, in which its tables and zones are constants.
        match self.side {
            Color::Black => self.write_moves_of(Color::Black, out, squares, promotions),
            Color::White => self.write_moves_of(Color::White, out, squares, promotions),
        }
    }

    #[inline(always)]
    fn write_moves_of(&self, us: Color, out: &mut Writer<'_>, squares: Bitboard, promotions: Promotions) {
        let occupied = self.occupied();
        let targets = squares.within(self.check_mask());
        let free = self.occupied_by(us).without(self.blockers(us));
        let free_in = |group: Group| free.within(self.group(group));
        let promoted = self.group(Group::Kings);

        write_pawn_moves(out, us, free_in(Group::Pawns).forward(us).within(targets), promotions);
        for from in free_in(Group::Lances) {
            let reached = attacks::lance(us, from, occupied);
            write_moves(out, (us, PieceKind::Lance), from, reached.within(targets), promotions);
        }
        write_steps(out, (us, PieceKind::Knight), free_in(Group::Knights), targets);
        write_steps(out, (us, PieceKind::Silver), free_in(Group::Silvers), targets);
        write_steps(out, (us, PieceKind::Gold), free_in(Group::Golds), targets);
        for from in free_in(Group::Bishops) {
            let kind = if promoted.contains(from) { PieceKind::Horse } else { PieceKind::Bishop };
            let reached = attacks::bishop(from, occupied) | self.promoted_steps(from);
            write_moves(out, (us, kind), from, reached.within(targets), promotions);
        }
        for from in free_in(Group::Rooks) {
            let kind = if promoted.contains(from) { PieceKind::Dragon } else { PieceKind::Rook };
            let reached = attacks::rook(from, occupied) | self.promoted_steps(from);
            write_moves(out, (us, kind), from, reached.within(targets), promotions);
        }

        let Some(king) = self.king(us) else { return };
        for from in self.occupied_by(us) ^ free {
            let Some(piece) = self.piece_at(from) else { continue };
            let reached = attacks::attacks(piece, from, occupied) & line(king, from);
            write_moves(out, (us, piece.kind()), from, reached.within(targets), promotions);
        }
        let steps = king_attacks(king).within(squares);
        if !steps.is_empty() {
            out.neighbours(king, steps.without(self.ring_attacks(!us, king).once), false);
        }
    }
}

/// The moves of knights, silvers or golds, for which no promotion is plainly best.
#[inline(always)]
fn write_steps(out: &mut Writer<'_>, (us, kind): (Color, PieceKind), pieces: Bitboard, targets: Bitboard) {
    for from in pieces {
        write_moves(
            out,
            (us, kind),
            from,
            pseudo_attacks(us, kind, from).within(targets),
            Promotions::Optional,
        );
    }
}

#[inline(always)]
fn write_pawn_moves(out: &mut Writer<'_>, us: Color, targets: Bitboard, promotions: Promotions) {
    let promoting = targets.within(Bitboard::promotion_zone(us));
    if !promoting.is_empty() {
        out.pawn_steps(us, promoting, true);
    }
    let plain = match promotions {
        Promotions::Optional => targets.within(live_squares(us, PieceKind::Pawn)),
        Promotions::Sensible => targets ^ promoting,
    };
    out.pawn_steps(us, plain, false);
}
