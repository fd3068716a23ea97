//! One move of a book, and its line of text.

use yomisuji_board::{Move, Position};

/// The move, its reply, score, depth and count.
const FIELDS: usize = 5;

/// A move of a book, with what the book says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    mv: Move,
    reply: Option<Move>,
    score: Option<i32>,
    depth: u32,
    count: u64,
}

impl BookMove {
    /// The move. It is legal in the position that was looked up.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The reply that the book expects, if it names a legal one.
    pub fn reply(&self) -> Option<Move> {
        self.reply
    }

    /// The score in centipawns for the side to move, or 0 if the book gives none.
    #[cfg(test)]
    pub fn score(&self) -> i32 {
        self.score.unwrap_or(0)
    }

    /// The depth of the search that gave the score, or 0.
    #[cfg(test)]
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// How often the move was played.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn known_score(&self) -> Option<i32> {
        self.score
    }

    pub(super) fn map_moves(self, map: impl Fn(Move) -> Move) -> BookMove {
        BookMove { mv: map(self.mv), reply: self.reply.map(map), ..self }
    }

    /// The entry if its move is legal, less its reply if that is not.
    pub(super) fn checked(self, position: &mut Position) -> Option<BookMove> {
        position.play(self.mv).ok()?;
        let reply = self.reply.filter(|&reply| position.is_legal(reply));
        position.unmake();
        Some(BookMove { reply, ..self })
    }

    fn parse(line: &str) -> Option<BookMove> {
        let text = line.split('#').next()?.trim_end();
        let mut fields: Vec<&str> = text.split([' ', '\t']).collect();
        // ShogiHome leaves a field that it does not know empty. Any other run of spaces only aligns columns.
        if fields.len() != FIELDS {
            fields.retain(|field| !field.is_empty());
        }
        let field = |index: usize| fields.get(index).copied().unwrap_or_default();
        Some(BookMove {
            mv: field(0).parse().ok()?,
            reply: field(1).parse().ok(),
            score: field(2).parse().ok(),
            depth: field(3).parse().unwrap_or(0),
            count: field(4).parse().unwrap_or(1),
        })
    }
}

/// Adds the move on a line, if there is one. It replaces an earlier entry of that move and takes its count.
pub(super) fn add(entries: &mut Vec<BookMove>, line: &str) {
    let Some(entry) = BookMove::parse(line) else { return };
    match entries.iter_mut().find(|earlier| earlier.mv == entry.mv) {
        Some(earlier) => *earlier = BookMove { count: earlier.count.saturating_add(entry.count), ..entry },
        None => entries.push(entry),
    }
}
