//! The staged move picker. Each stage is generated only if the ones before did not cut.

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
    /// Evasions, or the captures of a node that wants nothing else.
    Only,
}

/// A picker's lists. They live beside the search's stack, which keeps its frames small.
#[derive(Clone)]
pub(crate) struct Lists {
    ranking: Ranking,
    bad_captures: MoveList,
}

impl Lists {
    pub(crate) const EMPTY: Lists = Lists { ranking: Ranking::EMPTY, bad_captures: MoveList::new() };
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
    /// Every move, after `tt_move`, which is legal.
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

    /// After `tt_move`, the captures, or in check every evasion.
    #[inline(always)]
    pub(crate) fn captures(tt_move: Option<Move>) -> MovePicker {
        MovePicker { captures_only: true, ..MovePicker::all(tt_move, Promotions::Sensible) }
    }

    /// What the policy thinks of the move just given, against an ordinary move. It is 0 for one that it did not rank.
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
    pub(crate) fn next(&mut self, lists: &mut Lists, scoring: &Scoring<'_>) -> Option<Move> {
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
                    self.stage = Stage::Only;
                }
                Stage::Generate => {
                    scoring.captures(&mut lists.ranking, self.promotions);
                    lists.bad_captures.clear();
                    self.stage = if self.captures_only { Stage::Only } else { Stage::GoodCaptures };
                }
                Stage::Quiets if self.skips_quiets => self.stage = Stage::BadCaptures,
                Stage::BadCaptures => {
                    (self.bad_captures_given, self.prior) = (self.bad_captures_given + 1, 0);
                    return lists.bad_captures.get(self.bad_captures_given - 1).copied();
                }
                Stage::GoodCaptures | Stage::Quiets | Stage::Only => match lists.ranking.next() {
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
                    None if self.stage == Stage::Only => return None,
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

/// A good capture passes SEE. The better its history, the more it may seem to lose.
#[inline(always)]
fn is_good(scoring: &Scoring<'_>, capture: Move, score: i32) -> bool {
    scoring.position.see_ge(capture, -score / scoring.params.good_capture_scale())
}
