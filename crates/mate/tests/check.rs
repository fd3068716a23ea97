//! The composer's count and the check of a problem against brute force, on seeded random positions.

mod support;

use std::collections::{BTreeSet, HashMap};

use rand::SeedableRng;
use rand::rngs::StdRng;
use support::{candidates, random_position};
use yomisuji_board::{Color, Move, PieceKind, Position, Setup, Square, between};
use yomisuji_mate::{ComposedMate, FlawKind, Limits, Problem, Solver, Study};

const PROBLEMS: usize = 200;
/// Bishops and rooks can check for too long for brute force, so they are rare.
const KINDS: [PieceKind; 24] = {
    use PieceKind::{Bishop as B, Gold as G, Knight as N, Lance as L, Pawn as P, Rook as R, Silver as S};
    [P, P, P, P, P, P, L, L, L, L, L, L, N, N, N, N, S, S, S, G, G, G, B, R]
};
const MAX_PLIES: i32 = 7;
/// What brute force may spend on telling whether there is any mate.
const MAX_NODES: usize = 3_000;

type Found = (Option<(usize, Move)>, FlawKind);

/// The position with a piece moved to the defender's hand, from the board or else from the attacker's hand.
fn handed_over(start: &Position, defender: Color, kind: PieceKind, from: Option<Square>) -> Option<Position> {
    let mut setup = Setup::from(start);
    match from {
        Some(square) => _ = setup.remove(square),
        None => setup.remove_from_hand(!defender, kind, 1),
    }
    setup.add_to_hand(defender, kind, 1);
    setup.position().ok()
}

/// The definitions of the manual, by plain minimax.
struct Brute {
    attacker: Color,
    known: HashMap<(u64, i32), bool>,
}

impl Brute {
    fn moves(&self, position: &Position) -> Vec<Move> {
        candidates(&mut position.clone(), self.attacker)
    }

    /// Whether there is a mate of any length that enters none of the `barred` boards. `None` if it is too hard.
    fn mates(&self, position: &Position, barred: &[u64]) -> Option<bool> {
        let (mut position, mut nodes) = (position.clone(), MAX_NODES);
        (1..=20)
            .step_by(2)
            .find_map(|depth| self.explore(&mut position, barred, &mut Vec::new(), depth, &mut nodes))
    }

    fn explore(
        &self,
        position: &mut Position,
        barred: &[u64],
        path: &mut Vec<u64>,
        depth: usize,
        nodes: &mut usize,
    ) -> Option<bool> {
        if path.contains(&position.key()) || !path.is_empty() && barred.contains(&position.board_key()) {
            return Some(false);
        }
        *nodes = nodes.checked_sub(1).filter(|_| path.len() <= depth)?;
        let attacks = position.side_to_move() == self.attacker;
        let (mut moves, mut result) = (candidates(position, self.attacker), Some(!attacks));
        moves.sort_by_key(|mv| position.piece_at(mv.to()).is_none());
        path.push(position.key());
        for mv in moves {
            position.make(mv);
            let mates = self.explore(position, barred, path, depth, nodes);
            position.unmake();
            if mates == Some(attacks) {
                result = mates;
                break;
            }
            result = result.and(mates);
        }
        path.pop();
        result
    }

    fn within(&mut self, position: &Position, plies: i32) -> bool {
        if let Some(&known) = self.known.get(&(position.key(), plies)) {
            return known;
        }
        let mut moves = self.moves(position).into_iter();
        let mates = if position.side_to_move() == self.attacker {
            moves.any(|mv| self.counted(position, mv, plies))
        } else {
            moves.all(|mv| self.is_mated(position, mv, plies))
        };
        self.known.insert((position.key(), plies), mates);
        mates
    }

    fn counted(&mut self, position: &Position, mv: Move, plies: i32) -> bool {
        plies > 0 && self.within(&position.after(&[mv]), plies - 1)
    }

    fn is_mated(&mut self, position: &Position, defence: Move, plies: i32) -> bool {
        self.counted(position, defence, plies) || self.is_futile(position, defence, plies)
    }

    fn is_futile(&mut self, position: &Position, defence: Move, plies: i32) -> bool {
        let interposes = |position: &Position, mv: Move| {
            position.piece_at(mv.to()).is_none() && mv.from() != position.king(position.side_to_move())
        };
        if !interposes(position, defence) {
            return false;
        }
        let (blocked, king) = (position.after(&[defence]), position.king(!self.attacker));
        let mut open = self.moves(position);
        open.retain(|&mv| !interposes(position, mv));
        let kind = blocked.piece_at(defence.to()).unwrap().kind().unpromoted();
        self.moves(&blocked).into_iter().filter(|mv| mv.to() == defence.to()).any(|capture| {
            let taken = handed_over(&blocked.after(&[capture]), !self.attacker, kind, None).unwrap();
            self.moves(&taken).into_iter().all(|reply| {
                let was_open = interposes(&taken, reply)
                    || open.iter().any(|old| {
                        old.from() == reply.from() && (old.from() != king || old.to() == reply.to())
                    });
                self.is_mated(&taken, reply, if was_open { plies } else { plies - 2 })
            })
        })
    }

