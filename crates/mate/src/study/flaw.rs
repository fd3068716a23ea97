//! What the check of a problem reports.

use yomisuji_board::{Move, Square};

use super::composed::ComposedMate;

/// The kinds of flaw that composers look for in a problem. Each displays as its name in JSON, such as `shorter_mate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum FlawKind {
    /// Another check mates too, and is none of the kinds below.
    #[doc(alias = "余詰", alias = "dual")]
    Cook,
    /// Another check mates sooner.
    #[doc(alias = "早詰")]
    ShorterMate,
    /// The same move mates with the other choice of promotion.
    #[doc(alias = "成不成非限定")]
    Promotion,
    /// The same piece mates as soon from nearer or farther along the same line.
    #[doc(alias = "以遠打")]
    Distance,
    /// Another check mates in place of the last move, which is not the first.
    #[doc(alias = "最終手余詰")]
    LastMove,
    /// Another check mates as soon, but only by coming back to a board of the solution.
    #[doc(alias = "手順前後")]
    Transposition,
    /// Another check mates later, and only by coming back to a board of the solution.
    #[doc(alias = "迂回手順")]
    Detour,
    /// Another defence is never mated.
    #[doc(alias = "不詰")]
    Escape,
    /// Another defence holds out longer.
    #[doc(alias = "変長")]
    LongerVariation,
    /// Another defence holds out as long, and leaves the attacker no piece to spare.
    #[doc(alias = "変同")]
    EqualVariation,
    /// The solution ends with pieces in the attacker's hand.
    #[doc(alias = "駒余り")]
    Leftover,
    /// The piece on this square does nothing: with it in the defender's hand, the solution and the flaws are the same.
    #[doc(alias = "飾り駒")]
    Removable(Square),
}

impl FlawKind {
    /// Whether composers tolerate this kind of flaw. Any other kind makes a problem unsound.
    pub fn is_minor(self) -> bool {
        !matches!(
            self,
            FlawKind::Cook
                | FlawKind::ShorterMate
                | FlawKind::Escape
                | FlawKind::LongerVariation
                | FlawKind::Leftover
        )
    }
}

/// A flaw that is proved, or one that could not be ruled out within the limits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw {
    /// The kind of flaw that this is, or that it may be if it is not proved.
    pub kind: FlawKind,
    /// Whether the flaw is proved. If it is not, the limits ran out before the question was settled.
    pub proved: bool,
    /// For a flaw that is another move than the solution's, the number of moves before it, and the move.
    pub branch: Option<(usize, Move)>,
    /// The mate that starts with the other move, if there is one and the limits allowed it to be read.
    pub line: Option<ComposedMate>,
}

/// The result of checking a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// The line that was checked: the author's solution if that ends in mate, and otherwise the solver's.
    pub solution: Vec<Move>,
    /// The flaws that are other moves, in the order of the solution, and then those that are about pieces.
    pub flaws: Vec<Flaw>,
}

impl Audit {
    /// Whether all of the problem's flaws are minor, or `None` if that is not settled.
    #[doc(alias = "完全作")]
    pub fn is_sound(&self) -> Option<bool> {
        let major = || self.flaws.iter().filter(|flaw| !flaw.kind.is_minor());
        if major().any(|flaw| flaw.proved) { Some(false) } else { major().next().is_none().then_some(true) }
    }
}
