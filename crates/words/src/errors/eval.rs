//! The errors and warnings of networks.

use yomisuji_eval::options::{Expected, OptionError};
use yomisuji_eval::{Damage, Limitation, NetworkError, NetworkWarning, SettingsError};
use yomisuji_networks::{ArchiveError, DownloadError, MAX_BYTES};

use super::Worded;

impl Worded for NetworkError {
    fn japanese(&self) -> String {
        match self {
            Self::Io(cause) => cause.japanese(),
            Self::Changed => "読み込んでいる間にファイルが書き換えられました".into(),
            Self::NotANetwork => "評価関数のファイルではありません".into(),
            Self::Unsupported(cause) => format!("対応していない評価関数です（{}）", cause.japanese()),
            Self::Damaged(cause) => format!("評価関数のファイルが壊れています（{}）", cause.japanese()),
            Self::Settings(cause) => cause.japanese(),
        }
    }
}

impl Worded for Limitation {
    fn japanese(&self) -> String {
        match self {
            Self::Dialect(version) => format!("NNUE のバージョンが {version:#X} です"),
            Self::OwnScale => "ヘッダーに独自のスケールの指定があります".into(),
            Self::HalfKpe9 => "HalfKPE9 型です".into(),
            Self::UnknownArchitecture => {
                "ハッシュ値もサイズも既知の型と合いません。途中で切れているかもしれません".into()
            }
            Self::CompressedClassic => "従来型の NNUE ですが、重みが圧縮されています".into(),
            Self::NoWeightsBlock => "重みが単独の圧縮ブロックになっていません".into(),
            Self::SfnnWidth(width) => format!("SFNN の幅 {width} が奇数か、大きすぎます"),
            Self::UnknownFeatures(weights) => format!("重みの数 {weights} に合う特徴量がありません"),
            Self::StackCount(count) => format!("{count} 個のレイヤースタックを選び分ける方式がありません"),
            Self::TooLarge(limit) => format!("層の大きさが上限の {limit} MiB を超えています"),
            Self::NewerVersion(number) => format!("バージョン {number} には新しい版の Yomisuji が必要です"),
            Self::NewerHead(number) => format!("出力層の種類 {number} には新しい版の Yomisuji が必要です"),
            Self::NewerFactor(number) => {
                format!("重みの表の種類 {number} には新しい版の Yomisuji が必要です")
            }
            Self::Width(width) => format!("幅 {width} は扱えません"),
            Self::NarrowForAttacks => "利きの入力には 64 以上の幅が必要です".into(),
            Self::NeighboursAlone => "駒の連結の入力があるのに、利きの入力がありません".into(),
            Self::RepeatedFactor => "同じ種類の重みの表が二つあります".into(),
            Self::PartLength => "重みの表の長さが違います".into(),
            Self::Weight => "範囲外の重みがあります".into(),
            Self::Scale => "スケールが範囲外です".into(),
        }
    }
}

impl Worded for Damage {
    fn japanese(&self) -> String {
        match self {
            Self::CutShort => "途中で切れています".into(),
            Self::MissingBytes(count) => format!("途中で切れていて、少なくとも {count} バイト足りません"),
            Self::MissingStacks { promised, found } => {
                format!("{promised} 個あるはずのレイヤースタックが {found} 個で切れています")
            }
            Self::Size { architecture, promised, found } => {
                format!("{architecture} なら {promised} バイトのはずですが、{found} バイトです")
            }
            Self::PartialStack(bytes) => format!("層の {bytes} バイトをレイヤースタックに等分できません"),
            Self::Checksum => "チェックサムが合いません。途中で切れたか、書き換えられています".into(),
            Self::TrailingBytes => "末尾に余分なデータがあります".into(),
            Self::LongDescription(bytes) => format!("ヘッダーの説明文が {bytes} バイトと長すぎます"),
            Self::NotCompressed => "ヘッダーは SFNN のものですが、圧縮された重みがありません".into(),
            Self::LongWeight => "圧縮された重みに長すぎるものがあります".into(),
        }
    }
}

impl Worded for SettingsError {
    fn japanese(&self) -> String {
        match self {
            Self::Unreadable(file, cause) => format!("{file}: {}", cause.japanese()),
            Self::TooLong(file, limit) => format!("{file}: 上限の {limit} バイトを超えています"),
            Self::Option(cause) => format!("eval_options.txt: {}", cause.japanese()),
            Self::NoProgress(file) => {
                format!("進行度を使う評価関数ですが、同じフォルダーに {file} がありません")
            }
            Self::ShortProgress(file, bytes) => {
                format!("{file}: {bytes} バイトしかなく、進行度の表には足りません")
            }
            Self::BadProgress(file) => format!("{file}: 数値でない重みがあります"),
            Self::UnsuitedRule(rule, count) => format!(
                "LS_BUCKET_MODE の {rule} はレイヤースタック {} 個用ですが、この評価関数は {count} 個です",
                rule.stacks()
            ),
            Self::AmbiguousRule(rules) => format!(
                "レイヤースタックの選び方が分かりません。eval_options.txt の LS_BUCKET_MODE に {} を指定してください",
                Vec::from_iter(rules.iter().map(ToString::to_string)).join(" か ")
            ),
            Self::AmbiguousLayers(names) => format!(
                "層の構成が分かりません。フォルダー名の末尾に {} のうち正しいものを付けてください",
                names.join("、")
            ),
        }
    }
}

