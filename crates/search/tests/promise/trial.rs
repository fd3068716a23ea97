//! One seeded game, searched in every way that could break a line, with every report checked.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yomisuji_board::{EnteringKingRule, Move, Position, Rules};
use yomisuji_eval::Evaluator;
use yomisuji_search::{Bound, Clock, Control, Engine, Limits, Line, Report};

use super::replay::{Replay, expect};

/// Games that start near each kind of ending.
const STARTS: [&str; 12] = [
    "startpos",
    "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "ln1g3nl/1r1s1kg2/p1pppp1pp/6p2/1p5P1/2P6/PPSPPPP1P/2G4R1/LN2KGSNL b BSb 21",
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 101",
    "8l/1l+R2P3/p2pBG1pp/kps1p4/Nn1P2G2/P1P1P2PP/1PS6/1KSG3+r1/LN2+p3L w Sbgn3p 124",
    "6snl/6gk1/6ppp/9/9/9/9/9/9 b RBGSN2Lrb2g2s2nl15p 1",
    "+L+N+S+P+P4/1K+P+P+R4/9/2G2P3/9/3p2g2/9/4+r+p+pk1/4+p+p+s+n+l b BGSNL4Pbgsnl4p 201",
    "K+R+B+P+P+P+P2/+P8/9/6P2/9/9/1g7/+p+p+p+p+p+p+p2/k+n+n+s+s4 w RB2G4P 241",
    "9/9/3K5/9/4p4/4P4/5k3/9/9 b Pp 151",
    "7nk/7s1/7pp/9/7R1/9/PP7/1S5r1/KN7 b - 81",
    "8k/9/9/9/7R1/9/9/2gs5/K8 b - 61 moves 2e1e 1a2a 1e2e 2a1a 2e1e 1a2a 1e2e 2a1a 2e1e 1a2a 1e2e",
    "4k4/9/9/9/9/9/9/9/4K4 b GPs 1",
];
const ENTERING_KING: [EnteringKingRule; 7] = {
    use EnteringKingRule::*;
    [Points27, Points27, Points24, Points27Handicap, Points24Handicap, Try, None]
};

/// How much a trial searches.
#[derive(Clone, Copy)]
pub struct Effort {
    pub searches: usize,
    /// The most nodes in one search.
    pub nodes: u64,
}

/// What has been checked. A line that is reported again counts once.
#[derive(Default)]
pub struct Tally {
    pub searches: u64,
    pub bounds: u64,
    /// The exact lines, by how they end.
    pub endings: BTreeMap<String, u64>,
    /// The exact lines, by their depth.
    pub depths: BTreeMap<u32, u64>,
}

impl Tally {
    pub fn exact(&self) -> u64 {
        self.endings.values().sum()
    }

    fn count(&mut self, line: &Line) {
        match line.ending() {
            Some(ending) => {
                *self.endings.entry(format!("{ending:?}")).or_default() += 1;
                *self.depths.entry(line.depth()).or_default() += 1;
            }
            None => self.bounds += 1,
        }
    }
}

/// A clock that gains a second whenever it is read, so that a search soon shows its bounds.
#[derive(Default)]
struct Hasty(AtomicU64);

impl Clock for Hasty {
    fn now(&self) -> Duration {
        Duration::from_secs(self.0.fetch_add(1, Relaxed))
    }
}

/// What one search is asked for.
struct Question {
    limits: Limits,
    rules: Rules,
    lines: usize,
    allowed: Vec<Move>,
}

/// Plays the game of this seed on one engine, whose table is never cleared. With one thread the seed decides
/// everything.
pub fn run<E: Evaluator + Clone>(
    seed: u64,
    evaluator: &E,
    effort: Effort,
    tally: &mut Tally,
) -> Result<(), String> {
    let random = &mut StdRng::seed_from_u64(seed);
    let (megabytes, threads) = (pick(random, &[1, 1, 1, 2, 16]), pick(random, &[1, 1, 2, 4]));
    let mut engine = Engine::new(evaluator.clone());
    engine.set_table_size(megabytes).and(engine.set_threads(threads)).map_err(|error| error.to_string())?;

    let start =
        Position::from_usi(STARTS[seed as usize % STARTS.len()]).map_err(|error| error.to_string())?;
    let mut rules = Rules::default();
    rules.entering_king = pick(random, &ENTERING_KING);
    rules.max_moves = random.random_ratio(1, 6).then(|| start.move_number() + random.random_range(4..40));

    let mut game = Replay::new(&start);
    for _ in 0..effort.searches {
        let question = ask(random, game.position(), rules, effort.nodes);
        let report =
            search(&mut engine, &game, &question, &mut evaluator.clone(), tally).map_err(|fault| {
                let (position, limits) = (game.position().to_usi(), &question.limits);
                format!(
                    "seed {seed}, {threads} threads, {megabytes} MB: {fault}\nposition {position}\n{limits:?}"
                )
            })?;
        match report.best_move().filter(|_| game.position().outcome(rules).is_none()) {
            Some(best) => game.play(choose_move(random, game.position(), best))?,
            // What the table has learned of the end is now seen from other plies.
            None => game = Replay::new(&start),
        }
    }
    Ok(())
}

