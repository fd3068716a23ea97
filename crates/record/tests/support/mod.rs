//! Shared by the tests: a record as text that can be compared.
#![allow(dead_code)]

pub mod random;

use yomisuji_board::Color;
use yomisuji_record::{Reason, Record};

pub const GAME: &str = "7g7f 3c3d 8h2b+ 3a2b B*4e";

pub fn read(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{error}, in:\n{text}"))
}

pub fn error(text: &str) -> String {
    text.parse::<Record>().map(|record| moves(&record)).expect_err(text).to_string()
}

/// The main line in USI.
pub fn moves(record: &Record) -> String {
    record.moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

pub fn players(record: &Record) -> [Option<&str>; 2] {
    Color::ALL.map(|side| record.player(side))
}

pub fn ending(record: &Record) -> Option<(Reason, Option<Color>)> {
    record.termination().map(|end| (end.reason(), end.winner()))
}

/// A diagram's nine ranks, from `(rank, row)` pairs. The others are empty.
pub fn board(rows: &[(usize, &str)]) -> String {
    let row = |(rank, name): (usize, char)| {
        let cells = rows.iter().find(|row| row.0 == rank).map_or(" ・".repeat(9), |row| row.1.to_owned());
        format!("|{cells}|{name}\n")
    };
    let rows: String = (1..).zip("一二三四五六七八九".chars()).map(row).collect();
    let border = "+---------------------------+\n";
    format!("  ９ ８ ７ ６ ５ ４ ３ ２ １\n{border}{rows}{border}")
}
