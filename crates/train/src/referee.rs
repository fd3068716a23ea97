//! Playing one game to its end.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use yomisuji_board::{Color, Move, Position, Rules};

use crate::game::{Game, MATE, MAX_ESTIMATE, Ply};
use crate::packed;
use crate::player::Searcher;

/// A game that lasts this long is a draw.
const MAX_PLIES: usize = 320;
/// A game is decided once the scores have favoured one side by this much for so many plies in a row.
const DECISIVE_SCORE: i16 = 2200;
const DECISIVE_PLIES: i32 = 4;

pub(crate) struct Referee {
    /// The chance of a random move at each ply.
    pub random_moves: f64,
    /// Whether a lasting large score ends the game.
    pub adjudicates: bool,
}

impl Referee {
    /// Plays on from `position`. One searcher plays both sides; of two, the first is Black.
    pub fn play(&self, mut position: Position, searchers: &mut [&mut Searcher], rng: &mut StdRng) -> Game {
        searchers.iter_mut().for_each(|searcher| searcher.clear());
        let mut game = Game {
            number: 0,
            start: packed::pack(&position).expect("openings have both kings"),
            first_move_number: position.move_number() as u16,
            winner: None,
            is_finished: true,
            plies: Vec::new(),
        };
        let (rules, mut lead) = (Rules::default(), Lead::default());
        game.winner = loop {
            let us = position.side_to_move();
            if let Some(outcome) = position.outcome(rules) {
                break outcome.winner();
            } else if position.can_declare(rules.entering_king) {
                game.plies.push(Ply { mv: None, score: Some(MATE) });
                break Some(us);
            } else if game.plies.len() == MAX_PLIES {
                game.is_finished = false;
                break None;
            }
            let ply = self.choose(&position, searchers[us.index() % searchers.len()], rng);
            game.plies.push(ply);
            match (ply.mv, ply.score) {
                // Nothing is left to learn from a forced win.
                (_, Some(score)) if score.abs() > MAX_ESTIMATE => {
                    break Some(if score > 0 { us } else { !us });
                }
                (_, Some(score)) if self.adjudicates && lead.decides(us, score) => {
                    game.is_finished = false;
                    break Some(if score > 0 { us } else { !us });
                }
                (Some(mv), _) => _ = position.make(mv),
                (None, _) => break Some(!us),
            }
        };
        game
    }

    fn choose(&self, position: &Position, searcher: &mut Searcher, rng: &mut StdRng) -> Ply {
        if !position.in_check()
            && rng.random_bool(self.random_moves)
            && let Some(mv) = random_move(position, rng)
        {
            return Ply { mv: Some(mv), score: None };
        }
        let (mv, score) = searcher.search(position);
        Ply { mv, score: Some(score) }
    }
}

/// A move that does not give a piece away. A search meets such aimless moves all the time, and a
/// network that had seen only good ones could not tell that they are bad.
fn random_move(position: &Position, rng: &mut StdRng) -> Option<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|mv| position.exchange_at_least(mv, 0));
    moves.choose(rng).copied()
}

/// For how many plies in a row Black (if positive) or White has had a decisive score.
#[derive(Default)]
struct Lead(i32);

impl Lead {
    fn decides(&mut self, mover: Color, score: i16) -> bool {
        let for_black = i32::from(score / DECISIVE_SCORE).signum() * [1, -1][mover.index()];
        self.0 = if self.0.signum() == for_black { self.0 + for_black } else { for_black };
        self.0.abs() >= DECISIVE_PLIES
    }
}
