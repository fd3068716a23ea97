//! What the searches so far say of one move.
//!
//! Moves are judged from the last to the first, so each is judged knowing how the game went on. That hindsight can
//! clear a move or make it a suspect. It cannot convict: the rival move was never played, and has had no such test.

use yomisuji_board::{Color, Move};

use super::job::{Comparison, Defence, Look, Pass};
use crate::turn::Grade;
use crate::variation::Variation;

/// A move after which its side's winning chance falls by this many points is compared with its rival. It is less
/// than any grade, since the survey is rough.
const SUSPECT_FALL: f64 = 3.0;

/// Whether `rival` is a grade better for `side` than the move that led to the line `after`.
pub(super) fn outgrades(rival: &Variation, after: &Variation, side: Color) -> bool {
    Grade::of(rival.value.fall_to(after.value, side)).is_some()
}

/// What has been found about a move.
pub(super) struct Evidence<'a> {
    pub(super) side: Color,
    pub(super) played: Move,
    /// The survey of the position before it.
    pub(super) look: &'a Look,
    /// The comparison of the move before, which searched this position again.
    pub(super) previous: Option<&'a Comparison>,
    pub(super) comparison: Option<&'a Comparison>,
}

pub(super) struct Verdict {
    pub(super) agrees: bool,
    pub(super) best: Variation,
    pub(super) after: Variation,
    pub(super) missed_mate: Option<Variation>,
    pub(super) also_good: Vec<Move>,
    /// The comparison that the move has yet to face.
    pub(super) needs: Option<Pass>,
}

impl Evidence<'_> {
    /// `after` is the best line of the next position.
    pub(super) fn verdict(&self, after: Variation) -> Verdict {
        let (side, played) = (self.side, self.played);
        let after = self.with_proof(after);
        let (choice, outcome) = (self.choice(), after.preceded_by(played));
        let (agrees, fall) = (choice.starts_with(played), choice.value.fall_to(after.value, side));
        // A slower mate is no miss, and nor is a doubt, or another win that comes as soon.
        let is_missed = |mate: &Variation| {
            matches!(self.defence(), Defence::Escapes) && !agrees && mate.value.beats(outcome.value, side)
        };
        let missed_mate = self.look.mate.clone().filter(is_missed);
        let best = if outcome.value.beats(choice.value, side) {
            outcome
        } else if agrees || Grade::of(fall).is_none() || self.is_convicted() {
            choice
        } else {
            // The search's own view of the move, so that one unexplained fall does not pass back through the game.
            self.searched_move().unwrap_or(outcome)
        };
        let also_good = self.comparison.map(|comparison| comparison.also_good.clone()).unwrap_or_default();
        Verdict { agrees, best, after, missed_mate, also_good, needs: self.needs(fall) }
    }

    /// The move's comparison, unless the position has been searched deeper since.
    fn current(&self) -> Option<&Comparison> {
        self.comparison.filter(|own| self.previous.is_none_or(|previous| previous.pass <= own.pass))
    }

    /// The line of the move played, as its comparison found it.
    fn searched_move(&self) -> Option<Variation> {
        Some(self.with_proof(self.current()?.after.clone()).preceded_by(self.played))
    }

    /// What the engine would play, by its deepest search and without hindsight.
    fn choice(&self) -> Variation {
        let searched = match (self.searched_move(), self.current().and_then(|own| own.rival.as_ref())) {
            (Some(played), Some(rival)) if rival.value.beats(played.value, self.side) => rival.clone(),
            (Some(played), _) => played,
            (None, _) => self.previous.map_or(&self.look.line, |previous| &previous.after).clone(),
        };
        searched.or_proof(self.look.mate.as_ref(), self.side)
    }

    fn is_convicted(&self) -> bool {
        let confirmed = self.current().filter(|own| own.pass == Pass::Confirm);
        confirmed.is_some_and(|own| {
            own.rival.as_ref().is_some_and(|rival| outgrades(rival, &own.after, self.side))
        })
    }

    /// A fall after the engine's own choice is looked into as well: another move may have avoided it.
    fn needs(&self, fall: f64) -> Option<Pass> {
        let pass_of = |comparison: Option<&Comparison>| comparison.map(|comparison| comparison.pass);
        match (pass_of(self.current()), pass_of(self.previous)) {
            (Some(Pass::Confirm), _) => None,
            (Some(_), _) | (_, Some(Pass::Confirm)) => Grade::of(fall).map(|_| Pass::Confirm),
            (None, _) => (fall >= SUSPECT_FALL).then_some(Pass::Compare),
        }
    }

    fn defence(&self) -> &Defence {
        match (&self.look.defence, self.comparison) {
            (Defence::Unknown, Some(comparison)) => &comparison.defence,
            (known, _) => known,
        }
    }

    fn with_proof(&self, after: Variation) -> Variation {
        match self.defence() {
            Defence::Mated(proof) => after.or_proof(Some(proof), self.side),
            _ => after,
        }
    }
}

