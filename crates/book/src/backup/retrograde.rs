//! Retrograde analysis: the exact minimax of a graph with cycles, which visits each link once.
//!
//! For a threshold `t`, a position wins `t` if one option does, and loses `t` if all of them do. Lowering `t` only adds
//! to both sets, so one sweep from the largest score down to 0 settles each position at its value. What is left can
//! be kept going for ever by the side that would otherwise lose, and is a draw.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;

use hashbrown::HashSet;
use nonmax::NonMaxI16;

use crate::graph::{Id, WIN};

/// Positions and the links between them. A leaf is a move that leaves the graph, and only the best one matters.
#[derive(Default)]
pub(super) struct Game {
    /// Where each position's links end among the `children`.
    ends: Vec<u32>,
    children: Vec<Id>,
    leaves: Vec<Option<NonMaxI16>>,
    in_check: Vec<bool>,
}

/// The value of a position for its side to move, and the child that gives it, unless the leaf does.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) score: i16,
    pub(super) via: Option<Id>,
}

pub(super) struct Verdicts {
    scores: Vec<Option<NonMaxI16>>,
    via: Vec<Id>,
    /// How many plies from a leaf each position was settled. Endless play counts as the most.
    rounds: Vec<u16>,
}

/// Stands in `via` for the leaf.
const LEAF: Id = Id::MAX;
/// Stands in `via` until the score of some option is known.
const UNKNOWN: Id = LEAF - 1;

impl Verdicts {
    /// Whether `child` gives a position its value, and is nearer to the leaf that the value comes from.
    pub(super) fn makes_progress(&self, id: Id, child: Id) -> bool {
        let score = |id: Id| self.of(id).map(|verdict| verdict.score);
        score(id) == score(child).map(|score| -score)
            && self.rounds[child as usize] < self.rounds[id as usize]
    }

    /// A position with neither a link nor a leaf has no verdict.
    pub(super) fn of(&self, id: Id) -> Option<Verdict> {
        let via = self.via[id as usize];
        Some(Verdict { score: self.scores[id as usize]?.get(), via: (via != LEAF).then_some(via) })
    }
}

impl Game {
    /// Adds the next position. Each child must have a link or a leaf of its own.
    pub(super) fn push(&mut self, children: impl IntoIterator<Item = Id>, leaf: Option<i16>, in_check: bool) {
        self.children.extend(children);
        self.ends.push(self.children.len() as u32);
        self.leaves.push(leaf.and_then(NonMaxI16::new));
        self.in_check.push(in_check);
    }

    pub(super) fn links(&self, id: Id) -> Range<usize> {
        id.checked_sub(1).map_or(0, |before| self.ends[before as usize] as usize)
            ..self.ends[id as usize] as usize
    }

    pub(super) fn child(&self, link: usize) -> Id {
        self.children[link]
    }

    pub(super) fn children(&self, id: Id) -> impl Iterator<Item = Id> {
        self.children[self.links(id)].iter().copied()
    }

    pub(super) fn leaf(&self, id: Id) -> Option<i16> {
        self.leaves[id as usize].map(i16::from)
    }

    pub(super) fn in_check(&self, id: Id) -> bool {
        self.in_check[id as usize]
    }

    fn ids(&self) -> Range<Id> {
        0..self.ends.len() as Id
    }

    pub(super) fn solve(&self) -> Verdicts {
        let mut sweep = Sweep::new(self);
        let mut leaves = Vec::from_iter(self.ids().filter(|&id| self.leaf(id).is_some()));
        let size = |id: Id| self.leaf(id).map_or(0, i16::abs);
        leaves.sort_unstable_by_key(|&id| Reverse(size(id)));
        sweep.lower_to(WIN, &[]);
        for equals in leaves.chunk_by(|&a, &b| size(a) == size(b)) {
            sweep.lower_to(size(equals[0]), equals);
        }
        sweep.draw_the_rest();
        sweep.verdicts
    }
}

/// Whether a checker stays in a set, from the number of its options and the number of those that lead into the set.
type Stays = fn(usize, usize) -> bool;

struct Sweep<'a> {
    game: &'a Game,
    /// Where each position's parents start in `parents`, and then where the last one's end.
    starts: Vec<u32>,
    parents: Vec<Id>,
    /// How many of each position's options are not yet known to lose.
    options: Vec<u16>,
    verdicts: Verdicts,
    /// The settled positions whose parents have not been told.
    queue: VecDeque<Id>,
    /// The open positions in check from which checks could go on for ever. Real books have few.
    harried: HashSet<Id>,
}

