//! Depth-first proof-number search (df-pn), on a stack of its own so that no line is too long for it.
//!
//! The attacker moves at an OR node, which one child proves. The defender moves at an AND node, which one
//! child disproves.

mod estimate;
mod frontier;
mod moves;
mod node;
mod select;

use yomisuji_board::{Cpu, Move, MoveList, Position};

pub(crate) use self::node::NodeResult;
use self::node::{Child, Node};
use self::select::Selection;
use crate::key::{Key, Keys};
use crate::monitor::Monitor;
use crate::path::Path;
use crate::solution::Reason;
use crate::tt::{EntryData, Probe, TranspositionTable};
use crate::value::{Disproof, Ghi, PhiDelta, Plies, Solved, Status};

pub(crate) struct Search<'a> {
    pub(crate) position: Position,
    pub(crate) monitor: Monitor<'a>,
    pub(crate) keys: Keys,
    tt: &'a mut TranspositionTable,
    cpu: Cpu,
    path: Path,
    /// The nodes above the current one.
    ancestors: Vec<Node>,
    /// The unsolved moves of every node on the path, the current node's last.
    children: Vec<Child>,
}

/// What to do next at a node.
enum Step {
    Descend(Node),
    Return(Status, Option<Move>),
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        position: &Position,
        tt: &'a mut TranspositionTable,
        monitor: Monitor<'a>,
    ) -> Search<'a> {
        tt.clear();
        Search {
            position: position.clone(),
            monitor,
            keys: Keys::new(position),
            tt,
            cpu: Cpu::best(),
            path: Path::new(),
            ancestors: Vec::new(),
            children: Vec::new(),
        }
    }

    /// Proves or disproves that the attacker mates from the current position within `plies`.
    pub(crate) fn prove(&mut self, plies: Plies) -> Result<NodeResult, Reason> {
        self.tt.new_search();
        let (key, or_node) = (self.keys.of(&self.position), self.keys.is_or_node(&self.position));
        let root = Node::new(key, or_node, plies, PhiDelta::INFINITE);
        let result = self.cpu.run(
            #[inline(always)]
            || self.run(root),
        );
        for _ in self.ancestors.drain(..) {
            self.position.unmake();
        }
        while self.path.len() > 0 {
            self.path.pop();
        }
        self.children.clear();
        result
    }

    #[inline(always)]
    fn run(&mut self, mut node: Node) -> Result<NodeResult, Reason> {
        loop {
            self.enter(&mut node)?;
            loop {
                match self.step(&mut node) {
                    Step::Descend(child) => {
                        self.ancestors.push(std::mem::replace(&mut node, child));
                        break;
                    }
                    Step::Return(status, best) => {
                        self.leave(&node, status);
                        match (self.ancestors.pop(), status) {
                            (Some(parent), _) => node = parent,
                            (None, Status::Solved(solved)) => return Ok(NodeResult { solved, best }),
                            (None, Status::Unsolved(_)) => unreachable!("the root has no thresholds"),
                        }
                        self.position.unmake();
                        let child = node.current;
                        self.settle(&mut node, child, Some(status));
                    }
                }
            }
        }
    }

    /// Puts a node on the path, and solves it at once or lists its children.
    #[inline(always)]
    fn enter(&mut self, node: &mut Node) -> Result<(), Reason> {
        self.monitor.count(|| self.tt.hashfull())?;
        if self.tt.is_crowded() {
            self.tt.make_room(&mut self.monitor)?;
        }
        (node.first_child, node.nodes_before) = (self.children.len(), self.monitor.nodes());
        self.path.push(node.key, self.position.key());
        if node.or_node
            && let Some(mv) = self.position.quick_mate()
        {
            node.back_up(&self.position, mv, Solved::MATED);
            return Ok(());
        }
        // The attacker always has an odd number of plies left.
        match node.plies_left {
            0 => frontier::any_evasion(&self.position, node),
            1 => frontier::last_check(&mut self.position, &self.keys, node),
            _ => self.expand(node),
        }
        Ok(())
    }

    /// Lists the moves of a node, and looks each one up.
    #[inline(always)]
    fn expand(&mut self, node: &mut Node) {
        let mut list = MoveList::new();
        moves::generate(&self.position, node.or_node, &mut list);
        for &mv in &list {
            let key = self.keys.after(&self.position, &node.key, mv);
            self.tt.prefetch(&key);
            self.children.push(Child { key, mv, numbers: PhiDelta::INFINITE });
        }
        for index in (node.first_child..self.children.len()).rev() {
            self.settle(node, index, None);
            // One escape is enough, but another check may mate sooner.
            if node.is_won() && !node.or_node {
                return;
            }
        }
    }

    /// Gives a child its numbers. If it is solved, the next move of its chain takes its place.
    #[inline(always)]
    fn settle(&mut self, node: &mut Node, index: usize, mut known: Option<Status>) {
        loop {
            let Child { key, mv, .. } = self.children[index];
            let status = match known.take() {
                Some(status) => status,
                None => self.look_up(node, &key, mv),
            };
            let solved = match status {
                Status::Unsolved(numbers) => {
                    return self.children[index].numbers = numbers.phi_delta(node.or_node);
                }
                Status::Solved(solved) => solved,
            };
            let failed = node.back_up(&self.position, mv, solved);
            let Some(mv) = moves::successor(&self.position, node.or_node, mv).filter(|_| failed) else {
                self.children.swap_remove(index);
                return;
            };
            let key = self.keys.after(&self.position, &node.key, mv);
            self.children[index] = Child { key, mv, numbers: PhiDelta::INFINITE };
        }
    }

    /// What is known, or else guessed, of the position after a move.
    #[inline(always)]
    fn look_up(&mut self, node: &mut Node, key: &Key, mv: Move) -> Status {
        let repeated =
            |ghi| Status::Solved(Solved::Disproved(Disproof { pieces: key.hand, ghi, ..Disproof::FINAL }));
        if self.keys.is_fourfold(key) {
            return repeated(Ghi::NONE);
        }
        let probe = self.tt.probe(key, node.plies_left - 1, &self.path);
        match (probe, self.path.repeats(key)) {
            (Probe::Solved(solved), _) => Status::Solved(solved),
            (_, Some(depth)) => repeated(Ghi::to(depth)),
            (Probe::Unsolved(numbers, depth), None) => {
                node.has_old_child |= depth < self.path.len();
                Status::Unsolved(numbers)
            }
            (Probe::New(floor), None) => Status::Unsolved(node.estimate(&self.position, mv).max(floor)),
        }
    }

    /// Picks the child to search and moves to it, unless the node is solved or has reached a threshold.
    #[inline(always)]
    fn step(&mut self, node: &mut Node) -> Step {
        let children = &self.children[node.first_child..];
        if node.is_won() || children.is_empty() {
            let NodeResult { solved, best } = node.result(&self.position, self.path.len() - 1);
            return Step::Return(Status::Solved(solved), best);
        }
        let selection = Selection::among(children);
        // The threshold controlling algorithm (TCA): numbers can feed each other round a cycle for ever, so
        // a node with an old child never returns without searching one.
        if node.has_old_child && node.nodes_before == self.monitor.nodes() {
            node.thresholds = node.thresholds.above(selection.numbers);
        }
        if selection.numbers.reach(node.thresholds) {
            return Step::Return(Status::Unsolved(selection.numbers.pn_dn(node.or_node)), None);
        }
        let Child { key, mv, .. } = children[selection.best];
        node.current = node.first_child + selection.best;
        self.position.make(mv);
        let thresholds = selection.thresholds(node.thresholds).flipped();
        Step::Descend(Node::new(key, !node.or_node, node.plies_left - 1, thresholds))
    }

    /// Records what was learnt of a node, and takes it off the path.
    #[inline(always)]
    fn leave(&mut self, node: &Node, status: Status) {
        self.children.truncate(node.first_child);
        self.path.pop();
        let nodes = self.monitor.nodes() - node.nodes_before + 1;
        let data = match status {
            Status::Unsolved(numbers) => {
                return self.tt.store_unsolved(&node.key, numbers, self.path.len(), nodes);
            }
            Status::Solved(Solved::Proved(proof)) => EntryData::Proved(proof),
            Status::Solved(Solved::Disproved(disproof)) if disproof.ghi == Ghi::NONE => {
                EntryData::Disproved(disproof)
            }
            Status::Solved(Solved::Disproved(disproof)) => {
                let path_key = self.path.path_key(disproof.ghi.last).expect("a return is to an ancestor");
                EntryData::Repetition { disproof, path_key }
            }
        };
        self.tt.store(&node.key, data, nodes);
    }
}