fn pick<T: Copy>(random: &mut StdRng, choices: &[T]) -> T {
    *choices.choose(random).expect("there is a choice")
}

fn ask(random: &mut StdRng, position: &Position, rules: Rules, nodes: u64) -> Question {
    let (lines, mut allowed) = (pick(random, &[1, 1, 1, 2, 3, 3, 8]), position.legal_moves().to_vec());
    let mut limits = Limits::default().rules(rules).multipv(lines).nodes(nodes);
    limits = match random.random_range(0..4) {
        0 => limits.depth(random.random_range(1..12)),
        1 => limits.nodes(random.random_range(0..=nodes)),
        2 => limits.time(Duration::from_secs(random.random_range(0..=nodes / 128))),
        _ => limits,
    };
    if random.random_ratio(1, 8) {
        allowed = allowed.sample(random, 3).copied().collect();
        limits = limits.searchmoves(&allowed);
    }
    Question { limits, rules, lines, allowed }
}

/// Mostly the best move. Else any, or one that takes back the side's last, which leads to repetitions.
fn choose_move(random: &mut StdRng, position: &Position, best: Move) -> Move {
    let (moves, history) = (position.legal_moves(), Vec::from_iter(position.moves()));
    let own_last = history.iter().rev().nth(1);
    let back = own_last.and_then(|&last| Some(Move::normal(last.to(), last.from()?, false)));
    match random.random_range(0..8) {
        0 => pick(random, &moves),
        1 | 2 => back.filter(|mv| moves.contains(mv)).unwrap_or(best),
        _ => best,
    }
}

fn search<E: Evaluator + Clone>(
    engine: &mut Engine<E>,
    game: &Replay,
    question: &Question,
    judge: &mut E,
    tally: &mut Tally,
) -> Result<Report, String> {
    let (control, mut reports) = (Control::with_clock(Hasty::default()), Vec::new());
    let result =
        engine.search(game.position(), &question.limits, &control, |report| reports.push(report.clone()));
    tally.searches += 1;

    let mut checked = Vec::new();
    for line in reports.iter().flat_map(Report::lines) {
        if !checked.contains(&line) {
            let verified =
                line.verify(game.position(), question.rules, judge).map_err(|fault| fault.to_string());
            verified
                .and(game.check(line, question.rules, judge))
                .map_err(|fault| format!("{fault}\n{line:?}"))?;
            tally.count(line);
            checked.push(line);
        }
    }
    check_course(&reports, &result, question).map_err(|fault| format!("{fault}\n{:?}", result.lines()))?;
    Ok(result)
}

/// Checks the reports as a series. The last may be of an interrupted iteration.
fn check_course(reports: &[Report], result: &Report, question: &Question) -> Result<(), String> {
    let (last, earlier) = reports.split_last().ok_or("nothing was reported")?;
    expect("the last report", last.lines(), result.lines())?;
    expect("the best move", result.best_move(), result.lines()[0].moves().first().copied())?;
    for report in reports {
        let heads: HashSet<_> = report.lines().iter().map(|line| line.moves().first()).collect();
        expect("the different first moves", heads.len(), report.lines().len())?;
        expect(
            "a move not asked for",
            heads.iter().flatten().find(|mv| !question.allowed.contains(mv)),
            None,
        )?;
    }

    let iterations = earlier.iter().filter(|report| report.lines()[0].bound() == Bound::Exact);
    let mut previous: Option<&Report> = None;
    for (depth, report) in (1..).zip(iterations) {
        let (lines, wanted) = (report.lines(), question.lines.min(question.allowed.len()));
        let kinds = Vec::from_iter(lines.iter().map(|line| (line.depth(), line.bound())));
        expect("an iteration's lines", kinds, vec![(depth, Bound::Exact); wanted])?;
        expect("lines in order of rank", lines.is_sorted_by(|a, b| a.score() >= b.score()), true)?;
        previous = Some(report);
    }
    for line in result.lines() {
        let is_new = line.depth() == previous.map_or(0, Report::depth) + 1 && line.bound() != Bound::Upper;
        let is_kept = previous.is_some_and(|report| report.lines().contains(line));
        expect("a result from the last iteration or the one before", is_new || is_kept, true)?;
    }
    Ok(())
}
