//! Which squares a piece attacks. Every table is computed at compile time.
//!
//! A slider's line is looked up by the seven inner squares that can block it. Along a file those are
//! adjacent bits. A rank or diagonal has one in each of files 2 to 8, which together fit 64 bits, so one
//! multiplication gathers them. The table then gives the files or ranks reached, to be cut to the line.

use std::hint::select_unpredictable;

use crate::macros::each;
use crate::types::Group;
use crate::{Bitboard, Color, Piece, PieceKind, Square};

/// A change of file and rank, as Black sees it.
type Step = (i32, i32);
type BySquare<T> = [T; Square::COUNT];

const DIAGONAL: &[Step] = &[(1, 1), (-1, -1), (1, -1), (-1, 1)];
const STRAIGHT: &[Step] = &[(1, 0), (-1, 0), (0, 1), (0, -1)];
const KING: &[Step] = &[(1, 1), (-1, -1), (1, -1), (-1, 1), (1, 0), (-1, 0), (0, 1), (0, -1)];

/// The single steps and the sliding directions of a kind.
const fn movement(kind: PieceKind) -> (&'static [Step], &'static [Step]) {
    match kind {
        PieceKind::Pawn => (&[(0, -1)], &[]),
        PieceKind::Lance => (&[], &[(0, -1)]),
        PieceKind::Knight => (&[(1, -2), (-1, -2)], &[]),
        PieceKind::Silver => (&[(0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)], &[]),
        PieceKind::Bishop => (&[], DIAGONAL),
        PieceKind::Rook => (&[], STRAIGHT),
        PieceKind::King => (KING, &[]),
        PieceKind::Horse => (STRAIGHT, DIAGONAL),
        PieceKind::Dragon => (DIAGONAL, STRAIGHT),
        _ => (&[(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, -1)], &[]),
    }
}

/// The squares met by taking each step up to `length` times, the other way if `sign` is -1.
const fn walk(square: usize, steps: &[Step], sign: i32, length: i32) -> u128 {
    let mut squares = 0;
    each!(step in 0..steps.len() => {
        each!(times in 1..length + 1 => {
            let file = square as i32 / 9 + sign * times * steps[step].0;
            let rank = square as i32 % 9 + sign * times * steps[step].1;
            if file < 0 || file > 8 || rank < 0 || rank > 8 {
                break;
            }
            squares |= 1 << (9 * file + rank);
        });
    });
    squares
}

/// Pseudo-attacks: what each piece attacks on an empty board.
static PSEUDO_ATTACKS: [BySquare<Bitboard>; Piece::SLOTS] = {
    let mut table = [[Bitboard::EMPTY; 81]; Piece::SLOTS];
    each!(number in 0..28 => {
        let piece = Piece::new(Color::ALL[number / 14], PieceKind::ALL[number % 14]);
        let sign = 1 - 2 * piece.color() as i32;
        let (steps, slides) = movement(piece.kind());
        each!(from in 0..81 => {
            table[piece.index()][from] = Bitboard::from_bits(walk(from, steps, sign, 1) | walk(from, slides, sign, 8));
        });
    });
    table
};

/// For each side, square and [`Group`]: where a piece would attack the square from, on an empty board.
static ATTACKER_MASKS: [BySquare<AttackerMasks>; 2] = {
    let mut table = [[AttackerMasks([Bitboard::EMPTY; 8]); 81]; 2];
    each!(side in 0..2 => {
        each!(to in 0..81 => {
            each!(group in 0..8 => {
                // The opponent's piece would attack those squares from this one.
                let mirrored = Piece::new(Color::ALL[1 - side], PieceKind::ALL[group]);
                table[side][to].0[group] = PSEUDO_ATTACKS[mirrored.index()][to];
            });
        });
    });
    table
};

/// The squares from which each group of pieces attacks one square. They lie together, in two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct AttackerMasks([Bitboard; 8]);

impl AttackerMasks {
    #[inline(always)]
    pub(crate) fn of(color: Color, to: Square) -> &'static AttackerMasks {
        &ATTACKER_MASKS[color.index()][to.index()]
    }

    #[inline(always)]
    pub(crate) fn by(&self, group: Group) -> Bitboard {
        self.0[group as usize]
    }
}

static BETWEEN: BySquare<BySquare<Bitboard>> = {
    let mut table = [[Bitboard::EMPTY; 81]; 81];
    each!(from in 0..81 => {
        each!(step in 0..8 => {
            let ray = walk(from, &[KING[step]], 1, 8);
            let mut passed = 0;
            each!(times in 1..ray.count_ones() as i32 + 1 => {
                let to = (from as i32 + times * (9 * KING[step].0 + KING[step].1)) as usize;
                table[from][to] = Bitboard::from_bits(passed);
                passed |= 1 << to;
            });
        });
    });
    table
};

