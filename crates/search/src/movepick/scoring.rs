//! Generating one stage of moves, and guessing how good each is.

use yomisuji_board::{Cpu, Move, MoveList, Piece, PieceKind, Position, Promotions};

use super::ranking::{Ranked, Ranking};
use crate::history::{Context, Histories, HistoryEntry, PieceTo};
use crate::params::Params;
use crate::policy::{Opinion, Policy, UNIT};
use crate::threats::LastThreat;

/// Puts the capture of a checker before every other evasion.
const TAKES_CHECKER: i32 = 100_000;

/// What the order of a node's moves depends on.
pub(crate) struct Scoring<'a> {
    pub(crate) position: &'a Position,
    pub(crate) histories: &'a Histories,
    pub(crate) context: &'a Context,
    pub(crate) last_threat: &'a LastThreat,
    pub(crate) killer: Option<Move>,
    pub(crate) params: &'a Params,
    pub(crate) cpu: Cpu,
}

impl Scoring<'_> {
    /// Scores captures by the most valuable victim (MVV) and the capture history, with a bonus for answering the last
    /// move.
    #[inline(always)]
    pub(super) fn captures(&self, ranking: &mut Ranking, promotions: Promotions) {
        self.cpu.run(
            #[inline(always)]
            || {
                let (mut moves, params) = (MoveList::new(), self.params);
                self.position.generate_captures(&mut moves, promotions);
                let last = self.position.last_move().map(Move::to);
                // A recapture gets a smaller bonus, because the capture history already favours it.
                let takes_last = match self.position.last_captured() {
                    Some(_) => params.recapture_bonus(),
                    None => params.capture_last_bonus(),
                };
                ranking.fill(
                    &moves,
                    #[inline(always)]
                    |mv| {
                        self.capture(mv)
                            + i32::from(Some(mv.to()) == last) * takes_last
                            + i32::from(self.last_threat.is_escaped_by(mv)) * params.capture_escape_bonus()
                    },
                );
            },
        );
    }

    /// Scores quiet moves and drops together, by their histories and the policy.
    #[inline(always)]
    pub(super) fn quiets(&self, ranking: &mut Ranking, promotions: Promotions) {
        self.cpu.run(
            #[inline(always)]
            || {
                let policy = Policy::of(self.position);
                self.board_moves(ranking, promotions, &policy);
                if !self.position.hand(self.context.side).is_empty() {
                    self.drops(ranking, &policy);
                }
            },
        );
    }

    #[inline(always)]
    fn board_moves(&self, ranking: &mut Ranking, promotions: Promotions, policy: &Policy) {
        let mut moves = MoveList::new();
        self.position.generate_quiets(&mut moves, promotions);
        let (side, ([a, b, c, d], pawn)) = (self.context.side, self.histories.rows(self.context));
        ranking.clear();
        ranking.add(
            &moves,
            #[inline(always)]
            |mv| {
                let piece = self.position.piece_after(mv);
                let (main, to) = (self.histories.main_entry(side, mv), PieceTo::new(piece, mv.to()).index());
                let score = history([main, a[to], b[to], c[to], d[to], pawn[to]])
                    + i32::from(Some(mv) == self.killer) * self.params.killer_bonus()
                    + i32::from(mv.is_promotion()) * self.params.promotion_bonus();
                self.ranked(mv, score, policy.of_board_move(mv, piece.kind()))
            },
        );
    }

    /// Scores drops as `board_moves` scores moves, but for all squares at once, since their entries lie side by side.
    /// Drops are so many that most have never had a history malus, so each starts with one.
    #[inline(always)]
    fn drops(&self, ranking: &mut Ranking, policy: &Policy) {
        let mut moves = MoveList::new();
        self.position.generate_drops(&mut moves);
        for drops in moves.chunk_by(|a, b| a.origin_index() == b.origin_index()) {
            let (piece, mut scores) = (self.position.piece_after(drops[0]), [0; 88]);
            let [main, a, b, c, d, pawn] = self.histories.drops(self.context, drops[0], piece);
            for to in 0..scores.len() {
                scores[to] =
                    history([main[to], a[to], b[to], c[to], d[to], pawn[to]]) - self.params.drop_malus();
            }
            if let Some(killer) =
                self.killer.filter(|killer| killer.origin_index() == drops[0].origin_index())
            {
                scores[killer.to().index()] += self.params.killer_bonus();
            }
            let opinion = policy.of_drops(drops[0], piece.kind());
            ranking.add(
                drops,
                #[inline(always)]
                |mv| self.ranked(mv, scores[mv.to().index()], opinion(mv.to())),
            );
        }
    }

    /// Adds the policy's opinion of a quiet move to its score.
    #[inline(always)]
    fn ranked(&self, mv: Move, score: i32, Opinion { prior, checks }: Opinion) -> Ranked {
        let by_policy =
            prior * (self.params.policy_weight() / UNIT) + i32::from(checks) * self.params.check_bonus();
        Ranked { mv, score: score + by_policy, prior: (prior - self.params.ordinary_prior()) as i16 }
    }

    /// Scores evasions: captures of the checker come first, and the rest go by their histories. An interposition that
    /// loses more than a pawn comes late.
    #[inline(always)]
    pub(super) fn evasions(&self, ranking: &mut Ranking, promotions: Promotions) {
        self.cpu.run(
            #[inline(always)]
            || {
                let (position, side, mut moves) = (self.position, self.context.side, MoveList::new());
                let ([after_check, ..], _) = self.histories.rows(self.context);
                position.generate_evasions(&mut moves, promotions);
                ranking.fill(
                    &moves,
                    #[inline(always)]
                    |mv| {
                        if position.piece_at(mv.to()).is_some() {
                            return TAKES_CHECKER + self.capture(mv);
                        }
                        let hangs = mv.from() != position.king(side)
                            && !position.see_ge(mv, -PieceKind::Pawn.capture_value());
                        self.histories.main(side, mv) + after_check[PieceTo::of(position, mv).index()].get()
                            - i32::from(hangs) * self.params.hanging_interposition()
                    },
                );
            },
        );
    }

    #[inline(always)]
    fn capture(&self, mv: Move) -> i32 {
        let victim = self.position.piece_at(mv.to()).map(Piece::kind);
        self.params.mvv_weight() * victim.map_or(0, PieceKind::capture_value)
            + i32::from(mv.is_promotion()) * self.params.capture_promotion_bonus()
            + self.histories.capture(PieceTo::of(self.position, mv), victim)
    }
}

/// The weighted sum of a quiet move's main history, its four continuation histories and its pawn history.
#[inline(always)]
fn history([main, first, second, third, fourth, pawn]: [HistoryEntry; 6]) -> i32 {
    2 * (main.get() + pawn.get()) + first.get() + second.get() + third.get() + fourth.get()
}
