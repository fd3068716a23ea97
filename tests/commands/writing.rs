//! Every command that writes, against everything that it could destroy. `xtask/tests/writing.rs` does the same for the
//! developers' commands.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::losses::Case;
use crate::{Folder, command};

const GAMES: [&str; 2] = ["▲７六歩 △３四歩 ▲２六歩\n", "▲２六歩 △８四歩 ▲２五歩\n"];
const PAIRS: [&str; 2] = ["PI\n+\n+7776FU\n/\nPI\n+\n+2726FU\n", "PI\n+\n+5756FU\n/\nPI\n+\n+1716FU\n"];
const PROBLEMS: [&str; 2] = ["4k4/9/4P4/9/9/9/9/9/9 b G 1\n", "3k5/9/3P5/9/9/9/9/9/9 b G 1\n"];
const COLLECTIONS: [&str; 2] = [
    "4k4/9/4P4/9/9/9/9/9/9 b G 1\n2k6/9/2P6/9/9/9/9/9/9 b G 1\n",
    "3k5/9/3P5/9/9/9/9/9/9 b G 1\n8k/9/8P/9/9/9/9/9/9 b G 1\n",
];

/// Each command, two inputs for it, a file that it writes, and whether it takes a free name or refuses.
const COMMANDS: [(&str, [&str; 2], &str, bool); 13] = [
    ("review {} --nodes=200 --kif", GAMES, "in.review.kif", true),
    ("review {} --nodes=200 --html", GAMES, "in.review.html", true),
    ("review --nodes=200 --kif {}", GAMES, "in.review.kif", true),
    ("review {} --nodes=200 --kif=out.kif", GAMES, "out.kif", false),
    ("review {} --nodes=200 --html=out.html", GAMES, "out.html", false),
    ("review {} --nodes=200 --kif=out/", GAMES, "out/in.kif", true),
    ("review {} --nodes=200 -o out", GAMES, "out/in.review.kif", true),
    ("review {} --nodes=200 -o out", PAIRS, "out/index.html", true),
    ("mate {} --hash=1 --kif out.kif", PROBLEMS, "out.kif", false),
    ("mate {} --hash=1 --kif out/", PROBLEMS, "out/in.mate.kif", true),
    ("mate {} --hash=1 --kif out", COLLECTIONS, "out/in#2.mate.kif", true),
    ("convert {} --to kif --output out", GAMES, "out/in.kif", false),
    ("convert {} --to jkf --output out", PAIRS, "out/in-2.jkf", false),
];

fn cases() -> impl Iterator<Item = Case> {
    COMMANDS.into_iter().map(|(command, inputs, output, takes_free_name)| Case {
        program: || command::command(&[]),
        command,
        input: "in.txt",
        inputs: inputs.map(Vec::from),
        output,
        takes_free_name,
    })
}

#[test]
fn the_same_command_can_be_run_again() {
    cases().for_each(|case| case.runs_again());
}

#[test]
fn an_edited_output_is_kept() {
    cases().for_each(|case| case.keeps_an_edited_output());
}

#[test]
fn the_output_of_another_game_is_kept() {
    // An index takes in other games, as `review/folder.rs` tests.
    cases()
        .filter(|case| !case.output.ends_with("index.html"))
        .for_each(|case| case.keeps_another_inputs_output());
}

#[test]
fn an_input_is_kept() {
    cases().for_each(|case| case.keeps_its_input());
}

#[cfg(unix)]
#[test]
fn a_kill_in_the_middle_of_a_write_spoils_nothing() {
    cases().for_each(|case| case.survives_a_kill_in_mid_write());
}

#[test]
fn a_deeper_review_replaces_its_own_files_and_a_longer_batch_its_index() {
    let folder = Folder::with([("a.kif", GAMES[0]), ("b.kif", GAMES[1]), ("c.kif", "▲５六歩")]);
    folder.run("review a.kif b.kif --nodes=200 -o out").text();
    let before = folder.files();
    folder.write("a.kif", format!("{}*感想\n", GAMES[0]));
    folder.run("review a.kif b.kif c.kif --nodes=3000 -o out").text();
    let after = folder.files();
    assert_eq!(after.len(), before.len() + 2);
    for name in ["out/a.review.kif", "out/b.review.html", "out/index.html"] {
        assert_ne!(before[Path::new(name)], after[Path::new(name)], "{name}");
    }
}

#[test]
fn an_index_links_to_the_names_that_its_pages_got() {
    let folder = Folder::with([("nov/1.kif", GAMES[0]), ("dec/1.kif", GAMES[1])]);
    folder.run("review nov/1.kif dec/1.kif --nodes=200 --html -o out").text();
    let index = folder.utf8("out/index.html");
    for page in ["1.kif.review.html", "1.kif.review~2.html"] {
        assert!(
            index.contains(&format!("\"{page}\"")) && folder.path().join("out").join(page).exists(),
            "{page}"
        );
    }
}

