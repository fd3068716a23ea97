//! The packed forms of positions and moves.

use yomisuji_board::{Move, PackedSfen, Position, PositionError, Square};

#[test]
fn positions_pack_as_other_programs_pack_them() {
    for (sfen, hex) in [
        (
            "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
            "58a451220ceb67227e9653221caf447824c22b119e53221ceb6f223e9651220c",
        ),
        (
            "lnsgkgsnl/7b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
            "59a451220ceb67227e9653221caf447824c22b119e53221cab447c2ca344187e",
        ),
        (
            "4k4/9/9/9/9/9/9/9/4K4 b 2R2B4G4S4N4L18P 1",
            "582400000000000000000000000000000000104208a59432c618e79cf3787c3e",
        ),
        ("4k4/9/9/9/9/9/9/9/4K4 b - 1", "58240000000000000000008024499224499294524aadb5b6d65a7beffd7afd7e"),
    ] {
        let packed = Position::from_sfen(sfen).unwrap().to_packed().unwrap();
        assert_eq!(packed.0.map(|byte| format!("{byte:02x}")).concat(), hex);
        assert_eq!(Position::from_packed(packed, 1).unwrap().to_sfen(), sfen);
    }
}

#[test]
fn moves_pack_as_other_programs_pack_them() {
    for (text, bits) in [("7g7f", 0x1E3B), ("8h2b+", 0xA30A), ("P*5e", 0x40A8), ("G*5e", 0x43A8)] {
        assert_eq!(text.parse::<Move>().unwrap().to_packed(), bits);
        assert_eq!(Move::from_packed(bits).unwrap().to_string(), text);
    }
    assert_eq!([0, 129, 258, 387].map(Move::from_packed), [None; 4]);
}

#[test]
fn what_the_format_cannot_hold_is_refused() {
    assert_eq!(Position::from_sfen("4k4/9/9/9/9/9/9/9/9 b G").unwrap().to_packed(), None);
    let unpack = |bytes| Position::from_packed(PackedSfen(bytes), 1).unwrap_err();
    assert_eq!(unpack([0xFF; 32]), PositionError::PackedKingOffBoard);
    assert_eq!(unpack([0; 32]), PositionError::SquareTaken(Square::new(1, 1).unwrap()));
    let mut rooks = [0xFF; 32];
    rooks[..2].copy_from_slice(&[0x58, 0xA4]);
    assert_eq!(unpack(rooks), PositionError::PackedTooLong);
}
