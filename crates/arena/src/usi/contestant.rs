//! A USI engine's part in a series of games: the dialogue, pondering, and coming back from a crash.

use std::fmt::Display;
use std::mem;
use std::time::{Duration, Instant};

use yomisuji_board::{Color, Move, Position};
use yomisuji_usi::protocol::{BestMove, Command, GameResult, Go, Reply};

use super::audit::Audit;
use super::engine::UsiEngine;
use super::peer::{Peer, search_command};
use super::setting::Setting;
use crate::clock::{GameClock, Limit, millis};
use crate::conditions::Conditions;
use crate::contestant::{Action, Answer, Contestant, Turn};
use crate::error::Result;
use crate::fault::{Fault, FaultKind};

/// An engine that has not answered `stop` in this time has hung.
const STOP_TIMEOUT: Duration = Duration::from_secs(5);

/// The engine has crashed or hung. The fault is on its record, and it is restarted for the next game.
struct Gone;

pub(crate) struct UsiContestant {
    engine: UsiEngine,
    conditions: Conditions,
    /// Set anew before each game.
    pub game_options: Vec<Setting>,
    /// `None` after a crash or a hang.
    peer: Option<Peer>,
    /// The word after `ponder` in its last answer, which need not be a move.
    expected_reply: Option<String>,
    /// The position that it is pondering on.
    pondering: Option<Position>,
    faults: Vec<Fault>,
}

impl UsiEngine {
    pub(crate) fn start(&self, conditions: Conditions) -> Result<UsiContestant> {
        Ok(UsiContestant {
            peer: Some(self.launch(conditions)?),
            engine: self.clone(),
            conditions,
            game_options: Vec::new(),
            expected_reply: None,
            pondering: None,
            faults: Vec::new(),
        })
    }
}

impl Contestant for UsiContestant {
    fn think(&mut self, turn: &Turn) -> Answer {
        self.ask(turn).unwrap_or(Answer::new(Action::Forfeit))
    }

    /// It is an error only if a fresh process cannot begin either.
    fn new_game(&mut self, opening: &Position) -> Result<()> {
        let options = self.game_options.clone();
        let prepare = |peer: &mut Peer| {
            options.iter().try_for_each(|option| peer.set(option))?;
            peer.ready()?;
            peer.send(Command::NewGame)
        };
        if let Some(Err(error)) = self.peer.as_mut().map(prepare) {
            self.lose_process(FaultKind::Crash, format!("between games: {error}"), opening);
        }
        if self.peer.is_none() {
            prepare(self.peer.insert(self.engine.launch(self.conditions)?))?;
        }
        Ok(())
    }

    /// Checks the reply that the engine expects to its move, and lets it ponder on that if it may.
    fn ponder(&mut self, turn: &Turn) {
        let Some(word) = self.expected_reply.take() else { return };
        let mut guess = turn.position.clone();
        if let Err(cause) = word.parse::<Move>().and_then(|mv| guess.play(mv)) {
            self.faults.push(Fault::new(FaultKind::IllegalPonderMove, format!("{word}: {cause}"), &guess));
        } else if self.engine.ponder && guess.outcome(turn.rules).is_none() {
            let mut go = go(turn.clocks, guess.side_to_move(), self.conditions);
            go.ponder = true;
            // If the engine is gone, it forfeits when its turn comes.
            self.pondering = self.send(search_command(&guess, go), turn.position).ok().map(|()| guess);
        }
    }

    fn game_over(&mut self, position: &Position, color: Color, winner: Option<Color>) {
        let result = match winner {
            None => GameResult::Draw,
            Some(winner) if winner == color => GameResult::Win,
            Some(_) => GameResult::Lose,
        };
        // A failure is on the record, and the game is over anyway.
        let _ = self.stop_pondering().and_then(|()| self.send(Command::GameOver(Some(result)), position));
    }

    fn take_faults(&mut self) -> Vec<Fault> {
        mem::take(&mut self.faults)
    }
}

impl UsiContestant {
    /// The clock also covers stopping a ponder that missed.
    fn ask(&mut self, &Turn { position, clocks, .. }: &Turn) -> Result<Answer, Gone> {
        let side = position.side_to_move();
        let is_ponder_hit =
            self.pondering.as_ref().is_some_and(|guess| guess.last_move() == position.last_move());
        let command = search_command(position, go(clocks, side, self.conditions));
        let started = Instant::now();
        if is_ponder_hit {
            self.send(Command::PonderHit(Default::default()), position)?;
        } else {
            self.stop_pondering()?;
            self.send(command, position)?;
        }
        let Conditions { time_margin, timeout, .. } = self.conditions;
        let wait =
            clocks.allowance(side).map_or(millis(timeout), |allowance| allowance + millis(time_margin));
        let answer = match self.listen(position, started, wait)? {
            Some(answer) => answer,
            // An engine that is merely slow keeps its process, and loses on time.
            None if clocks.allowance(side).is_some() => self.stop(position, started)?,
            None => return Err(self.lose_process(FaultKind::Hang, format!("no move in {wait:?}"), position)),
        };
        Ok(Answer { is_ponder_hit, ..answer })
    }

    fn stop_pondering(&mut self) -> Result<(), Gone> {
        self.pondering.clone().map_or(Ok(()), |guess| self.stop(&guess, Instant::now()).map(drop))
    }

