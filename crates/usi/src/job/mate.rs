//! `go mate`: the solver's answer.

use std::time::Duration;

use yomisuji_board::{Move, Position};
use yomisuji_mate::{Answer, Limits, Problem, Solver, SolverStatus, Study, Unsolved};
use yomisuji_player::Handle;

use crate::output::notice;
use crate::protocol::{Checkmate, Info, Reply, Score};

pub(crate) struct MateSearch {
    pub(crate) time: Option<Duration>,
    pub(crate) megabytes: usize,
    /// Whether to leave out futile interpositions.
    pub(crate) composed: bool,
    /// Whether a side to move that is in check defends, even if the other has a king.
    pub(crate) defends_if_checked: bool,
}

impl MateSearch {
    pub(super) fn run(
        &self,
        solver: &mut Solver,
        position: Position,
        handle: &Handle,
        send: &mut dyn FnMut(Vec<Reply>),
    ) -> Result<Checkmate, String> {
        let defends = self.defends_if_checked && position.in_check();
        let problem = match if defends { Problem::defending(position) } else { Problem::new(position) } {
            Ok(problem) => problem,
            Err(error) => {
                send(vec![notice(error.to_string())]);
                return Ok(Checkmate::NoMate);
            }
        };
        let (limits, stop) =
            (self.time.into_iter().fold(Limits::default(), Limits::time), handle.stop_flag());
        let progress = |progress: &SolverStatus| {
            let effort = Info::effort(progress.nodes(), progress.elapsed(), progress.hashfull());
            send(vec![
                progress.mate().into_iter().fold(effort, |info, mate| with_mate(info, mate.moves())).into(),
            ]);
        };
        let (solution, composed) = if self.composed {
            let report = solver.study(&problem, &Study::default(), &limits, stop, progress);
            (report.solution().clone(), report.composed().cloned())
        } else {
            (solver.solve_problem(&problem, &limits, stop, progress), None)
        };

        match (solution.answer(), composed) {
            (_, Some(line)) => Ok(announce(line.moves(), " as composers count", line.is_shortest(), send)),
            (Answer::Mate(mate), None) => Ok(announce(mate.moves(), "", mate.is_shortest(), send)),
            (Answer::NoMate, None) => {
                let escape =
                    |mv| [notice(format!("{mv} escapes")), Info { pv: vec![mv], ..Info::default() }.into()];
                send(solution.escape().into_iter().flat_map(escape).collect());
                Ok(Checkmate::NoMate)
            }
            (Answer::Unknown(Unsolved::Time | Unsolved::Stopped), None) => Ok(Checkmate::Timeout),
            (Answer::Unknown(reason), None) => Err(format!("the solver gave up: {reason:?}")),
        }
    }
}

/// A line of an even length is the defender's.
fn with_mate(info: Info, moves: &[Move]) -> Info {
    let score = if moves.len() % 2 == 1 { Score::Mate } else { Score::Mated };
    Info { score: Some(score(Some(moves.len() as u32))), pv: moves.to_vec(), ..info }
}

fn announce(moves: &[Move], count: &str, is_shortest: bool, send: &mut dyn FnMut(Vec<Reply>)) -> Checkmate {
    let mate = if moves.len() % 2 == 1 { "mate" } else { "mated" };
    let proof = if is_shortest { "proved" } else { "not proved" };
    let text = format!("{mate} in {}{count}, {proof} to be the shortest", moves.len());
    send(vec![with_mate(Info::default(), moves).into(), notice(text)]);
    Checkmate::Mate(moves.to_vec())
}
