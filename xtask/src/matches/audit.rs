//! Reading and checking what an engine says while it searches.

use yomisuji_board::{Move, MoveError, Position, Repetition, Rules};

use super::record::FaultKind;

/// The score that stands for any mate.
const MATE: i32 = 32_000;

/// Plays a move given as text, if it is legal.
pub fn play(position: &mut Position, text: &str) -> Result<Move, MoveError> {
    let mv = text.parse()?;
    position.play(mv).map(|_| mv)
}

/// What the `info` lines of one search have shown.
#[derive(Default)]
pub struct Audit {
    /// The score of the latest first-ranked line, for the side to move.
    pub score: Option<i32>,
    pub depth: u64,
    pub nodes: u64,
    /// The first move of the latest first-ranked line.
    head: Option<String>,
    /// The first fault of each kind: one bad line is often repeated at every depth.
    pub faults: Vec<(FaultKind, String)>,
}

impl Audit {
    /// Takes in an `info` line. The position is the one being searched, and is left as it was.
    pub fn read(&mut self, line: &str, position: &mut Position, rules: Rules) {
        let words: Vec<&str> = line.split_whitespace().take_while(|&word| word != "string").collect();
        let (fields, pv) = words.split_at(words.iter().position(|&word| word == "pv").unwrap_or(words.len()));
        let after = |key| fields.iter().skip_while(|&&word| word != key).nth(1).copied();
        let number = |key| after(key)?.parse().ok();

        self.nodes = number("nodes").unwrap_or(self.nodes);
        if number("multipv").unwrap_or(1) <= 1 {
            // `mate -0`, `mate +` and `mate -` are all in use, so only the sign is read.
            let mate = after("mate").map(|plies| if plies.starts_with('-') { -MATE } else { MATE });
            let centipawns = after("cp").and_then(|score| score.parse::<i32>().ok());
            self.score = mate.or(centipawns.map(|score| score.clamp(-MATE, MATE))).or(self.score);
            if let Some(&head) = pv.get(1) {
                self.head = Some(head.to_owned());
                self.depth = number("depth").unwrap_or(self.depth);
            }
        }
        let is_bound = fields.iter().any(|&word| word == "lowerbound" || word == "upperbound");
        let claims_mate = after("mate").is_some() && !is_bound;
        if let [_, moves @ ..] = pv
            && let Err((kind, why)) = check_line(moves, claims_mate, position, rules)
        {
            self.blame(kind, format!("{why} in `{line}`"));
        }
    }

    /// Takes in the move that ends the search.
    pub fn conclude(&mut self, best_move: &str) {
        match &self.head {
            _ if matches!(best_move, "win" | "resign") => {}
            None => self.blame(FaultKind::NoPv, format!("bestmove {best_move}")),
            Some(head) if head != best_move => {
                self.blame(FaultKind::PvMismatch, format!("bestmove {best_move} after pv {head}"));
            }
            Some(_) => {}
        }
    }

    pub fn blame(&mut self, kind: FaultKind, detail: String) {
        if self.faults.iter().all(|&(known, _)| known != kind) {
            self.faults.push((kind, detail));
        }
    }
}

fn check_line(
    line: &[&str],
    claims_mate: bool,
    position: &mut Position,
    rules: Rules,
) -> Result<(), (FaultKind, String)> {
    // Some engines end a line with a word that says how it ends.
    let moves = match line {
        [moves @ .., last] if matches!(*last, "win" | "resign") || last.starts_with("rep_") => moves,
        moves => moves,
    };
    let start = position.move_number();
    let mut verdict = moves.iter().try_for_each(|text| {
        play(position, text).map(drop).map_err(|cause| (FaultKind::IllegalPv, format!("{text}: {cause}")))
    });
    if verdict.is_ok() && claims_mate && !is_decisive(position, rules) {
        verdict = Err((FaultKind::UnfinishedMatePv, "the game goes on".to_owned()));
    }
    (start..position.move_number()).for_each(|_| position.unmake());
    verdict
}

fn is_decisive(position: &Position, rules: Rules) -> bool {
    position.is_checkmate()
        || position.can_declare(rules.entering_king)
        || position.is_lost_by_try(rules.entering_king)
        || matches!(position.repetition(), Some(Repetition::Win | Repetition::Loss))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn audit(lines: &[&str], best_move: &str) -> Audit {
        let mut position = Position::from_sfen("4k4/9/4P4/9/9/9/9/9/4K4 b G 1").unwrap();
        let mut audit = Audit::default();
        lines.iter().for_each(|line| audit.read(line, &mut position, Rules::default()));
        audit.conclude(best_move);
        assert_eq!(position.move_number(), 1);
        audit
    }

    #[test]
    fn the_first_ranked_line_gives_the_score() {
        let lines = [
            "info depth 3 multipv 1 score cp -20 nodes 50 pv 5i5h 5a4a",
            "info depth 2 multipv 2 score cp -90 nodes 70 pv 5i4h rep_draw",
            "info string score cp 5 pv nonsense",
        ];
        let audit = audit(&lines, "5i5h");
        assert_eq!((audit.score, audit.depth, audit.nodes, audit.faults), (Some(-20), 3, 70, vec![]));
    }

    #[test]
    fn each_kind_of_bad_line_is_named() {
        for (line, best_move, expected) in [
            ("info score mate 1 pv G*5b", "G*5b", None),
            ("info score mate -0 pv resign", "win", Some(FaultKind::UnfinishedMatePv)),
            ("info score mate 3 lowerbound pv 5i5h", "5i5h", None),
            ("info score mate 3 pv 5i5h", "5i5h", Some(FaultKind::UnfinishedMatePv)),
            ("info score cp 0 pv 5i5h 5a5b", "5i5h", Some(FaultKind::IllegalPv)),
            ("info multipv 2 score cp 0 pv x", "resign", Some(FaultKind::IllegalPv)),
            ("info score cp 0 pv 5i5h", "5i4h", Some(FaultKind::PvMismatch)),
            ("info depth 1 pv", "5i4h", Some(FaultKind::NoPv)),
        ] {
            let kinds: Vec<_> = audit(&[line, line], best_move).faults.iter().map(|fault| fault.0).collect();
            assert_eq!(kinds, Vec::from_iter(expected), "{line}");
        }
    }
}
