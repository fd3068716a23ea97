//! The errors of moves and positions.

use yomisuji_board::{Color, MoveError, Position, PositionError, SfenError};
use yomisuji_record::notation::{piece_name, square_name};

use super::Worded;

pub(super) fn side_name(color: Color) -> &'static str {
    ["先手", "後手"][color.index()]
}

impl Worded for MoveError {
    fn japanese(&self) -> String {
        let text = match self {
            MoveError::Notation => "USI の表記（7g7f、8h2b+、P*5e など）ではありません",
            MoveError::NoPiece => "その升に手番側の駒がありません",
            MoveError::Unreachable => "その駒はそこへ動けません",
            MoveError::Occupied => "行き先の升がふさがっています",
            MoveError::NotInHand => "その駒は持駒にありません",
            MoveError::CannotPromote => "この手では成れません",
            MoveError::DeadPiece => "行き所のない駒になります",
            MoveError::TwoPawns => "二歩です",
            MoveError::PawnDropMate => "打ち歩詰めです",
            MoveError::KingInCheck => "自玉に王手がかかります",
        };
        text.to_owned()
    }
}

impl Worded for PositionError {
    fn japanese(&self) -> String {
        match *self {
            Self::Syntax(ref error) => format!("SFEN として読めません（{}）", error.japanese()),
            Self::PackedKingOffBoard => "局面のデータが壊れています（玉が盤の外にあります）".into(),
            Self::PackedTooLong => "局面のデータが壊れています（256ビットに収まっていません）".into(),
            Self::SquareTaken(square) => format!("{}に駒が二枚あります", square_name(square)),
            Self::TooManyPieces(kind) => {
                format!("駒が多すぎます（{}は全部で{}枚です）", piece_name(kind), kind.in_set())
            }
            Self::CannotBeHeld(kind) => format!("「{}」は持駒にできません", piece_name(kind)),
            Self::TwoKings(color) => format!("{}の玉が二枚あります", side_name(color)),
            Self::NoKing => "盤上に玉がありません".into(),
            Self::TwoPawns(color, square) => {
                format!("{}の歩が{}筋に二枚あります（二歩）", side_name(color), square.file())
            }
            Self::DeadPiece(piece, square) => {
                let (side, kind) = (side_name(piece.color()), piece_name(piece.kind()));
                format!("{side}の{}の{kind}は行き所のない駒です", square_name(square))
            }
            Self::WaitingSideInCheck(color) => {
                format!("手番でない{}に王手がかかっています", side_name(color))
            }
            Self::TooManyCheckers => "三枚以上の駒で王手がかかっています".into(),
            Self::MoveNumberTooLarge => {
                format!("開始局面の手数が上限（{}手）を超えています", Position::MAX_MOVE_NUMBER)
            }
            Self::TooManyMoves => format!("手数が上限（{}手）を超えています", Position::MAX_MOVES),
            Self::IllegalMove { number, ref text, cause } => {
                format!("{number}手目の {text} は指せません: {}", cause.japanese())
            }
        }
    }
}

impl Worded for SfenError {
    fn japanese(&self) -> String {
        match self {
            Self::FieldCount => "盤面、手番、持駒、手数を空白で区切って並べてください".into(),
            Self::RankCount => "盤面は九つの段を / で区切って書いてください".into(),
            Self::RankLength(rank) => format!("{rank}段目の升の数が九つではありません"),
            Self::Piece(text) => format!("「{text}」という駒はありません"),
            Self::SideToMove => "手番は b か w で書いてください".into(),
            Self::Hands => "持駒に書けるのは P、L、N、S、G、B、R と、その前に付ける枚数だけです".into(),
            Self::MoveNumber => "手数は半角の数字で書いてください".into(),
            Self::AfterStartpos => "startpos の後の指し手は moves に続けて書いてください".into(),
        }
    }
}
