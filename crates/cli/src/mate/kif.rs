//! A study as a record: the solution, with its variations and flaws as branches.

use anyhow::Result;
use yomisuji_board::Move;
use yomisuji_mate::{Answer, Audit, Flaw, Line, Problem, Report};
use yomisuji_record::{NodeId, Notation, Reason, Record, Termination};

use super::source::Headers;
use super::words;

/// It is `None` if there is no answer.
pub fn record(problem: &Problem, headers: &Headers, report: &Report) -> Result<Option<Record>> {
    if let Answer::Unknown(_) = report.solution().answer() {
        return Ok(None);
    }
    let mut tree = Tree { record: Record::new(problem.position()), problem };
    headers.iter().for_each(|(key, value)| tree.record.set_header(key, value));
    if let Some(line) = report.composed() {
        let proof = if line.is_shortest() { "" } else { "（最短かどうかは未確認）" };
        tree.comment(&[], &format!("{}手詰{proof}", line.moves().len()))?;
        tree.mate(&[], line)?;
        for variation in report.variations() {
            tree.mate(&line.moves()[..variation.ply()], variation.line())?;
        }
    } else if report.refutations().is_empty() {
        tree.end(report.solution().escape().as_slice(), Reason::NoMate)?;
    }
    for refutation in report.refutations() {
        tree.end(&[refutation.check(), refutation.defence()], Reason::NoMate)?;
    }
    if !problem.solution().is_empty() {
        tree.comment(problem.solution(), "元の解答はここまで")?;
    }
    report.audit().map(|audit| tree.audit(audit)).transpose()?;
    Ok(Some(tree.record))
}

struct Tree<'a> {
    record: Record,
    problem: &'a Problem,
}

impl Tree<'_> {
    fn node(&mut self, moves: &[Move]) -> Result<NodeId> {
        Ok(self.record.add_line(self.record.root(), moves)?)
    }

    fn comment(&mut self, moves: &[Move], text: &str) -> Result<()> {
        let node = self.node(moves)?;
        if !self.record[node].comments().iter().any(|comment| comment == text) {
            self.record[node].add_comment(text);
        }
        Ok(())
    }

    fn end(&mut self, moves: &[Move], reason: Reason) -> Result<()> {
        let node = self.node(moves)?;
        let winner = (reason == Reason::Checkmate).then_some(self.problem.attacker());
        if self.record.children(node).next().is_none() {
            self.record.add_termination(node, Termination::new(reason, winner))?;
        }
        Ok(())
    }

    fn mate(&mut self, before: &[Move], line: &Line) -> Result<()> {
        let moves = [before, line.moves()].concat();
        self.end(&moves, Reason::Checkmate)?;
        for (ply, squares) in words::futile(line, Notation::Japanese) {
            self.comment(&moves[..before.len() + ply], &format!("無駄合：{squares}"))?;
        }
        if !line.leftover().is_empty() {
            self.comment(&moves, &format!("駒余り：{}", words::hand(line.leftover(), Notation::Japanese)))?;
        }
        Ok(())
    }

    fn audit(&mut self, audit: &Audit) -> Result<()> {
        for finding in audit.findings() {
            let doubt = if finding.is_proved() { "" } else { "の疑い（未確認）" };
            let text = format!("{}{doubt}", words::flaw(finding.flaw()).japanese);
            match (finding.branch(), finding.flaw()) {
                (Some((ply, mv)), _) => {
                    let before = &audit.solution()[..ply];
                    finding.line().map(|line| self.mate(before, line)).transpose()?;
                    self.comment(&[before, &[mv]].concat(), &text)?;
                }
                (None, Flaw::Removable(square)) => {
                    self.comment(&[], &format!("{text}：{}", words::square(square, Notation::Japanese)))?;
                }
                _ => self.comment(&[], &text)?,
            }
        }
        Ok(())
    }
}
