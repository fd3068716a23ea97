//! A game as a tree of moves.

use std::collections::HashMap;
use std::iter::successors;
use std::ops::{Index, IndexMut};

use yomisuji_board::{Color, Handicap, Move, Position, Setup};

use crate::error::{Error, Fault, Result};
use crate::node::{Node, NodeId, Step, one_line};
use crate::termination::{Foul, Termination};

/// The keys of each side's name: in an even game, and in a handicap game.
pub(crate) const PLAYER_KEYS: [[&str; 2]; 2] = [["先手", "下手"], ["後手", "上手"]];

/// The key of the header that holds free text.
pub(crate) const NOTE_KEY: &str = "備考";

/// The side whose name a header with this key gives.
pub(crate) fn side_of_key(key: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|color| PLAYER_KEYS[color.index()].contains(&key))
}

/// A game or a problem: headers, a starting position, and a tree of legal moves.
///
/// The first child of each node continues its line, and the others are branches (変化). The line of first
/// children from the root is the main line. A line may close with a node that holds a [`Termination`].
/// Index a record by a [`NodeId`] to read or change that [`Node`]; an id of another record may panic.
#[derive(Clone, Debug)]
pub struct Record {
    start: Position,
    /// A parent comes before its children.
    pub(crate) nodes: Vec<Node>,
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) remarks: Vec<String>,
    pub(crate) warnings: Vec<Error>,
    /// Whether the record was read from KIF. Such a game is written back without a `手合割：平手` that it lacked.
    pub(crate) is_from_kif: bool,
}

impl Record {
    /// The most moves that one line of play may have.
    pub const MAX_PLIES: usize = Position::MAX_MOVES;
    /// The most moves in all the lines together.
    pub const MAX_NODES: usize = 1_000_000;
    /// How deeply branches may be nested.
    pub const MAX_BRANCH_DEPTH: usize = 256;

    /// A record with no moves, which starts from `start` at its move number, without its earlier moves.
    pub fn new(start: &Position) -> Record {
        let has_past = start.last_move().is_some();
        let fresh = has_past.then(|| Setup::from(start).composed_position().ok()).flatten();
        Record::starting_at(fresh.unwrap_or_else(|| start.clone()))
    }

    pub(crate) fn starting_at(start: Position) -> Record {
        let (nodes, headers) = (vec![Node::default()], Vec::new());
        Record { start, nodes, headers, remarks: Vec::new(), warnings: Vec::new(), is_from_kif: false }
    }

    /// A record whose main line is the moves that led to `end`.
    ///
    /// # Errors
    /// If the moves are too many, or include a pass.
    pub fn from_game(end: &Position) -> Result<Record> {
        let mut record = Record::starting_at(end.initial());
        record.add_line(NodeId::ROOT, &end.moves().collect::<Vec<_>>())?;
        Ok(record)
    }

    /// The starting position. Its [`move_number`](Position::move_number) is that of the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The faults that did not stop the reading, each with its place in the text. They are bytes that are not text, times that
    /// cannot be read, second endings, and branches with an illegal or unreadable move.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The keys and values of the header, in order. The keys are KIF's in every format: `棋戦`, `開始日時`, `作者`.
    /// A key may be repeated, and each line of a value that has several is a header of its own.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.headers.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The value of a header, unless it is missing or blank.
    pub fn header(&self, key: &str) -> Option<&str> {
        self.headers().find(|header| header.0 == key && !header.1.is_empty()).map(|header| header.1)
    }

    /// Changes the value of a header, or adds it. Line breaks become spaces.
    pub fn set_header(&mut self, key: &str, value: &str) {
        let (key, value) = (one_line(key.trim()), one_line(value.trim()));
        match self.headers.iter_mut().find(|header| header.0 == key) {
            Some(header) => header.1 = value,
            None => self.headers.push((key, value)),
        }
    }

    /// Adds a header, even if its key is there already. Each line of the value becomes a header of its own, since
    /// KIF can say it in no other way.
    pub(crate) fn add_header(&mut self, key: &str, value: &str) {
        let (key, value) = (one_line(key.trim()), value.trim().replace("\r\n", "\n"));
        self.headers.extend(value.split(['\n', '\r']).map(|line| (key.clone(), line.trim().to_owned())));
    }

