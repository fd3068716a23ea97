//! The problem that the command line names.

use anyhow::{Result, ensure};
use yomisuji_board::Position;

use crate::subject;

/// The position to solve, read as `analyze` reads its own.
pub fn position(words: &[String], ply: Option<usize>) -> Result<Position> {
    let mut position = subject::position(words, ply)?;
    if ply.is_none() && ends_a_solution(&position) {
        eprintln!("note: the moves are a solution, so the problem is the position before them");
        position = position.initial();
    }
    let attacker = position.side_to_move();
    ensure!(
        position.king(!attacker).is_some(),
        "{attacker} is to move, but {} has no king to mate",
        !attacker
    );
    ensure!(!position.is_checkmate(), "{attacker} is checkmated already: --ply N takes an earlier position");
    Ok(position)
}

/// Whether the first side to move has checked all the way to a checkmate, as in a problem's own file.
fn ends_a_solution(end: &Position) -> bool {
    let mut position = end.initial();
    let attacker = position.side_to_move();
    let checks_all_the_way = end.moves().all(|mv| {
        position.make(mv);
        position.side_to_move() == attacker || position.in_check()
    });
    checks_all_the_way && end.side_to_move() != attacker && end.is_checkmate()
}
