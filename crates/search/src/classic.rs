//! The classic searches, small enough to learn from.
