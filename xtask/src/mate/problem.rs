//! Files of problems.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use yomisuji_board::Position;

pub struct Problem {
    /// Its line in the file, from 1.
    pub line: usize,
    pub position: Position,
    /// The length of the solution that the file gives.
    pub listed: Option<usize>,
}

pub fn read(path: &Path) -> Result<Vec<Problem>> {
    let problems = fs::read_to_string(path).map_err(anyhow::Error::from).and_then(|text| parse(&text));
    problems.with_context(|| format!("cannot read {}", path.display()))
}

fn parse(text: &str) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    for (line, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        if text.trim().is_empty() {
            continue;
        }
        let (start, solution) = text.split_once("moves").unwrap_or((text, ""));
        let position = Position::from_usi(start).with_context(|| format!("line {line}"))?;
        let listed = Some(solution.split_whitespace().count()).filter(|&plies| plies > 0);
        problems.push(Problem { line, position, listed });
    }
    ensure!(!problems.is_empty(), "it holds no problem");
    Ok(problems)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_as_an_editor_saved_it() {
        let sfen = "4k4/9/4P4/9/9/9/9/9/9 b G 1";
        let problems = parse(&format!("\u{feff}{sfen} moves G*5b \r\n\r\nsfen {sfen}\r\n")).unwrap();
        let found: Vec<_> = problems.iter().map(|problem| (problem.line, problem.listed)).collect();
        assert_eq!(found, [(1, Some(1)), (3, None)]);
        assert_eq!(parse(&format!("{sfen}\nnonsense")).err().unwrap().to_string(), "line 2");
    }
}
