//! First guesses at the proof numbers of a position that has not been searched.

use yomisuji_board::{Move, PieceKind, Position};

use crate::p;
use crate::value::Numbers;

#[inline(always)]
pub(crate) fn after(position: &Position, attacks: bool, mv: Move) -> Numbers {
    let (us, to) = (position.side_to_move(), mv.to());
    let (mut pn, mut dn) = (p(10), p(11));
    if attacks {
        let ours = position.attackers(us, to).len() + usize::from(mv.is_drop());
        let theirs = position.attackers(!us, to).len();
        if theirs >= 2 {
            pn += p(12);
        }
        if ours > theirs {
            dn += p(13);
        } else if let Some(v) = position.piece_at(to) {
            if matches!(v.kind(), PieceKind::Gold | PieceKind::Silver) { dn += p(13) } else { pn += p(14) }
        } else {
            pn += p(15)
        }
    } else if position.piece_at(to).is_some() {
        pn += p(16);
    } else if mv.from() != position.king(us) {
        let ours = position.attackers(us, to).len() + usize::from(mv.is_drop());
        let theirs = position.attackers(!us, to).len();
        if ours > theirs { pn += p(17) } else { dn += p(18) }
    } else {
        pn += p(19)
    }
    Numbers { proof: pn, disproof: dn }
}
