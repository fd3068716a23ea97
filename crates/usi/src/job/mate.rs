//! `go mate`: the solver's answer.

use std::time::Duration;

use yomisuji_board::Position;
use yomisuji_mate::{Answer, Limits, Progress, Reason, Solver};
use yomisuji_player::Handle;

use crate::output::notice;
use crate::protocol::{Checkmate, Info, Reply, Score};

pub(super) fn solve(
    solver: &mut Solver,
    position: &Position,
    time: Option<Duration>,
    handle: &Handle,
    send: &mut dyn FnMut(Vec<Reply>),
) -> Result<Checkmate, String> {
    let limits = time.into_iter().fold(Limits::default(), Limits::time);
    let solution = solver.solve(position, &limits, handle.stop_flag(), |progress| send(vec![info(progress)]));
    match solution.answer() {
        Answer::Mate(mate) => {
            let proof = if mate.is_shortest() { "proved" } else { "not proved" };
            send(vec![notice(format!("mate in {}, {proof} to be the shortest", mate.moves().len()))]);
            Ok(Checkmate::Mate(mate.moves().to_vec()))
        }
        Answer::NoMate => Ok(Checkmate::NoMate),
        Answer::Unknown(Reason::Time | Reason::Stopped) => Ok(Checkmate::Timeout),
        Answer::Unknown(reason) => Err(format!("the solver gave up: {reason:?}")),
    }
}

fn info(progress: &Progress) -> Reply {
    let pv = progress.mate().map(|mate| mate.moves().to_vec());
    let score = pv.as_ref().map(|pv| Score::Mate(Some(pv.len() as u32)));
    let effort = Info::effort(progress.nodes(), progress.elapsed(), progress.hashfull());
    Info { score, pv: pv.unwrap_or_default(), ..effort }.into()
}
