//! What the network should say of each position of a game.

use yomisuji_board::{Move, Position};

use crate::data::game::{SCORE_PER_LOGIT, ScoredGame, ScoredMove};

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// How scores and results are blended.
#[derive(Clone, Copy)]
pub(crate) struct Blend {
    pub lambda: f32,
    pub discount: f32,
    pub result_weight: f32,
}

impl Blend {
    /// For each ply, the chance that the side to move wins; meaningless for a random move.
    ///
    /// This is the λ-return of temporal-difference learning. Later scores see further than a ply's own
    /// shallow search, and are far less noisy than the result.
    pub fn targets(self, game: &ScoredGame) -> Vec<f32> {
        let first_mover = game.start.side_to_move();
        let result = |index: usize| f32::from(game.result_for(first_mover)) * [1.0, -1.0][index % 2];
        // Values run from -1 to 1, so that the other side's is the negative.
        let mut next = game.is_finished.then(|| result(game.plies.len()));
        let mut targets = vec![0.5; game.plies.len()];
        for (index, ply) in game.plies.iter().enumerate().rev() {
            // What follows a random move says nothing of the positions before it.
            next = ply.score.map(|score| {
                let own = 2.0 * sigmoid(f32::from(score) / SCORE_PER_LOGIT) - 1.0;
                next.map_or(own, |next| own + self.lambda * (-self.discount * next - own))
            });
            if let Some(value) = next {
                targets[index] = 0.5 + 0.5 * (value + self.result_weight * (result(index) - value));
            }
        }
        targets
    }
}

/// Whether a position is one that a search would evaluate and trust: it has a score, and that score does
/// not rest on a check or on material about to be won.
#[inline]
pub(crate) fn is_quiet(position: &Position, ply: ScoredMove) -> bool {
    let wins_material = |mv: Move| position.piece_at(mv.to()).is_some() && position.see_ge(mv, 1);
    ply.score.is_some() && !position.in_check() && !ply.mv.is_some_and(wins_material)
}

#[cfg(test)]
mod tests {
    use yomisuji_board::{Color, Handicap};

    use super::*;

    fn targets(scores: &[Option<i16>], is_finished: bool, blend: Blend) -> Vec<f32> {
        let plies = scores.iter().map(|&score| ScoredMove { mv: None, score }).collect();
        let winner = Some(Color::White);
        let start = Handicap::Lance.position().to_packed().unwrap();
        let game = ScoredGame { number: 0, start, first_move_number: 1, winner, is_finished, plies };
        blend.targets(&game)
    }

    const HALF: Blend = Blend { lambda: 0.5, discount: 1.0, result_weight: 0.0 };

    #[test]
    fn a_win_fades_back_through_level_scores() {
        assert_eq!(targets(&[Some(0); 3], true, HALF), [0.5625, 0.375, 0.75]);
        assert_eq!(targets(&[Some(0); 2], true, Blend { discount: 0.5, ..HALF }), [0.53125, 0.375]);
    }

    #[test]
    fn nothing_passes_a_random_move_or_an_early_end() {
        assert_eq!(targets(&[Some(0), None, Some(0)], true, HALF), [0.5, 0.5, 0.75]);
        assert_eq!(targets(&[Some(0); 2], false, HALF), [0.5, 0.5]);
    }

    #[test]
    fn the_result_counts_by_its_weight() {
        assert_eq!(targets(&[Some(0); 2], false, Blend { result_weight: 0.5, ..HALF }), [0.75, 0.25]);
    }
}
