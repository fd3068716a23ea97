//! The session's state machine. It alone writes to the client, and gives each `go` exactly one answer.

use std::io::{self, Write};
use std::ops::ControlFlow;

use yomisuji_board::{Color, Position};
use yomisuji_player::Handle;

use super::Session;
use crate::clock;
use crate::input::{Input, Instruction};
use crate::job::{self, Job, Sink, Work};
use crate::options::Options;
use crate::output::{Output, notice};
use crate::protocol::{Clocks, Command, PartialGo, Reply, Task};
use crate::setup::Setup;
use crate::tools::Tools;

/// What runs the jobs, one at a time.
pub(super) trait Worker {
    fn start(&mut self, job: Job, tools: Box<Tools>);

    /// Sees the job through to its end.
    fn finish(&mut self, send: Sink<'_>) -> Done;
}

/// What a finished job hands back.
pub(super) struct Done {
    pub(super) tools: Box<Tools>,
    pub(super) answer: Reply,
}

enum State {
    Idle,
    /// The answer is sent as soon as there is one. A bare `go` has no end but `stop`.
    Searching {
        handle: Handle,
        has_end: bool,
    },
    /// `go ponder` or `go infinite`: an answer must wait until it is asked for.
    Pondering(Handle, Wait),
    /// The answer to such a `go` is ready, and has not been asked for yet.
    Holding(Reply, Wait),
}

/// What releases an answer, besides `stop`.
#[derive(Clone, Copy)]
enum Wait {
    Nothing,
    PonderHit { side: Color, clocks: Clocks, limited: bool },
}

pub(super) struct Machine<W, K> {
    state: State,
    /// Ends the first part of a stochastic ponder.
    stochastic_ponder: Option<Handle>,
    pub(super) setup: Setup,
    /// The tools, unless the worker has them for a job.
    tools: Option<Box<Tools>>,
    pub(super) worker: K,
    pub(super) output: Output<W>,
}

impl<W: Write, K: Worker> Machine<W, K> {
    pub(super) fn new(output: W, worker: K, session: Session) -> Machine<W, K> {
        let (tools, output) = (Some(Box::new(Tools::new(session.first_seed()))), Output::new(output));
        Machine {
            state: State::Idle,
            stochastic_ponder: None,
            setup: Setup::new(session.store),
            tools,
            worker,
            output,
        }
    }

    /// Whether there is a job that will end and be answered with no further command.
    pub(super) fn is_answer_due(&self) -> bool {
        matches!(self.state, State::Searching { has_end: true, .. })
    }

    /// Acts on a line, and returns `Break` for `quit`.
    pub(super) fn handle(&mut self, input: &Input) -> io::Result<ControlFlow<()>> {
        self.output.log_input(&input.text);
        match input.instruction() {
            Instruction::Command(command) => match command {
                Command::Usi => self.send(identity())?,
                Command::IsReady => {
                    self.setup.get_ready(self.tools.as_deref_mut());
                    self.send([Reply::ReadyOk])?;
                }
                Command::SetOption { name, value } => {
                    self.setup.set_option(&name, &value.unwrap_or_default())
                }
                Command::NewGame => {
                    self.conclude()?;
                    self.tools.iter_mut().for_each(|tools| tools.new_game());
                }
                Command::Position(position) => self.setup.position = Ok(*position),
                Command::Stop | Command::GameOver(_) => self.conclude()?,
                Command::Quit => return Ok(ControlFlow::Break(())),
                Command::Go(_) | Command::PonderHit(_) => unreachable!("each has an instruction of its own"),
            },
            Instruction::Go(go) => self.conclude().and_then(|()| self.go(&go))?,
            Instruction::PonderHit(hit) => self.ponder_hit(hit)?,
            Instruction::BadPosition(cause, composed) => {
                self.setup.notices.extend(composed.is_none().then(|| cause.clone()));
                (self.setup.position, self.setup.composed) = (Err(cause), composed);
            }
            Instruction::Eval => {
                let value = self.setup.evaluate();
                self.send_text(value.map(|value| format!("eval = {value}")))?;
            }
            Instruction::Diagram => self.send_text(self.setup.position.clone().map(|it| it.to_string()))?,
            #[cfg(feature = "tune")]
            Instruction::Spsa => {
                self.setup.refresh();
                self.send(Vec::from_iter(
                    crate::options::spsa_lines(&self.setup.options.tuned).map(Reply::Other),
                ))?;
            }
            Instruction::Invalid(cause) => self.setup.notices.push(cause),
            Instruction::Blank => {}
        }
        if let Err(error) = self.output.log_to(self.setup.log_path()) {
            self.setup.notices.push(format!("cannot write DebugLogFile {}: {error}", self.setup.log_path()));
        }
        self.send([]).map(ControlFlow::Continue)
    }

