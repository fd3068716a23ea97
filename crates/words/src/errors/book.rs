//! The errors of opening books.
