//! An evaluation that can play, and that training can start from.

use std::path::Path;
use std::sync::Arc;

use yomisuji_board::Cpu;
use yomisuji_eval::native::Parameters;
use yomisuji_eval::{Evaluation, Network, NetworkError};

use crate::error::{Error, Result};
use crate::files::read_at_most;

/// An evaluation to play games with: the hand-written one, or a network of this project's own format.
#[derive(Clone)]
#[doc(alias = "teacher")]
pub struct Player {
    pub(crate) evaluation: Evaluation,
    parameters: Option<Parameters>,
    /// The network's file.
    pub(crate) bytes: Option<Arc<[u8]>>,
}

impl Player {
    /// The hand-written evaluator, where training from nothing starts.
    pub fn handwritten() -> Player {
        Player::anonymous(Evaluation::handwritten())
    }

    /// A player with no file, which a record would take for the hand-written evaluator.
    pub(crate) fn anonymous(evaluation: Evaluation) -> Player {
        Player { evaluation, parameters: None, bytes: None }
    }

    /// The network in a file that [`fit`](crate::fit()) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is in another format.
    pub fn load(path: &Path) -> Result<Player> {
        let bytes = read_at_most(path, Parameters::MAX_BYTES)?;
        let refuse = |error| match error {
            NetworkError::NotANetwork => Error::file(path, "not a network in Yomisuji's own format"),
            error => Error::file(path, error),
        };
        let parameters = Parameters::from_bytes(&bytes).map_err(refuse)?;
        let evaluation = Evaluation::new(Network::from_bytes(&bytes).map_err(refuse)?, Cpu::best());
        Ok(Player { evaluation, parameters: Some(parameters), bytes: Some(bytes.into()) })
    }

    pub(crate) fn parameters(&self) -> Option<&Parameters> {
        self.parameters.as_ref()
    }

    /// A checksum of the network. It leaves out the CRC at the end of the file, with which every file would have
    /// the same checksum.
    pub(crate) fn checksum(&self) -> Option<u32> {
        Some(crc32fast::hash(self.bytes.as_ref()?.split_last_chunk::<4>()?.0))
    }

    /// The player's name in records and messages.
    pub(crate) fn name(&self) -> String {
        name_of(self.checksum())
    }
}

/// The name of the player with this checksum.
pub(crate) fn name_of(checksum: Option<u32>) -> String {
    checksum.map_or("handwritten".to_owned(), |sum| format!("network {sum:08x}"))
}
