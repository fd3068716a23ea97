//! The classic searches against the definition of minimax, on made-up games and on shogi.

use std::num::NonZeroU16;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yomisuji_board::Position;
use yomisuji_eval::Handwritten;
use yomisuji_search::classic::{Game, PvStorage, Search, SearchResult, Shogi, Verdict, Window};
use yomisuji_search::{Bound, Score};

/// The tests' own score for a win at the root.
const WIN: i32 = 1_000_000;

fn number(score: Score) -> i32 {
    match score.mate_plies() {
        Some(plies) if score > Score::default() => WIN - plies,
        Some(plies) => -WIN - plies,
        None => score.centipawns().unwrap(),
    }
}

/// The finaliser of SplitMix64.
fn mix(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

/// A random game of so few positions that they are met again and again, at every ply. Verdicts depend on the
/// position alone, and so few keys do not collide: the conditions under which the table changes no value.
#[derive(Clone)]
struct Maze {
    seed: u64,
    rooms: u64,
    /// A narrow spread of evaluations makes ties.
    spread: u64,
    path: Vec<u64>,
}

impl Maze {
    fn new(seed: u64) -> Maze {
        let (rooms, spread) = ([12, 60, 400][seed as usize % 3], [3, 400][seed as usize % 2]);
        Maze { seed: mix(seed + 1), rooms, spread, path: vec![0] }
    }

    fn roll(&self, purpose: u64, sides: u64) -> u64 {
        mix(self.key() ^ mix(purpose)) % sides
    }
}

impl Game for Maze {
    type Move = u16;

    fn moves(&self) -> Vec<u16> {
        if self.roll(100, 25) == 0 { Vec::new() } else { (1..=1 + self.roll(101, 4) as u16).collect() }
    }

    fn make(&mut self, mv: u16) {
        self.path.push(self.roll(mv.into(), self.rooms));
    }

    fn unmake(&mut self, _: u16) {
        self.path.pop();
    }

    fn evaluate(&mut self) -> i32 {
        self.roll(102, 2 * self.spread + 1) as i32 - self.spread as i32
    }

    fn key(&self) -> u64 {
        mix(self.seed + self.path.last().unwrap())
    }

    fn encode(mv: u16) -> NonZeroU16 {
        NonZeroU16::new(mv).unwrap()
    }

    fn verdict(&self) -> Option<Verdict> {
        [Verdict::Win, Verdict::Draw, Verdict::Loss].get(self.roll(103, 60) as usize).copied()
    }

    fn captures(&self) -> Vec<u16> {
        self.moves().into_iter().filter(|&mv| self.roll(200 + u64::from(mv), 2) == 0).collect()
    }

    fn in_check(&self) -> bool {
        self.roll(104, 8) == 0
    }

    fn move_score(&self, mv: u16) -> i32 {
        self.roll(300 + u64::from(mv), 10) as i32
    }
}

/// A game searched to a depth, and the oracle for it, which shares nothing with the searches.
struct Case<G> {
    game: G,
    depth: u32,
    quiescence: u32,
}

impl<G: Game<Move: PartialEq> + Clone> Case<G> {
    /// The value of stopping at `ply`, if that is allowed, and the moves that may be made instead.
    fn choices(&self, game: &mut G, ply: u32) -> (Option<i32>, Vec<G::Move>) {
        let win = WIN - ply as i32;
        match game.verdict() {
            Some(Verdict::Win) => (Some(win), vec![]),
            Some(Verdict::Draw) => (Some(0), vec![]),
            Some(Verdict::Loss) => (Some(-win), vec![]),
            None if ply == self.depth + self.quiescence => (Some(game.evaluate()), vec![]),
            None if ply >= self.depth && !game.in_check() => (Some(game.evaluate()), game.captures()),
            None => (game.moves().is_empty().then_some(-win), game.moves()),
        }
    }

    fn value_at(&self, game: &mut G, ply: u32) -> i32 {
        let (stand_pat, moves) = self.choices(game, ply);
        let replies = moves.into_iter().map(|mv| {
            game.make(mv);
            let value = -self.value_at(game, ply + 1);
            game.unmake(mv);
            value
        });
        replies.chain(stand_pat).max().unwrap()
    }

    fn value(&self) -> i32 {
        self.value_at(&mut self.game.clone(), 0)
    }

    /// The value of the leaf that `line` leads to, or `None` if it stops short of one.
    fn leaf(&self, line: &[G::Move]) -> Option<i32> {
        let mut game = self.game.clone();
        for (ply, &mv) in (0..).zip(line) {
            assert!(self.choices(&mut game, ply).1.contains(&mv), "move {ply} is not in the tree");
            game.make(mv);
        }
        let stand_pat = self.choices(&mut game, line.len() as u32).0;
        stand_pat.map(|value| if line.len().is_multiple_of(2) { value } else { -value })
    }

    /// With each combination of aids. The tests use a search many times, so its table is warm.
    fn searches(&self) -> impl Iterator<Item = Search<G>> {
        (0..4).map(|aids| {
            let search = Search::new(self.game.clone()).with_quiescence(self.quiescence);
            let search = if aids & 1 == 0 { search } else { search.with_ordering() };
            if aids & 2 == 0 { search } else { search.with_table(1).unwrap() }
        })
    }

    fn check_every_algorithm(&self, random: &mut StdRng) {
        let (value, depth) = (self.value(), self.depth);
        let check = |name: &str, found: SearchResult<G::Move>| {
            assert_eq!((number(found.score), found.bound), (value, Bound::Exact), "{name}");
            assert_eq!(self.leaf(&found.pv), Some(value), "the line of {name}");
        };
        let mut plain = self.searches().next().unwrap();
        check("minimax", plain.minimax(depth));
        check("negamax", plain.negamax(depth));
        for mut search in self.searches() {
            // Each algorithm gets its turn on the empty table.
            for turn in (random.random_range(0..6)..).take(6) {
                match turn % 6 {
                    0 => check("fail-hard", search.fail_hard(Window::FULL, depth)),
                    1 => check("fail-soft", search.fail_soft(Window::FULL, depth)),
                    2 => check("PVS", search.pvs(Window::FULL, depth)),
                    3 => check(
                        "MTD(f)",
                        search.mtdf(Score::from_centipawns(random.random_range(-500..500)), depth),
                    ),
                    4 => check("deepening", search.iterative_deepening(random.random_range(0..50), depth)),
                    _ => {
                        search = search.with_pv_storage(PvStorage::Stack);
                        check("PVS with buffers", search.pvs(Window::FULL, depth));
                        search = search.with_pv_storage(PvStorage::TranspositionTable);
                        assert_eq!(
                            number(search.iterative_deepening(10, depth).score),
                            value,
                            "deepening with no line"
                        );
                        search = search.with_pv_storage(PvStorage::Triangular);
                    }
                }
            }
        }
    }
}

fn mazes(count: u64) -> impl Iterator<Item = (Case<Maze>, StdRng)> {
    (0..count).map(|seed| {
        println!("seed {seed}");
        let mut random = StdRng::seed_from_u64(seed);
        let (depth, quiescence) = (random.random_range(0..8), *[0, 3].choose(&mut random).unwrap());
        (Case { game: Maze::new(seed), depth, quiescence }, random)
    })
}

/// An edge for a window: at the value, near it, or anywhere.
fn edge(value: Score, random: &mut StdRng) -> Score {
    match random.random_range(0..3) {
        0 => value + random.random_range(-2..=2),
        1 => value + random.random_range(-100..=100),
        _ => Score::from_centipawns(random.random_range(-400..=400)),
    }
}

#[test]
fn every_algorithm_gives_the_value_of_minimax_and_a_line_to_its_leaf() {
    mazes(300).for_each(|(case, mut random)| case.check_every_algorithm(&mut random));
}

/// The positions have no history, and the trees are too shallow to hold a repetition of their own.
#[test]
fn they_do_so_in_shogi() {
    let mut random = StdRng::seed_from_u64(0);
    for (sfen, depth, quiescence) in [
        ("startpos", 3, 0),
        ("lnsgkgsnl/1r5b1/p1pppp1pp/6p2/1p5P1/2P6/PP1PPPP1P/1B5R1/LNSGKGSNL b - 7", 2, 3),
        ("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1", 1, 2),
        ("7nl/7k1/6ppp/9/7N1/9/9/9/9 b G 1", 3, 2),
        ("4k4/9/4P4/9/9/9/9/9/4K4 w G 1", 3, 0),
        ("K+R+B+P+P+P+P+P+P/+P8/9/P8/9/9/9/9/8k w RB 1", 2, 1),
    ] {
        let game = Shogi::new(Position::from_usi(sfen).unwrap(), Handwritten::default());
        Case { game, depth, quiescence }.check_every_algorithm(&mut random);
    }
}

#[test]
fn shogi_ends_by_its_rules() {
    let search = |usi: &str, depth| {
        Search::new(Shogi::new(Position::from_usi(usi).unwrap(), Handwritten::default()))
            .pvs(Window::FULL, depth)
    };
    assert_eq!(search("4k4/9/4P4/9/9/9/9/9/4K4 b G 1", 1).score.mate_plies(), Some(1));
    assert_eq!(search("K+R+B+P+P+P+P+P+P/+P+P7/9/9/9/9/9/9/8k w RB 1", 1).score.mate_plies(), Some(-1));
    // The checks before the root were not forced, so only the fourth occurrence loses.
    let perpetual = |cycles: usize| {
        let moves = "2e1e 1a2a 1e2e 2a1a ".repeat(cycles);
        search(&format!("8k/9/9/9/7R1/9/9/9/K8 b - 1 moves {moves}2e1e 1a2a 1e2e"), 1).score.mate_plies()
    };
    assert_eq!([0, 1, 2].map(perpetual), [None, None, Some(1)]);
    let draw = search("8k/9/9/9/4R4/9/9/9/K8 b - 1 moves 9i9h 1a1b 9h9i", 1);
    assert_eq!(draw.score, Score::default());
    assert_eq!(search("startpos moves 5i5h 5a5b 5h5i 5b5a", 1).pv.len(), 1, "the root may be a repetition");
}

#[test]
fn a_null_window_bounds_the_value_on_the_right_side() {
    for (case, mut random) in mazes(200) {
        let value = case.searches().next().unwrap().negamax(case.depth).score;
        for mut search in case.searches() {
            for beta in (0..8).map(|_| edge(value, &mut random)).filter(|&beta| number(beta) > -WIN) {
                let found = search.null_window(beta, case.depth);
                match found.bound {
                    Bound::Lower => assert!(beta <= found.score && found.score <= value),
                    Bound::Upper => assert!(value <= found.score && found.score < beta),
                    Bound::Exact => panic!("no score is inside a null window"),
                }
            }
        }
    }
}

#[test]
fn fail_hard_stays_in_the_window_and_fail_soft_bounds_the_value() {
    for (case, mut random) in mazes(200) {
        let (value, depth) = (case.searches().next().unwrap().negamax(case.depth).score, case.depth);
        for mut search in case.searches() {
            for _ in 0..12 {
                let (alpha, beta) = (edge(value, &mut random), edge(value, &mut random));
                let Some(window) = Window::new(alpha, beta) else { continue };
                let hard = search.fail_hard(window, depth);
                assert_eq!(hard.score, value.clamp(alpha, beta));
                for found in [hard, search.fail_soft(window, depth), search.pvs(window, depth)] {
                    let score = found.score;
                    match found.bound {
                        Bound::Lower => assert!(beta <= score && score <= value),
                        Bound::Upper => assert!(value <= score && score <= alpha),
                        Bound::Exact => assert_eq!(case.leaf(&found.pv), Some(number(value))),
                    }
                }
            }
        }
    }
}

#[test]
fn a_window_needs_alpha_below_beta() {
    let score = Score::from_centipawns;
    assert_eq!([-1, 0, 1].map(|beta| Window::new(score(0), score(beta)).is_some()), [false, false, true]);
}

/// A tree with the same number of moves everywhere, whose move scores are the true values.
#[derive(Clone)]
struct Uniform {
    width: u16,
    depth: u32,
    path: Vec<u64>,
}

impl Game for Uniform {
    type Move = u16;

    fn moves(&self) -> Vec<u16> {
        (1..=self.width).collect()
    }

    fn make(&mut self, mv: u16) {
        self.path.push(mix(self.key() + u64::from(mv)));
    }

    fn unmake(&mut self, _: u16) {
        self.path.pop();
    }

    fn evaluate(&mut self) -> i32 {
        (self.key() % 2001) as i32 - 1000
    }

    fn key(&self) -> u64 {
        self.path.last().copied().unwrap_or(1)
    }

    fn encode(mv: u16) -> NonZeroU16 {
        NonZeroU16::new(mv).unwrap()
    }

    fn move_score(&self, mv: u16) -> i32 {
        let mut game = self.clone();
        game.make(mv);
        -Case { depth: self.depth - game.path.len() as u32, game, quiescence: 0 }.value()
    }
}

#[test]
fn perfect_ordering_visits_the_knuth_moore_number_of_leaves() {
    for (width, depth) in (1..=5).flat_map(|width| (0..=6).map(move |depth| (width, depth))) {
        let mut search = Search::new(Uniform { width, depth, path: Vec::new() }).with_ordering();
        let width = u64::from(width);
        let fewest = width.pow(depth.div_ceil(2)) + width.pow(depth / 2) - 1;
        assert_eq!(search.minimax(depth).counters.leaves, width.pow(depth));
        assert_eq!(search.fail_hard(Window::FULL, depth).counters.leaves, fewest);
        assert_eq!(search.fail_soft(Window::FULL, depth).counters.leaves, fewest);
        let pvs = search.pvs(Window::FULL, depth);
        assert_eq!((pvs.counters.leaves, pvs.counters.researches), (fewest, 0));
    }
}

#[test]
fn the_longest_line_fits() {
    for pv_storage in [PvStorage::Triangular, PvStorage::Stack] {
        let game = Uniform { width: 1, depth: 0, path: Vec::new() };
        let mut search = Search::new(game).with_pv_storage(pv_storage);
        assert_eq!(search.pvs(Window::FULL, u32::MAX).pv.len(), 160);
    }
}

#[test]
fn a_line_read_from_the_table_is_legal_and_often_whole_but_not_always() {
    let (mut whole, mut broken) = (0, 0);
    for (case, _) in mazes(200) {
        let found = case
            .searches()
            .last()
            .unwrap()
            .with_pv_storage(PvStorage::TranspositionTable)
            .iterative_deepening(10, case.depth);
        *(if case.leaf(&found.pv) == Some(case.value()) { &mut whole } else { &mut broken }) += 1;
    }
    assert!(whole > broken && broken > 0, "{whole} whole, {broken} broken");
}

#[test]
fn ordering_and_the_table_each_save_work() {
    let position = Position::from_usi("startpos moves 7g7f 3c3d 2g2f 8c8d").unwrap();
    let case = Case { game: Shogi::new(position, Handwritten::default()), depth: 4, quiescence: 0 };
    let nodes: Vec<u64> =
        case.searches().map(|mut search| search.mtdf(Score::default(), 4).counters.nodes).collect();
    assert!(nodes[1] < nodes[0] && nodes[2] < nodes[0] && nodes[3] < nodes[1].min(nodes[2]), "{nodes:?}");
}