    /// Each key once, in order, with its values as the lines of one text.
    pub(crate) fn joined_headers(&self) -> Vec<(&str, String)> {
        let (mut joined, mut places) = (Vec::<(&str, String)>::new(), HashMap::new());
        for (key, value) in self.headers() {
            let place = *places.entry(key).or_insert(joined.len());
            match joined.get_mut(place) {
                Some((_, text)) => text.extend(["\n", value]),
                None => joined.push((key, value.to_owned())),
            }
        }
        joined
    }

    /// A player's name.
    pub fn player(&self, color: Color) -> Option<&str> {
        PLAYER_KEYS[color.index()].iter().find_map(|key| self.header(key))
    }

    /// Names a player, as 下手 or 上手 in a handicap game.
    pub fn set_player(&mut self, color: Color, name: &str) {
        let keys = PLAYER_KEYS[color.index()];
        let present = keys.into_iter().find(|key| self.header(key).is_some());
        self.set_header(present.unwrap_or(keys[usize::from(self.starts_with_handicap())]), name);
    }

    pub(crate) fn starts_with_handicap(&self) -> bool {
        Handicap::of(self.start()).is_some_and(|handicap| handicap != Handicap::Even)
    }

    /// The lines that are about the file and not the game: KIF's `#` lines, and titles above the header.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// The node of the starting position.
    pub fn root(&self) -> NodeId {
        NodeId::ROOT
    }

