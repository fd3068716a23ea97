//! Reading a line out of a proof.
//!
//! Each move comes from a search of its position. The table usually answers at once, and what has been
//! collected is proved again.

use crate::node::Outcome;
use crate::search::Search;
use crate::value::{Plies, Verdict};
use crate::{Mate, Reason};

impl Search<'_> {
    /// The line of a mate that is proved to take at most `plies`, or if `shortest`, exactly that many.
    pub(crate) fn line(&mut self, plies: Plies, shortest: bool) -> Result<Mate, Reason> {
        let root = self.position.clone();
        let mut mate = Mate { moves: Vec::new(), shortest };
        let played = self.play_out(plies, &mut mate);
        self.position = root;
        played.map(|()| mate)
    }

    fn play_out(&mut self, mut left: Plies, mate: &mut Mate) -> Result<(), Reason> {
        let mut seen = vec![self.position.key()];
        while self.keys.attacks(&self.position) || !self.position.is_checkmate() {
            // The longest defence is one that refutes the mate two plies shorter.
            let refute = mate.shortest && !self.keys.attacks(&self.position);
            let bound = left.checked_sub(if refute { 2 } else { 0 }).ok_or(Reason::Collision)?;
            let Outcome { verdict, best } = self.decide(bound)?;
            left = match verdict {
                Verdict::Proved(proof) if !refute && proof.within > 0 => proof.within - 1,
                Verdict::Disproved(_) if refute => left - 1,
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
