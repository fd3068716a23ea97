//! The policy: a learned guess of how likely each quiet move is to be the best.
//!
//! The histories know which moves have been good in this search. They start empty, and cannot know what the last few
//! moves have changed. The policy is a linear model of what can be seen at once: where a move lands from the kings and
//! from the last two moves, who attacks that square, and what the piece would attack or defend from there.
//!
//! The built-in weights depend on every number here. After a change, `cargo xtask train policy` trains new ones.
//!
//! A trainer gets each move's features from [`Policy::features`], learns a weight for each of the [`FEATURES`], and
//! writes them with [`to_bytes`]. A move's log-odds are the sum of its features' weights.
//!
//! ```
//! use yomisuji_board::Position;
//! use yomisuji_search::policy::{FEATURES, Policy};
//!
//! let (position, weights) = (Position::startpos(), vec![0.25; FEATURES]);
//! let mut log_odds = 0.0;
//! Policy::of(&position).features(&position, "7g7f".parse()?, |feature| log_odds += weights[feature]);
//! assert_eq!(log_odds, 9.0 * 0.25);
//! # Ok::<(), yomisuji_board::MoveError>(())
//! ```

mod class;
mod planes;
mod squares;
mod weights;

use yomisuji_board::{Color, Move, PieceKind, Position, Square};
use yomisuji_eval::AttackMap;

use self::class::{CLASSES, Class};
use self::planes::{Bytes, NOTHING};
use self::squares::{CHECKS, STATES, THREATS};
use self::weights::WEIGHTS;
pub use self::weights::to_bytes;
use crate::mover::{MOVERS, mover};

/// Squares lie on a grid so wide that the difference of two cells tells the way from one to the other.
const GRID: usize = 17;
const CELLS: usize = 8 * GRID + 9;
const WAYS: usize = GRID * GRID;
/// The number of phases of a game, by the pieces in hand, and of levels of danger, by the attacks beside a king.
const PHASES: usize = 3;
const DANGERS: usize = 3;

/// Each class of move has a row of weights. These are the offsets of the groups in that row.
const SQUARE: usize = 0;
const TO_OUR_KING: usize = SQUARE + PHASES * CELLS;
const TO_THEIR_KING: usize = TO_OUR_KING + DANGERS * WAYS;
const TO_LAST_MOVE: usize = TO_THEIR_KING + 2 * DANGERS * WAYS;
const TO_OWN_MOVE: usize = TO_LAST_MOVE + MOVERS * WAYS;
const FROM_OUR_KING: usize = TO_OWN_MOVE + WAYS;
/// The group that stands in for a king or a move that is not there.
const NOWHERE: usize = FROM_OUR_KING + WAYS;
const FROM_STATE: usize = NOWHERE + CELLS;
const TO_STATE: usize = FROM_STATE + 2 * STATES;
const REACH: usize = TO_STATE + STATES * THREATS;
const ROW: usize = REACH + 2 * 256;

/// The number of features, each of which has one weight.
pub const FEATURES: usize = CLASSES * ROW;
/// The integer value of one unit of log-odds, in the stored weights and in the search's priors.
pub const UNIT: i32 = 32;

/// Each square's cell: as Black and as White see it, plain and mirrored.
static GRIDS: [[Bytes; 2]; 2] = {
    let (mut grids, mut index) = ([[NOTHING; 2]; 2], 0);
    while index < Square::COUNT {
        let (file, rank) = (index / 9, index % 9);
        let (plain, mirrored) = ((file * GRID + rank) as u8, ((8 - file) * GRID + rank) as u8);
        (grids[0][0][index], grids[0][1][index]) = (plain, mirrored);
        (grids[1][0][80 - index], grids[1][1][80 - index]) = (plain, mirrored);
        index += 1;
    }
    grids
};

/// What the policy makes of a move.
pub(crate) struct Opinion {
    /// The sum of its features' weights.
    pub(crate) prior: i32,
    /// Whether the piece gives check from its destination.
    pub(crate) checks: bool,
}

/// The policy's inputs for one position, from which the features of each of its moves follow.
#[derive(Clone, Debug)]
pub struct Policy {
    /// Each square's cell, with the board turned so that we are Black, with our king on files 1 to 5.
    cells: &'static Bytes,
    /// For each group that goes by the destination's cell, the weight of cell 0. `origin_anchor` is the same for the origin.
    anchors: [usize; 5],
    origin_anchor: usize,
    /// Who attacks each square.
    states: Bytes,
    /// For each way of moving, what a piece would bear on from each square.
    reach: [Bytes; MOVERS],
}

impl Policy {
    /// The policy's inputs for `position`.
    #[inline(always)]
    pub fn of(position: &Position) -> Policy {
        // With the side as a constant, most attacks are plain shifts.
        match position.side_to_move() {
            Color::Black => Policy::for_side(position, Color::Black),
            Color::White => Policy::for_side(position, Color::White),
        }
    }

