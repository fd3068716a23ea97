//! Why a move is bad or good, as facts that a line of moves shows.

mod case;
mod inroad;
mod king;
mod material;
mod replay;
mod tactic;

use yomisuji_board::{Move, PieceKind};

pub use case::{Case, Course, is_hard_to_find};

/// One thing that is true of a move, with the line that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// What happens in the line.
    pub fact: Fact,
    /// Whether the line starts with the better move, so that the fact is a gain that the player missed. Otherwise it
    /// starts with the move played.
    pub is_missed: bool,
    /// The moves that show the fact, from the position before the move.
    pub pv: Vec<Move>,
    /// The index in [`pv`](Self::pv) of the move to point at, such as the one that forks, or the last capture of an
    /// exchange.
    pub key: usize,
}

/// What one side achieves in a line: the opponent in a refutation, or the player in the better line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The line ends in checkmate.
    Mate(Mate),
    /// The line wins by force with no mate: by a declaration, or by the rule of perpetual check.
    WinByRule,
    /// The side wins material, and the line ends with the exchange settled.
    Material(Trade),
    /// The move takes the same piece as the better move does, but in a way that then loses material. The trade leaves
    /// that first capture out.
    WrongCapture(Trade),
    /// The player attacks the king, gives up material there, and is left with no attack.
    AttackFails(Trade),
    /// The key move threatens mate (詰めろ).
    Threat,
    /// The key move takes this gold or silver from beside the king, which ends with fewer of them around it.
    Castle(PieceKind),
    /// Checks drive the king from its place.
    KingHunt,
    /// The key move makes this promoted piece, which is not taken at once.
    Promotion(PieceKind),
    /// The key move drops this piece in the other side's camp (打ち込み), and it is not taken at once.
    Drop(PieceKind),
    /// The key move attacks this piece with a cheaper one, and it has to move away.
    Tempo(PieceKind),
    /// The key move exchanges rooks, or bishops.
    Swap(PieceKind),
    /// The key move takes a rook, at a fair price.
    Rook,
    /// The key move pushes a pawn against the other side's on this file, and so opens the fight there (仕掛け).
    Break(u8),
    /// Nothing concrete tells the two lines apart.
    Positional,
    /// The move is hard to find, and every other is much worse.
    OnlyMove {
        /// Whether it gives up a piece. If not, it is a quiet answer to a threat of mate.
        is_sacrifice: bool,
    },
}

/// How a mate comes about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mate {
    /// By checks alone. If the move allows it, it is 頓死.
    ByChecks,
    /// By checks that the opponent threatened before the move (詰めろ).
    Threatened,
    /// By force, but with a quiet move on the way (寄せ).
    Forced,
}

/// The pieces that change hands, less those of one kind that both sides take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trade {
    /// What the side that gains takes, the most valuable first, each as it stood on the board.
    pub taken: Vec<PieceKind>,
    /// What that side gives for it.
    pub given: Vec<PieceKind>,
    /// How the first of the pieces taken is won.
    pub tactic: Tactic,
}

/// How a piece is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// タダ: it is taken at once, and nothing can take back.
    Hanging,
    /// The key move attacks it and another piece.
    Fork(Fork),
    /// It stands in front of this piece, on the line of the key move.
    Pin(PieceKind),
    /// It stands behind this piece, on the line of the key move.
    Skewer(PieceKind),
    /// The key move attacks it, and it has no safe square.
    Trap,
    /// The line starts with a check.
    Check,
    /// It is traded for less.
    Exchange,
    /// It falls in the course of the line, in none of the other ways.
    Capture,
}

/// A fork (両取り), by the name that players give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fork {
    /// 王手飛車: a check that attacks a rook.
    KingAndRook,
    /// 割り打ちの銀: a dropped silver attacks two pieces diagonally behind it.
    Silver,
    /// ふんどしの桂: a knight attacks two pieces.
    Knight,
    /// Any other fork, of these two pieces.
    Of(PieceKind, PieceKind),
}

impl Reason {
    /// The reason's kind in JSON, such as `loses_material`.
    pub fn kind(&self) -> &'static str {
        let [allowed, missed] = match self.fact {
            Fact::Mate(_) => ["allows_mate", "missed_mate"],
            Fact::WinByRule => ["allows_win", "missed_win"],
            Fact::Material(_) => ["loses_material", "missed_material"],
            Fact::WrongCapture(_) => ["wrong_capture"; 2],
            Fact::AttackFails(_) => ["attack_fails"; 2],
            Fact::Threat | Fact::KingHunt => ["king_exposed", "missed_attack"],
            Fact::Castle(_) => ["castle_broken", "missed_attack"],
            Fact::Promotion(_) => ["allows_promotion", "missed_promotion"],
            Fact::Drop(_) => ["allows_drop", "missed_drop"],
            Fact::Tempo(_) => ["loses_tempo", "missed_tempo"],
            Fact::Swap(_) | Fact::Rook => ["allows_exchange", "missed_exchange"],
            Fact::Break(_) => ["allows_break", "missed_break"],
            Fact::Positional => ["positional"; 2],
            Fact::OnlyMove { .. } => ["only_move"; 2],
        };
        if self.is_missed { missed } else { allowed }
    }

    /// The kind of mistake as a player would count it, such as `fork`. It is the [`kind`](Self::kind), except that
    /// mates that are allowed and material that is lost are told apart further.
    pub fn theme(&self) -> &'static str {
        match &self.fact {
            _ if self.is_missed => self.kind(),
            Fact::Mate(Mate::ByChecks) => "walks_into_mate",
            Fact::Mate(Mate::Threatened) => "ignores_threat",
            Fact::Material(trade) => match trade.tactic {
                Tactic::Hanging => "hanging",
                Tactic::Fork(_) => "fork",
                Tactic::Pin(_) | Tactic::Skewer(_) => "pin",
                Tactic::Trap => "trapped",
                Tactic::Exchange => "bad_exchange",
                Tactic::Check | Tactic::Capture => self.kind(),
            },
            _ => self.kind(),
        }
    }
}
