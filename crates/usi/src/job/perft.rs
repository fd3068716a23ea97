//! `go perft`: counting the lines of a length.

use std::time::Duration;

use yomisuji_board::{Cpu, Move, Position};
use yomisuji_platform::Instant;

use super::{Job, Sink};
use crate::protocol::Reply;

/// A script may send its next command without waiting for a count, so a short one is never cut off.
const GRACE: Duration = Duration::from_secs(2);
/// The deepest count that is over too soon to need stopping.
const UNSTOPPED_DEPTH: u32 = 3;

/// Counts the leaves, and tells how many are under each move. There is no count if it was stopped.
pub(super) fn divide(job: Job, depth: u32, cpu: Cpu, send: Sink<'_>) -> Option<u64> {
    let Job { mut position, handle, .. } = job;
    let started = Instant::now();
    let abandoned = || handle.is_stopped() && started.elapsed() > GRACE;
    position.set_cpu(cpu);
    position.legal_moves().iter().try_fold(0, |total, &mv| {
        let leaves = count_after(&mut position, mv, depth - 1, &abandoned)?;
        send(vec![Reply::Other(format!("{mv}: {leaves}"))]);
        Some(total + leaves)
    })
}

/// Counts the leaves that lie `depth` plies beyond `mv`.
fn count_after(position: &mut Position, mv: Move, depth: u32, abandoned: &dyn Fn() -> bool) -> Option<u64> {
    position.make(mv);
    let leaves = match depth {
        _ if abandoned() => None,
        ..=UNSTOPPED_DEPTH => Some(position.perft(depth)),
        _ => position.legal_moves().iter().map(|&mv| count_after(position, mv, depth - 1, abandoned)).sum(),
    };
    position.unmake();
    leaves
}
