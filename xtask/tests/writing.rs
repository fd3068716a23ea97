//! Every developer command that writes where it is told, against everything that it could destroy, and against being
//! resumed with other settings.

#[path = "../../tests/support/losses.rs"]
mod losses;

use std::fs;
use std::path::Path;
use std::process::Command;

use losses::{Case, Folder};

const FIT: &str =
    "train fit {} -o out.ynn --positions=256 --batch=256 --width=32 --factors=kind --threads=1 --long-rate=0";
const GENERATION: &str = "train generation run --nodes=1 --games=2 --data=1:games.shard --new-starts=1 --start-nodes=1 \
    --start-plies=2 --positions=256 --batch=256 --width=32 --factors=kind --long-rate=0 --pairs=1 --match-nodes=1";

fn xtask() -> Command {
    Command::new(env!("CARGO_BIN_EXE_xtask"))
}

fn stored(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/train/tests/stored").join(name)).unwrap()
}

/// Runs a command, with some more arguments in place of any that it has of the same names.
fn run(folder: &Folder, command: &str, changes: &str) -> Result<(), String> {
    let name = |word: &str| word.split_once('=').map(|(name, _)| name.to_owned());
    let is_changed =
        |word: &&str| name(word).is_some() && changes.split(' ').any(|change| name(change) == name(word));
    let words = command.split_whitespace().filter(|word| !is_changed(word)).chain(changes.split_whitespace());
    let output = xtask().args(words).current_dir(folder.path()).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

/// Makes a finished generation as it was just before its end.
fn rewind_generation(folder: &Folder) {
    ["run/000/result.txt", "run/best.ynn"]
        .iter()
        .for_each(|name| drop(fs::remove_file(folder.path().join(name))));
}

/// Two of each kind of input.
fn materials() -> Folder {
    let starts = ["startpos moves 7g7f 3c3d 2g2f 8c8d\n", "startpos moves 5g5f 5c5d 2h5h 8b5b\n"];
    let folder = Folder::with([("a.ynn", stored("v1/net.ynn")), ("b.ynn", stored("v2/net.ynn"))]);
    for (name, bytes) in
        [("games.shard", stored("v1/games.shard")), ("a.txt", starts[0].into()), ("b.txt", starts[1].into())]
    {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    for name in ["a", "b"] {
        run(&folder, &format!("train play {name} --games=2 --nodes=1 --network={name}.ynn"), "").unwrap();
        run(&folder, &format!("train export {name} -o {name}.psv"), "").unwrap();
    }
    folder
}

fn cases() -> Vec<Case> {
    let files = materials().files();
    let pair = |name: &str| ["a", "b"].map(|which| files[Path::new(&name.replace('?', which))].clone());
    let (few, networks, starts) = (pair("?/1-00000.shard"), pair("?.ynn"), pair("?.txt"));
    // Training needs enough games for some to be held out.
    let shards = few.clone().map(|more| [&stored("v1/games.shard")[..], &more[12..]].concat());
    let case = |command, input, inputs: &[Vec<u8>; 2], output| Case {
        program: xtask,
        command,
        input,
        inputs: inputs.clone(),
        output,
        takes_free_name: false,
    };
    let duel = "train duel handwritten handwritten --starts {} --pairs=1 --match-nodes=1 --record=out.jsonl";
    vec![
        case(FIT, "in.shard", &shards, "out.ynn"),
        case("train policy {} -o out.policy", "in.shard", &shards, "out.policy"),
        case("train export {} -o out.psv", "in.shard", &few, "out.psv"),
        case("train rescore {} -o out --network=handwritten --nodes=1", "in.shard", &few, "out/in.shard"),
        case("train play out --games=2 --nodes=1 --network {}", "in.ynn", &networks, "out/1-00000.shard"),
        case(
            "train starts out.txt --count=2 --start-nodes=1 --start-plies=2 --network {}",
            "in.ynn",
            &networks,
            "out.txt",
        ),
        case(duel, "in.txt", &starts, "out.jsonl"),
    ]
}

#[test]
fn no_command_loses_a_byte() {
    for case in cases() {
        case.runs_again();
        // A file of starts is for people to add to, and the command keeps their lines.
        if case.output != "out.txt" {
            case.keeps_an_edited_output();
        }
        case.keeps_another_inputs_output();
        case.keeps_its_input();
        #[cfg(unix)]
        case.survives_a_kill_in_mid_write();
    }
}

#[test]
fn a_network_is_not_replaced_by_a_fit_or_an_export_or_an_import() {
    let (folder, fit) = (materials(), FIT.replace("{}", "games.shard"));
    run(&folder, &fit, "").unwrap();
    let refusal = run(&folder, &fit, "--from=out.ynn").unwrap_err();
    assert!(refusal.contains("another game, problem or run"), "{refusal}");
    // Every network ends in its own CRC, so all have the same one.
    fs::write(folder.path().join("out.ynn"), stored("v1/net.ynn")).unwrap();
    let before = folder.files();
    for command in
        [&fit, "train export a -o out.ynn", "train import a.psv -o out.ynn", "train import a.psv -o b"]
    {
        assert!(run(&folder, command, "").unwrap_err().contains("left alone"), "{command}");
    }
    assert!(folder.files() == before);
}

#[test]
fn a_run_resumes_only_with_its_own_settings() {
    let network = ("--network=b.ynn", "network was \"network ");
    let play =
        [network, ("--nodes=2", "nodes was 1 and is now 2"), ("--starts=b.txt", "starts was \"1 lines")];
    let generation = [
        ("--from=a.ynn", "network was \"handwritten\""),
        ("--nodes=2", "play.nodes was 1 and is now 2"),
        ("--starts=a.txt", "play.starts was \"none\""),
        ("--start-plies=3", "starts.plies was 2"),
        ("--new-starts=2", "new_starts.count was 1"),
        ("--match-nodes=2", "duel.nodes was 1"),
        ("--rate=0.01", "fit.rate was"),
        ("--data=2:games.shard", "data was"),
    ];
    // Each command, the changes that it refuses with what it says of them, and changes that it allows.
    let table: [(_, &[_], _); 5] = [
        ("train play run --games=2 --nodes=1 --network=a.ynn --starts=a.txt", &play, "--games=3 --threads=1"),
        ("train rescore a -o run --nodes=1 --network=a.ynn", &play[..2], "--threads=1"),
        (
            "train starts run.txt --count=1 --start-nodes=1 --start-plies=2 --network=a.ynn",
            &[network],
            "--count=2",
        ),
        (
            "train duel a.ynn b.ynn --pairs=1 --match-nodes=1 --starts=a.txt --record=run.jsonl",
            &[("--starts=b.txt", "openings_crc32 was"), ("--match-nodes=2", "nodes was 1 and is now 2")],
            "--pairs=2",
        ),
        (GENERATION, &generation, "--pairs=2 --threads=1"),
    ];
    for (command, refused, allowed) in table {
        let folder = materials();
        run(&folder, command, "").unwrap();
        rewind_generation(&folder);
        let before = folder.files();
        for (change, difference) in refused {
            let refusal = run(&folder, command, change).unwrap_err();
            assert!(refusal.contains("another run") && refusal.contains(difference), "{change}: {refusal}");
            assert!(folder.files() == before, "{command} {change}");
        }
        // The last release wrote no setup.
        for name in before.keys().filter(|name| name.to_string_lossy().ends_with("setup.json")) {
            fs::remove_file(folder.path().join(name)).unwrap();
        }
        run(&folder, command, allowed).unwrap();
    }
}

#[test]
fn a_generation_keeps_a_best_network_that_the_user_has_put_there() {
    let folder = materials();
    run(&folder, GENERATION, "").unwrap();
    fs::remove_file(folder.path().join("run/000/result.txt")).unwrap();
    fs::write(folder.path().join("run/best.ynn"), stored("v1/net.ynn")).unwrap();
    assert!(run(&folder, GENERATION, "").unwrap_err().contains("network was \"handwritten\""));
    assert!(folder.files()[Path::new("run/best.ynn")] == stored("v1/net.ynn"));
}

#[test]
fn starts_that_were_edited_in_place_are_other_starts() {
    let duel = "train duel a.ynn b.ynn --pairs=1 --match-nodes=1 --record=run.jsonl";
    for command in [GENERATION, duel] {
        let folder = materials();
        run(&folder, command, "--starts=a.txt").unwrap();
        rewind_generation(&folder);
        fs::write(folder.path().join("a.txt"), folder.files()[Path::new("a.txt")].repeat(2)).unwrap();
        assert!(run(&folder, command, "--starts=a.txt").unwrap_err().contains("another run"), "{command}");
    }
}

#[test]
fn a_duel_whose_record_has_no_checksum_of_its_starts_is_held_to_its_games() {
    let (folder, duel) = (materials(), "train duel a.ynn b.ynn --pairs=1 --match-nodes=1 --record=run.jsonl");
    run(&folder, duel, "--starts=a.txt").unwrap();
    let record = fs::read_to_string(folder.path().join("run.jsonl")).unwrap();
    let (header, pairs) = record.split_once('\n').unwrap();
    let mut header: serde_json::Value = header.parse().unwrap();
    header["setup"]["openings_crc32"].take();
    fs::write(folder.path().join("run.jsonl"), format!("{header}\n{pairs}")).unwrap();
    assert!(run(&folder, duel, "--starts=b.txt").unwrap_err().contains("other starts"));
    run(&folder, duel, "--starts=a.txt --pairs=2").unwrap();
}

#[test]
fn a_generation_that_was_killed_before_the_report_of_its_fit_resumes() {
    let folder = materials();
    run(&folder, GENERATION, "").unwrap();
    rewind_generation(&folder);
    let home = folder.path().join("run/000");
    ["fit.json", "candidate.ynn.seal"].iter().for_each(|name| fs::remove_file(home.join(name)).unwrap());
    run(&folder, GENERATION, "").unwrap();
    assert!(
        fs::read(home.join("earlier-candidate.ynn")).unwrap()
            == fs::read(home.join("candidate.ynn")).unwrap()
    );
}

#[test]
fn a_version_1_setup_resumes_its_run() {
    let folder =
        Folder::with([("run/1.setup.json", stored("v1/play.setup.json")), ("run/1-00000.shard", Vec::new())]);
    assert!(run(&folder, "train play run --games=1 --nodes=2", "").unwrap_err().contains("nodes was 1"));
    let settings = "--nodes=1 --random-moves=0.03 --start-share=0.8 --solver=0.25 --decisive-score=2200 --played-out=0.3";
    run(&folder, "train play run --games=1", settings).unwrap();
    // Those were the defaults when the setup was written.
    run(&folder, "train play run --games=2 --nodes=1", "").unwrap();
}
