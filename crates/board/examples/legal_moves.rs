//! Lists the legal moves of a `shogi_core` position, as `shogi_core` moves.

use shogi_core::{PartialPosition, ToUsi};
use yomisuji_board::{Position, PositionError};

fn main() -> Result<(), PositionError> {
    let theirs = PartialPosition::startpos();
    let position = Position::try_from(&theirs)?;
    for mv in &position.legal_moves() {
        let mv: shogi_core::Move = mv.to_core(position.side_to_move());
        println!("{}", mv.to_usi_owned());
    }
    Ok(())
}
