//! The errors of mate problems.

use yomisuji_mate::{MemoryError, ProblemError, Solver};

use super::Worded;
use super::board::side_name;

impl Worded for ProblemError {
    fn japanese(&self) -> String {
        match *self {
            ProblemError::NoKing(side) => {
                format!("{}の手番ですが、{}の玉がありません", side_name(side), side_name(!side))
            }
            ProblemError::NotInCheck(side) => {
                format!("{}に王手がかかっていないため、玉方の手番からは始められません", side_name(side))
            }
            ProblemError::Checkmated(side) => format!("{}の玉はすでに詰んでいます", side_name(side)),
            ProblemError::IllegalMove(number, mv) => format!("解答の{number}手目（{mv}）は指せません"),
            ProblemError::PastTheEnd { ply, plies } => {
                format!("{ply}手目の局面はありません（指し手は{plies}手です）")
            }
        }
    }
}

impl Worded for MemoryError {
    fn japanese(&self) -> String {
        match self {
            MemoryError::OutOfRange(megabytes) => format!(
                "詰み探索のハッシュは 1〜{} MB で指定します（指定は {megabytes} MB）",
                Solver::MAX_MEGABYTES
            ),
            MemoryError::Refused(megabytes, _) => {
                format!("詰み探索のハッシュに {megabytes} MB のメモリを確保できません")
            }
        }
    }
}
