//! Shogi as a [`Game`].

use std::num::NonZeroU16;

use yomisuji_board::{EnteringKingRule, Move, MoveList, Position, Promotions, Repetition};
use yomisuji_eval::Evaluator;

use super::{Game, Verdict};

/// A shogi position with its evaluator, under the default rules. As in the engine, a repetition ends a
/// line as [`Position::repetition_at_ply`] says. A side that can declare has won.
#[derive(Clone, Debug)]
pub struct Shogi<E> {
    position: Position,
    evaluator: E,
    plies: u32,
}

impl<E: Evaluator> Shogi<E> {
    /// Creates a game that starts at `position`.
    pub fn new(position: Position, mut evaluator: E) -> Shogi<E> {
        evaluator.reset(&position);
        Shogi { position, evaluator, plies: 0 }
    }
}

impl<E: Evaluator> Game for Shogi<E> {
    type Move = Move;

    fn moves(&self) -> Vec<Move> {
        self.position.legal_moves().to_vec()
    }

    fn make(&mut self, mv: Move) {
        self.evaluator.push(self.position.make(mv));
        self.plies += 1;
    }

    fn unmake(&mut self, _: Move) {
        self.position.unmake();
        self.evaluator.pop();
        self.plies -= 1;
    }

    fn evaluate(&mut self) -> i32 {
        self.evaluator.evaluate(&self.position)
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    fn encode(mv: Move) -> NonZeroU16 {
        NonZeroU16::new(mv.to_bits()).expect("no move has the bits 0")
    }

    fn verdict(&self) -> Option<Verdict> {
        let position = &self.position;
        // The game goes on from the root, even if that is itself a repetition.
        match position.repetition_at_ply(self.plies).filter(|_| self.plies > 0) {
            Some(Repetition::Draw) => Some(Verdict::Draw),
            Some(Repetition::Win) => Some(Verdict::Win),
            Some(Repetition::Loss) => Some(Verdict::Loss),
            _ if position.in_check() => position.is_checkmate().then_some(Verdict::Loss),
            _ => position.can_declare(EnteringKingRule::default()).then_some(Verdict::Win),
        }
    }

    fn captures(&self) -> Vec<Move> {
        let mut captures = MoveList::new();
        self.position.generate_captures(&mut captures, Promotions::Sensible);
        captures.to_vec()
    }

    fn in_check(&self) -> bool {
        self.position.in_check()
    }

    /// MVV-LVA: the most valuable victim first, and for each the least valuable attacker. Promotions come next.
    fn move_score(&self, mv: Move) -> i32 {
        match self.position.piece_at(mv.to()) {
            Some(victim) => 64 * victim.kind().capture_value() - self.position.piece_after(mv).kind().value(),
            None => i32::from(mv.is_promotion()),
        }
    }
}
