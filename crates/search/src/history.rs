//! Which moves have been good elsewhere in the tree.

use bytemuck::{Pod, Zeroable};
use yomisuji_board::{Color, Move, Piece, PieceKind, Position, Square};

/// The ten ways of moving, for both sides: promoted minor pieces count as golds.
const MOVERS: usize = 20;
const ACTIONS: usize = MOVERS * Square::COUNT;
const PAWN_STRUCTURES: usize = 512;

/// The last moves each have a continuation history. This is their share of a bonus in 1,024ths, the
/// latest first.
const CONTINUATIONS: [i32; 4] = [1100, 680, 300, 540];

/// A running verdict. The nearer it is to its limit, the less a bonus moves it that way.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Tally(i16);

impl Tally {
    #[inline(always)]
    pub(crate) fn get(self) -> i32 {
        self.0.into()
    }

    /// In the steps of a ranking, in which several tallies add up within 16 bits.
    #[inline(always)]
    pub(crate) fn coarse(self) -> i16 {
        self.0 >> 3
    }

    #[inline(always)]
    pub(crate) fn add<const LIMIT: i32>(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

/// What a move does, wherever it comes from: this piece arrives on that square.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Action(u16);

impl Action {
    /// A pass, or a move before the root. No unpromoted Black pawn arrives on the first square.
    pub(crate) const NONE: Action = Action(0);

    #[inline(always)]
    pub(crate) fn new(piece: Piece, to: Square) -> Action {
        const KINDS: [u16; PieceKind::SLOTS] = [0, 0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9, 0];
        const FIRST: [u16; Piece::SLOTS] = {
            let (mut table, mut piece) = ([0; Piece::SLOTS], 0);
            while piece < Piece::SLOTS {
                table[piece] = (KINDS[piece % 16] + (piece / 16 * MOVERS / 2) as u16) * Square::COUNT as u16;
                piece += 1;
            }
            table
        };
        Action(FIRST[piece.index()] + to.index() as u16)
    }

    #[inline(always)]
    pub(crate) fn of(position: &Position, mv: Move) -> Action {
        Action::new(position.piece_after(mv), mv.to())
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A tally for each square, and a few more that fill the last vector.
pub(crate) type Span = [Tally; 96];

type ByAction<T> = [T; ACTIONS];

#[inline(always)]
fn span_from(first: usize) -> impl Fn(&ByAction<Tally>) -> &Span {
    move |row| row[first..].first_chunk().expect("the kinds that are dropped do not come last")
}

/// What the histories of a node are looked up by.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub(crate) side: Color,
    /// The moves of [`CONTINUATIONS`].
    earlier: [Action; CONTINUATIONS.len()],
    pawn_structure: u16,
}

impl Context {
    pub(crate) fn at_root(side: Color, pawn_key: u64) -> Context {
        Context { side, earlier: [Action::NONE; _], pawn_structure: pawn_key as u16 }
    }

    /// The context of the child that `action` leads to.
    #[inline(always)]
    pub(crate) fn after(&self, action: Action, pawn_key: u64) -> Context {
        let [first, second, third, _] = self.earlier;
        Context { side: !self.side, earlier: [action, first, second, third], pawn_structure: pawn_key as u16 }
    }

    #[inline(always)]
    fn pawn_row(&self) -> usize {
        usize::from(self.pawn_structure) % PAWN_STRUCTURES
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Histories {
    /// By side, origin and destination.
    moves: [[Span; Move::ORIGINS]; 2],
    /// By the kind taken.
    captures: ByAction<[Tally; PieceKind::SLOTS]>,
    /// By an earlier move.
    continuations: ByAction<ByAction<Tally>>,
    by_pawns: [ByAction<Tally>; PAWN_STRUCTURES],
}

impl Histories {
    #[inline(always)]
    pub(crate) fn of_move(&self, side: Color, mv: Move) -> i32 {
        self.moves[side.index()][mv.origin_index()][mv.to().index()].get()
    }

    #[inline(always)]
    pub(crate) fn of_capture(&self, action: Action, victim: Option<PieceKind>) -> i32 {
        self.captures[action.index()][victim.map_or(0, PieceKind::index)].get()
    }

    /// The tallies of every action in a context: one row for each earlier move, then that of the pawns.
    #[inline(always)]
    pub(crate) fn rows(
        &self,
        context: &Context,
    ) -> ([&ByAction<Tally>; CONTINUATIONS.len()], &ByAction<Tally>) {
        let [first, second, third, fourth] = context.earlier;
        let after = |earlier: Action| &self.continuations[earlier.index()];
        ([after(first), after(second), after(third), after(fourth)], &self.by_pawns[context.pawn_row()])
    }

    /// The tallies of the drops of one piece: by the move itself, after each earlier move, and by the pawns.
    #[inline(always)]
    pub(crate) fn of_drops(&self, context: &Context, drop: Move, piece: Piece) -> [&Span; 6] {
        let first = Action::new(piece, drop.to()).index() - drop.to().index();
        let ([a, b, c, d], by_pawns) = self.rows(context);
        let span = span_from(first);
        [
            &self.moves[context.side.index()][drop.origin_index()],
            span(a),
            span(b),
            span(c),
            span(d),
            span(by_pawns),
        ]
    }

    #[inline(always)]
    pub(crate) fn reward_move(&mut self, side: Color, mv: Move, bonus: i32) {
        self.moves[side.index()][mv.origin_index()][mv.to().index()].add::<7200>(bonus);
    }

    #[inline(always)]
    pub(crate) fn reward_capture(&mut self, action: Action, victim: Option<PieceKind>, bonus: i32) {
        self.captures[action.index()][victim.map_or(0, PieceKind::index)].add::<10_800>(bonus);
    }

    #[inline(always)]
    pub(crate) fn reward_continuations(&mut self, context: &Context, action: Action, bonus: i32) {
        for (earlier, share) in context.earlier.into_iter().zip(CONTINUATIONS) {
            if earlier != Action::NONE {
                self.continuations[earlier.index()][action.index()].add::<30_000>(bonus * share / 1024);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn reward_by_pawns(&mut self, context: &Context, action: Action, bonus: i32) {
        self.by_pawns[context.pawn_row()][action.index()].add::<8192>(bonus);
    }

    #[inline(always)]
    pub(crate) fn reward_quiet(&mut self, context: &Context, mv: Move, action: Action, bonus: i32) {
        self.reward_move(context.side, mv, bonus);
        self.reward_continuations(context, action, bonus);
        self.reward_by_pawns(context, action, bonus / 2);
    }
}
