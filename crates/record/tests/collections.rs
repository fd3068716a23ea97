//! Several games in one file. None is lost, whatever its neighbours are.

mod support;

use support::{moves, read};
use yomisuji_board::Color::Black;
use yomisuji_record::{Error, Fault, Format, Record, Records};

/// Each game's first player and its moves, or its kind of fault.
fn games(text: &str) -> Vec<Result<String, &'static str>> {
    let describe = |game: Record| format!("{} {}", game.player(Black).unwrap_or_default(), moves(&game));
    let kind = |error: Error| match error.fault() {
        Fault::GameTooLarge(_) | Fault::TooManyLines(_) => "too large",
        Fault::Json { .. } => "not JKF",
        _ => panic!("{error}"),
    };
    Records::new(text).map(|game| game.map(describe).map_err(kind)).collect()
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
        assert_eq!(games(text), ["a ", "c 2g2f", "e "].map(|game| Ok(game.to_owned())), "{text}");
    }
    assert_eq!(games("手合割：平手\n先手：a\n先手：b\n▲２六歩\n先手：a"), [Ok("a 2g2f".to_owned())]);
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
        let small = || Ok("c 2g2f".to_owned());
        assert_eq!(games(&text), [small(), Err("too large"), small()]);
    }
    let usi = format!("startpos moves 7g7f {wide}\nstartpos moves 2g2f");
    assert_eq!(games(&usi), [Err("too large"), Ok(" 2g2f".to_owned())]);
}

#[test]
fn jkf_that_is_cut_short_does_not_hide_the_next() {
    let whole = read("先手：c\n▲２六歩").write(Format::Jkf);
    for cut in ["{\"moves\":[", "{\"moves\":[{},{\"mo", "{\"header\":"] {
        let small = || Ok("c 2g2f".to_owned());
        assert_eq!(games(&format!("{cut}\n{whole}{whole}")), [Err("not JKF"), small(), small()]);
    }
}
