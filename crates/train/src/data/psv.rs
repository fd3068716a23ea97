//! PackedSfenValue, the 40-byte records that other shogi trainers read and write.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use yomisuji_board::{Color, Move, PackedSfen, Position};
use yomisuji_files::Writer;

use crate::data::game::{self, MATE, MAX_ESTIMATE, MAX_PLIES, ScoredGame, ScoredMove};
use crate::data::shard::{self, Shard};
use crate::error::{Error, Result, require};

const RECORD_BYTES: usize = 40;
/// An imported shard is closed once it is this large.
const SHARD_BYTES: usize = 1 << 20;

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

/// Reads PackedSfenValue records from `input` into shards in the new folder `output`, and counts them.
/// Records that follow each other by their moves become one game. `scale` is the score that stands for
/// one unit of log-odds in `input`, by custom 600.
///
/// # Errors
/// If a file cannot be read or written, `output` exists, or a record is not valid. Nothing is then written.
pub fn import_psv(input: &Path, output: &Path, scale: f32) -> Result<u64> {
    require(scale.is_finite() && scale >= 1.0, "the scale must be at least 1")?;
    let file = File::open(input).map_err(Error::io(input))?;
    let length = file.metadata().map_err(Error::io(input))?.len();
    if length == 0 || !length.is_multiple_of(RECORD_BYTES as u64) {
        return Err(Error::file(input, format!("{length} bytes are not a run of 40-byte records")));
    }
    let (mut file, count) = (BufReader::new(file), length / RECORD_BYTES as u64);
    Writer::default().folder(output, |folder| {
        let mut importer = Importer { folder, bytes: Vec::new(), shards: 0, games: 0, open: None };
        for number in 1..=count {
            let mut bytes = [0; RECORD_BYTES];
            file.read_exact(&mut bytes).map_err(Error::io(input))?;
            let entry =
                decode(bytes, scale).map_err(|why| Error::file(input, format!("record {number}: {why}")))?;
            importer.add(entry)?;
        }
        importer.close_game();
        importer.close_shard()
    })?;
    Ok(count)
}

struct Entry {
    position: Position,
    ply: ScoredMove,
    winner: Option<Color>,
}

fn decode(bytes: [u8; RECORD_BYTES], scale: f32) -> Result<Entry, String> {
    let [position @ .., s0, s1, m0, m1, n0, n1, result, _] = bytes;
    let position = Position::from_packed(PackedSfen(position), u16::from_le_bytes([n0, n1]).into())
        .map_err(|error| error.to_string())?;
    let winner = game::winner_of(result.cast_signed(), position.side_to_move())
        .ok_or("the result is not 1, 0 or -1")?;
    let score = match i16::from_le_bytes([s0, s1]).clamp(-MATE, MATE) {
        mate if mate.abs() > MAX_ESTIMATE => mate,
        estimate => game::stored_score(estimate.into(), scale),
    };
    let mv = Move::from_packed(u16::from_le_bytes([m0, m1]));
    match mv {
        Some(mv) if !position.is_legal(mv) => Err(format!("the move {mv} is illegal")),
        _ => Ok(Entry { position, ply: ScoredMove { mv, score: Some(score) }, winner }),
    }
}

struct Importer<'a> {
    folder: &'a Path,
    bytes: Vec<u8>,
    shards: u32,
    games: u32,
    /// The latest game, and the key of the position that would continue it.
    open: Option<(ScoredGame, Option<u64>)>,
}

impl Importer<'_> {
    fn add(&mut self, Entry { position, ply, winner }: Entry) -> Result<()> {
        let next = ply.mv.map(|mv| position.key_after(mv));
        if let Some((game, key)) = &mut self.open
            && (*key, game.winner) == (Some(position.key()), winner)
            && game.plies.len() < MAX_PLIES
        {
            game.plies.push(ply);
            *key = next;
            return Ok(());
        }
        self.close_game();
        if self.bytes.len() >= SHARD_BYTES {
            self.close_shard()?;
        }
        self.open = Some((ScoredGame::unfinished(self.games, &position, winner, vec![ply]), next));
        Ok(())
    }

    fn close_game(&mut self) {
        if let Some((game, _)) = self.open.take() {
            self.bytes.extend(shard::encode(&game));
            self.games = self.games.wrapping_add(1);
        }
    }

    fn close_shard(&mut self) -> Result<()> {
        let path = self.folder.join(format!("{:06}.{}", self.shards, shard::EXTENSION));
        Writer::default().file(path).write(&[&shard::HEADER[..], &self.bytes].concat())?;
        self.bytes.clear();
        self.shards += 1;
        Ok(())
    }
}