/// A rank or diagonal through a square.
#[derive(Clone, Copy)]
struct Line {
    squares: Bitboard,
    /// Its squares on files 2 to 8, as bits of [`inner_files`].
    inner: u64,
    /// Moves those bits to the top seven, in order of file.
    gather: u64,
}

/// The rank and the two diagonals through each square.
static LINES: BySquare<[Line; 3]> = {
    const STEPS: [Step; 3] = [(1, 0), (1, 1), (1, -1)];
    let mut table = [[Line { squares: Bitboard::EMPTY, inner: 0, gather: 0 }; 3]; 81];
    each!(from in 0..81 => {
        each!(line in 0..3 => {
            let squares = Bitboard::from_bits(walk(from, &[STEPS[line]], 1, 8) | walk(from, &[STEPS[line]], -1, 8));
            let inner = inner_files(squares) & (u64::MAX >> 1);
            let mut gather = 0;
            each!(bit in 0..63 => {
                gather |= (inner >> bit & 1) << (57 + bit / 9 - bit);
            });
            table[from][line] = Line { squares, inner, gather };
        });
    });
    table
};

/// For a slider at each of nine places, and the seven inner blockers: the places that it reaches, each
/// written as `unit` shifted by `stride` bits a place.
const fn spans(unit: u128, stride: usize) -> [[Bitboard; 128]; 9] {
    let mut table = [[Bitboard::EMPTY; 128]; 9];
    each!(from in 0..9 => {
        each!(inner in 0..128 => {
            let mut reached = 0;
            each!(to in 0..9 => {
                let (low, high) = if to < from { (to, from) } else { (from, to) };
                let passed = ((1 << high) - 1) & !((2 << low) - 1);
                if to != from && (inner << 1) & passed == 0 {
                    reached |= unit << (stride * to);
                }
            });
            table[from][inner] = Bitboard::from_bits(reached);
        });
    });
    table
}

static FILES_REACHED: [[Bitboard; 128]; 9] = spans(0x1FF, 9);
static RANKS_REACHED: [[Bitboard; 128]; 9] = spans(Bitboard::far_ranks(Color::Black, 1).bits(), 1);

/// The squares from which a piece that does not slide could attack a neighbour of each square.
static VICINITY: BySquare<Bitboard> = {
    let mut table = [Bitboard::EMPTY; 81];
    each!(centre in 0..81usize => {
        let mut squares = 0;
        each!(other in 0..81usize => {
            if (centre / 9).abs_diff(other / 9) <= 2 && (centre % 9).abs_diff(other % 9) <= 3 {
                squares |= 1 << other;
            }
        });
        table[centre] = Bitboard::from_bits(squares);
    });
    table
};

#[inline(always)]
const fn inner_files(squares: Bitboard) -> u64 {
    (squares.bits() >> 9) as u64
}

#[inline(always)]
fn along(line: usize, from: Square, occupied: Bitboard) -> Bitboard {
    let line = &LINES[from.index()][line];
    let blockers = (inner_files(occupied) & line.inner).wrapping_mul(line.gather) >> 57;
    FILES_REACHED[from.index() / 9][blockers as usize] & line.squares
}

/// The whole ranks that a slider on `from` reaches along its file.
#[inline(always)]
fn ranks_reached(from: Square, occupied: Bitboard) -> Bitboard {
    let rank = from.index() % 9;
    // The seven inner squares of a file all lie in one half of the set, and a half is quicker to shift.
    let first = from.index() - rank + 1;
    let half = select_unpredictable(first < 64, occupied.bits() as u64, (occupied.bits() >> 64) as u64);
    RANKS_REACHED[rank][(half >> (first % 64)) as usize % 128]
}

/// What a piece attacks on an empty board.
#[inline(always)]
pub(crate) fn pseudo_attacks(color: Color, kind: PieceKind, from: Square) -> Bitboard {
    PSEUDO_ATTACKS[Piece::new(color, kind).index()][from.index()]
}

#[inline(always)]
pub(crate) fn king_attacks(square: Square) -> Bitboard {
    pseudo_attacks(Color::Black, PieceKind::King, square)
}

#[inline(always)]
pub(crate) fn vicinity(square: Square) -> Bitboard {
    VICINITY[square.index()]
}

#[inline(always)]
pub(crate) fn lance(color: Color, from: Square, occupied: Bitboard) -> Bitboard {
    ranks_reached(from, occupied) & pseudo_attacks(color, PieceKind::Lance, from)
}

