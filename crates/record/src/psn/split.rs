//! Cuts one game of PSN into its tags, its comments and its moves.

use std::collections::HashSet;

use crate::error::{Fault, Result};
use crate::lines::{Line, Lines};

/// The tags that a game has once, so that a second begins another game even if the first has no moves.
const SINGLE_TAGS: [&str; 8] = ["Sente", "Gote", "Black", "White", "SFEN", "FEN", "Event", "Date"];

#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    /// `[Sente "name"]`
    Tag(&'a str, &'a str),
    /// One line of what stands between braces.
    Comment(&'a str),
    /// The text between tags and comments: moves, times and endings, or a title.
    Text(&'a str),
}

/// A part, and the line that holds it.
pub(super) type Entry<'a> = (Line<'a>, Part<'a>);

/// Whether a line starts as `[Sente "name"]` does.
pub(crate) fn starts_with_tag(text: &str) -> bool {
    split_tag(text).is_some()
}

/// The key, the value, and the text after the tag. Shogidokoro does not escape the quotes in a name.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (key, rest) = text.strip_prefix('[')?.split_once('"')?;
    let key = key.trim();
    let is_end = |&(at, _): &(usize, &str)| rest[at + 1..].trim_start().starts_with(']');
    let is_key = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    let (end, _) = is_key.then(|| rest.match_indices('"').find(is_end))??;
    Some((key, &rest[..end], &rest[end + 1..].trim_start()[1..]))
}

/// A comment that has begun and not ended.
#[derive(Clone, Copy)]
struct OpenComment {
    line: usize,
    /// Whether its brace has a line to itself, as in Shogidokoro's files. Such a comment may have braces in it.
    is_block: bool,
}

#[derive(Default)]
struct Splitter<'a> {
    entries: Vec<Entry<'a>>,
    comment: Option<OpenComment>,
    keys: HashSet<&'static str>,
    has_play: bool,
    /// The last tag line that follows a blank line, and the number of entries before it.
    section: Option<(Line<'a>, usize)>,
}

/// Takes the parts of one game.
pub(super) fn next_game<'a>(lines: &mut Lines<'a>) -> Result<Vec<Entry<'a>>> {
    let (mut splitter, mut previous) = (Splitter::default(), lines.place().line);
    while let Some(line) = lines.next() {
        let blanks = line.number().saturating_sub(std::mem::replace(&mut previous, line.number()) + 1);
        if let Some(first) = splitter.cut_before(line, blanks) {
            lines.put_back(first);
            break;
        }
        if lines.is_oversized() {
            splitter.entries.clear();
        } else if splitter.comment.is_some() {
            splitter.entries.extend(std::iter::repeat_n((line, Part::Comment("")), blanks));
        }
        splitter.take(line, !lines.is_oversized());
    }
    lines.check_size()?;
    match splitter.comment {
        Some(open) => Err(Fault::OpenComment.at(open.line)),
        None => Ok(splitter.entries),
    }
}

impl<'a> Splitter<'a> {
    /// If this line is another game's, gives up that game's entries and returns its first line.
    fn cut_before(&mut self, line: Line<'a>, blanks: usize) -> Option<Line<'a>> {
        let (key, ..) = split_tag(line.text).filter(|_| self.comment.is_none())?;
        if self.has_play {
            return Some(line);
        }
        if blanks > 0 && !self.keys.is_empty() {
            self.section = Some((line, self.entries.len()));
        }
        self.keys.contains(single_tag(key)?).then_some(())?;
        let (first, kept) = self.section.unwrap_or((line, self.entries.len()));
        self.entries.truncate(kept);
        Some(first)
    }

    /// A game that is too large is followed to its end, but its parts are not kept.
    fn take(&mut self, line: Line<'a>, keeps: bool) {
        let mut rest = line.text;
        while !rest.is_empty() {
            let part;
            (part, rest) = self.split_part(line, rest);
            self.entries.extend(part.filter(|_| keeps).map(|part| (line, part)));
            rest = rest.trim_start();
        }
    }

    /// The first part of some text, unless that is only a brace, and the text after it.
    fn split_part(&mut self, line: Line, text: &'a str) -> (Option<Part<'a>>, &'a str) {
        if let Some(open) = self.comment {
            let end = match open.is_block {
                true => {
                    text.strip_suffix('}').filter(|inside| !inside.contains('{')).map(|inside| (inside, ""))
                }
                false => text.split_once('}'),
            };
            let Some((inside, rest)) = end else { return (Some(Part::Comment(text)), "") };
            self.comment = None;
            ((!inside.is_empty()).then_some(Part::Comment(inside.trim_end())), rest)
        } else if let Some(rest) = text.strip_prefix('{') {
            self.comment = Some(OpenComment { line: line.number(), is_block: line.text == "{" });
            (None, rest)
        } else if let Some((key, value, rest)) = split_tag(text) {
            self.keys.extend(single_tag(key));
            (Some(Part::Tag(key, value)), rest)
        } else {
            let (play, rest) = text.split_at(text.find('{').unwrap_or(text.len()));
            self.has_play |= !self.keys.is_empty() || super::starts_with_move(play);
            (Some(Part::Text(play)), rest)
        }
    }
}

fn single_tag(key: &str) -> Option<&'static str> {
    SINGLE_TAGS.into_iter().find(|tag| tag.eq_ignore_ascii_case(key))
}
