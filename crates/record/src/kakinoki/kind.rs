//! What a line is.

use yomisuji_board::Color;

use super::board::{BARS, Row};
use super::token::{self, Token, tokens};
use crate::clues::mentions_a_move;
use crate::handicap;
use crate::lines::{Line, MAX_GAME_SIZE};
use crate::notation::names::{digit, side_of};
use crate::notation::scanner::Scanner;
use crate::record::side_of_key;
use crate::summary::is_summary;

/// What people write before the moves of a game or a solution.
const LEAD_INS: [&str; 11] =
    ["から", "より", "以下", "指し手", "指手", "手順", "作意", "正解", "解答", "棋譜", "本譜"];
/// What GUIs write before an engine's line.
const PV_LEAD_INS: [&str; 4] = ["読み筋", "読筋", "PV", "pv"];
/// The ends of the keys whose values often quote moves, as `戦型：▲７六歩△３二金` does.
const KEYS_THAT_QUOTE: [&str; 7] = ["戦型", "戦法", "詳細", "手筋", "表題", "備考", "作品名"];
const HAND_WORDS: [&str; 5] = ["持駒", "持ち駒", "持ゴマ", "持ちゴマ", "手駒"];
/// KI2 has no heading, so this line shows where a game with no moves ends. To other programs it is a remark.
pub(super) const NO_MOVES: &str = "#指し手なし";
/// Some programs refuse a comment after KI2's summary, so an ending's comments stand before it, under this line.
pub(super) const ENDING_NOTES: &str = "#終局のコメント";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind<'a> {
    /// `#KIF version=2.0`
    Declaration,
    /// `# text`
    Remark(&'a str),
    /// [`NO_MOVES`]
    NoMoves,
    /// [`ENDING_NOTES`]
    EndingNotes,
    /// `#まで76手で接続切れ`: in KI2, the summary that is more exact than the one that other programs know.
    ExactSummary(&'a str),
    /// `*text`
    Comment(&'a str),
    /// `&name`
    Bookmark(&'a str),
    /// `key：value`
    Field(&'a str, &'a str),
    /// `先手の持駒：金`, with its owner if that is understood.
    Hand(Option<Owner>, &'a str),
    /// The border of a diagram, or its row of file numbers.
    Frame,
    /// A rank of a diagram.
    Rank,
    /// `後手番`
    Turn(Color),
    /// What follows `手数＝` under a diagram.
    MoveCount(&'a str),
    /// `手数----指手--`
    Heading,
    /// Moves or an ending, with the number of the first if it has one.
    Moves(Option<u32>, &'a str),
    /// An engine's line, from the starting position.
    Pv(&'a str),
    /// `まで76手で後手の勝ち`
    Summary,
    /// `変化：12手`
    Branch(Option<u32>),
    /// Anything else.
    Prose,
}

/// Whose hand a line gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Side(Color),
    /// 攻方, in a mate problem.
    Attacker,
    /// 玉方
    Defender,
}

impl Owner {
    pub(super) fn color(self, attacker: Color) -> Color {
        match self {
            Owner::Side(color) => color,
            Owner::Attacker => attacker,
            Owner::Defender => !attacker,
        }
    }
}

/// A line and its kind.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) line: Line<'a>,
    pub(super) kind: Kind<'a>,
}

/// Whether a line can only be of these formats.
pub(crate) fn recognizes(text: &str) -> bool {
    matches!(Kind::of(text), Kind::Declaration | Kind::Rank | Kind::Heading | Kind::Moves(..) | Kind::Pv(_))
}

impl<'a> Kind<'a> {
    pub(super) fn of(text: &'a str) -> Kind<'a> {
        let mut chars = text.chars();
        match (chars.next(), chars.as_str()) {
            (Some('#'), rest) if rest.starts_with("KIF ") || rest.starts_with("KI2 ") => Kind::Declaration,
            (Some('#'), _) if text == NO_MOVES => Kind::NoMoves,
            (Some('#'), _) if text == ENDING_NOTES => Kind::EndingNotes,
            (Some('#'), rest) if is_summary(rest) => Kind::ExactSummary(rest),
            (Some('#' | '\''), rest) => Kind::Remark(rest),
            (Some('*' | '＊'), rest) => Kind::Comment(rest),
            (Some('&'), rest) => Kind::Bookmark(rest),
            (Some(first), _) if BARS.contains(&first) => Kind::Rank,
            // Such a line is refused anyway, and to search it for moves would take long.
            _ if text.len() > MAX_GAME_SIZE => Kind::Prose,
            _ => (moves(text).or_else(|| keyword(text)).or_else(|| hand(text)))
                .or_else(|| after_lead_in(text))
                .or_else(|| field(text))
                .unwrap_or_else(|| if Row::read(text).is_some() { Kind::Rank } else { Kind::Prose }),
        }
    }
}

/// A numbered line need only start as a move does. Any other must be moves throughout, or it may be a title.
fn moves(text: &str) -> Option<Kind<'_>> {
    let mut scanner = Scanner::new(text);
    let number = token::move_number(&mut scanner);
    let is_moves = if number.is_some() {
        scanner.is_at_square() || { scanner }.spelling().is_some() || token::ending(&mut scanner).is_some()
    } else {
        let mut tokens = tokens(text);
        matches!(tokens.next(), Some(Ok(Token::Move(..) | Token::Ending(_))))
            && tokens.all(|token| token.is_ok())
    };
    is_moves.then_some(Kind::Moves(number, text))
}

fn keyword(text: &str) -> Option<Kind<'_>> {
    let mut scanner = Scanner::new(text);
    if scanner.eat_word(&["まで", "迄"]) {
        Some(Kind::Summary)
    } else if scanner.eat_word(&["変化：", "変化:"]) {
        scanner.skip_spaces();
        Some(Kind::Branch(scanner.number()))
    } else if scanner.eat_word(&["手数＝", "手数="]) {
        Some(Kind::MoveCount(scanner.rest().trim_start()))
    } else if text.starts_with("手数") && (text.contains("--") || text.contains("指手")) {
        Some(Kind::Heading)
    } else if is_frame(text) {
        Some(Kind::Frame)
    } else {
        scanner.eat_word(&["手番：", "手番:"]);
        let name = scanner.rest().trim_start();
        let (name, after) = name.split_once('番').or((name.len() < text.len()).then_some((name, "")))?;
        // `後手番一手損角換わり` is a title.
        let is_alone = !after.trim_start_matches("です").trim_start().starts_with(char::is_alphabetic);
        side_named(name).filter(|_| is_alone && !mentions_a_move(after)).map(Kind::Turn)
    }
}

fn is_frame(text: &str) -> bool {
    let files = text.chars().filter(|c| !c.is_whitespace()).map(digit);
    files.clone().eq((1..=9).rev().map(Some))
        || files.eq((1..=9).map(Some))
        || text.starts_with(['+', '＋']) && text.chars().all(|c| "+-＋－−ー─".contains(c))
}

/// `先手`, `▲` or `▲先手`.
fn side_named(name: &str) -> Option<Color> {
    let mut scanner = Scanner::new(name);
    let marked = scanner.mark();
    let named = side_of_key(scanner.rest());
    named.or(marked.filter(|_| scanner.rest().is_empty()))
}

/// Any line is a hand that has such a word before its colon, so that no hand can pass for a header.
fn hand(text: &str) -> Option<Kind<'_>> {
    // Most lines have neither character, and one is quicker to look for than five words.
    text.contains(['駒', 'ゴ']).then_some(())?;
    let (before, after) = HAND_WORDS.iter().find_map(|word| text.split_once(word))?;
    if before.contains(['：', ':']) || text.contains('。') {
        return None;
    }
    let owner = match before.trim_end().trim_end_matches('の') {
        "" | "攻方" | "攻め方" | "詰方" | "詰め方" => Some(Owner::Attacker),
        "玉方" | "受方" | "受け方" => Some(Owner::Defender),
        name => side_named(name).map(Owner::Side),
    };
    Some(Kind::Hand(owner, after.trim_start_matches(|c: char| c.is_whitespace() || "：:＝=は".contains(c))))
}

/// `初手から▲７六歩`, `作意：５二金`, or a row of an engine's pane.
fn after_lead_in(text: &str) -> Option<Kind<'_>> {
    let after_colon =
        || text.char_indices().rfind(|(_, c)| "：:".contains(*c)).map(|(at, c)| at + c.len_utf8());
    let (lead_in, rest) = text.split_at(text.find(|c| side_of(c).is_some()).or_else(after_colon)?);
    let rest = rest.trim_start();
    Scanner::new(rest).spelling()?;
    let lead_in = lead_in.trim_end_matches(|c: char| !c.is_alphanumeric());
    let is_figures = !lead_in.is_empty() && !lead_in.contains(char::is_alphabetic);
    if is_figures
        || lead_in.contains("評価値") && !mentions_a_move(lead_in)
        || PV_LEAD_INS.iter().any(|word| lead_in.ends_with(word))
    {
        Some(Kind::Pv(rest))
    } else {
        let is_lead_in = ends_as_lead_in(lead_in) && !mentions_a_move(lead_in);
        is_lead_in.then_some(Kind::Moves(None, rest))
    }
}

pub(super) fn ends_as_lead_in(text: &str) -> bool {
    LEAD_INS.iter().any(|word| text.ends_with(word))
}

fn field(text: &str) -> Option<Kind<'_>> {
    let unpunctuated = || text.split_once(char::is_whitespace).filter(|(key, _)| *key == handicap::KEY);
    let (key, value) = text.split_once(['：', ':']).or_else(unpunctuated)?;
    let (key, value) = (key.trim_end(), value.trim_start());
    // `▲先手` is `先手`.
    let key =
        key.strip_prefix(|c| side_of(c).is_some()).filter(|name| side_named(name).is_some()).unwrap_or(key);
    let is_key = !key.is_empty() && !key.starts_with(|c: char| c.is_ascii_digit()) && !mentions_a_move(key);
    let is_move_at = |&(at, _): &(usize, char)| Scanner::new(&value[at..]).spelling().is_some();
    // A marked move is found twice: at its mark, and after it.
    let has_moves =
        || value.char_indices().filter(|(_, c)| side_of(*c).is_none()).filter(is_move_at).nth(1).is_some();
    let is_value = KEYS_THAT_QUOTE.iter().any(|end| key.ends_with(end)) || !has_moves();
    (is_key && is_value && !value.starts_with("//")).then_some(Kind::Field(key, value))
}