    /// The children of a node: the continuation of its line, and then the branches.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self[id].first_child, |&child| self[child].next_sibling)
    }

    /// A node, and the rest of its line.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self[id].first_child)
    }

    /// The root, each move of the main line, and its end if it has one.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_from(NodeId::ROOT)
    }

    /// Every node, in the order of a KIF file: a line, and then its branches from the last to the first.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![NodeId::ROOT];
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            waiting.extend([self[id].next_sibling, self[id].first_child].into_iter().flatten());
            Some(id)
        })
    }

    /// The moves of the main line.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.main_line().filter_map(|id| self[id].mv())
    }

    /// The number of moves in the main line.
    pub fn plies(&self) -> usize {
        self.moves().count()
    }

    /// The node after `ply` moves of the main line, or after all of them if there are fewer.
    pub fn node_at(&self, ply: usize) -> NodeId {
        self.main_line().filter(|&id| self[id].mv().is_some()).take(ply).last().unwrap_or(NodeId::ROOT)
    }

    /// The position after `ply` moves of the main line, so 0 gives the start. If there are fewer
    /// [`plies`](Self::plies), it gives the last position.
    pub fn position(&self, ply: usize) -> Position {
        self.position_at(self.node_at(ply))
    }

    /// The position after the last legal move of the main line.
    pub fn last_position(&self) -> Position {
        self.position(usize::MAX)
    }

    /// The position at any node, with the moves that led to it.
    pub fn position_at(&self, id: NodeId) -> Position {
        let way_back = successors(Some(id), |&id| self[id].parent);
        let moves: Vec<Move> = way_back.filter_map(|id| self[id].mv()).collect();
        let mut position = self.start.clone();
        for &mv in moves.iter().rev() {
            position.make(mv);
        }
        position
    }

    /// How the main line ended.
    pub fn termination(&self) -> Option<&Termination> {
        self[self.main_line().last()?].termination()
    }

    /// The illegal move that follows the main line, if there is one.
    pub fn foul(&self) -> Option<&Foul> {
        self.termination()?.foul()
    }

    /// Adds moves after a node, and returns the node of the last. Moves that are there already are followed, not
    /// doubled. The first new one continues its line if nothing does yet, and otherwise becomes the last branch.
    ///
    /// # Errors
    /// If a move is illegal or follows an end, or a limit is passed. The record is then unchanged.
    pub fn add_line(&mut self, parent: NodeId, moves: &[Move]) -> Result<NodeId> {
        let mut position = self.position_at(parent);
        for &mv in moves {
            let number = position.move_number();
            let illegal = |cause| Fault::IllegalMove { number, text: mv.to_string(), cause: Some(cause) };
            position.play(mv).map_err(illegal)?;
        }
        let (mut id, mut rest) = (parent, moves);
        while let Some((&mv, after)) = rest.split_first()
            && let Some(child) = self.children(id).find(|&child| self[child].mv() == Some(mv))
        {
            (id, rest) = (child, after);
        }
        self.check_room(id, rest.len())?;
        rest.iter().try_fold(id, |id, &mv| self.push(id, Step::Move(mv)))
    }

    /// Ends a line after a node. Like a move, the end is a branch if something follows that node already.
    ///
    /// # Errors
    /// If the node is itself an end, or a limit is passed.
    pub fn add_termination(&mut self, parent: NodeId, termination: Termination) -> Result<NodeId> {
        // A foul and a summary belong to the position where they were read.
        self.push(parent, Step::End(Box::new(Termination::new(termination.reason, termination.winner))))
    }

    /// Takes a node out of the tree, with all that follows it. If it continued a line, the first branch there
    /// takes its place. The root stays.
    pub fn remove(&mut self, id: NodeId) {
        let Some(parent) = self[id].parent else { return };
        let kept: Vec<NodeId> = self.children(parent).filter(|&child| child != id).collect();
        self.set_children(parent, &kept);
    }

    /// Makes the path to a node a part of the main line, which then goes on as that node's line does. Each line that
    /// it displaces becomes the first branch there.
    ///
    /// ```
    /// let mut record: yomisuji_record::Record = "▲７六歩 △３四歩".parse()?;
    /// let other = record.add_line(record.node_at(1), &["8c8d".parse().unwrap()])?;
    /// record.promote(other)?;
    /// assert_eq!(record.last_position().to_usi(), "startpos moves 7g7f 8c8d");
    /// assert_eq!(record.children(record.node_at(1)).count(), 2);
    /// # Ok::<(), yomisuji_record::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a displaced line would pass [`MAX_BRANCH_DEPTH`](Self::MAX_BRANCH_DEPTH). The record is then unchanged.
    pub fn promote(&mut self, mut id: NodeId) -> Result<()> {
        let mut promoted = self.clone();
        while let Some(parent) = self[id].parent {
            let mut children: Vec<NodeId> = self.children(parent).collect();
            children.sort_by_key(|&child| child != id);
            promoted.set_children(parent, &children);
            id = parent;
        }
        for id in promoted.nodes().collect::<Vec<_>>() {
            let Some(parent) = promoted[id].parent else { continue };
            let depth = promoted[parent].branch_depth + u16::from(promoted[parent].first_child != Some(id));
            check_branch_depth(depth.into())?;
            promoted[id].branch_depth = depth;
        }
        *self = promoted;
        Ok(())
    }

    fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        self[parent].first_child = children.first().copied();
        self[parent].last_child = children.last().copied();
        for (index, &child) in children.iter().enumerate() {
            self[child].next_sibling = children.get(index + 1).copied();
        }
    }

    /// Adds a node as the last child. A move must be legal there.
    pub(crate) fn push(&mut self, parent: NodeId, step: Step) -> Result<NodeId> {
        let moves = u16::from(matches!(step, Step::Move(_)));
        self.check_room(parent, moves.into())?;
        let (id, elder) = (NodeId::new(self.nodes.len()), self[parent].last_child);
        let branch_depth = self[parent].branch_depth + u16::from(elder.is_some());
        check_branch_depth(branch_depth.into())?;
        if self[parent].termination().is_some() {
            return Err(Fault::MoveAfterEnd.into());
        }
        let ply = self[parent].ply + moves;
        self.nodes.push(Node { step, parent: Some(parent), ply, branch_depth, ..Node::default() });
        match elder {
            Some(elder) => self[elder].next_sibling = Some(id),
            None => self[parent].first_child = Some(id),
        }
        self[parent].last_child = Some(id);
        Ok(id)
    }

    fn check_room(&self, parent: NodeId, moves: usize) -> Result<()> {
        if self[parent].ply() + moves > Record::MAX_PLIES {
            Err(Fault::TooManyPlies(Record::MAX_PLIES).into())
        } else if self.nodes.len() + moves > Record::MAX_NODES + 1 {
            Err(Fault::TooManyNodes(Record::MAX_NODES).into())
        } else {
            Ok(())
        }
    }
}

pub(crate) fn check_branch_depth(depth: usize) -> Result<()> {
    let limit = Record::MAX_BRANCH_DEPTH;
    if depth > limit { Err(Fault::BranchesTooDeep(limit).into()) } else { Ok(()) }
}

/// An even game with no moves.
impl Default for Record {
    fn default() -> Record {
        Record::starting_at(Position::startpos())
    }
}

impl Index<NodeId> for Record {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Record {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}
