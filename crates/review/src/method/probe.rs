//! Questions about single positions.

use yomisuji_board::{Move, Outcome, Position, Rules};
use yomisuji_eval::Evaluation;
use yomisuji_mate::{Answer, Limits};
use yomisuji_player::{Analyser, Analysis, Handle, Request};
use yomisuji_search::{Ending, Line, ResourceError};

use super::effort::Effort;
use super::job::Defence;

/// An analyser, which remembers until it is told to forget.
pub(super) struct Probe {
    analyser: Analyser,
    handle: Handle,
}

impl Probe {
    pub(super) fn new(evaluation: Evaluation, table_megabytes: usize) -> Result<Probe, ResourceError> {
        let mut analyser = Analyser::new(evaluation);
        analyser.set_table_size(table_megabytes)?;
        Ok(Probe { analyser, handle: Handle::new() })
    }

    pub(super) fn forget(&mut self) {
        self.analyser.clear();
    }

    pub(super) fn analyse(&mut self, position: &Position, request: &Request) -> Analysis {
        self.analyser.analyse(position, request, &self.handle, |_| {})
    }

    /// The best exact line. A bound cannot be compared or replayed.
    pub(super) fn search(&mut self, position: &Position, request: &Request) -> Line {
        self.analyse(position, request).exact_lines()[0].clone()
    }

    /// The mate that the side which has just moved threatens (詰めろ). A check is no such threat.
    pub(super) fn threat(&mut self, position: &Position, effort: Effort) -> Option<Line> {
        if position.in_check() || position.last_move().is_none() {
            return None;
        }
        let mut passed = position.clone();
        passed.pass();
        let Answer::Mate(mate) = self.solve(&passed, &effort.for_solver()) else { return None };
        Some(Line::checkmate(passed.side_to_move(), mate.moves()))
    }

    /// Those of `moves` after which the solver finds no mate.
    pub(super) fn defences(&mut self, position: &Position, moves: &[Move], effort: Effort) -> Vec<Move> {
        let (mut position, limits) = (position.clone(), effort.for_solver().shortening(0));
        let holds = |&mv: &Move| {
            position.make(mv);
            let answer = self.solve(&position, &limits);
            position.unmake();
            !matches!(answer, Answer::Mate(_))
        };
        moves.iter().copied().filter(holds).collect()
    }

    /// Whether the last move kept `mate`, which its side had before it.
    pub(super) fn defence(&mut self, position: &Position, mate: &Line, effort: Effort) -> Defence {
        let mated = |moves: &[Move]| Defence::Mated(Line::checkmate(position.side_to_move(), moves));
        if position.last_move().is_some_and(|last| mate.starts_with(last)) {
            return mated(&mate.moves()[1..]);
        } else if !position.in_check() && !position.is_checkmate() {
            return Defence::Escapes;
        }
        let mut position = position.clone();
        let mut longest = Some(Vec::new());
        for reply in position.legal_moves() {
            position.make(reply);
            match (self.solve(&position, &effort.for_solver()), &mut longest) {
                (Answer::NoMate, _) => return Defence::Escapes,
                (Answer::Unknown(_), _) => longest = None,
                (Answer::Mate(mate), Some(moves)) if mate.moves().len() >= moves.len() => {
                    *moves = [&[reply], mate.moves()].concat();
                }
                (Answer::Mate(_), _) => {}
            }
            position.unmake();
        }
        longest.as_deref().map_or(Defence::Unknown, mated)
    }

    /// A move with which the side to move is not seen to be mated within `plies`, that move included. The `killer` is
    /// tried first.
    pub(super) fn reply_that_lasts(
        &mut self,
        position: &Position,
        plies: usize,
        killer: Option<Move>,
        limits: &Limits,
    ) -> Option<Move> {
        let (mut position, mut replies) = (position.clone(), position.legal_moves().to_vec());
        replies.sort_by_key(|&reply| Some(reply) != killer);
        replies.into_iter().find(|&reply| {
            position.make(reply);
            let answer = self.solve(&position, limits);
            position.unmake();
            !matches!(answer, Answer::Mate(mate) if mate.moves().len() < plies)
        })
    }

    fn solve(&mut self, position: &Position, limits: &Limits) -> Answer {
        let solution =
            self.analyser.solve(position, &Request::default().solver_limits(limits.clone()), &self.handle);
        solution.answer().clone()
    }
}

/// The empty line of a game that the rules have ended.
pub(super) fn finished(position: &Position) -> Option<Line> {
    let outcome = position.outcome(Rules::default())?;
    let ending = match outcome {
        Outcome::Checkmate(_) => Ending::Mate,
        Outcome::PerpetualCheck(_) => Ending::PerpetualCheck,
        Outcome::Repetition => Ending::Repetition,
        _ => return None,
    };
    Some(Line::proved(position.side_to_move(), &[], outcome.winner(), ending))
}
