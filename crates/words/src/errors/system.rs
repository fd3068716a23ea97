//! The errors of files, memory and threads.

use std::error::Error;

use super::Worded;

pub(super) fn find<'a>(_error: &'a (dyn Error + 'static)) -> Option<&'a dyn Worded> {
    None
}
