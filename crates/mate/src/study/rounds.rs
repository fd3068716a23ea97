//! Interpositions that only send the attacker round again (原型復帰).
//!
//! In a horse's saw the defender can drop a pawn in the way, and the horse takes it and starts afresh. The board
//! comes back with one more piece in the attacker's hand, and so on for every pawn. Composers leave those rounds
//! out, unless the mate needs what they gain.

use yomisuji_board::{Color, Move, Position};

use super::attempt::Attempt;
use super::composed::ComposedMate;
use crate::dfpn::{Search, is_interposition};

impl Search<'_> {
    /// The line without such rounds, if each of its checks is proved to mate without their pieces. The defences
    /// along it were compared with the rounds in, so it is not proved to be the shortest.
    pub(super) fn without_rounds(&mut self, line: &ComposedMate) -> Option<ComposedMate> {
        let (moves, passed_over) = cut_rounds(&self.position, line, self.keys.attacker());
        if moves.len() == line.moves.len() {
            return None;
        }
        let Attempt::Mates(rest) = self.attempt(&moves, 0) else { return None };

        let (mut position, mut futile) = (self.position.clone(), Vec::new());
        for ply in 0..=moves.len() {
            let applies = |mv: Move| position.is_legal(mv) && moves.get(ply) != Some(&mv);
            let here =
                passed_over.iter().filter(|&&(board, mv)| board == position.board_key() && applies(mv));
            futile.extend(here.map(|&(_, mv)| (ply, mv)));
            moves.get(ply).into_iter().for_each(|&mv| _ = position.make(mv));
        }
        rest.moves.is_empty().then_some(ComposedMate { moves, futile, shortest: false, ..rest })
    }
}

/// The moves that remain, and each interposition that is passed over with the key of the board before it.
fn cut_rounds(start: &Position, line: &ComposedMate, attacker: Color) -> (Vec<Move>, Vec<(u64, Move)>) {
    let (mut position, mut passed_over) = (start.clone(), Vec::new());
    // Each move that is kept, with the board and the attacker's hand before it, and whether it interposes.
    let mut kept = Vec::new();
    for ply in 0..=line.moves.len() {
        let (board, hand) = (position.board_key(), position.hand(attacker));
        let mut futile = Vec::from_iter(line.futile.iter().filter(|it| it.0 == ply).map(|it| (board, it.1)));
        if let Some(first) = kept.iter().position(|&(_, then, held, _)| then == board && hand.covers(held)) {
            let round = kept.drain(first..);
            futile.extend(
                round.filter_map(|(mv, board, _, interposes)| Some((board, mv)).filter(|_| interposes)),
            );
        }
        futile.retain(|entry| !passed_over.contains(entry));
        passed_over.append(&mut futile);
        if let Some(&mv) = line.moves.get(ply) {
            let interposes = position.side_to_move() != attacker && is_interposition(&position, mv);
            kept.push((mv, board, hand, interposes));
            position.make(mv);
        }
    }
    (kept.into_iter().map(|step| step.0).collect(), passed_over)
}
