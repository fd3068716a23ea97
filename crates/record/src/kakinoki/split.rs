//! Where one game ends and the next begins. These formats have no mark for it.

use std::collections::HashSet;

use yomisuji_board::Color;

use super::kind::{Entry, Kind};
use crate::error::Result;
use crate::lines::Lines;
use crate::record::PLAYER_KEYS;

/// Takes the lines of one game.
pub(super) fn next_game<'a>(lines: &mut Lines<'a>) -> Result<Vec<Entry<'a>>> {
    let (mut entries, mut progress) = (Vec::new(), Progress::default());
    // The index after the last line that is surely this game's.
    let mut settled = 0;
    while let Some(line) = lines.next_in_game()? {
        let entry = Entry { line, kind: Kind::of(line.text) };
        entries.push(entry);
        if progress.is_another_game(entry) {
            let cut = boundary(&entries, settled, progress.has_body);
            lines.put_back(entries[cut].line);
            entries.truncate(cut);
            break;
        }
        if progress.take(entry.kind) {
            settled = entries.len();
        }
    }
    Ok(entries)
}

/// What a game has shown so far.
#[derive(Default)]
struct Progress {
    ranks: usize,
    /// Whether it has a heading or moves.
    has_body: bool,
    /// Whether the line in hand, main or branch, has a move.
    has_moves: bool,
    /// Whether a summary or a header has come since the last move.
    is_closed: bool,
}

impl Progress {
    fn is_another_game(&self, entry: Entry) -> bool {
        match entry.kind {
            Kind::Declaration | Kind::Rank => self.has_body || self.ranks == 9,
            Kind::Heading => self.has_body,
            Kind::Moves(Some(number), _) => self.has_moves && number == 1,
            Kind::Moves(None, _) => self.has_moves && (self.is_closed || entry.line.text.starts_with("初手")),
            _ => false,
        }
    }

    /// Returns whether the line cannot be the start of another game's header.
    fn take(&mut self, kind: Kind) -> bool {
        match kind {
            Kind::Rank => self.ranks += 1,
            Kind::Heading => self.has_body = true,
            Kind::Moves(..) | Kind::Pv(_) => {
                (self.has_body, self.has_moves, self.is_closed) = (true, true, false)
            }
            Kind::Summary => (self.has_body, self.has_moves, self.is_closed) = (true, true, true),
            Kind::Branch(_) => self.has_moves = false,
            _ => {
                self.is_closed |= matches!(kind, Kind::Field(..));
                return false;
            }
        }
        true
    }
}

/// The index of the second game's first line. The last entry is surely that game's, and those before `settled`
/// are not. Between them lie the first game's footer and the second's header.
fn boundary(entries: &[Entry], settled: usize, has_body: bool) -> usize {
    let gap = |index: usize| entries[index].line.number() - entries[index.saturating_sub(1)].line.number();
    let last = entries.len() - 1;
    let (mut keys, mut has_hand) = (HashSet::new(), [false; 2]);
    for entry in &entries[..settled] {
        match entry.kind {
            Kind::Field(key, _) => drop(keys.insert(key)),
            Kind::Hand(Some(owner), _) => has_hand[owner.color(Color::Black).index()] = true,
            _ => {}
        }
    }
    let is_name = |key: &str| PLAYER_KEYS.as_flattened().contains(&key);
    let mut is_footer = |index: usize| {
        let is_close = !has_body && gap(index) <= gap(settled - 1);
        match entries[index].kind {
            Kind::Comment(_) | Kind::Bookmark(_) => true,
            Kind::Frame => !has_body && index == settled,
            Kind::Turn(_) | Kind::MoveCount(_) => is_close,
            Kind::Field(key, _) => is_close && is_name(key) && !keys.contains(key),
            Kind::Hand(owner, _) if !has_body => {
                let color = owner.map_or(Color::Black, |owner| owner.color(Color::Black));
                let tops_a_board = matches!(entries[index + 1].kind, Kind::Frame | Kind::Rank)
                    && gap(index + 1) <= gap(index);
                !std::mem::replace(&mut has_hand[color.index()], true)
                    && (color == Color::Black || !tops_a_board)
            }
            _ => false,
        }
    };
    let earliest = (settled..last).find(|&index| !is_footer(index)).unwrap_or(last);
    let is_header = |&index: &usize| match entries[index].kind {
        Kind::Hand(..) | Kind::Frame | Kind::Turn(_) => true,
        Kind::Field(key, _) => is_name(key) || keys.contains(key),
        _ => false,
    };
    let latest = (earliest..last).find(is_header).unwrap_or(last);
    // In between, the first of the widest gaps.
    (earliest..=latest).rev().max_by_key(|&index| gap(index)).unwrap_or(last)
}
