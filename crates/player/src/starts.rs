//! Starting positions for self-play and matches.

use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yomisuji_board::Position;

use crate::{Action, Handle, Player, Request, SkillLevel};

/// A level that varies its moves, and is quick.
const LEVEL: SkillLevel = SkillLevel::new(9).expect("it is a level");
const PLIES_FROM_STARTPOS: std::ops::RangeInclusive<u32> = 16..=32;
const PLIES_FROM_ROOT: std::ops::RangeInclusive<u32> = 4..=8;
/// A start is level if a search of this many nodes finds it within this many centipawns.
const VERDICT_NODES: u64 = 10_000;
const MAX_IMBALANCE: i32 = 400;
/// After this many failures in a row the roots are taken to have no more to give.
const MAX_TRIES: u32 = 200;

/// Different, roughly level positions that come from ordinary openings. A seed always gives the same ones.
///
/// ```
/// use yomisuji_player::{Player, Starts};
///
/// let starts = Vec::from_iter(Starts::new(Player::default(), 7).take(2));
/// assert_ne!(starts[0].to_sfen(), starts[1].to_sfen());
/// ```
pub struct Starts {
    player: Player,
    roots: Vec<Position>,
    rng: Xoshiro256PlusPlus,
    seen: HashSet<u64>,
}

impl Starts {
    /// Plays them from the start of the game, with this player's evaluation.
    pub fn new(mut player: Player, seed: u64) -> Starts {
        player.settings_mut().skill = LEVEL;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        player.seed(rng.random());
        Starts { player, roots: Vec::new(), rng, seen: HashSet::new() }
    }

    /// Plays a few moves on from these positions instead. It ends if they yield nothing level and new.
    #[must_use]
    pub fn from_roots(self, roots: Vec<Position>) -> Starts {
        Starts { roots, ..self }
    }

    fn attempt(&mut self) -> Option<Position> {
        let (mut position, plies) = match self.roots.choose(&mut self.rng) {
            Some(root) => (root.clone(), PLIES_FROM_ROOT),
            None => (Position::startpos(), PLIES_FROM_STARTPOS),
        };
        self.player.new_game();
        for _ in 0..self.rng.random_range(plies) {
            let decision = self.player.choose(&position, &Request::default(), &Handle::new(), |_| {});
            let Action::Move { best, .. } = decision.action() else { return None };
            position.make(best);
        }
        let analysis = Request::default().analysis().nodes(VERDICT_NODES);
        let score = self.player.choose(&position, &analysis, &Handle::new(), |_| {}).line().centipawns()?;
        (score.abs() <= MAX_IMBALANCE && self.seen.insert(position.key())).then_some(position)
    }
}

impl Iterator for Starts {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        (0..MAX_TRIES).find_map(|_| self.attempt())
    }
}
