//! What the check of a problem reports.

use yomisuji_board::{Move, Square};

use super::composed::ComposedMate;

/// What is wrong with a problem, or worth knowing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// With this piece in the defender's hand, the solution holds, and the same other moves are flaws.
    #[doc(alias = "飾り駒")]
    Removable(Square),
}

impl FlawKind {
    /// Whether composers put up with it. The others make a problem unsound.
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
pub struct Flaw {
    pub(super) kind: FlawKind,
    pub(super) proved: bool,
    pub(super) branch: Option<(usize, Move)>,
    pub(super) line: Option<ComposedMate>,
}

impl Flaw {
    /// What it is; or if it is not proved, what it may be.
    pub fn kind(&self) -> FlawKind {
        self.kind
    }

    /// Whether it is proved. If not, the question was not settled.
    pub fn is_proved(&self) -> bool {
        self.proved
    }

    /// How many moves of the solution come before the other move, and that move.
    pub fn branch(&self) -> Option<(usize, Move)> {
        self.branch
    }

    /// The mate that starts with the other move, if there is one and the limits allowed it to be read.
    pub fn line(&self) -> Option<&ComposedMate> {
        self.line.as_ref()
    }
}

/// The result of checking a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    pub(super) solution: Vec<Move>,
    pub(super) flaws: Vec<Flaw>,
}

impl Audit {
    /// The line that was checked: the author's if it ends in mate, and otherwise the solver's.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    /// The other moves in the order of the solution, then the pieces.
    pub fn flaws(&self) -> &[Flaw] {
        &self.flaws
    }

    /// Whether the problem has no flaw but minor ones. It is `None` if that is not settled.
    #[doc(alias = "完全作")]
    pub fn is_sound(&self) -> Option<bool> {
        let major = || self.flaws.iter().filter(|flaw| !flaw.kind.is_minor());
        if major().any(Flaw::is_proved) { Some(false) } else { major().next().is_none().then_some(true) }
    }
}
