//! The player from outside: mates, levels, openings, the clock and the ends of a game.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use yomisuji_board::{Color, EnteringKingRule, Move, PieceKind, Position, Square};
use yomisuji_eval::Evaluation;
use yomisuji_mate::{Limits, Solver};
use yomisuji_player::{Action, Decision, Handle, Player, Request, SkillLevel, Source, Starts, TimeControl};
use yomisuji_search::Clock;

/// Black mates by giving up the rook, which a search passes over for millions of nodes.
const DEEP_MATE: &str = "lr5nl/6k2/6bpp/p1p1S1R2/1P1np2P1/P1P1P3P/3K5/1S3G3/LN5NL b 2G6Pbg2sp 95";

fn position(text: &str) -> Position {
    Position::from_usi(text).unwrap()
}

/// The decision, which must be what was last reported.
fn choose(player: &mut Player, position: &Position, request: Request) -> Decision {
    let mut last = Vec::new();
    let decision =
        player.choose(position, &request, &Handle::new(), |analysis| last = analysis.lines().to_vec());
    assert_eq!(last, decision.analysis().lines());
    decision
}

fn played(decision: &Decision) -> Move {
    let Action::Move { best, .. } = decision.action() else { panic!("{decision:?}") };
    assert_eq!(decision.line().moves()[0], best);
    best
}

fn assert_whole_mate(position: &Position, decision: &Decision) {
    let (mut end, line) = (position.clone(), decision.line());
    assert!(line.moves().iter().all(|&mv| end.play(mv).is_ok()) && end.is_checkmate(), "{line:?}");
    assert_eq!(line.mate_plies().map(|plies| plies.unsigned_abs() as usize), Some(line.moves().len()));
}

fn at_level(level: u8, seed: u64) -> Player {
    let mut player = Player::default();
    player.settings_mut().skill = SkillLevel::new(level).unwrap();
    player.seed(seed);
    player
}

fn self_play(player: &mut Player, plies: u32) -> Position {
    let mut position = Position::startpos();
    while position.move_number() <= plies {
        position.play(played(&choose(player, &position, Request::default()))).unwrap();
    }
    position
}

#[test]
fn it_plays_the_solvers_mate_to_the_end() {
    let (mut player, mut position) = (Player::default(), position(DEEP_MATE));
    let first = choose(&mut player, &position, Request::default().nodes(240_000).depth(3));
    assert_eq!((played(&first).to_string(), first.line().source()), ("3d3c+".to_owned(), Source::Solver));
    position.make(played(&first));
    while let Some(&reply) = position.legal_moves().last() {
        position.make(reply);
        // Far too few nodes to find it, had it not been proved already.
        let decision = choose(&mut player, &position, Request::default().nodes(20_000).depth(1));
        assert_whole_mate(&position, &decision);
        position.make(played(&decision));
    }
}

#[test]
fn the_solver_claims_no_mate_that_the_rules_or_the_request_forbid() {
    let (mut player, position) = (Player::default(), position(DEEP_MATE));
    let request = Request::default().nodes(240_000).depth(2);
    let other = choose(&mut player, &position, request.clone().searchmoves(&["9i9h".parse().unwrap()]));
    assert_eq!(played(&other).to_string(), "9i9h");
    player.settings_mut().rules.max_moves = Some(98);
    assert_ne!(choose(&mut player, &position, request).line().source(), Source::Solver);
}

#[test]
fn it_turns_from_a_move_that_allows_a_mate() {
    // Taking the bishop allows a mate in three, which one ply does not show.
    let mut player = Player::new(Evaluation::handwritten());
    let mut solver = Solver::new(1).unwrap();
    let threatened = position("8k/7p1/9/b8/P8/9/5s2p/9/7K1 b 2g 1");
    let mut is_safe = |mv: Move| {
        solver
            .solve(
                &threatened.after(&[mv]),
                &Limits::default().nodes(2000).shortening(0),
                &AtomicBool::new(false),
                |_| {},
            )
            .mate()
            .is_none()
    };
    let (safe, fatal): (Vec<Move>, Vec<Move>) = threatened.legal_moves().iter().partition(|&&mv| is_safe(mv));
    let greedy = yomisuji_search::Engine::new(Evaluation::handwritten())
        .search(&threatened, &yomisuji_search::Limits::default().depth(1), &Default::default(), |_| {})
        .best_move();
    assert!(fatal.contains(&greedy.unwrap()));
    assert!(safe.contains(&played(&choose(&mut player, &threatened, Request::default().depth(1)))));

    let lost = choose(&mut player, &threatened, Request::default().depth(1).searchmoves(&fatal));
    assert_whole_mate(&threatened, &lost);
    assert!(lost.line().mate_plies() < Some(0));
}

#[test]
fn a_result_by_nodes_is_repeatable() {
    let (mut player, position) = (Player::default(), position(&DEEP_MATE.replace(" b ", " w ")));
    let [first, second] = [(); 2].map(|()| {
        player.new_game();
        let decision = choose(&mut player, &position, Request::default().nodes(20_000));
        (decision.line().clone(), decision.analysis().nodes())
    });
    assert_eq!(first, second);
}

/// It advances by a millisecond each time that it is read.
struct Ticking(Arc<AtomicU64>);

impl Clock for Ticking {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.fetch_add(1, Relaxed))
    }
}

#[test]
fn the_worst_delay_is_never_spent() {
    let mut time = TimeControl::from(Duration::from_millis(200));
    (time.delay, time.worst_delay) = (Duration::from_millis(10), Duration::from_millis(120));
    let ticks = Arc::new(AtomicU64::new(0));
    let handle = Handle::with_clock(Ticking(ticks.clone()));
    Player::default().choose(&Position::startpos(), &Request::default().time(time), &handle, |_| {});
    assert!((70..100).contains(&ticks.load(Relaxed)), "{ticks:?}");
}

