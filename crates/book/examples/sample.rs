//! Prints large, seeded inputs for timing `yomisuji book`: `sample book POSITIONS` or `sample games GAMES`.

use std::collections::{HashSet, VecDeque};
use std::error::Error;
use std::io::{self, BufWriter, Write};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use yomisuji_board::{Move, Position};
use yomisuji_record::{Format, Reason, Record, Termination};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut rng, mut out) = (Xoshiro256PlusPlus::seed_from_u64(1), BufWriter::new(io::stdout().lock()));
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [kind, count] if kind == "book" => book(count.parse()?, &mut rng, &mut out)?,
        [kind, count] if kind == "games" => games(count.parse()?, &mut rng, &mut out)?,
        _ => return Err("expected `book POSITIONS` or `games GAMES`".into()),
    }
    Ok(out.flush()?)
}

/// The legal moves, best first by a noisy taste that is the same in every position, so that lines transpose.
fn favourites(position: &Position, rng: &mut impl RngExt) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_cached_key(|mv| (mv.to_bits().wrapping_mul(40_503) >> 8) + rng.random_range(0..200));
    moves
}

/// A text book in which each position has four scored moves, of which one or two are followed.
fn book(positions: usize, rng: &mut impl RngExt, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let start = Position::startpos();
    let (mut waiting, mut seen, mut blocks) =
        (VecDeque::from([start.to_sfen()]), HashSet::from([start.key()]), Vec::new());
    while let Some(sfen) = waiting.pop_front().filter(|_| blocks.len() < positions) {
        let (mut position, mut block) = (Position::from_sfen(&sfen)?, format!("sfen {sfen}\n"));
        let followed = if blocks.len() < 50 { 4 } else { rng.random_range(1..=2) };
        for (rank, mv) in favourites(&position, rng).into_iter().take(4).enumerate() {
            block += &format!("{mv} none {} 20 1\n", rng.random_range(-150..=150));
            position.make(mv);
            if rank < followed
                && seen.len() < positions
                && !position.is_checkmate()
                && seen.insert(position.key())
            {
                waiting.push_back(position.to_sfen());
            }
            position.unmake();
        }
        blocks.push(block);
    }
    blocks.sort_unstable();
    writeln!(out, "#YANEURAOU-DB2016 1.00\n# NOE:{}", blocks.len())?;
    Ok(blocks.iter().try_for_each(|block| out.write_all(block.as_bytes()))?)
}

/// Games of up to 110 moves, in CSA.
fn games(count: usize, rng: &mut impl RngExt, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    for _ in 0..count {
        let mut position = Position::startpos();
        while let Some(&mv) = favourites(&position, rng).first().filter(|_| position.move_number() <= 110) {
            position.make(mv);
        }
        let mut record = Record::from_game(&position)?;
        record.add_termination(
            record.node_at(record.plies()),
            Termination::in_position(Reason::Resignation, &position),
        )?;
        writeln!(out, "{}/", record.write(Format::Csa))?;
    }
    Ok(())
}
