//! The engine's public interface: limits, stopping, the clock, determinism and the ends of a game.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Mutex, mpsc};
use std::thread::{self, ThreadId};
use std::time::Duration;

use yomisuji_board::{Change, Cpu, EnteringKingRule, Move, MoveList, Position, Promotions, Rules};
use yomisuji_eval::{Evaluation, Evaluator};
use yomisuji_search::{Bound, Clock, Control, Ending, Engine, Limits, Report, ResourceError, TimeControl};

const MIDDLE_GAME: &str = "ln1g3nl/1r1s1kg2/p1pppp1pp/6p2/1p5P1/2P6/PPSPPPP1P/2G4R1/LN2KGSNL b BSb 21";

fn at(text: &str) -> Position {
    Position::from_usi(text).unwrap()
}

fn engine() -> Engine<Evaluation> {
    Engine::new(Evaluation::default())
}

fn search(text: &str, limits: Limits) -> Report {
    engine().search(&at(text), &limits, &Control::new(), |_| {})
}

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// An evaluator that is also the clock: each node takes a tenth of a millisecond.
#[derive(Clone, Default)]
struct Metered {
    evaluation: Evaluation,
    nodes: Arc<AtomicU64>,
}

impl Evaluator for Metered {
    fn reset(&mut self, position: &Position) {
        self.evaluation.reset(position);
    }

    fn push(&mut self, change: Change) {
        self.nodes.fetch_add(1, Relaxed);
        self.evaluation.push(change);
    }

    fn pop(&mut self) {
        self.evaluation.pop();
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        self.evaluation.evaluate(position)
    }
}

struct Meter(Arc<AtomicU64>);

impl Clock for Meter {
    fn now(&self) -> Duration {
        Duration::from_micros(100 * self.0.load(Relaxed))
    }
}

fn metered() -> (Engine<Metered>, Control) {
    let evaluator = Metered::default();
    let control = Control::with_clock(Meter(evaluator.nodes.clone()));
    (Engine::new(evaluator), control)
}

/// How far past a deadline the metered search may get before it looks at the clock.
const SLACK: Duration = Duration::from_millis(60);

#[test]
fn one_thread_is_deterministic_on_every_kernel_and_after_a_clear() {
    let limits = Limits::default().depth(7).multipv(2);
    let (first, mut engine) = (search(MIDDLE_GAME, limits.clone()), engine());
    for cpu in Cpu::available() {
        engine.search(&Position::startpos(), &limits, &Control::new(), |_| {});
        engine.set_cpu(cpu);
        engine.clear();
        let again = engine.search(&at(MIDDLE_GAME), &limits, &Control::new(), |_| {});
        assert_eq!((again.lines(), again.nodes()), (first.lines(), first.nodes()), "{cpu:?}");
    }
}

#[test]
fn engines_in_one_process_do_not_disturb_each_other() {
    let alone = search(MIDDLE_GAME, Limits::default().depth(7));
    let together = [(); 2].map(|()| thread::spawn(|| search(MIDDLE_GAME, Limits::default().depth(7))));
    for report in together.map(|thread| thread.join().unwrap()) {
        assert_eq!((report.lines(), report.nodes()), (alone.lines(), alone.nodes()));
    }
}

#[test]
fn a_node_limit_is_kept_and_a_soft_one_ends_with_an_iteration() {
    let nodes = search(MIDDLE_GAME, Limits::default().nodes(10_000)).nodes();
    assert!((10_000..10_200).contains(&nodes), "{nodes}");

    let (limits, mut counts) = (Limits::default().soft_nodes(10_000), Vec::new());
    engine().search(&at(MIDDLE_GAME), &limits, &Control::new(), |report| counts.push(report.nodes()));
    assert_eq!(counts.iter().filter(|&&nodes| nodes >= 10_000).count(), 1);
}

#[test]
fn a_search_with_nothing_to_spend_still_has_an_exact_line() {
    let stopped = Control::new();
    stopped.stop();
    let none = Limits::default;
    for (limits, control) in [
        (none(), stopped),
        (none().nodes(0), Control::new()),
        (none().depth(0).multipv(0), Control::new()),
        (none().time(Duration::ZERO), Control::new()),
    ] {
        let report = engine().search(&at(MIDDLE_GAME), &limits, &control, |_| {});
        assert_eq!((report.depth(), report.lines()[0].bound()), (1, Bound::Exact), "{limits:?}");
        assert!(report.best_move().is_some());
    }
}

