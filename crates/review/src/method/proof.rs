//! A mate that is proved in one position holds in the next ones, where the solver may not find it again.

use yomisuji_board::{Color, Move};
use yomisuji_search::{Line, Value};

use super::job::{Defence, Look};

/// Hands each proof on to the later `looks`, for as long as the game's `moves` follow it.
pub(super) fn hand_on(looks: &mut [&mut Look], moves: &[Move]) {
    for ply in 1..looks.len() {
        let Defence::Mated(proof) = looks[ply - 1].defence.clone() else { continue };
        let Value::Win { winner, .. } = proof.value() else { continue };
        let from = |start: usize, side| Line::checkmate(side, &proof.moves()[start..]);
        let follows =
            |plies: usize| proof.moves().get(..plies).is_some_and(|line| moves[ply..].starts_with(line));
        looks[ply].line = or_proof(looks[ply].line.clone(), Some(&proof), winner);
        if let Some(attacker @ Look { mate: None, .. }) = looks.get_mut(ply + 1)
            && follows(1)
        {
            attacker.mate = Some(from(1, winner));
            if follows(2) {
                attacker.defence = Defence::Mated(from(2, !winner));
            }
        }
    }
}

/// The proof of a win, unless `line` wins sooner.
pub(super) fn or_proof(line: Line, proof: Option<&Line>, winner: Color) -> Line {
    proof.filter(|proof| !line.value().beats(proof.value(), winner)).cloned().unwrap_or(line)
}
