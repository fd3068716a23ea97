//! Contestants: the players that the referee asks for moves.

use std::time::Duration;

use yomisuji_board::{Color, Move, Position, Rules};

use crate::clock::GameClock;
use crate::error::Result;
use crate::fault::Fault;

/// A player in a game. Only [`think`](Self::think) has to be written.
///
/// The referee cannot interrupt a contestant in this process: a move that overruns the clock is judged
/// when it comes.
#[doc(alias = "Player", alias = "Agent")]
pub trait Contestant: Send {
    /// Answers for the side to move, in a game that is not over.
    #[doc(alias = "go")]
    fn think(&mut self, turn: &Turn) -> Answer;

    /// Prepares for a game from this position.
    ///
    /// # Errors
    /// If the contestant cannot play, which ends the match.
    #[doc(alias = "usinewgame")]
    fn new_game(&mut self, _opening: &Position) -> Result<()> {
        Ok(())
    }

    /// Tells the contestant that its move stands and the opponent is to move. The call must return at once.
    fn ponder(&mut self, _turn: &Turn) {}

    /// Tells the contestant, which played `color`, how the game ended.
    fn game_over(&mut self, _position: &Position, _color: Color, _winner: Option<Color>) {}

    /// Hands over the faults that only the contestant can see, such as those of a program that it speaks for.
    fn take_faults(&mut self) -> Vec<Fault> {
        Vec::new()
    }
}

/// What a contestant is told when it is asked to think.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub(crate) position: &'a Position,
    pub(crate) clocks: &'a GameClock,
    pub(crate) rules: Rules,
}

impl<'a> Turn<'a> {
    /// The position, with all the moves of the game.
    pub fn position(&self) -> &'a Position {
        self.position
    }

    /// Both sides' limits, and their time left.
    pub fn clocks(&self) -> &'a GameClock {
        self.clocks
    }

    /// The rules of this game.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}

/// What a contestant does on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// The contestant moves. An illegal move loses.
    Move(Move),
    /// The contestant gives up.
    Resign,
    /// The contestant declares a win by entering king. A false declaration loses.
    Declare,
    /// The contestant cannot answer, and its last fault says why.
    Forfeit,
}

/// An action, and what the contestant says of its search.
///
/// ```
/// use yomisuji_arena::{Action, Answer};
///
/// let answer = Answer::new(Action::Move("7g7f".parse()?)).score(40).depth(9).nodes(20_000);
/// # Ok::<(), yomisuji_board::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
#[doc(alias = "bestmove")]
pub struct Answer {
    pub(crate) action: Action,
    pub(crate) score: Option<i32>,
    pub(crate) depth: u64,
    pub(crate) nodes: u64,
    /// The time as it was measured at a pipe, which leaves out the time spent on auditing the search.
    pub(crate) time: Option<Duration>,
    pub(crate) is_ponder_hit: bool,
}

impl Answer {
    /// The score of a mate. All scores above [`MAX_ESTIMATE`](Self::MAX_ESTIMATE) are forced wins.
    pub const MATE: i32 = 32_000;
    /// The largest score that is not a forced win.
    pub const MAX_ESTIMATE: i32 = 30_000;

    /// An action with no score.
    pub fn new(action: Action) -> Answer {
        Answer { action, score: None, depth: 0, nodes: 0, time: None, is_ponder_hit: false }
    }

    /// Sets the score for the side to move, which adjudication reads. The score is clamped to plus or minus
    /// [`MATE`](Self::MATE).
    pub fn score(self, centipawns: i32) -> Answer {
        Answer { score: Some(centipawns.clamp(-Answer::MATE, Answer::MATE)), ..self }
    }

    /// Sets the depth of the search, for the statistics.
    pub fn depth(self, depth: u64) -> Answer {
        Answer { depth, ..self }
    }

    /// Sets the nodes of the search, for the statistics.
    pub fn nodes(self, nodes: u64) -> Answer {
        Answer { nodes, ..self }
    }
}
