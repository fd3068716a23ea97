//! A mate problem: a position, who attacks, and perhaps its author's solution.

use yomisuji_board::{Color, Move, Position};

use crate::error::ProblemError;

/// A position in which one side is to mate the other by a series of checks. Either may be the first to move.
///
/// ```
/// use yomisuji_board::{Color, Position};
/// use yomisuji_mate::Problem;
///
/// // White is in check and Black has no king, so White starts as the defender.
/// let problem = Problem::new(Position::from_sfen("3sks3/4+B4/4S4/9/9/9/9/9/9 w S2rb4g4n4l18p 2")?)?;
/// assert!(problem.attacker() == Color::Black && problem.defender_starts());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "tsume")]
pub struct Problem {
    position: Position,
    attacker: Color,
    solution: Vec<Move>,
}

impl Problem {
    /// The side to move attacks, unless it is in check and the other side has no king: then it defends.
    ///
    /// # Errors
    /// If there is no king to mate, or the side to move is checkmated.
    pub fn new(position: Position) -> Result<Problem, ProblemError> {
        let side = position.side_to_move();
        match position.king(!side) {
            Some(_) => Problem::attacked_by(side, position),
            None if position.in_check() => Problem::attacked_by(!side, position),
            None => Err(ProblemError::NoKing(side)),
        }
    }

    /// The side to move defends, whether the other has a king or not.
    ///
    /// # Errors
    /// If it is not in check, or is checkmated.
    #[doc(alias = "and_node")]
    pub fn defending(position: Position) -> Result<Problem, ProblemError> {
        let side = position.side_to_move();
        if !position.in_check() {
            return Err(ProblemError::NotInCheck(side));
        }
        Problem::attacked_by(!side, position)
    }

    fn attacked_by(attacker: Color, position: Position) -> Result<Problem, ProblemError> {
        if position.is_checkmate() {
            return Err(ProblemError::Checkmated(position.side_to_move()));
        }
        Ok(Problem { position, attacker, solution: Vec::new() })
    }

    /// The problem that the [`moves`](Position::moves) of `end` are meant to solve, rightly or wrongly, with
    /// those as its solution. They are a solution if there is one king, or if one side checks all the way.
    /// Otherwise they are a game, and this is `None`.
    pub fn solved_by(end: &Position) -> Option<Problem> {
        let (start, moves) = (end.initial(), end.moves().collect::<Vec<_>>());
        let (mut position, first) = (start.clone(), start.side_to_move());
        let mut checks = vec![position.in_check()];
        for &mv in &moves {
            position.make(mv);
            checks.push(position.in_check());
        }
        let always_checks = |from: usize| checks.iter().skip(from).step_by(2).all(|&check| check);
        let has_one_king = start.king(first).is_none() || start.king(!first).is_none();
        let problem = match moves.len() {
            0 => return None,
            _ if has_one_king || always_checks(1) => Problem::new(start),
            2.. if always_checks(0) => Problem::defending(start),
            _ => return None,
        };
        Some(Problem { solution: moves, ..problem.ok()? })
    }

    /// Gives it its author's solution. That never changes what is solved; a study compares the two.
    ///
    /// # Errors
    /// If a move is illegal.
    pub fn with_solution(self, solution: Vec<Move>) -> Result<Problem, ProblemError> {
        match first_illegal(&self.position, &solution) {
            Some(ply) => Err(ProblemError::IllegalMove(ply + 1, solution[ply])),
            None => Ok(Problem { solution, ..self }),
        }
    }

    /// Where it starts.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The side that checks.
    pub fn attacker(&self) -> Color {
        self.attacker
    }

    /// Whether the side to move is the one to be mated.
    pub fn defender_starts(&self) -> bool {
        self.attacker != self.position.side_to_move()
    }

    /// Its author's solution, which is empty if there is none.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }
}

/// The index of the first move of a line that cannot be played.
pub(crate) fn first_illegal(position: &Position, moves: &[Move]) -> Option<usize> {
    let mut position = position.clone();
    moves.iter().position(|&mv| position.play(mv).is_err())
}
