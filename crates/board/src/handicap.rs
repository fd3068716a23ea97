//! The starting positions that have names (手合割).

use std::sync::LazyLock;

use crate::Position;

/// Defines the enum and its table from rows of a variant, its name in KIF, White's three ranks, and the hands.
macro_rules! handicaps {
    ($($variant:ident: $name:literal, $ranks:literal, $hands:literal;)+) => {
        /// A starting position that has a name (手合割): the even game, or one of the handicaps.
        ///
        /// White gives the handicap and moves first. Left and right are White's, so the left lance is on 1a. In
        /// the `Given` handicaps (駒得), Black starts with White's missing pieces in hand.
        ///
        /// ```
        /// use yomisuji_board::{Handicap, Position};
        ///
        /// let start: Position = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1".parse()?;
        /// assert_eq!(Handicap::TwoPieces.position(), start);
        /// assert_eq!(Handicap::of(&start).map(Handicap::kif_name), Some("二枚落ち"));
        /// # Ok::<(), yomisuji_board::PositionError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Handicap {
            $(#[doc = concat!($name, ": White's three ranks are `", $ranks, "`.")] $variant),+
        }

        impl Handicap {
            /// Every handicap, the even game first. Of two that share a name, its usual meaning comes first.
            pub const ALL: &[Handicap] = &[$(Handicap::$variant),+];
        }

        const TABLE: &[[&str; 3]] = &[$([$name, $ranks, $hands]),+];
    };
}

handicaps! {
    Even: "平手", "lnsgkgsnl/1r5b1/ppppppppp", "-";
    Lance: "香落ち", "lnsgkgsn1/1r5b1/ppppppppp", "-";
    RightLance: "右香落ち", "1nsgkgsnl/1r5b1/ppppppppp", "-";
    BothLances: "両香落ち", "1nsgkgsn1/1r5b1/ppppppppp", "-";
    Bishop: "角落ち", "lnsgkgsnl/1r7/ppppppppp", "-";
    Rook: "飛車落ち", "lnsgkgsnl/7b1/ppppppppp", "-";
    RookLance: "飛香落ち", "lnsgkgsn1/7b1/ppppppppp", "-";
    TwoPieces: "二枚落ち", "lnsgkgsnl/9/ppppppppp", "-";
    ThreePieces: "三枚落ち", "lnsgkgsn1/9/ppppppppp", "-";
    RightThreePieces: "三枚落ち", "1nsgkgsnl/9/ppppppppp", "-";
    FourPieces: "四枚落ち", "1nsgkgsn1/9/ppppppppp", "-";
    FivePieces: "五枚落ち", "2sgkgsn1/9/ppppppppp", "-";
    LeftFivePieces: "左五枚落ち", "1nsgkgs2/9/ppppppppp", "-";
    SixPieces: "六枚落ち", "2sgkgs2/9/ppppppppp", "-";
    LeftSevenPieces: "左七枚落ち", "2sgkg3/9/ppppppppp", "-";
    RightSevenPieces: "右七枚落ち", "3gkgs2/9/ppppppppp", "-";
    EightPieces: "八枚落ち", "3gkg3/9/ppppppppp", "-";
    NinePieces: "九枚落ち", "4kg3/9/ppppppppp", "-";
    LeftNinePieces: "九枚落ち", "3gk4/9/ppppppppp", "-";
    TenPieces: "十枚落ち", "4k4/9/ppppppppp", "-";
    ThreePawns: "歩三兵", "4k4/9/9", "3p";
    BareKing: "裸玉", "4k4/9/9", "-";
    Dragonfly: "トンボ", "4k4/1r5b1/ppppppppp", "-";
    DragonflyLances: "トンボ＋香", "l3k3l/1r5b1/ppppppppp", "-";
    DragonflyKnightsLances: "トンボ＋桂香", "ln2k2nl/1r5b1/ppppppppp", "-";
    Taiko: "太閤将棋", "lnsgkgsnl/1r5b1/p1ppppppp", "-";
    LanceGiven: "香得", "lnsgkgsn1/1r5b1/ppppppppp", "L";
    BothLancesGiven: "両香得", "1nsgkgsn1/1r5b1/ppppppppp", "2L";
    BishopGiven: "角得", "lnsgkgsnl/1r7/ppppppppp", "B";
    RookGiven: "飛車得", "lnsgkgsnl/7b1/ppppppppp", "R";
    RookLanceGiven: "飛香得", "lnsgkgsn1/7b1/ppppppppp", "RL";
    TwoPiecesGiven: "二枚得", "lnsgkgsnl/9/ppppppppp", "RB";
    ThreePiecesGiven: "三枚得", "1nsgkgsnl/9/ppppppppp", "RBL";
    FourPiecesGiven: "四枚得", "1nsgkgsn1/9/ppppppppp", "RB2L";
    FivePiecesGiven: "五枚得", "2sgkgsn1/9/ppppppppp", "RBN2L";
    SixPiecesGiven: "六枚得", "2sgkgs2/9/ppppppppp", "RB2N2L";
    SevenPiecesGiven: "七枚得", "3gkgs2/9/ppppppppp", "RBS2N2L";
    EightPiecesGiven: "八枚得", "3gkg3/9/ppppppppp", "RB2S2N2L";
    NinePiecesGiven: "九枚得", "4kg3/9/ppppppppp", "RBG2S2N2L";
}

static POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let position = |&handicap: &Handicap| {
        let [_, ranks, hands] = TABLE[handicap as usize];
        let turn = if handicap == Handicap::Even { 'b' } else { 'w' };
        Position::from_sfen(&format!("{ranks}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL {turn} {hands}"))
    };
    Handicap::ALL.iter().map(position).collect::<Result<_, _>>().expect("each handicap is a valid position")
});

impl Handicap {
    /// The handicap whose starting position is `start`, at move 1. The usual start gives [`Handicap::Even`].
    pub fn of(start: &Position) -> Option<Handicap> {
        let index = POSITIONS.iter().position(|position| position == start && start.move_number() == 1)?;
        Some(Handicap::ALL[index])
    }

    /// The starting position.
    pub fn position(self) -> Position {
        POSITIONS[self as usize].clone()
    }

    /// The name that KIF gives it, such as `二枚落ち`. `三枚落ち` and `九枚落ち` each name two handicaps.
    pub fn kif_name(self) -> &'static str {
        TABLE[self as usize][0]
    }
}