    fn stop(&mut self, position: &Position, started: Instant) -> Result<Answer, Gone> {
        self.send(Command::Stop, position)?;
        let answer = self.listen(position, started, started.elapsed() + STOP_TIMEOUT)?;
        answer.ok_or_else(|| self.lose_process(FaultKind::Hang, "no answer to stop".to_owned(), position))
    }

    /// Audits a search up to its `bestmove`, or returns `None` at `wait` after `started`.
    fn listen(
        &mut self,
        position: &Position,
        started: Instant,
        wait: Duration,
    ) -> Result<Option<Answer>, Gone> {
        let mut audit = Audit::new(position, self.conditions.rules().for_game(position));
        let answer = self.read_search(&mut audit, started, wait);
        self.faults.append(&mut audit.faults);
        answer.map_err(|error| self.lose_process(FaultKind::Crash, error.to_string(), position))
    }

    fn read_search(&mut self, audit: &mut Audit, started: Instant, wait: Duration) -> Result<Option<Answer>> {
        let peer = self.peer.as_mut().expect("a search was just sent to it");
        while let Some(line) = peer.read_line(wait.saturating_sub(started.elapsed()))? {
            let time = peer.heard_at().checked_duration_since(started);
            // Lines from before the question belong to this search only if it began as a ponder.
            let is_current = time.is_some() || self.pondering.is_some();
            let reply = line.parse::<Reply>();
            if let (Ok(Reply::Info(info)), true) = (&reply, is_current) {
                audit.read(info, &line);
            } else if let Some(action) = action(reply.ok(), &line) {
                if time.is_none() {
                    audit.blame(FaultKind::UnaskedBestmove, line.clone());
                }
                if is_current {
                    let ponder = line.split_whitespace().skip_while(|&word| word != "ponder").nth(1);
                    (self.pondering, self.expected_reply) = (None, ponder.map(str::to_owned));
                    return Ok(Some(Answer {
                        time: time.or(Some(Duration::ZERO)),
                        ..audit.conclude(action, &line)
                    }));
                }
            }
            // An engine that never stops talking must run out of time too.
            if time.is_some_and(|time| time > wait) {
                break;
            }
        }
        Ok(None)
    }

    fn send(&mut self, lines: impl Display, position: &Position) -> Result<(), Gone> {
        let sent = self.peer.as_mut().ok_or(Gone)?.send(lines);
        sent.map_err(|error| self.lose_process(FaultKind::Crash, error.to_string(), position))
    }

    fn lose_process(&mut self, kind: FaultKind, detail: String, position: &Position) -> Gone {
        self.faults.push(Fault::new(kind, detail, position));
        (self.peer, self.pondering) = (None, None);
        Gone
    }
}

/// What a line does, if it is a `bestmove`. One that cannot be read forfeits.
fn action(reply: Option<Reply>, line: &str) -> Option<Action> {
    match reply {
        Some(Reply::BestMove(BestMove::Move { best, .. })) => Some(Action::Move(best)),
        Some(Reply::BestMove(BestMove::Resign)) => Some(Action::Resign),
        Some(Reply::BestMove(BestMove::Win)) => Some(Action::Declare),
        Some(_) => None,
        None => line.starts_with("bestmove").then_some(Action::Forfeit),
    }
}

fn go(clocks: &GameClock, side: Color, conditions: Conditions) -> Go {
    let main = Color::ALL.map(|color| {
        let advance = if conditions.increment_in_time { clocks.increment(color) } else { Duration::ZERO };
        Some((clocks.remaining(color) + advance).as_millis() as i64)
    });
    let mut go = Go::default();
    match clocks.limit(side) {
        Limit::Nodes(nodes) => go.nodes = Some(nodes.into()),
        Limit::Depth(depth) => go.depth = Some(depth),
        Limit::Byoyomi { byoyomi, .. } => (go.clocks.main, go.clocks.byoyomi) = (main, Some(millis(byoyomi))),
        Limit::Increment { .. } => {
            (go.clocks.main, go.clocks.increment) =
                (main, Color::ALL.map(|color| Some(clocks.increment(color))));
        }
    }
    go
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(limits: [&str; 2], side: Color, increment_in_time: bool) -> String {
        let mut clocks = GameClock::new(limits.map(|text| text.parse().unwrap()));
        clocks.charge(Color::Black, millis(4));
        go(&clocks, side, Conditions { increment_in_time, ..Conditions::default() }).to_string()
    }

    #[test]
    fn each_side_is_sent_its_own_kind_of_limit() {
        let limits = ["time=100,inc=10", "time=50,byoyomi=20"];
        assert_eq!(sent(limits, Color::Black, false), "go btime 106 wtime 50 binc 10 winc 0");
        assert_eq!(sent(limits, Color::White, false), "go btime 106 wtime 50 byoyomi 20");
        assert_eq!(
            Color::ALL.map(|side| sent(["nodes=5", "depth=2"], side, false)),
            ["go nodes 5", "go depth 2"]
        );
    }

    #[test]
    fn shogitest_counts_the_increment_in_both_times() {
        assert_eq!(
            sent(["time=100,inc=10"; 2], Color::White, true),
            "go btime 116 wtime 110 binc 10 winc 10"
        );
    }
}