impl<'a> Sweep<'a> {
    fn new(game: &'a Game) -> Sweep<'a> {
        let len = game.ends.len();
        let (mut starts, mut parents) = (vec![0_u32; len + 1], vec![0; game.children.len()]);
        game.children.iter().for_each(|&child| starts[child as usize] += 1);
        (0..len).for_each(|id| starts[id + 1] += starts[id]);
        for id in game.ids() {
            for child in game.children(id) {
                starts[child as usize] -= 1;
                parents[starts[child as usize] as usize] = id;
            }
        }
        let options = game.ids().map(|id| game.links(id).len() as u16 + u16::from(game.leaf(id).is_some()));
        let verdicts =
            Verdicts { scores: vec![None; len], via: vec![UNKNOWN; len], rounds: vec![u16::MAX; len] };
        let harried = game.ids().filter(|&id| game.in_check(id)).collect();
        Sweep { game, starts, parents, options: options.collect(), verdicts, queue: VecDeque::new(), harried }
    }

    /// Settles every position whose value is `threshold` or minus that. `leaves` are those whose leaf has such a score.
    fn lower_to(&mut self, threshold: i16, leaves: &[Id]) {
        for &id in leaves {
            self.learn(id, LEAF, self.game.leaf(id).unwrap_or(0));
        }
        loop {
            while let Some(child) = self.queue.pop_front() {
                let score = self.verdicts.of(child).map_or(0, |verdict| -verdict.score);
                for link in self.starts[child as usize]..self.starts[child as usize + 1] {
                    self.learn(self.parents[link as usize], child, score);
                }
            }
            for (id, checker) in self.perpetual_checks(threshold) {
                self.learn(id, checker, threshold);
            }
            if self.queue.is_empty() {
                return;
            }
        }
    }

    /// Takes in the score of one option. A win or a draw settles the position, and a loss does if it is the last option.
    fn learn(&mut self, id: Id, via: Id, score: i16) {
        if !self.is_open(id) {
            return;
        }
        self.options[id as usize] -= 1;
        if Some(score) > self.best_known(id) {
            self.verdicts.via[id as usize] = via;
        }
        if score >= 0 || self.options[id as usize] == 0 {
            self.verdicts.scores[id as usize] = NonMaxI16::new(score);
            let rounds = &mut self.verdicts.rounds;
            rounds[id as usize] = if via == LEAF { 0 } else { rounds[via as usize].saturating_add(1) };
            self.queue.push_back(id);
        }
    }

    /// The best score among the options of an open position that are known.
    fn best_known(&self, id: Id) -> Option<i16> {
        match self.verdicts.via[id as usize] {
            UNKNOWN => None,
            LEAF => self.game.leaf(id),
            child => self.verdicts.of(child).map(|verdict| -verdict.score),
        }
    }

    fn is_open(&self, id: Id) -> bool {
        self.verdicts.scores[id as usize].is_none()
    }

    /// Positions in check whose opponent loses `threshold` unless it checks for ever, each with the evasion that keeps
    /// it so. Those where the checker can stop at that price come alone, so that every line leads to a way out.
    fn perpetual_checks(&mut self, threshold: i16) -> Vec<(Id, Id)> {
        let harried = std::mem::take(&mut self.harried);
        self.harried = self.closed_set(harried, |_, checks| checks > 0);
        let is_cornered: Stays = |options, checks| options == checks;
        let won = self.closed_set(self.harried.clone(), is_cornered);
        let evasions =
            won.iter().flat_map(|&id| self.checkers(id, &won, is_cornered).map(move |checker| (id, checker)));
        let mut evasions = Vec::from_iter(evasions);
        let can_stop = |&(_, checker): &(Id, Id)| self.best_known(checker) == Some(-threshold);
        if evasions.iter().any(can_stop) {
            evasions.retain(can_stop);
        }
        evasions.sort_unstable();
        evasions
    }

    /// The largest open part of `set` in which each position has a move to a checker that stays in that part.
    fn closed_set(&self, mut set: HashSet<Id>, stays: Stays) -> HashSet<Id> {
        loop {
            let is_kept = |&id: &Id| self.is_open(id) && self.checkers(id, &set, stays).next().is_some();
            let kept = HashSet::from_iter(set.iter().copied().filter(is_kept));
            if kept.len() == set.len() {
                return kept;
            }
            set = kept;
        }
    }

    /// The open children of a position whose checks stay in `set`.
    fn checkers(&self, id: Id, set: &HashSet<Id>, stays: Stays) -> impl Iterator<Item = Id> {
        self.game.children(id).filter(move |&child| {
            let checks =
                self.game.children(child).filter(|&next| self.is_open(next) && set.contains(&next)).count();
            self.is_open(child) && stays(self.options[child as usize].into(), checks)
        })
    }

    /// Settles the positions that repeat. Their line gives no check where it need not.
    fn draw_the_rest(&mut self) {
        for id in self.game.ids() {
            let is_drawn = |&child: &Id| self.verdicts.of(child).is_none_or(|verdict| verdict.score == 0);
            if self.is_open(id)
                && let Some(via) =
                    self.game.children(id).filter(is_drawn).min_by_key(|&child| self.game.in_check(child))
            {
                self.verdicts.scores[id as usize] = Some(NonMaxI16::ZERO);
                self.verdicts.via[id as usize] = via;
            }
        }
    }
}
