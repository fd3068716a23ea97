//! `match` and `tune`, run as a user runs them, on an engine that does what it is told.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const ENGINE: &str = env!("CARGO_BIN_EXE_scripted-engine");

struct Folder(TempDir);

impl Folder {
    fn with_opening(opening: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("openings"), opening).unwrap();
        Self(folder)
    }

    fn new() -> Self {
        Self::with_opening("startpos")
    }

    /// Runs xtask, and returns its output or its error. In `args`, `~` stands for a space within one.
    fn run(&self, command: &[&str], args: &str) -> Result<String, String> {
        let args = args.split_whitespace().map(|arg| arg.replace('~', " "));
        let output =
            Command::new(env!("CARGO_BIN_EXE_xtask")).current_dir(&self.0).args(command).args(args).output();
        let output = output.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    fn try_match(&self, args: &str) -> Result<Value, String> {
        let output = self.run(&["match", ENGINE, ENGINE, "--json", "--openings", "openings"], args)?;
        Ok(serde_json::from_str(&output).unwrap())
    }

    fn play(&self, args: &str) -> Value {
        self.try_match(args).unwrap()
    }
}

fn tally(result: &Value) -> [u64; 3] {
    ["wins", "draws", "losses"].map(|key| result[key].as_u64().unwrap())
}

