//! The errors of opening books.

use yomisuji_book::{BookError, BookFormat, Cause, Damage};

use super::Worded;

impl Worded for BookError {
    fn japanese(&self) -> String {
        let path = self.path().map(|path| format!("{}: ", path.display()));
        path.unwrap_or_default() + &self.cause().japanese()
    }
}

impl Worded for Cause {
    fn japanese(&self) -> String {
        match self {
            Self::Io(cause) => cause.japanese(),
            Self::Malformed(format, damage) => {
                format!("{}ではありません（{}）", format.japanese(), damage.japanese())
            }
            Self::TooLarge(format, limit) => format!("{}は {} MiB までです", format.japanese(), limit >> 20),
            Self::NotSorted(limit) => {
                format!(
                    "{} MiB を超えるテキストの定跡は、局面が SFEN の順に並んでいる必要があります",
                    limit >> 20
                )
            }
            Self::Changed => "開いた後でファイルが書き換えられました".into(),
        }
    }
}

impl Worded for BookFormat {
    fn japanese(&self) -> String {
        match self {
            Self::Text => "やねうら王のテキスト定跡",
            Self::Ybb => "やねうら王のバイナリ定跡",
            Self::Apery => "Apery の定跡",
            Self::Sbk => "ShogiGUI の定跡",
        }
        .into()
    }
}

impl Worded for Damage {
    fn japanese(&self) -> String {
        match self {
            Self::NoHeading => "先頭の近くに `sfen` で始まる行がありません".into(),
            Self::LongLine(limit) => format!("上限の {} KiB より長い行があります", limit >> 10),
            Self::NoHeader => "ヘッダーがありません".into(),
            Self::Flags(flags) => format!("フラグ {flags:#x} には対応していません"),
            Self::CutShort => "途中で切れています".into(),
            Self::PartialRecord => "サイズが 16 バイトの倍数ではありません".into(),
            Self::NoMoves => "指し手が入っていません".into(),
            Self::Undecodable => "データを解読できません".into(),
            Self::NoPositions => "局面が入っていません".into(),
        }
    }
}
