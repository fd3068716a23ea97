//! The progress and results of `mate`, for people.

use std::time::Duration;

use console::style;
use indicatif::HumanCount;
use yomisuji_board::{Move, Position};
use yomisuji_mate::{
    Answer, Attempt, Audit, Comparison, Finding, Flaw, Line, Problem, Progress, Refutation, Report,
};
use yomisuji_record::Notation;

use super::words::{self, after};

/// A long solution is easier to follow in rows.
const MOVES_A_ROW: usize = 10;

pub fn progress(progress: &Progress) -> String {
    let goal = match progress.mate() {
        Some(_) => "There is a mate; studying it",
        None => "Looking for a mate",
    };
    format!(
        "{goal}. {}, table {}% full",
        effort(progress.nodes(), progress.elapsed()),
        progress.hashfull() / 10
    )
}

/// All that a study has found.
pub fn result(problem: &Problem, tried: &[Move], report: &Report, notation: Notation) -> String {
    let mut page = Page { start: problem.position(), notation, lines: Vec::new() };
    page.answer(problem, report);
    if let Some((comparison, attempt)) = report.authors_solution() {
        page.say(format!("The given solution {}.", words::comparison(comparison).1));
        if comparison != Comparison::Same {
            page.attempt(problem.solution(), attempt);
        }
    }
    if let Some(attempt) = report.attempt() {
        page.say(style("The try:").bold().to_string());
        page.attempt(tried, attempt);
    }
    if let Some(audit) = report.audit() {
        page.audit(audit);
    }
    page.say(format!("{}.", effort(report.solution().nodes(), report.solution().elapsed())));
    page.lines.join("\n")
}

/// One problem of a collection: a line, and what its check has found.
pub fn brief(name: &str, problem: &Problem, report: &Report, notation: Notation) -> String {
    let mut page = Page { start: problem.position(), notation, lines: Vec::new() };
    let mut parts = vec![headline(problem, report)];
    parts
        .extend(report.composed().filter(|line| !line.is_shortest()).map(|_| "length not proved".to_owned()));
    parts.extend(report.composed().and_then(|line| page.leftover(line)));
    let comparison =
        report.authors_solution().map(|(comparison, _)| comparison).filter(|&it| it != Comparison::Same);
    parts.extend(
        comparison.map(|comparison| format!("the given solution {}", words::comparison(comparison).1)),
    );
    let moves = report
        .composed()
        .map_or_else(|| Vec::from_iter(report.solution().escape()), |line| line.moves().to_vec());
    page.say(
        format!("{name}: {}. {}", parts.join("; "), notation.line(page.start, &moves)).trim_end().to_owned(),
    );
    if let Some(audit) = report.audit() {
        page.audit(audit);
    }
    page.lines.join("\n   ")
}

fn headline(problem: &Problem, report: &Report) -> String {
    match (report.composed(), report.solution().answer()) {
        (Some(line), _) if line.moves().is_empty() => style("Mated already").green().bold().to_string(),
        (Some(line), _) => {
            let verb = if problem.defender_starts() { "Mated" } else { "Mate" };
            style(format!("{verb} in {}", line.moves().len())).green().bold().to_string()
        }
        (_, &Answer::Unknown(reason)) => {
            format!("{}: {}", style("No answer").bold(), words::reason(reason).1)
        }
        _ if problem.defender_starts() => format!("{}: the king escapes", style("No mate").bold()),
        _ => format!("{}: every series of checks fails", style("No mate").bold()),
    }
}

fn effort(nodes: u64, elapsed: Duration) -> String {
    let noun = if nodes == 1 { "node" } else { "nodes" };
    format!("{} {noun} in {:.2} s", HumanCount(nodes), elapsed.as_secs_f64())
}

struct Page<'a> {
    start: &'a Position,
    notation: Notation,
    lines: Vec<String>,
}

