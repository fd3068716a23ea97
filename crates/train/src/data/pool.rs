//! A pool of starts: opening lines in text files, from which games begin.

use std::path::PathBuf;

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use yomisuji_arena::Openings;
use yomisuji_board::{Color, Position, Rules};

use crate::error::{Error, Result};
use crate::files;

pub(crate) const EXTENSION: &str = "txt";
/// Leaves room for a whole game within the referee's limit.
const MAX_MOVE_NUMBER: u32 = 9000;

#[derive(Clone)]
pub(crate) struct Pool(Vec<(Openings, usize)>);

impl Pool {
    /// Reads files of lines, and those in and below folders. There is no pool without a path.
    pub fn read(paths: &[PathBuf]) -> Result<Option<Pool>> {
        let mut lists = Vec::new();
        let found = paths.iter().map(|path| files::find(path, EXTENSION)).collect::<Result<Vec<_>>>()?;
        for path in found.concat() {
            let lines = Openings::read(&path, 0, Rules::default())?;
            let count = lines.count.unwrap_or(0);
            if let Some(unfit) = (0..count).map(|number| lines.get(number)).find(|line| !is_usable(line)) {
                let rule = "a start needs both kings, and a move number of at most 9,000";
                return Err(Error::file(&path, format!("{rule}: {}", unfit.to_sfen())));
            }
            lists.push((lines, count));
        }
        Ok((!lists.is_empty()).then_some(Pool(lists)))
    }

    /// A position from the second half of a line, and then one harmless move. So a line has some hundred
    /// starts, and few games share one.
    pub fn draw(&self, rng: &mut StdRng) -> Position {
        let (lines, count) = self.0.choose_weighted(rng, |list| list.1).expect("no list is empty");
        let mut position = lines.get(rng.random_range(0..*count));
        (0..rng.random_range(0..=position.moves().count() / 2)).for_each(|_| position.unmake());
        let mut moves = position.legal_moves();
        moves.retain(|mv| !mv.is_drop() && position.piece_at(mv.to()).is_none() && position.see_ge(mv, 0));
        // A pending capture must be made or met.
        let is_calm = position.legal_moves().iter().all(|&mv| !position.see_ge(mv, 1));
        if let Some(&mv) = moves.choose(rng).filter(|_| is_calm) {
            position.make(mv);
        }
        position
    }
}

/// The name of a pool in a stored setup: how many lines it has, and their checksum.
pub(crate) fn name_of(pool: Option<&Pool>) -> String {
    let Some(Pool(lists)) = pool else { return "none".to_owned() };
    let mut hasher = crc32fast::Hasher::new();
    lists.iter().filter_map(|(lines, _)| lines.checksum).for_each(|sum| hasher.update(&sum.to_le_bytes()));
    format!("{} lines, {:08x}", lists.iter().map(|list| list.1).sum::<usize>(), hasher.finalize())
}

fn is_usable(line: &Position) -> bool {
    Color::ALL.iter().all(|&color| line.king(color).is_some()) && line.move_number() <= MAX_MOVE_NUMBER
}
