//! A USI engine in another process.
