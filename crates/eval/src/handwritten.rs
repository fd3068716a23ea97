//! An evaluation that needs no network: material, hands, and nearness to the kings.

use yomisuji_board::{Bitboard, Color, Cpu, Piece, PieceKind, Position, Square, attacks};

use crate::Evaluator;

/// A piece in hand can go anywhere, so it is worth this many percent of one on the board.
const IN_HAND: i32 = 110;
const TEMPO: i32 = 20;
/// The bonus for each square that a piece attacks.
const MOBILITY: i32 = 3;
/// The bonus for each attack within one step of the enemy king, and within two.
const ATTACK: [i32; 2] = [26, 14];
/// The bonus for each attack within one step of the own king, and within two.
const DEFENCE: [i32; 2] = [9, 4];
/// The bonus for a gold or silver, by its distance from the own king.
const GUARD: [i32; 9] = [0, 45, 30, 0, -25, -40, -50, -55, -60];
/// The bonus for the king, by its rank from the far side: it is safe at home, and again once it has entered.
const KING_RANK: [i32; 9] = [200, 200, 140, -20, -130, -140, -90, -10, 20];
/// The bonus for the king, by its distance from the centre file.
const KING_FILE: [i32; 5] = [0, 15, 45, 65, 40];

/// The hand-written evaluator. It is far weaker than a network, but it works without kings.
///
/// ```
/// use yomisuji_board::Position;
/// use yomisuji_eval::{Evaluator, Handwritten};
///
/// let rook_up = Position::from_sfen("4k4/9/9/9/9/9/9/9/9 b R 1")?;
/// assert!(Handwritten::default().evaluate(&rook_up) > 1000);
/// # Ok::<(), yomisuji_board::PositionError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Handwritten {
    cpu: Cpu,
}

impl Default for Handwritten {
    fn default() -> Handwritten {
        Handwritten { cpu: Cpu::best() }
    }
}

impl Evaluator for Handwritten {
    fn evaluate(&mut self, position: &Position) -> i32 {
        self.cpu.run(
            #[inline(always)]
            || {
                let us = position.side_to_move();
                let (ours, theirs) = (rings(position.king(us)), rings(position.king(!us)));
                TEMPO + worth(position, us, ours, theirs) - worth(position, !us, theirs, ours)
            },
        )
    }
}

/// The squares within one step of a king, and within two.
#[inline(always)]
fn rings(king: Option<Square>) -> [Bitboard; 2] {
    let steps = |from: Square| attacks(Piece::new(Color::Black, PieceKind::King), from, Bitboard::EMPTY);
    let inner = king.map_or(Bitboard::EMPTY, steps);
    [inner, inner.fold(inner, |outer, square| outer | steps(square))]
}

#[inline(always)]
fn worth(position: &Position, color: Color, home: [Bitboard; 2], target: [Bitboard; 2]) -> i32 {
    let held = PieceKind::IN_HAND.map(|kind| i32::from(position.hand(color).count(kind)) * kind.value());
    let mut total = held.iter().sum::<i32>() * IN_HAND / 100;
    for square in position.occupied_by(color) {
        let Some(piece) = position.piece_at(square) else { continue };
        total += piece.kind().value() + place(piece, square, position.king(color));
        if piece.kind() != PieceKind::King {
            let attacked = attacks(piece, square, position.occupied());
            total += MOBILITY * attacked.len() as i32;
            for ring in 0..2 {
                total += ATTACK[ring] * (attacked & target[ring]).len() as i32;
                total += DEFENCE[ring] * (attacked & home[ring]).len() as i32;
            }
        }
    }
    total
}

#[inline(always)]
fn place(piece: Piece, square: Square, king: Option<Square>) -> i32 {
    match (piece.kind(), king) {
        (PieceKind::King, _) => {
            let rank = square.seen_by(piece.color()).rank();
            KING_RANK[usize::from(rank - 1)] + KING_FILE[usize::from(square.file().abs_diff(5))]
        }
        (PieceKind::Gold | PieceKind::Silver, Some(king)) => GUARD[usize::from(square.distance(king))],
        _ => 0,
    }
}
