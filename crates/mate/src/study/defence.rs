//! How long each defence holds out, as composers count.

use yomisuji_board::{Move, MoveList, Position, Promotions};

use crate::dfpn::{Edge, Replies, Role, Search, is_interposition};
use crate::setup;
use crate::solution::Unsolved;
use crate::value::Plies;

/// There may be dozens of interpositions, so each gets this fraction of the effort for a mate that counts it.
const COUNTED_DIVISOR: u64 = 16;

/// A proof that one defence is mated.
#[derive(Clone, Copy)]
pub(super) struct Resistance {
    /// How long it takes at most, counted from before the defence.
    pub(super) plies: Plies,
    /// Whether the proof takes an interposed piece and does not use it.
    pub(super) gives_back: bool,
}

/// The defences of one position that hold out longest.
#[derive(Default)]
pub(super) struct Defences {
    /// How many plies they hold out.
    pub(super) plies: Plies,
    /// The defences that the solution may take, with interpositions last. If there are none, the solution has ended.
    pub(super) longest: Vec<Move>,
    /// The interpositions that would hold out longer, were they counted.
    pub(super) futile: Vec<Move>,
    /// Whether the longest are themselves interpositions whose piece is not needed. They change the later play,
    /// so the solution cannot pass over them, and gets two plies more than it counts.
    pub(super) uncounted: bool,
    /// Whether the effort ran out before any was proved to hold out so long.
    pub(super) in_doubt: bool,
}

/// Every legal check, with every choice of promotion.
pub(super) fn checks(position: &Position) -> Vec<Move> {
    let mut checks = MoveList::new();
    position.generate_checks(&mut checks, Promotions::Optional);
    checks.to_vec()
}

impl Search<'_> {
    /// Proves or disproves that a defence is mated within `plies`, counted from before it.
    pub(super) fn resistance(&mut self, mv: Move, plies: Plies) -> Result<Option<Resistance>, Unsolved> {
        if is_interposition(&self.position, mv) {
            let role = Role::Choice(mv, Replies::of(&self.position));
            let result = self.after(&[mv], |search| search.prove_as(role, plies))?;
            let gives_back = matches!(result.best, Some(Edge::GiveBack(_)));
            return Ok(result.solved.max_plies().map(|plies| Resistance { plies, gives_back }));
        }
        self.counted_resistance(mv, plies)
    }

    /// As [`resistance`](Self::resistance), but the defence counts whatever it is.
    fn counted_resistance(&mut self, mv: Move, plies: Plies) -> Result<Option<Resistance>, Unsolved> {
        let Some(plies) = plies.checked_sub(1) else { return Ok(None) };
        let result = self.after(&[mv], |search| search.prove(plies))?;
        Ok(result.solved.max_plies().map(|plies| Resistance { plies: plies + 1, gives_back: false }))
    }

    /// Whether a defence is an interposition that the attacker can take, to mate within `plies` more without
    /// the piece.
    pub(super) fn is_futile(&mut self, mv: Move, plies: Plies) -> Result<bool, Unsolved> {
        if !is_interposition(&self.position, mv) {
            return Ok(false);
        }
        let role = Role::GivenBack(Replies::of(&self.position));
        self.after(&[mv], |search| {
            for capture in checks(&search.position).into_iter().filter(|check| check.to() == mv.to()) {
                let position = search.after(&[capture], |search| setup::given_back(&search.position));
                if search.at(position, |search| search.prove_as(role, plies))?.solved.max_plies().is_some() {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// Sorts the defences of a position that is mated within `plies`. Each question beyond that proof may take
    /// `effort` nodes.
    pub(super) fn defences(&mut self, mut plies: Plies, effort: u64) -> Result<Defences, Unsolved> {
        let mut moves = self.position.legal_moves().to_vec();
        moves.sort_by_key(|&mv| is_interposition(&self.position, mv));
        loop {
            let (mut counted, mut futile) = (Vec::new(), Vec::new());
            for &mv in &moves {
                let resistance = self.resistance(mv, plies)?.ok_or(Unsolved::Collision)?;
                if resistance.plies == plies {
                    let is_futile = resistance.gives_back
                        && self
                            .within(effort / COUNTED_DIVISOR, |search| search.counted_resistance(mv, plies))?
                            .flatten()
                            .is_none();
                    if is_futile { futile.push(mv) } else { counted.push(mv) }
                }
            }
            if plies == 0 {
                return Ok(Defences { futile, ..Defences::default() });
            }
            if counted.len() + futile.len() == 1 {
                let (uncounted, longest) = (counted.is_empty(), [counted, futile].concat());
                return Ok(Defences { plies, longest, uncounted, ..Defences::default() });
            }
            if let Some((longest, in_doubt)) = self.holding_out(counted, plies, effort)? {
                return Ok(Defences { plies, longest, futile, uncounted: false, in_doubt });
            }
            if let Some((longest, in_doubt)) = self.holding_out(futile, plies, effort)? {
                return Ok(Defences { plies, longest, futile: Vec::new(), uncounted: true, in_doubt });
            }
            plies -= 2;
        }
    }

    /// Those of the defences that are not mated in less than `plies`; failing that, those that are in doubt.
    fn holding_out(
        &mut self,
        moves: Vec<Move>,
        plies: Plies,
        effort: u64,
    ) -> Result<Option<(Vec<Move>, bool)>, Unsolved> {
        let (mut sure, mut in_doubt) = (Vec::new(), Vec::new());
        for mv in moves {
            match self.within(effort, |search| search.resistance(mv, plies - 2))? {
                Some(Some(_)) => {}
                Some(None) => sure.push(mv),
                None => in_doubt.push(mv),
            }
        }
        Ok([(sure, false), (in_doubt, true)].into_iter().find(|(moves, _)| !moves.is_empty()))
    }
}
