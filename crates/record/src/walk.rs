//! What writers need at each node: the position, and the mover's total time.

use yomisuji_board::Position;

use crate::node::{Node, NodeId};
use crate::record::Record;
use crate::time::Time;

/// Visits nodes, each after its parent's line has reached it, with the position before each.
pub(crate) fn walk(
    record: &Record,
    ids: impl Iterator<Item = NodeId>,
    mut visit: impl FnMut(NodeId, &Position),
) {
    let (mut position, mut ply) = (record.start().clone(), 0);
    for id in ids {
        let node = &record[id];
        (node.parent.map_or(0, |parent| record[parent].ply())..ply).for_each(|_| position.unmake());
        visit(id, &position);
        node.mv().map(|mv| position.make(mv));
        ply = node.ply();
    }
}

/// Each mover's total time at each node, in milliseconds.
pub(crate) struct Totals(Vec<[u32; 2]>);

impl Totals {
    pub(crate) fn new(record: &Record) -> Totals {
        // For each node: the total of the side that is to move there, and of the side that moved.
        let mut totals: Vec<[u32; 2]> = Vec::with_capacity(record.nodes.len());
        for node in &record.nodes {
            let [mover, other] = node.parent.map_or([0, 0], |parent| totals[parent.index()]);
            totals.push([other, add(mover, node.time)]);
        }
        Totals(totals)
    }

    /// The seconds spent and the total seconds, of a node or of the foul that it holds.
    pub(crate) fn seconds(&self, node: &Node, time: Time) -> Option<(u32, u32)> {
        let before = self.0[node.parent?.index()][0];
        Some((time.spent? / 1000, add(before, time) / 1000))
    }
}

fn add(before: u32, time: Time) -> u32 {
    time.total.unwrap_or(before.saturating_add(time.spent.unwrap_or(0)))
}