#[test]
fn another_thread_stops_a_search_that_has_no_limit() {
    let (control, (sender, depths)) = (Control::new(), mpsc::channel());
    let mut engine = engine();
    engine.set_threads(3).unwrap();
    thread::scope(|scope| {
        let searching = scope.spawn(|| {
            engine.search(&at(MIDDLE_GAME), &Limits::default(), &control, |report| {
                sender.send(report.depth()).unwrap()
            })
        });
        depths.iter().find(|&depth| depth == 4);
        control.stop();
        assert!(searching.join().unwrap().depth() >= 4);
    });
}

const HELPERS: usize = 7;

/// Notes each helper that starts a search, and holds it until all of them have.
#[derive(Clone)]
struct RollCall {
    caller: ThreadId,
    seen: Arc<Mutex<HashSet<ThreadId>>>,
    all_here: Arc<Barrier>,
}

impl Evaluator for RollCall {
    fn reset(&mut self, _: &Position) {
        if thread::current().id() != self.caller {
            self.seen.lock().unwrap().insert(thread::current().id());
            self.all_here.wait();
        }
    }

    fn evaluate(&mut self, _: &Position) -> i32 {
        0
    }
}

#[test]
fn the_same_helpers_serve_every_search_and_all_at_once() {
    let roll_call = RollCall {
        caller: thread::current().id(),
        seen: Arc::default(),
        all_here: Arc::new(Barrier::new(HELPERS)),
    };
    let mut engine = Engine::new(roll_call.clone());
    engine.set_threads(HELPERS + 1).unwrap();
    for _ in 0..20 {
        engine.search(&Position::startpos(), &Limits::default().depth(1), &Control::new(), |_| {});
    }
    assert_eq!(roll_call.seen.lock().unwrap().len(), HELPERS);
}

#[test]
fn a_panic_in_the_callback_ends_the_other_threads_and_spares_the_engine() {
    let mut engine = engine();
    engine.set_threads(2).unwrap();
    let mut search = |limits: Limits, panics: bool| {
        let search = || engine.search(&at(MIDDLE_GAME), &limits, &Control::new(), |_| assert!(!panics));
        catch_unwind(AssertUnwindSafe(search)).map(|report| report.depth()).ok()
    };
    assert_eq!(search(Limits::default(), true), None);
    assert_eq!(search(Limits::default().depth(4), false), Some(4));
}

#[test]
fn a_move_time_is_used_to_its_end() {
    let (mut engine, control) = metered();
    let elapsed =
        engine.search(&at(MIDDLE_GAME), &Limits::default().time(ms(2000)), &control, |_| {}).elapsed();
    assert!((ms(2000)..ms(2000) + SLACK).contains(&elapsed), "{elapsed:?}");
}

#[test]
fn a_game_clock_is_spent_in_part_and_never_overrun() {
    for (clock, least, most) in [
        ([60_000, 0, 0], 100, 15_000),
        ([10_000, 1000, 0], 200, 11_000),
        ([0, 1000, 0], 100, 1000),
        ([500, 0, 1000], 900, 1500),
    ] {
        let mut time = TimeControl::default();
        ([time.remaining, time.increment, time.byoyomi], time.delay) = (clock.map(ms), SLACK);
        let (mut engine, control) = metered();
        let elapsed =
            engine.search(&at(MIDDLE_GAME), &Limits::default().time(time), &control, |_| {}).elapsed();
        assert!((ms(least)..ms(most)).contains(&elapsed), "{elapsed:?} of {time:?}");
    }
}

#[test]
fn a_clock_started_during_the_search_runs_from_that_moment() {
    let ((mut engine, control), mut hit) = (metered(), None);
    let report = engine.search(&at(MIDDLE_GAME), &Limits::default(), &control, |report| {
        if report.elapsed() > ms(1000) {
            hit.get_or_insert(report.elapsed());
            control.start_clock(ms(500).into());
        }
    });
    let since_hit = report.elapsed() - hit.unwrap();
    assert!((ms(500)..ms(500) + SLACK).contains(&since_hit), "{since_hit:?}");
}

