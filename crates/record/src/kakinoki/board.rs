//! The diagram of a position, drawn and read.

use yomisuji_board::{Color, Hand, Piece, PieceKind, Position, Setup, Square};

use crate::notation::names::{FILES, RANKS, digit, kanji_count, piece_char};
use crate::notation::scanner::Scanner;

pub(super) const BARS: [char; 3] = ['|', '｜', '│'];
const BORDER: &str = "+---------------------------+";

/// The board between the two hands, as KIF draws it. It does not say whose turn it is, and its last line has no
/// line break.
///
/// ```
/// let diagram = yomisuji_record::diagram(&yomisuji_board::Position::startpos());
/// assert_eq!(diagram.lines().nth(3), Some("|v香v桂v銀v金v玉v金v銀v桂v香|一"));
/// ```
pub fn diagram(position: &Position) -> String {
    let mut text = format!("後手の持駒：{}\n ", hand_text(position.hand(Color::White)));
    text.extend(FILES.iter().rev().flat_map(|&file| [' ', file]));
    text.extend(["\n", BORDER, "\n"]);
    for (rank, name) in (1..).zip(RANKS) {
        let cell = |square| match position.piece_at(square) {
            Some(piece) => [[' ', 'v'][piece.color().index()], piece_char(piece.kind())],
            None => [' ', '・'],
        };
        text.push('|');
        text.extend(squares_of(rank).flat_map(cell));
        text.extend(['|', name, '\n']);
    }
    format!("{text}{BORDER}\n先手の持駒：{}", hand_text(position.hand(Color::Black)))
}

fn hand_text(hand: Hand) -> String {
    let held = |kind| match hand.count(kind) {
        0 => None,
        1 => Some(piece_char(kind).to_string()),
        count => Some(format!("{}{}", piece_char(kind), kanji_count(count))),
    };
    let held: Vec<String> = PieceKind::IN_HAND.into_iter().rev().filter_map(held).collect();
    if held.is_empty() { "なし".to_owned() } else { held.join("　") }
}

/// The squares of a rank, from the left of the diagram.
fn squares_of(rank: u8) -> impl Iterator<Item = Square> {
    (1..=9).rev().filter_map(move |file| Square::new(file, rank))
}

/// One rank of a diagram.
pub(super) struct Row {
    cells: [Option<Piece>; 9],
    /// The number at its right.
    pub(super) label: Option<u8>,
}

impl Row {
    /// Reads `| ・v飛 ・ ・ ・ ・ ・v角 ・|二`. Web pages drop or widen the spaces, and `^` marks a piece of Black's.
    pub(super) fn read(text: &str) -> Option<Row> {
        let mut scanner = Scanner::new(text);
        scanner.eat(&BARS);
        let mut cells = [None; 9];
        for cell in &mut cells {
            scanner.skip_spaces();
            let color = if scanner.eat(&['v', 'V', 'ｖ', 'Ｖ']) { Color::White } else { Color::Black };
            if color == Color::Black {
                scanner.eat(&['^', '＾']);
            }
            if !scanner.eat(&['・', '･', '·']) {
                *cell = Some(Piece::new(color, scanner.piece()?));
            }
        }
        scanner.take_while(|c| c.is_whitespace() || BARS.contains(&c));
        let label = scanner.take(digit);
        scanner.rest().is_empty().then_some(Row { cells, label })
    }

    pub(super) fn place(&self, setup: &mut Setup, rank: u8) {
        for (square, piece) in squares_of(rank).zip(self.cells) {
            if let Some(piece) = piece {
                setup.place(square, piece);
            }
        }
    }
}

/// Reads a hand such as `金　歩二`, `金、歩2`, `なし` or `残り全部`. That last names the side that `holds_the_rest`, which can
/// be dealt only when both hands have been read.
pub(super) fn read_hand(
    setup: &mut Setup,
    holds_the_rest: &mut Option<Color>,
    color: Color,
    text: &str,
) -> Option<()> {
    let mut scanner = Scanner::new(text);
    while scanner.skip_separators() {
        if scanner.eat_word(&["残り", "残"]) {
            scanner.eat_word(&["の駒", "駒"]);
            scanner.eat_word(&["全部", "全て", "すべて"]);
            holds_the_rest.replace(color).is_none().then_some(())?;
        } else if !scanner.eat_word(&["なし", "無し", "ナシ", "無", "-"]) {
            let kind = scanner.piece().filter(|kind| PieceKind::IN_HAND.contains(kind))?;
            scanner.take_while(|c| c.is_whitespace() || matches!(c, '×' | 'x'));
            setup.add_to_hand(color, kind, scanner.count().unwrap_or(1).try_into().unwrap_or(u8::MAX));
            scanner.eat(&['枚']);
        }
    }
    Some(())
}
