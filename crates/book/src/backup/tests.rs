use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::WIN;

/// Minimax over every path, as the rules have it: the first repetition ends the game.
fn slow_score(game: &Game, id: Id, path: &mut Vec<Id>) -> i16 {
    // After an odd number of plies the same node is the rotated position, which is no repetition.
    if let Some(start) = (0..path.len()).rev().skip(1).step_by(2).find(|&ply| path[ply] == id) {
        let is_always_in_check = |first: usize| path[first..].iter().step_by(2).all(|&id| game.in_check(id));
        return WIN * (i16::from(is_always_in_check(start)) - i16::from(is_always_in_check(start + 1)));
    }
    path.push(id);
    let best = game.children(id).map(|child| -slow_score(game, child, path)).chain(game.leaf(id)).max();
    path.pop();
    best.unwrap()
}

fn random_game(rng: &mut impl RngExt, len: Id) -> Game {
    let (checks, leaves) = (rng.random_range(0.0..0.7), rng.random_range(0.1..0.9));
    let in_check = Vec::from_iter((0..len).map(|_| rng.random_bool(checks)));
    let mut game = Game::default();
    for id in 0..len {
        let mut children = Vec::from_iter((0..rng.random_range(1..=3)).map(|_| rng.random_range(0..len)));
        // In shogi no cycle is made of checks by both sides.
        children.retain(|&child| child > id || !(in_check[id as usize] && in_check[child as usize]));
        let leaf = (children.is_empty() || rng.random_bool(leaves)).then(|| rng.random_range(-4..=4) * 8000);
        game.push(children, leaf, in_check[id as usize]);
    }
    game
}

#[test]
fn agrees_with_a_slow_minimax_on_random_graphs() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut draws, mut perpetuals) = (0, 0);
    for round in 0..20_000 {
        let len = rng.random_range(1..=8);
        let game = random_game(&mut rng, len);
        let verdicts = game.solve();
        for id in 0..len {
            let Verdict { score, via } = verdicts.of(id).unwrap();
            assert_eq!(score, slow_score(&game, id, &mut Vec::new()), "position {id} of graph {round}");
            assert_eq!(
                Some(score),
                via.map_or(game.leaf(id), |child| Some(-verdicts.of(child).unwrap().score))
            );
            let line = std::iter::successors(Some(id), |&id| verdicts.of(id).unwrap().via);
            if line.take(20).count() == 20 {
                assert!(score == 0 || score.abs() == WIN, "the line of {id} in graph {round} never ends");
                *if score == 0 { &mut draws } else { &mut perpetuals } += 1;
            }
        }
    }
    assert!(draws > 1000 && perpetuals > 1000, "{draws} {perpetuals}");
}
