//! Running a network on one thread.

use std::sync::Arc;

use yomisuji_board::{Change, Color, Cpu, Kernel, Position, Square};

use super::accumulator::Accumulators;
use super::layers::{Activations, NeighbourSum, Screlu, Stack};
use super::simd::{self, Block, Simd, Task};
use super::stacks::Progress;
use super::transformer::Transformer;
use super::weights::{Head, Weights};

/// The longest rows of a narrow network: 256 weights.
const NARROW_BLOCKS: usize = 8;

/// An opening and an end game, which show how sparse a network's activations are.
const SAMPLES: [&str; 2] = [
    "ln1g3nl/1ks1gr3/1ppp1sbpp/p3ppp2/7P1/P1P1P1P2/1P1PSP2P/1BK1GS1R1/LN1G3NL b - 1",
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
];

/// A network with one thread's state.
#[derive(Clone)]
pub(crate) struct Inference {
    weights: Arc<Weights>,
    accumulators: Accumulators,
    neighbours: NeighbourSum,
    activations: Activations,
    /// About how many quads of the activations are not 0.
    nonzero: usize,
    cpu: Cpu,
}

/// Black's king and White's, without which a network cannot judge a position.
#[inline(always)]
pub(crate) fn kings(position: &Position) -> Option<[Square; 2]> {
    Some([position.king(Color::Black)?, position.king(Color::White)?])
}

/// The processors that have AVX-512 but not its VBMI2 lower their clock to run it. That slows the search too, by more
/// than a narrow network gains.
fn kernel_for(transformer: &Transformer, cpu: Cpu) -> Cpu {
    match cpu.kernel() {
        Kernel::Avx512 if transformer.blocks() <= NARROW_BLOCKS => Cpu::new(Kernel::Avx2).unwrap_or(cpu),
        _ => cpu,
    }
}

impl Inference {
    pub(crate) fn new(weights: Arc<Weights>, cpu: Cpu) -> Inference {
        let cpu = kernel_for(&weights.transformer, cpu);
        let accumulators = Accumulators::new(&weights.transformer);
        let activations = Activations::new(weights.transformer.blocks());
        let mut inference = Inference {
            weights,
            accumulators,
            neighbours: NeighbourSum::EMPTY,
            activations,
            nonzero: 0,
            cpu,
        };
        inference.nonzero =
            SAMPLES.map(|sfen| inference.count_nonzero(sfen)).iter().sum::<usize>() / SAMPLES.len();
        inference
    }

    fn count_nonzero(&mut self, sfen: &str) -> usize {
        let weights = Arc::clone(&self.weights);
        let Head::Stacks(stacks, _) = &weights.head else { return 0 };
        let position = Position::from_sfen(sfen).expect("a sample is a valid position");
        self.update(&position, kings(&position).expect("a sample has both kings"));
        let accumulators = self.accumulators.top(&weights.transformer, position.side_to_move());
        let count = simd::dispatch(self.cpu, CountNonzero(&stacks[0], accumulators, &mut self.activations));
        self.reset();
        count
    }

    pub(crate) fn reset(&mut self) {
        self.accumulators.reset();
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, change: Change) {
        self.accumulators.push(change);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.accumulators.pop();
    }

    /// A narrow network is updated at once, while the search waits for its table. The update of a wide one
    /// costs too much to risk, so its rows are only prefetched.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, position: &Position, kings: [Square; 2]) {
        if self.weights.transformer.blocks() <= NARROW_BLOCKS {
            self.update(position, kings);
        } else {
            self.accumulators.prefetch(&self.weights.transformer, kings);
        }
    }

    /// The output for `position`, before it is scaled.
    #[inline(always)]
    pub(crate) fn output(&mut self, position: &Position, kings: [Square; 2]) -> i32 {
        if !self.accumulators.is_up_to_date() {
            self.update(position, kings);
        }
        let (Weights { transformer, head, .. }, us) = (&*self.weights, position.side_to_move());
        match head {
            Head::Screlu(head) => {
                let accumulators = self.accumulators.top(transformer, us);
                simd::dispatch(self.cpu, RunScrelu(head, position, accumulators, &mut self.neighbours))
            }
            Head::Stacks(stacks, selector) => {
                let progress = |table: &Progress| self.accumulators.progress(table, position, kings);
                let stack =
                    &stacks[if stacks.len() == 1 { 0 } else { selector.select(position, kings, progress) }];
                let (accumulators, nonzero) = (self.accumulators.top(transformer, us), self.nonzero);
                simd::dispatch(
                    self.cpu,
                    RunStack { stack, accumulators, nonzero, activations: &mut self.activations },
                )
            }
        }
    }

    /// Brings the accumulators up to date.
    #[inline(always)]
    fn update(&mut self, position: &Position, kings: [Square; 2]) {
        let (accumulators, transformer) = (&mut self.accumulators, &self.weights.transformer);
        if !simd::dispatch(self.cpu, Advance(accumulators, transformer, kings)) {
            simd::dispatch(self.cpu, CatchUp { accumulators, transformer, position, kings });
        }
    }
}

// Each task is a function of its own on each kernel, so that the frequent ones stay short.

struct Advance<'a>(&'a mut Accumulators, &'a Transformer, [Square; 2]);

impl Task for Advance<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> bool {
        let Advance(accumulators, transformer, kings) = self;
        // The narrow widths get code of their own, since their loops would cost as much as their sums.
        match transformer.blocks() {
            4 => accumulators.advance(simd, transformer, 4, kings),
            8 => accumulators.advance(simd, transformer, 8, kings),
            _ => false,
        }
    }
}

struct CatchUp<'a> {
    accumulators: &'a mut Accumulators,
    transformer: &'a Transformer,
    position: &'a Position,
    kings: [Square; 2],
}

impl Task for CatchUp<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for side in Color::ALL.into_iter().zip(self.kings) {
            self.accumulators.catch_up(simd, self.transformer, self.position, side);
        }
    }
}

struct RunScrelu<'a>(&'a Screlu, &'a Position, [&'a [Block]; 2], &'a mut NeighbourSum);

impl Task for RunScrelu<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> i32 {
        self.0.output(simd, self.1, self.2, self.3)
    }
}

struct RunStack<'a> {
    stack: &'a Stack,
    accumulators: [&'a [Block]; 2],
    nonzero: usize,
    activations: &'a mut Activations,
}

impl Task for RunStack<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> i32 {
        self.stack.output(simd, self.accumulators, self.nonzero, self.activations)
    }
}

struct CountNonzero<'a>(&'a Stack, [&'a [Block]; 2], &'a mut Activations);

impl Task for CountNonzero<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        self.0.count_nonzero(simd, self.1, self.2)
    }
}
