//! A mate problem: a position, who attacks, and perhaps its author's solution.

use yomisuji_board::{Color, Move, Position};

use crate::error::ProblemError;

/// A position in which one side is to mate the other by a series of checks. Either side may move first.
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
    pub(crate) attacker: Color,
    /// Whether the other side attacks instead, if `attacker` has no mate and is mated itself.
    pub(crate) may_turn: bool,
    solution: Vec<Move>,
}

/// What a user has said about which problem is meant. By default [`Problem::read`] decides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Framing {
    /// The problem is the position after this many of the moves, and none of them is its solution.
    pub ply: Option<usize>,
    /// The side to move is in check and defends, even if both sides have a king.
    pub defender: bool,
}

impl Problem {
    /// Reads the problem that a user means by `end` and the [`moves`](Position::moves) that led to it. The command,
    /// USI and the site all read their problems with this function. For a record, pass its `last_position`.
    ///
    /// - The moves are a solution, right or wrong, if there is only one king or one side checks all the way. The
    ///   problem is then the position before them. Any other moves are a game, and the problem is its last position.
    /// - The attacker is chosen as in [`new`](Self::new), with one addition. If both sides have a king and no solution
    ///   tells who attacks, a side to move that is in check and has no mate may be mated itself. The solver then
    ///   answers with that mate, and [`Solution::attacker`](crate::Solution::attacker) is the other side.
    ///
    /// ```
    /// use yomisuji_board::Position;
    /// use yomisuji_mate::{Framing, Problem};
    ///
    /// let end = Position::from_usi("sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1 moves G*5b")?;
    /// let problem = Problem::read(end, Framing::default())?;
    /// assert_eq!(problem.position().to_sfen(), "4k4/9/4P4/9/9/9/9/9/9 b G 1");
    /// assert_eq!(problem.solution(), ["G*5b".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are fewer moves than `framing` asks for, or [`new`](Self::new) or [`defending`](Self::defending)
    /// refuses the position.
    pub fn read(mut end: Position, framing: Framing) -> Result<Problem, ProblemError> {
        let plies = end.moves().count();
        if let Some(ply) = framing.ply {
            let later = plies.checked_sub(ply).ok_or(ProblemError::PastTheEnd { ply, plies })?;
            (0..later).for_each(|_| end.unmake());
        } else if let Some(problem) = Problem::solved_by(&end, framing.defender) {
            return Ok(problem);
        }
        if framing.defender {
            return Problem::defending(end);
        }
        let may_turn = end.in_check() && end.king(!end.side_to_move()).is_some();
        Ok(Problem { may_turn, ..Problem::new(end)? })
    }

    /// The problem that starts at `position`. The side to move attacks, unless it is in check and the other side has
    /// no king: then it defends.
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

    /// The problem in which the side to move defends, whether or not the other side has a king.
    ///
    /// # Errors
    /// If the side to move is not in check, or is checkmated.
    #[doc(alias = "and_node")]
    pub fn defending(position: Position) -> Result<Problem, ProblemError> {
        let side = position.side_to_move();
        if !position.in_check() {
            return Err(ProblemError::NotInCheck(side));
        }
        Problem::attacked_by(!side, position)
    }

    fn attacked_by(attacker: Color, position: Position) -> Result<Problem, ProblemError> {
        // An attacker who has no move and is not in check merely has no mate.
        if position.in_check() && position.is_checkmate() {
            return Err(ProblemError::Checkmated(position.side_to_move()));
        }
        Ok(Problem { position, attacker, may_turn: false, solution: Vec::new() })
    }

    /// The problem that the moves of `end` are meant to solve, or `None` if they are a game.
    fn solved_by(end: &Position, defender_starts: bool) -> Option<Problem> {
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
            _ if !defender_starts && (has_one_king || always_checks(1)) => Problem::new(start),
            _ if defender_starts && has_one_king => Problem::defending(start),
            2.. if always_checks(0) => Problem::defending(start),
            _ => return None,
        };
        Some(Problem { solution: moves, ..problem.ok()? })
    }

    /// Adds the author's solution. It never changes what is solved: a study compares it with the solver's.
    ///
    /// # Errors
    /// If a move is illegal.
    pub fn with_solution(self, solution: Vec<Move>) -> Result<Problem, ProblemError> {
        match first_illegal(&self.position, &solution) {
            Some(ply) => Err(ProblemError::IllegalMove(ply + 1, solution[ply])),
            None => Ok(Problem { solution, may_turn: false, ..self }),
        }
    }

    /// The position that the problem starts from.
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

    /// The author's solution, which is empty if there is none.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }
}

/// The index of the first move of a line that cannot be played.
pub(crate) fn first_illegal(position: &Position, moves: &[Move]) -> Option<usize> {
    let mut position = position.clone();
    moves.iter().position(|&mv| position.play(mv).is_err())
}
