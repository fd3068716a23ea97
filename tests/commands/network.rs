//! `yomisuji network`.
