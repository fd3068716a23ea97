//! A second judge of the PV promise. Unlike `Line::verify`, it finds repetitions by comparing the text of
//! positions, and legal moves by listing them.

use yomisuji_board::{Move, Position, Rules};
use yomisuji_eval::Evaluator;
use yomisuji_search::{Bound, Ending, Line};

const LONGEST_LINE: usize = 160;

/// A game, with the text of each of its positions and whether the side to move was in check there.
#[derive(Clone)]
pub struct Replay {
    position: Position,
    seen: Vec<(String, bool)>,
}

/// What a position is worth to its side to move.
enum Worth {
    /// With this many plies more to play.
    Win(i32),
    Draw,
    Loss,
}

impl Replay {
    /// The game that has led to `position`.
    pub fn new(position: &Position) -> Replay {
        let mut game = Replay { seen: vec![describe(&position.initial())], position: position.initial() };
        position.moves().for_each(|mv| game.play(mv).expect("a position's moves are legal"));
        game
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn play(&mut self, mv: Move) -> Result<(), String> {
        if !self.position.legal_moves().contains(&mv) {
            return Err(format!("{mv} is illegal"));
        }
        self.position.make(mv);
        self.seen.push(describe(&self.position));
        Ok(())
    }

    /// Checks a line that starts in the current position.
    pub fn check(&self, line: &Line, rules: Rules, evaluator: &mut impl Evaluator) -> Result<(), String> {
        let (mut game, plies) = (self.clone(), line.moves().len());
        for (ply, &mv) in line.moves().iter().enumerate() {
            if let Some((ending, _)) = game.end(rules, ply).filter(|_| ply > 0) {
                return Err(format!("{mv} comes after {ending:?}"));
            }
            game.play(mv)?;
        }
        if line.bound() != Bound::Exact {
            return expect("a bound's length and ending", (plies, line.ending()), (1, None));
        }

        let sign = if plies.is_multiple_of(2) { 1 } else { -1 };
        let claimed = (line.ending(), line.score().centipawns(), line.score().mate_plies());
        let actual = match game.end(rules, plies) {
            Some((ending, Worth::Win(more))) => (Some(ending), None, Some(sign * (plies as i32 + more))),
            Some((ending, Worth::Loss)) => (Some(ending), None, Some(-sign * plies as i32)),
            Some((ending, Worth::Draw)) => (Some(ending), Some(0), None),
            None => {
                let ending = if plies == LONGEST_LINE { Ending::PlyLimit } else { Ending::Quiet };
                expect("a quiet end in check", ending == Ending::Quiet && game.position.in_check(), false)?;
                expect("a line under half its depth", 2 * plies < line.depth() as usize, false)?;
                evaluator.reset(&game.position);
                (Some(ending), Some(sign * (evaluator.evaluate(&game.position) + line.correction())), None)
            }
        };
        expect("the ending, centipawns and plies to mate", claimed, actual)
    }

    /// No draw ends the game at the root: there the referee decides.
    fn end(&self, rules: Rules, ply: usize) -> Option<(Ending, Worth)> {
        let at_root = ply == 0;
        let (position, stuck) = (&self.position, self.position.legal_moves().is_empty());
        let too_long = rules.max_moves.is_some_and(|limit| position.move_number() > limit);
        if position.is_lost_by_try(rules.entering_king) {
            Some((Ending::Try, Worth::Loss))
        } else if stuck && position.in_check() {
            Some((Ending::Mate, Worth::Loss))
        } else if let Some(end) = self.repetition(ply).filter(|_| !at_root) {
            Some(end)
        } else if too_long && !at_root {
            Some((Ending::MoveLimit, Worth::Draw))
        } else if position.can_declare(rules.entering_king) {
            Some((Ending::Declaration, Worth::Win(1)))
        } else {
            stuck.then_some((Ending::Mate, Worth::Loss))
        }
    }

    /// A perpetual check counts at the fourth occurrence, or if its whole cycle lies after the root.
    fn repetition(&self, ply: usize) -> Option<(Ending, Worth)> {
        let (now, earlier) = self.seen.split_last()?;
        let same = Vec::from_iter((0..earlier.len()).rev().filter(|&index| earlier[index] == *now));
        let cycle = &earlier[*same.get(2).or(same.first())?..];
        let always_checked = |first: usize| cycle[first..].iter().step_by(2).all(|&(_, in_check)| in_check);
        let counts = same.len() >= 3 || cycle.len() <= ply;
        if always_checked(0) {
            counts.then_some((Ending::PerpetualCheck, Worth::Win(0)))
        } else if always_checked(1) {
            counts.then_some((Ending::PerpetualCheck, Worth::Loss))
        } else {
            Some((Ending::Repetition, Worth::Draw))
        }
    }
}

fn describe(position: &Position) -> (String, bool) {
    let sfen = position.to_sfen();
    let (without_number, _) = sfen.rsplit_once(' ').expect("an SFEN ends in the move number");
    (without_number.to_owned(), position.in_check())
}

pub fn expect<T: PartialEq + std::fmt::Debug>(what: &str, found: T, wanted: T) -> Result<(), String> {
    if found == wanted { Ok(()) } else { Err(format!("{what}: {found:?}, but should be {wanted:?}")) }
}
