//! `go mate`: the solver's answer.

use std::time::Duration;

use yomisuji_board::Move;
use yomisuji_mate::{Answer, Framing, Limits, Problem, SolverStatus, Study, Unsolved};

use super::{Job, Sink};
use crate::output::notice;
use crate::protocol::{Checkmate, Info, Score};
use crate::tools::Tools;

pub(crate) struct MateSearch {
    pub(crate) time: Option<Duration>,
    pub(crate) megabytes: usize,
    /// Whether to leave out futile interpositions.
    pub(crate) composed: bool,
    /// Whether a side to move that is in check defends, even if the other has a king.
    pub(crate) defends_if_checked: bool,
}

impl MateSearch {
    pub(super) fn run(&self, job: &Job, tools: &mut Tools, send: Sink<'_>) -> Result<Checkmate, String> {
        let Job { position, handle, .. } = job;
        let (solver, side) = (tools.solver(self.megabytes)?, position.side_to_move());
        // A client plays the answer from the position that it sent, so the moves before that are never a solution.
        let ply = Some(position.moves().count());
        let framing = Framing { ply, defender: self.defends_if_checked && position.in_check() };
        let problem = match Problem::read(position.clone(), framing) {
            Ok(problem) => problem,
            Err(error) => {
                send(vec![notice(error.to_string())]);
                return Ok(Checkmate::NoMate);
            }
        };
        let (limits, stop) = (Limits::default().time(self.time.unwrap_or(Duration::MAX)), handle.stop_flag());
        let progress = |status: &SolverStatus| {
            let effort = Info::effort(status.nodes, status.elapsed, status.hashfull);
            let info = if let Some(mate) = &status.mate { with_mate(effort, mate.moves()) } else { effort };
            send(vec![info.into()]);
        };
        let (solution, composed) = if self.composed {
            let report = solver.study(&problem, &Study::default(), &limits, stop, progress);
            (report.solution().clone(), report.composed().cloned())
        } else {
            (solver.solve_problem(&problem, &limits, stop, progress), None)
        };

        let (moves, count, is_shortest) = match (solution.answer(), &composed) {
            (_, Some(line)) => (line.moves(), " as composers count", line.is_shortest()),
            (Answer::Mate(mate), None) => (mate.moves(), "", mate.is_shortest()),
            (Answer::NoMate, None) => {
                let escape =
                    |mv| [notice(format!("{mv} escapes")), Info { pv: vec![mv], ..Info::default() }.into()];
                send(solution.escape().into_iter().flat_map(escape).collect());
                return Ok(Checkmate::NoMate);
            }
            (Answer::Unknown(Unsolved::Time | Unsolved::Stopped), None) => return Ok(Checkmate::Timeout),
            (Answer::Unknown(reason), None) => return Err(format!("the solver gave up: {reason}")),
        };
        let (verdict, answer) = if solution.attacker() != problem.attacker() {
            // The client asked for the mate of the side to move, and would take any line for that.
            (format!("{side} has no mate, and {} mates", !side), Checkmate::NoMate)
        } else {
            let verdict = if problem.defender_starts() { "mated" } else { "mate" };
            (verdict.to_owned(), Checkmate::Mate(moves.to_vec()))
        };
        let proof = if is_shortest { "proved" } else { "not proved" };
        let text = format!("{verdict} in {}{count}, {proof} to be the shortest", moves.len());
        send(vec![with_mate(Info::default(), moves).into(), notice(text)]);
        Ok(answer)
    }
}

/// A line of an even length is the defender's.
fn with_mate(info: Info, moves: &[Move]) -> Info {
    let score = if moves.len() % 2 == 1 { Score::Mate } else { Score::Mated };
    Info { score: Some(score(Some(moves.len() as u32))), pv: moves.to_vec(), ..info }
}
