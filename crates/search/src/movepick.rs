//! The staged move picker. A stage's moves are generated only if no earlier move has caused a cutoff.

mod ranking;
mod scoring;

use yomisuji_board::{Move, MoveList, Promotions};

use self::ranking::{Ranked, Ranking};
pub(crate) use self::scoring::Scoring;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    Generate,
    GoodCaptures,
    Quiets,
    BadCaptures,
    /// The only stage after the TT move when in check, or when only captures are wanted.
    EvasionsOrCaptures,
}

/// A picker's move lists. They are kept outside the call stack, so that the search's frames stay small.
#[derive(Clone)]
pub(crate) struct MoveLists {
    ranking: Ranking,
    bad_captures: MoveList,
}

impl MoveLists {
    pub(crate) const EMPTY: MoveLists = MoveLists { ranking: Ranking::EMPTY, bad_captures: MoveList::new() };
}

/// Gives each move once: the TT move, captures that do not lose material, quiet moves and drops, and then
/// the other captures.
pub(crate) struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    promotions: Promotions,
    captures_only: bool,
    skips_quiets: bool,
    bad_captures_given: usize,
    prior: i16,
}

impl MovePicker {
    /// A picker of every move. `tt_move` comes first, and must be legal.
    #[inline(always)]
    pub(crate) fn all(tt_move: Option<Move>, promotions: Promotions) -> MovePicker {
        MovePicker {
            stage: Stage::TtMove,
            tt_move,
            promotions,
            captures_only: false,
            skips_quiets: false,
            bad_captures_given: 0,
            prior: 0,
        }
    }

    /// A picker of `tt_move` and then the captures, or in check every evasion.
    #[inline(always)]
    pub(crate) fn captures(tt_move: Option<Move>) -> MovePicker {
        MovePicker { captures_only: true, ..MovePicker::all(tt_move, Promotions::Sensible) }
    }

    /// The policy's prior for the move just picked, relative to an ordinary move. It is 0 for a move that the policy
    /// did not rank.
    #[inline(always)]
    pub(crate) fn prior(&self) -> i32 {
        self.prior.into()
    }

    /// Leaves out the quiet moves that remain, unless they answer a check.
    #[inline(always)]
    pub(crate) fn skip_quiets(&mut self) {
        self.skips_quiets = true;
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, lists: &mut MoveLists, scoring: &Scoring<'_>) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::Generate;
                    if self.tt_move.is_some() {
                        return self.tt_move;
                    }
                }
                Stage::Generate if scoring.position.in_check() => {
                    scoring.evasions(&mut lists.ranking, self.promotions);
                    self.stage = Stage::EvasionsOrCaptures;
                }
                Stage::Generate => {
                    scoring.captures(&mut lists.ranking, self.promotions);
                    lists.bad_captures.clear();
                    self.stage =
                        if self.captures_only { Stage::EvasionsOrCaptures } else { Stage::GoodCaptures };
                }
                Stage::Quiets if self.skips_quiets => self.stage = Stage::BadCaptures,
                Stage::BadCaptures => {
                    (self.bad_captures_given, self.prior) = (self.bad_captures_given + 1, 0);
                    return lists.bad_captures.get(self.bad_captures_given - 1).copied();
                }
                Stage::GoodCaptures | Stage::Quiets | Stage::EvasionsOrCaptures => match lists.ranking.next()
                {
                    Some(Ranked { mv, .. }) if Some(mv) == self.tt_move => {}
                    Some(Ranked { mv, score, .. })
                        if self.stage == Stage::GoodCaptures && !is_good(scoring, mv, score) =>
                    {
                        lists.bad_captures.push(mv);
                    }
                    Some(Ranked { mv, prior, .. }) => {
                        self.prior = prior;
                        return Some(mv);
                    }
                    None if self.stage == Stage::EvasionsOrCaptures => return None,
                    None if self.stage == Stage::GoodCaptures && !self.skips_quiets => {
                        scoring.quiets(&mut lists.ranking, self.promotions);
                        self.stage = Stage::Quiets;
                    }
                    None => self.stage = Stage::BadCaptures,
                },
            }
        }
    }
}

/// A good capture is one that passes SEE. The higher its move score, the more material it may seem to lose.
#[inline(always)]
fn is_good(scoring: &Scoring<'_>, capture: Move, score: i32) -> bool {
    scoring.position.see_ge(capture, -score / scoring.params.good_capture_scale())
}
