//! Which reader a text is for.

use crate::lines::{Line, Lines, Place};
use crate::{csa, jkf, kakinoki, link, psn, usi};

/// The formats that share a reader.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Family {
    /// KIF, KI2 and BOD.
    Kakinoki,
    Csa,
    Jkf,
    Psn,
    /// USI's positions, and links to them.
    Usi,
}

impl Family {
    /// The family of the first line that only one can have. A PSN tag, a lone Western move or a link may also be the
    /// title of a game in another format, so it counts only where nothing else does.
    pub(crate) fn of(text: &str) -> Family {
        let mut lines = Lines::new(text, Place::START);
        if lines.skip_blanks() && jkf::recognizes(lines.rest()) {
            return Family::Jkf;
        }
        let (mut may_be_psn, mut has_link, mut has_header) = (false, false, false);
        while !lines.is_oversized()
            && let Some(Line { text, .. }) = lines.next()
        {
            // KIF's keys are free, so a header of its may start as anything does.
            let may_be_header = text.contains('：');
            let goes_on_as_psn = may_be_psn && (text.starts_with('{') || psn::starts_with_move(text));
            if goes_on_as_psn || !has_header && psn::is_play(text) {
                return Family::Psn;
            } else if !may_be_header && csa::recognizes(text) {
                return Family::Csa;
            } else if !may_be_header && usi::recognizes(text) {
                return Family::Usi;
            } else if psn::starts_with_tag(text) || !has_header && psn::starts_with_move(text) {
                may_be_psn = true;
            } else if link::is_link(text) {
                has_link = true;
            } else if !text.starts_with('$') && kakinoki::recognizes(text) {
                return Family::Kakinoki;
            } else {
                has_header |= may_be_header && !text.starts_with('#');
            }
        }
        match (may_be_psn, has_link && !has_header) {
            (true, _) => Family::Psn,
            (false, true) => Family::Usi,
            (false, false) => Family::Kakinoki,
        }
    }
}