    /// Whether a mate of exactly this length can leave a piece in hand, whichever longest defence is taken.
    fn has_spare(&mut self, position: &Position, plies: i32) -> bool {
        let mut moves = self.moves(position);
        if position.side_to_move() == self.attacker {
            moves.retain(|&mv| self.counted(position, mv, plies));
            return moves.into_iter().any(|mv| self.has_spare(&position.after(&[mv]), plies - 1));
        }
        if plies == 0 {
            return !position.hand(self.attacker).is_empty();
        }
        moves.retain(|&mv| self.counted(position, mv, plies) && !self.is_mated(position, mv, plies - 2));
        moves.into_iter().all(|mv| self.has_spare(&position.after(&[mv]), plies - 1))
    }

    /// The other moves that are flaws, with every other mate a cook. `None` if they are too hard.
    fn branches(&mut self, start: &Position, solution: &[Move]) -> Option<Vec<Found>> {
        let mut found = Vec::new();
        for (ply, &main) in solution.iter().enumerate() {
            let (position, plies) = (start.after(&solution[..ply]), (solution.len() - ply) as i32);
            for mv in self.moves(&position).into_iter().filter(|&mv| mv != main) {
                let next = position.after(&[mv]);
                let mates = self.mates(&next, &[])?;
                let flaw = if position.side_to_move() == self.attacker {
                    mates.then_some(FlawKind::Cook)
                } else if !mates {
                    Some(FlawKind::Escape)
                } else if !self.is_mated(&position, mv, plies) {
                    Some(FlawKind::LongerVariation)
                } else {
                    let is_less =
                        self.is_mated(&position, mv, plies - 2) || self.is_futile(&position, mv, plies);
                    (!is_less && !self.has_spare(&next, plies - 1)).then_some(FlawKind::EqualVariation)
                };
                found.extend(flaw.map(|flaw| (Some((ply, mv)), flaw)));
            }
        }
        Some(found)
    }

    fn kind_of_mate(
        &mut self,
        start: &Position,
        solution: &[Move],
        ply: usize,
        mv: Move,
    ) -> Option<FlawKind> {
        let (position, plies, main) =
            (start.after(&solution[..ply]), (solution.len() - ply) as i32, solution[ply]);
        let (king, next) = (position.king(!self.attacker).unwrap(), position.after(&[mv]));
        let is_as_soon = self.counted(&position, mv, plies);
        let is_in_line =
            between(king, mv.to()).contains(main.to()) || between(king, main.to()).contains(mv.to());
        let boards: Vec<u64> =
            (0..solution.len()).map(|ply| start.after(&solution[..ply]).board_key()).collect();
        Some(if self.counted(&position, mv, plies - 2) {
            FlawKind::ShorterMate
        } else if !mv.is_drop() && mv.from() == main.from() && mv.to() == main.to() {
            FlawKind::Promotion
        } else if plies == 1 && ply > 1 {
            FlawKind::LastMove
        } else if is_as_soon && is_in_line && mv.from() == main.from() && mv.dropped() == main.dropped() {
            FlawKind::Distance
        } else if self.mates(&next, &boards)? {
            FlawKind::Cook
        } else if is_as_soon {
            FlawKind::Transposition
        } else {
            FlawKind::Detour
        })
    }

    /// The attacker's hand at the end of a line, if that is a mate.
    fn leftover(&mut self, start: &Position, solution: &[Move]) -> Option<yomisuji_board::Hand> {
        let mut position = start.clone();
        for &mv in solution {
            self.moves(&position).contains(&mv).then(|| position.make(mv))?;
        }
        self.within(&position, 0).then(|| position.hand(self.attacker))
    }

    fn check(&mut self, start: &Position, solution: &[Move]) -> Option<Vec<Found>> {
        let (branches, leftover) = (self.branches(start, solution)?, self.leftover(start, solution));
        let mut found = branches.clone();
        for (branch, flaw) in found.iter_mut().filter(|(_, flaw)| *flaw == FlawKind::Cook) {
            *flaw = self.kind_of_mate(start, solution, branch.unwrap().0, branch.unwrap().1)?;
        }
        found.extend((!leftover.unwrap().is_empty()).then_some((None, FlawKind::Leftover)));
        for square in start.occupied() {
            let kind = start.piece_at(square).unwrap().kind().unpromoted();
            if kind != PieceKind::King
                && let Some(without) = handed_over(start, !self.attacker, kind, Some(square))
                && self.leftover(&without, solution) == leftover
                && sorted(self.branches(&without, solution)?) == sorted(branches.clone())
            {
                found.push((None, FlawKind::Removable(square)));
            }
        }
        Some(found)
    }
}

