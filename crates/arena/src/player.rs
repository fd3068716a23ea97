//! Yomisuji's own player as a contestant.

use yomisuji_board::Position;
use yomisuji_player::{Handle, Player, Request, TimeControl};

use crate::clock::{Limit, millis};
use crate::contestant::{Action, Answer, Contestant, Turn};
use crate::error::Result;

/// The player takes the referee's rules in place of its own, and keeps its other settings.
impl Contestant for Player {
    fn think(&mut self, turn: &Turn) -> Answer {
        let decision = self.choose(turn.position, &request(turn).rules(turn.rules), &Handle::new(), |_| {});
        let action = match decision.action() {
            yomisuji_player::Action::Move { best, .. } => Action::Move(best),
            yomisuji_player::Action::Resign => Action::Resign,
            yomisuji_player::Action::Declare => Action::Declare,
        };
        let line = decision.line();
        let mate = line.mate_plies().map(|plies| if plies > 0 { Answer::MATE } else { -Answer::MATE });
        let answer = Answer::new(action).depth(line.depth().into()).nodes(decision.analysis().nodes());
        mate.or(line.centipawns()).map_or(answer, |score| answer.score(score))
    }

    fn new_game(&mut self, _: &Position) -> Result<()> {
        Player::new_game(self);
        Ok(())
    }
}

fn request(&Turn { position, clocks, .. }: &Turn) -> Request {
    let (side, mut time) = (position.side_to_move(), TimeControl::default());
    (time.remaining, time.increment) = (clocks.remaining(side), clocks.increment(side));
    match clocks.limit(side) {
        Limit::Nodes(nodes) => return Request::default().nodes(nodes.into()),
        Limit::Depth(depth) => return Request::default().depth(depth),
        Limit::Byoyomi { byoyomi, .. } => time.byoyomi = millis(byoyomi),
        Limit::Increment { .. } => {}
    }
    Request::default().time(time)
}
