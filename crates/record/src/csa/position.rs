//! CSA's starting position, read and written.

use yomisuji_board::{Color, Handicap, Piece, PieceKind, Position, Setup, Square};

use super::codes::{kind_of, piece_code, side_of, sign};
use crate::error::{Complaint, Fault, Result};
use crate::handicap;
use crate::lines::Line;

/// Reads the statements that start with `P`. With none, the game is an even one.
pub(super) fn read(statements: &[Line], turn: Color, move_number: u32) -> Result<Position> {
    if statements.iter().all(|line| line.text == "PI") && (turn, move_number) == (Color::Black, 1) {
        return Ok(Handicap::Even.position());
    }
    let mut setup =
        if statements.is_empty() { Setup::from(&Handicap::Even.position()) } else { Setup::empty() };
    let (mut ranks, mut holds_the_rest) = (Vec::new(), None);
    for line in statements {
        let read = match line.text.as_bytes() {
            [b'P', b'I', removed @ ..] => read_handicap(&mut setup, removed),
            [b'P', rank @ b'1'..=b'9', cells @ ..] => {
                ranks.push(rank - b'0');
                read_rank(&mut setup, rank - b'0', cells)
            }
            [b'P', sign, pieces @ ..] => {
                side_of(*sign).and_then(|color| read_pieces(&mut setup, &mut holds_the_rest, color, pieces))
            }
            _ => None,
        };
        read.ok_or_else(|| line.error(Complaint::NotAPosition))?;
    }
    ranks.sort_unstable();
    if !ranks.is_empty() && !ranks.iter().copied().eq(1..=9) {
        return Err(statements[0].error(Complaint::NotNineRanks));
    }
    if let Some(color) = holds_the_rest {
        setup.add_left_over_to_hand(color);
    }
    setup.side_to_move = turn;
    setup.move_number = move_number;
    let first_line = statements.first().map_or(1, |line| line.number());
    setup.composed_position().map_err(|error| Fault::Position(error).at(first_line))
}

/// The square of `82`, or `Some(None)` for the hand's `00`.
pub(super) fn place(file: u8, rank: u8) -> Option<Option<Square>> {
    let (file, rank) = (file.wrapping_sub(b'0'), rank.wrapping_sub(b'0'));
    if (file, rank) == (0, 0) { Some(None) } else { Square::new(file, rank).map(Some) }
}

/// Each place and code of `82HI22KA`.
fn placements(text: &[u8]) -> Option<Vec<(Option<Square>, &[u8])>> {
    let (placements, []) = text.trim_ascii().as_chunks::<4>() else { return None };
    placements.iter().map(|[file, rank, code @ ..]| Some((place(*file, *rank)?, &code[..]))).collect()
}

fn set(setup: &mut Setup, square: Square, piece: Option<Piece>) {
    match piece {
        Some(piece) => setup.place(square, piece),
        None => setup.remove(square),
    };
}

fn read_handicap(setup: &mut Setup, removed: &[u8]) -> Option<()> {
    let even = Handicap::Even.position();
    Square::all().for_each(|square| set(setup, square, even.piece_at(square)));
    let remove = |(square, code): (Option<Square>, &[u8])| {
        (setup.remove(square?)?.kind() == kind_of(code)?).then_some(())
    };
    placements(removed)?.into_iter().try_for_each(remove)
}

/// Mail and web pages squeeze the spaces, so they do not count.
fn read_rank(setup: &mut Setup, rank: u8, mut cells: &[u8]) -> Option<()> {
    for file in (1..=9).rev() {
        let (piece, rest) = match cells.trim_ascii_start() {
            [b'*', rest @ ..] => (None, rest),
            [sign, a, b, rest @ ..] => (Some(Piece::new(side_of(*sign)?, kind_of(&[*a, *b])?)), rest),
            _ => return None,
        };
        set(setup, Square::new(file, rank)?, piece);
        cells = rest;
    }
    cells.is_empty().then_some(())
}

fn read_pieces(
    setup: &mut Setup,
    holds_the_rest: &mut Option<Color>,
    color: Color,
    pieces: &[u8],
) -> Option<()> {
    placements(pieces)?.into_iter().try_for_each(|placement| match placement {
        (None, b"AL") => holds_the_rest.replace(color).is_none().then_some(()),
        (None, code) => kind_of(code)
            .filter(|kind| PieceKind::IN_HAND.contains(kind))
            .map(|kind| setup.add_to_hand(color, kind, 1)),
        (Some(square), code) => {
            setup.place(square, Piece::new(color, kind_of(code)?)).is_none().then_some(())
        }
    })
}

/// The board, the hands and the turn.
pub(super) fn write(position: &Position) -> String {
    let has_no_hands = Color::ALL.iter().all(|&color| position.hand(color).is_empty());
    // json-kifu-format turns a list of removed pieces into a name, and takes some names for another position.
    let is_well_known = Handicap::of(position).and_then(handicap::preset).is_some();
    let mut out = if has_no_hands && is_well_known { removed_pieces(position) } else { board(position) };
    for color in Color::ALL.into_iter().filter(|&color| !position.hand(color).is_empty()) {
        let held = |kind| format!("00{}", piece_code(kind)).repeat(position.hand(color).count(kind).into());
        let pieces: String = PieceKind::IN_HAND.into_iter().rev().map(held).collect();
        out += &format!("P{}{pieces}\n", sign(color));
    }
    format!("{out}{}\n", sign(position.side_to_move()))
}

fn removed_pieces(position: &Position) -> String {
    let even = Handicap::Even.position();
    let removed = Square::all().filter(|&square| position.piece_at(square).is_none()).filter_map(|square| {
        let kind = even.piece_at(square)?.kind();
        Some(format!("{}{}{}", square.file(), square.rank(), piece_code(kind)))
    });
    format!("PI{}\n", removed.collect::<String>())
}

fn board(position: &Position) -> String {
    let cell = |square| match position.piece_at(square) {
        Some(piece) => format!("{}{}", sign(piece.color()), piece_code(piece.kind())),
        None => " * ".to_owned(),
    };
    let cells = |rank| (1..=9).rev().filter_map(|file| Square::new(file, rank)).map(cell).collect::<String>();
    (1..=9).map(|rank| format!("P{rank}{}\n", cells(rank))).collect()
}
