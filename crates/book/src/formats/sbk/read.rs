//! Reading a ShogiGUI book, breadth first so that each position gets its lowest move number.

use std::collections::VecDeque;

use prost::Message;
use yomisuji_board::Position;

use super::schema::{File, Outline, State, flip_for, unpack_move};
use super::{ENGINE, ENGINE_FOUND, MAX_LEN};
use crate::formats::storage::Storage;
use crate::graph::notes::{Place, merge_comments};
use crate::graph::{Entry, Id};
use crate::{BookFormat, Cause, Damage, Mark, Omission, Reading, Results};

const FORMAT: BookFormat = BookFormat::Sbk;
/// No state with all its required fields is shorter, in bytes.
const MIN_STATE_LEN: usize = 12;

pub(crate) fn read(storage: Storage, reading: &mut Reading) -> Result<(), Cause> {
    let File { author, description, states } = decode(&storage.all(FORMAT, MAX_LEN)?)?;
    (reading.book.author, reading.book.description) = (author, description);
    let mut reader =
        Reader { reading, states: &states, is_reached: vec![false; states.len()], queue: VecDeque::new() };
    for (place, state) in states.iter().enumerate() {
        let root = match state.sfen.as_str() {
            _ if reader.is_reached[place] => None,
            "" => (place == 0).then(Position::startpos),
            sfen => Position::from_usi(sfen).ok(),
        };
        if let Some(root) = root {
            reader.reach(place, &root, None);
        }
        while let Some((place, id)) = reader.queue.pop_front() {
            reader.add_moves(&states[place], id);
            reader.add_analyses(&states[place], id);
        }
    }
    let lost = states
        .iter()
        .zip(&reader.is_reached)
        .filter(|(state, is_reached)| !**is_reached && !state.moves.is_empty());
    reader.reading.omissions.add(Omission::Unreachable, lost.count());
    Ok(())
}

fn decode(bytes: &[u8]) -> Result<File, Cause> {
    let undecodable = |_| Cause::Malformed(FORMAT, Damage::Undecodable);
    let count = Outline::decode(bytes).map_err(undecodable)?.states.len();
    if count == 0 || count > bytes.len() / MIN_STATE_LEN {
        return Err(Cause::Malformed(FORMAT, Damage::NoPositions));
    }
    File::decode(bytes).map_err(undecodable)
}

struct Reader<'a> {
    reading: &'a mut Reading,
    states: &'a [State],
    is_reached: Vec<bool>,
    /// The states whose moves are still to be added, with their positions.
    queue: VecDeque<(usize, Id)>,
}

impl Reader<'_> {
    /// Adds a state, which the move `via` leads to. One that ends a line is no position of the book, so that move gets its notes.
    fn reach(&mut self, place: usize, position: &Position, via: Option<Place>) {
        let (state, book) = (&self.states[place], &mut self.reading.book);
        let [games, black, white] =
            [state.games, state.black_wins, state.white_wins].map(|n| n.max(0).cast_unsigned());
        let results = Results { games, black, white };
        let has_notes = results != Results::default() || !state.comment.is_empty();
        let is_end = state.moves.is_empty() && state.analyses.is_empty();
        let owner = match via {
            Some(via) if is_end => via,
            None if is_end && !has_notes => return,
            _ => {
                let Some(id) = book.add(position) else { return };
                self.queue.push_back((place, id));
                (id, None)
            }
        };
        self.is_reached[place] = true;
        if has_notes {
            let notes = book.notes.entry(owner).or_default();
            notes.results = notes.results.plus(results);
            merge_comments(&mut notes.comment, &state.comment);
        }
    }

    fn add_moves(&mut self, state: &State, id: Id) {
        let mut position = self.reading.book.position(id);
        for edge in &state.moves {
            let Some(mv) = unpack_move(edge.bits).filter(|&mv| position.play(mv).is_ok()) else {
                self.reading.omissions.add(Omission::IllegalMoves, true);
                continue;
            };
            let book = &mut self.reading.book;
            book.entry(id, mv).set_count(Some(edge.weight.max(0) as u64));
            if let Some(mark) = Mark::from_repr(edge.mark as usize) {
                book.notes.entry((id, Some(mv))).or_default().mark = Some(mark);
            }
            if self.is_reached.get(edge.next as usize) == Some(&false) {
                self.reach(edge.next as usize, &position, Some((id, Some(mv))));
            }
            position.unmake();
        }
    }

    /// A move takes its score from the first analysis that starts with it.
    fn add_analyses(&mut self, state: &State, id: Id) {
        let book = &mut self.reading.book;
        for analysis in &state.analyses {
            let position = book.position(id);
            if let Some((mv, reply)) = analysis.head(&position)
                && let Some(entry) =
                    book.entries_mut(id).iter_mut().find(|entry| entry.mv == mv && entry.score().is_none())
            {
                let score = flip_for(position.side_to_move(), analysis.score);
                let count = entry.count().filter(|&count| count != 1 || analysis.engine != ENGINE_FOUND);
                *entry = Entry::new(mv, reply, Some(score), analysis.depth.max(0).cast_unsigned(), count);
            }
            if ![ENGINE, ENGINE_FOUND].contains(&analysis.engine.as_str()) {
                book.analyses.entry(id).or_default().push(analysis.clone());
            }
        }
    }
}
