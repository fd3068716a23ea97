//! The engine's evaluator: a network where there is one, else the hand-written rules.

use std::sync::LazyLock;

use yomisuji_board::{Change, Cpu, Position};

use crate::nnue::inference::{Inference, kings};
use crate::{Evaluator, Handwritten, LoadOptions, Network, scale};

/// The [name](Evaluation::name) of the network that is built in.
pub const BUILT_IN: &str = "built-in";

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
    nnue: Option<(Network, Inference)>,
    handwritten: Handwritten,
}

impl Evaluation {
    /// Evaluates with `network`, on the kernel of `cpu`.
    pub fn new(network: Network, cpu: Cpu) -> Evaluation {
        let inference = Inference::new(network.weights.clone(), cpu);
        Evaluation { nnue: Some((network, inference)), handwritten: Handwritten::default() }
    }

    /// Evaluates with the network that is built in, on the kernel of `cpu`. The first call unpacks it.
    ///
    /// # Panics
    /// If there is not enough memory to unpack it, or the build was given a bad network as `EVALFILE`.
    pub fn built_in(cpu: Cpu) -> Evaluation {
        static FILES: (&[u8], &[(&str, &[u8])]) = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            Network::from_files(FILES.0, FILES.1, &LoadOptions::default())
                .expect("the built-in network loads")
                .named(BUILT_IN)
        });
        Evaluation::new(NETWORK.clone(), cpu)
    }

    /// Evaluates with [`Handwritten`] alone, and loads no network.
    pub fn handwritten() -> Evaluation {
        Evaluation { nnue: None, handwritten: Handwritten::default() }
    }

    /// The network, if there is one.
    pub fn network(&self) -> Option<&Network> {
        self.nnue.as_ref().map(|(network, _)| network)
    }

    /// What a result should call this evaluation: the [name](Network::name) of its network, or `handwritten`.
    pub fn name(&self) -> &str {
        self.network().map_or("handwritten", Network::name)
    }

    /// Puts the centipawns of one of YaneuraOu's networks on the scale of the built-in network, so that a score means
    /// the same chance of winning. The factor comes from the network's values of 192 fixed positions.
    ///
    /// Yomisuji's own networks are trained on that scale, and stay as they are. So does the
    /// [`raw_value`](Self::raw_value).
    #[must_use]
    pub fn calibrated(mut self) -> Evaluation {
        if let Some((network, inference)) = &mut self.nnue
            && network.has_fv_scale()
        {
            network.percent = 100;
            let nnue = Some((network.clone(), inference.clone()));
            network.percent = scale::percent_to_standard(Evaluation { nnue, ..Evaluation::handwritten() });
        }
        self
    }

    /// The value of `position` in the evaluator's own units instead of centipawns. For one of YaneuraOu's
    /// networks it is exactly YaneuraOu's value, with a pawn at 90.
    pub fn raw_value(&mut self, position: &Position) -> i32 {
        match (&mut self.nnue, kings(position)) {
            (Some((network, inference)), Some(kings)) => network.value(inference.output(position, kings)),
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
        if let Some((_, inference)) = &mut self.nnue {
            inference.reset();
            // Every later accumulator can then be updated from this one.
            self.raw_value(position);
        }
    }

    #[inline(always)]
    fn push(&mut self, change: Change) {
        if let Some((_, inference)) = &mut self.nnue {
            inference.push(change);
        }
    }

    #[inline(always)]
    fn prepare(&mut self, position: &Position) {
        if let (Some((_, inference)), Some(kings)) = (&mut self.nnue, kings(position)) {
            inference.prepare(position, kings);
        }
    }

    #[inline(always)]
    fn pop(&mut self) {
        if let Some((_, inference)) = &mut self.nnue {
            inference.pop();
        }
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        match (&mut self.nnue, kings(position)) {
            (Some((network, inference)), Some(kings)) => {
                network.centipawns(inference.output(position, kings))
            }
            _ => self.handwritten.evaluate(position),
        }
    }
}
