//! ShogiGUI's format: a Protocol Buffers message with a graph of states.
//!
//! Only some states give their position. The others are reached by playing the moves that lead to them. A move has
//! no score of its own, but a state has analyses, each with a score and a line.

mod read;
mod schema;
mod write;

use yomisuji_board::Position;

pub(crate) use self::read::read;
pub(crate) use self::schema::Analysis;
pub(crate) use self::write::write;
use crate::key::Key;
use crate::{BookGraph, BookMove, Mark};

const MAX_LEN: u64 = 512 << 20;
/// The engine's name in an analysis that holds only a move's score, depth and reply.
const ENGINE: &str = "Yomisuji";
/// The same for a move that has no count. Its weight is 1 only so that it can be played.
const ENGINE_FOUND: &str = "Yomisuji (search)";

/// The moves to play. One with no weight, or marked as bad, is in the book to be studied. Scores count only if every
/// move has one, since an analysis here and there is no reason to prefer its move.
pub(crate) fn find(book: &BookGraph, position: &Position) -> Vec<BookMove> {
    let Some(id) = book.exact(Key::of(position)) else { return Vec::new() };
    let mark = |mv| book.notes.get(&(id, Some(mv))).and_then(|notes| notes.mark);
    let playable = book.entries(id).iter().filter(|entry| {
        entry.count() != Some(0) && !matches!(mark(entry.mv), Some(Mark::Dubious | Mark::Blunder))
    });
    let is_scored = playable.clone().all(|entry| entry.score().is_some());
    let moves = playable.map(|entry| BookMove {
        mv: entry.mv,
        reply: entry.reply,
        score: entry.score().filter(|_| is_scored).map(i32::from),
        depth: is_scored.then_some(entry.depth.into()),
        count: entry.count().unwrap_or(1),
    });
    moves.collect()
}
