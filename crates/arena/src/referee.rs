//! The referee of one game, for matches and for self-play alike.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};
use std::{panic, thread};

use yomisuji_board::{Color, Outcome, Position, Rules};

use crate::clock::{GameClock, Limit, millis};
use crate::conditions::Conditions;
use crate::contestant::{Action, Answer, Contestant, Turn};
use crate::error::Result;
use crate::fault::{Fault, FaultKind};
use crate::game::{Conduct, MoveTotals, PlayedGame, Termination};

/// The winner, if any, and how the game ended.
type Ruling = (Option<Color>, Termination);

/// Plays one game. The contestants and their limits are Black's, then White's. In a handicap game, White's
/// declaration also counts the pieces that White gave up.
///
/// # Errors
/// If a condition is out of range, or a contestant cannot begin.
#[doc(alias = "referee")]
pub fn play_game(
    [black, white]: [&mut dyn Contestant; 2],
    limits: [Limit; 2],
    opening: &Position,
    conditions: Conditions,
) -> Result<PlayedGame> {
    let referee = Referee::new(opening, limits, conditions)?;
    // The two start side by side, because some engines sleep before they answer `isready`.
    thread::scope(|scope| {
        let first = scope.spawn(|| black.new_game(opening));
        white.new_game(opening).and(first.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })?;
    Ok(referee.play(&mut [black, white]))
}

/// Plays one game in which a contestant has both sides. It is not asked to ponder, and is told of the end
/// once, as Black.
///
/// # Errors
/// The same as those of [`play_game`].
pub fn self_play(
    contestant: &mut dyn Contestant,
    limit: Limit,
    opening: &Position,
    conditions: Conditions,
) -> Result<PlayedGame> {
    let referee = Referee::new(opening, [limit; 2], conditions)?;
    contestant.new_game(opening)?;
    Ok(referee.play(&mut [contestant]))
}

struct Referee {
    position: Position,
    clocks: GameClock,
    conditions: Conditions,
    /// The rules of this game, with the credit of a handicap.
    rules: Rules,
    /// The score of each move, from Black's side.
    scores: Vec<Option<i32>>,
    conduct: [Conduct; 2],
}

impl Referee {
    fn new(opening: &Position, limits: [Limit; 2], conditions: Conditions) -> Result<Referee> {
        conditions.check()?;
        Ok(Referee {
            position: opening.clone(),
            clocks: GameClock::new(limits),
            conditions,
            rules: conditions.rules().for_game(opening),
            scores: Vec::new(),
            conduct: Default::default(),
        })
    }

    fn play(mut self, contestants: &mut [&mut dyn Contestant]) -> PlayedGame {
        let count = contestants.len();
        // An opening that is longer than the move limit ends here.
        let mut ruling = self.apply_rules();
        while ruling.is_continue() {
            let mover = &mut *contestants[self.position.side_to_move().index() % count];
            ruling = self.take_turn(mover);
            if ruling.is_continue() && count > 1 {
                mover.ponder(&self.turn());
            }
        }
        let (winner, termination) = ruling.break_value().expect("the loop has ended");
        for (color, contestant) in Color::ALL.into_iter().zip(contestants) {
            contestant.game_over(&self.position, color, winner);
            self.conduct[color.index()].faults.extend(contestant.take_faults());
        }
        PlayedGame {
            position: self.position,
            winner,
            termination,
            scores: self.scores,
            conduct: self.conduct,
        }
    }

    fn turn(&self) -> Turn<'_> {
        Turn { position: &self.position, clocks: &self.clocks, rules: self.rules }
    }

    fn take_turn(&mut self, mover: &mut dyn Contestant) -> ControlFlow<Ruling> {
        let (side, asked) = (self.position.side_to_move(), Instant::now());
        let answer = mover.think(&self.turn());
        let time = answer.time.unwrap_or_else(|| asked.elapsed());
        self.conduct[side.index()].faults.extend(mover.take_faults());
        if answer.action != Action::Forfeit {
            self.conduct[side.index()].effort.add(MoveTotals::of(&answer, time));
            self.charge(time)?;
        }
        self.act(answer.action)?;
        self.scores.push(answer.score.map(|score| if side == Color::Black { score } else { -score }));
        self.apply_rules()?;
        self.adjudicate().map_or(Continue(()), Break)
    }

    fn charge(&mut self, time: Duration) -> ControlFlow<Ruling> {
        let side = self.position.side_to_move();
        let Some(allowance) = self.clocks.allowance(side) else { return Continue(()) };
        self.clocks.charge(side, time);
        let detail = || format!("{time:.1?} with {allowance:.1?} on the clock");
        if time > allowance + millis(self.conditions.time_margin) {
            return self.forfeit(FaultKind::LossOnTime, detail());
        }
        if time > allowance + millis(self.conditions.grace) {
            self.blame(FaultKind::LateMove, detail());
        }
        Continue(())
    }

    fn act(&mut self, action: Action) -> ControlFlow<Ruling> {
        let side = self.position.side_to_move();
        match action {
            Action::Move(mv) => match self.position.play(mv) {
                Ok(_) => Continue(()),
                Err(cause) => self.forfeit(FaultKind::IllegalMove, format!("{mv}: {cause}")),
            },
            Action::Resign => Break((Some(!side), Termination::Resignation)),
            Action::Declare if self.position.can_declare(self.rules.entering_king) => {
                Break((Some(side), Termination::Declaration))
            }
            Action::Declare => self.forfeit(FaultKind::FalseDeclaration, "bestmove win".to_owned()),
            Action::Forfeit => Break((Some(!side), Termination::Forfeit)),
        }
    }

    fn apply_rules(&self) -> ControlFlow<Ruling> {
        let Some(outcome) = self.position.outcome(self.rules) else { return Continue(()) };
        let termination = match outcome {
            Outcome::Checkmate(_) => Termination::Checkmate,
            Outcome::PerpetualCheck(_) => Termination::PerpetualCheck,
            Outcome::Try(_) => Termination::Try,
            Outcome::Repetition => Termination::Repetition,
            Outcome::MoveLimit => Termination::MoveLimit,
            _ => unreachable!("the referee has no name for {outcome:?}"),
        };
        Break((outcome.winner(), termination))
    }

    /// Adjudication: the result that the latest scores show, if there is one.
    fn adjudicate(&self) -> Option<Ruling> {
        let Conditions { win_score, draw_score, draw_from, agreement, trust_mates, .. } = self.conditions;
        let leader = |score: i32| Some(if score > 0 { Color::Black } else { Color::White });
        let last = (*self.scores.last()?)?;
        if trust_mates && last.abs() > Answer::MAX_ESTIMATE {
            return Some((leader(last), Termination::AdjudicatedWin));
        }
        let latest = &self.scores[self.scores.len().checked_sub(agreement.into())?..];
        let agree = |test: &dyn Fn(i32) -> bool| latest.iter().all(|score| score.is_some_and(test));
        if win_score.is_some_and(|win| agree(&|score| score * last.signum() >= win)) {
            return Some((leader(last), Termination::AdjudicatedWin));
        }
        let is_level = draw_score.is_some_and(|draw| agree(&|score| score.abs() <= draw));
        (is_level && self.position.move_number() > draw_from).then_some((None, Termination::AdjudicatedDraw))
    }

    fn blame(&mut self, kind: FaultKind, detail: String) {
        let fault = Fault::new(kind, detail, &self.position);
        self.conduct[self.position.side_to_move().index()].faults.push(fault);
    }

    fn forfeit(&mut self, kind: FaultKind, detail: String) -> ControlFlow<Ruling> {
        self.blame(kind, detail);
        Break((Some(!self.position.side_to_move()), Termination::Forfeit))
    }
}
