//! A review as JSON, as a page, as an annotated record and as a summary.

mod annotate;
mod index;
mod json;
pub(crate) mod overview;
pub(crate) mod page;
mod phrases;
mod summary;

pub use index::Index;
pub use json::VariationJson;
pub use summary::{Emphasis, Summary};

/// A kind of file that a review writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// [`Review::html`](crate::Review::html)
    Page,
    /// [`Review::annotated`](crate::Review::annotated), saved as KIF.
    Kif,
    /// [`Index::html`]
    Index,
}

impl Output {
    /// Whether a file is one of this kind, from this release or an earlier one. Nothing else is safe to replace.
    pub fn recognizes(self, bytes: &[u8]) -> bool {
        match self {
            Output::Page => page::holds(bytes, json::FORMAT),
            Output::Kif => annotate::is_ours(bytes),
            Output::Index => page::holds(bytes, index::FORMAT),
        }
    }
}
