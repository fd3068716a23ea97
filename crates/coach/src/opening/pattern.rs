//! Patterns of pieces, which define the strategies and the castles.
//!
//! A pattern is written for Black, as terms that must all hold. `G78` is its gold on 7八, `p34` the opponent's pawn on
//! 3四, and `B*` a bishop in its hand. `S67|S57` holds if either does, and `!P77` if that does not.

use yomisuji_board::{Color, Piece, PieceKind, Position, Square};

/// The positions of a game, from its start.
#[derive(Clone, Copy)]
pub(super) struct Game<'a>(pub(super) &'a [Position]);

impl Game<'_> {
    /// The first ply, up to `last`, after which `side` has the pattern.
    pub(super) fn first(self, side: Color, pattern: &str, last: usize) -> Option<usize> {
        let terms = Vec::from_iter(pattern.split(' ').map(|term| Term::new(term, side)));
        self.0
            .iter()
            .take(last.saturating_add(1))
            .position(|position| terms.iter().all(|term| term.holds(position)))
    }
}

struct Term {
    is_negated: bool,
    /// Each piece is on its square, or else in hand.
    choices: Vec<(Piece, Option<Square>)>,
}

impl Term {
    fn new(text: &str, side: Color) -> Term {
        let choice = |text: &str| {
            let (letter, place) = text.split_at(1);
            let index = "PLNSBRGK".find(&letter.to_ascii_uppercase()).expect("a term starts with a piece");
            let owner = if letter.starts_with(char::is_uppercase) { side } else { !side };
            let square = place.parse::<u8>().ok().and_then(|number| Square::new(number / 10, number % 10));
            assert!(square.is_some() || place == "*", "{text} names no place");
            (Piece::new(owner, PieceKind::ALL[index]), square.map(|square| square.seen_by(side)))
        };
        let choices = text.trim_start_matches('!').split('|').map(choice).collect();
        Term { is_negated: text.starts_with('!'), choices }
    }

    fn holds(&self, position: &Position) -> bool {
        let is_there = |&(piece, square): &(Piece, Option<Square>)| match square {
            Some(square) => position.piece_at(square) == Some(piece),
            None => position.hand(piece.color()).has(piece.kind()),
        };
        self.choices.iter().any(is_there) != self.is_negated
    }
}
