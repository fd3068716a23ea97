//! Streams the three best lines, until another thread stops the search.

use std::thread;
use std::time::Duration;

use yomisuji_board::Position;
use yomisuji_eval::Evaluation;
use yomisuji_search::{Control, Engine, Limits};

fn main() {
    let control = Control::new();
    let remote = control.clone();
    thread::spawn(move || {
        thread::sleep(Duration::from_secs(1));
        remote.stop();
    });

    let mut engine = Engine::new(Evaluation::default());
    let report = engine.search(&Position::startpos(), &Limits::default().multipv(3), &control, |report| {
        for (rank, line) in (1..).zip(report.lines()) {
            println!("depth {} rank {rank}: {} {:?}", line.depth(), line.score(), line.moves());
        }
    });
    println!("{} nodes, {:?}", report.nodes(), report.instability());
}
