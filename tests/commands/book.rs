//! `yomisuji book`.
