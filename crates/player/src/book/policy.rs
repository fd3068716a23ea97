//! Which of a book's moves is played, and the line that is shown with it.

use rand::Rng;
use rand::seq::IndexedRandom;
use yomisuji_board::{Move, Position, Rules};
use yomisuji_search::Line;

use super::referee::Referee;
use super::{Book, BookError, BookMove};

/// The most plies of a book's line.
const MAX_LINE: usize = 16;

/// Which moves of a book are played. A field with two values has Black's first. Among the moves that are left, each
/// is played as often as its count says. A move whose count is 0 is played only where every move's count is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookPolicy {
    /// The book is used up to the move of this number.
    #[doc(alias = "BookMoves")]
    pub last_move: u32,
    /// A move may score this much less than the best. By default 30.
    #[doc(alias = "BookEvalDiff")]
    pub max_loss: [i32; 2],
    /// No move that scores less is played.
    #[doc(alias = "BookEvalBlackLimit", alias = "BookEvalWhiteLimit")]
    pub min_score: [i32; 2],
    /// A position is passed over if its best move was searched less deep.
    #[doc(alias = "BookDepthLimit")]
    pub min_depth: [u32; 2],
}

impl Default for BookPolicy {
    fn default() -> BookPolicy {
        BookPolicy { last_move: u32::MAX, max_loss: [30; 2], min_score: [i32::MIN; 2], min_depth: [0; 2] }
    }
}

impl BookPolicy {
    pub(crate) fn choose(
        &self,
        book: &Book,
        position: &Position,
        rules: Rules,
        rng: &mut impl Rng,
    ) -> Result<Option<Line>, BookError> {
        if position.move_number() > self.last_move {
            return Ok(None);
        }
        let mut moves = playable(book.moves(position)?);
        let mut referee = Referee { position: position.clone(), rules };
        if moves.is_empty() || referee.can_win() {
            return Ok(None);
        }
        moves.retain(|entry| !referee.loses(entry.mv));
        let side = position.side_to_move().index();
        let is_deep = |best: &&BookMove| best.depth.is_none_or(|depth| depth >= self.min_depth[side]);
        let Some(best) = moves.first().filter(is_deep) else { return Ok(None) };
        // `None` is below every score, so a move without one is played only if no move has one.
        let floor = best.score.map(|best| best.saturating_sub(self.max_loss[side]).max(self.min_score[side]));
        moves.retain(|entry| entry.score >= floor);

        let Ok(&entry) = moves.choose_weighted(rng, |entry| entry.count.max(1) as f64) else {
            return Ok(None);
        };
        let line = continuation(book, position, entry)?;
        Ok(Some(Line::from_book(position.side_to_move(), &line, entry.score, entry.depth.unwrap_or(0))))
    }
}

/// The move, and then the reply that the book names for each or else its best, until it ends or repeats.
fn continuation(book: &Book, position: &Position, first: BookMove) -> Result<Vec<Move>, BookError> {
    let (mut position, mut line, mut next) = (position.clone(), Vec::new(), Some(first));
    while let Some(entry) = next.filter(|_| line.len() < MAX_LINE) {
        line.push(entry.mv);
        position.make(entry.mv);
        if position.repetition().is_some() {
            break;
        }
        let replies = book.moves(&position)?;
        next = match entry.reply {
            Some(mv) => Some(replies.into_iter().find(|reply| reply.mv == mv).unwrap_or(BookMove::bare(mv))),
            None => playable(replies).first().copied(),
        };
    }
    Ok(line)
}

/// The moves less those whose count is 0, unless that is all of them: some books keep no counts. As in YaneuraOu,
/// such a move does not set the score or the depth by which the others are judged either.
fn playable(mut moves: Vec<BookMove>) -> Vec<BookMove> {
    if moves.iter().any(|entry| entry.count > 0) {
        moves.retain(|entry| entry.count > 0);
    }
    moves
}
