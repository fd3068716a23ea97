//! One place in a game's tree.

use std::num::NonZeroU32;
use std::time::Duration;

use yomisuji_board::Move;

use crate::termination::Termination;
use crate::time::Time;

/// The index of a [`Node`] in one [`Record`](crate::Record). It names the same node after any edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub(crate) const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    pub(crate) fn new(index: usize) -> NodeId {
        NodeId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What leads to a node.
#[derive(Clone, Debug, Default)]
pub(crate) enum Step {
    #[default]
    Start,
    Move(Move),
    End(Box<Termination>),
}

/// The starting position, a move, or the end of a line, with what the record says about it.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub(crate) step: Step,
    pub(crate) parent: Option<NodeId>,
    pub(crate) first_child: Option<NodeId>,
    pub(crate) last_child: Option<NodeId>,
    pub(crate) next_sibling: Option<NodeId>,
    pub(crate) ply: u16,
    /// How many branches the path from the root to this node enters.
    pub(crate) branch_depth: u16,
    pub(crate) time: Time,
    pub(crate) comments: Vec<String>,
    pub(crate) bookmarks: Vec<String>,
}

impl Node {
    /// The legal move that leads here. The root and the end of a line have none.
    pub fn mv(&self) -> Option<Move> {
        match self.step {
            Step::Move(mv) => Some(mv),
            _ => None,
        }
    }

    /// How the line ended, if this node is its end.
    pub fn termination(&self) -> Option<&Termination> {
        match &self.step {
            Step::End(termination) => Some(termination),
            _ => None,
        }
    }

    /// The node before this one. The root has none.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The number of moves from the root to here.
    pub fn ply(&self) -> usize {
        usize::from(self.ply)
    }

    /// The time spent on this move, or on the turn in which the line ended.
    pub fn time(&self) -> Option<Duration> {
        self.time.spent.map(|millis| Duration::from_millis(millis.into()))
    }

    /// Sets the time spent, to the millisecond.
    pub fn set_time(&mut self, spent: Option<Duration>) {
        let spent = spent.map(|spent| u32::try_from(spent.as_millis()).unwrap_or(u32::MAX));
        self.time = Time { spent, total: None };
    }

    /// The lines of the comment, without KIF's leading `*`.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// Adds each line of `text` to the comment.
    pub fn add_comment(&mut self, text: &str) {
        self.comments.extend(text.replace("\r\n", "\n").split(['\n', '\r']).map(str::to_owned));
    }

    /// Keeps only the lines of the comment that `keep` accepts. It is called once for each line, in order.
    pub fn retain_comments(&mut self, mut keep: impl FnMut(&str) -> bool) {
        self.comments.retain(|line| keep(line));
    }

    /// The names of the bookmarks (しおり) here.
    pub fn bookmarks(&self) -> &[String] {
        &self.bookmarks
    }

    /// Adds a bookmark.
    pub fn add_bookmark(&mut self, name: &str) {
        self.bookmarks.push(one_line(name));
    }
}

/// The text with nothing in it that could end its line in a file.
pub(crate) fn one_line(text: &str) -> String {
    text.replace("\r\n", " ").replace(['\n', '\r'], " ")
}
