//! TODO(lead): delete this module.
