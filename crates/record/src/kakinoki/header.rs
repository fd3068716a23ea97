//! The starting position, from the lines above the moves.

use yomisuji_board::{Color, Handicap, Piece, PieceKind, Position, Setup};

use super::board::{Row, read_hand};
use super::kind::{Entry, Kind};
use super::token::{Token, tokens};
use crate::clues::looks_like_board;
use crate::cursor::Cursor;
use crate::error::{Complaint, Error, Fault, Result};
use crate::handicap;
use crate::notation::names::digit;
use crate::notation::scanner::Scanner;
use crate::notation::spelling::{Reading, Spelling};

/// A cursor at the position of the diagram, or else one at each that the handicap may be, the likeliest first. With
/// neither there is none. `moves` is the first line of moves.
pub(super) fn starts(header: &[Entry], moves: &str) -> Result<Vec<Cursor>> {
    let rows: Vec<&Entry> = header.iter().filter(|entry| entry.kind == Kind::Rank).collect();
    if !rows.is_empty() {
        return Ok(vec![drawn(header, &rows, moves).map_err(|error| error.at(rows[0].line.number()))?]);
    }
    let mut named: Vec<Handicap> = Vec::new();
    for &Entry { line, kind } in header {
        match kind {
            Kind::Hand(_, hand) if !matches!(hand, "" | "なし") => {
                return Err(line.error(Complaint::HandWithoutBoard));
            }
            Kind::Field(..) | Kind::Prose if looks_like_board(line.text) => {
                return Err(line.error(Complaint::NotADiagram));
            }
            Kind::Field(key, name) if is_handicap_key(key) && !name.is_empty() => {
                let mut meanings = handicap::named(name);
                // lishogi's 三枚落ち lacks the lance on 9a.
                if is_from_lishogi(header) {
                    meanings.sort_by_key(|&handicap| handicap != Handicap::RightThreePieces);
                }
                let first = meanings.first().ok_or_else(|| handicap::unknown(name).at(line.number()))?;
                if named.first().is_some_and(|earlier| earlier.kif_name() != first.kif_name()) {
                    return Err(line.error(Complaint::SecondHandicap));
                }
                named = meanings;
            }
            _ => {}
        }
    }
    let turn = stated_turn(header)?;
    if named.is_empty() && turn.is_some() {
        named.push(Handicap::Even);
    }
    named.into_iter().map(|handicap| named_start(handicap, turn).map(Cursor::new)).collect()
}

fn is_from_lishogi(header: &[Entry]) -> bool {
    header.iter().any(|entry| matches!(entry.kind, Kind::Field("場所", site) if site.contains("lishogi.org")))
}

/// `後手番` with no diagram gives White the first move of the usual array.
fn named_start(handicap: Handicap, turn: Option<Color>) -> Result<Position> {
    match turn {
        Some(turn) => position_of(&Setup::from(&handicap.position()), turn, 1),
        None => Ok(handicap.position()),
    }
}

fn position_of(setup: &Setup, turn: Color, move_number: u32) -> Result<Position> {
    let mut setup = setup.clone();
    setup.side_to_move = turn;
    setup.move_number = move_number;
    Ok(setup.composed_position()?)
}

fn has_king(setup: &Setup, color: Color) -> bool {
    setup.pieces().any(|(_, piece)| piece == Piece::new(color, PieceKind::King))
}

pub(super) fn is_handicap_key(key: &str) -> bool {
    matches!(key, handicap::KEY | "手合割り" | "手合" | "手合い")
}

fn stated_turn(header: &[Entry]) -> Result<Option<Color>> {
    let mut stated = None;
    for entry in header {
        if let Kind::Turn(turn) = entry.kind
            && stated.replace(turn) == Some(!turn)
        {
            return Err(entry.line.error(Complaint::ContradictoryTurn));
        }
    }
    Ok(stated)
}