impl Worded for NetworkWarning {
    fn japanese(&self) -> String {
        match self {
            Self::Hashes(found) => {
                format!("ファイルのサイズから {found} と判断しましたが、ヘッダーのハッシュ値が一致しません")
            }
            Self::Transformer { described, found } => {
                format!("ヘッダーには {described} とありますが、サイズから求めた {found} として読み込みます")
            }
            Self::StackCount { described, found } => format!(
                "ヘッダーではレイヤースタックは {described} 個ですが、ファイルには {found} 個あります"
            ),
            Self::Shortcut { named, evident } => {
                format!("名前のとおり {named} として読み込みますが、重みは {evident} のもののようです")
            }
            Self::OwnScale => {
                "ヘッダーに独自のスケールの指定がありますが、やねうら王と同じく無視します".into()
            }
            Self::AssumedRule(count, rule) => format!(
                "{count} 個のレイヤースタックの選び方が指定されていないため、{rule} とみなします。違う場合は eval_options.txt で LS_BUCKET_MODE を指定してください"
            ),
            Self::Option(cause) => format!("eval_options.txt: {}", cause.japanese()),
        }
    }
}

impl Worded for OptionError {
    fn japanese(&self) -> String {
        match self {
            Self::Unknown(name) => format!("{name} というオプションはありません"),
            Self::Value { name, value, expected } => {
                let expected = match expected {
                    Expected::Number(range) => format!("{} から {} までの整数", range.start(), range.end()),
                    Expected::Boolean => "true か false ".into(),
                    Expected::Choice(choices) => format!("{} のいずれか", choices.join("、")),
                    Expected::StackRule => "k3k3、progress8、progress8ek、hand64_k3k3 などの方式".into(),
                };
                format!("{name} には {expected}を指定してください（指定は「{value}」）")
            }
        }
    }
}

impl Worded for yomisuji_networks::Error {
    fn japanese(&self) -> String {
        match self {
            Self::Network(cause) => cause.japanese(),
            Self::Archive(cause) => cause.japanese(),
            Self::Download(cause) => cause.japanese(),
            Self::Write(path, cause) => format!("{} に書き込めません: {}", path.display(), cause.japanese()),
            Self::NoNetwork => "評価関数（nn.bin または .ynn ファイル）が入っていません".into(),
            Self::SeveralNetworks(names) => {
                format!("評価関数が複数入っています。展開して一つを指定してください（{}）", names.join("、"))
            }
            Self::TooLarge => format!("大きさが上限の {} GiB を超えています", MAX_BYTES >> 30),
            Self::BadName(name) => format!("「{name}」は評価関数の名前に使えません"),
            Self::NameTaken(name) => format!(
                "「{name}」という名前で別の評価関数が入っています。それを削除するか、別の名前を付けてください"
            ),
            Self::InTheWay(path) => format!(
                "{} がすでにありますが、導入済みの評価関数として読み込めません。このフォルダーを移動するか削除してください",
                path.display()
            ),
            Self::NotInstalled(name) => {
                format!(
                    "「{name}」という評価関数は入っていません。yomisuji network list で一覧を表示できます"
                )
            }
            Self::NotRemovable(name) => format!("「{name}」はエンジンに付属しているため、削除できません"),
            Self::ChoiceGone(name) => format!(
                "使用中の評価関数「{name}」が見つかりません。yomisuji network use で選び直してください"
            ),
            Self::BadRecord(path) => {
                format!("{} が壊れているか、新しい版の Yomisuji で作られたものです", path.display())
            }
            Self::NoFolder => {
                "評価関数の保存先がありません。環境変数 YOMISUJI_DATA で指定してください".into()
            }
        }
    }
}

impl Worded for ArchiveError {
    fn japanese(&self) -> String {
        match self {
            Self::Unreadable(cause) => format!(
                "展開できません（{cause}）。壊れていなければ、ほかのソフトで展開してフォルダーを指定してください"
            ),
            Self::Escapes(name) => format!("書庫の外を指す名前「{name}」が含まれています"),
        }
    }
}

impl Worded for DownloadError {
    fn japanese(&self) -> String {
        match self {
            Self::BadAddress(address) => {
                format!("「{address}」は http または https のアドレスではありません")
            }
            Self::Status(status) => format!("サーバーがステータス {status} を返しました"),
            Self::Redirects => "サーバーのリダイレクトをたどってもファイルに届きません".into(),
            Self::Connection(cause) => format!("接続できません（{cause}）"),
            Self::Cut(bytes) => format!("{bytes} バイトを受け取ったところで接続が切れました"),
            Self::Hash { file, expected, found } => {
                format!("{file} の SHA-256 が {expected} のはずですが、{found} です")
            }
            Self::StartValue { expected, found } => {
                format!("初期局面の評価値が {expected} のはずですが、{found} です")
            }
        }
    }
}
