//! Records of earlier versions resume under the flags that wrote them.

use std::fs;
use std::process::Command;

use serde_json::json;

const ENGINE: &str = env!("CARGO_BIN_EXE_scripted-engine");

/// Resumes the first pair of a stored record, as if this build of the engine had played it. Gives the output.
fn resume(record: &str, command: &[&str], args: &str) -> String {
    let checksum = crc32fast::hash(&fs::read(ENGINE).unwrap()).to_string();
    let text: String = record.split_inclusive('\n').take(2).collect();
    let text =
        text.replace("\"/engines/scripted\"", &json!(ENGINE).to_string()).replace("1454772114", &checksum);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output =
        xtask.args(command).args(args.split_whitespace()).arg("--record").arg(file.path()).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && errors.contains("(2 games so far)"), "{errors}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_version_1_match_resumes() {
    let args = "--games 4 --max-moves 18 --limit time=60000,inc=1000 --limit-b nodes=5 --ponder-a \
        --option-b Act=no_pv --option-a Score=40 --entering-king CSARule24 --win-score 900";
    let record = include_str!("../../crates/arena/tests/stored/v1/match.jsonl");
    let result = resume(record, &["match", ENGINE, ENGINE], args);
    assert!(result.contains("no_pv 12") && result.contains("4 games: +0 =4 -0"), "{result}");
}

#[test]
fn a_version_1_tune_resumes() {
    let record = include_str!("../../crates/arena/tests/stored/v1/tune.jsonl");
    let values = resume(record, &["tune", ENGINE], "--limit nodes=1 --games 6 --rate 0.05");
    assert_eq!(values, "stamina = 22\nidle = 3\n");
}
