//! The history heuristic: which moves have been good elsewhere in the tree.

use bytemuck::{Pod, Zeroable};
use yomisuji_board::{Color, Move, Piece, PieceKind, Position, Square};

use crate::mover::{MOVER, MOVERS};
use crate::params::Params;

const PIECE_TOS: usize = 2 * MOVERS * Square::COUNT;
const PAWN_STRUCTURES: usize = 512;

/// The number of earlier moves that each have a continuation history.
const CONTINUATIONS: usize = 4;

/// How good a move has been.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct HistoryEntry(i16);

impl HistoryEntry {
    #[inline(always)]
    pub(crate) fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) fn add<const LIMIT: i32>(&mut self, bonus: i32) {
        self.0 = with_gravity::<LIMIT>(self.0, bonus);
    }
}

/// `entry` after a bonus, with gravity: the nearer it is to its limit, the less a bonus moves it that way.
#[inline(always)]
pub(crate) fn with_gravity<const LIMIT: i32>(entry: i16, bonus: i32) -> i16 {
    let (entry, bonus) = (i32::from(entry), bonus.clamp(-LIMIT, LIMIT));
    (entry + bonus - entry * bonus.abs() / LIMIT) as i16
}

/// A move as the histories see it: the piece and its destination, without its origin.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PieceTo(u16);

impl PieceTo {
    /// Stands for a null move, or a move before the root. The index is free, because an unpromoted Black pawn never
    /// arrives on the first square.
    pub(crate) const NONE: PieceTo = PieceTo(0);

    #[inline(always)]
    pub(crate) fn new(piece: Piece, to: Square) -> PieceTo {
        const FIRST: [u16; Piece::SLOTS] = {
            let (mut table, mut piece) = ([0; Piece::SLOTS], 0);
            while piece < Piece::SLOTS {
                table[piece] = ((MOVER[piece % 16] as usize + piece / 16 * MOVERS) * Square::COUNT) as u16;
                piece += 1;
            }
            table
        };
        PieceTo(FIRST[piece.index()] + to.index() as u16)
    }

    #[inline(always)]
    pub(crate) fn of(position: &Position, mv: Move) -> PieceTo {
        PieceTo::new(position.piece_after(mv), mv.to())
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// An entry for each square, padded to fill the last SIMD vector.
pub(crate) type Span = [HistoryEntry; 88];

type ByPieceTo<T> = [T; PIECE_TOS];

#[inline(always)]
fn span_from(first: usize) -> impl Fn(&ByPieceTo<HistoryEntry>) -> &Span {
    move |row| row[first..].first_chunk().expect("the kinds that are dropped do not come last")
}

/// The keys by which a node looks up its histories.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub(crate) side: Color,
    /// The last moves, the latest first.
    earlier: [PieceTo; CONTINUATIONS],
    pawn_structure: u16,
}

impl Context {
    pub(crate) fn at_root(side: Color, pawn_key: u64) -> Context {
        Context { side, earlier: [PieceTo::NONE; _], pawn_structure: pawn_key as u16 }
    }

    /// The context of the child that `piece_to` leads to.
    #[inline(always)]
    pub(crate) fn after(&self, piece_to: PieceTo, pawn_key: u64) -> Context {
        let [first, second, third, _] = self.earlier;
        Context {
            side: !self.side,
            earlier: [piece_to, first, second, third],
            pawn_structure: pawn_key as u16,
        }
    }

    #[inline(always)]
    fn pawn_row(&self) -> usize {
        usize::from(self.pawn_structure) % PAWN_STRUCTURES
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Histories {
    /// Main (butterfly) history, indexed by side, origin and destination.
    main: [[Span; Move::ORIGINS]; 2],
    /// Capture history, indexed by the move and the kind of piece that it takes.
    capture: ByPieceTo<[HistoryEntry; PieceKind::SLOTS]>,
    /// Continuation history, indexed by an earlier move and then by this one.
    continuations: ByPieceTo<ByPieceTo<HistoryEntry>>,
    /// Pawn history, indexed by the pawn structure and then by the move.
    pawn: [ByPieceTo<HistoryEntry>; PAWN_STRUCTURES],
}

impl Histories {
    #[inline(always)]
    pub(crate) fn main(&self, side: Color, mv: Move) -> i32 {
        self.main_entry(side, mv).get()
    }

    #[inline(always)]
    pub(crate) fn main_entry(&self, side: Color, mv: Move) -> HistoryEntry {
        self.main[side.index()][mv.origin_index()][mv.to().index()]
    }

    #[inline(always)]
    pub(crate) fn capture(&self, piece_to: PieceTo, victim: Option<PieceKind>) -> i32 {
        self.capture[piece_to.index()][victim.map_or(0, PieceKind::index)].get()
    }

    /// A node's rows of the continuation history, one for each earlier move, and its row of the pawn history.
    #[inline(always)]
    pub(crate) fn rows(
        &self,
        context: &Context,
    ) -> ([&ByPieceTo<HistoryEntry>; CONTINUATIONS], &ByPieceTo<HistoryEntry>) {
        let [first, second, third, fourth] = context.earlier;
        let after = |earlier: PieceTo| &self.continuations[earlier.index()];
        ([after(first), after(second), after(third), after(fourth)], &self.pawn[context.pawn_row()])
    }

    /// The entries for dropping `piece` on each square: in the main history, the four continuation histories and the
    /// pawn history.
    #[inline(always)]
    pub(crate) fn drops(&self, context: &Context, drop: Move, piece: Piece) -> [&Span; 6] {
        let first = PieceTo::new(piece, drop.to()).index() - drop.to().index();
        let ([a, b, c, d], pawn) = self.rows(context);
        let span = span_from(first);
        [
            &self.main[context.side.index()][drop.origin_index()],
            span(a),
            span(b),
            span(c),
            span(d),
            span(pawn),
        ]
    }

    #[inline(always)]
    pub(crate) fn update_main(&mut self, side: Color, mv: Move, bonus: i32) {
        self.main[side.index()][mv.origin_index()][mv.to().index()].add::<7200>(bonus);
    }

    #[inline(always)]
    pub(crate) fn update_capture(&mut self, piece_to: PieceTo, victim: Option<PieceKind>, bonus: i32) {
        self.capture[piece_to.index()][victim.map_or(0, PieceKind::index)].add::<10_800>(bonus);
    }

    #[inline(always)]
    pub(crate) fn update_continuations(
        &mut self,
        context: &Context,
        piece_to: PieceTo,
        bonus: i32,
        params: &Params,
    ) {
        let shares = [
            params.continuation_1(),
            params.continuation_2(),
            params.continuation_3(),
            params.continuation_4(),
        ];
        for (earlier, share) in context.earlier.into_iter().zip(shares) {
            if earlier != PieceTo::NONE {
                self.continuations[earlier.index()][piece_to.index()].add::<30_000>(bonus * share / 1024);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn update_pawn(&mut self, context: &Context, piece_to: PieceTo, bonus: i32) {
        self.pawn[context.pawn_row()][piece_to.index()].add::<8192>(bonus);
    }

    #[inline(always)]
    pub(crate) fn update_quiet(
        &mut self,
        context: &Context,
        mv: Move,
        piece_to: PieceTo,
        bonus: i32,
        params: &Params,
    ) {
        self.update_main(context.side, mv, bonus);
        self.update_continuations(context, piece_to, bonus, params);
        self.update_pawn(context, piece_to, bonus * params.pawn_history_percent() / 100);
    }
}
