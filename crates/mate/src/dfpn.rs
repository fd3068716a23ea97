//! Depth-first proof-number search (df-pn), on a stack of its own so that no line is too long for it.
//!
//! The attacker moves at an OR node, which one child proves. The defender moves at an AND node, which one
//! child disproves.

mod edge;
mod estimate;
mod expand;
mod frontier;
mod moves;
mod node;
mod scope;
mod select;
#[cfg_attr(target_family = "wasm", allow(dead_code))]
mod share;
#[cfg(not(target_family = "wasm"))]
mod threads;

use std::mem;

use yomisuji_board::{Cpu, Position};

use self::edge::Count;
pub(crate) use self::edge::{Edge, Replies, Role, is_interposition};
pub(crate) use self::node::NodeResult;
use self::node::{Child, Node};
use self::select::Selection;
use self::share::Link;
use crate::key::Keys;
use crate::monitor::{Monitor, POLL_INTERVAL};
use crate::path::Path;
use crate::setup;
use crate::solution::Unsolved;
use crate::tt::{EntryData, TranspositionTable};
use crate::value::{Ghi, MAX_PLIES, NEVER, PhiDelta, Plies, Solved, Status};

pub(crate) struct Search<'a> {
    pub(crate) position: Position,
    pub(crate) monitor: Monitor<'a>,
    pub(crate) keys: Keys,
    count: Count,
    tt: &'a mut TranspositionTable,
    /// The table of each other thread that may help.
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    helpers: &'a mut [TranspositionTable],
    /// Set while other threads search too.
    link: Option<Link>,
    cpu: Cpu,
    path: Path,
    /// The nodes above the current one.
    ancestors: Vec<Node>,
    /// The unsolved moves of every node on the path, the current node's last.
    children: Vec<Child>,
    /// The position as each [`Edge::GiveBack`] on the path found it, with the capture made.
    before_giving_back: Vec<Position>,
}

/// What to do next at a node.
enum Step {
    Descend(Node),
    Return(Status, Option<Edge>),
}

impl<'a> Search<'a> {
    /// A search that goes on from what the table holds.
    pub(crate) fn new(
        position: Position,
        keys: Keys,
        tt: &'a mut TranspositionTable,
        helpers: &'a mut [TranspositionTable],
        monitor: Monitor<'a>,
    ) -> Search<'a> {
        Search {
            position,
            monitor,
            keys,
            count: Count::EveryMove,
            tt,
            helpers,
            link: None,
            cpu: Cpu::best(),
            path: Path::new(),
            ancestors: Vec::new(),
            children: Vec::new(),
            before_giving_back: Vec::new(),
        }
    }

    /// Counts as composers do from now on. Proofs stay true, since no mate gets longer.
    pub(crate) fn count_as_composers(&mut self) {
        self.count = Count::Composed;
        self.tt.forget_bounds();
    }

    /// Searches under other keys from now on, and forgets what was found under these, which it returns.
    pub(crate) fn rekey(&mut self, keys: Keys) -> Keys {
        self.tt.clear();
        mem::replace(&mut self.keys, keys)
    }

    /// Whether the attacker is to move.
    pub(crate) fn is_or_node(&self) -> bool {
        self.keys.is_or_node(&self.position)
    }

    /// Proves or disproves that the attacker mates from the current position within `plies`.
    pub(crate) fn prove(&mut self, plies: Plies) -> Result<NodeResult, Unsolved> {
        self.prove_as(Role::Plain, plies)
    }

    /// Proves or disproves that the attacker mates at all.
    pub(crate) fn prove_any(&mut self) -> Result<NodeResult, Unsolved> {
        // With no length to keep, the choice after an interposition would only add work.
        let count = mem::replace(&mut self.count, Count::EveryMove);
        let result = self.prove(MAX_PLIES - Plies::from(!self.is_or_node()));
        self.count = count;
        match result?.solved {
            Solved::Disproved(disproof) if disproof.min_plies != NEVER => Err(Unsolved::TooLong),
            _ => result,
        }
    }

    /// As [`prove`](Self::prove), for a node that stands for more than its position.
    pub(crate) fn prove_as(&mut self, role: Role, plies: Plies) -> Result<NodeResult, Unsolved> {
        let key = self.keys.of(&self.position).salted(role.salt());
        let mut root = Node::new(key, self.is_or_node(), plies, PhiDelta::INFINITE);
        root.role = role;
        #[cfg(not(target_family = "wasm"))]
        if !self.helpers.is_empty() {
            return self.search_with_helpers(root);
        }
        self.search(root)
    }

    #[inline(never)]
    fn search(&mut self, root: Node) -> Result<NodeResult, Unsolved> {
        self.monitor.not_halted()?;
        self.tt.new_search();
        let result = self.cpu.run(
            #[inline(always)]
            || self.run(root),
        );
        while let Some(ancestor) = self.ancestors.pop() {
            self.ascend(self.children[ancestor.current].edge);
        }
        while self.path.len() > 0 {
            self.path.pop();
        }
        self.children.clear();
        result
    }

    #[inline(always)]
    fn run(&mut self, mut node: Node) -> Result<NodeResult, Unsolved> {
        loop {
            self.enter(&mut node)?;
            loop {
                match self.step(&mut node) {
                    Step::Descend(child) => {
                        self.ancestors.push(mem::replace(&mut node, child));
                        break;
                    }
                    Step::Return(status, best) => {
                        self.leave(&node, status);
                        match (self.ancestors.pop(), status) {
                            (Some(parent), _) => node = parent,
                            (None, Status::Solved(solved)) => return Ok(NodeResult { solved, best }),
                            (None, Status::Unsolved(_)) => unreachable!("the root has no thresholds"),
                        }
                        let child = node.current;
                        self.ascend(self.children[child].edge);
                        self.settle(&mut node, child, Some(status));
                    }
                }
            }
        }
    }

    /// Puts a node on the path, and solves it at once or lists its children.
    #[inline(always)]
    fn enter(&mut self, node: &mut Node) -> Result<(), Unsolved> {
        self.monitor.count(|| self.tt.hashfull())?;
        if self.link.is_some() && self.monitor.nodes().is_multiple_of(POLL_INTERVAL) {
            self.exchange()?;
        }
        if self.tt.is_crowded() {
            self.tt.make_room(&mut self.monitor)?;
        }
        (node.first_child, node.nodes_before) = (self.children.len(), self.monitor.nodes());
        self.path.push(node.key, self.position.key());
        self.expand(node);
        Ok(())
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
        let child = children[selection.best];
        node.current = node.first_child + selection.best;
        self.descend(child.edge);
        Step::Descend(node.child(&child, selection.thresholds(node.thresholds)))
    }

    #[inline(always)]
    fn descend(&mut self, edge: Edge) {
        if !matches!(edge, Edge::Accept(_)) {
            self.position.make(edge.mv());
        }
        if let Edge::GiveBack(_) = edge {
            let position = setup::given_back(&self.position);
            self.before_giving_back.push(mem::replace(&mut self.position, position));
        }
    }

    #[inline(always)]
    fn ascend(&mut self, edge: Edge) {
        if let Edge::GiveBack(_) = edge {
            self.position = self.before_giving_back.pop().expect("descending has kept it");
        }
        if !matches!(edge, Edge::Accept(_)) {
            self.position.unmake();
        }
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
        let work = self.tt.store(&node.key, data, nodes);
        if let Some(link) = &mut self.link {
            link.offer(node.key, data, work);
        }
    }
}
