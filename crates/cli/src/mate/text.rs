//! The progress and results of `mate`, for people.

use std::time::Duration;

use console::{Style, style};
use indicatif::HumanCount;
use yomisuji_board::{Move, Position};
use yomisuji_mate::{
    Answer, Attempt, Audit, Comparison, ComposedMate, Flaw, FlawKind, Refutation, Report, SolverStatus,
    Unsolved,
};
use yomisuji_record::Notation;

use super::words;
use crate::terminal::words::message;

/// A long solution is easier to follow in rows.
const MOVES_A_ROW: usize = 10;

pub fn progress(progress: &SolverStatus) -> String {
    let id = if progress.mate.is_some() { "mate-studying" } else { "mate-looking" };
    let effort = effort(progress.nodes, progress.elapsed);
    message(id, &[("effort", &effort), ("full", &(progress.hashfull / 10))])
}

/// All that a study has found.
pub fn result(report: &Report, notation: Notation) -> String {
    let problem = report.problem();
    let mut page = Page { start: problem.position(), notation, lines: Vec::new() };
    page.answer(report);
    if let Some((comparison, attempt)) = report.authors_solution() {
        page.say(given("mate-given", comparison));
        if comparison != Comparison::Same {
            page.attempt(problem.solution(), attempt);
        }
    }
    if let Some(attempt) = report.attempt() {
        page.say(style(message("mate-try", &[])).bold().to_string());
        page.attempt(report.tried(), attempt);
    }
    if let Some(audit) = report.audit() {
        page.audit(audit);
    }
    page.say(sentence(&effort(report.solution().nodes(), report.solution().elapsed())));
    page.lines.join("\n")
}

/// One problem of a collection: a line, and what its check has found.
pub fn brief(name: &str, report: &Report, notation: Notation) -> String {
    let mut page = Page { start: report.problem().position(), notation, lines: Vec::new() };
    let mut parts = vec![headline(report)];
    let mut moves = Vec::from_iter(report.solution().escape());
    if let Some(line) = report.composed() {
        parts.extend((!line.is_shortest()).then(|| message("mate-brief-unproved", &[])));
        parts.extend(page.leftover(line));
        moves = line.moves().to_vec();
    }
    if let Some((comparison, _)) = report.authors_solution().filter(|&(it, _)| it != Comparison::Same) {
        parts.push(given("mate-brief-given", comparison));
    }
    let verdict = sentence(&parts.join(&message("mate-separator", &[])));
    page.say(format!("{name}: {verdict} {}", notation.line(page.start, &moves)).trim_end().to_owned());
    if let Some(audit) = report.audit() {
        page.audit(audit);
    }
    page.lines.join("\n   ")
}

fn headline(report: &Report) -> String {
    let problem = report.problem();
    let (verdict, cause) = match (report.composed(), report.solution().answer()) {
        (Some(line), _) => {
            let id = match line.moves() {
                [] => "mate-already",
                _ if problem.defender_starts() => "mate-defender-in",
                _ => "mate-in",
            };
            return style(message(id, &[("plies", &line.moves().len())])).green().bold().to_string();
        }
        (_, &Answer::Unknown(reason)) => ("mate-unknown", reason_text(reason)),
        _ if problem.defender_starts() => ("mate-none", message("mate-king-escapes", &[])),
        _ => ("mate-none", message("mate-checks-fail", &[])),
    };
    format!("{}: {cause}", style(message(verdict, &[])).bold())
}

fn reason_text(reason: Unsolved) -> String {
    message(&format!("mate-reason-{reason}"), &[])
}

/// The message `id`, about the solution that was given.
fn given(id: &str, comparison: Comparison) -> String {
    message(id, &[("verdict", &message(&format!("mate-given-{comparison}"), &[]))])
}

fn flaw_text(id: &str, kind: FlawKind, subject: &str) -> String {
    let (name, term) = words::flaw(kind);
    format!("- {}", message(id, &[("name", &name), ("term", &term), ("subject", &subject)]))
}

fn effort(nodes: u64, elapsed: Duration) -> String {
    let seconds = format!("{:.2}", elapsed.as_secs_f64());
    message("mate-effort", &[("count", &nodes), ("nodes", &HumanCount(nodes)), ("seconds", &seconds)])
}