impl Page<'_> {
    fn say(&mut self, line: String) {
        self.lines.push(line);
    }

    /// Shows `moves`, which follow `before`.
    fn moves(&mut self, before: &[Move], moves: &[Move]) {
        let moves = self.notation.each(&after(self.start, before), moves);
        self.lines.extend(moves.chunks(MOVES_A_ROW).map(|row| format!("   {}", row.join(" "))));
    }

    fn line(&mut self, before: &[Move], line: &Line) {
        self.moves(before, line.moves());
        for (ply, squares) in words::futile(line, self.notation) {
            self.say(format!(
                "   Futile as move {} (無駄合): interposing on {squares}",
                before.len() + ply + 1
            ));
        }
        if let Some(leftover) = self.leftover(line) {
            self.say(format!("   {leftover}"));
        }
    }

    fn leftover(&self, line: &Line) -> Option<String> {
        (!line.leftover().is_empty())
            .then(|| format!("{} left in hand", words::hand(line.leftover(), self.notation)))
    }

    fn refutations(&mut self, before: &[Move], refutations: &[Refutation]) {
        refutations
            .iter()
            .for_each(|refutation| self.moves(before, &[refutation.check(), refutation.defence()]));
    }

    fn answer(&mut self, problem: &Problem, report: &Report) {
        let (headline, solution) = (headline(problem, report), report.solution());
        let Some((line, mate)) = report.composed().zip(solution.mate()) else {
            self.say(format!("{headline}."));
            self.moves(&[], solution.escape().as_slice());
            return self.refutations(&[], report.refutations());
        };
        let proof = |is_proved| if is_proved { "proved" } else { "not proved" };
        self.say(format!("{headline}, {} to be the shortest.", proof(line.is_shortest())));
        self.line(&[], line);
        if mate.moves().len() > line.moves().len() {
            let (plies, proof) = (mate.moves().len(), proof(mate.is_shortest()));
            self.say(format!(
                "With futile interpositions counted it takes {plies} plies, {proof} to be the shortest."
            ));
        }
    }

    fn attempt(&mut self, moves: &[Move], attempt: &Attempt) {
        self.moves(&[], moves);
        match *attempt {
            Attempt::Mates(ref rest) if rest.moves().is_empty() => {
                self.say(format!("It mates in {}.", moves.len()))
            }
            Attempt::Mates(ref rest) => {
                self.say(format!("It keeps the mate, in {} plies in all:", moves.len() + rest.moves().len()));
                self.line(moves, rest);
            }
            Attempt::Escapes { ply, defence, ref further, .. } => {
                let name = self.notation.one(&after(self.start, &moves[..ply]), defence);
                let next = if further.is_empty() { "" } else { " Then each check has its answer:" };
                self.say(format!("The king escapes by {name} as move {}.{next}", ply + 1));
                self.refutations(&[&moves[..ply], &[defence]].concat(), further);
            }
            Attempt::NoCheck { ply } => self.say(format!("Move {} is no check.", ply + 1)),
            Attempt::Unknown(reason) => self.say(format!("Not settled: {}.", words::reason(reason).1)),
            _ => {}
        }
    }

    fn audit(&mut self, audit: &Audit) {
        self.say(match audit.is_sound() {
            Some(true) => format!("Check: {} (完全).", style("sound").green().bold()),
            Some(false) => format!("Check: {} (不完全).", style("unsound").red().bold()),
            None => format!("Check: {} within the limit.", style("not settled").bold()),
        });
        let (mut proved, open): (Vec<_>, Vec<_>) =
            audit.findings().iter().partition(|finding| finding.is_proved());
        proved.sort_by_key(|finding| finding.flaw().is_minor());
        for finding in proved {
            let minor = if finding.flaw().is_minor() { ", minor" } else { "" };
            let names = words::flaw(finding.flaw());
            let length = finding
                .branch()
                .zip(finding.line())
                .map(|((ply, _), line)| format!(", {} plies in all", ply + line.moves().len()));
            let subject = self.subject(audit, finding);
            self.say(format!(
                "- {} ({}{minor}): {subject}{}",
                names.english,
                names.japanese,
                length.unwrap_or_default()
            ));
            if let Some(((ply, _), line)) =
                finding.branch().zip(finding.line()).filter(|(_, line)| line.moves().len() > 1)
            {
                self.line(&audit.solution()[..ply], line);
            }
        }
        let mut kinds: Vec<&str> = open.iter().map(|finding| words::flaw(finding.flaw()).english).collect();
        kinds.sort_unstable();
        kinds.dedup();
        for kind in kinds {
            let findings = open.iter().filter(|finding| words::flaw(finding.flaw()).english == kind);
            let subjects: Vec<String> = findings.map(|finding| self.subject(audit, finding)).collect();
            self.say(format!("- Not settled. {kind}? {}", subjects.join(", ")));
        }
    }

    /// The move or the pieces that a finding is about.
    fn subject(&self, audit: &Audit, finding: &Finding) -> String {
        match (finding.branch(), finding.flaw()) {
            (Some((ply, mv)), _) => {
                format!(
                    "{} as move {}",
                    self.notation.one(&after(self.start, &audit.solution()[..ply]), mv),
                    ply + 1
                )
            }
            (None, Flaw::Removable(square)) => {
                let piece =
                    self.start.piece_at(square).map(|piece| words::piece(piece.kind(), self.notation));
                format!("{} on {}", piece.unwrap_or_default(), words::square(square, self.notation))
            }
            _ => {
                let end = after(self.start, audit.solution());
                words::hand(end.hand(!end.side_to_move()), self.notation)
            }
        }
    }
}
