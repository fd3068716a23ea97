//! CSA's starting position, read and written.

use yomisuji_board::{Color, Piece, PieceKind, Position, Square};

use super::codes::{kind_of, piece_code, side_of, sign};
use crate::error::Result;
use crate::handicap::Handicap;
use crate::lines::Line;
use crate::setup::Setup;

/// Reads the statements that start with `P`. With none, the game is an even one.
pub(super) fn read(statements: &[Line], turn: Color, move_number: u32) -> Result<Position> {
    let even = &Handicap::even().position;
    if statements.iter().all(|line| line.text == "PI") && (turn, move_number) == (Color::Black, 1) {
        return Ok(even.clone());
    }
    let (mut setup, mut ranks) = (Setup::empty(), Vec::new());
    if statements.is_empty() {
        setup.fill_board_from(even);
    }
    for line in statements {
        let read = match line.text.as_bytes() {
            [b'P', b'I', removed @ ..] => read_handicap(&mut setup, removed),
            [b'P', rank @ b'1'..=b'9', cells @ ..] => {
                ranks.push(rank - b'0');
                read_rank(&mut setup, rank - b'0', cells)
            }
            [b'P', sign, pieces @ ..] => {
                side_of(*sign).and_then(|color| read_pieces(&mut setup, color, pieces))
            }
            _ => None,
        };
        read.ok_or_else(|| line.error("is not a part of a position"))?;
    }
    ranks.sort_unstable();
    if !ranks.is_empty() && !ranks.iter().copied().eq(1..=9) {
        return Err(statements[0].error("starts a board that does not have each of nine ranks once"));
    }
    setup
        .position(turn, move_number)
        .map_err(|error| error.at(statements.first().map_or(1, |line| line.number())))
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

fn read_handicap(setup: &mut Setup, removed: &[u8]) -> Option<()> {
    setup.fill_board_from(&Handicap::even().position);
    let remove = |(square, code): (Option<Square>, &[u8])| {
        (setup.square(square?).take()?.kind() == kind_of(code)?).then_some(())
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
        (*setup.square(Square::new(file, rank)?), cells) = (piece, rest);
    }
    cells.is_empty().then_some(())
}

fn read_pieces(setup: &mut Setup, color: Color, pieces: &[u8]) -> Option<()> {
    placements(pieces)?.into_iter().try_for_each(|placement| match placement {
        (None, b"AL") => setup.holds_the_rest.replace(color).is_none().then_some(()),
        (None, code) => setup.give(color, kind_of(code)?, 1),
        (Some(square), code) => {
            setup.square(square).replace(Piece::new(color, kind_of(code)?)).is_none().then_some(())
        }
    })
}

/// The board, the hands and the turn.
pub(super) fn write(position: &Position) -> String {
    let has_no_hands = Color::ALL.iter().all(|&color| position.hand(color).is_empty());
    // json-kifu-format turns a list of removed pieces into a name, and takes some names for another position.
    let is_well_known = Handicap::of(position).is_some_and(|handicap| handicap.preset.is_some());
    let mut out = if has_no_hands && is_well_known { handicap(position) } else { board(position) };
    for color in Color::ALL.into_iter().filter(|&color| !position.hand(color).is_empty()) {
        let held = |kind| format!("00{}", piece_code(kind)).repeat(position.hand(color).count(kind).into());
        let pieces: String = PieceKind::IN_HAND.into_iter().rev().map(held).collect();
        out += &format!("P{}{pieces}\n", sign(color));
    }
    format!("{out}{}\n", sign(position.side_to_move()))
}

fn handicap(position: &Position) -> String {
    let removed = Square::all().filter(|&square| position.piece_at(square).is_none()).filter_map(|square| {
        let kind = Handicap::even().position.piece_at(square)?.kind();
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