#[test]
fn the_minimum_time_holds_on_a_long_clock() {
    let (mut time, ticks) = (TimeControl::default(), Arc::new(AtomicU64::new(0)));
    (time.remaining, time.minimum, time.slow_mover) =
        (Duration::from_secs(720), Duration::from_millis(300), 1);
    let handle = Handle::with_clock(Ticking(ticks.clone()));
    Player::default().choose(&Position::startpos(), &Request::default().time(time), &handle, |_| {});
    assert!(ticks.load(Relaxed) >= 300, "{ticks:?}");
}

#[test]
fn the_solvers_own_time_is_not_taken_from_the_search() {
    let microcosmos =
        "g1+P1k1+P+P+L/1p3P3/+R+p2pp1pl/1NNsg+p2+R/+b+nL+P1+p3/1P3ssP1/2P1+Ps2N/4+P1P1L/+B5G1g b - 1";
    let time = Duration::from_millis(100);
    let request = Request::default().time(time).solver_limits(Limits::default().time(time));
    let decision = choose(&mut Player::default(), &position(microcosmos), request);
    assert!(decision.analysis().elapsed() > time * 3 / 2, "{decision:?}");
}

#[test]
fn a_level_is_the_same_whatever_the_threads_and_the_table() {
    let mut other = at_level(4, 9);
    other.analyser_mut().set_threads(2).unwrap();
    other.analyser_mut().set_table_size(1).unwrap();
    assert_eq!(self_play(&mut at_level(4, 9), 44).to_usi(), self_play(&mut other, 44).to_usi());
}

#[test]
fn the_lowest_level_varies_but_takes_a_rook_and_a_mate() {
    let mut player = at_level(0, 1);
    let mut choices = |text: &str| {
        BTreeSet::from_iter(
            (0..20).map(|_| played(&choose(&mut player, &position(text), Request::default())).to_string()),
        )
    };
    assert!(choices("lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 60").len() > 4);
    assert_eq!(
        choices("lnsgkgsnl/7b1/ppppppppp/9/9/4r4/PPPPPPPPP/1B5R1/LNSGKGSNL b - 60"),
        ["5g5f".to_owned()].into()
    );
    assert_eq!(choices("4k4/9/4P4/9/9/9/9/9/4K4 b G 1"), ["G*5b".to_owned()].into());
}

#[test]
fn games_open_in_many_ways_with_both_kinds_of_rook() {
    let mut player = at_level(10, 0);
    let games = Vec::from_iter((0..10).map(|_| {
        player.new_game();
        self_play(&mut player, 12)
    }));
    assert!(BTreeSet::from_iter(games.iter().map(Position::key)).len() >= 8);
    for side in Color::ALL {
        let is_ranging = |game: &Position| {
            let is_rook = |&square: &Square| {
                game.piece_at(square).is_some_and(|it| (it.color(), it.kind()) == (side, PieceKind::Rook))
            };
            Square::all().filter(is_rook).any(|square| square.seen_by(side).file() >= 5)
        };
        assert_eq!(BTreeSet::from_iter(games.iter().map(is_ranging)).len(), 2, "{side}");
    }
}

#[test]
fn analysis_is_at_full_strength_and_never_resigns_early() {
    let (mut player, behind) =
        (at_level(0, 1), position("lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/9/LNSGKGSNL b rb 1"));
    player.settings_mut().resign_value = Some(300);
    assert_eq!(choose(&mut player, &behind, Request::default()).action(), Action::Resign);
    let analysis = choose(&mut player, &behind, Request::default().analysis().depth(5));
    assert!(matches!(analysis.action(), Action::Move { .. }) && analysis.line().depth() == 5);
}

#[test]
fn a_handicaps_pieces_count_only_in_a_game_that_began_with_one() {
    let mut player = Player::default();
    let rule = |player: &Player, text| player.settings().rules_for(&position(text)).entering_king;
    let two_pieces = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 moves 5a4b";
    assert_eq!(rule(&player, two_pieces), EnteringKingRule::Points27Handicap);
    assert_eq!(rule(&player, "startpos"), EnteringKingRule::Points27);

    // White has 17 points, and would have 27 with the rook and the bishop.
    let entered = position("K8/9/9/9/9/9/9/+p+p7/k+p+p+p+p+p+p+p+p w RB4G4S4N4L1P7p 1");
    assert!(player.settings().lacks_credit_to_declare(&entered));
    assert_ne!(choose(&mut player, &entered, Request::default().depth(1)).action(), Action::Declare);
    player.settings_mut().rules.entering_king = EnteringKingRule::Points27Handicap;
    assert_eq!(choose(&mut player, &entered, Request::default().depth(1)).action(), Action::Declare);
}

#[test]
fn starts_follow_their_seed_and_their_roots() {
    let root = position("startpos moves 1g1f 1c1d 9g9f 9c9d");
    let starts = |seed| {
        Vec::from_iter(
            Starts::new(Player::default(), seed).from_roots(vec![root.clone()]).take(2).map(|it| it.to_usi()),
        )
    };
    let first = starts(1);
    assert!(first == starts(1) && first != starts(2) && first[0] != first[1]);
    assert!(first.iter().all(|start| start.starts_with(&root.to_usi())));
}

#[test]
fn a_level_plays_the_same_game_with_any_evaluation() {
    let mut other = at_level(3, 7);
    other.set_evaluation(Evaluation::handwritten());
    assert_eq!(self_play(&mut other, 12).to_usi(), self_play(&mut at_level(3, 7), 12).to_usi());
}
