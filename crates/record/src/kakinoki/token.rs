//! The parts of a line of moves.

use yomisuji_board::PieceKind;

use crate::clues::mentions_a_move;
use crate::error::{Complaint, Error, Result};
use crate::notation::names::{arabic_digit, side_of};
use crate::notation::scanner::{MODIFIERS, Scanner};
use crate::notation::spelling::Spelling;
use crate::summary;
use crate::time::Time;

pub(super) enum Token<'a> {
    /// A move, after its number if it has one, with its text.
    Move(Option<u32>, Spelling, &'a str),
    /// A word such as `投了`, with its mark if it has one.
    Ending(&'a str),
    Time(Time),
    /// From `まで` to the end of the line.
    Summary(&'a str),
    /// Words in brackets, or after the last move.
    Aside(&'a str),
}

/// The tokens of a line. An error is the last.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Result<Token<'_>>> {
    let (mut scanner, mut is_first) = (Scanner::new(text), true);
    std::iter::from_fn(move || {
        let before = scanner.rest();
        scanner.skip_separators().then_some(())?;
        let is_apart = !std::mem::take(&mut is_first) && scanner.rest().len() < before.len();
        let token = next_token(&mut scanner, is_apart);
        if token.is_err() {
            scanner = Scanner::new("");
        }
        Some(token)
    })
}

fn next_token<'a>(scanner: &mut Scanner<'a>, is_apart: bool) -> Result<Token<'a>> {
    if let Some(time) = Time::take(scanner) {
        return Ok(Token::Time(time));
    }
    let number = move_number(scanner);
    let rest = scanner.rest();
    if let Some(spelling) = scanner.spelling() {
        return Ok(Token::Move(number, spelling, scanner.since(rest)));
    }
    if ending(scanner).is_some() {
        return Ok(Token::Ending(scanner.since(rest)));
    }
    if number.is_none() {
        if is_apart && rest.starts_with("以下") {
            return Ok(Token::Aside(scanner.take_while(|c| "以下".contains(c))));
        }
        if let Some(aside) = bracketed(scanner) {
            return Ok(Token::Aside(aside));
        }
        *scanner = Scanner::new("");
        if rest.starts_with("まで") || rest.starts_with('迄') {
            return Ok(Token::Summary(rest));
        }
        if is_apart && !starts_like_part_of_a_move(rest) && !mentions_a_move(rest) {
            return Ok(Token::Aside(rest));
        }
    }
    let next_mark = rest.char_indices().skip(1).find(|&(_, c)| side_of(c).is_some());
    Err(Error::syntax(&rest[..next_mark.map_or(rest.len(), |found| found.0)], Complaint::NotAMove))
}

/// `12`, `12.`, `12)` or `12手目`, with the spaces after it. The digits of `76歩` are no number.
pub(super) fn move_number(scanner: &mut Scanner) -> Option<u32> {
    scanner.attempt(|scanner| {
        if { *scanner }.spelling().is_some() || scanner.is_at_square() {
            return None;
        }
        let digits = scanner.take_while(|c| c.is_ascii_digit());
        let number = if digits.is_empty() { scanner.number() } else { Scanner::new(digits).number() }?;
        scanner.eat_word(&["手目"]);
        scanner.eat(&['.', '．', ':', '：', ')', '）']);
        scanner.skip_spaces();
        Some(number)
    })
}

/// A word such as `投了` or `△投了`.
pub(super) fn ending<'a>(scanner: &mut Scanner<'a>) -> Option<&'a str> {
    scanner.attempt(|scanner| {
        scanner.mark();
        summary::take_word(scanner)
    })
}

/// `（第１図）`. What could be a stray part of the move before it is not taken.
fn bracketed<'a>(scanner: &mut Scanner<'a>) -> Option<&'a str> {
    const CLOSERS: [char; 5] = [')', '）', '】', ']', '〕'];
    scanner.attempt(|scanner| {
        let before = scanner.rest();
        scanner.eat(&['(', '（', '【', '[', '〔']).then_some(())?;
        let inside = scanner.take_while(|c| !CLOSERS.contains(&c));
        let is_stray = inside.chars().all(|c| MODIFIERS.contains(&c) || arabic_digit(c).is_some());
        (scanner.eat(&CLOSERS) && !is_stray).then(|| scanner.since(before))
    })
}

/// `と` is more often a particle than a piece.
fn starts_like_part_of_a_move(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    scanner.eat(&MODIFIERS)
        || scanner.eat(&['同', '(', '（'])
        || scanner.piece().is_some_and(|kind| kind != PieceKind::ProPawn)
        || scanner.count().is_some()
}
