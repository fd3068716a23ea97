//! Reads every game of the files that are named, and counts the games, moves and endings.

use std::collections::BTreeMap;
use std::fs;

use yomisuji_record::Records;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut games, mut moves, mut endings) = (0, 0, BTreeMap::new());
    for path in std::env::args_os().skip(1) {
        for record in Records::from_bytes(&fs::read(&path)?)? {
            let record = record.map_err(|error| format!("{}: {error}", path.display()))?;
            games += 1;
            moves += record.plies();
            *endings.entry(record.termination().map_or("none", |end| end.reason().name())).or_insert(0) += 1;
        }
    }
    println!("{games} games, {moves} moves, {endings:?}");
    Ok(())
}
