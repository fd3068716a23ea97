//! Records as each version wrote them. They are never rewritten: a new version adds a folder.

use std::fs;
use std::path::{Path, PathBuf};

use yomisuji_arena::{read_match, read_tune};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

#[test]
fn a_version_1_match_has_the_same_result() {
    let summary = read_match(&stored("v1/match.jsonl"), None).unwrap();
    let expected = "\
A: /engines/scripted time=60000,inc=1000 Score=40
   12 moves, mean 0.4 ms, longest 3.3 ms, mean depth 1.0, mean nodes 7, 4 ponder hits
   faults: none
B: /engines/scripted nodes=5 Act=no_pv
   12 moves, mean 0.5 ms, longest 2.7 ms, mean depth 0.0, mean nodes 0
   faults: no_pv 12
Endings: move_limit 4
Pairs in which A scored 0, 0.5, 1, 1.5, 2: [0, 0, 2, 0, 0]
4 games: +0 =4 -0, Elo +0.0 [-187.4, +187.4]";
    assert_eq!(summary.to_string(), expected);
}

#[test]
fn a_version_1_tune_has_the_same_values() {
    let values = read_tune(&stored("v1/tune.jsonl")).unwrap();
    assert_eq!(values, [("stamina".to_owned(), 22), ("idle".to_owned(), 3)]);
    assert!(
        read_match(&stored("v1/tune.jsonl"), None)
            .unwrap_err()
            .to_string()
            .contains("not a record of a match")
    );
}

#[test]
fn a_tune_of_constants_that_the_engine_has_since_renamed_keeps_its_names() {
    let text = fs::read_to_string(stored("v1/tune.jsonl")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text.replace("stamina", "standing_depth").replace("idle", "pass_reduction")).unwrap();
    let values = read_tune(file.path()).unwrap();
    assert_eq!(values, [("standing_depth".to_owned(), 22), ("pass_reduction".to_owned(), 3)]);
}
