//! What the network should say of each position of a game.

use yomisuji_board::{Move, Position};

use crate::data::game::{SCORE_PER_LOGIT, ScoredGame, ScoredMove};
use crate::model::settings::FitSettings;

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// For each ply, the chance that the side to move wins; meaningless for a random move.
///
/// This is the λ-return of temporal-difference learning. Later scores see further than a ply's own
/// shallow search, and are far less noisy than the result.
pub(crate) fn targets(game: &ScoredGame, settings: &FitSettings) -> Vec<f32> {
    let &FitSettings { lambda, discount, result_weight, .. } = settings;
    let first_mover = game.start.side_to_move();
    let result = |index: usize| f32::from(game.result_for(first_mover)) * [1.0, -1.0][index % 2];
    // Values run from -1 to 1, so that the other side's is the negative.
    let mut next = game.is_finished.then(|| result(game.plies.len()));
    let mut targets = vec![0.5; game.plies.len()];
    for (index, ply) in game.plies.iter().enumerate().rev() {
        // What follows a random move says nothing of the positions before it.
        next = ply.score.map(|score| {
            let own = 2.0 * sigmoid(f32::from(score) / SCORE_PER_LOGIT) - 1.0;
            next.map_or(own, |next| own + lambda * (-discount * next - own))
        });
        if let Some(value) = next {
            targets[index] = 0.5 + 0.5 * (value + result_weight * (result(index) - value));
        }
    }
    targets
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

    /// The targets of a game that White wins, with a λ of one half.
    fn targets(scores: &[Option<i16>], is_finished: bool, discount: f32, result_weight: f32) -> Vec<f32> {
        let plies = scores.iter().map(|&score| ScoredMove { mv: None, score }).collect();
        let game = ScoredGame::unfinished(0, &Handicap::Lance.position(), Some(Color::White), plies);
        let settings = FitSettings { lambda: 0.5, discount, result_weight, ..FitSettings::default() };
        super::targets(&ScoredGame { is_finished, ..game }, &settings)
    }

    #[test]
    fn a_win_fades_back_through_level_scores() {
        assert_eq!(targets(&[Some(0); 3], true, 1.0, 0.0), [0.5625, 0.375, 0.75]);
        assert_eq!(targets(&[Some(0); 2], true, 0.5, 0.0), [0.53125, 0.375]);
    }

    #[test]
    fn nothing_passes_a_random_move_or_an_early_end() {
        assert_eq!(targets(&[Some(0), None, Some(0)], true, 1.0, 0.0), [0.5, 0.5, 0.75]);
        assert_eq!(targets(&[Some(0); 2], false, 1.0, 0.0), [0.5, 0.5]);
    }

    #[test]
    fn the_result_counts_by_its_weight() {
        assert_eq!(targets(&[Some(0); 2], false, 1.0, 0.5), [0.75, 0.25]);
    }
}
