//! A record with its branches and comments, which every screen of the site shows and changes.
//!
//! A node is named by its path, the moves that lead to it. That name holds after a reload, and in another tab.

use std::iter::successors;
use std::time::Duration;

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_board::{Color, Move};
use yomisuji_record::{Format, Node, NodeId, Notation, Reason, Record, Termination};
use yomisuji_review::is_analysis;

use crate::game::Game;
use crate::json::{self, Result, text};

const START_TIME: &str = "開始日時";

#[wasm_bindgen]
pub struct Tree(Record);

#[wasm_bindgen]
impl Tree {
    /// Reads a KIF.
    #[wasm_bindgen(constructor)]
    pub fn new(kif: &str) -> Result<Tree> {
        kif.parse().map(Tree).map_err(text)
    }

    /// The whole tree as a KIF.
    pub fn kif(&self) -> String {
        self.0.write(Format::Kif)
    }

    /// When the game was played, if the record says.
    pub fn date(&self) -> Option<String> {
        self.0.header(START_TIME).or(self.0.header("対局日")).map(str::to_owned)
    }

    /// Says when the game was played.
    #[wasm_bindgen(js_name = setDate)]
    pub fn set_date(&mut self, date: &str) {
        self.0.set_header(START_TIME, date);
    }

    /// The line that follows a path as far as the tree has it, and goes on to its end. `fork` counts the moves that a
    /// branch shares with the main line, and `points` has an entry for each position.
    pub fn line(&self, path: &str) -> Result<String> {
        let record = &self.0;
        let (last, _) = follow(record, &json::read::<Vec<Move>>(path)?);
        let mut nodes = Vec::from_iter(successors(record[last].parent(), |&id| record[id].parent()));
        nodes.reverse();
        nodes.extend(record.line_from(last));
        let fork = nodes.iter().copied().zip(record.main_line()).position(|(own, main)| own != main);

        let (mut position, mut points) = (record.start().clone(), Vec::<Value>::new());
        for &id in nodes.iter().filter(|&&id| record[id].termination().is_none()) {
            let notation = record[id].mv().map(|mv| Notation::Japanese.one(&position, mv));
            if let Some(mv) = record[id].mv() {
                position.make(mv);
            }
            let choices = record.children(id).filter_map(|child| record[child].mv());
            let choices =
                choices.map(|mv| json!({ "move": mv, "notation": Notation::Japanese.one(&position, mv) }));
            points.push(json!({
                "notation": notation,
                "time_ms": record[id].time().map(|time| time.as_millis() as u64),
                "comment": comment(&record[id]),
                "choices": Value::from_iter(choices),
            }));
        }
        let fork = fork.map(|index| index - 1);
        Ok(json!({ "game": Game::along(record, &nodes), "fork": fork, "points": points }).to_string())
    }

    /// Adds the moves of a path that are not there yet. The last of them took this long, if it was timed.
    pub fn add(&mut self, path: &str, milliseconds: Option<u32>) -> Result<()> {
        let id = self.node(path)?;
        if let Some(spent) = milliseconds {
            self.0[id].set_time(Some(Duration::from_millis(spent.into())));
        }
        Ok(())
    }

    /// Ends the main line, unless it has an end. A later move from its last position is then a branch.
    pub fn end(&mut self, ending: &str) -> Result<()> {
        let (reason, winner): (Reason, Option<Color>) = json::read(ending)?;
        if self.0.termination().is_none() {
            self.0
                .add_termination(self.0.node_at(usize::MAX), Termination::new(reason, winner))
                .map_err(text)?;
        }
        Ok(())
    }

    /// Removes all that follows the first `ply` moves of the main line.
    pub fn truncate(&mut self, ply: usize) {
        for id in Vec::from_iter(self.0.children(self.0.node_at(ply))) {
            self.0.remove(id);
        }
    }

    /// Removes the last move of a path, with all that follows it.
    pub fn remove(&mut self, path: &str) -> Result<()> {
        if let (id, true) = follow(&self.0, &json::read::<Vec<Move>>(path)?) {
            self.0.remove(id);
        }
        Ok(())
    }

    /// Makes a path a part of the main line.
    pub fn promote(&mut self, path: &str) -> Result<()> {
        let id = self.node(path)?;
        self.0.promote(id).map_err(text)
    }

