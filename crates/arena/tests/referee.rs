//! Games and matches between contestants in this process.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::Duration;

use yomisuji_arena::{
    Action, Answer, Conditions, Contestant, Entrant, FaultKind, Limit, MatchSettings, PlayedGame,
    Termination, Turn, play_game, play_match, read_match, self_play,
};
use yomisuji_board::{Color, Position};
use yomisuji_player::Player;

struct Scripted<F>(F);

impl<F: FnMut(&Position) -> Answer + Send> Contestant for Scripted<F> {
    fn think(&mut self, turn: &Turn) -> Answer {
        self.0(turn.position())
    }
}

fn first_move(position: &Position) -> Answer {
    Answer::new(Action::Move(position.legal_moves()[0]))
}

fn alone(script: impl FnMut(&Position) -> Answer + Send, change: impl FnOnce(&mut Conditions)) -> PlayedGame {
    let mut conditions = Conditions::default();
    conditions.max_moves = 8;
    change(&mut conditions);
    self_play(&mut Scripted(script), Limit::Depth(1), &Position::startpos(), conditions).unwrap()
}

fn kinds(game: &PlayedGame) -> [Vec<FaultKind>; 2] {
    Color::ALL.map(|color| game.faults(color).iter().map(|fault| fault.kind).collect())
}

#[test]
fn white_declares_with_the_credit_of_a_handicap() {
    // White has the points for a declaration only if the rook and the bishop that it gave up count.
    let game = Position::from_usi(include_str!("handicap.usi").trim()).unwrap();
    let diagram = Position::from_sfen(&game.to_sfen()).unwrap();
    for (opening, termination) in [(game, Termination::Declaration), (diagram, Termination::Forfeit)] {
        let mut declarer = Scripted(|_: &Position| Answer::new(Action::Declare));
        let game = self_play(&mut declarer, Limit::Depth(1), &opening, Conditions::default()).unwrap();
        assert_eq!(game.termination, termination);
    }
}

#[test]
fn a_slow_contestant_loses_on_time() {
    let mut slow = Scripted(|position: &Position| {
        thread::sleep(Duration::from_millis(5));
        first_move(position)
    });
    let mut conditions = Conditions::default();
    conditions.time_margin = 0;
    let limits = [Limit::Depth(1), Limit::Byoyomi { time: 0, byoyomi: 1 }];
    let game =
        play_game([&mut Scripted(first_move), &mut slow], limits, &Position::startpos(), conditions).unwrap();
    assert_eq!((game.winner, kinds(&game)), (Some(Color::Black), [vec![], vec![FaultKind::LossOnTime]]));
}

#[test]
fn scores_end_a_game_only_as_the_conditions_say() {
    let white_leads = |lead: i32| {
        move |at: &Position| {
            first_move(at).score(if at.side_to_move() == Color::White { lead } else { -lead })
        }
    };
    assert_eq!(alone(white_leads(Answer::MATE), |_| {}).termination, Termination::MoveLimit);

    let game = alone(white_leads(Answer::MATE), |conditions| conditions.trust_mates = true);
    assert_eq!((game.winner, &game.scores[..]), (Some(Color::White), &[Some(-Answer::MATE)][..]));

    let game = alone(white_leads(500), |conditions| conditions.win_score = Some(500));
    assert_eq!(
        (game.winner, game.termination, game.scores.len()),
        (Some(Color::White), Termination::AdjudicatedWin, 6)
    );
}

fn entrant(name: &str, script: fn(&Position) -> Answer) -> Entrant {
    Entrant::new(name, Limit::Nodes(1), move || Ok(Scripted(script)))
}

#[test]
fn a_match_resumes_from_its_record_under_the_same_names() {
    let folder = tempfile::tempdir().unwrap();
    let (sound, wrong) = (entrant("sound", first_move), entrant("wrong", |_| Answer::new(Action::Declare)));
    let mut settings = MatchSettings::default();
    (settings.run.games, settings.run.jobs, settings.run.record) = (4, 2, Some(folder.path().join("record")));
    play_match([&sound, &wrong], &settings, |_| {}).unwrap();

    settings.run.games = 10;
    let mut seen = Vec::new();
    play_match([&sound, &wrong], &settings, |at| seen.push((at.games(), at.faults().count()))).unwrap();
    assert_eq!(seen, [(4, 0), (6, 2), (8, 2), (10, 2)]);

    let summary = read_match(&folder.path().join("record"), None).unwrap();
    assert_eq!(summary.wins_draws_losses(), [10, 0, 0]);
    assert!(summary.to_string().starts_with("A: sound nodes=1\n"));

    let refusal = play_match([&sound, &sound], &settings, |_| {}).unwrap_err().to_string();
    assert!(refusal.contains(r#"setup.b.name was "wrong""#), "{refusal}");
}

#[test]
fn a_contestant_that_panics_does_not_hang_the_match() {
    let (sound, broken) = (entrant("sound", first_move), entrant("broken", |_| panic!("as it should")));
    let mut settings = MatchSettings::default();
    settings.run.jobs = 2;
    assert!(catch_unwind(AssertUnwindSafe(|| play_match([&sound, &broken], &settings, |_| {}))).is_err());
}

#[test]
fn our_own_player_mates_under_every_kind_of_limit() {
    let (mut player, opening) =
        (Player::default(), Position::from_sfen("4k4/9/4P4/9/9/9/9/9/4K4 b G 1").unwrap());
    for limit in ["nodes=100", "depth=2", "byoyomi=200", "time=5000,inc=100"] {
        let mut conditions = Conditions::default();
        conditions.time_margin = 60_000;
        let game = self_play(&mut player, limit.parse().unwrap(), &opening, conditions).unwrap();
        assert_eq!(
            (game.termination, &game.scores[..]),
            (Termination::Checkmate, &[Some(Answer::MATE)][..]),
            "{limit}"
        );
    }
}
