//! The session's state machine. It alone writes to the client, and gives each `go` exactly one answer.

mod plan;

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use yomisuji_board::{Color, Position};

use self::plan::{Plan, Setup};
use crate::command::{Clocks, Command, Go, Task};
use crate::input::{Input, Reader};
use crate::reply::{Answer, Reply};
use crate::resources::Searchers;
use crate::work::{self, News, Order, Reins};

/// The engine, as a USI client sees it.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Session {}

impl Session {
    /// A session with the default options.
    pub fn new() -> Session {
        Session::default()
    }

    /// Obeys the commands of `input` until `quit` or its end. Bad commands are answered, and are no error.
    ///
    /// Another thread reads `input`. If the session ends during a read, that thread lives until it returns.
    ///
    /// # Errors
    /// If a stream fails, or a thread cannot be started. Any search is stopped first.
    pub fn run(self, input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
        // A send fails only when the session is over, and then nobody wants the event.
        let (to_session, events) = mpsc::channel();
        let from_worker = to_session.clone();
        let orders = work::spawn(move |news| _ = from_worker.send(Event::News(news)))?;
        let reader = Reader::spawn(input, move |input| _ = to_session.send(Event::Input(input)))?;
        let (setup, searchers) = (Setup::default(), Some(Box::new(Searchers::new())));
        let mut machine = Machine { state: State::Idle, setup, searchers, orders, events, output };

        let result = machine.serve(&reader);
        result.and(machine.conclude())
    }
}

enum Event {
    Input(Input),
    News(News),
}

enum State {
    Idle,
    /// The answer is sent as soon as there is one.
    Searching(Reins),
    /// `go ponder` or `go infinite`: an answer must wait until it is asked for.
    Pondering(Reins, Wait),
    /// That answer is ready.
    Holding(Answer, Wait),
}

/// What releases an answer, besides `stop`.
#[derive(Clone, Copy)]
enum Wait {
    Nothing,
    PonderHit { side: Color, clocks: Clocks, limited: bool },
}

struct Machine<W> {
    state: State,
    setup: Setup,
    /// The working thread has them while there is a search.
    searchers: Option<Box<Searchers>>,
    orders: Sender<Order>,
    events: Receiver<Event>,
    output: W,
}

