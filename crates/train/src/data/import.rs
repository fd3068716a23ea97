//! Making shards of other trainers' records.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use yomisuji_board::{Color, Move, Position};
use yomisuji_files::Writer;

use crate::data::game::{self, MATE, MAX_ESTIMATE, MAX_PLIES, ScoredGame, ScoredMove};
use crate::data::{hcpe, psv, shard};
use crate::error::{Error, Result, require};

/// A shard is closed once it is this large.
const SHARD_BYTES: usize = 1 << 20;

/// What [`import`] has read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportReport {
    /// The number of good records.
    pub positions: u64,
    /// The number of bad records, which were left out.
    pub skipped: u64,
    /// For each file with bad records, their number and what is wrong with the first.
    pub notes: Vec<String>,
}

impl fmt::Display for ImportReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} positions", self.positions)?;
        if self.skipped > 0 {
            write!(f, ", and {} skipped", self.skipped)?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

/// Reads the records of `inputs` into shards in the new folder `output`. A file is hcpe if that is its extension, and
/// otherwise PackedSfenValue. Records that follow each other by their moves become one game, and a bad one is skipped.
/// `scale` is the score that stands for one unit of log-odds in the inputs, by custom 600.
///
/// # Errors
/// If a file cannot be read or written, `output` exists, most of a file's records are bad, or there are none at all.
/// Nothing is then written.
pub fn import(inputs: &[PathBuf], output: &Path, scale: f32) -> Result<ImportReport> {
    require(scale.is_finite() && scale >= 1.0, "the scale must be at least 1")?;
    // A mistyped name must not come to light only after hours.
    for path in inputs {
        format_of(path)?;
        path.metadata().map_err(Error::io(path))?;
    }
    let mut report = ImportReport::default();
    Writer::default().folder(output, |folder| {
        let mut importer = Importer { folder, scale, bytes: Vec::new(), shards: 0, games: 0, open: None };
        inputs.iter().try_for_each(|path| importer.read(path, &mut report))?;
        require(report.positions > 0, "the inputs hold no record")?;
        importer.close_game();
        importer.close_shard()
    })?;
    Ok(report)
}

/// A position as another trainer has stored it.
pub(super) struct Record {
    pub position: Position,
    /// The score for the side to move, on the file's own scale.
    pub score: i16,
    pub mv: Option<Move>,
    pub winner: Option<Color>,
}

impl Record {
    fn checked(self) -> Result<Record, String> {
        match self.mv {
            Some(mv) if !self.position.is_legal(mv) => Err(format!("the move {mv} is illegal")),
            _ => Ok(self),
        }
    }
}

type Decoder = fn(&[u8]) -> Result<Record, String>;

/// The size of a file's records, and their decoder.
fn format_of(path: &Path) -> Result<(usize, Decoder)> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("hcpe") => Ok((hcpe::RECORD_BYTES, hcpe::decode)),
        Some("hcpe3" | "pack") => Err(Error::file(path, "convert it to hcpe or PackedSfenValue first")),
        _ => Ok((psv::RECORD_BYTES, psv::decode)),
    }
}

struct Importer<'a> {
    folder: &'a Path,
    scale: f32,
    bytes: Vec<u8>,
    shards: u32,
    games: u32,
    /// The latest game, and the key of the position that would continue it.
    open: Option<(ScoredGame, Option<u64>)>,
}

impl Importer<'_> {
    /// Adds the good records of a file, and counts the others.
    fn read(&mut self, path: &Path, report: &mut ImportReport) -> Result<()> {
        let (size, decode) = format_of(path)?;
        let mut file = BufReader::new(File::open(path).map_err(Error::io(path))?);
        let (mut bytes, mut records, mut bad, mut first_flaw) = (Vec::new(), 0, 0, None);
        while file.by_ref().take(size as u64).read_to_end(&mut bytes).map_err(Error::io(path))? > 0 {
            records += 1;
            let record = if bytes.len() == size {
                decode(&bytes)
            } else {
                Err(format!("it is not {size} bytes long"))
            };
            match record.and_then(Record::checked) {
                Ok(record) => self.add(record)?,
                Err(flaw) => {
                    bad += 1;
                    first_flaw.get_or_insert_with(|| format!("record {records}: {flaw}"));
                }
            }
            bytes.clear();
        }
        let flaws =
            first_flaw.map(|flaw| format!("{bad} of {records} records are bad, starting with {flaw}"));
        if let Some(flaws) = flaws {
            // What passes for a record in a file of another format would be noise.
            if 2 * bad > records {
                return Err(Error::file(path, flaws));
            }
            report.notes.push(format!("{}: {flaws}", path.display()));
        }
        report.positions += records - bad;
        report.skipped += bad;
        Ok(())
    }

    fn add(&mut self, Record { position, score, mv, winner }: Record) -> Result<()> {
        let score = match score.clamp(-MATE, MATE) {
            mate if mate.abs() > MAX_ESTIMATE => mate,
            estimate => game::stored_score(estimate.into(), self.scale),
        };
        let ply = ScoredMove { mv, score: Some(score) };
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
