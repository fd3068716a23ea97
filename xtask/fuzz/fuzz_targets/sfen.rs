//! A position that is accepted survives its own text and packing, and every move in it can be made and taken back.
#![no_main]

use yomisuji_board::{Position, Rules, Setup};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(mut position) = Position::from_usi(text).or_else(|_| Position::from_composed_sfen(text)) else {
        return;
    };
    let (key, moves) = (position.key(), position.legal_moves());
    if position.move_number() <= Position::MAX_MOVE_NUMBER {
        assert_eq!(Position::from_composed_sfen(&position.to_sfen()).map(|again| again.key()), Ok(key));
    }
    if let (Some(packed), Ok(_)) = (position.to_packed(), Setup::from(&position).position()) {
        assert_eq!(Position::from_packed(packed, 1).map(|again| again.key()), Ok(key));
    }
    let _ = (position.outcome(Rules::default()), position.to_string());
    assert!(position.quick_mate().is_none() || position.mate_in_one().is_some());
    for &mv in &moves {
        let (checks, _) = (position.gives_check(mv), position.see_ge(mv, 0));
        position.play(mv).expect("a generated move is legal");
        assert_eq!(position.in_check(), checks);
        position.unmake();
    }
    assert_eq!(position.key(), key);
});
