//! The libraries' errors in the reader's language.
//!
//! Each is worded by a `match` on its variants with no wildcard, so a variant that lacks its Japanese does not compile.

mod board;
mod book;
mod eval;
mod mate;
mod record;
mod system;

use std::error::Error;
use std::fmt::Display;

use crate::Language;

/// An error or a warning that can be told in every [`Language`]. Its English is its `Display`.
pub trait Worded: Display {
    /// The text in Japanese.
    fn japanese(&self) -> String;

    /// The text in `language`.
    fn worded(&self, language: Language) -> String {
        match language {
            Language::English => self.to_string(),
            Language::Japanese => self.japanese(),
        }
    }
}

/// The text of `error` in `language`, without its sources, if its type is one that this crate words.
pub fn explain(error: &(dyn Error + 'static), language: Language) -> Option<String> {
    let types = [
        as_worded::<yomisuji_board::PositionError>,
        as_worded::<yomisuji_board::MoveError>,
        as_worded::<yomisuji_board::KernelError>,
        as_worded::<yomisuji_record::Error>,
        as_worded::<yomisuji_record::Fault>,
        as_worded::<yomisuji_book::BookError>,
        as_worded::<yomisuji_eval::NetworkError>,
        as_worded::<yomisuji_eval::NetworkWarning>,
        as_worded::<yomisuji_networks::Error>,
        as_worded::<yomisuji_mate::ProblemError>,
        as_worded::<yomisuji_mate::MemoryError>,
        as_worded::<yomisuji_search::ResourceError>,
        as_worded::<std::io::Error>,
        as_worded::<std::num::ParseIntError>,
    ];
    Some(types.iter().find_map(|as_worded| as_worded(error))?.worded(language))
}

/// `error` as something that can be worded, if its type is `E`.
fn as_worded<'a, E: Error + Worded + 'static>(error: &'a (dyn Error + 'static)) -> Option<&'a dyn Worded> {
    Some(error.downcast_ref::<E>()?)
}
