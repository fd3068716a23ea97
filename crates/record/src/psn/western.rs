//! Moves in the Western notation: `P7g-7f`, `Bx2b+`, `B*4e`, `P-76`.

use yomisuji_board::{PieceKind, Square};

use crate::notation::scanner::Scanner;
use crate::notation::spelling::Spelling;

/// The letters of the unpromoted kinds, in the order of the kinds.
const LETTERS: &str = "PLNSBRGK";

/// Whether a line starts with a move, or with a number and a move.
pub(crate) fn starts_with_move(text: &str) -> bool {
    signs_of_play(text) > 0
}

/// Whether a line starts as no title does: with a number and a move that has a sign, or with two moves.
pub(crate) fn is_play(text: &str) -> bool {
    signs_of_play(text) > 1
}

/// Counts the numbers and the signs of a line's first two moves. With neither, `G20` is more likely a title.
fn signs_of_play(text: &str) -> usize {
    let mut scanner = Scanner::new(text);
    let signs = || {
        let has_number = take_number(&mut scanner).is_some();
        let rest = scanner.rest();
        take_move(&mut scanner)?;
        let has_sign = scanner.since(rest).contains(['-', 'x', '*', '\'']);
        scanner.skip_spaces();
        Some(usize::from(has_number) + usize::from(has_sign)).filter(|&signs| signs > 0)
    };
    std::iter::from_fn(signs).take(2).sum()
}

/// Takes `12.`, `12`, or the `12....` or `12.----` before a move of the second player's, with the spaces after it.
pub(super) fn take_number(scanner: &mut Scanner) -> Option<u32> {
    scanner.attempt(|scanner| {
        let number = scanner.number()?;
        scanner.eat(&['.', ' ']).then_some(())?;
        scanner.take_while(|c| c == '.' || c == '-' || c.is_whitespace());
        Some(number)
    })
}

/// Takes a move. A capture with no square, such as `Sx`, is on the square of the move before.
pub(super) fn take_move(scanner: &mut Scanner) -> Option<Spelling> {
    scanner.attempt(|scanner| {
        let is_promoted = scanner.eat(&['+']);
        let kind = PieceKind::ALL[scanner.take(|c| LETTERS.find(c))?];
        let kind = if is_promoted { kind.promoted()? } else { kind };
        let first = take_square(scanner);
        let sign = scanner.take(|c| matches!(c, '-' | 'x' | '*' | '\'').then_some(c));
        let (from, to) = match (first, sign, take_square(scanner)) {
            (from, _, Some(to)) => (from, Some(to)),
            (from, Some('x'), None) => (from, None),
            (Some(to), None, None) => (None, Some(to)),
            _ => return None,
        };
        let promotes = scanner.take(|c| matches!(c, '+' | '=').then_some(c == '+'));
        let (same, drop) = (to.is_none(), matches!(sign, Some('*' | '\'')));
        let is_whole = !scanner.rest().starts_with(char::is_alphanumeric);
        is_whole.then_some(Spelling { from, to, same, promotes, drop, ..Spelling::of_kind(kind) })
    })
}

/// Takes `7f` or `76`.
fn take_square(scanner: &mut Scanner) -> Option<Square> {
    scanner.attempt(|scanner| {
        let file = scanner.take(|c| "123456789".find(c))?;
        let rank = scanner.take(|c| "abcdefghi".find(c).or("123456789".find(c)))?;
        Square::new(file as u8 + 1, rank as u8 + 1)
    })
}