    /// Replaces what people have written at the end of a path. Engines' comments stay.
    #[wasm_bindgen(js_name = setComment)]
    pub fn set_comment(&mut self, path: &str, comment: &str) -> Result<()> {
        let id = self.node(path)?;
        self.0[id].retain_comments(is_analysis);
        if !comment.trim().is_empty() {
            self.0[id].add_comment(comment);
        }
        Ok(())
    }

    /// The KIF of this tree with a review's notes. They are what `annotated` adds to `source`, an earlier state of the
    /// tree, so that what has been changed since the review is kept.
    pub fn annotated(&self, source: &Tree, annotated: &Tree) -> Result<String> {
        let (source, annotated, mut merged) = (&source.0, &annotated.0, self.0.clone());
        let mut waiting = vec![(annotated.root(), Some(source.root()), merged.root())];
        while let Some((noted, old, own)) = waiting.pop() {
            let (before, after) =
                (old.map_or(&[][..], |id| source[id].comments()), annotated[noted].comments());
            merged[own].retain_comments(|line| {
                after.iter().any(|it| it == line) || !before.iter().any(|it| it == line)
            });
            after.iter().filter(|line| !before.contains(line)).for_each(|line| merged[own].add_comment(line));
            for (noted, mv) in annotated.children(noted).filter_map(|id| Some((id, annotated[id].mv()?))) {
                match (old.and_then(|id| child(source, id, mv)), child(&merged, own, mv)) {
                    (old, Some(own)) => waiting.push((noted, old, own)),
                    (None, None) => waiting.push((noted, None, merged.add_line(own, &[mv]).map_err(text)?)),
                    // The reader has removed this branch.
                    (Some(_), None) => {}
                }
            }
        }
        Ok(merged.write(Format::Kif))
    }
}

impl Tree {
    /// The node of a path, which is added if the tree lacks it.
    fn node(&mut self, path: &str) -> Result<NodeId> {
        self.0.add_line(self.0.root(), &json::read::<Vec<Move>>(path)?).map_err(text)
    }
}

fn child(record: &Record, parent: NodeId, mv: Move) -> Option<NodeId> {
    record.children(parent).find(|&id| record[id].mv() == Some(mv))
}

/// The last node of a path that the record has, and whether it has the whole path.
fn follow(record: &Record, path: &[Move]) -> (NodeId, bool) {
    let end = path.iter().try_fold(record.root(), |id, &mv| child(record, id, mv).ok_or(id));
    (end.unwrap_or_else(|id| id), end.is_ok())
}

fn comment(node: &Node) -> String {
    Vec::from_iter(node.comments().iter().map(String::as_str).filter(|line| !is_analysis(line))).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::parsed;

    #[test]
    fn a_move_after_the_end_is_a_branch_and_comes_back_from_the_kif() {
        let mut tree = Tree::new("▲７六歩 △３四歩").unwrap();
        tree.end(r#"["interruption", null]"#).unwrap();
        let path = r#"["7g7f", "3c3d", "2g2f"]"#;
        tree.set_comment(path, "一\n二").unwrap();
        let tree = Tree::new(&tree.kif()).unwrap();
        let (main, branch) = (parsed(tree.line("[]")), parsed(tree.line(path)));
        assert_eq!((&main["fork"], &main["game"]["moves"]), (&Value::Null, &json!(["7g7f", "3c3d"])));
        assert_eq!(main["points"][2]["choices"], json!([{ "move": "2g2f", "notation": "▲２六歩" }]));
        assert_eq!((&branch["fork"], &branch["points"][3]["comment"]), (&json!(2), &json!("一\n二")));
    }

    #[test]
    fn a_reviews_notes_join_what_was_changed_after_it() {
        let source = "▲７六歩\n*消す\n**解析 0 古い\n△３四歩\n変化：2手\n△８四歩";
        let annotated = "▲７六歩\n*消す\n**解析 0 新しい\n△３四歩\n変化：2手\n△８四歩\n変化：1手\n▲２六歩";
        let mut tree = Tree::new(source).unwrap();
        tree.set_comment(r#"["7g7f"]"#, "書く").unwrap();
        tree.remove(r#"["7g7f", "8c8d"]"#).unwrap();
        tree.add(r#"["7g7f", "1c1d"]"#, None).unwrap();
        let kif = tree.annotated(&Tree::new(source).unwrap(), &Tree::new(annotated).unwrap()).unwrap();
        assert!(["書く", "新しい", "１四歩", "２六歩"].iter().all(|kept| kif.contains(kept)), "{kif}");
        assert!(!["消す", "古い", "８四歩"].iter().any(|gone| kif.contains(gone)), "{kif}");
    }
}
