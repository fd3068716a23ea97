//! Generating one stage of moves, and guessing how good each is.

use yomisuji_board::{Bitboard, Cpu, Move, MoveList, Piece, PieceKind, Position, Promotions, attacks};

use super::ranking::{Ranking, STEP};
use crate::history::{Context, Histories, PieceTo};
use crate::params::Params;

/// Puts the capture of a checker before every other evasion.
const TAKES_CHECKER: i32 = 100_000;

/// What the order of a node's moves depends on.
pub(crate) struct Scoring<'a> {
    pub(crate) position: &'a Position,
    pub(crate) histories: &'a Histories,
    pub(crate) context: &'a Context,
    pub(crate) params: &'a Params,
    pub(crate) cpu: Cpu,
}

impl Scoring<'_> {
    /// The most valuable victim (MVV) first, with capture history.
    #[inline(always)]
    pub(super) fn captures(&self, ranking: &mut Ranking, promotions: Promotions) {
        self.cpu.run(
            #[inline(always)]
            || {
                let mut moves = MoveList::new();
                self.position.generate_captures(&mut moves, promotions);
                ranking.fill(
                    &moves,
                    #[inline(always)]
                    |mv| self.capture(mv),
                );
            },
        );
    }

    /// Quiet moves and drops together, by their histories.
    #[inline(always)]
    pub(super) fn quiets(&self, ranking: &mut Ranking, promotions: Promotions) {
        self.cpu.run(
            #[inline(always)]
            || {
                let (position, checks) = (self.position, checking_squares(self.position));
                self.board_moves(ranking, promotions, &checks);
                if !position.hand(self.context.side).is_empty() {
                    self.drops(ranking, &checks);
                }
            },
        );
    }

    #[inline(always)]
    fn board_moves(
        &self,
        ranking: &mut Ranking,
        promotions: Promotions,
        checks: &[Bitboard; PieceKind::SLOTS],
    ) {
        let (side, mut moves) = (self.context.side, MoveList::new());
        self.position.generate_quiets(&mut moves, promotions);
        let (after, pawn) = self.histories.rows(self.context);
        ranking.clear();
        ranking.add(
            &moves,
            #[inline(always)]
            |mv| {
                let piece = self.position.piece_after(mv);
                let piece_to = PieceTo::new(piece, mv.to()).index();
                let score = 2 * (self.histories.main(side, mv) + pawn[piece_to].get())
                    + after.iter().map(|row| row[piece_to].get()).sum::<i32>()
                    + i32::from(checks[piece.kind().index()].contains(mv.to())) * self.params.check_bonus()
                    + i32::from(mv.is_promotion()) * self.params.promotion_bonus();
                (score >> STEP.ilog2()) as i16
            },
        );
    }

    /// The same sums, for a whole board of drops at a time: their entries lie side by side.
    #[inline(always)]
    fn drops(&self, ranking: &mut Ranking, checks: &[Bitboard; PieceKind::SLOTS]) {
        let (side, mut moves, mut steps) = (self.context.side, MoveList::new(), [[0; 96]; 8]);
        self.position.generate_drops(&mut moves);
        let Some(&any) = moves.first() else { return };
        for kind in PieceKind::IN_HAND {
            let Some(drop) = Move::drop(kind, any.to()).filter(|_| self.position.hand(side).has(kind)) else {
                continue;
            };
            let [own, a, b, c, d, pawn] = self.histories.drops(self.context, drop, Piece::new(side, kind));
            let steps = &mut steps[drop.origin_index() % 8];
            for to in 0..steps.len() {
                steps[to] = 2 * (own[to].coarse() + pawn[to].coarse())
                    + (a[to].coarse() + b[to].coarse() + c[to].coarse() + d[to].coarse());
            }
            for to in checks[kind.index()] {
                steps[to.index()] += (self.params.check_bonus() / STEP) as i16;
            }
        }
        ranking.add(
            &moves,
            #[inline(always)]
            |mv| steps[mv.origin_index() % 8][mv.to().index()],
        );
    }

    #[inline(always)]
    pub(super) fn evasions(&self, ranking: &mut Ranking, promotions: Promotions) {
        self.cpu.run(
            #[inline(always)]
            || {
                let (mut moves, ([after_check, ..], _)) =
                    (MoveList::new(), self.histories.rows(self.context));
                self.position.generate_evasions(&mut moves, promotions);
                ranking.fill(
                    &moves,
                    #[inline(always)]
                    |mv| {
                        if self.position.piece_at(mv.to()).is_some() {
                            return TAKES_CHECKER + self.capture(mv);
                        }
                        self.histories.main(self.context.side, mv)
                            + after_check[PieceTo::of(self.position, mv).index()].get()
                    },
                );
            },
        );
    }

    #[inline(always)]
    fn capture(&self, mv: Move) -> i32 {
        let victim = self.position.piece_at(mv.to()).map(Piece::kind);
        self.params.mvv_weight() * victim.map_or(0, PieceKind::capture_value)
            + self.histories.capture(PieceTo::of(self.position, mv), victim)
    }
}

/// For each kind, the squares from which it would check.
#[inline(always)]
fn checking_squares(position: &Position) -> [Bitboard; PieceKind::SLOTS] {
    let (them, mut squares) = (!position.side_to_move(), [Bitboard::EMPTY; PieceKind::SLOTS]);
    if let Some(king) = position.king(them) {
        use PieceKind::{Bishop, Dragon, Gold, Horse, King, Knight, Lance, Pawn, Rook, Silver};
        let by = |kind: PieceKind| attacks(Piece::new(them, kind), king, position.occupied());
        let (diagonal, straight, around) = (by(Bishop), by(Rook), by(King));
        // The promoted minor pieces move as a gold does.
        squares = [by(Gold); _];
        for (kind, from) in [
            (Pawn, by(Pawn)),
            (Lance, by(Lance)),
            (Knight, by(Knight)),
            (Silver, by(Silver)),
            (Bishop, diagonal),
            (Rook, straight),
            (King, around),
            (Horse, diagonal | around),
            (Dragon, straight | around),
        ] {
            squares[kind.index()] = from;
        }
    }
    squares
}
