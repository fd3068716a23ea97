//! A scored game: the unit of training data.

use yomisuji_arena::{PlayedGame, Termination};
use yomisuji_board::{Color, Move, PackedSfen, Position};

use crate::files::take;

/// Stored scores are log-odds of winning times this, whichever evaluator made them.
pub(crate) const SCORE_PER_LOGIT: f32 = 600.0;
/// The score of a game that is won. A forced win scores this less its plies.
pub(crate) const MATE: i16 = 32_000;
/// The largest score that is not a forced win.
pub(crate) const MAX_ESTIMATE: i16 = 30_000;
/// The longest game, which keeps a frame's length within 16 bits.
pub(crate) const MAX_PLIES: usize = 10_000;
/// The bytes of a game before its plies, and of each ply.
pub(crate) const HEAD_BYTES: usize = 40;
pub(crate) const PLY_BYTES: usize = 4;
const NO_SCORE: i16 = i16::MIN;

/// One position of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScoredMove {
    /// Only the last ply may lack a move.
    pub mv: Option<Move>,
    /// The score for the side to move. `None` marks a move that was made without a search.
    pub score: Option<i16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScoredGame {
    /// Which game of its run this is.
    pub number: u32,
    pub start: PackedSfen,
    pub first_move_number: u16,
    pub winner: Option<Color>,
    /// Whether the result came about at the last ply, and not some time after it.
    pub is_finished: bool,
    pub plies: Vec<ScoredMove>,
}

impl ScoredGame {
    /// A game of these plies from `start`, whose result came about some time after them.
    pub fn unfinished(number: u32, start: &Position, winner: Option<Color>, plies: Vec<ScoredMove>) -> Self {
        let first_move_number = start.move_number() as u16;
        let start = start.to_packed().expect("a start has both kings");
        ScoredGame { number, start, first_move_number, winner, is_finished: false, plies }
    }

    /// The part of a refereed game that follows its opening. A handicap game keeps its opening too, as moves with no
    /// score, because its rule for declaring depends on its first position.
    pub fn new(number: u32, opening: &Position, game: &PlayedGame) -> ScoredGame {
        let initial = opening.initial();
        let start = if initial.is_handicap_start() { &initial } else { opening };
        let signs = [opening.side_to_move(), !opening.side_to_move()].map(|side| [1, -1][side.index()]);
        let scores = game
            .scores
            .iter()
            .zip(signs.iter().cycle())
            .map(|(score, sign)| score.map(|score| (sign * score) as i16));
        let scores = opening.moves().map(|_| None).chain(scores);
        let plies = game.position.moves().zip(scores).map(|(mv, score)| ScoredMove { mv: Some(mv), score });
        let mut plies = Vec::from_iter(plies.skip(start.moves().count()));
        if game.termination == Termination::Declaration {
            plies.push(ScoredMove { mv: None, score: Some(MATE) });
        }
        let is_forced =
            plies.last().and_then(|ply| ply.score).is_some_and(|score| score.abs() > MAX_ESTIMATE);
        let is_cut_short = matches!(game.termination, Termination::AdjudicatedWin | Termination::MoveLimit);
        let game = ScoredGame::unfinished(number, start, game.winner, plies);
        ScoredGame { is_finished: is_forced || !is_cut_short, ..game }
    }

    /// 1, 0 or -1 as `color` won, drew or lost.
    pub fn result_for(&self, color: Color) -> i8 {
        self.winner.map_or(0, |winner| if winner == color { 1 } else { -1 })
    }

    /// Whether the two games differ at most in their scores.
    pub fn has_moves_of(&self, other: &ScoredGame) -> bool {
        self.start == other.start
            && self.plies.iter().map(|ply| ply.mv).eq(other.plies.iter().map(|ply| ply.mv))
    }

    /// Shows each ply with its index and its position, and gives the position after the last.
    pub fn replay(&self, mut visit: impl FnMut(usize, &Position, ScoredMove)) -> Result<Position, String> {
        let mut position = Position::from_packed(self.start, self.first_move_number.into())
            .map_err(|error| error.to_string())?;
        for (index, &ply) in self.plies.iter().enumerate() {
            match ply.mv {
                Some(mv) if !position.is_legal(mv) => return Err(format!("the move {mv} is illegal")),
                None if index + 1 < self.plies.len() => return Err("a move is missing".into()),
                _ => visit(index, &position, ply),
            }
            if let Some(mv) = ply.mv {
                position.make(mv);
            }
        }
        Ok(position)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(HEAD_BYTES + PLY_BYTES * self.plies.len());
        bytes.extend(self.number.to_le_bytes());
        bytes.extend(self.start.0);
        bytes.extend(self.first_move_number.to_le_bytes());
        bytes.extend([self.result_for(Color::Black).cast_unsigned(), self.is_finished.into()]);
        for ply in &self.plies {
            bytes.extend(ply.mv.map_or(0, Move::to_packed).to_le_bytes());
            bytes.extend(ply.score.unwrap_or(NO_SCORE).to_le_bytes());
        }
        bytes
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Option<ScoredGame> {
        let number = u32::from_le_bytes(take(&mut bytes)?);
        let start = PackedSfen(take(&mut bytes)?);
        let first_move_number = u16::from_le_bytes(take(&mut bytes)?);
        let [result, finished @ (0 | 1)] = take(&mut bytes)? else { return None };
        let winner = winner_of(result.cast_signed(), Color::Black)?;
        let (plies, []) = bytes.as_chunks() else { return None };
        let plies = plies.iter().map(|&[a, b, c, d]| ScoredMove {
            mv: Move::from_packed(u16::from_le_bytes([a, b])),
            score: Some(i16::from_le_bytes([c, d])).filter(|&score| score != NO_SCORE),
        });
        Some(ScoredGame {
            number,
            start,
            first_move_number,
            winner,
            is_finished: finished == 1,
            plies: plies.collect(),
        })
    }
}

/// The inverse of [`ScoredGame::result_for`], or `None` for a number that is no result.
pub(crate) fn winner_of(result: i8, color: Color) -> Option<Option<Color>> {
    match result {
        1 => Some(Some(color)),
        0 => Some(None),
        -1 => Some(Some(!color)),
        _ => None,
    }
}

/// Converts a score from an evaluator that gives `scale` for one unit of log-odds.
pub(crate) fn stored_score(score: i32, scale: f32) -> i16 {
    ((score as f32 * SCORE_PER_LOGIT / scale).round() as i16).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}
