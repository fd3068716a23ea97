//! The signs of moves and boards in text that no reader understands. Such text is reported, never passed over.

use crate::notation::names::digit;
use crate::notation::scanner::Scanner;

/// Whether a line that is not understood may hold moves or a position, so that to pass over it could lose them.
pub(crate) fn looks_like_play(text: &str) -> bool {
    mentions_a_move(text) || looks_like_board(text)
}

pub(crate) fn looks_like_board(text: &str) -> bool {
    let is_sfen =
        |word: &str| word.matches('/').count() == 8 && word.contains(['k', 'K']) && !word.contains("//");
    text.split_whitespace().any(is_sfen) || text.matches('・').count() >= 5 && text.contains(" ・")
}

/// Whether there is a move in some text, in any notation, or what is left of one.
pub(crate) fn mentions_a_move(text: &str) -> bool {
    text.char_indices().any(|(at, c)| {
        let mut scanner = Scanner::new(&text[at..]);
        let starts_word = !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
        let is_marked = scanner.mark().is_some();
        // `12歩` may end a larger number.
        let may_be_move = is_marked || c == '同' || digit(c).is_some() && starts_word;
        may_be_move && (scanner.is_at_square() || { scanner }.spelling().is_some())
            || is_marked && scanner.rest().is_empty()
            || starts_word && (is_ascii_move(scanner.rest()) || scanner.usi_move().is_some())
    })
}

/// Whether text starts as CSA's `7776FU` does after its sign, or as the Western `P-7f`.
fn is_ascii_move(text: &str) -> bool {
    match text.as_bytes() {
        [
            b'P' | b'L' | b'N' | b'S' | b'G' | b'B' | b'R' | b'K',
            b'-' | b'x',
            b'1'..=b'9',
            b'a'..=b'i' | b'1'..=b'9',
            ..,
        ] => true,
        [b'0'..=b'9', b'0'..=b'9', b'1'..=b'9', b'1'..=b'9', b'A'..=b'Z', b'A'..=b'Z', rest @ ..] => {
            !rest.first().is_some_and(u8::is_ascii_alphanumeric)
        }
        _ => false,
    }
}
