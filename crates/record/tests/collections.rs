//! Several games in one file. None is lost, whatever its neighbours are.

mod support;

use support::{moves, read};
use yomisuji_board::Color::Black;
use yomisuji_record::{Error, Fault, Format, Record, Records};

/// Each game's first player and its moves, or its fault.
fn games(text: &str) -> Vec<String> {
    let describe = |game: Result<Record, Error>| match game {
        Ok(game) => format!("{} {}", game.player(Black).unwrap_or_default(), moves(&game)),
        Err(error) => match error.fault() {
            Fault::GameTooLarge(_) | Fault::TooManyLines(_) => "too large".to_owned(),
            Fault::Json { .. } => "not JKF".to_owned(),
            _ => format!("fault on line {}", error.line().unwrap()),
        },
    };
    Records::new(text).map(describe).collect()
}

#[test]
fn a_game_with_no_moves_stays_a_game() {
    let kinds = [
        "startpos",
        "startpos moves 7g7f",
        "startpos resign",
        "# 題\n先手：a\n手合割：香落ち\n*注",
        "開始日時：今日\n先手：b\n▲２六歩\nまで1手で接続切れ",
        "4k4/9/4P4/9/9/9/9/9/K8 b G 1",
        "1 ５六歩(57)",
    ];
    for format in Format::ALL {
        let texts = kinds.map(|text| read(text).write(format));
        let count = texts.len();
        for index in 0..count.pow(3) {
            let three = [1, count, count * count].map(|unit| texts[index / unit % count].as_str());
            let file = three.join(format.separator());
            let found: Vec<String> = Records::new(&file).map(|game| game.unwrap().write(format)).collect();
            assert_eq!(found, three.map(|text| read(text).write(format)), "{file}");
        }
    }
}

#[test]
fn other_programs_games_with_no_moves_stay_apart() {
    let files = [
        "先手：a\n後手：b\n\n開始日時：今日\n先手：c\n後手：d\n\n▲２六歩\n\n先手：e\n後手：f\n",
        "手合割：平手\n先手：a\n\n手合割：平手\n先手：c\n▲２六歩\n\n手合割：香落ち\n下手：e\n",
        "[Sente \"a\"]\n[Gote \"b\"]\n\n[Date \"1\"]\n[Sente \"c\"]\n1.P2g-2f\n[Sente \"e\"]\n",
        "N+a\nPI\n+\nN+c\nPI\n+\n+2726FU\n/\nN+e\nPI\n+\n",
    ];
    for text in files {
        assert_eq!(games(text), ["a ", "c 2g2f", "e "], "{text}");
    }
    assert_eq!(games("手合割：平手\n先手：a\n先手：b\n▲２六歩\n先手：a"), ["a 2g2f"]);
}

#[test]
fn an_oversized_game_does_not_hide_the_next() {
    let (wide, small) = ("x".repeat(Records::MAX_GAME_SIZE), read("先手：c\n▲２六歩"));
    let mut large = read("先手：a\n▲７六歩");
    let id = large.node_at(1);
    large[id].add_comment(&wide);
    let around = |large: String, small: String, separator: &str| [&*small, &large, &small].join(separator);
    let written = [Format::Kif, Format::Ki2, Format::Csa, Format::Jkf];
    let files = written.map(|format| around(large.write(format), small.write(format), format.separator()));
    let others = [
        around(format!("[Sente \"a\"]\n1.P7g-7f {{{wide}}}"), "[Sente \"c\"]\n1.P2g-2f".to_owned(), "\n"),
        around(format!("先手：a\n▲７六歩\n{}", "*\n".repeat(1_100_000)), small.write(Format::Ki2), "\n"),
    ];
    for text in files.into_iter().chain(others) {
        assert_eq!(games(&text), ["c 2g2f", "too large", "c 2g2f"]);
    }
    let usi = format!("startpos moves 7g7f {wide}\nstartpos moves 2g2f");
    assert_eq!(games(&usi), ["too large", " 2g2f"]);
}

#[test]
fn a_faulty_game_does_not_hide_the_next() {
    assert_eq!(games("先手：a\n▲５八金\n先手：c\n▲２六歩"), ["fault on line 2", "c 2g2f"]);
    for text in ["PI\n+77FU\n/\n+2726FU", "startpos\nx\nstartpos moves 2g2f"] {
        assert_eq!(games(text), ["fault on line 2", " 2g2f"], "{text}");
    }
    let whole = read("先手：c\n▲２六歩").write(Format::Jkf);
    for cut in ["{\"moves\":[", "{\"moves\":[{},{\"mo", "{\"header\":"] {
        assert_eq!(games(&format!("{cut}\n{whole}{whole}")), ["not JKF", "c 2g2f", "c 2g2f"]);
    }
}

#[test]
fn games_are_never_joined() {
    let files = [
        "先手：a\n▲７六歩 △３四歩\n先手：c\n\n▲２六歩",
        "先手：a\n▲７六歩 △３四歩\nまで2手で中断\n終了日時：今日\n\n第２局\n先手：c\n▲２六歩",
        "先手：a\n1 ７六歩(77)\n2 ３四歩(33)\n\n変化：1手\n1 ５六歩(57)\n先手：c\n1 ２六歩(27)",
        "N+a\n+7776FU\n-3334FU\n/\nN+c\n+2726FU\n/\n'end\n",
        "N+a\n+7776FU\n-3334FU\nN+c\n+2726FU",
    ];
    for text in files {
        assert_eq!(games(text), ["a 7g7f 3c3d", "c 2g2f"], "{text}");
        assert!(matches!(text.parse::<Record>().unwrap_err().fault(), Fault::SecondGame));
    }
}