    fn go(&mut self, partial: &PartialGo) -> io::Result<()> {
        let mut tools = self.tools.take().expect("no job is running");
        self.setup.check_files(&mut tools);
        self.setup.refresh();
        let (go, handle) = (&partial.go, Handle::new());
        let side = self.setup.position.as_ref().map_or(Color::Black, Position::side_to_move);
        let limited = self.setup.limits(go) != (None, None);
        let wait = match go.task {
            Task::BestMove if go.infinite => Some(Wait::Nothing),
            Task::BestMove if go.ponder => Some(Wait::PonderHit { side, clocks: go.clocks, limited }),
            _ => None,
        };
        // The clock starts before anything is loaded, since the client's clock is running already.
        let timed = wait.is_none() && self.start_clock(&handle, go.clocks, side);

        match self.setup.job(partial, handle.clone(), &mut tools) {
            Ok(job) => {
                self.stochastic_ponder =
                    if let Work::Play(play) = &job.work { play.stochastic_ponder.clone() } else { None };
                self.worker.start(job, tools);
                self.state = match wait {
                    Some(wait) => State::Pondering(handle, wait),
                    None => {
                        State::Searching { handle, has_end: timed || limited || go.task != Task::BestMove }
                    }
                };
                Ok(())
            }
            Err(cause) => {
                self.setup.notices.push(cause);
                self.answer_or_hold(Done { tools, answer: job::refusal(go.task) }, wait)
            }
        }
    }

    fn ponder_hit(&mut self, hit: PartialGo) -> io::Result<()> {
        self.setup.notices.extend(hit.error);
        match &self.state {
            State::Pondering(handle, Wait::PonderHit { side, clocks, limited }) => {
                let timed = self.start_clock(handle, hit.go.clocks, *side)
                    || self.start_clock(handle, *clocks, *side);
                if !timed && !limited {
                    handle.stop();
                }
                self.stochastic_ponder.iter().for_each(Handle::stop);
                self.state = State::Searching { handle: handle.clone(), has_end: true };
            }
            State::Holding(_, Wait::PonderHit { .. }) => self.conclude()?,
            _ => self.setup.notices.push("ponderhit without go ponder".to_owned()),
        }
        Ok(())
    }

    /// Starts the clock of `side`, and returns whether there was one to start.
    fn start_clock(&self, handle: &Handle, clocks: Clocks, side: Color) -> bool {
        clock::of(clocks, side, self.setup.options.time).map(|time| handle.start_clock(time)).is_some()
    }

    /// Takes back the tools of a finished job, and sends or holds its answer.
    pub(super) fn done(&mut self, done: Done) -> io::Result<()> {
        let wait = if let State::Pondering(_, wait) = self.state { Some(wait) } else { None };
        self.answer_or_hold(done, wait)
    }

    fn answer_or_hold(&mut self, Done { tools, answer }: Done, wait: Option<Wait>) -> io::Result<()> {
        self.tools = Some(tools);
        if let Some(wait) = wait {
            self.state = State::Holding(answer, wait);
            return Ok(());
        }
        self.state = State::Idle;
        self.send([answer])
    }

    /// Waits for the job to end, sending its lines. If the stream fails, the job is stopped.
    pub(super) fn wait(&mut self) -> io::Result<()> {
        let (State::Searching { handle, .. } | State::Pondering(handle, _)) = &self.state else {
            return Ok(());
        };
        let mut sent = Ok(());
        let done = self.worker.finish(&mut |replies| {
            if sent.is_ok() {
                sent = self.output.send(replies).inspect_err(|_| handle.stop());
            }
        });
        sent.and(self.done(done))
    }

    /// Ends the `go` that is open, if any, and sends its answer.
    pub(super) fn conclude(&mut self) -> io::Result<()> {
        match std::mem::replace(&mut self.state, State::Idle) {
            State::Idle => Ok(()),
            State::Holding(answer, _) => self.send([answer]),
            State::Searching { handle, .. } | State::Pondering(handle, _) => {
                handle.stop();
                self.stochastic_ponder.iter().for_each(Handle::stop);
                self.state = State::Searching { handle, has_end: true };
                self.wait()
            }
        }
    }

    /// Sends the notices that are waiting, and then these.
    fn send(&mut self, replies: impl IntoIterator<Item = Reply>) -> io::Result<()> {
        self.output.send(self.setup.notices.drain(..).map(notice).chain(replies))
    }

    /// The output of a debugging command, or the cause of its failure.
    fn send_text(&mut self, text: Result<String, String>) -> io::Result<()> {
        match text {
            Ok(text) => self.send(text.trim_end().lines().map(|line| Reply::Other(line.to_owned()))),
            Err(cause) => self.send([notice(cause)]),
        }
    }
}

fn identity() -> impl Iterator<Item = Reply> {
    let name = Reply::Name(format!("Yomisuji {}", env!("CARGO_PKG_VERSION")));
    let options = Options::declarations().into_iter().map(Reply::Option);
    [name, Reply::Author("the Yomisuji project".to_owned())].into_iter().chain(options).chain([Reply::UsiOk])
}
