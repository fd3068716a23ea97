//! The progress and result of `analyze`, for people.

use std::io::{self, Write};

use console::{Alignment, pad_str, style};
use indicatif::HumanCount;
use yomisuji_board::{Color, Position};
use yomisuji_player::Analysis;
use yomisuji_record::Notation;
use yomisuji_search::{Bound, Ending, Line, Value};

use crate::subject;
use crate::terminal::side_name;
use crate::terminal::words::message;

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
        let names = ["depth", "score", "nodes", "time", "line"];
        let columns = row(names.map(|name| message(&format!("analyze-{name}"), &[])));
        format!("{}\n\n{}", subject::board(self.position, self.notation), style(columns).dim())
    }

    /// Prints a row for each line, once for each depth that is finished.
    pub fn print_progress(&mut self, analysis: &Analysis) -> io::Result<()> {
        let is_whole = |line: &Line| line.bound() == Bound::Exact && !line.moves().is_empty();
        if analysis.line().depth() <= self.depth || !analysis.lines().iter().all(is_whole) {
            return Ok(());
        }
        self.depth = analysis.line().depth();
        let (nodes, seconds) = (HumanCount(analysis.nodes()).to_string(), analysis.elapsed().as_secs_f64());
        for line in analysis.lines() {
            let (depth, score) = (line.depth().to_string(), style(score(line)).bold().to_string());
            let cells = [depth, score, nodes.clone(), format!("{seconds:.2}s"), self.moves(line)];
            writeln!(io::stdout(), "{}", row(cells))?;
        }
        Ok(())
    }

    /// Each line with how it ends, and then how settled the choice is.
    pub fn result(&self, analysis: &Analysis) -> String {
        let mut text = String::new();
        for (rank, line) in (1..).zip(analysis.lines()) {
            let (score, ending) = (style(score(line)).bold(), ending_text(line.ending()));
            let chance = format!("{:.0}", line.value().chance(Color::Black));
            let result = message(
                "analyze-result",
                &[("score", &score), ("chance", &chance), ("depth", &line.depth()), ("ending", &ending)],
            );
            text += &format!("\n{rank}. {result}\n");
            if !line.moves().is_empty() {
                text += &format!("   {}\n", self.moves(line));
            }
        }
        if analysis.line().bound() != Bound::Exact {
            let line = &analysis.exact_lines()[0];
            let title = message("analyze-last-whole", &[("score", &score(line)), ("depth", &line.depth())]);
            text += &format!("\n{title}\n   {}\n", self.moves(line));
        }
        format!("{text}\n{}", self.conclusion(analysis))
    }

    fn conclusion(&self, analysis: &Analysis) -> String {
        let Some(best) = analysis.best_move() else {
            let id = match analysis.line().ending() {
                Some(Ending::Mate) => "analyze-checkmated",
                Some(Ending::Declaration) => "analyze-declares",
                _ => "analyze-over",
            };
            return message(id, &[("side", &side_name(self.position.side_to_move()))]);
        };
        let instability = analysis.instability();
        message(
            "analyze-best",
            &[
                ("move", &style(self.notation.one(self.position, best)).green().bold()),
                ("stable", &message("analyze-stable", &[("count", &instability.stable_iterations)])),
                ("changes", &message("analyze-changes", &[("count", &instability.best_move_changes)])),
                ("nodes", &HumanCount(analysis.nodes())),
                ("seconds", &format!("{:.2}", analysis.elapsed().as_secs_f64())),
            ],
        )
    }

    fn moves(&self, line: &Line) -> String {
        self.notation.line(self.position, line.moves())
    }
}

/// The depth, the score, the nodes, the time and the moves, in columns. A Japanese character is two wide.
fn row([cells @ .., moves]: [String; 5]) -> String {
    let cells =
        cells.iter().zip([5, 9, 13, 7]).map(|(cell, width)| pad_str(cell, width, Alignment::Right, None));
    format!("{}  {moves}", Vec::from_iter(cells).join(" "))
}

/// Such as `+120`, `≥-35` or `+mate 5`.
fn score(line: &Line) -> String {
    let text = line.to_string();
    match line.value() {
        Value::Win { plies, .. } => {
            text.replace(&format!("mate {plies}"), &message("score-mate", &[("plies", &plies)]))
        }
        Value::Estimate { .. } => text,
    }
}

/// How a line ends, to follow its moves.
fn ending_text(ending: Option<Ending>) -> String {
    let id = match ending {
        None => "analyze-ends-open",
        Some(Ending::Quiet) => "analyze-ends-quiet",
        Some(Ending::Mate) => "analyze-ends-mate",
        Some(Ending::Repetition) => "analyze-ends-repetition",
        Some(Ending::PerpetualCheck) => "analyze-ends-perpetual-check",
        Some(Ending::Declaration) => "analyze-ends-declaration",
        Some(Ending::Try) => "analyze-ends-try",
        Some(Ending::MoveLimit) => "analyze-ends-move-limit",
        Some(Ending::PlyLimit) => "analyze-ends-ply-limit",
    };
    message(id, &[])
}