    #[inline(always)]
    fn for_side(position: &Position, us: Color) -> Policy {
        let [ours, theirs] = &AttackMap::both(position, us);
        let (our_king, their_king) = (position.king(us), position.king(!us));
        let is_left = |king: Option<Square>| king.is_some_and(|king| king.seen_by(us).file() > 5);
        let cells = &GRIDS[us.index()][usize::from(is_left(our_king))];
        let are_opposite = usize::from(is_left(our_king) != is_left(their_king));
        let (last, own) = (position.last_move().map(Move::to), position.move_before_last().map(Move::to));
        let mover = last.and_then(|last| position.piece_at(last)).map_or(0, |piece| mover(piece.kind()));
        // Centres a group of weights on a square.
        let anchor = |group: usize, centre: Option<Square>| {
            centre.map_or(NOWHERE, |centre| group + WAYS / 2 - usize::from(cells[centre.index()]))
        };
        Policy {
            cells,
            anchors: [
                SQUARE + phase(position) * CELLS,
                anchor(TO_OUR_KING + danger(ours, theirs) * WAYS, our_king),
                anchor(TO_THEIR_KING + (2 * danger(theirs, ours) + are_opposite) * WAYS, their_king),
                anchor(TO_LAST_MOVE + mover * WAYS, last),
                anchor(TO_OWN_MOVE, own),
            ],
            origin_anchor: anchor(FROM_OUR_KING, our_king),
            states: squares::states(position, ours, theirs),
            reach: squares::reach(position, ours, theirs),
        }
    }

    /// Calls `visit` with the index, below [`FEATURES`], of each feature of a quiet move. `position` must be the one
    /// that these inputs were made of.
    pub fn features(&self, position: &Position, mv: Move, mut visit: impl FnMut(usize)) {
        let class = Class::of(mv, position.piece_after(mv).kind());
        let origin = mv.from().map(|from| self.by_origin(class, from, mv.to()));
        let row = self.by_cell(mv.to()).into_iter().chain(self.by_state(class, mv.to()));
        row.chain(origin.into_iter().flatten()).for_each(|index| visit(class.index() * ROW + index));
    }

    /// The policy's opinion of a move on the board, after which the piece is of this `kind`.
    #[inline(always)]
    pub(crate) fn of_board_move(&self, mv: Move, kind: PieceKind) -> Opinion {
        let (class, to) = (Class::of(mv, kind), mv.to());
        let by_origin = mv.from().map_or(
            0,
            #[inline(always)]
            |from| sum(class, self.by_origin(class, from, to)),
        );
        self.opinion(class, to, sum(class, self.by_cell(to)) + by_origin)
    }

    /// The policy's opinion of dropping this piece on each square. SIMD sums the cells' weights for all squares at once.
    #[inline(always)]
    pub(crate) fn of_drops(&self, drop: Move, kind: PieceKind) -> impl Fn(Square) -> Opinion {
        let (class, mut by_cell) = (Class::of(drop, kind), [0_i16; CELLS.next_multiple_of(16)]);
        for anchor in self.anchors {
            for (sum, weight) in by_cell.iter_mut().zip(&WEIGHTS[class.index()][anchor.min(NOWHERE)..]) {
                *sum += i16::from(weight.cast_signed());
            }
        }
        #[inline(always)]
        move |to| self.opinion(class, to, by_cell[self.cell(to)].into())
    }

    #[inline(always)]
    fn opinion(&self, class: &Class, to: Square, so_far: i32) -> Opinion {
        let checks = self.reach[class.mover()][to.index()] & CHECKS != 0;
        Opinion { prior: so_far + sum(class, self.by_state(class, to)), checks }
    }

    /// The features of where a move lands. The limits, here and below, never bind: they spare the checks of bounds.
    #[inline(always)]
    fn by_cell(&self, to: Square) -> [usize; 5] {
        let [a, b, c, d, e] = self.anchors;
        let feature = |anchor: usize| anchor.min(NOWHERE) + self.cell(to);
        [feature(a), feature(b), feature(c), feature(d), feature(e)]
    }

    /// The features of who attacks the piece on its destination, and of what the piece bears on from there.
    #[inline(always)]
    fn by_state(&self, class: &Class, to: Square) -> [usize; 2] {
        let (state, reach) = (self.state(to), usize::from(self.reach[class.mover()][to.index()]));
        [TO_STATE + state * THREATS + reach % THREATS, REACH + 2 * reach + usize::from(class.hangs[state])]
    }

    /// The features of the square that the piece leaves.
    #[inline(always)]
    fn by_origin(&self, class: &Class, from: Square, to: Square) -> [usize; 2] {
        let hangs = usize::from(class.hangs[self.state(to)]);
        [self.origin_anchor.min(NOWHERE) + self.cell(from), FROM_STATE + 2 * self.state(from) + hangs]
    }

