//! Scored moves, handed out best first without being sorted.

use yomisuji_board::{Move, MoveList};

use crate::history::COARSE_STEP;

/// The keys that one vector holds.
const FEW: usize = 8;
/// The keys that a pass takes at a time, if there are more.
const BATCH: usize = 32;
/// Above every key.
const TAKEN: u32 = u32::MAX;

/// A key is a coarse score with a move below it, so no two are equal. The next move is then the greatest key below
/// the last one, which a pass of vector instructions finds with no branch and no write. Most nodes want
/// only a few of their hundred moves.
#[derive(Clone)]
#[repr(C, align(32))]
pub(crate) struct Ranking {
    keys: [u32; MoveList::CAPACITY + BATCH],
    len: usize,
    left: usize,
    last: u32,
}

impl Ranking {
    pub(crate) const EMPTY: Ranking = Ranking { keys: [0; _], len: 0, left: 0, last: TAKEN };

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.left = 0;
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, moves: &[Move], mut score: impl FnMut(Move) -> i32) {
        self.clear();
        self.add(
            moves,
            #[inline(always)]
            |mv| (score(mv) >> COARSE_STEP.ilog2()).clamp(-0x8000, 0x7FFE) as i16,
        );
    }

    /// Adds moves before the first is handed out. Their scores are in coarse steps, and below the greatest.
    #[inline(always)]
    pub(super) fn add(&mut self, moves: &[Move], mut steps: impl FnMut(Move) -> i16) {
        let keys = &mut self.keys[self.left..][..moves.len() + BATCH];
        for (key, &mv) in keys.iter_mut().zip(moves) {
            *key = u32::from(steps(mv) as u16 ^ 0x8000) << 16 | u32::from(mv.to_bits());
        }
        keys[moves.len()..].fill(TAKEN);
        self.left += moves.len();
        (self.len, self.last) = (self.left, TAKEN);
    }

    /// The best move left, with its score.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<(Move, i32)> {
        self.left = self.left.checked_sub(1)?;
        // The keys already taken wrap round to the largest gaps.
        let ceiling = self.last - 1;
        let least_gap =
            |keys: &[u32]| keys.iter().fold(u32::MAX, |gap, &key| gap.min(ceiling.wrapping_sub(key)));
        let gap = if self.len <= FEW {
            least_gap(&self.keys[..FEW])
        } else {
            least_gap(&self.keys[..self.len.div_ceil(BATCH) * BATCH])
        };
        self.last = ceiling - gap;
        Some((Move::from_bits(self.last as u16)?, ((self.last >> 16) as i32 - 0x8000) * COARSE_STEP))
    }
}

#[cfg(test)]
mod tests {
    use yomisuji_board::Position;

    use super::*;

    #[test]
    fn every_move_comes_once_and_the_best_first() {
        let moves = Position::from_sfen("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1")
            .unwrap()
            .legal_moves();
        let score = |mv: Move| (mv.to().index() as i32 - 40) * 8000;
        let mut ranking = Ranking::EMPTY;
        ranking.fill(&moves, score);
        let picked: Vec<(Move, i32)> = std::iter::from_fn(|| ranking.next()).collect();
        assert!(picked.is_sorted_by_key(|&(_, score)| -score));
        assert!(
            picked.len() == moves.len() && moves.iter().all(|mv| picked.iter().any(|(other, _)| other == mv))
        );
    }
}
