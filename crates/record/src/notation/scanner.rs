//! Reads the parts of Japanese text from the left. A method that finds nothing takes nothing.

use yomisuji_board::{Color, Move, PieceKind, Position, Square};

use super::names::{RANKS, arabic_digit, digit, kind_of, side_of};
use super::spelling::{Motion, Reading, Side, Spelling};

/// The characters that can follow the name of a piece in a move.
pub(crate) const MODIFIERS: [char; 13] =
    ['左', '右', '直', '上', '行', '入', '寄', '引', '成', '不', '生', '打', '合'];

#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Scanner<'a> {
        Scanner { rest: text }
    }

    pub(crate) fn rest(&self) -> &'a str {
        self.rest
    }

    /// What has been taken since `earlier` was the rest.
    pub(crate) fn since(&self, earlier: &'a str) -> &'a str {
        &earlier[..earlier.len() - self.rest.len()]
    }

    /// Runs `read`, and takes back what it took if it fails.
    pub(crate) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = *self;
        let found = read(self);
        if found.is_none() {
            *self = before;
        }
        found
    }

    /// Takes one character, if it has a meaning.
    pub(crate) fn take<T>(&mut self, meaning: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let mut chars = self.rest.chars();
        let found = meaning(chars.next()?)?;
        self.rest = chars.as_str();
        Some(found)
    }

    /// Takes one of these characters.
    pub(crate) fn eat(&mut self, any_of: &[char]) -> bool {
        self.take(|c| any_of.contains(&c).then_some(())).is_some()
    }

    /// Takes the first of these words that is there.
    pub(crate) fn eat_word(&mut self, any_of: &[&str]) -> bool {
        let rest = any_of.iter().find_map(|word| self.rest.strip_prefix(word));
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    pub(crate) fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> &'a str {
        let before = self.rest;
        self.rest = before.trim_start_matches(is_taken);
        self.since(before)
    }

    pub(crate) fn skip_spaces(&mut self) {
        self.take_while(char::is_whitespace);
    }

    /// Skips what people put between moves, and tells whether anything is left.
    pub(crate) fn skip_separators(&mut self) -> bool {
        self.take_while(|c| {
            c.is_whitespace()
                || matches!(
                    c,
                    ',' | '.' | ';' | '+' | '!' | '?' | '、' | '，' | '。' | '．' | '＋' | '！' | '？'
                )
                || matches!(c, '→' | '⇒' | '～' | '〜' | '…' | '・')
        });
        !self.rest.is_empty()
    }

    /// A number in digits of either width. One too large for the type is its largest.
    pub(crate) fn number(&mut self) -> Option<u32> {
        let mut number = u32::from(self.take(arabic_digit)?);
        while let Some(digit) = self.take(arabic_digit) {
            number = number.saturating_mul(10).saturating_add(digit.into());
        }
        Some(number)
    }

    /// A count in digits, or up to 19 in kanji.
    pub(crate) fn count(&mut self) -> Option<u32> {
        self.number().or_else(|| {
            let tens = self.eat(&['十']).then_some(10);
            let units = self.take(digit).map(u32::from);
            tens.map(|tens| tens + units.unwrap_or(0)).or(units)
        })
    }

    /// `▲` or `△`, and what makes an emoji of it.
    pub(crate) fn mark(&mut self) -> Option<Color> {
        let color = self.take(side_of)?;
        self.take_while(|c| c.is_whitespace() || matches!(c, '\u{fe0e}' | '\u{fe0f}'));
        Some(color)
    }

    pub(crate) fn piece(&mut self) -> Option<PieceKind> {
        self.attempt(|scanner| match scanner.eat(&['成']) {
            true => scanner.take(kind_of)?.promoted(),
            false => scanner.take(kind_of),
        })
    }

    fn square(&mut self) -> Option<Square> {
        self.attempt(|scanner| Square::new(scanner.take(digit)?, scanner.take(digit)?))
    }

    /// Whether a square such as `７六` is next, which ordinary words do not have.
    pub(crate) fn is_at_square(mut self) -> bool {
        self.take(arabic_digit).is_some() && self.eat(&RANKS)
    }

    /// A move in USI or in Japanese, and what it comes to in `position`.
    pub(crate) fn reading(&mut self, position: &Position) -> Option<Reading> {
        match self.usi_move() {
            Some(mv) => Some(Reading::of(position, mv)),
            None => Some(self.spelling()?.read(position, position.last_move().map(Move::to))),
        }
    }

    /// A move such as `7g7f`.
    pub(crate) fn usi_move(&mut self) -> Option<Move> {
        self.attempt(|scanner| {
            let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'*' | b'+');
            let word;
            (word, scanner.rest) =
                scanner.rest.split_at(scanner.rest.bytes().take(6).take_while(in_word).count());
            matches!(word.len(), 4 | 5).then(|| word.parse().ok())?
        })
    }

    /// A move such as `▲５八金右`, `同　歩(23)` or `22同銀`.
    pub(crate) fn spelling(&mut self) -> Option<Spelling> {
        self.attempt(|scanner| {
            let (color, to, same) = (scanner.mark(), scanner.square(), scanner.eat(&['同', '仝']));
            if same {
                scanner.skip_spaces();
            }
            let kind = scanner.piece().filter(|_| same || to.is_some())?;
            let mut spelling = Spelling { color, to, same, ..Spelling::of_kind(kind) };
            scanner.modifiers(&mut spelling);
            Some(spelling)
        })
    }

    fn modifiers(&mut self, spelling: &mut Spelling) {
        // Some programs pad a short name before its `打` or `成`.
        self.attempt(|scanner| {
            scanner.skip_spaces();
            scanner.rest.starts_with(['打', '成']).then_some(())
        });
        spelling.side = self.take(|c| match c {
            '左' => Some(Side::Left),
            '右' => Some(Side::Right),
            '直' => Some(Side::Straight),
            _ => None,
        });
        spelling.motion = self.take(|c| match c {
            '上' | '行' | '入' => Some(Motion::Forward),
            '寄' => Some(Motion::Sideways),
            '引' => Some(Motion::Back),
            _ => None,
        });
        spelling.promotes = if self.eat_word(&["不成", "生", "成らず"]) {
            Some(false)
        } else {
            self.eat_word(&["成り", "成"]).then_some(true)
        };
        spelling.drop = self.eat_word(&["打ち", "打", "合"]);
        if let Some(from) = self.origin() {
            spelling.from = from;
            spelling.drop |= from.is_none();
        }
    }

    /// `(77)`, or `(00)` for the hand.
    fn origin(&mut self) -> Option<Option<Square>> {
        self.attempt(|scanner| {
            scanner.skip_spaces();
            scanner.eat(&['(', '（']).then_some(())?;
            let from = if scanner.eat_word(&["00"]) { None } else { Some(scanner.square()?) };
            scanner.eat(&[')', '）']).then_some(from)
        })
    }
}