#[test]
fn every_rule_ends_a_game() {
    let entered = "+R+R+B+BKGGGG/SS7/9/9/9/9/9/9/4k4 b 2P 1";
    for (opening, args, ending, winner) in [
        ("4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "--option Script=G*5b", "checkmate", json!("A")),
        ("startpos", "--option Script=resign", "resignation", json!("B")),
        ("startpos", "--option Script=5i5h~5a5b~5h5i~5b5a", "repetition", Value::Null),
        (
            "4k4/9/9/9/9/9/9/9/K4R3 b - 1",
            "--option Script=4i5i~5a4a~5i4i~4a5a",
            "perpetual_check",
            json!("B"),
        ),
        ("startpos", "--max-moves 4", "move_limit", Value::Null),
        (entered, "--option Script=win", "declaration", json!("A")),
        (entered, "--option Script=win --entering-king CSARule24", "forfeit", json!("B")),
        ("9/4K4/9/9/k8/9/9/9/9 b - 1", "--option Script=5b5a --entering-king TryRule", "try", json!("A")),
        (
            "startpos",
            "--option-a Score=-900 --option-b Score=900 --win-score 900",
            "adjudicated_win",
            json!("B"),
        ),
        ("startpos", "--option Score=900 --win-score 900 --max-moves 10", "move_limit", Value::Null),
        ("startpos", "--draw-score 0 --draw-from 8", "adjudicated_draw", Value::Null),
    ] {
        let folder = Folder::with_opening(opening);
        let result = folder.play(&format!("--games 2 --limit nodes=1 --record record {args}"));
        assert_eq!(result["endings"], json!({ending: 2}), "{args}");
        let record = fs::read_to_string(folder.0.path().join("record")).unwrap();
        let pair: Value = serde_json::from_str(record.lines().last().unwrap()).unwrap();
        assert_eq!(
            (&pair["games"][0]["black"], &pair["games"][0]["winner"]),
            (&json!("A"), &winner),
            "{args}"
        );
    }
}

#[test]
fn each_fault_is_charged_to_the_engine_that_made_it() {
    for (args, faults, losses) in [
        ("--option-a Act=crash", json!({"crash": 2}), 2),
        ("--option-a Act=hang --limit-a nodes=1 --patience 1", json!({"hang": 2}), 2),
        ("--option-a Act=wait_for_stop --limit-a byoyomi=1 --forfeit 0", json!({"loss_on_time": 2}), 2),
        ("--option-a Script=1a1a", json!({"illegal_move": 2, "illegal_pv": 2}), 2),
        ("--option-a Script=win", json!({"false_declaration": 2}), 2),
        ("--option-a Act=illegal_pv", json!({"illegal_pv": 4}), 0),
        ("--option-a Act=no_pv", json!({"no_pv": 4}), 0),
        ("--option-a Act=illegal_ponder_move", json!({"illegal_ponder_move": 3}), 0),
        ("--option-a Act=crash_between_games", json!({"crash": 1}), 0),
    ] {
        let result = Folder::new().play(&format!("--games 2 --max-moves 4 --limit byoyomi=60000 {args}"));
        assert_eq!((&result["a"]["faults"], &result["b"]["faults"]), (&faults, &json!({})), "{args}");
        assert_eq!(tally(&result), [0, 2 - losses, losses], "{args}");
    }
}

#[test]
fn pondering_changes_no_move() {
    let play =
        |args| Folder::new().play(&format!("--games 2 --max-moves 12 --limit time=60000,inc=1000 {args}"));
    let (plain, pondering) = (play(""), play("--ponder"));
    assert_eq!((&plain["endings"], &plain["a"]["moves"]), (&pondering["endings"], &pondering["a"]["moves"]));
    assert_eq!(pondering["a"]["faults"], json!({}));
    assert_eq!(plain["a"]["ponder_hits"], 0);
    assert!((1..10).contains(&pondering["a"]["ponder_hits"].as_u64().unwrap()));
}

#[test]
fn a_match_resumes_only_with_the_same_setup() {
    let folder = Folder::new();
    let args = "--limit nodes=1 --option-b Script=resign --record record --jobs 2";
    assert_eq!(tally(&folder.play(&format!("{args} --games 4"))), [4, 0, 0]);
    assert_eq!(tally(&folder.play(&format!("{args} --games 10"))), [10, 0, 0]);
    assert!(folder.try_match(&format!("{args} --max-moves 9")).unwrap_err().contains("max_moves was 320"));
    assert!(folder.run(&["match"], "--report record").unwrap().contains("10 games: +10 =0 -0"));
}

#[test]
fn the_sequential_test_stops_a_match() {
    for (loser, accepted) in [("b", "H1"), ("a", "H0")] {
        let result =
            Folder::new().play(&format!("--limit nodes=1 --sprt -20,20 --option-{loser} Script=resign"));
        assert_eq!(result["sprt"]["accepted"], accepted);
        assert!(tally(&result).iter().sum::<u64>() < 100);
    }
}

#[test]
fn a_mistake_is_named_and_leaves_no_record() {
    let folder = Folder::new();
    for (args, cause) in [
        ("--option-b Scor=1", "has no option Scor"),
        ("--option Score=10000", "takes Score from -9999 to 9999"),
        ("--games 3", "must be even"),
        ("--jobs 0", "jobs must be at least 1"),
        ("--agreement 0", "agree for at least 2"),
        ("--sprt 5,0", "ELO0 < ELO1"),
    ] {
        assert!(folder.try_match(args).unwrap_err().contains(cause), "{args}");
    }
    assert!(
        folder.run(&["match"], "nowhere nowhere").unwrap_err().contains("cannot read the engine nowhere")
    );
    assert!(folder.run(&["tune", ENGINE], "--only x").unwrap_err().contains("no constant begins with x"));
    assert!(!folder.0.path().join("runs").exists());
}

#[test]
fn tuning_finds_what_wins_and_survives_an_interruption() {
    let folder = Folder::new();
    let args = "--limit nodes=1 --openings openings --games 20 --rate 0.05 --record record";
    let tuned = folder.run(&["tune", ENGINE], args).unwrap();
    let stamina: u32 = tuned.lines().next().unwrap().strip_prefix("stamina = ").unwrap().parse().unwrap();
    assert!(stamina > 21, "{tuned}");

    let path = folder.0.path().join("record");
    let record = fs::read(&path).unwrap();
    fs::write(&path, &record[..record.len() / 3]).unwrap();
    assert_ne!(folder.run(&["tune"], "--report record").unwrap(), tuned);
    assert_eq!(folder.run(&["tune", ENGINE], args).unwrap(), tuned);
}
