//! Yomisuji's own networks, as a trainer sees them. To play with one, [`Network::load`] is enough.
//!
//! Each side sees a position as up to 40 [inputs](input), one for each piece. Each pair of an input and
//! the square of that side's king has a row of weights. The rows are summed with the biases, each sum is
//! clipped to 0..=1 and squared (SCReLU), and a weighted sum of both sides' squares is the log-odds that the side to
//! move wins.
//!
//! There are too many rows to learn or store one by one, so each is the sum of a row from each of a few
//! small tables, the [`Factor`]s. These sums are made once, when the network is loaded.
//!
//! A network may also have two more kinds of input:
//!
//! | Inputs | What they tell | Their weights |
//! |---|---|---|
//! | [`attack_inputs`] | Which pieces and squares are attacked | [`Parameters::attacks`], added to the first [`ATTACK_WIDTH`] sums of each side |
//! | [`neighbour_inputs`] | Which pieces stand near each other | [`Parameters::neighbours`], added to the output |
//!
//! A trainer lists the inputs of a position with these functions, learns the weights in floating point, and
//! writes the network's file with [`Parameters::to_bytes`]:
//!
//! ```
//! use yomisuji_board::{Cpu, Position};
//! use yomisuji_eval::native::{Factor, Parameters};
//! use yomisuji_eval::{Evaluation, Evaluator, Network};
//!
//! // 32 neurons that see nothing, and a bias of a quarter at 600 centipawns to the unit.
//! let tables = vec![(Factor::Kind, vec![0.0; Factor::Kind.rows() * 32])];
//! let file = Parameters::new(tables, vec![0.0; 32], vec![0.0; 64], 0.25, 600.0)?.to_bytes();
//!
//! let mut evaluator = Evaluation::new(Network::from_bytes(&file)?, Cpu::best());
//! evaluator.reset(&Position::startpos());
//! assert_eq!(evaluator.evaluate(&Position::startpos()), 150);
//! # Ok::<(), yomisuji_eval::NetworkError>(())
//! ```
//!
//! [`Network::load`]: crate::Network::load

mod attack;
mod factor;
mod file;
mod fold;
pub(crate) mod neighbour;
mod parameters;

pub use self::attack::{ATTACK_INPUTS, ATTACK_WIDTH, MAX_ATTACKS, attack_inputs};
pub use self::factor::Factor;
pub(crate) use self::file::{MAGIC, read};
pub(crate) use self::fold::fold;
pub use self::neighbour::{Mailbox, NEIGHBOUR_INPUTS, NEIGHBOUR_SHAPES, mailbox, neighbour_inputs};
pub use self::parameters::Parameters;
pub use crate::nnue::features::{INPUTS, input};

/// A network's width is a multiple of this number.
pub const WIDTH_STEP: usize = 32;
