//! `go perft`: counting the lines of a length.

use std::time::Duration;

use yomisuji_board::{Cpu, Position};
use yomisuji_platform::Instant;
use yomisuji_player::Handle;

use super::Sink;
use crate::protocol::Reply;

/// A script may send its next command without waiting for a count, so a short one is never cut off.
const GRACE: Duration = Duration::from_secs(2);
/// The deepest count that is over too soon to need stopping.
const UNSTOPPED_DEPTH: u32 = 3;

/// Counts the leaves, and tells how many are under each move. There is no count if it was stopped.
pub(super) fn divide(
    position: &mut Position,
    depth: u32,
    cpu: Cpu,
    handle: &Handle,
    send: Sink<'_>,
) -> Option<u64> {
    let started = Instant::now();
    let abandoned = || handle.is_stopped() && started.elapsed() > GRACE;
    position.set_cpu(cpu);
    position.legal_moves().iter().try_fold(0, |total, &mv| {
        position.make(mv);
        let leaves = count(position, depth - 1, &abandoned)?;
        position.unmake();
        send(vec![Reply::Other(format!("{mv}: {leaves}"))]);
        Some(total + leaves)
    })
}

fn count(position: &mut Position, depth: u32, abandoned: &dyn Fn() -> bool) -> Option<u64> {
    if abandoned() {
        return None;
    } else if depth <= UNSTOPPED_DEPTH {
        return Some(position.perft(depth));
    }
    position.legal_moves().iter().try_fold(0, |total, &mv| {
        position.make(mv);
        let leaves = count(position, depth - 1, abandoned)?;
        position.unmake();
        Some(total + leaves)
    })
}
