//! Listing the children of a node, and finding what is known of each.

use yomisuji_board::{Move, MoveList, PieceKind, Promotions};

use super::edge::{Count, Edge, Replies, Role, is_interposition};
use super::node::{Child, Node};
use super::{Search, estimate, frontier, moves};
use crate::key::Key;
use crate::path::Recurrence;
use crate::tt::Probe;
use crate::value::{Disproof, Ghi, Plies, PnDn, Solved, Status};

/// Futile interpositions cost no plies, so the bound alone would not keep the depth of a path in range.
const MAX_FUTILE_DEPTH: Plies = Plies::MAX / 2;
/// A promotion with this disproof number may take very long to fail, so the move that declines it stops waiting.
const STUBBORN_DN: u32 = 100;

impl Search<'_> {
    /// Solves a node at once, or lists its children and looks each one up.
    #[inline(always)]
    pub(super) fn expand(&mut self, node: &mut Node) {
        if let Role::Choice(interposition, replies) = node.role {
            self.list_choices(node, interposition, replies);
        } else if self.solve_at_once(node) {
            return;
        } else {
            if self.count == Count::Composed
                && !node.or_node
                && !moves::blocking_squares(&self.position).is_empty()
            {
                node.replies = Replies::of(&self.position);
            }
            let mut list = MoveList::new();
            moves::generate(&self.position, node.or_node, &mut list);
            for &mv in &list {
                let child = self.child(node, mv);
                self.tt.prefetch(&child.key);
                self.children.push(child);
            }
        }
        for index in (node.first_child..self.children.len()).rev() {
            self.settle(node, index, None);
            // One escape is enough, but another check may mate sooner.
            if node.is_won() && !node.or_node {
                return;
            }
        }
    }

    #[inline(always)]
    fn solve_at_once(&mut self, node: &mut Node) -> bool {
        if node.or_node
            && let Some(mv) = self.position.quick_mate()
        {
            node.back_up(&self.position, Edge::Play(mv), Solved::MATED);
            return true;
        }
        // The attacker always has an odd number of plies left.
        match node.plies_left {
            0 => frontier::any_evasion(&self.position, self.count, node),
            1 => frontier::last_check(&mut self.position, &self.keys, self.count, node),
            _ => false,
        }
    }

    #[inline(always)]
    fn child(&self, node: &Node, mv: Move) -> Child {
        let key = self.keys.after(&self.position, &node.key, mv);
        if self.count == Count::EveryMove || node.or_node {
            return Child::new(key, Edge::Play(mv));
        }
        if is_interposition(&self.position, mv)
            && self.path.len() < MAX_FUTILE_DEPTH
            && !self.keys.is_barred(&key)
        {
            let key = key.salted(Role::Choice(mv, node.replies).salt());
            return Child::new(key, Edge::Interpose(mv));
        }
        let is_new = matches!(node.role, Role::GivenBack(before) if !before.contains(&self.position, mv));
        Child::new(key, if is_new { Edge::Exploit(mv) } else { Edge::Play(mv) })
    }

    /// The attacker's choices after an interposition.
    #[inline(never)]
    fn list_choices(&mut self, node: &Node, interposition: Move, replies: Replies) {
        let key = node.key.salted(node.role.salt());
        self.children.push(Child::new(key, Edge::Accept(interposition)));
        let mut checks = MoveList::new();
        self.position.generate_checks(&mut checks, Promotions::Optional);
        for &mv in checks.iter().filter(|mv| mv.to() == interposition.to()) {
            let key =
                self.keys.with_hand_after(&self.position, &key, mv).salted(Role::GivenBack(replies).salt());
            self.children.push(Child::new(key, Edge::GiveBack(mv)));
        }
    }

    /// Gives a child its numbers. If it is solved, the next move of its chain takes its place.
    #[inline(always)]
    pub(super) fn settle(&mut self, node: &mut Node, mut index: usize, mut known: Option<Status>) {
        loop {
            let Child { key, edge, is_chained, .. } = self.children[index];
            let status = match known.take() {
                Some(status) => status,
                None => self.look_up(node, &key, edge),
            };
            let solved = match status {
                Status::Unsolved(numbers) => {
                    self.children[index].numbers = numbers.phi_delta(node.or_node);
                    if is_chained && numbers.dn >= STUBBORN_DN && self.list_declined(node, index) {
                        index = self.children.len() - 1;
                        continue;
                    }
                    return;
                }
                Status::Solved(solved) => solved,
            };
            let is_chained = node.back_up(&self.position, edge, solved) && is_chained && !node.is_choice();
            let next =
                if is_chained { moves::successor(&self.position, node.or_node, edge.mv()) } else { None };
            let Some(mv) = next else {
                self.children.swap_remove(index);
                return;
            };
            self.children[index] = self.child(node, mv);
        }
    }

    /// Lists the check that declines a child's promotion, if the attacker holds a pawn: it is nearly always done to
    /// avoid a pawn-drop mate. Tells whether there is one.
    #[inline(always)]
    fn list_declined(&mut self, node: &Node, index: usize) -> bool {
        let has_pawn = self.position.hand(self.position.side_to_move()).has(PieceKind::Pawn);
        if !node.or_node || node.is_choice() || !has_pawn {
            return false;
        }
        let Some(mv) = moves::successor(&self.position, true, self.children[index].edge.mv()) else {
            return false;
        };
        self.children[index].is_chained = false;
        self.children.push(self.child(node, mv));
        true
    }

    /// What is known, or else guessed, of the node that an edge leads to.
    #[inline(always)]
    fn look_up(&mut self, node: &mut Node, key: &Key, edge: Edge) -> Status {
        let repeated =
            |ghi| Status::Solved(Solved::Disproved(Disproof { pieces: key.hand, ghi, ..Disproof::FINAL }));
        if self.keys.is_barred(key) {
            return repeated(Ghi::NONE);
        }
        let Some(plies_left) = node.plies_left.checked_sub(edge.plies()) else {
            return Status::Solved(frontier::NOT_YET);
        };
        match (self.tt.probe(key, plies_left, &self.path), self.path.recurrence(key)) {
            (Probe::Solved(solved), _) => Status::Solved(solved),
            (_, Recurrence::NoGain(depth)) => repeated(Ghi::to(depth)),
            (Probe::Unsolved(numbers, depth), _) => {
                node.has_old_child |= depth < self.path.len();
                Status::Unsolved(numbers)
            }
            (Probe::New(_), Recurrence::Gain) => Status::Unsolved(estimate::GAINED),
            (Probe::New(least_pn), Recurrence::None) => {
                let (PnDn { pn, dn }, link) = (node.estimate(&self.position, edge), self.link.as_ref());
                let noise = link.map_or((0, 0), |link| link.noise(key));
                Status::Unsolved(PnDn { pn: pn + noise.0, dn: dn + noise.1 }.with_least_pn(least_pn))
            }
        }
    }
}
