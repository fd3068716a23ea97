//! Random records, converted between every two formats. Whatever does not come back has been named.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use support::random::{TEXTS, random_record};
use support::read;
use yomisuji_board::Color;
use yomisuji_record::{Encoding, Format, NodeId, Omission, Record};

const KEYS: [&str; 12] = [
    "先手",
    "下手",
    "後手",
    "備考",
    "備考",
    "持ち時間",
    "開始日時",
    "EVENT",
    "a:b",
    "先手の持駒",
    "変化",
    "FIRST_MOVE_NUMBER",
];
/// Text that means something in a header or a remark of some format.
const ODD_TEXTS: [&str; 14] = [
    "a\nb",
    "a\\nb",
    "甲 / 作品名: 乙",
    "x,N-y",
    "▲７六歩 △３四歩",
    "4k4/9/9/9/9/9/9/9/4K4 b - 1",
    "https://lishogi.org/editor/4k4/9/9/9/9/9/9/9/4K4_b_-_1",
    "[Sente \"a\"]",
    "KIF version=2.0 encoding=EUC-JP",
    "CSA encoding=EUC-JP",
    "指し手なし",
    "終局のコメント",
    "ILLEGAL_MOVE:+7775FU",
    "10:00+30",
];

fn odd_text(rng: &mut StdRng) -> &'static str {
    if rng.random_bool(0.5) { TEXTS.choose(rng).unwrap() } else { ODD_TEXTS.choose(rng).unwrap() }
}

/// Only a reader can give a record a foul, a summary, remarks or a repeated header, so these go in as JKF.
fn awkward_record(rng: &mut StdRng) -> Record {
    let mut record = random_record(rng);
    if rng.random_bool(0.15) {
        record.children(record.root()).collect::<Vec<_>>().into_iter().for_each(|id| record.remove(id));
    }
    let mut game: Value = serde_json::from_str(&record.write(Format::Jkf)).unwrap();
    for _ in 0..rng.random_range(0..4) {
        game["header"][KEYS.choose(rng).unwrap()] = odd_text(rng).into();
    }
    game["remarks"] = (0..rng.random_range(0..3)).map(|_| odd_text(rng)).collect();
    let entries = game["moves"].as_array_mut().unwrap();
    let end = match rng.random_range(0..4) {
        // A knight is never dropped on the last rank, and no move takes one from 5e to 5d.
        0 => {
            json!({"move": {"to": {"x": 5, "y": if record.last_position().side_to_move() == Color::Black { 1 } else { 9 }}, "piece": "KE", "relative": "H"}, "time": {"now": {"m": 0, "s": 7}}})
        }
        1 => json!({"move": {"from": {"x": 5, "y": 5}, "to": {"x": 5, "y": 4}, "piece": "KE"}}),
        2 => {
            json!({"special": "TORYO", "summary": "まで、大熱戦の末に投了", "time": {"now": {"s": 3}, "total": {"h": 99}}})
        }
        _ => Value::Null,
    };
    if record.termination().is_none() && !end.is_null() {
        entries.push(end);
    }
    let mut record = read(&game.to_string());
    if rng.random_bool(0.3) {
        let id = record.node_at(1);
        record[id].set_time(Some(Duration::from_millis(rng.random_range(1..5000))));
    }
    record
}

/// Each thing that a record says, with the omissions of which any one would name its loss.
fn facts(record: &Record) -> BTreeMap<String, Vec<Omission>> {
    let mut facts = BTreeMap::new();
    for (key, value) in record.headers().filter(|header| header.0 != "手合割") {
        let key = key.replace("下手", "先手").replace("上手", "後手");
        facts.insert(format!("header {key} {value}"), vec![Omission::Headers, Omission::OddHeaders]);
    }
    facts.extend(
        record.remarks().iter().map(|text| (format!("remark {}", text.trim()), vec![Omission::Remarks])),
    );
    facts.insert(record.start().to_sfen(), vec![Omission::Moves]);
    facts.insert(format!("last {}", record.last_position().to_sfen()), vec![]);
    let mut waiting: Vec<(NodeId, String)> = vec![(record.root(), String::new())];
    while let Some((id, branch)) = waiting.pop() {
        let node = &record[id];
        let place = format!("{branch} {} {}", node.ply(), node.termination().is_some());
        let mut add = |part: Omission, fact: String| {
            let parts = if branch.is_empty() { vec![part] } else { vec![part, Omission::Branches] };
            facts.insert(format!("{place} {part:?} {fact}"), parts);
        };
        node.mv().inspect(|mv| add(Omission::Moves, mv.to_string()));
        node.comments().iter().for_each(|text| add(Omission::Comments, text.clone()));
        node.bookmarks().iter().for_each(|name| add(Omission::Bookmarks, name.clone()));
        if let Some(end) = node.termination() {
            add(Omission::Ending, format!("{:?} {:?}", end.reason(), end.winner()));
            end.foul().and_then(|foul| foul.mv()).inspect(|mv| add(Omission::Foul, mv.to_string()));
        }
        if let Some(summary) =
            node.termination().and_then(|end| end.summary()).filter(|text| text.contains("熱戦"))
        {
            facts.insert(format!("{place} {summary}"), vec![Omission::Summary, Omission::Ending]);
        }
        if let Some(time) = node.time().filter(|time| !time.is_zero()) {
            let lost_with = if branch.is_empty() { Omission::Times } else { Omission::Branches };
            if time.as_secs() > 0 {
                facts.insert(format!("{place} {} s", time.as_secs()), vec![Omission::Times, lost_with]);
            }
            facts.insert(format!("{place} {time:?}"), vec![Omission::Times, Omission::Fractions, lost_with]);
        }
        waiting.extend(record.children(id).enumerate().map(|(index, child)| match index {
            0 => (child, branch.clone()),
            _ => (child, format!("{branch}/{}.{index}", node.ply())),
        }));
    }
    facts
}

