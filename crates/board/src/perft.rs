//! Counting the move tree, to test and time the generator.

use crate::{Cpu, MoveList, Position, Promotions};

impl Position {
    /// The number of legal move sequences of `depth` plies. The last ply is listed but not made.
    ///
    /// ```
    /// use yomisuji_board::{Cpu, Position};
    ///
    /// assert_eq!(Position::startpos().perft(3, Cpu::best()), 25_470);
    /// ```
    pub fn perft(&mut self, depth: u32, cpu: Cpu) -> u64 {
        cpu.run(
            #[inline(always)]
            move || {
                if depth == 0 {
                    return 1;
                }
                let mut moves = MoveList::new();
                self.generate_all(&mut moves, Promotions::Optional);
                if depth == 1 {
                    return std::hint::black_box(&moves).len() as u64;
                }
                let mut leaves = 0;
                for &mv in &moves {
                    self.make(mv);
                    leaves += self.perft(depth - 1, cpu);
                    self.unmake();
                }
                leaves
            },
        )
    }
}
