//! The Japanese names of sides, squares, pieces and numbers.

use yomisuji_board::{Color, PieceKind, Square};

pub(crate) const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
pub(crate) const RANKS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// The mark that stands before a side's moves: `▲` or `△`.
pub fn mark(color: Color) -> char {
    ['▲', '△'][color.index()]
}

/// The Japanese name of a square, such as `７六`.
pub fn square_name(square: Square) -> String {
    String::from_iter([FILES[usize::from(square.file()) - 1], RANKS[usize::from(square.rank()) - 1]])
}

/// The name that a piece has in a move, such as `歩`, `成銀` or `龍`.
pub fn piece_name(kind: PieceKind) -> &'static str {
    ["歩", "香", "桂", "銀", "角", "飛", "金", "玉", "と", "成香", "成桂", "成銀", "馬", "龍"]
        [kind.index() - 1]
}

/// A piece as a diagram shows it, in one character.
pub(crate) fn piece_char(kind: PieceKind) -> char {
    ['歩', '香', '桂', '銀', '角', '飛', '金', '玉', 'と', '杏', '圭', '全', '馬', '龍'][kind.index() - 1]
}

pub(crate) fn kind_of(c: char) -> Option<PieceKind> {
    match c {
        '王' => Some(PieceKind::King),
        '竜' => Some(PieceKind::Dragon),
        _ => PieceKind::ALL.into_iter().find(|&kind| piece_char(kind) == c),
    }
}

pub(crate) fn side_of(mark: char) -> Option<Color> {
    match mark {
        '▲' | '▼' | '☗' | '⛊' => Some(Color::Black),
        '△' | '▽' | '☖' | '⛉' => Some(Color::White),
        _ => None,
    }
}

/// The value of a half-width or full-width digit.
pub(crate) fn arabic_digit(c: char) -> Option<u8> {
    match c {
        '0'..='9' => Some(c as u8 - b'0'),
        '０'..='９' => Some((c as u32 - '０' as u32) as u8),
        _ => None,
    }
}

/// The value of a digit in any script.
pub(crate) fn digit(c: char) -> Option<u8> {
    arabic_digit(c).or_else(|| RANKS.iter().position(|&rank| rank == c).map(|index| index as u8 + 1))
}

/// A count from 1 to 19, as in `十七`.
pub(crate) fn kanji_count(count: u8) -> String {
    let units = usize::from(count % 10).checked_sub(1).map(|index| RANKS[index]);
    (count >= 10).then_some('十').into_iter().chain(units).collect()
}
