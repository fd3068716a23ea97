//! A session with no threads, for a browser.

use std::io::{self, Write};
use std::time::Duration;

use yomisuji_eval::Network;
use yomisuji_player::Handle;

use super::Session;
use super::machine::{Done, Machine, Worker};
use crate::input::Input;
use crate::job::{self, Job, Sink, Work};
use crate::protocol::Reply;
use crate::tools::Tools;

/// A session that works only while it is called, and starts no thread unless `Threads` asks for more.
///
/// A `go` with a clock or a limit, and any `go mate`, is answered before [`send`](Self::send) returns. One
/// that waits for `stop` or `ponderhit` deepens a slice at a time, in [`think`](Self::think), so that the
/// caller can look for commands in between.
///
/// ```
/// use std::time::Duration;
///
/// let mut session = yomisuji_usi::Session::new().seed(7).inline(Vec::new());
/// session.send("setoption name USI_Hash value 16\nposition startpos moves 7g7f\ngo infinite")?;
/// assert!(session.think(Duration::from_millis(20))?);
/// session.send("stop")?;
/// let replies = String::from_utf8_lossy(session.output());
/// assert!(replies.contains(" pv ") && replies.lines().last().unwrap().starts_with("bestmove"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct InlineSession<W> {
    machine: Machine<W, Deferred>,
}

impl<W: Write> InlineSession<W> {
    pub(super) fn new(output: W, session: Session) -> InlineSession<W> {
        InlineSession { machine: Machine::new(output, Deferred(None), session) }
    }

    /// Plays with `network` in place of the built-in one, from the next `isready` or `go`. This is for a program with
    /// no file system, where `EvalFile` can name nothing.
    pub fn use_network(&mut self, network: Network) {
        self.machine.setup.use_network(network);
    }

    /// Follows the commands on some lines. `quit` only ends the search, as `stop` does.
    ///
    /// # Errors
    /// If the output fails.
    pub fn send(&mut self, lines: &str) -> io::Result<()> {
        for line in lines.lines() {
            if self.machine.handle(&Input::new(line.as_bytes()))?.is_break() {
                self.machine.conclude()?;
            }
            if self.machine.is_answer_due() {
                self.machine.wait()?;
            }
        }
        Ok(())
    }

    /// Searches for about `slice` more, if a `go` is waiting for its answer, and returns whether there is more to search.
    ///
    /// # Errors
    /// If the output fails.
    pub fn think(&mut self, slice: Duration) -> io::Result<bool> {
        let Some(pending) = &mut self.machine.worker.0 else { return Ok(false) };
        let (lines, is_settled) = pending.deepen(slice);
        let sent = self.machine.output.send(lines);
        if is_settled
            && let Some(Pending { tools, best: Some((_, answer)), .. }) = self.machine.worker.0.take()
        {
            self.machine.done(Done { tools, answer })?;
        }
        sent.map(|()| !is_settled)
    }

    /// The writer that the replies go to.
    pub fn output(&mut self) -> &mut W {
        &mut self.machine.output.stream
    }
}

/// A worker that runs a job only when it must.
struct Deferred(Option<Pending>);

struct Pending {
    job: Job,
    tools: Box<Tools>,
    /// The depth and the answer of the last line that a slice has sent.
    best: Option<(u32, Reply)>,
}

impl Pending {
    /// Searches afresh on the table that earlier slices filled. Returns the lines if they are as deep as any before,
    /// and whether the player ended by itself, so that more time would change nothing.
    fn deepen(&mut self, slice: Duration) -> (Vec<Reply>, bool) {
        let Work::Play(play) = &self.job.work else {
            unreachable!("other work has an end, and has been run")
        };
        let request = play.request.clone().time(slice);
        let decision = self.tools.player.choose(&self.job.position, &request, &Handle::new(), |_| {});
        let (depth, is_settled) = (decision.line().depth(), decision.analysis().elapsed() < slice / 2);
        if self.best.as_ref().is_some_and(|&(deepest, _)| depth < deepest) {
            return (Vec::new(), is_settled);
        }
        self.best = Some((depth, job::best_move(decision.action())));
        (job::info_lines(decision.analysis()), is_settled)
    }
}

impl Worker for Deferred {
    fn start(&mut self, mut job: Job, tools: Box<Tools>) {
        if let Work::Play(play) = &mut job.work {
            // With no threads, nothing could end the first part of a stochastic ponder.
            play.stochastic_ponder = None;
        }
        self.0 = Some(Pending { job, tools, best: None });
    }

    fn finish(&mut self, send: Sink<'_>) -> Done {
        let Pending { job, mut tools, best } = self.0.take().expect("a job was started");
        let answer = match best {
            Some((_, answer)) if job.handle.is_stopped() => answer,
            _ => job.run(&mut tools, send),
        };
        Done { tools, answer }
    }
}
