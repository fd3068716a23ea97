//! The classic searches side by side, and the ways of keeping a PV. It prints Markdown.

use std::time::Instant;

use anyhow::{Result, ensure};
use yomisuji_board::{Move, Position};
use yomisuji_eval::Handwritten;
use yomisuji_search::Score;
use yomisuji_search::classic::{Game, PvStorage, Search, SearchResult, Shogi, Window};

/// Openings and early middle games, where hands are small enough for minimax.
const POSITIONS: [&str; 6] = [
    "startpos",
    "startpos moves 7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d",
    "startpos moves 7g7f 3c3d 2g2f 4c4d 3i4h 8b4b 5i6h 5a6b 6h7h 6b7b 5g5f 7b8b",
    "startpos moves 7g7f 8c8d 7i6h 3c3d 6h7g 7a6b 2g2f 3a4b 2f2e 4b3c 3i4h 4a3b 6i7h 5a4a",
    "startpos moves 7g7f 3c3d 2g2f 5c5d 2f2e 8b5b 3i4h 5d5e 5i6h 2b3c 3g3f 3a4b 4h3g",
    "startpos moves 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d P*2c 2d2f 7a7b 3i3h",
];
const ASPIRATION_MARGIN: u16 = 50;
const TABLE_MEGABYTES: usize = 16;
const SMALL_TABLE_MEGABYTES: usize = 1;

/// Runs each classic search on the same positions with the hand-written evaluator, and checks that all find
/// the same values.
#[derive(clap::Args)]
pub struct Args {
    /// The greatest depth
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=12))]
    depth: u32,
    /// The plies of quiescence
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(0..=32))]
    quiescence: u32,
    /// An algorithm goes no deeper once a depth has taken it this many nodes
    #[arg(long, default_value_t = 500_000)]
    nodes: u64,
    /// How many positions the ways of keeping a PV are tried on
    #[arg(long, default_value_t = 24, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    lines: u32,
}

type Subject = Shogi<Handwritten>;
type Algorithm = fn(&mut Search<Subject>, u32) -> SearchResult<Move>;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Aids {
    None,
    Ordering,
    Table,
}

const ROWS: [(&str, Aids, Algorithm); 11] = [
    ("Minimax", Aids::None, Search::minimax),
    ("Negamax", Aids::None, Search::negamax),
    ("Fail-hard alpha-beta", Aids::None, |search, depth| search.fail_hard(Window::FULL, depth)),
    ("Fail-soft alpha-beta", Aids::None, |search, depth| search.fail_soft(Window::FULL, depth)),
    ("Fail-soft alpha-beta", Aids::Ordering, |search, depth| search.fail_soft(Window::FULL, depth)),
    ("PVS", Aids::Ordering, |search, depth| search.pvs(Window::FULL, depth)),
    ("Fail-hard alpha-beta", Aids::Table, |search, depth| search.fail_hard(Window::FULL, depth)),
    ("Fail-soft alpha-beta", Aids::Table, |search, depth| search.fail_soft(Window::FULL, depth)),
    ("PVS", Aids::Table, |search, depth| search.pvs(Window::FULL, depth)),
    ("MTD(f) from 0", Aids::Table, |search, depth| search.mtdf(Score::default(), depth)),
    ("Deepening with aspiration", Aids::Table, |search, depth| {
        search.iterative_deepening(ASPIRATION_MARGIN, depth)
    }),
];

/// The cost of several searches.
#[derive(Default)]
struct Total {
    nodes: u64,
    researches: u64,
    milliseconds: f64,
}

impl Total {
    fn add(&mut self, search: impl FnOnce() -> SearchResult<Move>) -> SearchResult<Move> {
        let started = Instant::now();
        let found = search();
        self.milliseconds += 1000.0 * started.elapsed().as_secs_f64();
        self.nodes += found.counters.nodes;
        self.researches += found.counters.researches;
        found
    }
}

pub fn run(args: Args) -> Result<()> {
    let games = POSITIONS
        .map(|text| Shogi::new(Position::from_usi(text).expect("a legal game"), Handwritten::default()));
    compare_algorithms(&games, &args)?;
    compare_pv_storage(&games, &args)
}

fn compare_algorithms(games: &[Subject], args: &Args) -> Result<()> {
    println!("| Algorithm | Aids | Depth | Nodes | ms | Re-searches |\n|---|---|--:|--:|--:|--:|");
    let mut rows = ROWS.to_vec();
    for depth in 1..=args.depth {
        let (mut agreed, mut affordable) = (None, Vec::new());
        for (name, aids, algorithm) in rows {
            let (mut total, mut scores) = (Total::default(), Vec::new());
            for game in games {
                let mut search = Search::new(game.clone()).with_quiescence(args.quiescence);
                search = if aids >= Aids::Ordering { search.with_ordering() } else { search };
                search = if aids >= Aids::Table { search.with_table(TABLE_MEGABYTES)? } else { search };
                scores.push(total.add(|| algorithm(&mut search, depth)).score);
            }
            let (label, ms) = (["none", "ordering", "ordering, table"][aids as usize], total.milliseconds);
            println!("| {name} | {label} | {depth} | {} | {ms:.1} | {} |", total.nodes, total.researches);

            let agreed = agreed.get_or_insert(scores.clone());
            if aids == Aids::Table && scores != *agreed {
                eprintln!(
                    "{name} finds other values: a repetition or a collision has reached it through the table"
                );
            }
            ensure!(aids == Aids::Table || scores == *agreed, "{name} finds {scores:?}, not {agreed:?}");
            if total.nodes < args.nodes {
                affordable.push((name, aids, algorithm));
            }
        }
        rows = affordable;
    }
    Ok(())
}

fn compare_pv_storage(games: &[Subject], args: &Args) -> Result<()> {
    println!("\n| PV kept in | Nodes | ms | Lines | Cut short | Long enough, but to another score |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (name, pv_storage) in [
        ("Triangular table", PvStorage::Triangular),
        ("Buffers on the stack", PvStorage::Stack),
        ("Transposition table", PvStorage::TranspositionTable),
    ] {
        let (mut total, mut short, mut astray) = (Total::default(), 0, 0);
        for game in variations(games).take(args.lines as usize) {
            let search = Search::new(game.clone()).with_quiescence(args.quiescence).with_ordering();
            let mut search = search.with_table(SMALL_TABLE_MEGABYTES)?.with_pv_storage(pv_storage);
            let found = total.add(|| search.iterative_deepening(ASPIRATION_MARGIN, args.depth));

            let mut end = game;
            found.pv.iter().for_each(|&mv| end.make(mv));
            if end.verdict().is_none() && !end.moves().is_empty() {
                let sign = if found.pv.len().is_multiple_of(2) { 1 } else { -1 };
                if found.pv.len() < args.depth as usize {
                    short += 1;
                } else if found.score.centipawns() != Some(sign * end.evaluate()) {
                    astray += 1;
                }
            }
        }
        let ms = total.milliseconds;
        println!("| {name} | {} | {ms:.0} | {} | {short} | {astray} |", total.nodes, args.lines);
    }
    Ok(())
}

/// The games in turn, without end, each time after other moves.
fn variations(games: &[Subject]) -> impl Iterator<Item = Subject> {
    (0..).flat_map(move |round: usize| {
        games.iter().cloned().map(move |mut game| {
            let mut choices = round;
            while choices > 0
                && let moves @ [_, ..] = &game.moves()[..]
            {
                game.make(moves[choices % moves.len()]);
                choices /= moves.len().max(2);
            }
            game
        })
    })
}
