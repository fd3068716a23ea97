//! A book as a game record with branches, for KIF.

use hashbrown::{HashMap, HashSet};
use yomisuji_board::{Color, Position};
use yomisuji_record::{Node, Record};

use crate::key::Key;
use crate::{BookGraph, Branch, Candidate, Mark, Omission, Omissions};

impl BookGraph {
    /// The lines from `root` as a record, whose main line is the book's. Where lines transpose, only one goes on. Scores,
    /// counts and results are in the comments, and a score is from Black's side, as ShogiHome writes it.
    ///
    /// # Errors
    /// If the record would be over its limits.
    pub fn to_record(&self, root: &Position) -> Result<(Record, Omissions), yomisuji_record::Error> {
        let (mut record, mut omissions) = (Record::new(root), Omissions::default());
        // `nodes` has the node of each move so far, by the key of the position before it.
        let (mut nodes, mut reached, mut ends) = (HashMap::new(), HashSet::new(), Vec::new());
        let (start, root) = (record.root(), record.start().clone());
        for text in [&self.author, &self.description].into_iter().filter(|text| !text.is_empty()) {
            record[start].add_comment(text);
        }
        for Branch { mut position, choices } in self.tree(&root) {
            let parent = position.last_move().map_or(start, |mv| {
                position.unmake();
                let node = nodes[&(position.key(), mv)];
                position.make(mv);
                node
            });
            reached.extend(self.find(Key::of(&position)));
            if !choices.comment.is_empty() {
                record[parent].add_comment(&choices.comment);
            }
            for candidate in &choices.moves {
                let node = record.add_line(parent, &[candidate.mv])?;
                annotate(&mut record[node], candidate, position.side_to_move());
                nodes.insert((position.key(), candidate.mv), node);
                position.make(candidate.mv);
                let goes_on = !self.ways(&position).is_empty();
                position.unmake();
                ends.extend(goes_on.then_some(node));
                omissions.add(Omission::Replies, !goes_on && candidate.line.len() > 1);
            }
        }
        for node in ends {
            if record.children(node).next().is_none() {
                record[node].add_comment("#合流");
            }
        }
        for &id in &reached {
            omissions
                .add(Omission::IllegalMoves, self.entries(id).len() - self.listed(&self.position(id)).len());
        }
        omissions.add(Omission::Unreachable, self.positions() - reached.len());
        omissions.add(Omission::Analyses, self.analyses.values().map(Vec::len).sum::<usize>());
        Ok((record, omissions))
    }
}

fn annotate(node: &mut Node, candidate: &Candidate, side: Color) {
    let mark = candidate.mark.map(|mark| match mark {
        Mark::Forced => "絶対手",
        Mark::Good => "好手",
        Mark::Dubious => "疑問手",
        Mark::Blunder => "悪手",
    });
    let lines = [
        Some(candidate.comment.clone()).filter(|comment| !comment.is_empty()),
        mark.map(str::to_owned),
        candidate.score.map(|score| format!("#評価値={}", if side == Color::Black { score } else { -score })),
        candidate.depth.map(|depth| format!("#深さ={depth}")),
        candidate.count.map(|count| format!("#出現回数={count}")),
        candidate.results.map(|results| {
            format!("#対局数={} 先手勝ち={} 後手勝ち={}", results.games, results.black, results.white)
        }),
    ];
    lines.iter().flatten().for_each(|line| node.add_comment(line));
}
