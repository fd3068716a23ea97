//! Which of a book's moves is played, and the line that is shown with it.

mod referee;
#[cfg(test)]
mod tests;

use rand::Rng;
use rand::seq::IndexedRandom;
use yomisuji_board::{Move, Position, Rules};
use yomisuji_book::{Book, BookError, BookMove};
use yomisuji_search::Line;

use self::referee::Referee;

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
    /// The line of the move to play, and then those of the book's other moves, best first, up to `multipv` in all.
    /// There are none if the book offers no move to play.
    pub(crate) fn choose(
        &self,
        book: &Book,
        position: &Position,
        rules: Rules,
        multipv: usize,
        rng: &mut impl Rng,
    ) -> Result<Vec<Line>, BookError> {
        if position.move_number() > self.last_move {
            return Ok(Vec::new());
        }
        let moves = book.moves(position)?;
        let Some(chosen) = self.pick(playable(moves.clone()), position, rules, rng) else {
            return Ok(Vec::new());
        };
        let line = |entry: BookMove| {
            let line = continuation(book, position, entry)?;
            Ok(Line::from_book(position.side_to_move(), &line, entry.score, entry.depth.unwrap_or(0)))
        };
        let others = moves.into_iter().filter(|entry| entry.mv != chosen.mv);
        [chosen].into_iter().chain(others).take(multipv).map(line).collect()
    }

    fn pick(
        &self,
        mut moves: Vec<BookMove>,
        position: &Position,
        rules: Rules,
        rng: &mut impl Rng,
    ) -> Option<BookMove> {
        let mut referee = Referee { position: position.clone(), rules };
        if moves.is_empty() || referee.can_win() {
            return None;
        }
        moves.retain(|entry| !referee.loses(entry.mv));
        let side = position.side_to_move().index();
        let best =
            moves.first().filter(|best| best.depth.is_none_or(|depth| depth >= self.min_depth[side]))?;
        // A move round a cycle scores as well as the move that leaves it, and only a search tells them apart.
        if best.score > Some(0) && position.repetition().is_some() {
            return None;
        }
        // `None` is below every score, so a move without one is played only if no move has one.
        let floor = best.score.map(|best| best.saturating_sub(self.max_loss[side]).max(self.min_score[side]));
        moves.retain(|entry| entry.score >= floor);
        moves.choose_weighted(rng, |entry| entry.count.max(1) as f64).ok().copied()
    }
}

/// The move, and then the reply that the book names for each or else its best, until it ends or repeats.
fn continuation(book: &Book, position: &Position, first: BookMove) -> Result<Vec<Move>, BookError> {
    let (mut position, mut line, mut next) = (position.clone(), Vec::new(), Some((first.mv, first.reply)));
    while let Some((mv, reply)) = next.filter(|_| line.len() < MAX_LINE) {
        line.push(mv);
        position.make(mv);
        if position.repetition().is_some() {
            break;
        }
        let replies = book.moves(&position)?;
        next = match reply {
            Some(mv) => Some((mv, replies.iter().find(|entry| entry.mv == mv).and_then(|entry| entry.reply))),
            None => playable(replies).first().map(|entry| (entry.mv, entry.reply)),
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
