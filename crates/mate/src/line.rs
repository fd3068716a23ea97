//! Reading a line out of a proof.
//!
//! Each move comes from a search of its position. The table usually answers at once, and what has been
//! collected is proved again.

use crate::dfpn::{NodeResult, Search};
use crate::solution::{Mate, Reason};
use crate::value::{Plies, Solved};

impl Search<'_> {
    /// The line of a mate that is proved to take at most `plies`, or if `shortest`, exactly that many.
    pub(crate) fn line(&mut self, plies: Plies, shortest: bool) -> Result<Mate, Reason> {
        let root = self.position.clone();
        let mut mate = Mate { moves: Vec::new(), shortest };
        let played = self.play_out(plies, &mut mate);
        self.position = root;
        played.map(|()| mate)
    }

    fn play_out(&mut self, mut plies_left: Plies, mate: &mut Mate) -> Result<(), Reason> {
        let mut seen = vec![self.position.key()];
        while self.keys.is_or_node(&self.position) || !self.position.is_checkmate() {
            // The longest defence is one that refutes the mate two plies shorter.
            let refute = mate.shortest && !self.keys.is_or_node(&self.position);
            let bound = plies_left.checked_sub(if refute { 2 } else { 0 }).ok_or(Reason::Collision)?;
            let NodeResult { solved, best } = self.prove(bound)?;
            plies_left = match solved {
                Solved::Proved(proof) if !refute && proof.max_plies > 0 => proof.max_plies - 1,
                Solved::Disproved(_) if refute => plies_left - 1,
                _ => return Err(Reason::Collision),
            };
            let mv = best.ok_or(Reason::Collision)?;
            self.position.make(mv);
            mate.moves.push(mv);

            // A proof that is made again may lead back to an earlier position. Cut the detour out.
            match seen.iter().position(|&key| key == self.position.key()) {
                Some(ply) => {
                    seen.truncate(ply + 1);
                    mate.moves.truncate(ply);
                }
                None => seen.push(self.position.key()),
            }
        }
        Ok(())
    }
}
