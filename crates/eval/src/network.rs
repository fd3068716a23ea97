//! A network's weights, shared between threads.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read};
use std::num::NonZeroU8;
use std::path::Path;
use std::sync::Arc;

use crate::layers::Layers;
use crate::native::{self, Squares};
use crate::simd::{Block, Simd};
use crate::transformer::Transformer;
use crate::{MAX_CENTIPAWNS, NetworkError, yaneuraou};

/// What turns the accumulators into a value.
pub(crate) enum Head {
    Layers(Layers),
    Squares(Squares),
}

pub(crate) struct Weights {
    /// The architecture, for people.
    pub(crate) name: String,
    pub(crate) transformer: Transformer,
    pub(crate) head: Head,
}

/// A loaded network. Clones share its weights. It displays as its architecture.
///
/// ```no_run
/// use std::num::NonZeroU8;
///
/// use yomisuji_board::Cpu;
/// use yomisuji_eval::{Evaluation, Network};
///
/// let network = Network::load("eval/nn.bin")?.with_fv_scale(NonZeroU8::new(24).unwrap());
/// println!("loaded {network}");
/// let evaluator = Evaluation::new(network, Cpu::best());
/// # Ok::<(), yomisuji_eval::NetworkError>(())
/// ```
#[derive(Clone)]
pub struct Network {
    weights: Arc<Weights>,
    fv_scale: NonZeroU8,
}

impl Network {
    /// Reads a network file of Yomisuji's or YaneuraOu's, or the file `nn.bin` if `path` is a folder.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is not a supported network.
    pub fn load(path: impl AsRef<Path>) -> Result<Network, NetworkError> {
        let path = path.as_ref();
        let file = File::open(if path.is_dir() { path.join("nn.bin") } else { path.to_owned() })?;
        let length = file.metadata()?.len();
        Network::read(BufReader::with_capacity(1 << 16, file), length)
    }

    /// Reads the bytes of a network file.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        Network::read(bytes, bytes.len() as u64)
    }

    fn read(mut reader: impl Read, length: u64) -> Result<Network, NetworkError> {
        let mut magic = [0; 4];
        if length >= magic.len() as u64 {
            reader.read_exact(&mut magic)?;
        }
        let weights = match magic {
            native::MAGIC => native::fold(&native::read(reader, length)?)?,
            _ => yaneuraou::read(u32::from_le_bytes(magic), reader, length)?,
        };
        Ok(Network { weights: Arc::new(weights), fv_scale: yaneuraou::DEFAULT_FV_SCALE })
    }

    /// Sets what the output of one of YaneuraOu's networks is divided by, since their files do not say.
    /// The default is 16. Other networks ignore it.
    #[must_use]
    pub fn with_fv_scale(self, fv_scale: NonZeroU8) -> Network {
        Network { fv_scale, ..self }
    }

    #[inline(always)]
    pub(crate) fn transformer(&self) -> &Transformer {
        &self.weights.transformer
    }

    /// The value of the side to move's accumulator and its opponent's, in the network's own units.
    #[inline(always)]
    pub(crate) fn value<S: Simd>(&self, simd: S, sums: [&[Block]; 2], scratch: &mut [Block]) -> i32 {
        match &self.weights.head {
            Head::Layers(layers) => yaneuraou::scaled(layers.output(simd, sums, scratch), self.fv_scale),
            Head::Squares(squares) => squares.output(simd, sums),
        }
    }

    #[inline(always)]
    pub(crate) fn centipawns(&self, value: i32) -> i32 {
        match &self.weights.head {
            Head::Layers(_) => value * 100 / yaneuraou::PAWN,
            Head::Squares(_) => value,
        }
        .clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS)
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.weights.name)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
