#![doc = include_str!("../README.md")]

pub use {
    yomisuji_board as board, yomisuji_eval as eval, yomisuji_mate as mate, yomisuji_player as player,
    yomisuji_record as record, yomisuji_review as review, yomisuji_search as search, yomisuji_usi as usi,
    yomisuji_words as words,
};