/// The most that each format may omit.
fn may_omit(format: Format, part: Omission) -> bool {
    use Omission::{
        Bookmarks, Branches, Fractions, Headers, Moves, OddHeaders, Reason, Remarks, Times, TotalTimes,
    };
    match format {
        Format::Kif => matches!(part, OddHeaders | Fractions | TotalTimes | Times),
        Format::Ki2 => matches!(part, OddHeaders | Times),
        Format::Bod => !matches!(part, Headers | Remarks),
        Format::Csa => matches!(part, OddHeaders | Branches | Bookmarks | TotalTimes | Times | Reason),
        Format::Jkf => matches!(part, Fractions | Times | Reason),
        _ => part != Moves,
    }
}

#[test]
fn whatever_does_not_come_back_is_named() {
    let (mut rng, mut seen) = (StdRng::seed_from_u64(4), BTreeSet::new());
    let mut convert = |record: &Record, format: Format| {
        let (file, named) = (record.to_file(format, Encoding::Customary), record.convert(format).omitted);
        let text = record.write(format);
        let again = Record::from_bytes(&file.bytes).unwrap_or_else(|error| panic!("{error}, in:\n{text}"));
        let kept = facts(&again);
        for (fact, parts) in facts(record).into_iter().filter(|fact| !kept.contains_key(&fact.0)) {
            assert!(parts.iter().any(|part| named.contains(part)), "{fact} is not among {named:?}:\n{text}");
        }
        assert!(named.iter().all(|&part| may_omit(format, part)), "{format} omits {named:?}:\n{text}");
        assert!(again.warnings().is_empty(), "{text}");
        seen.extend(named);
        again
    };
    for _ in 0..60 {
        let record = awkward_record(&mut rng);
        for from in Format::ALL {
            let source = convert(&record, from);
            for to in Format::ALL {
                convert(&source, to);
            }
        }
    }
    assert_eq!(seen.len(), 13, "every omission but a summary's occurs: {seen:?}");
}

#[test]
fn only_what_is_lost_is_named() {
    use Omission::{Comments, Ending, Headers, OddHeaders, Remarks, Times, TotalTimes};
    let kif = "# 注\n題名\n先手：甲\n備考：一\n備考：二\n1 ７六歩(77) (0:04/0:00:09)\n*好手\n2 投了\nまで1手で先手の勝ち\n後書き\n";
    let record = read(kif);
    assert_eq!(record.convert(Format::Kif).omitted, []);
    assert_eq!(record.convert(Format::Jkf).omitted, []);
    assert_eq!(record.convert(Format::Ki2).omitted, [Times]);
    assert_eq!(record.convert(Format::Csa).omitted, [TotalTimes]);
    assert_eq!(record.convert(Format::Usi).omitted, [Headers, Remarks, Times, Comments, Ending]);
    assert_eq!(read("N+a\n$先手の持駒:金\n+7776FU").convert(Format::Kif).omitted, [OddHeaders]);
    assert_eq!(read("1 ７六歩(77)\n2 反則勝ち").convert(Format::Csa).omitted, [Omission::Reason]);
    assert_eq!(read("1 ７六歩(77)\n2 入玉勝ち").convert(Format::Csa).omitted, []);

    let game: Value = serde_json::from_str(&record.write(Format::Jkf)).unwrap();
    assert_eq!(game["header"], json!({"先手": "甲", "備考": "一\n二"}));
}
