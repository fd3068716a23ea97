//! Correction history: how far the evaluation has been from the search's result, in positions that share a feature.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use yomisuji_board::{Change, Color, Piece, PieceKind, Placement, Position};

use crate::history::{PieceTo, with_gravity};
use crate::threats::LastThreat;

const SLOTS: usize = 8192;
const LIMIT: i32 = 1024;
const GROUPS: usize = 4;
/// There is a table for each group of pieces, and one each for the hands, the last two moves and the last threat.
const FEATURES: usize = GROUPS + 3;

/// Hashes of four groups of the pieces on the board: the pawns, each side's castle, and the rest.
#[derive(Clone, Copy, Default)]
pub(crate) struct GroupKeys([u64; GROUPS]);

impl GroupKeys {
    pub(crate) fn of(position: &Position) -> GroupKeys {
        let mut keys = GroupKeys::default();
        position.placements().for_each(|placement| keys.toggle(placement));
        keys
    }

    #[inline(always)]
    pub(crate) fn apply(&mut self, change: &Change) {
        self.toggle(change.moved.before);
        self.toggle(change.moved.after);
        if let Some(captured) = change.captured {
            self.toggle(captured.before);
        }
    }

    #[inline(always)]
    pub(crate) fn pawns(&self) -> u64 {
        self.0[0]
    }

    #[inline(always)]
    fn toggle(&mut self, placement: Placement) {
        const GROUP: [u8; Piece::SLOTS] = {
            let (mut table, mut side) = ([3; Piece::SLOTS], 0);
            while side < 2 {
                let color = Color::ALL[side];
                table[Piece::new(color, PieceKind::Pawn).index()] = 0;
                table[Piece::new(color, PieceKind::King).index()] = 1 + side as u8;
                table[Piece::new(color, PieceKind::Gold).index()] = 1 + side as u8;
                table[Piece::new(color, PieceKind::Silver).index()] = 1 + side as u8;
                side += 1;
            }
            table
        };
        if let Placement::Board(piece, _) = placement {
            self.0[usize::from(GROUP[piece.index()]) % GROUPS] ^= placement.key();
        }
    }
}

/// A position's index in each table of the correction history.
#[derive(Clone, Copy)]
pub(crate) struct Features([usize; FEATURES]);

impl Features {
    #[inline(always)]
    pub(crate) fn new(
        position: &Position,
        groups: &GroupKeys,
        last_two: [PieceTo; 2],
        threat: &LastThreat,
    ) -> Features {
        let slot = |key: u64| (key as usize & !1 | position.side_to_move().index()) % SLOTS;
        let ([pawns, black, white, rest], hands) = (groups.0, position.key() ^ position.board_key());
        let moves = 2 * (last_two[0].index() * 1621 + last_two[1].index()) as u64;
        Features([
            slot(pawns),
            slot(black),
            slot(white),
            slot(rest),
            slot(hands),
            slot(moves),
            threat.class(),
        ])
    }
}

/// The correction history, which all threads share. Two that update one entry at once lose an update, and no more.
pub(crate) struct CorrectionHistory(Box<[[AtomicI16; SLOTS]; FEATURES]>);

impl CorrectionHistory {
    pub(crate) fn new() -> CorrectionHistory {
        CorrectionHistory(bytemuck::zeroed_box())
    }

    pub(crate) fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.0);
    }

    /// The sum of a position's entries.
    #[inline(always)]
    pub(crate) fn get(&self, features: Features) -> i32 {
        self.0.iter().zip(features.0).map(|(entries, slot)| i32::from(entries[slot].load(Relaxed))).sum()
    }

    #[inline(always)]
    pub(crate) fn update(&self, features: Features, error: i32) {
        let bonus = error.clamp(-LIMIT / 4, LIMIT / 4);
        for (entries, slot) in self.0.iter().zip(features.0) {
            entries[slot].store(with_gravity::<LIMIT>(entries[slot].load(Relaxed), bonus), Relaxed);
        }
    }
}
