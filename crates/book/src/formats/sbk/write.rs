//! Writing a ShogiGUI book. It keeps results and comments with states, so a move's go to the state after it.

use std::io::{self, Write};

use hashbrown::HashMap;
use prost::Message;
use yomisuji_board::Position;
use yomisuji_record::Notation;

use super::schema::{Analysis, Edge, File, STATES, State, flip_for, pack_move};
use super::{ENGINE, ENGINE_FOUND, MAX_LEN};
use crate::graph::notes::{Notes, merge_comments};
use crate::graph::{Entry, Id};
use crate::key::Key;
use crate::{BookFormat, BookGraph, Cause, Omission, Omissions, Results};

/// A state that is to be written.
#[derive(Default)]
struct Slot {
    /// Its position in the book. The end of a line has none.
    id: Option<Id>,
    /// Whether no earlier state leads to it, so that it must give its position.
    is_root: bool,
    /// The notes of the moves that lead to it.
    notes: Notes,
}

struct Layout<'a> {
    book: &'a BookGraph,
    slots: Vec<Slot>,
    places: HashMap<Key, usize>,
}

pub(crate) fn write(book: &BookGraph, out: &mut dyn Write) -> io::Result<Omissions> {
    let (layout, mut omissions) = (Layout::new(book), Omissions::default());
    let header =
        File { author: book.author.clone(), description: book.description.clone(), states: Vec::new() };
    let (mut bytes, mut len) = (header.encode_to_vec(), 0);
    for place in 0..layout.slots.len() {
        prost::encoding::message::encode(STATES, &layout.state(place, &mut omissions), &mut bytes);
        len += bytes.len() as u64;
        if len > MAX_LEN {
            return Err(io::Error::other(Cause::TooLarge(BookFormat::Sbk, MAX_LEN)));
        }
        out.write_all(&bytes)?;
        bytes.clear();
    }
    Ok(omissions)
}

impl<'a> Layout<'a> {
    fn new(book: &'a BookGraph) -> Layout<'a> {
        let mut layout = Layout { book, slots: Vec::new(), places: HashMap::new() };
        let (mut roots, start, mut done) = (Vec::from_iter(book.ids()), Key::of(&Position::startpos()), 0);
        roots.sort_by_key(|&id| (book.node(id).key != start, book.node(id).ply));
        for root in roots {
            if layout.place(book.node(root).key) == done {
                layout.slots[done].is_root = true;
            }
            while let Some(slot) = layout.slots.get(done) {
                if let Some(id) = slot.id {
                    layout.place_children(id);
                }
                done += 1;
            }
        }
        // The first state stands for the usual start, and a book needs one.
        if layout.slots.is_empty() {
            layout.place(start);
        }
        layout
    }

    fn place(&mut self, key: Key) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            self.slots.push(Slot { id: self.book.exact(key), ..Slot::default() });
            self.slots.len() - 1
        })
    }

    fn place_children(&mut self, id: Id) {
        let position = self.book.position(id);
        let key_after = Key::after(&position);
        for entry in self.book.entries(id).iter().filter(|entry| position.is_legal(entry.mv)) {
            let place = self.place(key_after(entry.mv));
            if let Some(notes) = self.book.notes.get(&(id, Some(entry.mv))) {
                let gathered = &mut self.slots[place].notes;
                gathered.results = gathered.results.plus(notes.results);
                merge_comments(&mut gathered.comment, &notes.comment);
            }
        }
    }

    fn state(&self, place: usize, omissions: &mut Omissions) -> State {
        let Slot { id, is_root, notes } = &self.slots[place];
        let mut state = State { id: place as i32, comment: notes.comment.clone(), ..State::default() };
        let mut results = notes.results;
        if let &Some(id) = id {
            let position =
                Position::from_packed(self.book.node(id).packed, 1).expect("a valid position was packed");
            if *is_root {
                state.sfen = position.to_sfen();
            }
            let own = self.book.notes.get(&(id, None)).cloned().unwrap_or_default();
            omissions.add(Omission::MoveComments, !notes.comment.is_empty());
            merge_comments(&mut state.comment, &own.comment);
            let leaving =
                self.book.entries(id).iter().filter_map(|entry| self.book.notes.get(&(id, Some(entry.mv))));
            let leaving = leaving.map(|notes| notes.results).fold(Results::default(), Results::plus);
            results = [own.results, results, leaving]
                .into_iter()
                .find(|results| results.games > 0)
                .unwrap_or(own.results);
            self.add_moves(&mut state, id, &position, omissions);
        }
        [state.games, state.black_wins, state.white_wins] =
            [results.games, results.black, results.white].map(|n| n.try_into().unwrap_or(i32::MAX));
        state
    }

    fn add_moves(&self, state: &mut State, id: Id, position: &Position, omissions: &mut Omissions) {
        let (key_after, stored) =
            (Key::after(position), self.book.analyses.get(&id).map_or(&[][..], Vec::as_slice));
        for &entry in self.book.entries(id) {
            if !position.is_legal(entry.mv) {
                omissions.add(Omission::IllegalMoves, true);
                continue;
            }
            let weight = i32::try_from(entry.count().unwrap_or(1));
            omissions.add(Omission::LargeNumbers, weight.is_err());
            omissions.add(Omission::Replies, entry.reply.is_some() && entry.score().is_none());
            state.moves.push(Edge {
                bits: pack_move(position, entry.mv),
                mark: self
                    .book
                    .notes
                    .get(&(id, Some(entry.mv)))
                    .and_then(|notes| notes.mark)
                    .map_or(0, |mark| mark as i32),
                weight: weight.unwrap_or(i32::MAX),
                next: self.places[&key_after(entry.mv)] as i32,
            });
            let source = stored.iter().find(|old| old.head(position).is_some_and(|(mv, _)| mv == entry.mv));
            let is_news =
                |new: &Analysis| source.is_none_or(|old| (old.score, old.depth) != (new.score, new.depth));
            state.analyses.extend(analysis_of(entry, position).filter(is_news));
        }
        state.analyses.extend_from_slice(stored);
    }
}

fn analysis_of(entry: Entry, position: &Position) -> Option<Analysis> {
    let (score, mut after) = (flip_for(position.side_to_move(), entry.score()?.into()), position.clone());
    after.make(entry.mv);
    let moves =
        Vec::from_iter([entry.mv].into_iter().chain(entry.reply.filter(|&reply| after.is_legal(reply))));
    let line = Notation::KifSquare.line(position, &moves);
    let engine = if entry.count().is_some() { ENGINE } else { ENGINE_FOUND }.to_owned();
    Some(Analysis { score, depth: entry.depth.into(), line, engine, ..Analysis::default() })
}
