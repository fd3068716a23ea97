//! Counting the move tree, to test and time the generator.

use super::list::Writer;
use crate::cpu::Compress;
use crate::{MoveList, Position, Promotions};

impl Position {
    /// The number of legal move sequences of `depth` plies. The last ply is listed but not made.
    ///
    /// ```
    /// assert_eq!(yomisuji_board::Position::startpos().perft(3), 25_470);
    /// ```
    pub fn perft(&mut self, depth: u32) -> u64 {
        if depth < 2 {
            return if depth == 0 { 1 } else { self.legal_moves().len() as u64 };
        }
        let moves = self.legal_moves();
        self.cpu.run_compressing(
            #[inline(always)]
            |compress| {
                let mut leaves = 0;
                for &mv in &moves {
                    self.make(mv);
                    leaves += if depth == 2 { self.list_leaves(compress) } else { self.perft(depth - 1) };
                    self.unmake();
                }
                leaves
            },
        )
    }

    #[inline(always)]
    fn list_leaves(&self, compress: Option<Compress>) -> u64 {
        let mut moves = MoveList::new();
        self.write_all(&mut Writer::new(&mut moves, compress), Promotions::Optional);
        std::hint::black_box(&moves).len() as u64
    }
}
