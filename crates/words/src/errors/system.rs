//! The errors of files, memory, threads, the processor and numbers.

use std::io::{self, ErrorKind};
use std::num::{IntErrorKind, ParseIntError};

use yomisuji_board::KernelError;
use yomisuji_search::ResourceError;

use super::Worded;
use crate::Language;

/// The system's own text is in English, so the Japanese goes by the kind. The standard library may add kinds, and
/// those that are not listed get the system's code.
impl Worded for io::Error {
    fn japanese(&self) -> String {
        let text = match self.kind() {
            ErrorKind::NotFound => "ファイルが見つかりません",
            ErrorKind::PermissionDenied => "アクセスが許可されていません",
            ErrorKind::AlreadyExists => "同じ名前のファイルがすでにあります",
            ErrorKind::IsADirectory => "ファイルではなくフォルダーです",
            ErrorKind::NotADirectory => "パスの途中にフォルダーでないものがあります",
            ErrorKind::InvalidFilename => "名前が長すぎるか、使えない文字を含んでいます",
            ErrorKind::ReadOnlyFilesystem => "読み取り専用の場所です",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "ディスクの空き容量が足りません",
            ErrorKind::FileTooLarge => "ファイルが大きすぎます",
            ErrorKind::ResourceBusy | ErrorKind::ExecutableFileBusy => "ほかのプログラムが使用中です",
            ErrorKind::UnexpectedEof => "ファイルが途中で切れています",
            ErrorKind::OutOfMemory => "メモリが足りません",
            kind => {
                let code = self.raw_os_error().map_or_else(|| format!("{kind:?}"), |code| code.to_string());
                return format!("システムでエラーが起きました（エラーコード {code}）");
            }
        };
        text.into()
    }

    fn worded(&self, language: Language) -> String {
        match (language, self.kind()) {
            (Language::Japanese, _) => self.japanese(),
            // The system's text for these two adds a code, which tells a reader nothing more.
            (Language::English, ErrorKind::NotFound) => "there is no such file".into(),
            (Language::English, ErrorKind::PermissionDenied) => "permission is denied".into(),
            (Language::English, _) => self.to_string(),
        }
    }
}

impl Worded for ResourceError {
    fn japanese(&self) -> String {
        match self {
            Self::Threads => "スレッド数は 1 から 1024 までです".into(),
            Self::EmptyTable => "ハッシュには 1 MB 以上が必要です".into(),
            Self::Memory(megabytes) => format!("メモリが足りず、{megabytes} MB を確保できません"),
            Self::ThreadsRefused(threads) => format!("{threads} 個のスレッドを作れません"),
        }
    }
}

impl Worded for KernelError {
    fn japanese(&self) -> String {
        match self {
            Self::Unsupported(kernel) => format!("この CPU では {kernel} を使えません"),
            Self::Unknown => "命令セットは portable、neon、avx2、avx512、avx512vnni のいずれかです".into(),
        }
    }
}

impl Worded for ParseIntError {
    fn japanese(&self) -> String {
        match self.kind() {
            IntErrorKind::PosOverflow => "数が大きすぎます".into(),
            IntErrorKind::NegOverflow | IntErrorKind::Zero => "数が小さすぎます".into(),
            _ => "半角の整数で指定してください".into(),
        }
    }
}