#[test]
fn there_is_at_most_one_line_for_each_legal_move() {
    let text = "startpos moves 7g7f 3c3d";
    let report = search(text, Limits::default().depth(2).multipv(usize::MAX));
    let heads: Vec<Move> = report.lines().iter().map(|line| line.moves()[0]).collect();
    assert_eq!(heads.len(), at(text).legal_moves().len());
    assert_eq!(HashSet::<&Move>::from_iter(&heads), HashSet::from_iter(&at(text).legal_moves()));
}

#[test]
fn only_the_legal_moves_asked_for_are_searched() {
    let [useless, illegal] = ["8h2b", "1a1b"].map(|text| text.parse::<Move>().unwrap());
    let lines = |moves: &[Move]| {
        let report =
            search("startpos moves 7g7f 3c3d", Limits::default().depth(3).multipv(2).searchmoves(moves));
        Vec::from_iter(report.lines().iter().map(|line| line.moves()[0]))
    };
    assert_eq!(lines(&[illegal, useless]), [useless]);
    assert_eq!(lines(&[illegal]).len(), 2, "with no legal move asked for, all count");
}

#[test]
fn a_promotion_is_declined_only_to_win() {
    for depth in [6, 12] {
        let mate = search("5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1", Limits::default().depth(depth));
        assert_eq!(mate.best_move().unwrap().to_string(), "4a2c");
        assert_eq!(mate.lines()[0].score().mate_plies(), Some(5));
    }

    // This rook is taken whether it promotes or not.
    let position = "+Bn1k2gn1/2b1g2sl/psp1p2p1/1p1p1PP1p/2P3pP1/5pr1P/PP1PP4/2G1G4/LNS2KSNL w RL 70";
    let mut sensible = MoveList::new();
    at(position).generate_all(&mut sensible, Promotions::Sensible);
    let report = search(position, Limits::default().depth(4).multipv(sensible.len()));
    let heads = Vec::from_iter(report.lines().iter().map(|line| line.moves()[0].to_string()));
    assert!(heads.contains(&"3f3i+".into()) && !heads.contains(&"3f3i".into()), "{heads:?}");
}

#[test]
fn each_end_of_a_game_is_seen_and_named() {
    let (usual, mut by_try, mut short) = (Rules::default(), Rules::default(), Rules::default());
    (by_try.entering_king, short.max_moves) = (EnteringKingRule::Try, Some(320));
    let cycle = "2e1e 1a2a 1e2e 2a1a";
    let before_fourth = format!("8k/9/9/9/7R1/9/9/9/K8 b - 1 moves {cycle} {cycle} 2e1e 1a2a 1e2e");
    for (text, rules, ending, score, plies) in [
        ("4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1", usual, Ending::Mate, "mate -0", 0),
        ("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1", usual, Ending::Mate, "mate 3", 3),
        ("4k4/9/4P4/9/9/9/9/9/4K4 b G 320", short, Ending::Mate, "mate 1", 1),
        ("4k4/9/9/9/9/9/9/9/4K4 b R 319", short, Ending::MoveLimit, "cp 0", 2),
        ("K+R+B+P+P+P+P+P+P/+P+P7/9/9/9/9/9/9/8k b RB 1", usual, Ending::Declaration, "mate 1", 0),
        ("K+R+B+P+P+P+P+P+P/+P+P7/9/9/9/9/9/9/8k w RB 1", usual, Ending::Declaration, "mate -2", 1),
        ("9/9/4K4/9/9/9/9/9/k8 b - 1", by_try, Ending::Try, "mate 3", 3),
        (&*before_fourth, usual, Ending::PerpetualCheck, "mate 1", 1),
        ("8k/9/9/9/4R4/9/9/9/K8 b 2G 1 moves 9i9h 1a1b 9h9i", usual, Ending::Repetition, "cp 0", 1),
    ] {
        let report = search(text, Limits::default().depth(12).rules(rules));
        let line = &report.lines()[0];
        assert_eq!(
            (line.ending(), &*line.score().to_string(), line.moves().len()),
            (Some(ending), score, plies),
            "{text}"
        );
    }
}

