//! What each threat is worth to a quiet move.

use yomisuji_board::PieceKind;

use super::army::{TIERS, tier};
use crate::history::COARSE_STEP;
use crate::params::Params;

/// What holds of a piece on its destination.
#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub(super) checks: bool,
    pub(super) attacks_major: bool,
    pub(super) attacks_minor: bool,
    pub(super) hangs: bool,
}

impl Facts {
    const CASES: usize = 16;

    #[inline(always)]
    fn case(self) -> usize {
        usize::from(self.checks)
            + 2 * usize::from(self.attacks_major)
            + 4 * usize::from(self.attacks_minor)
            + 8 * usize::from(self.hangs)
    }

    fn of_case(case: usize) -> Facts {
        let [checks, attacks_major, attacks_minor, hangs] = [1, 2, 4, 8].map(|bit| case & bit != 0);
        Facts { checks, attacks_major, attacks_minor, hangs }
    }
}

/// The bonuses of one tier of moving piece, in coarse steps of history.
#[derive(Clone, Copy)]
pub(super) struct Bonus {
    check: i16,
    attacks_major: i16,
    attacks_minor: i16,
    hangs: i16,
    escapes: i16,
    /// A pawn is so cheap that its threat counts even if it can be taken.
    threatens_when_hanging: bool,
}

impl Bonus {
    #[inline(always)]
    pub(super) fn sum(self, facts: Facts, escapes: bool) -> i16 {
        let Facts { checks, attacks_major, attacks_minor, hangs } = facts;
        let threat = when(attacks_major, self.attacks_major).max(when(attacks_minor, self.attacks_minor));
        when(checks, self.check) + when(!hangs | self.threatens_when_hanging, threat)
            - when(hangs, self.hangs)
            + when(escapes, self.escapes)
    }
}

#[inline(always)]
fn when(holds: bool, bonus: i16) -> i16 {
    -i16::from(holds) & bonus
}

/// The bonuses of every tier.
pub(crate) struct ThreatBonuses {
    tiers: [Bonus; TIERS],
    /// Every sum: by tier, by whether the piece escapes, and by the case of its facts.
    sums: [[[i16; Facts::CASES]; 2]; TIERS],
}

impl ThreatBonuses {
    pub(crate) fn new(params: &Params) -> ThreatBonuses {
        let coarse = |bonus: i32| (bonus / COARSE_STEP) as i16;
        let bonus = |[attacks_major, attacks_minor, hangs, escapes]: [i32; 4]| Bonus {
            check: coarse(params.check_bonus()),
            attacks_major: coarse(attacks_major),
            attacks_minor: coarse(attacks_minor),
            hangs: coarse(hangs),
            escapes: coarse(escapes),
            threatens_when_hanging: false,
        };
        let (major, minor) = (params.threat_major(), params.threat_minor());
        let tiers = [
            Bonus { threatens_when_hanging: true, ..bonus([major, minor, params.hanging_pawn(), 0]) },
            bonus([major, minor, params.hanging_minor(), params.escape_minor() / 2]),
            bonus([major, params.threat_minor_by_general(), params.hanging_minor(), params.escape_minor()]),
            bonus([params.threat_major_by_major(), 0, params.hanging_major(), params.escape_major()]),
            bonus([0; 4]),
        ];
        let cases =
            |bonus: Bonus, escapes| std::array::from_fn(|case| bonus.sum(Facts::of_case(case), escapes));
        ThreatBonuses { tiers, sums: tiers.map(|bonus| [cases(bonus, false), cases(bonus, true)]) }
    }

    #[inline(always)]
    pub(super) fn get(&self, kind: PieceKind, facts: Facts, escapes: bool) -> i16 {
        self.sums[tier(kind)][usize::from(escapes)][facts.case()]
    }

    #[inline(always)]
    pub(super) fn of(&self, kind: PieceKind) -> Bonus {
        self.tiers[tier(kind)]
    }
}
