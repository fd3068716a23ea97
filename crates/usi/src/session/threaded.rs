//! A session on three threads, so that neither a search nor the client ever keeps the other waiting.

use std::io::{self, BufReader, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::Session;
use super::machine::{Done, Machine, Worker};
use crate::input::Input;
use crate::job::{Job, Sink};
use crate::protocol::Reply;
use crate::tools::Tools;

/// Several times what the deepest search needs without optimisation. Only the part used takes memory.
const STACK: usize = 16 << 20;

enum Event {
    /// A line, or the end of the input.
    Input(io::Result<Option<Input>>),
    Progress(Vec<Reply>),
    /// The end of a job, or its panic.
    Done(thread::Result<Done>),
}

pub(super) fn run(input: impl Read + Send + 'static, output: impl Write, session: Session) -> io::Result<()> {
    // A send fails only when the session is over, and then nobody wants the event.
    let (to_session, events) = mpsc::channel();
    let jobs = spawn_worker(to_session.clone())?;
    let reads = spawn_reader(input, to_session)?;
    let mut machine = Machine::new(output, WorkerThread { jobs, events }, session);
    let result = serve(&mut machine, &reads);
    result.and(machine.conclude())
}

fn serve(machine: &mut Machine<impl Write, WorkerThread>, reads: &Sender<()>) -> io::Result<()> {
    let read_line = || reads.send(()).expect("the reader lives as long as it is asked");
    read_line();
    loop {
        match machine.worker.next_event() {
            Event::Input(input) => match input? {
                Some(input) if machine.handle(&input)?.is_continue() => read_line(),
                _ => return Ok(()),
            },
            Event::Progress(replies) => machine.output.send(replies)?,
            Event::Done(done) => machine.done(done.unwrap_or_else(|panic| panic::resume_unwind(panic)))?,
        }
    }
}

/// The thread reads one line each time it is asked to, so a client that floods the engine fills no queue.
/// It is never joined, since a read cannot be interrupted.
fn spawn_reader(input: impl Read + Send + 'static, session: Sender<Event>) -> io::Result<Sender<()>> {
    let (sender, reads) = mpsc::channel();
    let mut input = BufReader::new(input);
    thread::Builder::new().spawn(move || {
        reads.iter().try_for_each(|()| session.send(Event::Input(Input::read(&mut input))).ok())
    })?;
    Ok(sender)
}

/// The thread takes one job at a time, and ends when the sender is dropped.
fn spawn_worker(session: Sender<Event>) -> io::Result<Sender<(Job, Box<Tools>)>> {
    let (sender, jobs) = mpsc::channel::<(Job, Box<Tools>)>();
    thread::Builder::new().stack_size(STACK).spawn(move || {
        for (job, mut tools) in jobs {
            let run = AssertUnwindSafe(|| {
                job.run(&mut tools, &mut |replies| _ = session.send(Event::Progress(replies)))
            });
            let answer = panic::catch_unwind(run);
            _ = session.send(Event::Done(answer.map(|answer| Done { tools, answer })));
        }
    })?;
    Ok(sender)
}

struct WorkerThread {
    jobs: Sender<(Job, Box<Tools>)>,
    events: Receiver<Event>,
}

impl WorkerThread {
    fn next_event(&self) -> Event {
        self.events.recv().expect("the session's threads outlive it")
    }
}

impl Worker for WorkerThread {
    fn start(&mut self, job: Job, tools: Box<Tools>) {
        self.jobs.send((job, tools)).expect("the working thread outlives the session");
    }

    fn finish(&mut self, send: Sink<'_>) -> Done {
        loop {
            match self.next_event() {
                Event::Progress(replies) => send(replies),
                Event::Done(done) => return done.unwrap_or_else(|panic| panic::resume_unwind(panic)),
                // A line can be on its way only if the session is ending for an error.
                Event::Input(_) => {}
            }
        }
    }
}