#[test]
fn checks_before_the_root_do_not_make_a_perpetual_check() {
    let report =
        search("7k1/9/6P2/9/9/9/9/9/K6R1 w G 1 moves 2a1a 2i1i 1a2a 1i2i", Limits::default().depth(8));
    let line = &report.lines()[0];
    assert_eq!((line.score().mate_plies(), line.ending()), (Some(-4), Some(Ending::Mate)));
    assert_eq!(report.best_move(), "2a1b".parse().ok());
}

#[test]
fn the_built_in_network_turns_a_won_entering_king_position_into_a_declaration() {
    for text in [
        "1K1+B5/1+PG6/+P+Pp+R5/2g2P3/1s2L1l2/p2P1slNP/g+p+p6/2+p6/1k6+b b RS2N5Pgsnl2p 1",
        "4K+B2+R/4+PG3/1l1+P+P4/1gpPS2p1/2S2pN1p/1P6s/2+p+p+p1+b2/2gk5/9 b R2NL5Pgsn2lp 1",
        "5+BK2/4+RG1+P1/4p+P+P2/1S1nP3n/1nll2SP1/1l3S3/1g+p+p1+b3/1+pk6/9 b RGL6Pgsn3p 1",
    ] {
        let (mut engine, mut position) = (engine(), at(text));
        let winner = position.side_to_move();
        while let Some(mv) =
            engine.search(&position, &Limits::default().nodes(3000), &Control::new(), |_| {}).best_move()
        {
            position.make(mv);
            assert!(position.move_number() < 120, "{}", position.to_usi());
        }
        assert!(
            position.side_to_move() == winner && position.can_declare(EnteringKingRule::default()),
            "{}",
            position.to_usi()
        );
    }
}

#[test]
fn a_search_with_no_limit_ends_once_a_mate_is_settled() {
    assert_eq!(
        search("4k4/9/4P4/9/9/9/9/9/4K4 b G 1", Limits::default()).lines()[0].score().mate_plies(),
        Some(1)
    );
}

#[test]
fn instability_is_counted_as_it_happens() {
    let (mut changes, mut researches) = (0, 0);
    // Any one search may happen to be steady.
    for text in [
        MIDDLE_GAME,
        "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
        "l+R1gk3l/5s1g1/2ps2np1/p2p4p/6p2/P1P5P/1PNPP1G2/+bSGK3+b1/5R1+lL b 2Ns6p 89",
        "lr5nl/6k2/6bpp/p1p1S1R2/1P1np2P1/P1P1P3P/3K5/1S3G3/LN5NL b 2G6Pbg2sp 95",
    ] {
        let mut reports: Vec<Report> = Vec::new();
        let (limits, frozen) = (Limits::default().depth(11), Control::with_clock(Meter(Arc::default())));
        let last = engine().search(&at(text), &limits, &frozen, |report| reports.push(report.clone()));
        for pair in reports.windows(2) {
            let (before, after) = (pair[0].instability(), pair[1].instability());
            if pair[0].best_move() == pair[1].best_move() {
                assert_eq!(after.stable_iterations, before.stable_iterations + 1);
            } else {
                assert_eq!(after.stable_iterations, 0);
                assert!(after.best_move_changes > before.best_move_changes);
            }
        }
        let total = last.instability();
        assert!(total.failed_fail_highs <= total.researches);
        (changes, researches) = (changes + total.best_move_changes, researches + total.researches);
    }
    assert!(changes > 0 && researches > 0, "{changes} changes and {researches} re-searches");
}

#[test]
fn a_refused_size_leaves_the_engine_as_it_was() {
    let mut engine = engine();
    assert_eq!(engine.set_threads(0), Err(ResourceError::Threads));
    assert_eq!(engine.set_threads(1025), Err(ResourceError::Threads));
    assert_eq!(engine.set_table_size(0), Err(ResourceError::EmptyTable));
    assert_eq!(engine.set_table_size(1 << 40), Err(ResourceError::Memory(1 << 40)));
    let report = engine.search(&at(MIDDLE_GAME), &Limits::default().depth(6), &Control::new(), |_| {});
    assert_eq!(report.nodes(), search(MIDDLE_GAME, Limits::default().depth(6)).nodes());
}
