//! What the searches so far say of one move.
//!
//! Moves are judged from the last to the first, so each is judged knowing how the game went on. That hindsight can
//! clear a move or make it a candidate mistake. It cannot blame one: the rival move was never played, and has had no such test.

use yomisuji_board::{Color, Move};
use yomisuji_search::Line;

use super::job::{Candidate, Comparison, Confirmation, Defence, Look, Pass, Rival, Task};
use super::proof::or_proof;
use crate::turn::Grade;

/// The points of winning chance that a move must seem to lose, to be compared, to be confirmed, and to be blamed.
struct Thresholds {
    compare: f64,
    confirm: f64,
    blame: f64,
}

/// A candidate mistake needs less than any grade, since the survey is rough.
const CALM: Thresholds = Thresholds { compare: 3.0, confirm: 5.0, blame: 5.0 };
/// In a tense position even deep searches differ by as much as an inaccuracy.
const TENSE: Thresholds = Thresholds { compare: 6.0, confirm: 7.0, blame: 10.0 };

/// Whether `rival` is a grade better for `side` than the move that led to the line `after`.
pub(super) fn outgrades(rival: &Line, after: &Line, side: Color) -> bool {
    Grade::of(rival.value().fall_to(after.value(), side)).is_some()
}

/// What has been found about a move.
pub(super) struct Evidence<'a> {
    pub(super) index: usize,
    pub(super) side: Color,
    pub(super) played: Move,
    /// The survey of the position before it, and of the one after.
    pub(super) look: &'a Look,
    pub(super) next_look: &'a Look,
    /// The comparison of the move before, which searched this position again.
    pub(super) previous: Option<&'a Comparison>,
    pub(super) comparison: Option<&'a Comparison>,
    /// The next move, which is judged already.
    pub(super) reply: Option<&'a Verdict>,
}

/// Whether a move is blamed. Its lines serve to judge the moves before it, and the backup gives those to report.
pub(super) struct Verdict {
    /// What the engine would play, without hindsight.
    pub(super) choice: Line,
    /// The best other move, if the deepest search of the position sought one.
    pub(super) rival: Option<Rival>,
    /// The line that the move before is judged by. No unconfirmed fall passes back through it.
    pub(super) best: Line,
    pub(super) after: Line,
    pub(super) grade: Option<Grade>,
    pub(super) missed_mate: Option<Line>,
    /// The test that the move has yet to face.
    pub(super) needs: Option<Task>,
}

