//! The staged move picker. Each stage is generated only if the ones before did not cut.

mod ranking;
mod scoring;

use yomisuji_board::{Move, MoveList, Promotions};

pub(crate) use self::ranking::Ranking;
pub(crate) use self::scoring::Scoring;
use crate::policy::Policy;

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
    policy: Policy,
}

impl Lists {
    pub(crate) const EMPTY: Lists =
        Lists { ranking: Ranking::EMPTY, bad_captures: MoveList::new(), policy: Policy::BLANK };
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
        }
    }

    /// After `tt_move`, the captures, or in check every evasion.
    #[inline(always)]
    pub(crate) fn captures(tt_move: Option<Move>) -> MovePicker {
        MovePicker { captures_only: true, ..MovePicker::all(tt_move, Promotions::Sensible) }
    }

    /// The position's policy, if the move just given is a quiet one that was ranked by it.
    #[inline(always)]
    pub(crate) fn policy<'a>(&self, lists: &'a Lists) -> Option<&'a Policy> {
        (self.stage == Stage::Quiets).then_some(&lists.policy)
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
                    self.bad_captures_given += 1;
                    return lists.bad_captures.get(self.bad_captures_given - 1).copied();
                }
                Stage::GoodCaptures | Stage::Quiets | Stage::Only => match lists.ranking.next() {
                    Some((mv, _)) if Some(mv) == self.tt_move => {}
                    Some((mv, score))
                        if self.stage == Stage::GoodCaptures && !is_good(scoring, mv, score) =>
                    {
                        lists.bad_captures.push(mv);
                    }
                    Some((mv, _)) => return Some(mv),
                    None if self.stage == Stage::Only => return None,
                    None if self.stage == Stage::GoodCaptures && !self.skips_quiets => {
                        scoring.quiets(&mut lists.ranking, &mut lists.policy, self.promotions);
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
    scoring.position.exchange_at_least(capture, -score / scoring.params.good_capture_scale())
}
