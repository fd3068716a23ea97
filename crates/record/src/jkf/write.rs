//! Writes normalised JKF, on one line.

use serde::Serialize;
use yomisuji_board::{Color, Handicap, Move, PieceKind, Position, Square};

use super::schema::{
    self, Cell, Clock, DROP, Entry, Foul, Game, Header, Initial, MOTIONS, Place, SIDES, State, Times,
};
use crate::closing::{Closing, Titles};
use crate::csa::codes::{piece_code, write_ending};
use crate::handicap;
use crate::node::{Node, NodeId, Step};
use crate::notation::spelling::Spelling;
use crate::record::Record;
use crate::time::Time;
use crate::walk::Totals;

/// An entry with its forks.
#[derive(Serialize)]
#[serde(transparent)]
struct Tree(Entry<Tree>);

pub(crate) fn write(record: &Record) -> String {
    let (totals, titles) = (Totals::new(record), Titles::of(record));
    let mut writer = Writer { record, totals, titles, position: record.start().clone() };
    // JavaScript keeps only the last of two equal keys.
    let headers = record.joined_headers().into_iter().filter(|header| header.0 != handicap::KEY);
    let header = Header(headers.map(|(key, text)| (key.to_owned(), text)).collect());
    let (remarks, initial) = (record.remarks.clone(), Some(initial(record.start())));
    let game = Game { header, remarks, initial, moves: writer.line(record.root()) };
    serde_json::to_string(&game).expect("JKF has only strings and numbers") + "\n"
}

fn initial(start: &Position) -> Initial {
    if let Some(preset) = Handicap::of(start).and_then(handicap::preset) {
        return Initial { preset: Some(preset.to_owned()), data: None };
    }
    let mut board: Box<[[Cell; 9]; 9]> = Box::default();
    for (square, cell) in Square::all().zip(board.as_flattened_mut()) {
        cell.color = start.piece_at(square).map(|piece| piece.color() as u8);
        cell.kind = start.piece_at(square).map(|piece| piece_code(piece.kind()).to_owned());
    }
    let held = |color, kind| (piece_code(kind).to_owned(), start.hand(color).count(kind).into());
    let hands = Color::ALL.map(|color| PieceKind::IN_HAND.map(|kind| held(color, kind)).into());
    let move_number = Some(start.move_number()).filter(|&number| number > 1);
    let data = Some(State { color: start.side_to_move() as u8, board, hands, move_number });
    Initial { preset: Some("OTHER".to_owned()), data }
}

struct Writer<'a> {
    record: &'a Record,
    totals: Totals,
    titles: Titles,
    position: Position,
}

impl Writer<'_> {
    /// The line from a node on. It recurses as deep as branches nest, which [`Record::MAX_BRANCH_DEPTH`] bounds.
    fn line(&mut self, first: NodeId) -> Vec<Tree> {
        let (record, number, mut entries) = (self.record, self.position.move_number(), Vec::new());
        for id in record.line_from(first) {
            let index = entries.len();
            self.add_entry(&mut entries, &record[id]);
            // A branch's own siblings are forks of the entry that they all replace.
            if let Some(parent) = record[id].parent.filter(|_| id != first) {
                for branch in record.children(parent).skip(1) {
                    let fork = self.line(branch);
                    entries[index].0.forks.push(fork);
                }
            }
            record[id].mv().map(|mv| self.position.make(mv));
        }
        (number..self.position.move_number()).for_each(|_| self.position.unmake());
        entries
    }

    /// It is never inlined, so that an entry takes no room in each frame of the recursion.
    #[inline(never)]
    fn add_entry(&self, entries: &mut Vec<Tree>, node: &Node) {
        let (comments, bookmarks) = (node.comments().to_vec(), node.bookmarks().to_vec());
        let mut entry = Entry { time: self.times(node, node.time), comments, bookmarks, ..Entry::default() };
        match &node.step {
            Step::Start => {}
            Step::Move(mv) => entry.mv = Some(self.describe(*mv)),
            Step::End(termination) => {
                let foul = |(mv, time)| Foul { mv: self.describe(mv), time: self.times(node, time) };
                entry.foul = termination.foul_move().map(foul);
                let (code, summary) = write_ending(&Closing::new(self.titles, termination, &self.position));
                (entry.special, entry.summary) = (Some(code.to_owned()), summary);
                entry.comments.splice(..0, termination.quoted_foul());
            }
        }
        entries.push(Tree(entry));
    }

    fn describe(&self, mv: Move) -> schema::Move {
        let spelling = Spelling::relative(&self.position, mv);
        let place = |square: Square| Place { x: square.file(), y: square.rank() };
        let is_drop = spelling.drop || mv.is_drop() && !self.position.is_legal(mv);
        let letters = [
            spelling.side.map(|side| SIDES[side as usize]),
            spelling.motion.map(|motion| MOTIONS[motion as usize]),
        ];
        let relative: String = letters.into_iter().flatten().chain(is_drop.then_some(DROP)).collect();
        schema::Move {
            color: Some(self.position.side_to_move() as u8),
            from: mv.from().map(place),
            to: Some(place(mv.to())),
            piece: piece_code(spelling.kind).to_owned(),
            same: spelling.same.then_some(true),
            promote: mv.is_promotion().then_some(true).or(spelling.promotes),
            capture: self.position.piece_at(mv.to()).map(|piece| piece_code(piece.kind()).to_owned()),
            relative: Some(relative).filter(|relative| !relative.is_empty()),
        }
    }

    fn times(&self, node: &Node, time: Time) -> Option<Times> {
        let (spent, total) = self.totals.seconds(node, time)?;
        let now = Clock { h: None, m: (spent / 60).into(), s: (spent % 60).into() };
        let total =
            Clock { h: Some((total / 3600).into()), m: (total / 60 % 60).into(), s: (total % 60).into() };
        Some(Times { now: Some(now), total: Some(total) })
    }
}
