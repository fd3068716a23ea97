//! Measures the skill levels against each other: `levels GAMES WEAKER:STRONGER...`.
//!
//! The games are seeded and limited by nodes, so the result is the same on any machine.

use std::error::Error;

use yomisuji_board::{Color, Position, Rules};
use yomisuji_player::{Action, Handle, Player, Request, SkillLevel};

/// What level 20 searches for each move. No lower level is held back by it.
const NODES: u64 = 100_000;
const MAX_MOVES: u32 = 320;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let games: u64 = arguments.next().map_or(Ok(40), |text| text.parse())?;
    let mut pairs = Vec::from_iter(arguments);
    if pairs.is_empty() {
        pairs.extend((0..=14).map(|level| format!("{level}:{}", level + 6)));
    }
    for pair in pairs {
        let (weaker, stronger) = pair.split_once(':').ok_or("expected WEAKER:STRONGER")?;
        let mut players = [player(stronger)?, player(weaker)?];
        let winners = Vec::from_iter((0..games).map(|game| play(&mut players, game)));
        let [wins, losses] =
            [0, 1].map(|player| winners.iter().filter(|&&winner| winner == Some(player)).count());
        let score = 0.5 + (wins as f64 - losses as f64) / (2 * games) as f64;
        let elo = 400.0 * (score / (1.0 - score)).log10();
        println!(
            "{stronger} against {weaker}: {wins} wins and {losses} losses in {games} games, {elo:+.0} Elo"
        );
    }
    Ok(())
}

fn player(level: &str) -> Result<Player, Box<dyn Error>> {
    let mut player = Player::default();
    player.settings_mut().skill = SkillLevel::new(level.parse()?).ok_or("a level is from 0 to 20")?;
    player.settings_mut().varied_openings = true;
    Ok(player)
}

/// Which of the two wins. They take Black in turn.
fn play(players: &mut [Player; 2], game: u64) -> Option<usize> {
    for (place, player) in (0..).zip(players.iter_mut()) {
        player.new_game();
        player.seed(2 * game + place);
    }
    let place = |side: Color| (side.index() + game as usize) % 2;
    let (mut position, mut rules) = (Position::startpos(), Rules::default());
    rules.max_moves = Some(MAX_MOVES);
    loop {
        if let Some(outcome) = position.outcome(rules) {
            return outcome.winner().map(place);
        }
        let (side, request) = (position.side_to_move(), Request::default().nodes(NODES));
        match players[place(side)].choose(&position, &request, &Handle::new(), |_| {}).action() {
            Action::Move { best, .. } => _ = position.make(best),
            Action::Resign => return Some(place(!side)),
            Action::Declare => return Some(place(side)),
        }
    }
}
