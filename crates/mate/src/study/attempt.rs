//! What comes of moves that someone has tried, and how the king escapes them.

use yomisuji_board::Move;

use super::composed::ComposedMate;
use super::defence::checks;
use crate::dfpn::Search;
use crate::problem::first_illegal;
use crate::solution::Unsolved;

/// A check that does not mate, and the answer to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "紛れ")]
pub struct Refutation {
    /// The check.
    pub check: Move,
    /// A defence after which it is proved that there is no mate.
    pub defence: Move,
}

/// What comes of a line from the start of a problem. Each `ply` is an index into that line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Each check keeps the mate, and this is the rest of it. The rest is empty if the moves end in mate.
    Mates(ComposedMate),
    /// One of the moves cannot be played.
    Illegal {
        /// The number of moves before the illegal one.
        ply: usize,
    },
    /// One of the attacker's moves does not give check.
    NoCheck {
        /// The number of moves before the one that gives no check.
        ply: usize,
    },
    /// The king escapes.
    #[non_exhaustive]
    Escapes {
        /// How many moves of the line come before the defence.
        ply: usize,
        /// The defence that escapes.
        defence: Move,
        /// Each check that the attacker has after the defence, with its answer. A limit may cut the list short.
        further: Vec<Refutation>,
    },
    /// A limit was reached before the moves were settled.
    Unknown(Unsolved),
}

impl Search<'_> {
    pub(super) fn attempt(&mut self, moves: &[Move], shortening: u64) -> Attempt {
        if let Some(ply) = first_illegal(&self.position, moves) {
            return Attempt::Illegal { ply };
        }
        self.at(self.position.clone(), |search| search.follow(moves, shortening))
            .unwrap_or_else(Attempt::Unknown)
    }

    fn follow(&mut self, moves: &[Move], shortening: u64) -> Result<Attempt, Unsolved> {
        for (ply, &mv) in moves.iter().enumerate() {
            self.position.make(mv);
            if self.is_or_node() {
                if self.prove_any()?.solved.max_plies().is_none() {
                    self.position.unmake();
                    return Ok(self.escapes(ply, mv));
                }
            } else if !self.position.in_check() {
                return Ok(Attempt::NoCheck { ply });
            } else if let Some(defence) = self.escape()? {
                return Ok(self.escapes(ply + 1, defence));
            }
        }
        let plies = self.prove_any()?.solved.max_plies().ok_or(Unsolved::Collision)?;
        Ok(Attempt::Mates(self.compose(plies, shortening)?))
    }

    fn escapes(&mut self, ply: usize, defence: Move) -> Attempt {
        Attempt::Escapes { ply, defence, further: self.after(&[defence], Search::refutations) }
    }

    /// A defence that is never mated, if there is one.
    fn escape(&mut self) -> Result<Option<Move>, Unsolved> {
        let result = self.prove_any()?;
        Ok(result.best.filter(|_| result.solved.max_plies().is_none()).map(|edge| edge.mv()))
    }

    /// The answer to each check of an attacker who has no mate, as far as the limits allow.
    pub(super) fn refutations(&mut self) -> Vec<Refutation> {
        let checks = checks(&self.position).into_iter();
        let refute = |check| Some(Refutation { check, defence: self.after(&[check], Search::escape).ok()?? });
        checks.filter_map(refute).collect()
    }
}
