//! Frontier nodes: the last ply of a mate of bounded length. Most nodes of such a search are here, and trying
//! their moves at once is cheaper than looking them up.

use yomisuji_board::{MoveList, Position, Promotions};

use super::edge::{Count, Edge, is_interposition};
use super::node::Node;
use crate::key::Keys;
use crate::value::{Disproof, PhiDelta, Solved};

/// The defender still has a move.
pub(crate) const NOT_YET: Solved = Solved::Disproved(Disproof { min_plies: 1, ..Disproof::FINAL });

/// Tries to solve an OR node with one ply left, and tells whether it has.
#[inline(always)]
pub(crate) fn last_check(position: &mut Position, keys: &Keys, count: Count, node: &mut Node) -> bool {
    let mut checks = MoveList::new();
    position.generate_checks(&mut checks, Promotions::Optional);
    let mut all_solved = true;
    for &mv in &checks {
        let mut reply = Node::new(keys.after(position, &node.key, mv), false, 0, PhiDelta::INFINITE);
        position.make(mv);
        let solved = any_evasion(position, count, &mut reply).then(
            #[inline(always)]
            || reply.result(position, 0).solved,
        );
        position.unmake();
        match solved {
            Some(solved) if !node.back_up(position, Edge::Play(mv), solved) => return true,
            _ => all_solved &= solved.is_some(),
        }
    }
    all_solved
}

/// Tries to solve an AND node with no ply left, and tells whether it has. It has not if every evasion may be
/// a futile interposition.
#[inline(always)]
pub(crate) fn any_evasion(position: &Position, count: Count, node: &mut Node) -> bool {
    let mut evasions = MoveList::new();
    position.generate_evasions(&mut evasions, Promotions::Sensible);
    for &mv in &evasions {
        if count == Count::EveryMove || !is_interposition(position, mv) {
            node.back_up(position, Edge::Play(mv), NOT_YET);
            return true;
        }
    }
    evasions.is_empty()
}
