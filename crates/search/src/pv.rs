//! The triangular table of principal variations.

/// The triangular PV table, which holds the best line found from each ply. It is one array of N(N+1)/2 moves, since
/// the line from ply `p` has at most N − `p` moves.
///
/// A node [clears](Self::clear) its line when it is entered, and [extends](Self::extend) its child's when a
/// move proves best.
///
/// ```
/// use yomisuji_search::PvTable;
///
/// let mut table = PvTable::new(2);
/// table.clear(2);
/// table.extend(1, "3c3d");
/// table.extend(0, "7g7f");
/// assert_eq!(table.line(0), ["7g7f", "3c3d"]);
/// ```
#[derive(Clone, Debug)]
pub struct PvTable<M> {
    /// The rows, end to end. The vector is empty until a first move gives a value to fill it with.
    moves: Vec<M>,
    lengths: Box<[usize]>,
}

impl<M: Copy> PvTable<M> {
    /// Creates a table for lines of up to `plies` moves. Its plies run from 0 to `plies`, where no move is made.
    pub fn new(plies: usize) -> PvTable<M> {
        PvTable { moves: Vec::with_capacity(plies * (plies + 1) / 2), lengths: vec![0; plies + 1].into() }
    }

    /// Empties the line from `ply`.
    ///
    /// # Panics
    /// If the table has no such ply.
    #[inline]
    pub fn clear(&mut self, ply: usize) {
        self.lengths[ply] = 0;
    }

    /// Sets the line from `ply` to `best`, followed by the line from the next ply.
    ///
    /// # Panics
    /// If the table has no next ply.
    #[inline]
    pub fn extend(&mut self, ply: usize, best: M) {
        let (start, child, length) = (self.start(ply), self.start(ply + 1), self.lengths[ply + 1]);
        self.moves.resize(self.start(self.lengths.len() - 1), best);
        self.moves[start] = best;
        self.moves.copy_within(child..child + length, start + 1);
        self.lengths[ply] = length + 1;
    }

    /// Returns the line from `ply`.
    ///
    /// # Panics
    /// If the table has no such ply.
    pub fn line(&self, ply: usize) -> &[M] {
        let length = self.lengths[ply];
        self.moves.get(self.start(ply)..).map_or(&[], |row| &row[..length])
    }

    /// The index at which the row of `ply` starts.
    #[inline]
    fn start(&self, ply: usize) -> usize {
        ply * (2 * self.lengths.len() - 1 - ply) / 2
    }
}
