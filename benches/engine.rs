//! The hot paths, one by one: `cargo bench`.
#![allow(missing_docs, reason = "criterion's macros write undocumented items")]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use yomisuji_board::{Cpu, MoveList, Position, Promotions};
use yomisuji_eval::{Evaluation, Evaluator};
use yomisuji_search::{Control, Engine, Limits};

/// The positions of `yomisuji bench`, with their legal moves.
fn positions() -> Vec<(Position, MoveList)> {
    let sfens = include_str!("../crates/player/src/bench/positions.txt").lines();
    let positions = sfens.map(|sfen| Position::from_sfen(sfen).expect("a bench position is valid"));
    positions.map(|position| (position.clone(), position.legal_moves())).collect()
}

/// Times `work` over all the positions on each kernel, and reports moves a second.
fn per_move<S>(
    criterion: &mut Criterion,
    name: &str,
    prepare: impl Fn(Cpu) -> S,
    work: impl Fn(&mut S, &mut Position, &MoveList),
) {
    let mut positions = positions();
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(positions.iter().map(|(_, moves)| moves.len() as u64).sum()));
    for cpu in Cpu::available() {
        let mut state = prepare(cpu);
        group.bench_function(cpu.kernel().to_string(), |bencher| {
            bencher.iter(|| {
                for (position, moves) in &mut positions {
                    cpu.run(
                        #[inline(always)]
                        || work(&mut state, position, moves),
                    );
                }
            });
        });
    }
}

fn moves(criterion: &mut Criterion) {
    per_move(
        criterion,
        "generate",
        |_| MoveList::new(),
        #[inline(always)]
        |list, position, _| {
            list.clear();
            position.generate_all(list, Promotions::Optional);
            black_box(list);
        },
    );
    per_move(
        criterion,
        "make and unmake",
        |_| (),
        #[inline(always)]
        |(), position, moves| {
            for &mv in moves {
                black_box(position.make(mv));
                position.unmake();
            }
        },
    );
    per_move(
        criterion,
        "make and evaluate",
        Evaluation::built_in,
        #[inline(always)]
        |evaluator, position, moves| {
            evaluator.reset(position);
            for &mv in moves {
                evaluator.push(position.make(mv));
                black_box(evaluator.evaluate(position));
                evaluator.pop();
                position.unmake();
            }
        },
    );
}

fn search(criterion: &mut Criterion) {
    let (positions, limits) = (positions(), Limits::default().depth(6));
    let mut engine = Engine::new(Evaluation::default());
    criterion.benchmark_group("search").sample_size(10).bench_function("to depth 6", |bencher| {
        bencher.iter(|| {
            engine.clear();
            for (position, _) in &positions {
                black_box(engine.search(position, &limits, &Control::new(), |_| {}));
            }
        });
    });
}

criterion_group!(benches, moves, search);
criterion_main!(benches);
