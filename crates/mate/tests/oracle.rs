//! The solver against brute force, on seeded random positions.

mod support;

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand::rngs::StdRng;
use support::{candidates, random_position};
use yomisuji_board::{Color, PieceKind, Position};
use yomisuji_mate::{Answer, Limits, Solver};

const POSITIONS: usize = 1500;
/// The most positions that a [`Graph`] may have.
const GRAPH_SIZE: usize = 1500;
/// How deep minimax looks when the graph is too large.
const MINIMAX_PLIES: usize = 5;

/// Plain minimax.
fn mates_within(position: &mut Position, attacker: Color, plies: usize) -> bool {
    let attacks = position.side_to_move() == attacker;
    let mut moves = candidates(position, attacker).into_iter();
    let mates = |mv| {
        position.make(mv);
        let mates = plies > 0 && mates_within(position, attacker, plies - 1);
        position.unmake();
        mates
    };
    if attacks { moves.any(mates) } else { moves.all(mates) }
}

/// Every position that checks and evasions lead to. Working back from the checkmates gives each its exact
/// distance, whatever cycles there are.
struct Graph(HashMap<u64, Vertex>);

#[derive(Default)]
struct Vertex {
    parents: Vec<u64>,
    /// How many more of its moves must be found to mate: one check, or every evasion.
    awaited: usize,
    distance: Option<usize>,
}

impl Graph {
    /// `None` if it is too large.
    fn of(root: &Position) -> Option<Graph> {
        let mut graph = Graph(HashMap::new());
        graph.explore(&mut root.clone(), root.side_to_move())?;
        let mated = graph.0.iter().filter(|(_, vertex)| vertex.awaited == 0);
        let mut queue: VecDeque<_> = mated.map(|(&key, _)| (key, 0)).collect();
        while let Some((key, distance)) = queue.pop_front() {
            let vertex = graph.0.get_mut(&key)?;
            vertex.distance = Some(distance);
            for key in vertex.parents.clone() {
                let parent = graph.0.get_mut(&key)?;
                if parent.awaited == 1 {
                    queue.push_back((key, distance + 1));
                }
                parent.awaited = parent.awaited.saturating_sub(1);
            }
        }
        Some(graph)
    }

    fn explore(&mut self, position: &mut Position, attacker: Color) -> Option<()> {
        let (key, moves) = (position.key(), candidates(position, attacker));
        let awaited = if position.side_to_move() == attacker { 1 } else { moves.len() };
        self.0.insert(key, Vertex { awaited, ..Vertex::default() });
        if self.0.len() > GRAPH_SIZE {
            return None;
        }
        for mv in moves {
            position.make(mv);
            if !self.0.contains_key(&position.key()) {
                self.explore(position, attacker)?;
            }
            self.0.get_mut(&position.key())?.parents.push(key);
            position.unmake();
        }
        Some(())
    }

    fn distance(&self, position: &Position) -> Option<usize> {
        self.0[&position.key()].distance
    }
}

/// Each move of the line must be the best: one ply nearer to the mate.
fn check_by_graph(mut position: Position, answer: &Answer, graph: &Graph) {
    let sfen = position.to_sfen();
    let Answer::Mate(mate) = answer else {
        return assert_eq!((answer, graph.distance(&position)), (&Answer::NoMate, None), "{sfen}");
    };
    assert!(mate.is_shortest(), "{sfen}");
    for (ply, &mv) in mate.moves().iter().enumerate() {
        assert_eq!(graph.distance(&position), Some(mate.moves().len() - ply), "{sfen}: {mate:?}");
        position.play(mv).unwrap();
    }
    assert!(position.is_checkmate(), "{sfen}: {mate:?}");
}

/// A short mate must be found at its length, and no other answer may hide one.
fn check_by_minimax(mut position: Position, answer: &Answer) {
    let (sfen, attacker) = (position.to_sfen(), position.side_to_move());
    let shortest = (1..=MINIMAX_PLIES).step_by(2).find(|&plies| mates_within(&mut position, attacker, plies));
    let Answer::Mate(mate) = answer else { return assert_eq!(shortest, None, "{sfen}: {answer:?}") };
    let proved = Some(mate.moves().len()).filter(|&plies| mate.is_shortest() && plies <= MINIMAX_PLIES);
    assert_eq!(proved, shortest, "{sfen}: {mate:?}");
    for mv in mate.moves() {
        assert!(candidates(&mut position, attacker).contains(mv), "{sfen}: {mate:?}");
        position.make(*mv);
    }
    assert!(position.side_to_move() != attacker && position.is_checkmate(), "{sfen}: {mate:?}");
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let mut rng = StdRng::seed_from_u64(1755);
    let mut solver = Solver::new(1).unwrap();
    let (limits, stop) = (Limits::default().nodes(30_000), AtomicBool::new(false));
    let (mut mates, mut long_mates, mut escapes) = (0, 0, 0);
    for position in
        std::iter::repeat_with(|| random_position(&mut rng, &PieceKind::IN_HAND)).flatten().take(POSITIONS)
    {
        let solution = solver.solve(&position, &limits, &stop, |_| {});
        match Graph::of(&position) {
            Some(graph) => {
                escapes += usize::from(graph.distance(&position).is_none());
                check_by_graph(position, solution.answer(), &graph);
            }
            None => check_by_minimax(position, solution.answer()),
        }
        mates += usize::from(solution.mate().is_some());
        long_mates += usize::from(solution.mate().is_some_and(|mate| mate.moves().len() >= MINIMAX_PLIES));
    }
    println!("{mates} mates, {long_mates} of them long, and {escapes} escapes");
    assert!(mates > POSITIONS / 10 && long_mates > POSITIONS / 40 && escapes > POSITIONS / 5);
}