impl<W: Write> Machine<W> {
    fn serve(&mut self, reader: &Reader) -> io::Result<()> {
        loop {
            reader.request();
            let input = loop {
                match self.next_event() {
                    Event::Input(input) => break input,
                    Event::News(news) => self.hear(news)?,
                }
            };
            let command = match input {
                Input::Line(line) => Command::parse(&line),
                Input::TooLong(start) => Command::too_long(&start),
                Input::End(result) => return result,
            };
            if matches!(command, Command::Quit) {
                return Ok(());
            }
            self.obey(command)?;
        }
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Usi => self.say(&Reply::Identity),
            Command::IsReady => {
                if let Some(searchers) = &mut self.searchers {
                    self.setup.get_ready(searchers);
                }
                self.say(&Reply::Ready)
            }
            Command::SetOption { name, value } => {
                self.setup.options.set(&name, &value).or_else(|cause| self.say(&Reply::Notice(cause)))
            }
            Command::NewGame => {
                self.conclude()?;
                self.searchers.iter_mut().for_each(|searchers| searchers.engine.clear());
                Ok(())
            }
            Command::Position(position) => {
                self.setup.position = position.map(|position| *position);
                let cause = self.setup.position.as_ref().err().cloned();
                cause.map_or(Ok(()), |cause| self.say(&Reply::Notice(cause)))
            }
            Command::Go(go) => self.conclude().and_then(|()| self.go(&go)),
            Command::PonderHit(hit) => self.ponder_hit(&hit),
            Command::Stop => self.conclude(),
            Command::Eval => {
                let value = self.setup.evaluate().map(|value| format!("eval = {value}"));
                self.say(&value.map_or_else(Reply::Notice, Reply::Text))
            }
            Command::Draw => {
                let diagram = self.setup.position.clone().map(|position| position.to_string());
                self.say(&diagram.map_or_else(Reply::Notice, Reply::Text))
            }
            Command::Invalid(cause) => self.say(&Reply::Notice(cause)),
            Command::Blank | Command::Quit => Ok(()),
        }
    }

    fn go(&mut self, go: &Go) -> io::Result<()> {
        let side = self.setup.position.as_ref().map_or(Color::Black, Position::side_to_move);
        let (reins, limited) = (Reins::default(), go.depth.is_some() || go.nodes.is_some());
        let wait = match go.task {
            Task::BestMove if go.infinite => Some(Wait::Nothing),
            Task::BestMove if go.ponder => Some(Wait::PonderHit { side, clocks: go.clocks, limited }),
            _ => None,
        };
        if wait.is_none() {
            // Before anything is loaded, since the client's clock is running already.
            self.start_clock(&reins, go.clocks, side);
        }

        let mut searchers = self.searchers.take().expect("no search is running");
        match self.setup.plan(go, &mut searchers) {
            Plan::Answer(answer) => {
                self.searchers = Some(searchers);
                self.answer_or_hold(answer, wait)
            }
            Plan::Work(job, position) => {
                let order = Order { job, position: *position, searchers, reins: reins.clone() };
                self.orders.send(order).expect("the working thread outlives the session");
                self.state = match wait {
                    Some(wait) => State::Pondering(reins, wait),
                    None => State::Searching(reins),
                };
                self.say_notices()
            }
        }
    }

    fn ponder_hit(&mut self, hit: &Go) -> io::Result<()> {
        self.setup.notices.extend(hit.error.clone());
        match &self.state {
            State::Pondering(reins, Wait::PonderHit { side, clocks, limited }) => {
                let timed =
                    self.start_clock(reins, hit.clocks, *side) || self.start_clock(reins, *clocks, *side);
                if !timed && !limited {
                    reins.stop();
                }
                self.state = State::Searching(reins.clone());
                self.say_notices()
            }
            State::Holding(_, Wait::PonderHit { .. }) => self.conclude(),
            _ => self.say(&Reply::Notice("ponderhit without go ponder".to_owned())),
        }
    }

    /// Whether there was a clock to start.
    fn start_clock(&self, reins: &Reins, clocks: Clocks, side: Color) -> bool {
        let delay = Duration::from_millis(self.setup.options.delay_milliseconds as u64);
        clocks.of(side, delay).map(|clock| reins.control.start_clock(clock)).is_some()
    }

    fn hear(&mut self, news: News) -> io::Result<()> {
        match news {
            News::Progress(reply) => self.say(&reply),
            News::Done(searchers, answer) => {
                self.searchers = Some(searchers);
                let wait = if let State::Pondering(_, wait) = self.state { Some(wait) } else { None };
                self.answer_or_hold(answer, wait)
            }
            News::Panicked(panic) => std::panic::resume_unwind(panic),
        }
    }

    fn answer_or_hold(&mut self, answer: Answer, wait: Option<Wait>) -> io::Result<()> {
        if let Some(wait) = wait {
            self.state = State::Holding(answer, wait);
            return self.say_notices();
        }
        self.state = State::Idle;
        self.say(&Reply::Answer(answer))
    }

    /// Ends the `go` that is open, if any, and sends its answer.
    fn conclude(&mut self) -> io::Result<()> {
        loop {
            match std::mem::replace(&mut self.state, State::Idle) {
                State::Idle => return Ok(()),
                State::Holding(answer, _) => return self.say(&Reply::Answer(answer)),
                State::Searching(reins) | State::Pondering(reins, _) => {
                    reins.stop();
                    self.state = State::Searching(reins);
                }
            }
            // A line can be on its way only if the session is ending for an error.
            if let Event::News(news) = self.next_event() {
                self.hear(news)?;
            }
        }
    }

    fn next_event(&self) -> Event {
        self.events.recv().expect("the session's threads outlive it")
    }

    fn say(&mut self, reply: &Reply) -> io::Result<()> {
        self.say_notices()?;
        self.output.write_all(reply.to_string().as_bytes())?;
        self.output.flush()
    }

    fn say_notices(&mut self) -> io::Result<()> {
        let notices = std::mem::take(&mut self.setup.notices);
        notices.into_iter().try_for_each(|notice| self.say(&Reply::Notice(notice)))
    }
}
