//! The heuristic of df-pn+: initial proof and disproof numbers for a position that has not been searched,
//! from the move that leads to it. They only order the search, so they may ignore pins and discovered
//! attacks.

use yomisuji_board::{Bitboard, Move, Piece, PieceKind, Position, attacks, between};

use super::edge::is_interposition;
use crate::value::PnDn;

/// What one more reply for the opponent adds to a number. Lesser hints count half of it.
const REPLY: u32 = 2;
const HINT: u32 = 1;

/// Going on from an interposition as from any move.
pub(crate) const ACCEPTED: PnDn = PnDn { pn: 2 * REPLY, dn: 2 * REPLY };

/// A board of the path, now with more pieces for the attacker, as when a pawn is dropped in a horse's way and
/// taken. It is no harder to prove than that ancestor, whose work is counted already, and is the defender's
/// last hope. Taken for a new position, it would have the whole manoeuvre searched again for each pawn.
pub(crate) const GAINED: PnDn = PnDn { pn: 1, dn: 1 << 8 };

/// The squares that the defender's king could step to, if nothing guarded them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flights {
    unguarded: Bitboard,
    guarded_once: Bitboard,
}

impl Flights {
    /// The flights while the attacker is to move.
    #[inline(always)]
    pub(crate) fn of(position: &Position) -> Flights {
        let us = position.side_to_move();
        let mut flights = Flights::default();
        let Some(king) = position.king(!us) else { return flights };
        let ring = attacks(Piece::new(!us, PieceKind::King), king, Bitboard::EMPTY);
        for square in ring & !position.occupied_by(!us) {
            match position.attackers(us, square).len() {
                0 => flights.unguarded |= square.into(),
                1 => flights.guarded_once |= square.into(),
                _ => {}
            }
        }
        flights
    }

    /// How many are open after a check.
    #[inline(always)]
    fn open_after(self, position: &Position, check: Move, king: Bitboard) -> u32 {
        let (to, occupied) = (check.to(), position.occupied());
        let mut open = self.unguarded;
        if let Some(from) = check.from()
            && let Some(piece) = position.piece_at(from)
        {
            open |= self.guarded_once & attacks(piece, from, occupied);
        }
        let closed = attacks(position.piece_after(check), to, occupied ^ king) | to.into();
        (open & !closed).len() as u32
    }
}

/// A check is as hard to prove as it has replies, and hard to refute if the piece cannot be taken.
#[inline(always)]
pub(crate) fn check(position: &Position, flights: Flights, mv: Move) -> PnDn {
    let (us, to) = (position.side_to_move(), mv.to());
    let king = position.king(!us).unwrap_or(to);
    let mut takers = position.attackers(!us, to);
    if position.attackers(us, to).len() > usize::from(!mv.is_drop()) {
        takers &= !Bitboard::from(king);
    }
    let blocks = u32::from(!between(king, to).is_empty());
    let replies = flights.open_after(position, mv, king.into()) + takers.len() as u32 + blocks;
    let gains_nothing = position.piece_at(to).is_none();
    PnDn {
        pn: HINT + replies * REPLY + u32::from(gains_nothing) * HINT,
        dn: REPLY + u32::from(takers.is_empty()) * REPLY,
    }
}

/// A block that holds is the toughest defence, and one that is simply taken is the weakest.
#[inline(always)]
pub(crate) fn evasion(position: &Position, mv: Move) -> PnDn {
    let (us, to) = (position.side_to_move(), mv.to());
    if !is_interposition(position, mv) {
        return PnDn { pn: REPLY + HINT, dn: REPLY };
    }
    let defenders = position.attackers(us, to).len() + usize::from(mv.is_drop());
    if defenders > position.attackers(!us, to).len() {
        PnDn { pn: 2 * REPLY, dn: REPLY }
    } else {
        PnDn { pn: REPLY, dn: 2 * REPLY }
    }
}
