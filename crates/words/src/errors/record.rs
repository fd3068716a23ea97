//! The errors and warnings of game records.

use yomisuji_record::{Complaint, Fault, Remedy};

use super::Worded;
use super::board::side_name;

impl Worded for yomisuji_record::Error {
    fn japanese(&self) -> String {
        let line = self.line().map(|line| format!("{line}行目: ")).unwrap_or_default();
        let remedy = match self.remedy() {
            None => "",
            Some(Remedy::PassedOver) => "。この部分は読み飛ばしました",
            Some(Remedy::KeptAsComment) => "。この変化の残りはコメントとして残します",
        };
        format!("{line}{}{remedy}", self.fault().japanese())
    }
}

impl Worded for Fault {
    fn japanese(&self) -> String {
        match self {
            Self::Io(error) => error.japanese(),
            Self::Empty => "中身が空です".into(),
            Self::NotARecord => {
                "棋譜ではないようです（KIF、KI2、CSA、JKF、PSN、USI の指し手も局面もありません）".into()
            }
            Self::NoMoves => "指し手も局面もありません".into(),
            Self::BadBytes => "文字として読めない部分があります。代わりの文字に置き換えました".into(),
            Self::SecondGame => "ここから二局目が始まります".into(),
            Self::SecondEnding => "終局の後に、もう一つ終局が書かれています".into(),
            Self::OpenComment => "ここから始まるコメントに閉じ括弧がありません".into(),
            Self::Text(text, complaint) => format!("「{text}」{}", complaint.japanese()),
            Self::MisnumberedMove { number, expected } => {
                format!("{expected}手目があるはずの場所に{number}手目があります")
            }
            Self::StrayBranch(number) => {
                format!("{number}手目からの変化がありますが、元の手順はそこまで進んでいません")
            }
            Self::BadRank => "盤面図の各段には「・」か駒を九つ並べてください".into(),
            Self::MisnumberedRank { number, expected } => {
                format!("盤面図の{expected}段目があるはずの場所に{number}段目があります")
            }
            Self::RankCount(ranks) => format!("盤面図が9段ではなく{ranks}段あります"),
            Self::Json { error, .. } if error.is_eof() => {
                "JKF として読めません（途中で終わっています）".into()
            }
            Self::Json { error, near } if error.is_data() => {
                format!("JKF として読めません（「{near}」の辺りで、必要な項目がないか、値の種類が違います）")
            }
            Self::Json { near, .. } => {
                format!("JKF として読めません（「{near}」の辺りが JSON の書き方と違います）")
            }
            Self::BadJkfStart => "開始局面に読めない駒か手番があります".into(),
            Self::BadJkfMove(number) => format!("{number}手目の駒、升、手番のどれかが読めません"),
            Self::Position(error) => error.japanese(),
            Self::UnknownHandicap(name) => format!("手合割「{name}」には対応しておらず、盤面図もありません"),
            Self::IllegalMove { number, text, cause } => {
                let cause = cause.map(|cause| format!(": {}", cause.japanese())).unwrap_or_default();
                format!("{number}手目の {text} は指せません{cause}")
            }
            Self::MoveAfterFoul { number, text } => {
                format!("{number}手目の {text} は反則ですが、指し手が続いています")
            }
            Self::MoveAfterEnd => "終局の後に指し手があります".into(),
            Self::AmbiguousMove(text) => format!("「{text}」では、どの駒を動かすのか決まりません"),
            Self::FileTooLarge(bytes) => format!("ファイルが上限（{} MiB）を超えています", bytes >> 20),
            Self::GameTooLarge(bytes) => format!("一局の大きさが上限（{} MiB）を超えています", bytes >> 20),
            Self::TooManyLines(limit) => format!("一局の行数が上限（{limit}行）を超えています"),
            Self::TooManyPlies(limit) => format!("手数が上限（{limit}手）を超えています"),
            Self::TooManyNodes(limit) => format!("変化を含めた手数が上限（{limit}手）を超えています"),
            Self::BranchesTooDeep(limit) => format!("変化の入れ子が上限（{limit}段）を超えています"),
        }
    }
}

/// Like the English, each is the rest of a sentence that starts with the quoted text.
impl Worded for Complaint {
    fn japanese(&self) -> String {
        let text = match self {
            Self::NotAMove => "は指し手として読めません",
            Self::NotOneMove => "は一つの指し手ではありません",
            Self::NotAMoveOrComment => "は指し手として読めません（コメントなら行頭に * が要ります）",
            Self::NotAMoveTimeOrEnding => "は指し手、消費時間、終局のどれでもありません",
            Self::NotAPositionOrMove => "は局面としても指し手としても読めません",
            Self::WrongSameSquare => "の「同」が直前の手と合いません",
            Self::AnalysisAfterMoves => {
                "は読み筋ですが、その前にも指し手があります。どちらか一方だけにしてください"
            }
            Self::NoBranchNumber => "には何手目からの変化かが書かれていません",
            Self::UnmatchedBracket => "に対応する括弧がありません",
            Self::NotATime => "は消費時間として読めません",
            Self::NotAPosition => "は局面として読めません",
            Self::NotADiagram => "は盤面図としても手合割としても読めません",
            Self::NotNineRanks => "から始まる盤面は、一段目から九段目までが一つずつそろっていません",
            Self::UpsideDown => "は筋が1から並んでいるため、盤面図が上下逆さまです",
            Self::NotAHand => "は持駒として読めません（例: 金　歩二）",
            Self::HandWithoutOwner => "がどちらの持駒か分かりません。「先手の持駒：」のように書いてください",
            Self::HandWithoutBoard => "という持駒の行がありますが、盤面図がありません",
            Self::SecondHand(color) => return format!("の前にも{}の持駒があります", side_name(*color)),
            Self::SecondHandicap => "の前に別の手合割があります",
            Self::ContradictoryTurn => "は前の行の手番と食い違っています",
            Self::BelowTheMoves => "は指し手より前に書いてください",
            Self::UnknownPreset => "という手合割（preset）には対応しておらず、盤面（data）もありません",
            Self::LinkWithoutPosition => {
                "には局面が含まれていません。サイトへの接続は行わないため、対局の KIF か、lishogi の検討盤や局面編集の URL を指定してください"
            }
            Self::Variant => "は変則将棋です。読めるのは本将棋だけです",
            Self::UnknownNotation => "という表記はありません。japanese、kif、usi のどれかを指定してください",
        };
        text.to_owned()
    }
}
