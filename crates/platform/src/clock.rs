//! Reading the time.

use std::time::Duration;

pub use web_time::Instant;

/// Where a search reads the time. A test can give it one that needs no waiting.
pub trait Clock: Send + Sync {
    /// The time since any fixed moment. It never decreases.
    fn now(&self) -> Duration;
}

impl Clock for Instant {
    fn now(&self) -> Duration {
        self.elapsed()
    }
}
