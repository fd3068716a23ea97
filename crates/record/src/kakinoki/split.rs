//! Where one game ends and the next begins. These formats have no mark for it.

use std::collections::HashSet;

use yomisuji_board::Color;

use super::fields::is_time;
use super::header::is_handicap_key;
use super::kind::{Entry, Kind};
use super::token::{Token, tokens};
use crate::error::Result;
use crate::lines::{Lines, MAX_GAME_LINES};
use crate::record::side_of_key;

/// How many of the last lines of an oversized game are kept, to find the next game's first line among them.
const TAIL: usize = 4096;

/// Takes the lines of one game.
pub(super) fn next_game<'a>(lines: &mut Lines<'a>) -> Result<Vec<Entry<'a>>> {
    let (mut entries, mut progress) = (Vec::<Entry>::new(), Progress::default());
    // The index after the last line that is surely this game's.
    let mut settled = 0;
    while let Some(line) = lines.next() {
        let entry = Entry { line, kind: Kind::of(line.text) };
        let gap = entries.last().map(|last| line.number() - last.line.number());
        progress.measure(gap, entries.len());
        entries.push(entry);
        if progress.is_another_game(entry, entries.len() - 1) {
            let is_bare = !progress.has_body && progress.ranks == 0;
            let cut = match progress.section.filter(|_| is_bare) {
                Some(section) => section,
                None => boundary(&entries, settled, progress.has_body),
            };
            lines.put_back(entries[cut].line);
            entries.truncate(cut);
            break;
        }
        if progress.take(entry.kind, entries.len() - 1) {
            settled = entries.len();
        }
        if entries.len() > MAX_GAME_LINES + 2 * TAIL {
            let dropped = entries.drain(..entries.len() - TAIL).len();
            (settled, progress.section) = (settled.saturating_sub(dropped).max(1), None);
            progress.last_play = 0;
        }
    }
    lines.check_size().map(|()| entries)
}

/// What a game has shown so far.
#[derive(Default)]
struct Progress<'a> {
    ranks: usize,
    /// Whether it has a heading or moves.
    has_body: bool,
    /// Whether it has moves or an ending in any line.
    has_play: bool,
    /// The index of the last line of moves or of an ending.
    last_play: usize,
    /// Whether the line in hand, main or branch, has a move.
    has_moves: bool,
    /// Whether a summary or a header has come since the last move.
    is_closed: bool,
    /// Whether it has said that it has no moves.
    is_unplayed: bool,
    /// The players' names and the handicap, each of which a game has once, with the index of its line.
    singles: [Option<(&'a str, usize)>; 3],
    /// The least distance between two of its lines. Some pastes have a blank line after every line.
    spacing: Option<usize>,
    /// The index of the last line that has more blank lines before it than that.
    section: Option<usize>,
}

impl<'a> Progress<'a> {
    /// Takes note of the distance of the line at `index` from the line before it.
    fn measure(&mut self, gap: Option<usize>, index: usize) {
        let Some(gap) = gap else { return };
        // Two lines cannot show that all are spaced.
        if gap > self.spacing.unwrap_or(1) {
            self.section = Some(index);
        }
        self.spacing = Some(self.spacing.map_or(gap, |spacing| spacing.min(gap)));
    }

    fn is_another_game(&self, entry: Entry, at: usize) -> bool {
        match entry.kind {
            Kind::Moves(..) | Kind::Comment(_) | Kind::Bookmark(_) | Kind::Summary if self.is_unplayed => {
                false
            }
            _ if self.is_unplayed => true,
            Kind::Declaration | Kind::Rank => self.has_body || self.ranks == 9,
            Kind::Heading | Kind::NoMoves => self.has_body,
            Kind::Field(key, value) => self.is_repeated(key, value, at),
            Kind::Moves(Some(number), _) => self.has_moves && number == 1,
            Kind::Moves(None, text) => {
                let is_second_ending = || matches!(tokens(text).next(), Some(Ok(Token::Ending(_))));
                self.has_moves
                    && (self.is_closed && !is_second_ending() || entry.line.text.starts_with("初手"))
            }
            _ => false,
        }
    }

    /// Whether the header at index `at` gives again what a game has once, and so shows a game with no moves. A game may
    /// say any line twice, and its footer may name the players, so a blank line must lie between the two.
    fn is_repeated(&self, key: &str, value: &str, at: usize) -> bool {
        let Some(index) = single(key) else { return false };
        let (earlier, opens_section) = (self.singles[index], self.section == Some(at));
        let is_bare = !self.has_body && self.ranks == 0;
        if is_handicap_key(key) {
            return opens_section && (is_bare || self.has_play) && (earlier.is_some() || self.ranks > 0);
        }
        match earlier {
            Some((name, _)) if self.has_play => {
                self.section > Some(self.last_play) && is_other_name(name, value)
            }
            Some((_, index)) => is_bare && self.section > Some(index),
            None => false,
        }
    }

    /// Takes the line at an index, and returns whether it cannot be the start of another game's header.
    fn take(&mut self, kind: Kind<'a>, at: usize) -> bool {
        match kind {
            Kind::Rank => self.ranks += 1,
            Kind::Heading => self.has_body = true,
            Kind::NoMoves => (self.has_body, self.is_unplayed) = (true, true),
            Kind::Moves(..) | Kind::Pv(_) | Kind::Summary => {
                (self.has_body, self.has_play, self.has_moves) = (true, true, true);
                self.last_play = at;
                (self.is_closed, self.is_unplayed) = (kind == Kind::Summary, false);
            }
            Kind::ExactSummary(_) => return self.has_play,
            Kind::Branch(_) => self.has_moves = false,
            Kind::Field(key, value) => {
                self.is_closed = true;
                if let Some(index) = single(key) {
                    self.singles[index].get_or_insert((value, at));
                }
                return false;
            }
            _ => return false,
        }
        true
    }
}

/// Whether `value` names another player than `name`. A footer has the name with a rank, a time or a remark instead.
fn is_other_name(name: &str, value: &str) -> bool {
    let is_same =
        if name.is_empty() { value.is_empty() } else { value.contains(name) || name.contains(value) };
    !is_same && !is_time(value) && !value.contains(['。', '、'])
}

/// The place of a key in [`Progress::singles`].
fn single(key: &str) -> Option<usize> {
    side_of_key(key).map(Color::index).or(is_handicap_key(key).then_some(2))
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
    let is_name = |key: &str| side_of_key(key).is_some();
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
