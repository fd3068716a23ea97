//! Each crate uses only the layers below it, as ARCHITECTURE.md draws them.

use std::process::Command;

use serde_json::Value;

/// Each crate, and those directly below it. It may also use what they may.
const LAYERS: &[(&str, &[&str])] = &[
    ("platform", &[]),
    ("files", &[]),
    ("board", &[]),
    ("record", &["board"]),
    ("eval", &["board", "platform"]),
    ("mate", &["record", "platform"]),
    ("search", &["eval"]),
    ("book", &["record", "platform"]),
    ("coach", &["record"]),
    ("networks", &["eval", "files"]),
    ("player", &["search", "mate", "book"]),
    ("words", &["player", "coach", "networks"]),
    ("review", &["words"]),
    ("usi", &["player", "networks"]),
    ("web", &["usi", "review"]),
    ("arena", &["usi", "files"]),
    ("train", &["arena"]),
    ("yomisuji", &["usi", "review"]),
    ("cli", &["arena", "yomisuji"]),
    ("xtask", &["train", "review"]),
];

/// Only these may touch the system's memory and clock, or speak to a terminal. The settings of the arena
/// and the trainer derive their flags.
const RESERVED: &[(&str, &[&str])] = &[
    ("sysinfo", &["platform"]),
    ("web-time", &["platform"]),
    ("clap", &["cli", "xtask", "arena", "train"]),
    ("indicatif", &["cli", "xtask"]),
];

fn is_below(lower: &str, upper: &str) -> bool {
    let (_, below) = LAYERS.iter().find(|&&(name, _)| name == upper).expect("every crate has a layer");
    below.iter().any(|&next| next == lower || is_below(lower, next))
}

/// Each crate of the workspace with each of its dependencies, those of its tests aside.
fn dependencies() -> Vec<(String, String)> {
    let arguments = ["metadata", "--no-deps", "--format-version", "1"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |item: &Value| item["name"].as_str().unwrap().trim_start_matches("yomisuji-").to_owned();
    let packages = metadata["packages"].as_array().unwrap();
    assert_eq!(packages.len(), LAYERS.len(), "every crate has a layer");
    let of = |package: &Value| {
        let used = package["dependencies"].as_array().unwrap().iter().filter(|used| used["kind"] != "dev");
        used.map(|used| (name(package), name(used))).collect::<Vec<_>>()
    };
    packages.iter().flat_map(of).collect()
}

#[test]
fn each_crate_uses_only_the_layers_below_it() {
    let mut own = dependencies();
    own.retain(|(_, used)| LAYERS.iter().any(|(name, _)| name == used));
    assert!(own.contains(&("search".to_owned(), "board".to_owned())));
    own.retain(|(user, used)| !is_below(used, user));
    assert_eq!(own, []);
}

#[test]
fn the_system_and_the_terminal_stay_in_their_crates() {
    let mut strays = dependencies();
    strays.retain(|(user, used)| {
        RESERVED.iter().any(|(name, users)| name == used && !users.contains(&user.as_str()))
    });
    assert_eq!(strays, []);
}
