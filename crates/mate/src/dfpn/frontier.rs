//! Frontier nodes: the last ply of a mate of bounded length. Most nodes of such a search are here, and trying
//! their moves at once is cheaper than looking them up.

use yomisuji_board::{MoveList, Position, Promotions};

use super::node::Node;
use crate::key::Keys;
use crate::value::{Disproof, PhiDelta, Solved};

/// The defender still has a move.
const NOT_YET: Solved = Solved::Disproved(Disproof { min_plies: 1, ..Disproof::FINAL });

/// Solves an OR node when one ply is left.
#[inline(always)]
pub(crate) fn last_check(position: &mut Position, keys: &Keys, node: &mut Node) {
    let mut checks = MoveList::new();
    position.generate_checks(&mut checks, Promotions::Optional);
    for &mv in &checks {
        let mut reply = Node::new(keys.after(position, &node.key, mv), false, 0, PhiDelta::INFINITE);
        position.make(mv);
        any_evasion(position, &mut reply);
        let solved = reply.result(position, 0).solved;
        position.unmake();
        if !node.back_up(position, mv, solved) {
            return;
        }
    }
}

/// Solves an AND node when no ply is left.
#[inline(always)]
pub(crate) fn any_evasion(position: &Position, node: &mut Node) {
    let mut evasions = MoveList::new();
    position.generate_evasions(&mut evasions, Promotions::Sensible);
    if let Some(&mv) = evasions.first() {
        node.back_up(position, mv, NOT_YET);
    }
}
