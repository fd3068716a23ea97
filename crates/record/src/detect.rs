//! Which reader a text is for.

use crate::error::Result;
use crate::lines::{Line, Lines, Place};
use crate::record::Record;
use crate::{csa, jkf, kakinoki, link, psn, usi};

/// A function that reads the next game of some format.
pub(crate) type Reader = fn(&mut Lines) -> Result<Record>;

/// The reader of the first line that only one reader can take. A PSN tag, a lone Western move or a link may also be
/// the title of a game in another format, so it counts only where nothing else does.
pub(crate) fn reader_for(text: &str) -> Reader {
    let mut lines = Lines::new(text, Place::START);
    if lines.skip_blanks() && jkf::recognizes(lines.rest()) {
        return jkf::read;
    }
    let (mut may_be_psn, mut has_link, mut has_header) = (false, false, false);
    while !lines.is_oversized()
        && let Some(Line { text, .. }) = lines.next()
    {
        // KIF's keys are free, so a header of its may start as anything does.
        let may_be_header = text.contains('：');
        let goes_on_as_psn = may_be_psn && (text.starts_with('{') || psn::starts_with_move(text));
        if goes_on_as_psn || !has_header && psn::is_play(text) {
            return psn::read;
        } else if !may_be_header && csa::recognizes(text) {
            return csa::read;
        } else if !may_be_header && usi::recognizes(text) {
            return usi::read;
        } else if psn::starts_with_tag(text) || !has_header && psn::starts_with_move(text) {
            may_be_psn = true;
        } else if link::is_link(text) {
            has_link = true;
        } else if !text.starts_with('$') && kakinoki::recognizes(text) {
            return kakinoki::read;
        } else {
            has_header |= may_be_header && !text.starts_with('#');
        }
    }
    match (may_be_psn, has_link && !has_header) {
        (true, _) => psn::read,
        (false, true) => usi::read,
        (false, false) => kakinoki::read,
    }
}