fn drawn(header: &[Entry], rows: &[&Entry], moves: &str) -> Result<Cursor> {
    let mut setup = board(header, rows)?;
    let stated = stated_turn(header)?;
    let attacker = match Color::ALL.map(|color| has_king(&setup, color)) {
        [true, true] => stated.unwrap_or(Color::Black),
        [true, false] => Color::White,
        _ => Color::Black,
    };
    hands(header, &mut setup, attacker)?;

    let (count, last) = move_count(header);
    let (number, first) = match tokens(moves).next() {
        Some(Ok(Token::Move(number, spelling, _))) => (number, Some(spelling)),
        _ => (super::token::move_number(&mut Scanner::new(moves)), None),
    };
    let number = number.or(count.map(|count| count.saturating_add(1))).unwrap_or(1);
    let previous = last.and_then(|last| last.to);

    // A diagram need not say whose turn it is. These are the signs, the surest first.
    let only = |test: &dyn Fn(&Position) -> bool| {
        let passes =
            Color::ALL.map(|turn| position_of(&setup, turn, 1).is_ok_and(|position| test(&position)));
        (passes[0] != passes[1]).then(|| Color::ALL[usize::from(passes[1])])
    };
    let can_play = |position: &Position| {
        first.is_some_and(|mv| matches!(mv.read(position, previous), Reading::Legal(_)))
    };
    let opener = opener(header).unwrap_or(attacker);
    let turn = stated
        .or_else(|| first?.color)
        .or_else(|| last?.color.map(|mover| !mover))
        .or_else(|| only(&can_play))
        .or_else(|| only(&|_| true))
        .unwrap_or(if number % 2 == 1 { opener } else { !opener });
    let mut cursor = Cursor::new(position_of(&setup, turn, number)?);
    cursor.before_start = previous;
    Ok(cursor)
}

fn board(header: &[Entry], rows: &[&Entry]) -> Result<Setup> {
    if let Some(files) = header
        .iter()
        .find(|entry| entry.kind == Kind::Frame && entry.line.text.starts_with(|c| digit(c) == Some(1)))
    {
        return Err(files.line.error(Complaint::UpsideDown));
    }
    let mut setup = Setup::empty();
    for (rank, Entry { line, .. }) in (1..=9).zip(rows) {
        let row = Row::read(line.text).ok_or_else(|| Fault::BadRank.at(line.number()))?;
        if let Some(number) = row.label.filter(|&label| label != rank) {
            return Err(Fault::MisnumberedRank { number, expected: rank }.at(line.number()));
        }
        row.place(&mut setup, rank);
    }
    match rows.len() {
        9 => Ok(setup),
        ranks => Err(Fault::RankCount(ranks).into()),
    }
}

fn hands(header: &[Entry], setup: &mut Setup, attacker: Color) -> Result<()> {
    let (mut is_given, mut holds_the_rest) = ([false; 2], None);
    for &Entry { line, kind } in header {
        let Kind::Hand(owner, hand) = kind else { continue };
        let color = owner.ok_or_else(|| line.error(Complaint::HandWithoutOwner))?.color(attacker);
        if std::mem::replace(&mut is_given[color.index()], true) {
            return Err(line.error(Complaint::SecondHand(color)));
        }
        let unreadable = || Error::syntax(hand, Complaint::NotAHand).at(line.number());
        read_hand(setup, &mut holds_the_rest, color, hand).ok_or_else(unreadable)?;
    }
    // A problem with one king need not list the defender's hand: by custom it is all the rest.
    if !has_king(setup, attacker) && !is_given[(!attacker).index()] {
        holds_the_rest.get_or_insert(!attacker);
    }
    if let Some(color) = holds_the_rest {
        setup.add_left_over_to_hand(color);
    }
    Ok(())
}

/// The count and the last move of `手数＝5  ▲４五角  まで`.
fn move_count(header: &[Entry]) -> (Option<u32>, Option<Spelling>) {
    let text = header.iter().find_map(|entry| match entry.kind {
        Kind::MoveCount(text) => Some(text),
        _ => None,
    });
    let mut scanner = Scanner::new(text.unwrap_or_default());
    let count = scanner.number();
    scanner.skip_spaces();
    (count, scanner.spelling())
}

/// The side that makes move 1, if the header shows it: White, where it names a handicap.
fn opener(header: &[Entry]) -> Option<Color> {
    let gives_odds = |name: &str| {
        name.contains('落') || handicap::named(name).iter().any(|&named| named != Handicap::Even)
    };
    let is_handicap = |entry: &Entry| match entry.kind {
        Kind::Field(key, name) => is_handicap_key(key) && gives_odds(name),
        _ => false,
    };
    header.iter().any(is_handicap).then_some(Color::White)
}
