//! A match between two players of one's own: one that takes what it can, and one that moves at random.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yomisuji_arena::{Action, Answer, Contestant, Entrant, Error, Limit, MatchSettings, Turn, play_match};
use yomisuji_board::Move;

struct Random(StdRng);

impl Contestant for Random {
    fn think(&mut self, turn: &Turn) -> Answer {
        let moves = turn.position().legal_moves();
        Answer::new(moves.choose(&mut self.0).map_or(Action::Resign, |&mv| Action::Move(mv)))
    }
}

struct Greedy(StdRng);

impl Contestant for Greedy {
    fn think(&mut self, turn: &Turn) -> Answer {
        let mut position = turn.position().clone();
        let mate = position.mate_in_one();
        // A win of material first, then a safe move, and chance among equals.
        let merit = |&mv: &Move| (position.see_ge(mv, 1), position.see_ge(mv, 0), self.0.random::<u32>());
        let best = mate.or_else(|| position.legal_moves().iter().copied().max_by_key(merit));
        Answer::new(best.map_or(Action::Resign, Action::Move))
    }
}

fn main() -> Result<(), Error> {
    let clock: Limit = "byoyomi=100".parse()?;
    let greedy = Entrant::new("greedy", clock, || Ok(Greedy(StdRng::seed_from_u64(1))));
    let random = Entrant::new("random", clock, || Ok(Random(StdRng::seed_from_u64(2))));

    // Stop as soon as the games tell no lead from one of 100 Elo.
    let mut settings = MatchSettings::default();
    (settings.run.games, settings.sprt) = (1000, Some("0,100".parse()?));
    println!("{}", play_match([&greedy, &random], &settings, |_| {})?);
    Ok(())
}