    #[inline(always)]
    fn cell(&self, square: Square) -> usize {
        self.cells[square.index()].into()
    }

    #[inline(always)]
    fn state(&self, square: Square) -> usize {
        usize::from(self.states[square.index()]) % STATES
    }
}

#[inline(always)]
fn sum<const N: usize>(class: &Class, features: [usize; N]) -> i32 {
    let (row, mut sum) = (&WEIGHTS[class.index()], 0);
    for feature in features {
        sum += i32::from(row[feature].cast_signed());
    }
    sum
}

/// The opening, the middle game or the end game, by the pieces that have been taken.
#[inline(always)]
fn phase(position: &Position) -> usize {
    let taken = 40_usize.saturating_sub(position.occupied().len());
    usize::from(taken > 4) + usize::from(taken > 9)
}

/// How hard a king is pressed.
#[inline(always)]
fn danger(defender: &AttackMap, attacker: &AttackMap) -> usize {
    (defender.ring & attacker.once).len().div_ceil(2).min(DANGERS - 1)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;

    fn prior(position: &Position, mv: Move) -> i32 {
        let (policy, kind) = (Policy::of(position), position.piece_after(mv).kind());
        if mv.is_drop() {
            policy.of_drops(mv, kind)(mv.to()).prior
        } else {
            policy.of_board_move(mv, kind).prior
        }
    }

    fn priors<const N: usize>(usi: &str, moves: [&str; N]) -> [i32; N] {
        let position = Position::from_usi(usi).unwrap();
        moves.map(|mv| {
            let mv: Move = mv.parse().unwrap();
            assert!(position.is_legal(mv), "{mv}");
            prior(&position, mv)
        })
    }

    #[test]
    fn the_built_in_weights_know_the_plainest_things() {
        let [opens_bishop, hides_lance] = priors("startpos", ["7g7f", "1i1h"]);
        assert!(opens_bishop > hides_lance);
        let exchanged = "startpos moves 7g7f 3c3d 8h2b+ 3a2b";
        let [develops, safe_drop, lost_drop] = priors(exchanged, ["7i8h", "B*5h", "B*5b"]);
        assert!(develops > safe_drop && safe_drop > lost_drop);
        let rook_attacked = "startpos moves 2g2f 4a3b 2f2e 8c8d 2e2d 2c2d 2h2d P*2c";
        let [flees, ignores] = priors(rook_attacked, ["2d2h", "7g7f"]);
        assert!(flees > ignores);
    }

    /// The move of the other side that looks the same to it, and then in a mirror if that is asked.
    fn turned(mv: Move, is_mirrored: bool) -> Move {
        let turn = |square: Square| if is_mirrored { square.rotated().mirrored() } else { square.rotated() };
        let origin = mv.from().map_or(mv.to_string()[..2].into(), |from| turn(from).to_string());
        format!("{origin}{}{}", turn(mv.to()), if mv.is_promotion() { "+" } else { "" }).parse().unwrap()
    }

    fn features(position: &Position, mv: Move) -> Vec<usize> {
        let mut features = Vec::new();
        Policy::of(position).features(position, mv, |feature| features.push(feature));
        features
    }

    #[test]
    fn neither_a_change_of_sides_nor_a_mirror_changes_a_move() {
        let mut rng = StdRng::seed_from_u64(1);
        for (is_mirrored, image) in [
            (false, "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"),
            (true, "lnsgkgsnl/1b5r1/ppppppppp/9/9/9/PPPPPPPPP/1R5B1/LNSGKGSNL w - 1"),
        ] {
            let (mut position, mut image) = (Position::startpos(), Position::from_sfen(image).unwrap());
            let mut compared = 0;
            while let Some(&mv) =
                position.legal_moves().choose(&mut rng).filter(|_| position.move_number() < 400)
            {
                // A king on the middle file has no side, and so a mirror shows.
                let is_central = Color::ALL.iter().any(|&color| position.king(color).unwrap().file() == 5);
                if !(is_mirrored && is_central) {
                    assert_eq!(features(&position, mv), features(&image, turned(mv, is_mirrored)), "{mv}");
                    compared += 1;
                }
                position.make(mv);
                image.make(turned(mv, is_mirrored));
            }
            assert!(compared > 50);
        }
    }

    #[test]
    fn a_prior_is_the_sum_of_its_features_weights_even_without_a_king() {
        for sfen in ["R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1", "4k4/9/4P4/9/9/9/9/9/9 b G 1"] {
            let position = Position::from_sfen(sfen).unwrap();
            for &mv in position.legal_moves().iter() {
                let weight = |&feature: &usize| i32::from(WEIGHTS.as_flattened()[feature].cast_signed());
                assert_eq!(prior(&position, mv), features(&position, mv).iter().map(weight).sum(), "{mv}");
            }
        }
    }
}
