//! The composer's solution: the quickest attack against the longest defence, and among equal defences the one
//! that leaves the attacker no piece in hand.

use std::cmp::Reverse;
use std::collections::HashMap;

use yomisuji_board::{Hand, Move, PieceKind};

use super::composed::ComposedMate;
use super::defence::checks;
use crate::dfpn::Search;
use crate::shortest::{DirectLine, Length};
use crate::solution::Unsolved;
use crate::value::Plies;

/// Equal moves are compared only this near the end, which bounds the recursion.
const LOOKAHEAD_PLIES: Plies = 64;
/// The nodes for comparing equal moves at one position, and the fraction of them for each question.
const LOOKAHEAD_NODES: u64 = 100_000;
const QUESTION_DIVISOR: u64 = 100;
/// A line that leaves no more pieces than this may have missed the solution, and is read again with this many
/// times the nodes. More are left only by positions from games.
const FEW_PIECES: u8 = 3;
const SECOND_LOOK: u64 = 20;
/// The nodes for proving that a defence holds out, where the whole length is proved and where it is not.
const EXACT_NODES: u64 = 200_000;
const INEXACT_NODES: u64 = 5_000;

/// How the solution of a position ends.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    plies: Plies,
    /// Whether the attacker can mate as quickly with a piece to spare. Such a defence is a mere variation.
    pub(super) spare: bool,
    /// How many pieces are left if the attacker does not try to.
    leftover: u8,
    best: Option<Move>,
}

/// Compares equal moves by how they end.
pub(super) struct Lookahead {
    endings: HashMap<(u64, Plies), Ending>,
    effort: u64,
    /// How near the end [`choose`](Self::choose) compares. It halves when comparing costs too much.
    reach: Plies,
}

impl Lookahead {
    /// A lookahead that spends at most `effort` nodes on each question, and counts an unsettled question as a no.
    pub(super) fn new(effort: u64) -> Lookahead {
        Lookahead { endings: HashMap::new(), effort, reach: LOOKAHEAD_PLIES }
    }

    /// The ending of a position that is mated within `plies`.
    pub(super) fn ending(&mut self, search: &mut Search, plies: Plies) -> Result<Ending, Unsolved> {
        let key = (search.position.key(), plies);
        if let Some(&ending) = self.endings.get(&key) {
            return Ok(ending);
        }
        let ending =
            if search.is_or_node() { self.attack(search, plies) } else { self.defend(search, plies) }?;
        self.endings.insert(key, ending);
        Ok(ending)
    }

    fn after(&mut self, search: &mut Search, mv: Move, plies: Plies) -> Result<Ending, Unsolved> {
        let ending = search.after(&[mv], |search| self.ending(search, plies))?;
        Ok(Ending { plies: ending.plies + 1, best: Some(mv), ..ending })
    }

    fn attack(&mut self, search: &mut Search, plies: Plies) -> Result<Ending, Unsolved> {
        let (first, plies) = search.mating_check(plies)?;
        let mut best = self.after(search, first, plies - 1)?;
        for mv in checks(&search.position).into_iter().filter(|&mv| mv != first) {
            let plies = best.plies - 1;
            let result =
                search.after(&[mv], |search| search.within(self.effort, |search| search.prove(plies)))?;
            if result.and_then(|result| result.solved.max_plies()).is_some() {
                let other = self.after(search, mv, plies)?;
                let spare = other.spare || best.spare && best.plies == other.plies;
                if (other.plies, other.leftover) < (best.plies, best.leftover) {
                    best = other;
                }
                best.spare = spare;
            }
        }
        Ok(best)
    }

    fn defend(&mut self, search: &mut Search, plies: Plies) -> Result<Ending, Unsolved> {
        let defences = search.defences(plies, self.effort)?;
        let rank = |ending: &Ending| (Reverse(ending.plies), ending.spare, ending.leftover);
        let mut best: Option<Ending> = None;
        for &mv in &defences.longest {
            let extra = 2 * Plies::from(defences.uncounted);
            let mut ending = self.after(search, mv, defences.plies + extra - 1)?;
            ending.plies = ending.plies.saturating_sub(extra).max(2);
            best = best.filter(|best| rank(best) <= rank(&ending)).or(Some(ending));
            if ending.plies == defences.plies && !ending.spare {
                break;
            }
        }
        let leftover = pieces(search.position.hand(search.keys.attacker()));
        Ok(best.unwrap_or(Ending { plies: 0, spare: leftover > 0, leftover, best: None }))
    }

