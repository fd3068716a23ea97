//! One engine's part in a series of games: the USI dialogue, pondering, and coming back from a crash.

use std::mem;
use std::time::{Duration, Instant};

use anyhow::Result;
use yomisuji_board::{Move, Position};

use super::audit::{self, Audit};
use super::clock::{Clocks, Limit, millis};
use super::record::{Conduct, Effort, Fault, FaultKind};
use super::setup::{Conditions, Entrant};
use crate::peer::{Peer, Setting};

/// Small, because engines clear the table before every game.
const HASH_MEGABYTES: u32 = 16;
/// An engine that has not answered `stop` in this time has hung.
const STOP_PATIENCE: Duration = Duration::from_secs(5);

/// The game so far. Its text grows with it, since each search is sent the whole game.
#[derive(Clone)]
pub struct Board {
    pub position: Position,
    pub text: String,
}

impl Board {
    pub fn new(position: Position) -> Self {
        Self { text: position.to_usi(), position }
    }

    pub fn play(&mut self, text: &str) -> Result<Move> {
        let separator = if self.position.last_move().is_some() { " " } else { " moves " };
        let mv = audit::play(&mut self.position, text)?;
        self.text.extend([separator, text]);
        Ok(mv)
    }
}

/// An engine's answer to `go`.
pub struct Reply {
    pub best_move: String,
    pub ponder_move: Option<String>,
    pub score: Option<i32>,
    pub time: Duration,
    effort: Effort,
}

/// An engine has crashed or hung. The fault is on its record, and it is restarted for the next game.
pub struct Gone;

pub struct Player {
    entrant: Entrant,
    conditions: Conditions,
    /// `None` after a crash or a hang.
    peer: Option<Peer>,
    /// The position that it is pondering on.
    pondering: Option<Position>,
    conduct: Conduct,
}

impl Player {
    pub fn start(entrant: &Entrant, conditions: Conditions) -> Result<Self> {
        let peer = Some(launch(entrant, conditions)?);
        Ok(Self { entrant: entrant.clone(), conditions, peer, pondering: None, conduct: Conduct::default() })
    }

    pub fn limit(&self) -> Limit {
        self.entrant.limit
    }

    /// Prepares for a game. It is an error only if a fresh process cannot do so either.
    pub fn begin(&mut self, options: &[Setting], opening: &Position) -> Result<()> {
        let prepare = |peer: &mut Peer| {
            options.iter().try_for_each(|option| peer.set(option))?;
            peer.ready()?;
            peer.send("usinewgame")
        };
        if let Some(Err(error)) = self.peer.as_mut().map(prepare) {
            self.lose_process(FaultKind::Crash, format!("between games: {error:#}"), opening);
        }
        if self.peer.is_none() {
            prepare(self.peer.insert(launch(&self.entrant, self.conditions)?))?;
        }
        Ok(())
    }

    /// Gets a move. The clock runs from this call, so it also covers stopping a ponder that missed.
    pub fn think(&mut self, board: &mut Board, clocks: &Clocks) -> Result<Reply, Gone> {
        let started = Instant::now();
        let side = board.position.side_to_move();
        let hit =
            self.pondering.as_ref().is_some_and(|guess| guess.last_move() == board.position.last_move());
        if hit {
            self.send("ponderhit", &board.position)?;
        } else {
            self.stop_pondering()?;
            self.send(&format!("position {}\ngo {}", board.text, clocks.to_usi(side)), &board.position)?;
        }
        let Conditions { forfeit, patience, .. } = self.conditions;
        let wait = clocks.allowance(side).map_or(millis(patience), |allowance| allowance + millis(forfeit));
        let reply = match self.listen(&mut board.position, started, wait)? {
            Some(reply) => reply,
            // An engine that is merely slow keeps its process, and loses on time.
            None if clocks.allowance(side).is_some() => self.stop(&mut board.position, started)?,
            None => {
                return Err(self.lose_process(
                    FaultKind::Hang,
                    format!("no move in {wait:?}"),
                    &board.position,
                ));
            }
        };
        self.conduct.effort.add(Effort { ponder_hits: hit.into(), ..reply.effort });
        Ok(reply)
    }

    /// Checks the reply that the engine expects to its move, and lets it ponder on that if it may.
    pub fn expect(&mut self, ponder_move: &str, board: &mut Board, clocks: &Clocks) {
        if let Err(cause) = ponder_move.parse().and_then(|mv| board.position.play(mv)) {
            return self.blame(
                FaultKind::IllegalPonderMove,
                format!("{ponder_move}: {cause}"),
                &board.position,
            );
        }
        if self.entrant.ponder && board.position.outcome(self.conditions.rules()).is_none() {
            let limit = clocks.to_usi(board.position.side_to_move());
            let command = format!("position {} {ponder_move}\ngo ponder {limit}", board.text);
            // If the engine is gone, it forfeits when its turn comes.
            self.pondering = self.send(&command, &board.position).ok().map(|()| board.position.clone());
        }
        board.position.unmake();
    }

