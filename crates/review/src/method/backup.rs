//! Minimax backup: one value for each position, so that the graph, the losses and the best lines tell one story.
//!
//! A position is worth the better of two lines: the game's move with all that is known of what followed, and the best
//! other move. So the graph falls by just what a move loses, and is level across the engine's own choice.

use yomisuji_board::{Color, Move};
use yomisuji_search::{Line, Value};

use super::job::{Fall, Rival};
use super::verdict::Verdict;
use crate::turn::Grade;

/// Two searches of one line often differ by up to so many points of winning chance.
const NOISE: f64 = 3.0;

/// A move that has its verdict, and what the backup knows besides.
pub(super) struct Backup<'a> {
    pub(super) index: usize,
    pub(super) side: Color,
    pub(super) played: Move,
    pub(super) verdict: &'a Verdict,
    /// The best other move, if the backup has asked for it.
    pub(super) rival: Option<&'a Rival>,
    /// The proof that the side is mated whatever it plays.
    pub(super) proof: Option<&'a Line>,
}

/// What a review reports of a move.
pub(super) struct Estimate {
    pub(super) best: Line,
    pub(super) grade: Option<Grade>,
    pub(super) missed_mate: Option<Line>,
    /// The fall that needs a rival, before it may pass back to earlier moves.
    pub(super) needs: Option<Fall>,
}

