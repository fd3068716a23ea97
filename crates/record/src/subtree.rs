//! The part of a record from one of its positions on.

use crate::node::NodeId;
use crate::record::Record;

impl Record {
    /// A record that starts at the position after `ply` moves of the main line. It has the same headers and remarks,
    /// and all that follows that position: lines, comments, bookmarks and times.
    ///
    /// ```
    /// let record: yomisuji_record::Record = "▲７六歩\n*初手\n△３四歩\n\n変化：2手\n△８四歩".parse()?;
    /// let rest = record.subtree(1);
    /// assert_eq!((rest.start().move_number(), rest.children(rest.root()).count()), (2, 2));
    /// assert_eq!(rest[rest.root()].comments(), ["初手"]);
    /// # Ok::<(), yomisuji_record::Error>(())
    /// ```
    pub fn subtree(&self, ply: usize) -> Record {
        let top = self.node_at(ply);
        let mut subtree = Record::new(&self.position_at(top));
        (subtree.headers, subtree.remarks) = (self.headers.clone(), self.remarks.clone());
        let mut waiting = vec![(top, NodeId::ROOT)];
        while let Some((id, copy)) = waiting.pop() {
            subtree[copy].comments = self[id].comments.clone();
            subtree[copy].bookmarks = self[id].bookmarks.clone();
            for child in self.children(id) {
                let step = self[child].step.clone();
                let child_copy = subtree.push(copy, step).expect("a part is within the limits of the whole");
                subtree[child_copy].time = self[child].time;
                waiting.push((child, child_copy));
            }
        }
        subtree
    }
}