    /// The best move, unless the end is too far or the comparison costs too much.
    fn choose(&mut self, search: &mut Search, plies: Plies) -> Result<Option<Move>, Unsolved> {
        if plies > self.reach {
            return Ok(None);
        }
        let nodes = self.effort * QUESTION_DIVISOR;
        let ending =
            search.in_half(|search| search.within(nodes, |search| self.ending(search, plies)))?.flatten();
        if ending.is_none() {
            self.reach = plies / 2;
        }
        Ok(ending.and_then(|ending| ending.best))
    }
}

fn pieces(hand: Hand) -> u8 {
    PieceKind::IN_HAND.into_iter().map(|kind| hand.count(kind)).sum()
}

impl Search<'_> {
    /// The solution of the current position, which is mated within `plies`, after at most `shortening` nodes
    /// spent on its length.
    pub(super) fn compose(&mut self, plies: Plies, shortening: u64) -> Result<ComposedMate, Unsolved> {
        let mut length = Length::at_most(plies);
        self.in_half(|search| search.shorten(&mut length, shortening, |_, _| Ok(())))?;
        let read = |search: &mut Self, nodes| {
            search.at(search.position.clone(), |search| search.read_line(length, nodes))
        };
        let line = read(self, LOOKAHEAD_NODES.min(shortening))?;
        if !(1..=FEW_PIECES).contains(&pieces(line.leftover)) {
            return Ok(line);
        }
        let look_again = |search: &mut Self| {
            search.within(shortening, |search| read(search, LOOKAHEAD_NODES * SECOND_LOOK))
        };
        let other = self.in_half(look_again).ok().flatten().flatten();
        let is_better = |other: &ComposedMate| {
            other.moves.len() == line.moves.len() && pieces(other.leftover) < pieces(line.leftover)
        };
        Ok(other.filter(is_better).unwrap_or(line))
    }

    /// As [`compose`](Self::compose), for the position after a move, and with that move first. It is `None` if
    /// there is no mate.
    pub(super) fn compose_after(
        &mut self,
        mv: Move,
        shortening: u64,
    ) -> Result<Option<ComposedMate>, Unsolved> {
        self.after(&[mv], |search| {
            let Some(plies) = search.prove_any()?.solved.max_plies() else { return Ok(None) };
            let mut line = search.compose(plies, shortening)?;
            line.moves.insert(0, mv);
            line.futile.iter_mut().for_each(|(ply, _)| *ply += 1);
            Ok(Some(line))
        })
    }

    fn read_line(&mut self, length: Length, lookahead_nodes: u64) -> Result<ComposedMate, Unsolved> {
        let effort = if length.is_exact() { EXACT_NODES } else { INEXACT_NODES };
        let (mut line, mut futile) = (DirectLine::from(&self.position), Vec::new());
        let (mut lookahead, mut plies, mut in_doubt) =
            (Lookahead::new(lookahead_nodes / QUESTION_DIVISOR), length.most, false);
        loop {
            let mv = if self.is_or_node() {
                let first;
                (first, plies) = self.mating_check(plies)?;
                lookahead.choose(self, plies)?.unwrap_or(first)
            } else {
                let defences = self.defences(plies, effort)?;
                futile.retain(|&(ply, _)| ply < line.moves.len());
                futile.extend(defences.futile.iter().map(|&mv| (line.moves.len(), mv)));
                in_doubt |= defences.in_doubt;
                let Some(&first) = defences.longest.first() else { break };
                plies = defences.plies + 2 * Plies::from(defences.uncounted);
                let chosen =
                    if defences.longest.len() > 1 { lookahead.choose(self, defences.plies)? } else { None };
                chosen.filter(|mv| defences.longest.contains(mv)).unwrap_or(first)
            };
            line.play(&mut self.position, mv);
            plies -= 1;
        }
        let shortest = length.is_exact() && !in_doubt && line.moves.len() == usize::from(length.most);
        Ok(ComposedMate {
            moves: line.moves,
            leftover: self.position.hand(self.keys.attacker()),
            futile,
            shortest,
        })
    }

    /// A check that mates within `plies`, and how long that takes at most.
    fn mating_check(&mut self, plies: Plies) -> Result<(Move, Plies), Unsolved> {
        let result = self.prove(plies)?;
        result.best.map(|edge| edge.mv()).zip(result.solved.max_plies()).ok_or(Unsolved::Collision)
    }
}