impl Backup<'_> {
    /// `after` is the best line of the next position, which is backed up already.
    pub(super) fn estimate(&self, after: &Line) -> Estimate {
        let (Backup { side, verdict, .. }, outcome) = (self, after.preceded_by(self.played));
        let missed_mate =
            verdict.missed_mate.clone().filter(|mate| mate.value().beats(outcome.value(), *side));
        let needs = self.needs(after);
        let best = match (self.best(outcome), self.proof) {
            (best, Some(proof)) if best.value().win_for(!*side).is_none() => proof.clone(),
            (best, _) => best,
        };
        // The confirmation decides whether a move is blamed, and its loss how harshly.
        let grade = verdict.grade.and(Grade::of(best.value().fall_to(after.value(), *side)));
        Estimate { best, grade, missed_mate, needs }
    }

    /// `outcome` is the line of the move played.
    fn best(&self, outcome: Line) -> Line {
        let (choice, side) = (&self.verdict.choice, self.side);
        if !choice.starts_with(self.played) {
            return self.choice_or(choice.clone(), outcome);
        }
        if !choice.value().beats(outcome.value(), side) {
            return outcome;
        } else if choice.value().fall_to(outcome.value(), side) == 0.0 {
            // Both are the same side's win. The game's line may have a weak defence or a slow attack in it.
            return choice.clone();
        }
        self.rival().filter(|rival| self.displaces(rival, &outcome)).unwrap_or(outcome)
    }

    /// The engine's other `choice`, unless the move played proved better. If that leads only by noise, the two are taken
    /// as equal and the choice stands, so that chance does not raise the agreement.
    fn choice_or(&self, choice: Line, outcome: Line) -> Line {
        if self.displaces(&outcome, &choice) {
            outcome
        } else if outcome.value().beats(choice.value(), self.side) {
            choice.with_value(outcome.value())
        } else {
            choice
        }
    }

    /// Whether a line leads the engine's `choice` by more than noise. A forced win or loss is no noise.
    fn displaces(&self, line: &Line, choice: &Line) -> bool {
        match (line.value(), choice.value()) {
            (Value::Estimate { .. }, Value::Estimate { .. }) => {
                line.value().fall_to(choice.value(), self.side) >= NOISE
            }
            _ => line.value().beats(choice.value(), self.side),
        }
    }

    /// The best other move, where the engine's choice was the move played. It is rated no higher than that choice
    /// was, unless it has a forced win to show.
    fn rival(&self) -> Option<Line> {
        let mut rival = self.verdict.rival.as_ref().or(self.rival)?.0.clone()?;
        let limit = self.verdict.choice.value();
        if rival.value().beats(limit, self.side) && rival.value().win_for(self.side).is_none() {
            rival = rival.with_value(limit);
        }
        Some(rival)
    }

    /// A fall within the noise passes back with no search for a rival. One into a forced loss never does, so that no
    /// mate is claimed on a guess.
    fn needs(&self, after: &Line) -> Option<Fall> {
        let (choice, side) = (&self.verdict.choice, self.side);
        let is_lost = |line: &Line| line.value().win_for(!side).is_some();
        let matters =
            choice.value().fall_to(after.value(), side) >= NOISE || (is_lost(after) && !is_lost(choice));
        let is_known = self.verdict.rival.is_some() || self.rival.is_some() || self.proof.is_some();
        (choice.starts_with(self.played) && matters && !is_known)
            .then(|| Fall { index: self.index, after: after.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::method::verdict::tests::{PLAYED, line, reply, rival};

    fn played(cp: i32) -> Line {
        line(PLAYED, Value::Estimate { cp })
    }

    fn estimate(choice: Line, grade: Option<Grade>, rival: Option<&Rival>, after: &Line) -> Estimate {
        let (best, missed_mate) = (choice.clone(), None);
        let verdict =
            Verdict { choice, rival: None, best, after: after.clone(), grade, missed_mate, needs: None };
        let (side, played) = (Color::Black, PLAYED.parse().unwrap());
        Backup { index: 0, side, played, verdict: &verdict, rival, proof: None }.estimate(after)
    }

    fn advice(estimate: &Estimate) -> String {
        format!("{} {}", estimate.best.moves()[0], estimate.best)
    }

    #[test]
    fn an_unconfirmed_loss_counts_and_has_no_grade() {
        let estimate = estimate(rival(0), None, None, &reply(-400));
        assert_eq!((advice(&estimate), estimate.grade), ("2g2f 0".into(), None));
    }

    #[test]
    fn the_move_played_displaces_the_engines_choice_only_if_it_proves_clearly_better() {
        let advice_if = |cp| advice(&estimate(rival(0), None, None, &reply(cp)));
        assert_eq!([20, 300].map(advice_if), ["2g2f +20", "7g7f +300"]);
    }

    #[test]
    fn a_fall_after_the_engines_choice_passes_back_as_far_as_the_rival_lets_it() {
        let advice_if = |other| advice(&estimate(played(0), None, Some(&Rival(other)), &reply(-400)));
        assert_eq!(advice_if(None), "7g7f -400", "the move was forced");
        assert_eq!(advice_if(Some(rival(-900))), "7g7f -400");
        assert_eq!(advice_if(Some(rival(-380))), "7g7f -400", "so small a lead is noise");
        assert_eq!(advice_if(Some(rival(-100))), "2g2f -100");
        assert_eq!(advice_if(Some(rival(300))), "2g2f 0");
    }

    #[test]
    fn a_rival_is_sought_for_a_steep_fall_and_for_any_into_a_mate() {
        let mated = line("3c3d", Value::Win { plies: 5, winner: Color::White });
        let needs = |cp, after| estimate(played(cp), None, None, &after).needs.is_some();
        assert_eq!([needs(0, reply(-30)), needs(0, reply(-400)), needs(-3000, mated)], [false, true, true]);
    }

    #[test]
    fn a_blamed_move_has_the_grade_of_its_loss() {
        for (cp, grade) in [(-100, None), (-400, Some(Grade::Mistake)), (-900, Some(Grade::Blunder))] {
            let estimate = estimate(rival(0), Some(Grade::Mistake), None, &reply(cp));
            assert_eq!((advice(&estimate), estimate.grade), ("2g2f 0".into(), grade), "{cp}");
        }
    }

    #[test]
    fn a_move_that_turns_out_to_win_by_force_is_not_blamed() {
        let won = line("3c3d", Value::Win { plies: 8, winner: Color::Black });
        let estimate = estimate(rival(2000), Some(Grade::Inaccuracy), None, &won);
        assert_eq!((advice(&estimate), estimate.grade), ("7g7f +mate 9".into(), None));
    }
}
