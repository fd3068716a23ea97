//! Depth-first proof-number search, on a stack of its own so that no line is too long for it.

use yomisuji_board::{Cpu, Move, MoveList, Position};

use crate::choice::Choice;
use crate::entry::Fact;
use crate::key::{Key, Keys};
use crate::node::{Child, Node, Outcome};
use crate::path::Path;
use crate::table::{Probe, Table};
use crate::value::{Costs, Disproof, Plies, Returns, Value, Verdict};
use crate::watch::Watch;
use crate::{Reason, horizon, moves};

pub(crate) struct Search<'a> {
    pub(crate) position: Position,
    pub(crate) watch: Watch<'a>,
    pub(crate) keys: Keys,
    table: &'a mut Table,
    cpu: Cpu,
    path: Path,
    /// The nodes above the current one.
    ancestors: Vec<Node>,
    /// The open moves of every node on the path, the current node's last.
    children: Vec<Child>,
}

/// What to do next at a node.
enum Step {
    Descend(Node),
    Return(Value, Option<Move>),
}

impl<'a> Search<'a> {
    pub(crate) fn new(position: &Position, table: &'a mut Table, watch: Watch<'a>) -> Search<'a> {
        table.clear();
        Search {
            position: position.clone(),
            watch,
            keys: Keys::new(position),
            table,
            cpu: Cpu::best(),
            path: Path::new(),
            ancestors: Vec::new(),
            children: Vec::new(),
        }
    }

    /// Decides whether the attacker mates from the current position within `plies`.
    pub(crate) fn decide(&mut self, plies: Plies) -> Result<Outcome, Reason> {
        self.table.next_epoch();
        let (key, attacks) = (self.keys.of(&self.position), self.keys.attacks(&self.position));
        let root = Node::new(key, attacks, plies, Costs::UNLIMITED);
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
    fn run(&mut self, mut node: Node) -> Result<Outcome, Reason> {
        loop {
            self.enter(&mut node)?;
            loop {
                match self.step(&mut node) {
                    Step::Descend(child) => {
                        self.ancestors.push(std::mem::replace(&mut node, child));
                        break;
                    }
                    Step::Return(value, best) => {
                        self.leave(&node, value);
                        match (self.ancestors.pop(), value) {
                            (Some(parent), _) => node = parent,
                            (None, Value::Solved(verdict)) => return Ok(Outcome { verdict, best }),
                            (None, Value::Open(_)) => unreachable!("the root has no thresholds"),
                        }
                        self.position.unmake();
                        let child = node.current;
                        self.settle(&mut node, child, Some(value));
                    }
                }
            }
        }
    }

    /// Puts a node on the path, and solves it at once or lists its children.
    #[inline(always)]
    fn enter(&mut self, node: &mut Node) -> Result<(), Reason> {
        self.watch.count(|| self.table.hashfull())?;
        if self.table.is_crowded() {
            self.table.make_room(&mut self.watch)?;
        }
        (node.first_child, node.nodes_before) = (self.children.len(), self.watch.nodes());
        self.path.push(node.key, self.position.key());
        if node.attacks
            && let Some(mv) = self.position.quick_mate()
        {
            node.absorb(&self.position, mv, Verdict::MATED);
            return Ok(());
        }
        // The attacker always has an odd number of plies left.
        match node.left {
            0 => horizon::any_evasion(&self.position, node),
            1 => horizon::last_check(&mut self.position, &self.keys, node),
            _ => self.expand(node),
        }
        Ok(())
    }

    /// Lists the moves of a node, and looks each one up.
    #[inline(always)]
    fn expand(&mut self, node: &mut Node) {
        let mut list = MoveList::new();
        moves::generate(&self.position, node.attacks, &mut list);
        for &mv in &list {
            let key = self.keys.after(&self.position, &node.key, mv);
            self.table.prefetch(&key);
            self.children.push(Child { key, mv, costs: Costs::UNLIMITED });
        }
        for index in (node.first_child..self.children.len()).rev() {
            self.settle(node, index, None);
            // One escape is enough, but another check may mate sooner.
            if node.is_won() && !node.attacks {
                return;
            }
        }
    }

    /// Gives a child its costs. If it is solved, the next move of its chain takes its place.
    #[inline(always)]
    fn settle(&mut self, node: &mut Node, index: usize, mut known: Option<Value>) {
        loop {
            let Child { key, mv, .. } = self.children[index];
            let value = match known.take() {
                Some(value) => value,
                None => self.look_up(node, &key, mv),
            };
            let verdict = match value {
                Value::Open(numbers) => return self.children[index].costs = numbers.costs(node.attacks),
                Value::Solved(verdict) => verdict,
            };
            let failed = node.absorb(&self.position, mv, verdict);
            let Some(mv) = moves::successor(&self.position, node.attacks, mv).filter(|_| failed) else {
                self.children.swap_remove(index);
                return;
            };
            let key = self.keys.after(&self.position, &node.key, mv);
            self.children[index] = Child { key, mv, costs: Costs::UNLIMITED };
        }
    }

    /// What is known, or else guessed, of the position after a move.
    #[inline(always)]
    fn look_up(&mut self, node: &mut Node, key: &Key, mv: Move) -> Value {
        let repeated = |returns| {
            Value::Solved(Verdict::Disproved(Disproof { despite: key.hand, returns, ..Disproof::FINAL }))
        };
        if self.keys.is_barred(key) {
            return repeated(Returns::NONE);
        }
        let probe = self.table.probe(key, node.left - 1, &self.path);
        match (probe, self.path.repeats(key)) {
            (Probe::Solved(verdict), _) => Value::Solved(verdict),
            (_, Some(depth)) => repeated(Returns::to(depth)),
            (Probe::Open(numbers, depth), None) => {
                node.in_cycle |= depth < self.path.len();
                Value::Open(numbers)
            }
            (Probe::New(floor), None) => Value::Open(node.estimate(&self.position, mv).max(floor)),
        }
    }

    /// Picks the child to search and moves to it, unless the node is solved or has reached a threshold.
    #[inline(always)]
    fn step(&mut self, node: &mut Node) -> Step {
        let children = &self.children[node.first_child..];
        if node.is_won() || children.is_empty() {
            let Outcome { verdict, best } = node.outcome(&self.position, self.path.len() - 1);
            return Step::Return(Value::Solved(verdict), best);
        }
        let choice = Choice::among(children);
        // Numbers can feed each other round a cycle for ever. So such a node never returns without
        // searching a child (Kishimoto's threshold controlling algorithm).
        if node.in_cycle && node.nodes_before == self.watch.nodes() {
            node.thresholds = node.thresholds.above(choice.costs);
        }
        if choice.costs.reach(node.thresholds) {
            return Step::Return(Value::Open(choice.costs.numbers(node.attacks)), None);
        }
        let Child { key, mv, .. } = children[choice.best];
        node.current = node.first_child + choice.best;
        self.position.make(mv);
        let thresholds = choice.thresholds(node.thresholds).flipped();
        Step::Descend(Node::new(key, !node.attacks, node.left - 1, thresholds))
    }

    /// Records what was learnt of a node, and takes it off the path.
    #[inline(always)]
    fn leave(&mut self, node: &Node, value: Value) {
        self.children.truncate(node.first_child);
        self.path.pop();
        let nodes = self.watch.nodes() - node.nodes_before + 1;
        let fact = match value {
            Value::Open(numbers) => return self.table.store_open(&node.key, numbers, self.path.len(), nodes),
            Value::Solved(Verdict::Proved(proof)) => Fact::Proved(proof),
            Value::Solved(Verdict::Disproved(disproof)) if disproof.returns == Returns::NONE => {
                Fact::Disproved(disproof)
            }
            Value::Solved(Verdict::Disproved(disproof)) => {
                let trail = self.path.trail(disproof.returns.last).expect("a return is to an ancestor");
                Fact::Repeats { disproof, trail }
            }
        };
        self.table.store(&node.key, fact, nodes);
    }
}