#[cfg(test)]
mod tests {
    use yomisuji_search::{Bound, Ending};

    use super::*;
    use crate::value::Value;

    const PLAYED: &str = "7g7f";

    fn line(mv: &str, value: Value) -> Variation {
        let moves = vec![mv.parse().unwrap()];
        Variation { moves, value, bound: Bound::Exact, ending: Some(Ending::Quiet), depth: 1 }
    }

    fn reply(cp: i32) -> Variation {
        line("3c3d", Value::Estimate { cp })
    }

    fn rival(cp: i32) -> Variation {
        line("2g2f", Value::Estimate { cp })
    }

    fn look(line: Variation) -> Look {
        Look { line, mate: None, defence: Defence::Unknown, threat: None }
    }

    fn compared(pass: Pass, rival_cp: i32, played_cp: i32) -> Comparison {
        let (after, rival) = (reply(played_cp), Some(rival(rival_cp)));
        Comparison { pass, after, rival, defence: Defence::Unknown, also_good: Vec::new() }
    }

    fn judge(look: &Look, comparison: Option<&Comparison>, after: Variation) -> Verdict {
        let played = PLAYED.parse().unwrap();
        Evidence { side: Color::Black, played, look, previous: None, comparison }.verdict(after)
    }

    fn advice(verdict: &Verdict) -> String {
        format!("{} {}", verdict.best.moves[0], verdict.best)
    }

    #[test]
    fn a_move_is_blamed_only_after_both_comparisons() {
        let look = look(rival(0));
        let surveyed = judge(&look, None, reply(-400));
        assert_eq!((surveyed.needs, advice(&surveyed)), (Some(Pass::Compare), "7g7f -400".into()));
        let once = judge(&look, Some(&compared(Pass::Compare, 0, -400)), reply(-400));
        assert_eq!((once.needs, advice(&once)), (Some(Pass::Confirm), "7g7f -400".into()));
        let twice = judge(&look, Some(&compared(Pass::Confirm, 0, -400)), reply(-400));
        assert_eq!((twice.needs, advice(&twice)), (None, "2g2f 0".into()));
    }

    #[test]
    fn hindsight_clears_a_move_but_does_not_convict_one() {
        let look = look(rival(0));
        let sacrifice = judge(&look, Some(&compared(Pass::Confirm, 0, -400)), reply(300));
        assert_eq!((sacrifice.agrees, advice(&sacrifice)), (false, "7g7f +300".into()));
        let unseen = judge(&look, Some(&compared(Pass::Confirm, 0, -20)), reply(-900));
        assert_eq!(advice(&unseen), "7g7f -20");
    }

    #[test]
    fn a_rival_with_the_same_flaw_is_no_advice() {
        let verdict = judge(&look(rival(0)), Some(&compared(Pass::Compare, -450, -400)), reply(-400));
        assert_eq!((verdict.agrees, verdict.needs, advice(&verdict)), (true, None, "7g7f -400".into()));
    }

    #[test]
    fn a_win_that_comes_as_soon_misses_no_mate() {
        let win = |mv, plies| line(mv, Value::Win { plies, winner: Color::Black });
        let look = Look { mate: Some(win("2g2f", 5)), defence: Defence::Escapes, ..look(win("2g2f", 5)) };
        let missed = [2, 4, 6].map(|plies| judge(&look, None, win("3c3d", plies)).missed_mate.is_some());
        assert_eq!(missed, [false, false, true]);
    }
}