fn sentence(text: &str) -> String {
    message("mate-sentence", &[("text", &text)])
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
        let moves = self.notation.each(&self.start.after(before), moves);
        self.lines.extend(moves.chunks(MOVES_A_ROW).map(|row| format!("   {}", row.join(" "))));
    }

    fn line(&mut self, before: &[Move], line: &ComposedMate) {
        self.moves(before, line.moves());
        for (ply, squares) in words::futile(line, self.notation) {
            let number = before.len() + ply + 1;
            self.say(format!("   {}", message("mate-futile", &[("number", &number), ("squares", &squares)])));
        }
        if let Some(leftover) = self.leftover(line) {
            self.say(format!("   {leftover}"));
        }
    }

    fn leftover(&self, line: &ComposedMate) -> Option<String> {
        (!line.leftover().is_empty())
            .then(|| message("mate-leftover", &[("pieces", &words::hand(line.leftover(), self.notation))]))
    }

    fn refutations(&mut self, before: &[Move], refutations: &[Refutation]) {
        for &Refutation { check, defence } in refutations {
            self.moves(before, &[check, defence]);
        }
    }

    fn answer(&mut self, report: &Report) {
        let (headline, solution) = (headline(report), report.solution());
        let Some((line, mate)) = report.composed().zip(solution.mate()) else {
            self.say(sentence(&headline));
            self.moves(&[], solution.escape().as_slice());
            return self.refutations(&[], report.refutations());
        };
        let proof = |text: &str, is_proved| {
            message(if is_proved { "mate-proved" } else { "mate-unproved" }, &[("text", &text)])
        };
        self.say(proof(&headline, line.is_shortest()));
        self.line(&[], line);
        if mate.moves().len() > line.moves().len() {
            let full_count = message("mate-full-count", &[("plies", &mate.moves().len())]);
            self.say(proof(&full_count, mate.is_shortest()));
        }
    }

    fn attempt(&mut self, moves: &[Move], attempt: &Attempt) {
        self.moves(&[], moves);
        match *attempt {
            Attempt::Mates(ref rest) if rest.moves().is_empty() => {
                self.say(message("mate-try-mates", &[("plies", &moves.len())]))
            }
            Attempt::Mates(ref rest) => {
                self.say(message("mate-try-keeps", &[("plies", &(moves.len() + rest.moves().len()))]));
                self.line(moves, rest);
            }
            Attempt::Escapes { ply, defence, ref further, .. } => {
                let name = self.notation.one(&self.start.after(&moves[..ply]), defence);
                let id = if further.is_empty() { "mate-try-escapes" } else { "mate-try-escapes-further" };
                self.say(message(id, &[("move", &name), ("number", &(ply + 1))]));
                self.refutations(&[&moves[..ply], &[defence]].concat(), further);
            }
            Attempt::NoCheck { ply } => self.say(message("mate-try-no-check", &[("number", &(ply + 1))])),
            Attempt::Unknown(reason) => {
                self.say(message("mate-try-unsettled", &[("reason", &reason_text(reason))]))
            }
            Attempt::Illegal { .. } => unreachable!("the moves were played when they were read"),
        }
    }

    fn audit(&mut self, audit: &Audit) {
        let (verdict, paint) = match audit.is_sound() {
            Some(true) => ("sound", Style::new().green()),
            Some(false) => ("unsound", Style::new().red()),
            None => ("unsettled", Style::new()),
        };
        let painted = paint.bold().apply_to(message(&format!("mate-{verdict}"), &[]));
        self.say(message(&format!("mate-check-{verdict}"), &[("verdict", &painted)]));
        let (mut proved, mut open): (Vec<_>, Vec<_>) = audit.flaws.iter().partition(|flaw| flaw.proved);
        proved.sort_by_key(|flaw| flaw.kind.is_minor());
        for flaw in proved {
            self.proved_flaw(audit, flaw);
        }
        let kind = |flaw: &&Flaw| words::flaw(flaw.kind);
        open.sort_by_key(kind);
        for flaws in open.chunk_by(|a, b| kind(a) == kind(b)) {
            let subjects = Vec::from_iter(flaws.iter().map(|flaw| self.subject(audit, flaw)));
            let subjects = subjects.join(&message("summary-separator", &[]));
            self.say(flaw_text("mate-open-flaw", flaws[0].kind, &subjects));
        }
    }

    fn proved_flaw(&mut self, audit: &Audit, flaw: &Flaw) {
        let id = if flaw.kind.is_minor() { "mate-minor-flaw" } else { "mate-flaw" };
        let subject = self.subject(audit, flaw);
        let (Some((ply, _)), Some(line)) = (flaw.branch, &flaw.line) else {
            return self.say(flaw_text(id, flaw.kind, &subject));
        };
        let subject =
            message("mate-with-length", &[("subject", &subject), ("plies", &(ply + line.moves().len()))]);
        self.say(flaw_text(id, flaw.kind, &subject));
        if line.moves().len() > 1 {
            self.line(&audit.solution[..ply], line);
        }
    }

    /// The move or the pieces that a flaw is about.
    fn subject(&self, audit: &Audit, flaw: &Flaw) -> String {
        match (flaw.branch, flaw.kind) {
            (Some((ply, mv)), _) => {
                let name = self.notation.one(&self.start.after(&audit.solution[..ply]), mv);
                message("mate-move", &[("move", &name), ("number", &(ply + 1))])
            }
            (None, FlawKind::Removable(square)) => {
                let piece = self.start.piece_at(square).expect("the flaw is that of a piece");
                let piece = words::piece(piece.kind(), self.notation);
                message("mate-piece", &[("piece", &piece), ("square", &words::square(square, self.notation))])
            }
            _ => {
                let end = self.start.after(&audit.solution);
                words::hand(end.hand(!end.side_to_move()), self.notation)
            }
        }
    }
}
