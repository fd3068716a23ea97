//! The PV promise, checked from outside. `cargo xtask promise` runs the same trials at length.

mod replay;
mod trial;

use yomisuji_board::Position;
use yomisuji_eval::{Evaluation, Evaluator};
use yomisuji_search::{Bound, Control, Engine, Limits};

use self::replay::Replay;
use self::trial::{Effort, Tally};

/// An evaluation with no sense in it, which makes every search unstable.
#[derive(Clone)]
struct Noise(u64);

impl Evaluator for Noise {
    fn evaluate(&mut self, position: &Position) -> i32 {
        ((position.key() >> 20) % (2 * self.0 + 1)) as i32 - self.0 as i32
    }
}

fn trials(seeds: std::ops::Range<u64>, evaluator: &(impl Evaluator + Clone)) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        trial::run(seed, evaluator, Effort { searches: 16, nodes: 4000 }, &mut tally)
            .unwrap_or_else(|fault| panic!("{fault}"));
    }
    tally
}

#[test]
fn every_line_can_be_replayed_however_it_ends() {
    let tally = trials(0..60, &Evaluation::default());
    assert!(tally.searches == 60 * 16 && tally.exact() > 5000 && tally.bounds > 0);
    assert!(tally.depths.keys().any(|&depth| depth >= 8));
    for ending in ["Quiet", "Mate", "Repetition", "PerpetualCheck", "Declaration", "Try", "MoveLimit"] {
        assert!(tally.endings.contains_key(ending), "no {ending} among {:?}", tally.endings);
    }
}

#[test]
fn the_promise_holds_for_any_evaluator() {
    for (first, amplitude) in [(100, 0), (200, 300), (300, 30_000)] {
        assert!(trials(first..first + 12, &Noise(amplitude)).exact() > 500);
    }
}

#[test]
fn a_search_stopped_at_any_node_reports_only_finished_lines() {
    let position = Position::from_usi("7nk/7s1/7pp/9/7R1/9/PP7/1S5r1/KN7 b - 81").unwrap();
    let (game, mut engine) = (Replay::new(&position), Engine::new(Evaluation::default()));
    for lines in [1, 3] {
        let mut search = |nodes: u64| {
            let (limits, mut reported) = (Limits::default().multipv(lines).nodes(nodes), Vec::new());
            engine.clear();
            engine
                .search(&position, &limits, &Control::new(), |report| reported.push(report.lines().to_vec()));
            reported
        };
        let whole = search(2000);
        for nodes in (0..300).chain((300..2000).step_by(23)) {
            let mut reported = search(nodes);
            let result = reported.pop().unwrap();
            assert_eq!(reported, whole[..reported.len()], "{nodes} nodes");
            for line in result {
                assert_eq!(game.check(&line, Default::default(), &mut Evaluation::default()), Ok(()));
                assert_ne!(line.bound(), Bound::Upper);
            }
        }
    }
}

#[test]
fn both_judges_refuse_the_line_of_another_position() {
    let at = |sfen: &str| Position::from_usi(sfen).unwrap();
    let (limits, rules) = (Limits::default().depth(3), Default::default());
    for (searched, other) in [
        ("4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "4k4/9/4P4/9/9/9/9/9/4K4 b S 1"),
        ("4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "4k4/9/9/4P4/9/9/9/9/4K4 b G 1"),
        ("4k4/9/9/9/9/9/9/9/4K4 b - 1", "4k4/9/9/9/9/9/9/9/4K4 b P 1"),
    ] {
        let report = Engine::new(Noise(300)).search(&at(searched), &limits, &Control::new(), |_| {});
        let line = &report.lines()[0];
        assert!(line.verify(&at(other), rules, &mut Noise(300)).is_err(), "{other}");
        assert!(Replay::new(&at(other)).check(line, rules, &mut Noise(300)).is_err(), "{other}");
    }
}
