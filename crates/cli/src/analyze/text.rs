//! The progress and result of `analyze`, for people.

use std::io::{self, Write};

use console::style;
use indicatif::HumanCount;
use yomisuji_board::{Color, Position};
use yomisuji_record::Notation;
use yomisuji_review::Variation;
use yomisuji_search::{Bound, Ending, Line, Report};

use crate::subject;
use crate::terminal::counted;

pub struct Text<'a> {
    position: &'a Position,
    notation: Notation,
    /// The depth of the last rows printed.
    depth: u32,
}

impl Text<'_> {
    pub fn new(position: &Position, notation: Notation) -> Text<'_> {
        Text { position, notation, depth: 0 }
    }

    /// The board, and the names of the columns.
    pub fn heading(&self) -> String {
        let columns = format!("{:>5} {:>9} {:>13} {:>7}  line", "depth", "for Black", "nodes", "time");
        format!("{}\n\n{}", subject::board(self.position, self.notation), style(columns).dim())
    }

    /// Prints a row for each line, once for each depth that is finished.
    pub fn print_progress(&mut self, report: &Report) -> io::Result<()> {
        let is_whole = |line: &Line| line.bound() == Bound::Exact && !line.moves().is_empty();
        if report.depth() <= self.depth || !report.lines().iter().all(is_whole) {
            return Ok(());
        }
        self.depth = report.depth();
        let (nodes, seconds) = (HumanCount(report.nodes()).to_string(), report.elapsed().as_secs_f64());
        for line in self.variations(report) {
            let score = style(line.value()).bold();
            writeln!(
                io::stdout(),
                "{:>5} {score:>9} {nodes:>13} {seconds:>6.2}s  {}",
                line.depth(),
                self.moves(&line)
            )?;
        }
        Ok(())
    }

    /// Each line with how it ends, and then how settled the choice is.
    pub fn result(&self, report: &Report) -> String {
        let mut text = String::new();
        for (rank, line) in (1..).zip(self.variations(report)) {
            text += &format!(
                "\n{rank}. {}  (Black wins {:.0}%), depth {}, {}\n",
                style(&line).bold(),
                line.value().chance(Color::Black),
                line.depth(),
                ending_text(line.ending()),
            );
            if !line.moves().is_empty() {
                text += &format!("   {}\n", self.moves(&line));
            }
        }
        if let Some(line) = report.last_exact_line() {
            let line = Variation::new(line, self.position.side_to_move());
            let (depth, moves) = (line.depth(), self.moves(&line));
            text += &format!("\nThe last whole line: {line}, depth {depth}\n   {moves}\n");
        }
        format!("{text}\n{}", self.conclusion(report))
    }

    fn conclusion(&self, report: &Report) -> String {
        let side = self.position.side_to_move();
        let Some(best) = report.best_move() else {
            return match report.lines()[0].ending() {
                Some(Ending::Mate) => format!("{side} is checkmated."),
                Some(Ending::Declaration) => format!("{side} wins by declaring."),
                _ => "The game is over.".to_owned(),
            };
        };
        let instability = report.instability();
        format!(
            "Best move: {}, stable for {} after {}. {} nodes in {:.2} s.",
            style(self.notation.one(self.position, best)).green().bold(),
            counted(instability.stable_iterations() as usize, "iteration", "iterations"),
            counted(instability.best_move_changes() as usize, "change", "changes"),
            HumanCount(report.nodes()),
            report.elapsed().as_secs_f64(),
        )
    }

    fn variations(&self, report: &Report) -> Vec<Variation> {
        report.lines().iter().map(|line| Variation::new(line, self.position.side_to_move())).collect()
    }

    fn moves(&self, line: &Variation) -> String {
        self.notation.line(self.position, line.moves())
    }
}

/// How a line ends, to follow its moves.
fn ending_text(ending: Option<Ending>) -> &'static str {
    match ending {
        None => "not searched to its end",
        Some(Ending::Quiet) => "ends in a quiet position",
        Some(Ending::Mate) => "ends in checkmate",
        Some(Ending::Repetition) => "ends in a repetition",
        Some(Ending::PerpetualCheck) => "ends in a loss by perpetual check",
        Some(Ending::Declaration) => "ends in a win by declaration",
        Some(Ending::Try) => "ends in a win by the try rule",
        Some(Ending::MoveLimit) => "ends at the move limit",
        Some(Ending::PlyLimit) => "ends at the search's greatest depth",
        Some(_) => "ends by a rule",
    }
}
