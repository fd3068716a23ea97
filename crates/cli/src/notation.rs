//! Moves and boards as Japanese players write them.

use rsshogi::board::position_from_sfen;
use rsshogi::records::board_to_bod;
use yomisuji_board::{Color, Move, PieceKind, Position, Square};

/// The names of the files, from 1.
pub const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
/// The names of the ranks, from 1.
pub const RANKS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// The names of the pieces, in the order of their kinds.
pub const PIECES: [&str; 14] =
    ["歩", "香", "桂", "銀", "角", "飛", "金", "玉", "と", "成香", "成桂", "成銀", "馬", "龍"];
/// What is put before a move: three ways to mark Black's, and then three for White's.
pub const MARKS: [char; 6] = ['▲', '▼', '☗', '△', '▽', '☖'];

/// How moves and boards are shown.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Notation {
    /// ▲７六歩
    #[default]
    #[value(alias = "ja")]
    Japanese,
    /// 7g7f
    Usi,
}

impl Notation {
    /// A legal move, in the position before it.
    pub fn one(self, position: &Position, mv: Move) -> String {
        match self {
            Notation::Japanese => japanese(position, mv),
            Notation::Usi => mv.to_string(),
        }
    }

    /// The moves of a legal line, with spaces between them.
    pub fn line(self, position: &Position, moves: &[Move]) -> String {
        each(position, moves, |position, mv| self.one(position, mv)).join(" ")
    }

    /// The board and the hands.
    pub fn board(self, position: &Position) -> String {
        match self {
            Notation::Japanese => {
                let diagram = diagram(position);
                let (side, number) = (position.side_to_move(), position.move_number());
                format!(
                    "{}\n{}{side} to play move {number}",
                    diagram.trim_end_matches("\n後手番"),
                    mark(side)
                )
            }
            Notation::Usi => position.to_string(),
        }
    }
}

/// Writes each move of a legal line in the position before it.
pub fn each(position: &Position, moves: &[Move], write: impl Fn(&Position, Move) -> String) -> Vec<String> {
    let mut position = position.clone();
    let write_and_make = |&mv: &Move| {
        let text = write(&position, mv);
        position.make(mv);
        text
    };
    moves.iter().map(write_and_make).collect()
}

/// ▲ or △.
pub fn mark(color: Color) -> char {
    ['▲', '△'][color.index()]
}

/// A legal move as newspapers print it: `▲５八金右`, `△同歩`.
pub fn japanese(position: &Position, mv: Move) -> String {
    let text = rsshogi::types::Move::from_usi(&mv.to_string())
        .and_then(|mv| mv.to_ki2(&for_library(position)))
        .expect("a legal move has a name");
    // The library's position has no last move.
    if is_recapture(position, mv) { text.replacen(&square(mv.to()), "同", 1) } else { text }
}

/// A legal move as KIF has it: `５八金(49)`, `同　歩(23)`, `４五角打`.
pub fn kif_move(position: &Position, mv: Move) -> String {
    let to = if is_recapture(position, mv) { "同　".to_owned() } else { square(mv.to()) };
    let name = name(moved(position, mv));
    match mv.from() {
        None => format!("{to}{name}打"),
        Some(from) => {
            format!("{to}{name}{}({}{})", if mv.is_promotion() { "成" } else { "" }, from.file(), from.rank())
        }
    }
}

/// The piece that a legal move moves or drops, as it was before.
pub fn moved(position: &Position, mv: Move) -> PieceKind {
    let kind = position.piece_after(mv).kind();
    if mv.is_promotion() { kind.unpromoted() } else { kind }
}

/// The board, the hands and the turn, as KIF draws them.
pub fn diagram(position: &Position) -> String {
    board_to_bod(&for_library(position)).lines().map(with_kanji_counts).collect::<Vec<_>>().join("\n")
}

/// A line of a diagram by rsshogi, which writes `歩17` where KIF has `歩十七`.
pub fn with_kanji_counts(line: &str) -> String {
    let counts = (11..).zip(RANKS).filter(|_| line.contains("の持駒："));
    counts.fold(line.to_owned(), |line, (count, units)| {
        line.replace(&format!("歩{count}"), &format!("歩十{units}"))
    })
}

fn for_library(position: &Position) -> rsshogi::board::Position {
    position_from_sfen(&position.to_sfen()).expect("the position is valid")
}

fn is_recapture(position: &Position, mv: Move) -> bool {
    position.last_move().is_some_and(|last| last.to() == mv.to())
}

/// A square as in `７六`.
pub fn square(square: Square) -> String {
    String::from_iter([FILES[usize::from(square.file()) - 1], RANKS[usize::from(square.rank()) - 1]])
}

/// The name of a piece in a move.
pub fn name(kind: PieceKind) -> &'static str {
    PIECES[kind.index() - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(sfen: &str, moves: &str, write: fn(&Position, Move) -> String) -> String {
        let moves: Vec<Move> = moves.split(' ').map(|mv| mv.parse().unwrap()).collect();
        each(&Position::from_usi(sfen).unwrap(), &moves, write).join(" ")
    }

    #[test]
    fn writes_captures_promotions_and_drops() {
        let moves = "7g7f 3c3d 8h2b+ 3a2b B*4e";
        assert_eq!(written("startpos", moves, japanese), "▲７六歩 △３四歩 ▲２二角成 △同銀 ▲４五角");
        assert_eq!(
            written("startpos", moves, kif_move),
            "７六歩(77) ３四歩(33) ２二角成(88) 同　銀(31) ４五角打"
        );
        assert_eq!(written("startpos moves 7g7f 3c3d", "8h2b", japanese), "▲２二角不成");
    }

    #[test]
    fn says_which_piece_moves() {
        let golds = "8k/9/9/9/9/9/9/3G5/K2GGG3 b - 1";
        let cases = [("6h5h", "寄"), ("6i5h", "左上"), ("5i5h", "直"), ("4i5h", "右")];
        for (mv, which) in cases {
            assert_eq!(written(golds, mv, japanese), format!("▲５八金{which}"));
        }
        assert_eq!(written("8k/9/9/9/9/9/9/9/K3G4 b G 1", "G*5h", japanese), "▲５八金打");
        assert_eq!(written("startpos moves 7g7f", "6a5b", japanese), "△５二金右");
    }
}
