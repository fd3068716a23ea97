//! Scored moves, handed out best first without being sorted.

use yomisuji_board::{Move, MoveList};

/// The number of keys in one SIMD vector.
const LANES: usize = 8;
/// A list longer than one vector is scanned this many keys at a time.
const BATCH: usize = 32;
/// A value above every real key.
const TAKEN: u32 = u32::MAX;
const INDICES: u32 = (MoveList::CAPACITY as u32).next_power_of_two();
/// Every move score is nearer to 0 than this.
const MAX_SCORE: i32 = (TAKEN / INDICES / 2) as i32;

/// A move with its move score and its prior.
#[derive(Clone, Copy)]
pub(super) struct Ranked {
    pub(super) mv: Move,
    pub(super) score: i32,
    pub(super) prior: i16,
}

/// The moves of one stage. Each has a key, which is its score with its index in the low bits, so no two keys are
/// equal. The next move has the greatest key below the last one picked, and SIMD finds that with no branch and no
/// write. This beats sorting, because most nodes want only a few of their hundred moves.
#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct Ranking {
    keys: [u32; MoveList::CAPACITY + BATCH],
    /// Each move, and its prior.
    moves: [(Option<Move>, i16); MoveList::CAPACITY],
    len: usize,
    left: usize,
    last: u32,
}

impl Ranking {
    pub(super) const EMPTY: Ranking =
        Ranking { keys: [0; _], moves: [(None, 0); _], len: 0, left: 0, last: TAKEN };

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// Replaces the list with `moves`, which have no prior.
    #[inline(always)]
    pub(super) fn fill(&mut self, moves: &[Move], mut score: impl FnMut(Move) -> i32) {
        self.clear();
        self.add(
            moves,
            #[inline(always)]
            |mv| Ranked { mv, score: score(mv), prior: 0 },
        );
    }

    /// Adds moves. This must happen before the first move is picked.
    #[inline(always)]
    pub(super) fn add(&mut self, moves: &[Move], mut rank: impl FnMut(Move) -> Ranked) {
        let (first, end) = (self.len, self.len + moves.len());
        let places = self.keys[first..end].iter_mut().zip(&mut self.moves[first..end]);
        for (index, ((key, place), &mv)) in places.zip(moves).enumerate() {
            let Ranked { mv, score, prior } = rank(mv);
            debug_assert!(score.abs() < MAX_SCORE);
            (*key, *place) =
                ((score + MAX_SCORE) as u32 * INDICES + (first + index) as u32, (Some(mv), prior));
        }
        self.keys[end..][..BATCH].fill(TAKEN);
        (self.len, self.left, self.last) = (end, end, TAKEN);
    }

    /// Picks the best move that is left.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Ranked> {
        self.left = self.left.checked_sub(1)?;
        // The keys already taken wrap round to the largest gaps.
        let ceiling = self.last - 1;
        let least_gap =
            |keys: &[u32]| keys.iter().fold(u32::MAX, |gap, &key| gap.min(ceiling.wrapping_sub(key)));
        let gap = if self.len <= LANES {
            least_gap(&self.keys[..LANES])
        } else {
            least_gap(&self.keys[..self.len.div_ceil(BATCH) * BATCH])
        };
        self.last = ceiling - gap;
        let (mv, prior) = self.moves[(self.last % INDICES) as usize];
        Some(Ranked { mv: mv?, score: (self.last / INDICES) as i32 - MAX_SCORE, prior })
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
        let picked = Vec::from_iter(std::iter::from_fn(|| ranking.next()));
        assert!(picked.is_sorted_by_key(|ranked| -ranked.score));
        assert!(picked.iter().all(|ranked| ranked.score == score(ranked.mv)));
        assert!(
            picked.len() == moves.len() && moves.iter().all(|&mv| picked.iter().any(|other| other.mv == mv))
        );
    }
}
