//! The referee of one game.

use std::ops::ControlFlow::{self, Break, Continue};
use std::thread;

use anyhow::Result;
use yomisuji_board::{Color, Outcome, Position};

use super::clock::{Clocks, millis};
use super::player::{Board, Player, Reply};
use super::record::{Ending, FaultKind, Game, Seat};
use super::setup::Conditions;
use crate::peer::Setting;

/// The winner, if any, and how the game ended.
type Verdict = (Option<Color>, Ending);

/// Plays a game. The players and their options are A's, then B's.
pub fn play(
    players: &mut [Player; 2],
    options: &[Vec<Setting>; 2],
    black: Seat,
    opening: &Position,
    conditions: Conditions,
) -> Result<Game> {
    let seats = if black == Seat::A { [Seat::A, Seat::B] } else { [Seat::B, Seat::A] };
    // Side by side, because some engines sleep before they answer `isready`.
    let [a, b] = players;
    thread::scope(|scope| {
        let first = scope.spawn(|| a.begin(&options[0], opening));
        b.begin(&options[1], opening).and(first.join().expect("no player panics"))
    })?;
    let clocks = Clocks::new(seats.map(|seat| players[seat as usize].limit()));
    let mut referee = Referee { board: Board::new(opening.clone()), clocks, scores: Vec::new(), conditions };
    let (winner, ending) = loop {
        let mover = seats[referee.board.position.side_to_move().index()];
        if let Break(verdict) = referee.turn(&mut players[mover as usize]) {
            break verdict;
        }
    };
    let winner = winner.map(|color| seats[color.index()]);
    let conduct = Seat::BOTH.map(|seat| {
        let result = winner.map_or("draw", |winner| if winner == seat { "win" } else { "lose" });
        players[seat as usize].finish(result, &referee.board.position)
    });
    Ok(Game { black, winner, ending, position: referee.board.text, scores: referee.scores, conduct })
}

struct Referee {
    board: Board,
    clocks: Clocks,
    /// From Black's side.
    scores: Vec<Option<i32>>,
    conditions: Conditions,
}

impl Referee {
    fn turn(&mut self, player: &mut Player) -> ControlFlow<Verdict> {
        let side = self.board.position.side_to_move();
        // An opening that is longer than the move limit ends here.
        self.apply_rules()?;
        let Ok(reply) = player.think(&mut self.board, &self.clocks) else {
            return Break((Some(!side), Ending::Forfeit));
        };
        self.charge(player, &reply)?;
        self.make_move(player, &reply.best_move)?;
        self.scores.push(reply.score.map(|score| if side == Color::Black { score } else { -score }));
        self.apply_rules()?;
        if let Some(verdict) = adjudicate(&self.scores, self.board.position.move_number(), &self.conditions) {
            return Break(verdict);
        }
        if let Some(ponder_move) = &reply.ponder_move {
            player.expect(ponder_move, &mut self.board, &self.clocks);
        }
        Continue(())
    }

    fn charge(&mut self, player: &mut Player, reply: &Reply) -> ControlFlow<Verdict> {
        let side = self.board.position.side_to_move();
        let Some(allowance) = self.clocks.allowance(side) else { return Continue(()) };
        self.clocks.charge(side, reply.time);
        let detail = || format!("{:.1?} with {allowance:.1?} on the clock", reply.time);
        if reply.time > allowance + millis(self.conditions.forfeit) {
            return self.forfeit(player, FaultKind::LossOnTime, detail());
        }
        if reply.time > allowance + millis(self.conditions.grace) {
            player.blame(FaultKind::LateMove, detail(), &self.board.position);
        }
        Continue(())
    }

    fn make_move(&mut self, player: &mut Player, text: &str) -> ControlFlow<Verdict> {
        let side = self.board.position.side_to_move();
        match text {
            "resign" => Break((Some(!side), Ending::Resignation)),
            "win" if self.board.position.can_declare(self.conditions.rules().entering_king) => {
                Break((Some(side), Ending::Declaration))
            }
            "win" => self.forfeit(player, FaultKind::FalseDeclaration, "bestmove win".to_owned()),
            _ => match self.board.play(text) {
                Ok(_) => Continue(()),
                Err(cause) => self.forfeit(player, FaultKind::IllegalMove, format!("{text}: {cause}")),
            },
        }
    }

    fn apply_rules(&self) -> ControlFlow<Verdict> {
        let Some(outcome) = self.board.position.outcome(self.conditions.rules()) else { return Continue(()) };
        let ending = match outcome {
            Outcome::Checkmate(_) => Ending::Checkmate,
            Outcome::PerpetualCheck(_) => Ending::PerpetualCheck,
            Outcome::Try(_) => Ending::Try,
            Outcome::Repetition => Ending::Repetition,
            Outcome::MoveLimit => Ending::MoveLimit,
            _ => unreachable!("the referee has no name for {outcome:?}"),
        };
        Break((outcome.winner(), ending))
    }

    fn forfeit(&self, player: &mut Player, kind: FaultKind, detail: String) -> ControlFlow<Verdict> {
        player.blame(kind, detail, &self.board.position);
        Break((Some(!self.board.position.side_to_move()), Ending::Forfeit))
    }
}

/// The result on which the latest scores of both engines agree, if there is one.
fn adjudicate(scores: &[Option<i32>], next_move: u32, conditions: &Conditions) -> Option<Verdict> {
    let latest = &scores[scores.len().checked_sub(conditions.agreement.into())?..];
    let agree = |threshold: Option<i32>, test: fn(i32, i32) -> bool| {
        latest
            .iter()
            .all(|score| score.zip(threshold).is_some_and(|(score, threshold)| test(score, threshold)))
    };
    if agree(conditions.win_score, |score, win| score >= win) {
        Some((Some(Color::Black), Ending::AdjudicatedWin))
    } else if agree(conditions.win_score, |score, win| score <= -win) {
        Some((Some(Color::White), Ending::AdjudicatedWin))
    } else if next_move > conditions.draw_from
        && agree(conditions.draw_score, |score, draw| score.abs() <= draw)
    {
        Some((None, Ending::AdjudicatedDraw))
    } else {
        None
    }
}
