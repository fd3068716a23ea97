//! PackedSfenValue, the 40-byte records that other shogi trainers read and write.

use std::path::{Path, PathBuf};

use yomisuji_board::{Move, PackedSfen, Position};
use yomisuji_files::Writer;

use crate::data::game::{self, ScoredGame};
use crate::data::import::{Record, import};
use crate::data::shard::{self, Shard};
use crate::error::{Error, Result};

pub(super) const RECORD_BYTES: usize = 40;

/// Writes every searched position of the shards in `data` to `output` as PackedSfenValue, and counts them.
///
/// # Errors
/// If a file cannot be read or written, a shard is damaged, or `output` is anything but an unchanged export of the
/// same games. It is then left as it is.
pub fn export_psv(data: &[PathBuf], output: &Path) -> Result<u64> {
    let shards = data.iter().map(|path| shard::find(path)).collect::<Result<Vec<_>>>()?.concat();
    if output.extension().is_some_and(|end| end == shard::EXTENSION) {
        return Err(Error::file(output, "the output must not be named like a shard"));
    }
    let mut count = 0;
    Writer::reading(&shards).file(output).sealed(shard::seal("export", shard::checksum(&shards)?)).stream(
        |file| {
            for path in &shards {
                for frame in Shard::read(path)?.frames()? {
                    let bytes = encode(&frame.game()?).map_err(|reason| frame.damaged(reason))?;
                    file.write_all(&bytes).map_err(Error::io(output))?;
                    count += (bytes.len() / RECORD_BYTES) as u64;
                }
            }
            Ok::<_, Error>(())
        },
    )?;
    Ok(count)
}

fn encode(game: &ScoredGame) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    game.replay(|_, position, ply| {
        let Some(score) = ply.score else { return };
        bytes.extend(position.to_packed().expect("a stored game has both kings").0);
        bytes.extend(score.to_le_bytes());
        bytes.extend(ply.mv.map_or(0, Move::to_packed).to_le_bytes());
        bytes.extend(u16::try_from(position.move_number()).unwrap_or(u16::MAX).to_le_bytes());
        bytes.extend([game.result_for(position.side_to_move()).cast_unsigned(), 0]);
    })?;
    Ok(bytes)
}

/// The inverse of [`export_psv`]: reads one file into shards in the new folder `output`, and counts its good records.
///
/// # Errors
/// As [`import`], which also explains `scale`.
pub fn import_psv(input: &Path, output: &Path, scale: f32) -> Result<u64> {
    Ok(import(&[input.to_owned()], output, scale)?.positions)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Record, String> {
    let bytes: [u8; RECORD_BYTES] = bytes.try_into().expect("a record is whole");
    let [position @ .., s0, s1, m0, m1, n0, n1, result, _] = bytes;
    let position = Position::from_packed(PackedSfen(position), u16::from_le_bytes([n0, n1]).into())
        .map_err(|error| error.to_string())?;
    let winner = game::winner_of(result.cast_signed(), position.side_to_move())
        .ok_or("the result is not 1, 0 or -1")?;
    let (score, mv) = (i16::from_le_bytes([s0, s1]), Move::from_packed(u16::from_le_bytes([m0, m1])));
    Ok(Record { position, score, mv, winner })
}
