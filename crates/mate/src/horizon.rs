//! The last ply of a mate of bounded length. Most nodes of such a search are here, and trying their moves
//! at once is cheaper than looking them up.

use yomisuji_board::{MoveList, Position, Promotions};

use crate::key::Keys;
use crate::node::Node;
use crate::value::{Costs, Disproof, Verdict};

/// The defender still has a move.
const NOT_YET: Verdict = Verdict::Disproved(Disproof { at_least: 1, ..Disproof::FINAL });

/// Solves the attacker's node when one ply is left.
#[inline(always)]
pub(crate) fn last_check(position: &mut Position, keys: &Keys, node: &mut Node) {
    let mut checks = MoveList::new();
    position.generate_checks(&mut checks, Promotions::Optional);
    for &mv in &checks {
        let mut reply = Node::new(keys.after(position, &node.key, mv), false, 0, Costs::UNLIMITED);
        position.make(mv);
        any_evasion(position, &mut reply);
        let verdict = reply.outcome(position, 0).verdict;
        position.unmake();
        if !node.absorb(position, mv, verdict) {
            return;
        }
    }
}

/// Solves the defender's node when no ply is left.
#[inline(always)]
pub(crate) fn any_evasion(position: &Position, node: &mut Node) {
    let mut evasions = MoveList::new();
    position.generate_evasions(&mut evasions, Promotions::Sensible);
    if let Some(&mv) = evasions.first() {
        node.absorb(position, mv, NOT_YET);
    }
}
