//! Bad positions and records of every format are explained in Japanese, with no English left in.

use std::error::Error;
use std::io;

use yomisuji_board::{Move, PackedSfen, Position};
use yomisuji_record::{Format, Notation, Record, Records, notation};
use yomisuji_words::{Language, explain};

/// The words of the formats themselves, which a Japanese message may name.
const FORMAT_WORDS: &str =
    "SFEN USI KIF CSA JKF PSN JSON URL MiB lishogi startpos moves preset data kif usi japanese";

/// Checks that the Japanese says `said`, and has no English word outside the text that it quotes.
#[track_caller]
fn assert_says(error: &(dyn Error + 'static), said: &str) {
    assert_eq!(explain(error, Language::English), Some(error.to_string()));
    let japanese = explain(error, Language::Japanese).unwrap();
    assert!(japanese.contains(said), "{error}: {japanese}");
    let own_words = japanese
        .split(['「', '」'])
        .step_by(2)
        .flat_map(|text| text.split(|c: char| !c.is_ascii_alphabetic()));
    for word in own_words.filter(|word| word.len() > 2) {
        assert!(FORMAT_WORDS.split(' ').any(|known| known == word), "{japanese}");
    }
}

#[track_caller]
fn assert_refused(text: &str, said: &str) {
    assert_says(&text.parse::<Record>().map(drop).expect_err(text), said);
}

#[test]
fn positions() {
    for (text, said) in [
        ("startpos moves 7g7f 3c3e", "2手目の 3c3e は指せません: その駒はそこへ動けません"),
        ("startpos moves ７六歩", "USI の表記"),
        ("startpos moves 5e5d", "その升に手番側の駒がありません"),
        ("startpos moves 8h2b", "その駒はそこへ動けません"),
        ("startpos moves 2h8h", "ふさがっています"),
        ("startpos moves P*5e", "その駒は持駒にありません"),
        ("startpos moves 7g7f+", "この手では成れません"),
        ("4k4/9/9/9/9/9/4P4/9/4K4 b P 1 moves P*5e", "二歩です"),
        ("4k4/9/9/9/9/9/9/9/4K4 b P 1 moves P*1a", "行き所のない駒になります"),
        ("4k4/9/9/9/9/9/9/9/4K4 b N 1 moves N*1b", "行き所のない駒になります"),
        ("4k4/4r4/9/9/9/9/9/4G4/4K4 b - 1 moves 5h4h", "自玉に王手がかかります"),
        ("8k/9/7+R1/9/9/9/9/9/9 b P 1 moves P*1b", "打ち歩詰めです"),
        ("4k4/4r4/9/9/9/9/9/9/4K4 b P 1 moves P*1e", "自玉に王手がかかります"),
        ("4k4/9/9/9/9/9/4P4/4P4/4K4 b -", "先手の歩が5筋に二枚あります（二歩）"),
        ("4k4/9/9/9/9/9/9/8n/4K4 b -", "後手の１八の桂は行き所のない駒です"),
        ("3kk4/9/9/9/9/9/9/9/4K4 b -", "後手の玉が二枚あります"),
        ("9/9/9/9/9/9/9/9/9 b -", "盤上に玉がありません"),
        ("4k4/4R4/9/9/9/9/9/9/4K4 b -", "手番でない後手に王手がかかっています"),
        ("4k4/3GGG3/9/9/9/9/9/9/4K4 w -", "三枚以上の駒で王手"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 3R", "駒が多すぎます（飛は全部で2枚です）"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 999P", "歩は全部で18枚です"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 99P99P58P", "歩は全部で18枚です"),
        ("4k4/9/9/9/9/9/9/R8/4K4 b Rr", "飛は全部で2枚です"),
        ("4k4/9/9/9/9/9/9/9/4K4 b - 99999", "開始局面の手数が上限（65535手）"),
        ("4k4/9/9/9/9/9/9/9/4K4 b - 99999999999", "開始局面の手数が上限（65535手）"),
        ("4k4/9/9/9/9/9/9/9/4K4", "SFEN として読めません（盤面、手番、持駒、手数を"),
        ("4k4/9/4K4 b -", "九つの段"),
        ("4k4/9/8/9/9/9/9/9/4K4 b -", "3段目の升の数"),
        ("4k4/9/9/9/9/9/9/9/4K4P b -", "9段目の升の数"),
        ("4k4/9/9/9/9/9/9/9/4K5 b -", "9段目の升の数"),
        ("4k4/9/9/9/4+G4/9/9/9/4K4 b -", "「+G」という駒はありません"),
        ("4k4/9/9/9/9/9/9/9/4K4 black -", "手番は b か w"),
        ("4k4/9/9/9/9/9/9/9/4K4 b +P", "持駒に書けるのは"),
        ("4k4/9/9/9/9/9/9/9/4K4 b K", "持駒に書けるのは"),
        ("4k4/9/9/9/9/9/9/9/4K4 b P2", "持駒に書けるのは"),
        ("4k4/9/9/9/9/9/9/9/4K4 b - １", "手数は半角の数字"),
        ("startpos 7g7f", "moves に続けて"),
        (&format!("startpos moves{}", " 7g7f".repeat(10_001)), "手数が上限（10000手）"),
    ] {
        assert_says(&Position::from_usi(text).unwrap_err(), said);
    }
    assert!(Position::from_usi(&format!("startpos moves{}", " 5i5h 5a5b 5h5i 5b5a".repeat(2500))).is_ok());
    assert_says(&"7g7f 3c3e".parse::<Position>().unwrap_err(), "2手目の 3c3e は指せません");
    assert_says(&"pass".parse::<Move>().unwrap_err(), "USI の表記");
    assert_says(&Position::from_packed(PackedSfen([0; 32]), 1).unwrap_err(), "１一に駒が二枚あります");
    assert_says(&Position::from_packed(PackedSfen([0xFF; 32]), 1).unwrap_err(), "玉が盤の外");
}

#[test]
fn kif_and_ki2() {
    for (text, said) in [
        ("", "中身が空です"),
        ("shopping list\n", "1行目: 棋譜ではないようです"),
        ("1 ７六歩(77)\n3 ２六歩(27)", "2行目: 2手目があるはずの場所に3手目があります"),
        ("手合割：平手\n1 ７六歩(77)\n2 ３四\n", "3行目: 「３四」は指し手として読めません"),
        ("1 ７六歩(77)\nwhat now\n2 ３四歩(33)", "コメントなら行頭に *"),
        ("▲７六歩 △３五歩 ▲２六歩", "1行目: 2手目の △３五歩 は反則ですが、指し手が続いています"),
        ("1 ７六歩(77)\n2 投了\n3 ３四歩(33)", "3行目: 終局の後に指し手があります"),
        ("▲５八金", "「▲５八金」では、どの駒を動かすのか決まりません"),
        ("▲同歩", "「同」が直前の手と合いません"),
        ("手合割：王落ち\n1 ７六歩(77)\n", "手合割「王落ち」"),
        ("手合割：平手\n手合割：角落ち\n1 ７六歩(77)", "別の手合割"),
        ("先手番\n後手番\n▲７六歩", "手番と食い違っています"),
        ("▲７六歩\n後手番", "指し手より前に"),
        ("先手の持駒：金\n▲７六歩", "盤面図がありません"),
        ("1 ７六歩(77)\n1 ２六歩(27)", "2行目: ここから二局目が始まります"),
    ] {
        assert_refused(text, said);
    }
}

#[test]
fn diagrams() {
    let diagram = yomisuji_record::diagram(&Position::startpos());
    for (right, wrong, said) in [
        ("|v香v桂", "|v香", "各段には「・」か駒を九つ"),
        ("|二", "|三", "2段目があるはずの場所に3段目"),
        ("| 香 桂 銀 金 玉 金 銀 桂 香|九\n", "", "9段ではなく8段"),
        ("９ ８ ７ ６ ５ ４ ３ ２ １", "１ ２ ３ ４ ５ ６ ７ ８ ９", "上下逆さま"),
        ("先手の持駒：なし", "先手の持駒：玉", "「玉」は持駒として読めません"),
        ("先手の持駒：なし", "先手の持駒：金", "金は全部で4枚です"),
        ("先手の持駒", "私の持駒", "どちらの持駒か分かりません"),
        ("先手の持駒", "後手の持駒", "の前にも後手の持駒があります"),
        ("v玉", " 玉", "先手の玉が二枚あります"),
    ] {
        assert_refused(&diagram.replace(right, wrong), said);
    }
}

#[test]
fn csa_psn_and_usi() {
    for (text, said) in [
        ("V2.2\nN+A", "指し手も局面もありません"),
        ("V2.2\nPI55OU\n+", "2行目: 「PI55OU」は局面として読めません"),
        ("V2.2\nP1 * * * * -OU * * * *\n+", "一段目から九段目まで"),
        ("V2.2\nP+00FU\n+", "2行目: 盤上に玉がありません"),
        ("PI\n+\n+7776XX", "3行目: 「+7776XX」は指し手として読めません"),
        ("PI\n+\n+7776FU\nhello", "指し手、消費時間、終局のどれでもありません"),
        ("PI\n+\n+7776FU\nT1%TORYO", "消費時間として読めません"),
        ("[Sente \"A\"]\n1.P7g-7f {never closed", "閉じ括弧がありません"),
        ("[Sente \"A\"]\n1.P7g-7f )", "「)」に対応する括弧がありません"),
        ("[Sente \"A\"]\n1.P7g-7f\nVariation:x", "何手目からの変化か"),
        ("[Handicap \"Queen\"]", "手合割「Queen」"),
        ("[SFEN \"9/9 b - 1\"]", "1行目: SFEN として読めません（盤面は九つの段"),
        ("position startpos moves 7g7f oops", "「oops」は指し手として読めません"),
        ("position sfen 4k4/9/9/9/9/9/9/9/4K4 x - 1", "手番は b か w"),
        ("startpos moves 7g7f\ninfo depth 1 pv 3c3d", "読み筋ですが"),
        ("https://lishogi.org/abcdefgh", "局面が含まれていません"),
        ("https://lishogi.org/analysis/minishogi/rbsgk/4p/5/P4/KGSBR_b_-_1", "「minishogi」は変則将棋です"),
    ] {
        assert_refused(text, said);
    }
}

#[test]
fn jkf() {
    let drawn = "4k4/9/9/9/9/9/9/9/4K4 b - 1".parse::<Record>().unwrap().write(Format::Jkf);
    for (text, said) in [
        (r#"{"moves": [{},"#, "JKF として読めません（途中で終わっています）"),
        ("{\"header\": {\"先手\": \"羽生\"、", "の辺りが JSON の書き方と違います"),
        ("{\"moves\": [{},\n{\"move\": 7}]}", "2行目: JKF として読めません（「{\"move\": 7」の辺りで"),
        (r#"{"header": {}}"#, "必要な項目がないか"),
        (r#"{"moves": [{}, {"move": {"to": {"x": 7, "y": 6}, "piece": "QUEEN"}}]}"#, "1手目の駒、升、手番"),
        (r#"{"initial": {"preset": "QUEEN"}, "moves": []}"#, "「QUEEN」という手合割"),
        (&drawn.replace("OU", "QUEEN"), "開始局面に読めない駒"),
    ] {
        assert_refused(text, said);
    }
}

#[test]
fn warnings() {
    for (bytes, said) in [
        (
            &b"\xEF\xBB\xBFN+\xFF\nPI\n+\n"[..],
            "1行目: 文字として読めない部分があります。代わりの文字に置き換えました",
        ),
        (b"PI\n+\n+7776FU\nT1x", "4行目: 「T1x」は消費時間として読めません。この部分は読み飛ばしました"),
        (b"PI\n+\n+7776FU\n%TORYO\n%SENNICHITE", "もう一つ終局が書かれています。この部分は読み飛ばしました"),
        (
            "1 ７六歩(77)\n変化：5手\n5 ２六歩(27)".as_bytes(),
            "進んでいません。この変化の残りはコメントとして残します",
        ),
    ] {
        assert_says(&Record::from_bytes(bytes).unwrap().warnings()[0], said);
    }
}

#[test]
fn moves_names_and_limits() {
    let (start, mut record) = (Position::startpos(), Record::default());
    assert_says(&notation::parse_move(&start, "▲７五歩").unwrap_err(), "1手目の ▲７五歩 は指せません");
    assert_says(&notation::parse_move(&start, "７六歩 ３四歩").unwrap_err(), "一つの指し手ではありません");
    let illegal = record.add_line(record.root(), &["P*5e".parse().unwrap()]).unwrap_err();
    assert_says(&illegal, "1手目の P*5e は指せません: その駒は持駒にありません");
    assert_says(&"western".parse::<Notation>().unwrap_err(), "「western」という表記はありません");

    assert_refused(&"5i5h 5a5b 5h5i 5b5a ".repeat(2501), "手数が上限（10000手）");
    assert_refused(&format!("PI\n+\n{}+7776FU", "\n".repeat(1_000_001)), "行数が上限（1000000行）");
    let endless = Records::read(io::repeat(0));
    assert_says(&endless.unwrap_err(), "ファイルが上限（128 MiB）");
    assert_says(
        &yomisuji_record::Error::from(io::Error::from(io::ErrorKind::NotFound)),
        "ファイルが見つかりません",
    );
}
