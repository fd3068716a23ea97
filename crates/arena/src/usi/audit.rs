//! Checking what an engine says while it searches.

use yomisuji_board::{Move, MoveError, Position, Repetition, Rules};
use yomisuji_usi::protocol::{Bound, Info, Score};

use crate::contestant::{Action, Answer};
use crate::fault::{Fault, FaultKind};

/// What the `info` lines of one search have shown.
pub(super) struct Audit {
    /// The position that is searched.
    root: Position,
    rules: Rules,
    /// The score, the depth and the nodes so far.
    answer: Answer,
    /// The first move of the latest first-ranked line.
    head: Option<Move>,
    /// The first fault of each kind: one bad line is often repeated at every depth.
    pub faults: Vec<Fault>,
}

impl Audit {
    pub fn new(root: &Position, rules: Rules) -> Audit {
        let answer = Answer::new(Action::Forfeit);
        Audit { root: root.clone(), rules, answer, head: None, faults: Vec::new() }
    }

    /// Takes in an `info` line, as it was read and as it was written.
    pub fn read(&mut self, info: &Info, line: &str) {
        self.answer.nodes = info.nodes.unwrap_or(self.answer.nodes);
        if info.multipv.unwrap_or(1) <= 1 {
            self.answer = match info.score {
                Some(Score::Centipawns(score)) => self.answer.score(score),
                Some(Score::Mate(_)) => self.answer.score(Answer::MATE),
                Some(Score::Mated(_)) => self.answer.score(-Answer::MATE),
                None => self.answer,
            };
            if let Some(&head) = info.pv.first() {
                self.head = Some(head);
                self.answer.depth = info.depth.map_or(self.answer.depth, u64::from);
            }
        }
        let start = self.root.move_number();
        let checked = check_line(info, &mut self.root, self.rules);
        (start..self.root.move_number()).for_each(|_| self.root.unmake());
        if let Err((kind, why)) = checked {
            self.blame(kind, format!("{why} in `{line}`"));
        }
    }

    /// Takes in the `bestmove` line that ends the search.
    pub fn conclude(&mut self, action: Action, line: &str) -> Answer {
        match (action, self.head) {
            (Action::Forfeit, _) => {
                self.blame(FaultKind::IllegalMove, format!("{} in `{line}`", MoveError::Notation))
            }
            (Action::Move(best), None) => self.blame(FaultKind::NoPv, format!("bestmove {best}")),
            (Action::Move(best), Some(head)) if head != best => {
                self.blame(FaultKind::PvMismatch, format!("bestmove {best} after pv {head}"));
            }
            _ => {}
        }
        Answer { action, ..self.answer }
    }

    pub fn blame(&mut self, kind: FaultKind, detail: String) {
        if self.faults.iter().all(|known| known.kind != kind) {
            self.faults.push(Fault::new(kind, detail, &self.root));
        }
    }
}

/// Plays the line out on `position`, as far as it is legal.
fn check_line(info: &Info, position: &mut Position, rules: Rules) -> Result<(), (FaultKind, String)> {
    for &mv in &info.pv {
        position.play(mv).map_err(|cause| (FaultKind::IllegalPv, format!("{mv}: {cause}")))?;
    }
    // Some engines end a line with a word that says how it ends.
    let is_ending =
        |tail: &str| matches!(tail, "win" | "resign") || tail.starts_with("rep_") && !tail.contains(' ');
    if let Some(tail) = info.pv_tail.as_deref().filter(|tail| !is_ending(tail)) {
        return Err((FaultKind::IllegalPv, format!("{tail}: {}", MoveError::Notation)));
    }
    let has_line = !info.pv.is_empty() || info.pv_tail.is_some();
    let claims_mate =
        matches!(info.score, Some(Score::Mate(_) | Score::Mated(_))) && info.bound == Bound::Exact;
    if has_line && claims_mate && !is_decisive(position, rules) {
        return Err((FaultKind::UnfinishedMatePv, "the game goes on".to_owned()));
    }
    Ok(())
}

fn is_decisive(position: &Position, rules: Rules) -> bool {
    position.is_checkmate()
        || position.can_declare(rules.entering_king)
        || position.is_lost_by_try(rules.entering_king)
        || matches!(position.repetition(), Some(Repetition::Win | Repetition::Loss))
}

#[cfg(test)]
mod tests {
    use yomisuji_usi::protocol::Reply;

    use super::*;

    fn audit(lines: &[&str], best_move: &str) -> (Answer, Vec<FaultKind>) {
        let position = Position::from_sfen("4k4/9/4P4/9/9/9/9/9/4K4 b G 1").unwrap();
        let mut audit = Audit::new(&position, Rules::default());
        for line in lines {
            let Ok(Reply::Info(info)) = line.parse() else { panic!("{line}") };
            audit.read(&info, line);
        }
        let answer = audit.conclude(best_move.parse().map_or(Action::Resign, Action::Move), best_move);
        assert_eq!(audit.root.move_number(), 1);
        (answer, audit.faults.iter().map(|fault| fault.kind).collect())
    }

    #[test]
    fn the_first_ranked_line_gives_the_score() {
        let lines = [
            "info depth 3 multipv 1 score cp -20 nodes 50 pv 5i5h 5a4a",
            "info depth 2 multipv 2 score cp -90 nodes 70 pv 5i4h rep_draw",
            "info string score cp 5 pv nonsense",
        ];
        let (answer, faults) = audit(&lines, "5i5h");
        assert_eq!((answer.score, answer.depth, answer.nodes, faults), (Some(-20), 3, 70, vec![]));
    }

    #[test]
    fn each_kind_of_bad_line_is_named() {
        for (line, best_move, expected) in [
            ("info score mate 1 pv G*5b", "G*5b", None),
            ("info score mate -0 pv resign", "resign", Some(FaultKind::UnfinishedMatePv)),
            ("info score mate 3 lowerbound pv 5i5h", "5i5h", None),
            ("info score mate 3 pv 5i5h", "5i5h", Some(FaultKind::UnfinishedMatePv)),
            ("info score cp 0 pv 5i5h 5a5b", "5i5h", Some(FaultKind::IllegalPv)),
            ("info multipv 2 score cp 0 pv x", "resign", Some(FaultKind::IllegalPv)),
            ("info score cp 0 pv 5i5h", "5i4h", Some(FaultKind::PvMismatch)),
            ("info depth 1 pv", "5i4h", Some(FaultKind::NoPv)),
        ] {
            assert_eq!(audit(&[line, line], best_move).1, Vec::from_iter(expected), "{line}");
        }
    }
}
