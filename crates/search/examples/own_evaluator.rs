//! Searches with an evaluator of your own, which keeps the material balance incrementally.

use yomisuji_board::{Change, Color, Placement, Position, PositionError, Transfer};
use yomisuji_eval::Evaluator;
use yomisuji_search::{Control, Engine, Limits};

/// Black's lead in material, at each ply.
#[derive(Clone, Default)]
struct Material(Vec<i32>);

fn for_black(placement: Placement) -> i32 {
    let piece = placement.piece();
    if piece.color() == Color::Black { piece.kind().value() } else { -piece.kind().value() }
}

impl Material {
    fn lead(&self) -> i32 {
        self.0.last().copied().unwrap_or_default()
    }
}

impl Evaluator for Material {
    fn reset(&mut self, position: &Position) {
        self.0 = vec![position.placements().map(for_black).sum()];
    }

    fn push(&mut self, change: Change) {
        let gain = |transfer: Transfer| for_black(transfer.after) - for_black(transfer.before);
        self.0.push(self.lead() + gain(change.moved) + change.captured.map_or(0, gain));
    }

    fn pop(&mut self) {
        self.0.pop();
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        if position.side_to_move() == Color::Black { self.lead() } else { -self.lead() }
    }
}

fn main() -> Result<(), PositionError> {
    let position = Position::from_usi("startpos moves 7g7f 3c3d 6i7h 3a4b")?;
    let mut engine = Engine::new(Material::default());
    let report = engine.search(&position, &Limits::default().depth(10), &Control::new(), |_| {});
    let line = &report.lines()[0];
    println!("{} {:?}", line.score(), line.moves());
    Ok(())
}