impl Evidence<'_> {
    /// `after` is the best line of the next position.
    pub(super) fn verdict(&self, after: Line) -> Verdict {
        let (side, played) = (self.side, self.played);
        let after = self.with_proof(after);
        let (choice, outcome) = (self.choice(), after.preceded_by(played));
        let (agrees, fall) = (choice.starts_with(played), choice.value().fall_to(after.value(), side));
        // A slower mate is no miss, and nor is a doubt, or another win that comes as soon.
        let is_missed = |mate: &Line| {
            matches!(self.defence(), Defence::Escapes) && !agrees && mate.value().beats(outcome.value(), side)
        };
        let missed_mate = self.look.mate.clone().filter(is_missed);
        let best = if outcome.value().beats(choice.value(), side) {
            outcome
        } else if agrees || Grade::of(fall).is_none() || self.is_confirmed(&after) {
            choice.clone()
        } else {
            // The search's own view of the move, so that one unexplained fall does not pass back through the game.
            self.comparison.map_or(outcome, |own| self.searched_move(own))
        };
        let grade =
            Grade::of(best.value().fall_to(after.value(), side)).filter(|_| !best.starts_with(played));
        let rival = self.current().map(|own| Rival(own.rival.clone()));
        let needs = self.needs(&after, fall);
        Verdict { choice, rival, best, after, grade, missed_mate, needs }
    }

    /// The move's comparison, unless the position has been searched deeper since.
    fn current(&self) -> Option<&Comparison> {
        self.comparison.filter(|own| self.previous.is_none_or(|previous| previous.pass <= own.pass))
    }

    /// The line of the move played, as its `own` comparison found it.
    fn searched_move(&self, own: &Comparison) -> Line {
        self.with_proof(own.after.clone()).preceded_by(self.played)
    }

    /// What the engine would play, by its deepest search and without hindsight.
    fn choice(&self) -> Line {
        let searched = match self.current().map(|own| (self.searched_move(own), &own.rival)) {
            Some((played, Some(rival))) if rival.value().beats(played.value(), self.side) => rival.clone(),
            Some((played, _)) => played,
            None => self.previous.map_or(&self.look.line, |previous| &previous.after).clone(),
        };
        or_proof(searched, self.look.mate.as_ref(), self.side)
    }

    fn is_tense(&self) -> bool {
        self.look.is_tense || self.next_look.is_tense
    }

    fn thresholds(&self) -> Thresholds {
        if self.is_tense() { TENSE } else { CALM }
    }

    /// What the move loses against `rival`: the less of what its search says, and what hindsight does.
    fn loss(&self, rival: &Line, searched: &Line, hindsight: &Line) -> f64 {
        let fall_to = |line: &Line| rival.value().fall_to(line.value(), self.side);
        fall_to(searched).min(fall_to(hindsight))
    }

    fn is_confirmed(&self, after: &Line) -> bool {
        let confirmed = self.current().filter(|own| own.pass == Pass::Confirm);
        let Some(Comparison { rival: Some(rival), after: searched, .. }) = confirmed else { return false };
        let loss = self.loss(rival, searched, after);
        // A slight loss that a blameless reply gives back is the engine's own wavering.
        let gives_back =
            |reply: &Verdict| reply.grade.is_none() && !outgrades(rival, &reply.after, self.side);
        let wavers = Grade::of(loss) == Some(Grade::Inaccuracy) && self.reply.is_some_and(gives_back);
        loss >= self.thresholds().blame && !wavers
    }

    fn needs(&self, after: &Line, fall: f64) -> Option<Task> {
        let confirm = || self.confirmation(after).map(|confirmation| Task::Confirm(Box::new(confirmation)));
        let compare = || self.candidate(after, fall).map(|candidate| Task::Compare(Box::new(candidate)));
        match self.comparison.map(|own| own.pass) {
            Some(Pass::Confirm) => None,
            Some(_) => confirm(),
            None => confirm().or_else(compare),
        }
    }

    /// A fall after the engine's own choice is looked into as well: another move may have avoided it.
    fn candidate(&self, after: &Line, fall: f64) -> Option<Candidate> {
        (fall >= self.thresholds().compare).then(|| Candidate {
            index: self.index,
            mate: self.look.mate.clone(),
            hindsight: after.clone(),
            is_tense: self.is_tense(),
            after: self.next_look.deep_line(),
            rival: self.look.deep_line().filter(|line| !line.starts_with(self.played)),
        })
    }

    /// The confirmation that the move needs, if its comparison or the confirmation of the move before found a better one.
    fn confirmation(&self, after: &Line) -> Option<Confirmation> {
        let searched =
            self.with_proof(self.comparison.map_or(&self.next_look.line, |own| &own.after).clone());
        let is_better = |rival: &&Line| {
            !rival.starts_with(self.played)
                && outgrades(rival, &searched, self.side)
                && rival.value().fall_to(after.value(), self.side) >= self.thresholds().confirm
        };
        let deep =
            self.previous.filter(|previous| previous.pass == Pass::Confirm).map(|previous| &previous.after);
        let own = self.comparison.and_then(|own| own.rival.as_ref());
        let rival = deep.into_iter().chain(own).find(is_better)?.clone();
        Some(Confirmation {
            index: self.index,
            is_plain: Grade::of(self.loss(&rival, &searched, after)) == Some(Grade::Blunder),
            after: searched,
            was_doubted: self.comparison.is_some_and(|own| own.was_doubted),
            rival,
            defence: self.defence().clone(),
        })
    }

    fn defence(&self) -> &Defence {
        Defence::latest(self.look, self.comparison)
    }

    fn with_proof(&self, after: Line) -> Line {
        or_proof(after, self.defence().proof(), self.side)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use yomisuji_search::Value;

    pub(in crate::method) const PLAYED: &str = "7g7f";

    pub(in crate::method) fn line(mv: &str, value: Value) -> Line {
        Line::new(Color::Black, &[mv.parse().unwrap()], value)
    }

    pub(in crate::method) fn reply(cp: i32) -> Line {
        line("3c3d", Value::Estimate { cp })
    }

    pub(in crate::method) fn rival(cp: i32) -> Line {
        line("2g2f", Value::Estimate { cp })
    }

    fn look(line: Line) -> Look {
        Look { line, is_tense: false, mate: None, defence: Defence::Unknown, threat: None }
    }

    fn compared(pass: Pass, rival_cp: i32, played_cp: i32) -> Comparison {
        let (after, rival) = (reply(played_cp), Some(rival(rival_cp)));
        Comparison { pass, after, was_doubted: false, rival, defence: Defence::Unknown }
    }

    fn evidence<'a>(look: &'a Look, comparison: Option<&'a Comparison>) -> Evidence<'a> {
        let (side, played) = (Color::Black, PLAYED.parse().unwrap());
        Evidence { index: 0, side, played, look, next_look: look, previous: None, comparison, reply: None }
    }

    fn judge(look: &Look, comparison: Option<&Comparison>, after: Line) -> Verdict {
        evidence(look, comparison).verdict(after)
    }

    fn needs(verdict: &Verdict) -> Option<Pass> {
        verdict.needs.as_ref().map(Task::pass)
    }

    fn advice(verdict: &Verdict) -> String {
        format!("{} {}", verdict.best.moves()[0], verdict.best)
    }

    #[test]
    fn a_move_is_blamed_only_after_both_comparisons() {
        let look = look(rival(0));
        let surveyed = judge(&look, None, reply(-400));
        assert_eq!((needs(&surveyed), advice(&surveyed)), (Some(Pass::Compare), "7g7f -400".into()));
        let once = judge(&look, Some(&compared(Pass::Compare, 0, -400)), reply(-400));
        assert_eq!((needs(&once), advice(&once)), (Some(Pass::Confirm), "7g7f -400".into()));
        let twice = judge(&look, Some(&compared(Pass::Confirm, 0, -400)), reply(-400));
        assert_eq!((needs(&twice), advice(&twice)), (None, "2g2f 0".into()));
    }

    #[test]
    fn hindsight_clears_a_move_but_does_not_blame_one() {
        let look = look(rival(0));
        let sacrifice = judge(&look, Some(&compared(Pass::Confirm, 0, -400)), reply(300));
        assert_eq!((sacrifice.grade, advice(&sacrifice)), (None, "7g7f +300".into()));
        let unseen = judge(&look, Some(&compared(Pass::Confirm, 0, -20)), reply(-900));
        assert_eq!(advice(&unseen), "7g7f -20");
    }

    #[test]
    fn a_slight_loss_is_cleared_if_a_blameless_reply_gives_it_back() {
        let advice_if = |played_cp, grade, cp_after_reply| {
            let next = Verdict { grade, ..judge(&look(rival(0)), None, rival(cp_after_reply)) };
            let (look, confirmed) = (look(rival(0)), compared(Pass::Confirm, 0, played_cp));
            let evidence = Evidence { reply: Some(&next), ..evidence(&look, Some(&confirmed)) };
            advice(&evidence.verdict(reply(played_cp)))
        };
        assert_eq!(advice_if(-180, None, -20), "7g7f -180");
        assert_eq!(advice_if(-180, None, -170), "2g2f 0", "the loss stands");
        assert_eq!(advice_if(-180, Some(Grade::Inaccuracy), -20), "2g2f 0", "the reply is blamed");
        assert_eq!(advice_if(-400, None, -20), "2g2f 0", "the loss is not slight");
    }

    #[test]
    fn a_tense_position_needs_ten_points_to_blame() {
        let advice_if = |is_tense, cp| {
            let look = Look { is_tense, ..look(rival(0)) };
            advice(&judge(&look, Some(&compared(Pass::Confirm, 0, cp)), reply(cp)))
        };
        assert_eq!(advice_if(false, -180), "2g2f 0");
        assert_eq!(advice_if(true, -180), "7g7f -180");
        assert_eq!(advice_if(true, -260), "2g2f 0");
    }

    #[test]
    fn a_deep_survey_is_not_repeated() {
        let (look, next_look) = (Look { is_tense: true, ..look(rival(0)) }, look(reply(-400)));
        let verdict = Evidence { next_look: &next_look, ..evidence(&look, None) }.verdict(reply(-400));
        let Some(Task::Compare(candidate)) = verdict.needs else { panic!("{:?}", verdict.needs) };
        assert_eq!((candidate.rival, candidate.after), (Some(rival(0)), None));
    }

    #[test]
    fn a_better_move_that_the_previous_confirmation_found_is_put_to_the_test() {
        let previous = Comparison { after: rival(500), ..compared(Pass::Confirm, 0, 0) };
        let (look, own) = (look(rival(0)), compared(Pass::Compare, 0, 0));
        let verdict = Evidence { previous: Some(&previous), ..evidence(&look, Some(&own)) }.verdict(reply(0));
        let Some(Task::Confirm(confirmation)) = verdict.needs else { panic!("{:?}", verdict.needs) };
        assert_eq!((confirmation.rival, confirmation.is_plain), (rival(500), false));
    }

    #[test]
    fn an_unexplained_fall_does_not_clear_the_move_before() {
        let previous = Comparison { after: rival(500), ..compared(Pass::Confirm, 0, 0) };
        let (look, own) = (look(rival(0)), compared(Pass::Compare, 470, 480));
        let verdict = Evidence { previous: Some(&previous), ..evidence(&look, Some(&own)) }.verdict(reply(0));
        assert_eq!((needs(&verdict), advice(&verdict)), (None, "7g7f +480".into()));
    }

    #[test]
    fn hindsight_bears_out_a_slight_loss_in_a_tense_position() {
        let (look, own) = (Look { is_tense: true, ..look(rival(0)) }, compared(Pass::Compare, 0, -140));
        let needs = [-140, -900].map(|cp| needs(&judge(&look, Some(&own), reply(cp))));
        assert_eq!(needs, [None, Some(Pass::Confirm)]);
    }

    #[test]
    fn a_rival_with_the_same_flaw_is_no_advice() {
        let verdict = judge(&look(rival(0)), Some(&compared(Pass::Compare, -450, -400)), reply(-400));
        assert_eq!((verdict.grade, needs(&verdict), advice(&verdict)), (None, None, "7g7f -400".into()));
    }

    #[test]
    fn a_win_that_comes_as_soon_misses_no_mate() {
        let win = |mv, plies| line(mv, Value::Win { plies, winner: Color::Black });
        let look = Look { mate: Some(win("2g2f", 5)), defence: Defence::Escapes, ..look(win("2g2f", 5)) };
        let missed = [2, 4, 6].map(|plies| judge(&look, None, win("3c3d", plies)).missed_mate.is_some());
        assert_eq!(missed, [false, false, true]);
    }
}
