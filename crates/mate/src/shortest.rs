//! From a first proof to the shortest mate, and reading its line.
//!
//! Each move of a line comes from a search of its position. The table usually answers at once, and what has
//! been collected is proved again.

use yomisuji_board::{Move, Position};

use crate::dfpn::{Edge, NodeResult, Search};
use crate::key::Keys;
use crate::solution::{Answer, Mate, Solution, Unsolved};
use crate::value::{Plies, Solved};

/// The most nodes spent on whether a side that is in check, and has no mate, is mated itself. The proof that it has
/// no mate is often instant, and that answer should not wait long for another.
const TURNING_NODES: u64 = 2_000_000;

/// What is proved of the length of the shortest mate. Both ends are odd, or even if the defender starts.
#[derive(Clone, Copy)]
pub(crate) struct Length {
    least: Plies,
    pub(crate) most: Plies,
}

impl Length {
    pub(crate) fn at_most(most: Plies) -> Length {
        Length { least: most % 2, most }
    }

    pub(crate) fn is_exact(self) -> bool {
        self.least >= self.most
    }
}

/// A callback that is told of each shorter mate, and of the proof of the length.
type OnBetter<'a> = fn(&mut Search<'a>, Length) -> Result<(), Unsolved>;

impl<'a> Search<'a> {
    /// Looks for a mate, and then for the shortest for at most `shortening` nodes.
    pub(crate) fn shortest(&mut self, may_turn: bool, shortening: u64) -> Solution {
        self.solve(may_turn, |search, mut length| search.shorten(&mut length, shortening, Search::publish))
    }

    /// Looks for a mate, and then leaves its length to `shorten`. With `may_turn`, the other side's mate is looked
    /// for if the attacker has none.
    pub(crate) fn solve(
        &mut self,
        may_turn: bool,
        shorten: impl FnOnce(&mut Self, Length) -> Result<(), Unsolved>,
    ) -> Solution {
        let mut escape = None;
        let mut result = self.prove_any();
        if may_turn && result.as_ref().is_ok_and(|result| result.solved.max_plies().is_none()) {
            result = self.turn().map_or(result, Ok);
        }
        let ending = result.and_then(|NodeResult { solved, best }| match solved.max_plies() {
            Some(most) => {
                self.publish(Length::at_most(most))?;
                shorten(self, Length::at_most(most))
            }
            None => {
                escape = best.map(Edge::mv);
                Ok(())
            }
        });
        let answer = match (self.monitor.mate(), ending) {
            (Some(mate), _) => Answer::Mate(mate.clone()),
            (None, Ok(())) => Answer::NoMate,
            (None, Err(reason)) => Answer::Unknown(reason),
        };
        let attacker = self.keys.attacker();
        Solution { answer, attacker, escape, nodes: self.monitor.nodes(), elapsed: self.monitor.elapsed() }
    }

    /// Makes the defender the attacker, if that side is proved to mate.
    fn turn(&mut self) -> Option<NodeResult> {
        let keys = self.rekey(Keys::new(&self.position, !self.keys.attacker()));
        let result = self.in_half(|search| search.within(TURNING_NODES, Search::prove_any));
        let proof = result.ok().flatten().flatten().filter(|result| result.solved.max_plies().is_some());
        if proof.is_none() {
            self.rekey(keys);
        }
        proof
    }

    /// Narrows a length for at most this many nodes.
    pub(crate) fn shorten(
        &mut self,
        length: &mut Length,
        nodes: u64,
        on_better: OnBetter<'a>,
    ) -> Result<(), Unsolved> {
        // Short mates are settled soonest from below. Long ones can only be improved from above.
        let from_below = nodes / 4;
        self.within(from_below, |search| search.narrow(length, |length| length.least, on_better))?;
        self.within(nodes - from_below, |search| search.narrow(length, |length| length.most - 2, on_better))?;
        Ok(())
    }

    /// Tries the bounds that `next` picks until the length is proved.
    fn narrow(
        &mut self,
        length: &mut Length,
        next: fn(Length) -> Plies,
        on_better: OnBetter<'a>,
    ) -> Result<(), Unsolved> {
        while !length.is_exact() {
            let solved = self.prove(next(*length))?.solved;
            match solved {
                Solved::Proved(proof) => length.most = proof.max_plies,
                Solved::Disproved(disproof) => {
                    let least = disproof.min_plies.min(length.most);
                    length.least = least + (length.most - least) % 2;
                }
            }
            if matches!(solved, Solved::Proved(_)) || length.is_exact() {
                on_better(self, *length)?;
            }
        }
        Ok(())
    }

    /// Hands the monitor a line of this length, with every move counted.
    pub(crate) fn publish(&mut self, length: Length) -> Result<(), Unsolved> {
        let moves = self.at(self.position.clone(), |search| search.play_out(length))?;
        self.monitor.found(Mate { moves, shortest: length.is_exact() });
        Ok(())
    }

    fn play_out(&mut self, length: Length) -> Result<Vec<Move>, Unsolved> {
        let (mut line, mut plies_left) = (DirectLine::from(&self.position), length.most);
        while self.is_or_node() || !self.position.is_checkmate() {
            // The longest defence is one that refutes the mate two plies shorter.
            let refute = length.is_exact() && !self.is_or_node();
            let bound = plies_left.checked_sub(if refute { 2 } else { 0 }).ok_or(Unsolved::Collision)?;
            let NodeResult { solved, best } = self.prove(bound)?;
            plies_left = match solved {
                Solved::Proved(proof) if !refute && proof.max_plies > 0 => proof.max_plies - 1,
                Solved::Disproved(_) if refute => plies_left - 1,
                _ => return Err(Unsolved::Collision),
            };
            line.play(&mut self.position, best.ok_or(Unsolved::Collision)?.mv());
        }
        Ok(line.moves)
    }
}

/// A line that passes through no position twice. A proof that is made again may lead back to an earlier one.
pub(crate) struct DirectLine {
    pub(crate) moves: Vec<Move>,
    seen: Vec<u64>,
}

impl DirectLine {
    pub(crate) fn from(position: &Position) -> DirectLine {
        DirectLine { moves: Vec::new(), seen: vec![position.key()] }
    }

    /// Makes a move and adds it, or cuts out the detour that it ends.
    pub(crate) fn play(&mut self, position: &mut Position, mv: Move) {
        position.make(mv);
        self.moves.push(mv);
        match self.seen.iter().position(|&key| key == position.key()) {
            Some(ply) => {
                self.seen.truncate(ply + 1);
                self.moves.truncate(ply);
            }
            None => self.seen.push(position.key()),
        }
    }
}