    /// Ends the game with `win`, `lose` or `draw`.
    pub fn finish(&mut self, result: &str, position: &Position) -> Conduct {
        // A failure is on the record, and the game is over anyway.
        let _ = self.stop_pondering().and_then(|()| self.send(&format!("gameover {result}"), position));
        mem::take(&mut self.conduct)
    }

    pub fn blame(&mut self, kind: FaultKind, detail: String, position: &Position) {
        self.conduct.faults.push(Fault { kind, detail, sfen: position.to_sfen() });
    }

    fn stop_pondering(&mut self) -> Result<(), Gone> {
        match self.pondering.clone() {
            Some(mut guess) => self.stop(&mut guess, Instant::now()).map(drop),
            None => Ok(()),
        }
    }

    fn stop(&mut self, position: &mut Position, started: Instant) -> Result<Reply, Gone> {
        self.send("stop", position)?;
        let reply = self.listen(position, started, started.elapsed() + STOP_PATIENCE)?;
        reply.ok_or_else(|| self.lose_process(FaultKind::Hang, "no answer to stop".to_owned(), position))
    }

    /// Audits a search up to its `bestmove`, or returns `None` at `wait` after `started`.
    fn listen(
        &mut self,
        position: &mut Position,
        started: Instant,
        wait: Duration,
    ) -> Result<Option<Reply>, Gone> {
        let mut audit = Audit::default();
        let reply = self.read_search(&mut audit, position, started, wait);
        for (kind, detail) in audit.faults {
            self.blame(kind, detail, position);
        }
        reply.map_err(|error| self.lose_process(FaultKind::Crash, error.to_string(), position))
    }

    fn read_search(
        &mut self,
        audit: &mut Audit,
        position: &mut Position,
        started: Instant,
        wait: Duration,
    ) -> Result<Option<Reply>> {
        let peer = self.peer.as_mut().expect("a search was just sent to it");
        while let Some(line) = peer.read_line(wait.saturating_sub(started.elapsed()))? {
            let time = peer.heard_at().checked_duration_since(started);
            // Lines from before the question belong to this search only if it began as a ponder.
            let is_current = time.is_some() || self.pondering.is_some();
            let mut words = line.split_whitespace();
            match words.next() {
                Some("info") if is_current => audit.read(&line, position, self.conditions.rules()),
                Some("bestmove") => {
                    if time.is_none() {
                        audit.blame(FaultKind::UnaskedBestmove, line.clone());
                    }
                    if is_current {
                        self.pondering = None;
                        return Ok(Some(Reply::new(words, audit, time.unwrap_or_default())));
                    }
                }
                _ => {}
            }
            // An engine that never stops talking must run out of time too.
            if time.is_some_and(|time| time > wait) {
                break;
            }
        }
        Ok(None)
    }

    fn send(&mut self, lines: &str, position: &Position) -> Result<(), Gone> {
        let sent = self.peer.as_mut().ok_or(Gone)?.send(lines);
        sent.map_err(|error| self.lose_process(FaultKind::Crash, error.to_string(), position))
    }

    fn lose_process(&mut self, kind: FaultKind, detail: String, position: &Position) -> Gone {
        self.blame(kind, detail, position);
        self.peer = None;
        self.pondering = None;
        Gone
    }
}

impl Reply {
    fn new<'a>(mut words: impl Iterator<Item = &'a str>, audit: &mut Audit, time: Duration) -> Self {
        let best_move = words.next().unwrap_or_default().to_owned();
        let ponder_move = words.skip_while(|&word| word != "ponder").nth(1).map(str::to_owned);
        audit.conclude(&best_move);
        let Audit { score, nodes, depth, .. } = *audit;
        let micros = time.as_micros() as u64;
        let effort = Effort { moves: 1, micros, longest_micros: micros, nodes, depth, ponder_hits: 0 };
        Self { best_move, ponder_move, score, time, effort }
    }
}

/// Starts an engine with the options that make a match fair, and then with those that were asked for.
fn launch(entrant: &Entrant, conditions: Conditions) -> Result<Peer> {
    let mut peer = Peer::spawn(entrant.program.command()?)?;
    let either =
        |usi, chess| if peer.option(usi).is_none() && peer.option(chess).is_some() { chess } else { usi };
    let mut defaults = vec![
        Setting::new(either("USI_Hash", "Hash"), HASH_MEGABYTES),
        Setting::new(either("USI_Ponder", "Ponder"), entrant.ponder),
    ];
    let customary = [
        Setting::new("Threads", 1),
        Setting::new("MaxMovesToDraw", conditions.max_moves),
        Setting::new("EnteringKingRule", format!("{:?}", conditions.entering_king)),
    ];
    defaults.extend(customary.into_iter().filter(|setting| peer.option(&setting.name).is_some()));
    defaults.retain(|default| {
        !entrant.options.iter().any(|given| given.name.eq_ignore_ascii_case(&default.name))
    });
    defaults.iter().chain(&entrant.options).try_for_each(|setting| peer.set(setting))?;
    peer.ready()?;
    Ok(peer)
}
