//! A record as lines of KIF, divided by position so that comments can be read from it and added to it.

use yomisuji_board::{Move, Position};

use crate::notation;

/// The start of the line that heads the moves.
pub(super) const HEADING: &str = "手数--";
const FULL_HEADING: &str = "手数----指手---------消費時間--";

/// What programs write in place of a move. A word comes before any shorter one that it starts with.
const ENDINGS: &str = "投了 中断 千日手 持将棋 詰み 詰 不詰 切れ負け 時間切れ Time-up 反則勝ち 反則負け 反則 \
    入玉勝ち 入玉宣言 宣言勝ち 不戦勝 不戦敗 封じ手 最大手数 裁定引分 引き分け トライ";

/// The ending that some text starts with.
pub(super) fn ending_in(text: &str) -> Option<&'static str> {
    ENDINGS.split(' ').find(|word| text.starts_with(word))
}

/// The line for a move in the position before it.
pub(super) fn move_line(number: usize, position: &Position, mv: Move) -> String {
    format!("{number:>4} {}", notation::kif_move(position, mv))
}

pub(super) fn ending_line(number: usize, word: &str) -> String {
    format!("{number:>4} {word}")
}

/// The key and value of a line such as `先手：羽生善治`.
pub(super) fn field(line: &str) -> Option<(&str, &str)> {
    line.split_once(['：', ':']).map(|(key, value)| (key.trim(), value.trim()))
}

/// The lines of a KIF file. Those read from KIF are as they were.
pub struct Kif {
    /// The header, and then each move of the main line, each with the comments that follow it.
    sections: Vec<Vec<String>>,
    /// How the game ended, and the branches.
    tail: Vec<String>,
}

impl Kif {
    pub(super) fn new(mut header: Vec<String>) -> Kif {
        if !header.iter().any(|line| line.trim_start().starts_with(HEADING)) {
            // The comments on the first position belong under the heading.
            let last_field =
                header.iter().rposition(|line| !line.trim().is_empty() && !line.starts_with('*'));
            header.insert(last_field.map_or(0, |index| index + 1), FULL_HEADING.to_owned());
        }
        Kif { sections: vec![header], tail: Vec::new() }
    }

    pub(super) fn plies(&self) -> usize {
        self.sections.len() - 1
    }

    pub(super) fn has_ended(&self) -> bool {
        !self.tail.is_empty()
    }

    pub(super) fn push_move(&mut self, line: String) {
        self.sections.push(vec![line]);
    }

    /// Adds a line that is not a move of the main line.
    pub(super) fn push(&mut self, line: String) {
        let last = self.plies();
        if self.has_ended() { &mut self.tail } else { &mut self.sections[last] }.push(line);
    }

    /// Adds a line that no move of the main line can follow.
    pub(super) fn end(&mut self, line: String) {
        self.tail.push(line);
    }

    /// Adds to the line of the last move.
    pub(super) fn extend_move(&mut self, text: &str) {
        if let [_, .., last] = &mut self.sections[..] {
            last[0].push_str(text);
        }
    }

    /// The value of a field of the header, unless it is blank.
    pub fn field(&self, key: &str) -> Option<&str> {
        let mut fields = self.sections[0].iter().filter_map(|line| field(line));
        fields.find(|field| field.0 == key && !field.1.is_empty()).map(|field| field.1)
    }

    /// The lines of each position of the main line. The first has the header; each other starts with its move.
    pub fn sections(&self) -> &[Vec<String>] {
        &self.sections
    }

    /// The lines after the main line.
    pub fn tail(&self) -> &[String] {
        &self.tail
    }

    /// The comments on the position after `ply` moves. The last position has those on the ending too.
    pub fn comments(&self, ply: usize) -> impl Iterator<Item = &str> {
        let ending = self.ending_lines().filter(move |_| ply == self.plies());
        self.sections[ply]
            .iter()
            .map(|line| line.trim())
            .chain(ending)
            .filter_map(|line| line.strip_prefix('*'))
    }

    /// How the record says that the game ended: its summary, or else a word such as `投了`.
    pub fn ending(&self) -> Option<&str> {
        let word = |line: &str| ending_in(line.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start());
        self.ending_lines()
            .find(|line| line.starts_with("まで"))
            .or_else(|| self.ending_lines().find_map(word))
    }

    fn ending_lines(&self) -> impl Iterator<Item = &str> {
        self.tail.iter().map(|line| line.trim()).take_while(|line| !line.starts_with("変化"))
    }
}
