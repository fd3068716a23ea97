//! How much stack a search takes.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use yomisuji_board::{Change, Position};
use yomisuji_eval::{Evaluator, Handwritten};
use yomisuji_search::{Control, Engine, Limits};

/// The longest line.
const PLIES: usize = 160;

/// Watches the stack from the leaves.
#[derive(Clone, Default)]
struct Gauge {
    /// The stack's address on the way into each ply of the current line.
    line: Vec<usize>,
    most_per_ply: Arc<AtomicUsize>,
}

fn here() -> usize {
    let local = 0u8;
    std::hint::black_box(&raw const local).addr()
}

impl Evaluator for Gauge {
    fn push(&mut self, _: Change) {
        // A ply may hold a second frame, for a pass or a singular search, but not every ply of a line.
        const SPAN: usize = 12;
        self.line.push(here());
        if let Some([first, .., last]) = self.line.last_chunk::<{ SPAN + 1 }>() {
            self.most_per_ply.fetch_max(first.abs_diff(*last) / SPAN, Relaxed);
        }
    }

    fn pop(&mut self) {
        self.line.pop();
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        Handwritten::default().evaluate(position)
    }
}

#[test]
fn the_longest_line_at_the_worst_rate_fits_the_documented_stack() {
    let gauge = Gauge::default();
    let mut engine = Engine::new(gauge.clone());
    for position in ["startpos", "4k4/9/4p4/9/9/9/4P4/9/4K4 b - 1"] {
        let position = Position::from_usi(position).unwrap();
        engine.search(&position, &Limits::default().nodes(300_000), &Control::new(), |_| {});
    }
    let needed = PLIES * gauge.most_per_ply.load(Relaxed);
    assert!((1..512 << 10).contains(&needed), "{needed} bytes");
}