#[test]
fn every_word_after_a_bare_option_is_a_record_or_is_refused() {
    let folder = Folder::with([("a.kif", GAMES[0]), ("b.kif", GAMES[1]), ("old.html", "<p>")]);
    let before = folder.files();
    for (words, advice) in [
        ("a.kif --kif b.kif", "--kif=b.kif"),
        ("a.kif --kif out.kif", "--kif=out.kif"),
        ("--kif out.kif a.kif", "--kif=out.kif"),
        ("--html old.html a.kif", "--html=old.html"),
        ("--html . a.kif", "--html=."),
        ("a.kif --kif out.kif -o out", "--kif=out.kif"),
    ] {
        folder.run(&format!("review {words}")).failed_with(advice);
    }
    assert_eq!(folder.files(), before);
    assert_eq!(folder.run("review --nodes=200 --json --kif a.kif b.kif").text().lines().count(), 2);
    assert!(["a.review.kif", "b.review.kif"].iter().all(|name| folder.path().join(name).exists()));
}

#[cfg(unix)]
#[test]
fn a_tilde_after_the_equals_sign_is_the_home_folder() {
    let folder = Folder::with([("a.kif", GAMES[0])]);
    let mut review = command::command(&["review", "a.kif", "--nodes=200", "--kif=~/reviews/"]);
    review.current_dir(folder.path()).env("HOME", folder.path().join("home")).output().unwrap();
    assert_eq!(Vec::from_iter(folder.files().into_keys()), ["a.kif", "home/reviews/a.kif"].map(Path::new));
}

#[test]
fn a_record_that_is_redirected_to_standard_input_is_an_input() {
    let folder = Folder::with([("a.kif", GAMES[0])]);
    folder.run("review a.kif --nodes=200 --kif=out.kif").text();
    let mut review = command::command(&["review", "--nodes=900", "--kif=out.kif"]);
    review.current_dir(folder.path()).stdin(fs::File::open(folder.path().join("out.kif")).unwrap());
    assert!(String::from_utf8(review.output().unwrap().stderr).unwrap().contains("it is an input"));
}

#[test]
fn a_kif_in_utf8_is_named_kifu_unless_the_user_named_it() {
    for (player, option, name) in [("𠮷田", "--kif", "a.review.kifu"), ("¥", "--kif=b.kif", "b.kif")] {
        let folder = Folder::with([("a.kif", format!("先手：{player}\n{}", GAMES[0]))]);
        let (run, text) = (folder.run(&format!("review a.kif --nodes=200 {option}")), folder.utf8(name));
        assert!(run.notes().contains("Shift_JIS lacks"), "{}", run.notes());
        assert!(text.starts_with("#KIF version=2.0 encoding=UTF-8\r\n") && text.contains(player), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_batch_says_so_and_leaves_only_whole_files() {
    let many = |line: &str| line.repeat(50_000);
    let games = many("startpos moves 7g7f 3c3d\n");
    for (command, input) in [
        ("convert in.txt --to kif --output out", &games),
        ("review in.txt --nodes=200 --kif -o out", &games[..games.len() / 50].to_owned()),
        ("mate in.txt --hash=1 --kif out", &many(PROBLEMS[0])),
    ] {
        let folder = Folder::with([("in.txt", input)]);
        let (mut batch, log) =
            (command::command(&Vec::from_iter(command.split(' '))), tempfile::NamedTempFile::new().unwrap());
        batch.current_dir(folder.path()).stdout(std::process::Stdio::null()).stderr(log.reopen().unwrap());
        let mut batch = batch.spawn().unwrap();
        let is_kif = |path: &Path| path.extension().is_some_and(|extension| extension == "kif");
        while !fs::read_dir(folder.path().join("out"))
            .into_iter()
            .flatten()
            .flatten()
            .any(|file| is_kif(&file.path()))
        {
            assert!(batch.try_wait().unwrap().is_none(), "{command}");
            std::thread::yield_now();
        }
        Command::new("sh").args(["-c", &format!("kill -INT {}", batch.id())]).status().unwrap();
        assert_eq!(batch.wait().unwrap().code(), Some(130), "{command}");
        assert!(fs::read_to_string(&log).unwrap().contains("Interrupted"), "{command}");
        for (name, bytes) in folder.files().into_iter().filter(|(name, _)| name.starts_with("out")) {
            assert!(
                is_kif(&name) && yomisuji_record::Record::from_bytes(&bytes).unwrap().plies() > 0,
                "{name:?}"
            );
        }
    }
}

#[test]
fn the_files_of_a_link_are_not_named_after_its_text() {
    let folder = Folder::with([("note.txt", "")]);
    let problem = "https://lishogi.org/editor/4k4/9/4P4/9/9/9/9/9/K8";
    folder.run("review https://lishogi.org/analysis?moves=7g7f --nodes=200 --kif").text();
    folder.run(&format!("mate {problem} b G 1 --hash=1 --kif one/")).text();
    folder.run(&format!("mate {problem}_b_G_1 {problem}_b_R_1 --hash=1 --nodes=999 --kif two")).text();
    for name in ["record.review.kif", "one/problem.mate.kif", "two/problem.mate.kif"] {
        assert!(folder.path().join(name).exists(), "{name}");
    }
}