fn sorted(found: Vec<Found>) -> BTreeSet<String> {
    found.iter().map(|found| format!("{found:?}")).collect()
}

/// A line must end in mate, and each move that it passes over must be futile there.
fn verify(brute: &mut Brute, start: &Position, line: &ComposedMate) {
    assert_eq!(brute.leftover(start, line.moves()), Some(line.leftover()), "{start:?}: {line:?}");
    for &(ply, mv) in line.futile() {
        let plies = (line.moves().len() - ply) as i32;
        assert!(brute.is_futile(&start.after(&line.moves()[..ply]), mv, plies), "{start:?}: {line:?}");
    }
}

#[test]
fn the_check_agrees_with_brute_force() {
    let (mut rng, mut solver) = (StdRng::seed_from_u64(1525), Solver::new(1).unwrap());
    let (mut problems, mut with_futile, mut kinds) = (0, 0, BTreeSet::new());
    while problems < PROBLEMS {
        let Some(start) = random_position(&mut rng, &KINDS) else { continue };
        let Ok(mut problem) = Problem::new(start.clone()) else { continue };
        let mut study = |problem: &Problem, check, nodes| {
            let (study, limits) = (Study::default().check(check), Limits::default().nodes(nodes));
            solver.study(problem, &study, &limits, &false.into(), |_| {})
        };
        let report = study(&problem, false, 300);
        let Some(ours) = report.composed().filter(|line| line.is_shortest()) else { continue };
        let (plies, mut brute) =
            (ours.moves().len() as i32, Brute { attacker: problem.attacker(), known: HashMap::new() });
        if plies > MAX_PLIES || plies == 1 && ours.futile().is_empty() && problems % 4 != 0 {
            continue;
        }
        // Brute force would take too long where the solver does.
        if study(&problem, true, 3_000)
            .audit()
            .is_none_or(|audit| !audit.flaws.iter().all(|flaw| flaw.proved))
        {
            continue;
        }
        assert!(brute.within(&start, plies) && !brute.within(&start, plies - 2), "{start:?}: {ours:?}");
        verify(&mut brute, &start, ours);
        assert!(ours.leftover().is_empty() || brute.has_spare(&start, plies), "{start:?}: {ours:?}");
        with_futile += usize::from(!ours.futile().is_empty());

        // An author may have overlooked anything, so some solutions are any series of checks that ends in mate.
        let mut solution = ours.moves().to_vec();
        if let Some(authors) =
            short_mate(&brute, &start, 3 + 2 * (problems % 2)).filter(|_| problems % 3 == 0)
        {
            (problem, solution) = (problem.with_solution(authors.clone()).unwrap(), authors);
        }
        let Some(expected) = brute.check(&start, &solution) else { continue };
        let report = study(&problem, true, 1_000_000);
        let audit = report.audit().unwrap();
        if audit.solution != solution {
            continue;
        }
        for flaw in &audit.flaws {
            assert!(flaw.proved, "{start:?}: {flaw:?}");
            if let Some(((ply, _), line)) = flaw.branch.zip(flaw.line.as_ref()) {
                let end = brute.leftover(&start.after(&solution[..ply]), line.moves());
                assert_eq!(end, Some(line.leftover()), "{start:?}: {flaw:?}");
            }
            kinds.insert(format!("{:.6}", format!("{:?}", flaw.kind)));
        }
        let found = audit.flaws.iter().map(|flaw| (flaw.branch, flaw.kind)).collect();
        assert_eq!(sorted(found), sorted(expected), "{start:?}: {solution:?}");
        problems += 1;
    }
    println!("{with_futile} with futile interpositions; flaws: {kinds:?}");
    assert!(with_futile > PROBLEMS / 20 && kinds.len() >= 11);
}

/// The first series of exactly this many checks and answers that ends in checkmate.
fn short_mate(brute: &Brute, position: &Position, plies: usize) -> Option<Vec<Move>> {
    let moves = brute.moves(position);
    if plies == 0 {
        return moves.is_empty().then(Vec::new);
    }
    moves
        .into_iter()
        .find_map(|mv| Some([vec![mv], short_mate(brute, &position.after(&[mv]), plies - 1)?].concat()))
}
