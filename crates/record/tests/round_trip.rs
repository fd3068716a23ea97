//! Random games, written in each format and read back.

mod support;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use support::random::random_record;
use support::{ending, moves, read};
use yomisuji_board::Color;
use yomisuji_record::{Encoding, Format, NodeId, Reason, Record, Records};

/// All of a record that the format holds.
fn contents(record: &Record, format: Format) -> Vec<String> {
    if format == Format::Bod {
        return vec![record.last_position().to_sfen()];
    } else if format == Format::Usi {
        return vec![record.last_position().to_usi()];
    }
    let ids: Vec<NodeId> =
        if format == Format::Csa { record.main_line().collect() } else { record.nodes().collect() };
    let node = |id: NodeId| {
        let node = &record[id];
        let end = node.termination().map(|end| (end.reason(), end.winner()));
        let time = node.time().filter(|_| format != Format::Ki2);
        let bookmarks = if format == Format::Csa { &[] } else { node.bookmarks() };
        format!("{} {:?} {end:?} {time:?} {:?} {bookmarks:?}", node.ply(), node.mv(), node.comments())
    };
    let names = Color::ALL.map(|color| record.player(color));
    let headers = ["棋戦", "備考", "作者"].map(|key| record.header(key));
    [format!("{} {names:?} {headers:?}", record.start().to_sfen())]
        .into_iter()
        .chain(ids.into_iter().map(node))
        .collect()
}

#[test]
fn every_format_reads_back_as_the_same_tree() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..100 {
        let record = random_record(&mut rng);
        for format in Format::ALL {
            let text = record.write(format);
            let again = Record::from_bytes(&record.to_bytes(format, Encoding::Customary));
            let again = again.unwrap_or_else(|error| panic!("{error}, in:\n{text}"));
            let (found, expected) = (contents(&again, format), contents(&record, format));
            assert_eq!(found.iter().zip(&expected).find(|pair| pair.0 != pair.1), None, "{text}");
            assert_eq!(found.len(), expected.len(), "{text}");
            assert!(again.warnings().is_empty(), "{text}");
        }
    }
}

#[test]
fn games_that_share_a_file_stay_apart() {
    let mut rng = StdRng::seed_from_u64(2);
    let records: Vec<Record> = (0..40).map(|_| random_record(&mut rng)).collect();
    for format in Format::ALL {
        let texts: Vec<String> = records.iter().map(|record| record.write(format)).collect();
        for separator in [format.separator(), ""] {
            let again: Vec<_> =
                Records::new(texts.join(separator)).map(|game| contents(&game.unwrap(), format)).collect();
            assert!(again.into_iter().eq(records.iter().map(|record| contents(record, format))), "{format}");
        }
    }
}

#[test]
fn a_foul_survives_every_format_that_has_endings() {
    let fouls = ["3 ２五歩(27) (0:07/0:0:7)\n4 反則勝ち", "3 ５五金打", "▲２五歩", "△８四歩", "3 ５四金(55)"];
    for foul in fouls {
        let record = read(&format!("1 ７六歩(77)\n2 ３四歩(33)\n{foul}"));
        for format in [Format::Kif, Format::Ki2, Format::Csa, Format::Jkf] {
            let again = read(&record.write(format));
            assert_eq!(moves(&again), "7g7f 3c3d");
            assert_eq!(ending(&again), Some((Reason::IllegalMove, Some(Color::White))), "{foul} {format}");
            assert_eq!(again.foul().and_then(|foul| foul.mv()), record.foul().unwrap().mv());
        }
    }
}

#[test]
fn a_damaged_record_is_an_error_with_a_line_or_a_legal_game() {
    let mut rng = StdRng::seed_from_u64(3);
    let small =
        std::iter::repeat_with(|| random_record(&mut rng)).filter(|record| record.nodes().count() < 25);
    let samples: Vec<String> =
        small.take(8).flat_map(|record| Format::ALL.map(|format| record.write(format))).collect();
    let alphabet: Vec<char> = samples.concat().chars().collect();
    for _ in 0..4_000 {
        let mut chars: Vec<char> = samples.choose(&mut rng).unwrap().chars().collect();
        for _ in 0..rng.random_range(1..3) {
            let at = rng.random_range(0..chars.len());
            let new = alphabet.choose(&mut rng).copied().filter(|_| rng.random_bool(0.8));
            chars.splice(at..at + rng.random_range(0..2), new);
        }
        let text = String::from_iter(chars);
        for game in Records::new(&text) {
            match game {
                Ok(record) => {
                    let mut position = record.start().clone();
                    assert!(record.moves().all(|mv| position.play(mv).is_ok()), "{text}");
                }
                Err(error) => assert!(error.line().is_some(), "{error}, in:\n{text}"),
            }
        }
    }
}

#[test]
fn the_players_of_a_handicap_game_are_named_as_its_sides_are() {
    for (start, key) in [("平手", "先手"), ("二枚落ち", "下手")] {
        let mut record: Record = format!("手合割：{start}\n").parse().unwrap();
        record.set_player(Color::Black, "甲");
        assert_eq!(record.header(key), Some("甲"));
    }
}
