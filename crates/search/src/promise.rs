//! Replaying a line to check the PV promise. It uses nothing of the search that made the line.

use thiserror::Error;
use yomisuji_board::{Move, Position, Repetition, Rules};
use yomisuji_eval::Evaluator;

use crate::line::Leaf;
use crate::ply::Ply;
use crate::{Bound, Ending, Line, Score};

/// How a line breaks the PV promise.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// This move is illegal.
    #[error("{0} is illegal")]
    Illegal(Move),
    /// This move comes after the line should have ended.
    #[error("{0} comes after the end of the game")]
    PastTheEnd(Move),
    /// The last position ends the line in this way, which is not what the line says.
    #[error("the last position is of the kind {0:?}")]
    Ending(Ending),
    /// The last position gives this score, which is not the line's.
    #[error("the last position gives the score {0}")]
    Score(Score),
}

impl Line {
    /// Replays the line from `position`, and checks that it is legal and, if it is exact, that it ends in the
    /// position that gives its score. The search does this to each of its lines in debug builds.
    ///
    /// ```
    /// use yomisuji_board::{Position, Rules};
    /// use yomisuji_eval::Evaluation;
    /// use yomisuji_search::{Control, Engine, Limits};
    ///
    /// let (position, limits) = (Position::startpos(), Limits::default().depth(6));
    /// let report = Engine::new(Evaluation::default()).search(&position, &limits, &Control::new(), |_| {});
    /// assert_eq!(report.lines()[0].verify(&position, Rules::default(), &mut Evaluation::default()), Ok(()));
    /// ```
    ///
    /// # Errors
    /// The first fault found.
    pub fn verify(
        &self,
        position: &Position,
        rules: Rules,
        evaluator: &mut impl Evaluator,
    ) -> Result<(), Violation> {
        let (mut position, mut ply) = (position.clone(), Ply::ROOT);
        for &mv in &self.moves {
            if ply > Ply::ROOT && ending_by_rule(&position, rules, ply).is_some() {
                return Err(Violation::PastTheEnd(mv));
            }
            position.play(mv).map_err(|_| Violation::Illegal(mv))?;
            ply = ply.next();
        }
        if self.bound != Bound::Exact {
            return Ok(());
        }

        let (ending, score) = ending_by_rule(&position, rules, ply).unwrap_or_else(|| {
            evaluator.reset(&position);
            let score = Score::from_centipawns(evaluator.evaluate(&position)) + self.correction();
            (if ply == Ply::MAX { Ending::PlyLimit } else { Ending::Quiet }, score)
        });
        let score = if ending.is_draw() { score + self.correction() } else { score };
        let score = if self.moves.len().is_multiple_of(2) { score } else { -score };
        match self.leaf {
            Some(Leaf { ending: claimed, .. }) if claimed == ending && score == self.score => Ok(()),
            Some(Leaf { ending: claimed, .. }) if claimed == ending => Err(Violation::Score(score)),
            _ => Err(Violation::Ending(ending)),
        }
    }
}

/// How the rules end a line here, if they do. At the root only a win or a loss does.
fn ending_by_rule(position: &Position, rules: Rules, ply: Ply) -> Option<(Ending, Score)> {
    let repetition = position.repetition_at_ply(ply.index() as u32).filter(|_| ply > Ply::ROOT);
    Some(match repetition {
        _ if position.is_lost_by_try(rules.entering_king) => (Ending::Try, Score::loss_at(ply)),
        Some(Repetition::Draw) => (Ending::Repetition, Score::DRAW),
        Some(Repetition::Win) => (Ending::PerpetualCheck, Score::win_at(ply)),
        Some(Repetition::Loss) => (Ending::PerpetualCheck, Score::loss_at(ply)),
        _ if position.in_check() && position.is_checkmate() => (Ending::Mate, Score::loss_at(ply)),
        _ if position.is_past_move_limit(rules) && ply > Ply::ROOT => (Ending::MoveLimit, Score::DRAW),
        _ if position.can_declare(rules.entering_king) => (Ending::Declaration, Score::win_at(ply.next())),
        _ if position.is_checkmate() => (Ending::Mate, Score::loss_at(ply)),
        _ => return None,
    })
}
