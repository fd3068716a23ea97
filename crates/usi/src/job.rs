//! The work that a `go` asks for. It runs to its end on the thread that is given it.

mod mate;
mod perft;
mod play;

use yomisuji_board::{Cpu, Position};
use yomisuji_player::Handle;

pub(crate) use self::mate::MateSearch;
pub(crate) use self::play::{Play, best_move, info_lines};
use crate::output::notice;
use crate::protocol::{BestMove, Checkmate, Reply, Task};
use crate::tools::Tools;

/// Takes the lines that a job has for the client before its answer.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Vec<Reply>);

pub(crate) enum Work {
    Play(Box<Play>),
    Mate(MateSearch),
    Perft { depth: u32, cpu: Cpu },
}

pub(crate) struct Job {
    pub(crate) work: Work,
    pub(crate) position: Position,
    pub(crate) handle: Handle,
}

impl Job {
    /// Returns the line that answers the `go`.
    pub(crate) fn run(self, tools: &mut Tools, send: Sink<'_>) -> Reply {
        match &self.work {
            Work::Play(play) => play.run(&self, &mut tools.player, send),
            Work::Mate(search) => Reply::Checkmate(search.run(&self, tools, send).unwrap_or_else(|cause| {
                send(vec![notice(cause)]);
                Checkmate::Timeout
            })),
            &Work::Perft { depth, cpu } => match perft::divide(self, depth, cpu, send) {
                Some(leaves) => Reply::Other(format!("Nodes searched: {leaves}")),
                None => refusal(Task::Perft(depth)),
            },
        }
    }
}

/// The answer to a `go` that cannot be done.
pub(crate) fn refusal(task: Task) -> Reply {
    match task {
        Task::BestMove => Reply::BestMove(BestMove::Resign),
        Task::Mate(_) => Reply::Checkmate(Checkmate::Timeout),
        Task::Perft(_) => notice("perft gives no count"),
    }
}
