//! Reading and writing all of a text book. As in ShogiHome, a comment belongs to the position or the move above it.

use std::io::{self, Write};

use yomisuji_board::Position;

use super::fields::{self, Fields};
use super::lines::{self, HEADER, Lines, MAX_LINE, POSITION};
use crate::formats::storage::Storage;
use crate::graph::notes::{Place, add_line};
use crate::graph::{Entry, Id};
use crate::{BookGraph, Cause, Omission, Omissions, Reading};

/// The comment that gives the number of positions.
const COUNT: &str = " NOE:";
/// The start of a line of the preamble that names an author.
const AUTHOR: &str = " author: ";

/// What the next comment belongs to.
#[derive(Clone, Copy)]
enum Subject {
    Book,
    Place(Place),
    InvalidPosition,
}

pub(crate) fn read(storage: Storage, reading: &mut Reading) -> Result<(), Cause> {
    let mut lines = Lines::new(storage);
    lines.check_start()?;
    lines.seek(0)?;
    let mut reader = Reader { reading, subject: Subject::Book, last_sfen: String::new() };
    while let Some(line) = lines.next_line()? {
        if let Some(sfen) = line.strip_prefix(POSITION) {
            reader.position(sfen);
        } else if let (Some(fields), Subject::Place((id, _))) = (Fields::parse(&line), reader.subject) {
            reader.mv(id, &fields);
        } else if matches!(reader.subject, Subject::Place(_)) && fields::looks_like_a_move(&line) {
            reader.reading.omissions.add(Omission::GarbledFields, true);
        } else if !line.starts_with(HEADER) {
            reader.comment(&line);
        }
    }
    Ok(())
}

struct Reader<'a> {
    reading: &'a mut Reading,
    subject: Subject,
    last_sfen: String,
}

impl Reader<'_> {
    fn position(&mut self, sfen: &str) {
        let Reading { book, omissions, misplaced, .. } = self.reading;
        let position = Position::from_sfen(sfen).or_else(|_| Position::from_sfen(&lines::key_of(sfen)));
        let next = book.ids().end;
        let Some(id) = position.ok().and_then(|position| book.add(&position)) else {
            omissions.add(Omission::InvalidPositions, true);
            self.subject = Subject::InvalidPosition;
            return;
        };
        self.subject = Subject::Place((id, None));
        let is_in_order = id == next && sfen > self.last_sfen.as_str();
        *misplaced += usize::from(!is_in_order);
        // The order of two positions with the same board depends on how their hands are spelled.
        let is_same_board = sfen.split(' ').next() == self.last_sfen.split(' ').next();
        let follows = |id: Id| book.position(id).to_sfen() > book.position(id - 1).to_sfen();
        if is_in_order && book.sorted == id && (!is_same_board || follows(id)) {
            book.sorted += 1;
        }
        sfen.clone_into(&mut self.last_sfen);
    }

    /// As in YaneuraOu, a repeated move replaces the earlier one and takes its count.
    fn mv(&mut self, id: Id, fields: &Fields) {
        let &Fields { mv, reply, score, depth, count, is_garbled, comment } = fields;
        self.reading.omissions.add(Omission::GarbledFields, is_garbled);
        let entry = self.reading.book.entry(id, mv);
        let count = entry.count().into_iter().chain(count).reduce(u64::saturating_add);
        *entry = Entry::new(mv, reply, score, depth, count);
        let kept = (entry.score().map(i32::from), entry.depth.into(), entry.count());
        self.reading.omissions.add(Omission::LargeNumbers, kept != (score, depth, count));
        self.subject = Subject::Place((id, Some(mv)));
        self.comment(comment);
    }

    /// Any line that is neither a position nor a move is kept as a comment.
    fn comment(&mut self, line: &str) {
        let text = line.strip_prefix('#').or(line.strip_prefix("//")).unwrap_or(line);
        let book = &mut self.reading.book;
        match self.subject {
            _ if line.is_empty() || text.starts_with(COUNT) => {}
            Subject::InvalidPosition => {}
            Subject::Book => match text.strip_prefix(AUTHOR) {
                Some(author) => add_line(&mut book.author, author),
                None => add_line(&mut book.description, text),
            },
            Subject::Place(place) => {
                let notes = book.notes.entry(place).or_default();
                match fields::parse_data(text) {
                    Some(data) => (notes.results, notes.mark) = (notes.results.plus(data.results), data.mark),
                    None => add_line(&mut notes.comment, text),
                }
            }
        }
    }
}

/// Writes the positions in the order of their SFEN, which YaneuraOu needs to search the file in place.
pub(crate) fn write(book: &BookGraph, out: &mut dyn Write) -> io::Result<Omissions> {
    let mut block = format!("{HEADER}2016 1.00\n#{COUNT}{}\n", book.positions()).into_bytes();
    write_comment(AUTHOR, &book.author, &mut block)?;
    write_comment("", &book.description, &mut block)?;
    out.write_all(&block)?;

    let with_sfen = |id: Id| (book.position(id).to_sfen().into_boxed_str(), id);
    let mut added = Vec::from_iter((book.sorted..book.ids().end).map(with_sfen));
    added.sort_unstable();
    for (sfen, id) in itertools::merge((0..book.sorted).map(with_sfen), added) {
        block.clear();
        [POSITION, &sfen, "\n"].iter().for_each(|part| block.extend(part.as_bytes()));
        write_notes(book, (id, None), &mut block)?;
        for &entry in book.entries(id) {
            fields::write_entry(entry, &mut block)?;
            write_notes(book, (id, Some(entry.mv)), &mut block)?;
        }
        out.write_all(&block)?;
    }
    let mut omissions = Omissions::default();
    omissions.add(Omission::Analyses, book.analyses.values().map(Vec::len).sum::<usize>());
    Ok(omissions)
}

fn write_notes(book: &BookGraph, place: Place, out: &mut Vec<u8>) -> io::Result<()> {
    let Some(notes) = book.notes.get(&place) else { return Ok(()) };
    write_comment("", &notes.comment, out)?;
    fields::write_data(notes, out)
}

fn write_comment(prefix: &str, comment: &str, out: &mut Vec<u8>) -> io::Result<()> {
    for mut line in comment.lines().flat_map(|line| line.split('\r')) {
        loop {
            let (part, rest) = line.split_at(line.floor_char_boundary(MAX_LINE / 2));
            // A space keeps a user's text from being read as anything else.
            let is_reserved = fields::parse_data(part).is_some()
                || [COUNT, AUTHOR, &HEADER[1..]].iter().any(|start| part.starts_with(start));
            writeln!(out, "#{prefix}{}{part}", if is_reserved { " " } else { "" })?;
            if rest.is_empty() {
                break;
            }
            line = rest;
        }
    }
    Ok(())
}
