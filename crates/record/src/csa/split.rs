//! Cuts one game of CSA into its statements.

use super::codes::{FOUL_COMMENT, KEYS};
use super::read::parse_move;
use crate::error::Result;
use crate::lines::{Line, Lines};

/// What a server sends first.
const GAME_SUMMARY: &str = "BEGIN Game_Summary";

/// Whether a line can only be of this format.
pub(crate) fn recognizes(text: &str) -> bool {
    let first = text.split(',').next().unwrap_or(text).trim_end();
    begins_header(first) || is_setup(first) || parse_move(first).is_some()
}

pub(super) fn begins_header(text: &str) -> bool {
    matches!(text, "V1" | "V2" | "V2.0" | "V2.1" | "V2.2" | "V3" | "V3.0" | GAME_SUMMARY)
        || ["N+", "N-", "'CSA encoding"].iter().any(|start| text.starts_with(start))
}

pub(super) fn is_setup(text: &str) -> bool {
    match text.as_bytes() {
        [b'P', b'I' | b'+' | b'-'] => true,
        [b'P', b'I' | b'+' | b'-', next, ..] => next.is_ascii_digit(),
        [b'P', b'1'..=b'9', rest @ ..] => matches!(rest.trim_ascii_start(), [b'*' | b'+' | b'-', ..]),
        _ => false,
    }
}

pub(super) fn is_play(text: &str) -> bool {
    matches!(text.as_bytes(), [b'+' | b'-', b'0'..=b'9', ..] | [b'%', ..])
}

/// Takes the statements of one game: those before its first move, and the rest. A `/` or a new header ends it.
pub(super) fn next_game<'a>(lines: &mut Lines<'a>) -> Result<(Vec<Line<'a>>, Vec<Line<'a>>)> {
    let (mut header, mut body, mut has_turn, mut has_body) = (Vec::new(), Vec::new(), false, false);
    while let Some(line) = lines.next() {
        if line.text == "/" {
            // Comments after the last game are its own.
            if lines.clone().all(|line| line.text.starts_with('\'')) {
                continue;
            }
            break;
        }
        if (has_turn || has_body)
            && !line.text.starts_with(['+', '-', 'T'])
            && (begins_header(line.text) || is_setup(line.text))
        {
            lines.put_back(line);
            break;
        }
        let keeps = !lines.is_oversized();
        for statement in statements(line) {
            has_turn |= matches!(statement.text, "+" | "-");
            has_body = has_body
                || is_play(statement.text)
                || is_verdict(statement.text)
                || statement.text.starts_with(FOUL_COMMENT);
            if keeps {
                if has_body { &mut body } else { &mut header }.push(statement);
            }
        }
    }
    lines.check_size()?;
    Ok((header, body))
}

/// Whether a line is a server's word on the result, such as `#TIME_UP`.
pub(super) fn is_verdict(text: &str) -> bool {
    text.strip_prefix('#')
        .is_some_and(|word| !word.is_empty() && word.bytes().all(|c| c.is_ascii_uppercase() || c == b'_'))
}

/// Commas separate statements. In a name or a header, one does so only before another statement of the header.
fn statements(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let mut rest = Some(line.text);
    let next = move || {
        let text = rest.take()?;
        let mut commas = text.bytes().enumerate().filter(|found| found.1 == b',').map(|found| found.0);
        let comma = match text.bytes().next() {
            Some(b'+' | b'-' | b'T' | b'%' | b'P' | b'V' | b',') => commas.next(),
            Some(b'N' | b'$') if !text.starts_with("$NOTE:") => {
                commas.find(|&at| is_of_header(&text[at + 1..]))
            }
            _ => None,
        };
        rest = comma.map(|at| text[at + 1..].trim_start());
        Some(Line { text: comma.map_or(text, |at| text[..at].trim_end()), ..line })
    };
    std::iter::from_fn(next).filter(|statement| !statement.text.is_empty())
}

/// Whether text starts with a name, a header that has one of the standard's keys, or a part of the position.
fn is_of_header(text: &str) -> bool {
    let first = text.split(',').next().unwrap_or(text).trim();
    let key = first.strip_prefix('$').and_then(|field| field.split_once(':')).map(|field| field.0);
    // `N+Team A, N-gram` is one name.
    text.starts_with("N+")
        || text.starts_with("N-")
        || is_setup(first)
        || KEYS.iter().any(|keys| Some(keys.0) == key)
}
