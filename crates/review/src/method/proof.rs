//! A mate that is proved in one position holds in the next ones, where the solver may not find it again.

use yomisuji_board::Move;
use yomisuji_search::Ending;

use super::job::{Defence, Look};
use crate::value::Value;
use crate::variation::Variation;

/// Hands each proof on to the later `looks`, for as long as the game's `moves` follow it.
pub(super) fn hand_on(looks: &mut [&mut Look], moves: &[Move]) {
    for ply in 1..looks.len() {
        let Defence::Mated(proof) = looks[ply - 1].defence.clone() else { continue };
        let Value::Win { winner, .. } = proof.value else { continue };
        let from = |start: usize| Variation::proved(&proof.moves[start..], Some(winner), Ending::Mate);
        let follows =
            |plies: usize| proof.moves.get(..plies).is_some_and(|line| moves[ply..].starts_with(line));
        looks[ply].line = looks[ply].line.clone().or_proof(Some(&proof), winner);
        if let Some(attacker @ Look { mate: None, .. }) = looks.get_mut(ply + 1)
            && follows(1)
        {
            attacker.mate = Some(from(1));
            if follows(2) {
                attacker.defence = Defence::Mated(from(2));
            }
        }
    }
}
