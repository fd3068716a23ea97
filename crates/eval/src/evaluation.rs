//! The engine's evaluator: a network where there is one, else the hand-written rules.

use std::sync::LazyLock;

use yomisuji_board::{Change, Color, Cpu, Position, Square};

use crate::accumulator::Accumulators;
use crate::simd::{self, Block, Simd, Task};
use crate::{Evaluator, Handwritten, Network};

/// The engine's evaluator. A network needs both kings, so [`Handwritten`] judges a position that lacks one.
///
/// ```
/// use yomisuji_board::Position;
/// use yomisuji_eval::{Evaluation, Evaluator};
///
/// let (position, mut evaluator) = (Position::startpos(), Evaluation::default());
/// evaluator.reset(&position);
/// assert!(evaluator.evaluate(&position).abs() < 300);
/// ```
#[derive(Clone)]
pub struct Evaluation {
    inference: Option<Inference>,
    handwritten: Handwritten,
}

/// A network with one thread's state.
#[derive(Clone)]
struct Inference {
    network: Network,
    accumulators: Accumulators,
    scratch: Vec<Block>,
    cpu: Cpu,
}

impl Evaluation {
    /// Evaluates with `network`, on the kernel of `cpu`.
    pub fn new(network: Network, cpu: Cpu) -> Evaluation {
        let accumulators = Accumulators::new(network.transformer());
        let scratch = vec![Block::ZERO; network.transformer().blocks()];
        let inference = Inference { network, accumulators, scratch, cpu };
        Evaluation { inference: Some(inference), handwritten: Handwritten::default() }
    }

    /// Evaluates with the network that is built in, on the kernel of `cpu`. The first call unpacks it.
    ///
    /// # Panics
    /// If there is not the memory for that.
    pub fn built_in(cpu: Cpu) -> Evaluation {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("../network/yomisuji.ynn"))
                .expect("the built-in network loads")
        });
        Evaluation::new(NETWORK.clone(), cpu)
    }

    /// Evaluates with no network.
    pub fn handwritten() -> Evaluation {
        Evaluation { inference: None, handwritten: Handwritten::default() }
    }

    /// The network, if there is one.
    pub fn network(&self) -> Option<&Network> {
        self.inference.as_ref().map(|inference| &inference.network)
    }

    /// As [`evaluate`](Evaluator::evaluate), but in the evaluator's own units. For one of YaneuraOu's
    /// networks that is exactly YaneuraOu's value, with a pawn at 90.
    pub fn raw_value(&mut self, position: &Position) -> i32 {
        match (&mut self.inference, kings(position)) {
            (Some(inference), Some(kings)) => inference.value(position, kings),
            _ => self.handwritten.evaluate(position),
        }
    }
}

/// The network that is built in, on the best kernel.
impl Default for Evaluation {
    fn default() -> Evaluation {
        Evaluation::built_in(Cpu::best())
    }
}

impl Evaluator for Evaluation {
    fn reset(&mut self, position: &Position) {
        if let Some(inference) = &mut self.inference {
            inference.accumulators.reset();
            // Every later accumulator can then be had from this one.
            self.raw_value(position);
        }
    }

    #[inline(always)]
    fn push(&mut self, change: Change) {
        if let Some(inference) = &mut self.inference {
            inference.accumulators.push(change);
        }
    }

    #[inline(always)]
    fn prepare(&mut self, position: &Position) {
        if let (Some(inference), Some(kings)) = (&mut self.inference, kings(position)) {
            inference.update(position, kings);
        }
    }

    #[inline(always)]
    fn pop(&mut self) {
        if let Some(inference) = &mut self.inference {
            inference.accumulators.pop();
        }
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        match (&mut self.inference, kings(position)) {
            (Some(inference), Some(kings)) => {
                let value = inference.value(position, kings);
                inference.network.centipawns(value)
            }
            _ => self.handwritten.evaluate(position),
        }
    }
}

#[inline(always)]
fn kings(position: &Position) -> Option<[Square; 2]> {
    Some([position.king(Color::Black)?, position.king(Color::White)?])
}

impl Inference {
    fn update(&mut self, position: &Position, kings: [Square; 2]) {
        simd::dispatch(self.cpu, Update { inference: self, position, kings });
    }

    #[inline(always)]
    fn value(&mut self, position: &Position, kings: [Square; 2]) -> i32 {
        if !self.accumulators.is_up_to_date() {
            self.update(position, kings);
        }
        simd::dispatch(self.cpu, Forward { inference: self, side_to_move: position.side_to_move() })
    }
}

/// Brings the accumulators up to date.
struct Update<'a> {
    inference: &'a mut Inference,
    position: &'a Position,
    kings: [Square; 2],
}

impl Task for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        let Inference { network, accumulators, .. } = self.inference;
        accumulators.update(network.transformer(), self.position, self.kings);
    }
}

/// One pass from the accumulators to the output.
struct Forward<'a> {
    inference: &'a mut Inference,
    side_to_move: Color,
}

impl Task for Forward<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> i32 {
        let Inference { network, accumulators, scratch, .. } = self.inference;
        network.value(simd, accumulators.top(network.transformer(), self.side_to_move), scratch)
    }
}
