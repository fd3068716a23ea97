//! CSA, rewritten as KIF.

use anyhow::Result;
use rsshogi::records::parse_csa_str;
use yomisuji_board::{Color, PieceKind, Position};

use super::library::{self, Fault};
use super::{Line, Record, excerpt, kif};

/// In a hand: every piece that has not been placed.
const ALL_THE_REST: &str = "00AL";
/// One piece of each kind in a hand, in the order of [`PieceKind::IN_HAND`].
const IN_HAND: [&str; 7] = ["00FU", "00KY", "00KE", "00GI", "00KI", "00KA", "00HI"];

pub(super) fn recognizes(lines: &[Line]) -> bool {
    lines.iter().map(|line| line.text.trim()).any(|text| {
        matches!(text, "PI" | "V2" | "V2.1" | "V2.2" | "V3.0")
            || ["N+", "P1", "P+", "P-", "PI1", "PI2", "PI8", "PI9", "PI,"]
                .iter()
                .any(|start| text.starts_with(start) && !text.contains('：'))
            || is_move(text.split(',').next().unwrap_or(text))
    })
}

fn is_move(text: &str) -> bool {
    let [b'+' | b'-', squares @ .., first, second] = text.as_bytes() else { return false };
    squares.len() == 4
        && squares.iter().all(u8::is_ascii_digit)
        && [first, second].iter().all(|c| c.is_ascii_uppercase())
}

/// Commas separate statements, except in free text.
fn statements(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let mut rest = Some(line.text.trim());
    let next = move || {
        let text = rest.take()?;
        let split = text.split_once(',').filter(|_| !text.starts_with(['\'', 'N', '$']));
        rest = split.map(|(_, rest)| rest.trim_start());
        Some(Line { text: split.map_or(text, |(first, _)| first.trim_end()), ..line })
    };
    std::iter::from_fn(next).filter(|statement| !statement.text.is_empty())
}

pub(super) fn read(lines: &[Line]) -> Result<Record> {
    let mut statements = lines.iter().copied().flat_map(statements).peekable();
    let in_header = |line: &Line| {
        line.text.len() == 1 && line.text != "/" || !line.text.starts_with(['+', '-', '%', '/'])
    };
    let header: Vec<Line> = std::iter::from_fn(|| statements.next_if(in_header)).collect();
    let mut record = read_header(&header)?;
    let mut clock = Clock::default();
    for line in statements {
        read_statement(&mut record, &mut clock, line)?;
    }
    Ok(record)
}

fn read_header(header: &[Line]) -> Result<Record> {
    let setup: Vec<Line> = header.iter().copied().filter(|line| line.text.starts_with('P')).collect();
    let first = setup.first().copied().unwrap_or(Line { number: 1, text: "" });
    if let Some(line) = setup.iter().find(|line| !line.text.is_ascii()) {
        return Err(line.error(format_args!("`{}` is not a part of a position", excerpt(line.text))));
    }
    let ranks = setup.iter().filter(|line| line.text[1..].starts_with(|c: char| c.is_ascii_digit())).count();
    if !matches!(ranks, 0 | 9) {
        return Err(first.error(format_args!("the board has {ranks} ranks, not 9")));
    }
    let parse = |rest: &str| {
        let spelt_out = |line: &Line| match line.text.starts_with('P') {
            true => line.text.replace(ALL_THE_REST, rest),
            false => line.text.to_owned(),
        };
        let text: Vec<String> = header.iter().map(spelt_out).collect();
        let parsed = parse_csa_str(&text.join("\n")).map_err(|error| {
            let message = error.to_string();
            let is_cause = |line: &&Line| line.text.get(2..).is_some_and(|text| message.ends_with(text));
            setup.iter().find(is_cause).unwrap_or(&first).error(message)
        })?;
        library::start_of(&parsed).map(|start| (start, parsed)).map_err(|error| first.error(error))
    };
    let (start, parsed) = parse(&the_rest(&parse("")?.0))?;
    let mut record = Record::new(start.clone(), library::kif_header(&start, parsed.metadata().clone())?);
    for comment in header.iter().filter_map(|line| line.text.strip_prefix('\'')) {
        // A header's plain comments are about the file, as KIF's `#` lines are.
        record.kif.push(if comment.starts_with('*') { comment.to_owned() } else { format!("# {comment}") });
    }
    Ok(record)
}

/// The pieces that are in neither hand nor on the board, as a hand. Left to itself, the library would give a
/// side only what is missing from its own half of the set.
fn the_rest(position: &Position) -> String {
    let rest = |(kind, name): (PieceKind, &str)| {
        let placed = position.placements().filter(|placement| placement.piece().kind().unpromoted() == kind);
        name.repeat(usize::from(kind.in_set()) - placed.count())
    };
    PieceKind::IN_HAND.into_iter().zip(IN_HAND).map(rest).collect()
}

fn read_statement(record: &mut Record, clock: &mut Clock, line: Line) -> Result<()> {
    let number = record.plies() + 1;
    match line.text.split_at_checked(1) {
        Some(("+" | "-", _)) => {
            let read = |position: &Position| match is_move(line.text) {
                true => library::csa_move(position, line.text),
                false => Err(Fault::Unreadable),
            };
            clock.is_due = record.play(line, read, |position, mv| kif::move_line(number, position, mv))?;
            record.quote_foul();
        }
        Some(("T", seconds)) => {
            if let Some(time) = clock.spend(!record.end.side_to_move(), seconds) {
                record.kif.extend_move(&time);
            }
        }
        Some(("%", _)) if !record.kif.has_ended() => {
            let word = library::csa_ending(&record.end, line.text);
            record.kif.end(kif::ending_line(number, word.as_deref().unwrap_or("中断")));
            clock.is_due = false;
        }
        Some(("'", comment)) => record.kif.push(format!("*{}", comment.strip_prefix('*').unwrap_or(comment))),
        Some(("/", "")) => record.kif.end(String::new()),
        // If a second game follows, its first move is the error.
        _ if record.kif.has_ended() => {}
        Some(("$", _)) => record.kif.push(format!("# {}", line.text)),
        _ => {
            return Err(
                line.error(format_args!("`{}` is not a move, a time or an ending", excerpt(line.text)))
            );
        }
    }
    Ok(())
}

/// The time that each side has spent, in seconds.
#[derive(Default)]
struct Clock {
    totals: [u64; 2],
    /// Whether the last move has no time yet.
    is_due: bool,
}

impl Clock {
    /// KIF's form of the time of a move, with the total so far.
    fn spend(&mut self, mover: Color, seconds: &str) -> Option<String> {
        let spent: u32 =
            seconds.split('.').next()?.parse().ok().filter(|_| std::mem::take(&mut self.is_due))?;
        self.totals[mover.index()] += u64::from(spent);
        let total = self.totals[mover.index()];
        let (hours, minutes) = (total / 3600, total / 60 % 60);
        Some(format!("   ({:>2}:{:02}/{hours:02}:{minutes:02}:{:02})", spent / 60, spent % 60, total % 60))
    }
}
