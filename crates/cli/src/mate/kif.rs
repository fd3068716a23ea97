//! A study as a record: the solution, with its variations and flaws as branches.

use anyhow::Result;
use yomisuji_board::Move;
use yomisuji_mate::{Answer, Audit, ComposedMate, FlawKind, Problem, Report};
use yomisuji_record::{NodeId, Notation, Reason, Record, Termination};

use super::words;

/// What starts a comment of ours, so that a later solution can tell it from the author's and replace it.
const REMARK: &str = "[Yomisuji] ";

/// The solution is the main line, and all that `source` has from the problem's position on is kept around it. There
/// is no record if there is no answer.
pub fn record(source: &Record, report: &Report) -> Result<Option<Record>> {
    let problem = report.problem();
    if let Answer::Unknown(_) = report.solution().answer() {
        return Ok(None);
    }
    let mut tree = Tree::new(problem, source)?;
    if let Some(line) = report.composed() {
        let proof = if line.is_shortest() { "" } else { "（最短かどうかは未確認）" };
        tree.comment(&[], &format!("{}手詰{proof}", line.moves().len()))?;
        tree.mate(&[], line)?;
        for variation in report.variations() {
            tree.mate(&line.moves()[..variation.ply], &variation.line)?;
        }
    } else if report.refutations().is_empty() {
        tree.end(report.solution().escape().as_slice(), Reason::NoMate)?;
    }
    for refutation in report.refutations() {
        tree.end(&[refutation.check, refutation.defence], Reason::NoMate)?;
    }
    if !problem.solution().is_empty() {
        tree.comment(problem.solution(), "元の解答はここまで")?;
    }
    report.audit().map(|audit| tree.audit(audit)).transpose()?;
    tree.main_end.map(|end| tree.record.promote(end)).transpose()?;
    Ok(Some(tree.record))
}

struct Tree<'a> {
    record: Record,
    problem: &'a Problem,
    /// The end of the first line that was added.
    main_end: Option<NodeId>,
}

impl<'a> Tree<'a> {
    fn new(problem: &'a Problem, source: &Record) -> Result<Tree<'a>> {
        let ply = problem.position().move_number() - source.start().move_number();
        let mut record = source.subtree(ply as usize);
        for id in Vec::from_iter(record.nodes()) {
            record[id].retain_comments(|comment| !comment.starts_with(REMARK));
            // Editors end a problem that has no solution yet with 中断, which says nothing beside one.
            let is_interruption =
                record[id].termination().is_some_and(|end| end.reason() == Reason::Interruption);
            if is_interruption && record[id].comments().is_empty() && record[id].bookmarks().is_empty() {
                record.remove(id);
            }
        }
        Ok(Tree { record, problem, main_end: None })
    }

    fn node(&mut self, moves: &[Move]) -> Result<NodeId> {
        Ok(self.record.add_line(self.record.root(), moves)?)
    }

    fn comment(&mut self, moves: &[Move], text: &str) -> Result<()> {
        let (node, text) = (self.node(moves)?, format!("{REMARK}{text}"));
        if !self.record[node].comments().contains(&text) {
            self.record[node].add_comment(&text);
        }
        Ok(())
    }

    fn end(&mut self, moves: &[Move], reason: Reason) -> Result<()> {
        let node = self.node(moves)?;
        let winner = (reason == Reason::Checkmate).then_some(self.problem.attacker());
        let is_same_end = |&id: &NodeId| {
            self.record[id]
                .termination()
                .is_some_and(|end| end.reason() == reason || winner.is_some() && end.winner() == winner)
        };
        let same_end = self.record.children(node).find(is_same_end);
        let end = match same_end {
            Some(end) => end,
            None => self.record.add_termination(node, Termination::new(reason, winner))?,
        };
        self.main_end.get_or_insert(end);
        Ok(())
    }

    fn mate(&mut self, before: &[Move], line: &ComposedMate) -> Result<()> {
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
        for flaw in &audit.flaws {
            let doubt = if flaw.proved { "" } else { "の疑い（未確認）" };
            let (_, term) = words::flaw(flaw.kind);
            let text = format!("{term}{doubt}");
            match (flaw.branch, flaw.kind) {
                (Some((ply, mv)), _) => {
                    let before = &audit.solution[..ply];
                    flaw.line.as_ref().map(|line| self.mate(before, line)).transpose()?;
                    self.comment(&[before, &[mv]].concat(), &text)?;
                }
                (None, FlawKind::Removable(square)) => {
                    self.comment(&[], &format!("{text}：{}", words::square(square, Notation::Japanese)))?;
                }
                _ => self.comment(&[], &text)?,
            }
        }
        Ok(())
    }
}