#[inline(always)]
pub(crate) fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    along(1, from, occupied) | along(2, from, occupied)
}

#[inline(always)]
pub(crate) fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let rank = LINES[from.index()][0].squares;
    let file = pseudo_attacks(Color::Black, PieceKind::Rook, from) ^ rank;
    along(0, from, occupied) | ranks_reached(from, occupied) & file
}

/// The squares that `piece` attacks from `from`. A slider stops at, and includes, the first occupied one.
///
/// ```
/// use yomisuji_board::{Bitboard, Color, Piece, PieceKind, Square, attacks};
///
/// let rook = Piece::new(Color::Black, PieceKind::Rook);
/// assert_eq!(attacks(rook, Square::new(5, 5).unwrap(), Bitboard::EMPTY).len(), 16);
/// ```
#[doc(alias = "attacks_bb", alias = "effects_from")]
#[inline(always)]
pub fn attacks(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Lance => lance(piece.color(), from, occupied),
        PieceKind::Bishop => bishop(from, occupied),
        PieceKind::Rook => rook(from, occupied),
        PieceKind::Horse => bishop(from, occupied) | king_attacks(from),
        PieceKind::Dragon => rook(from, occupied) | king_attacks(from),
        kind => pseudo_attacks(piece.color(), kind, from),
    }
}

/// The squares that `piece` would attack from any of `origins`. A piece that does not slide costs a few
/// shifts, however many origins there are.
///
/// ```
/// use yomisuji_board::{Color, Piece, PieceKind, Position, attacks_of_all};
///
/// let (start, pawn) = (Position::startpos(), Piece::new(Color::Black, PieceKind::Pawn));
/// let mut attacked = attacks_of_all(pawn, start.pawns(Color::Black), start.occupied());
/// assert!(attacked.len() == 9 && attacked.all(|square| square.rank() == 6));
/// ```
#[inline(always)]
pub fn attacks_of_all(piece: Piece, origins: Bitboard, occupied: Bitboard) -> Bitboard {
    let (ahead, behind) = (origins.forward(piece.color()), origins.forward(!piece.color()));
    match piece.kind() {
        PieceKind::Pawn => ahead,
        PieceKind::Knight => ahead.forward(piece.color()).sideways(),
        PieceKind::Silver => ahead | (ahead | behind).sideways(),
        PieceKind::King => ahead | behind | (ahead | origins | behind).sideways(),
        PieceKind::Lance | PieceKind::Bishop | PieceKind::Rook | PieceKind::Horse | PieceKind::Dragon => {
            let mut attacked = Bitboard::EMPTY;
            for from in origins {
                attacked |= attacks(piece, from, occupied);
            }
            attacked
        }
        _ => ahead | behind | (ahead | origins).sideways(),
    }
}

/// The squares where an unpromoted piece still has a move.
#[inline(always)]
pub(crate) fn live_squares(color: Color, kind: PieceKind) -> Bitboard {
    match kind {
        PieceKind::Pawn | PieceKind::Lance => !Bitboard::far_ranks(color, 1),
        PieceKind::Knight => !Bitboard::far_ranks(color, 2),
        _ => Bitboard::ALL,
    }
}

/// The squares strictly between two squares. The set is empty unless they share a file, rank or diagonal.
#[doc(alias = "between_bb")]
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    BETWEEN[a.index()][b.index()]
}

/// The line from `king` through `blocker`, in both directions. The two must share one.
#[inline(always)]
pub(crate) fn line(king: Square, blocker: Square) -> Bitboard {
    let lines = &LINES[king.index()];
    let file = pseudo_attacks(Color::Black, PieceKind::Rook, king) ^ lines[0].squares;
    lines.iter().map(|line| line.squares).find(|squares| squares.contains(blocker)).unwrap_or(file)
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn sliders_stop_at_the_first_blocker_and_many_pieces_attack_what_each_does() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..200 {
            let occupied = Bitboard::from_bits(rng.random::<u128>() & rng.random::<u128>());
            let origins = occupied & Bitboard::from_bits(rng.random::<u128>() & rng.random::<u128>());
            for piece in PieceKind::ALL.into_iter().flat_map(|kind| Color::ALL.map(|c| Piece::new(c, kind))) {
                for from in Square::all() {
                    let open = pseudo_attacks(piece.color(), piece.kind(), from)
                        .filter(|&to| !between(from, to).intersects(occupied));
                    assert!(attacks(piece, from, occupied).eq(open), "{piece} on {from}");
                }
                let each = origins.fold(Bitboard::EMPTY, |all, from| all | attacks(piece, from, occupied));
                assert_eq!(attacks_of_all(piece, origins, occupied), each, "{piece}");
            }
        }
    }
}
