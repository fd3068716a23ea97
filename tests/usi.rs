//! The protocol, from outside: good clients, careless ones, and the limits.

#[path = "support/client.rs"]
mod client;
#[path = "support/home.rs"]
mod home;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use client::Client;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yomisuji_board::{Position, Rules};

const MATED: &str = "position sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1";
const MATE_IN_ONE: &str = "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1";
const BARE_KINGS: &str = "position sfen 4k4/9/9/9/9/9/9/9/4K4 b - 1";

fn answers(text: &str) -> usize {
    let starts = ["bestmove", "checkmate", "Nodes searched", "info string perft gives no count"];
    text.lines().filter(|line| starts.iter().any(|start| line.starts_with(start))).count()
}

fn shuffle(plies: usize) -> String {
    format!(
        "position startpos moves {}",
        Vec::from_iter(["5i5h", "5a5b", "5h5i", "5b5a"].into_iter().cycle().take(plies)).join(" ")
    )
}

#[test]
fn it_plays_with_no_set_up() {
    let mut client = Client::new();
    assert!(client.ask("usi", "usiok").contains("option name MultiPV type spin default 1"));
    let text = client.ask("position startpos moves 7g7f 3c3d 8h2b+\ngo depth 6", "bestmove");
    let [.., info, best] = text.lines().collect::<Vec<_>>()[..] else { panic!("{text}") };
    let best = best.split(' ').nth(1).unwrap();
    assert!(best.ends_with("2b") && info.contains(&format!(" pv {best}")), "{text}");
    assert!(client.ask(format!("{MATE_IN_ONE}\ngo mate 60000"), "checkmate").ends_with("checkmate G*5b"));
    assert_eq!(client.finish(), "");
}

#[test]
fn an_answer_waits_until_it_is_asked_for() {
    let mut client = Client::new();
    for (go, release) in
        [("go infinite", "stop"), ("go ponder byoyomi 50", "ponderhit"), ("go ponder", "gameover")]
    {
        for position in [MATED, "position sfen nonsense"] {
            client.ask(format!("{position}\n{go}"), "info");
            assert_eq!(answers(&client.ask("isready", "readyok")), 0);
            assert!(client.ask(release, "bestmove").ends_with("bestmove resign"));
        }
    }
}

#[test]
fn a_bad_position_or_network_is_never_replaced_by_a_good_one() {
    let mut client = Client::new();
    let text = client.ask("position startpos\nposition startpos moves 7g7e\ngo depth 1", "bestmove");
    assert!(text.matches("7g7e").count() == 2 && text.ends_with("bestmove resign"), "{text}");
    let text =
        client.ask("position startpos\nsetoption name EvalFile value no such file\ngo depth 1", "bestmove");
    assert!(text.contains("no such file") && text.ends_with("bestmove resign"), "{text}");
    assert!(client.ask("go mate 100", "checkmate").ends_with("checkmate timeout"));
    assert!(client.ask("setoption name EvalFile value <empty>\ngo depth 1", "bestmove").contains(" pv "));
}

#[test]
fn a_book_answers_play_but_not_analysis() {
    let (folder, mut client) = (tempfile::tempdir().unwrap(), Client::new());
    let book = folder.path().join("my book.db");
    fs::write(&book, format!("sfen {}\n1i1h none 0 0 1\n", Position::startpos().to_sfen())).unwrap();
    client.send(format!("setoption name BookFile value {}", book.display()));
    assert!(client.ask("go byoyomi 100", "bestmove").ends_with("bestmove 1i1h"));
    assert_eq!(answers(&client.ask("go ponder byoyomi 100\nisready", "readyok")), 0);
    assert!(client.ask("ponderhit", "bestmove").ends_with("bestmove 1i1h"));
    assert!(!client.ask("go infinite\nstop", "bestmove").contains("book"));
}

#[test]
fn games_on_every_clock_have_only_legal_moves_and_lines() {
    for (threads, clock) in
        [(1, "byoyomi 35"), (2, "btime 0 wtime 0 binc 40 winc 40"), (1, "btime 500 wtime 500")]
    {
        let (mut client, mut position) = (Client::new(), Position::startpos());
        client.send(format!("setoption name Threads value {threads}"));
        while position.outcome(Rules::default()).is_none() && position.move_number() < 150 {
            let go = if position.move_number() % 3 == 0 {
                format!("go ponder {clock}\nponderhit")
            } else {
                format!("go {clock}")
            };
            let text = client.ask(format!("position {}\n{go}", position.to_usi()), "bestmove");
            for (_, line) in text.lines().filter_map(|line| line.split_once(" pv ")) {
                let mut after = position.clone();
                assert!(line.split(' ').all(|mv| after.play(mv.parse().unwrap()).is_ok()), "{line}");
            }
            match text.lines().last().unwrap().split(' ').nth(1).unwrap() {
                "win" if position.can_declare(Default::default()) => break,
                best => _ = position.play(best.parse().unwrap()).unwrap(),
            }
        }
    }
}

fn any_command(rng: &mut StdRng) -> Vec<u8> {
    let choices: [&[&str]; 5] = [
        &[
            "usi",
            "isready",
            "usinewgame",
            "stop",
            "gameover lose",
            "ponderhit",
            "ponderhit byoyomi 35",
            "eval",
            "d",
        ],
        &[
            "position startpos",
            "position startpos moves 7g7f 3c3d",
            "position sfen 4k4/9/9/9/9/9/9/9/9 b RG 1",
        ],
        &[MATED, MATE_IN_ONE, BARE_KINGS, "position", "position startpos moves 1a1b", "", "\t\r", "what"],
        &[
            "go",
            "go infinite",
            "go ponder",
            "go ponder btime 50 wtime 50",
            "go depth 0",
            "go depth 3",
            "go nodes 1",
            "go byoyomi 33",
            "go btime -5 wtime 0 binc 1 winc 1",
            "go movetime 0.9",
            "go mate 3",
            "go mate infinite",
            "go perft 2",
            "go perft x",
            "go depth",
            "go infinite searchmoves 7g7f 1a1b",
        ],
        &[
            "Threads value 1",
            "Threads value 3",
            "Threads value 0",
            "USI_Hash value 2",
            "USI_Hash value 1",
            "USI_Hash value 33554432",
            "MultiPV value 600",
            "MultiPV value 1",
            "EvalFile value missing",
            "EvalFile value",
            "EvalFile value <empty>",
            "Kernel value portable",
            "MaxMovesToDraw value 1",
            "EnteringKingRule value TryRule",
            "ResignValue value 1",
            "BookFile value missing",
            "Nothing",
        ],
    ];
    match rng.random_range(0..26) {
        25 => vec![0x83, 0x5C, 0xFF, 0],
        kind if kind % 5 == 4 => format!("setoption name {}", choices[4].choose(rng).unwrap()).into(),
        kind => choices[kind % 5].choose(rng).unwrap().as_bytes().to_vec(),
    }
}

/// `STORMS=1000 cargo test --release --test usi any_order` is the long form.
#[test]
fn commands_in_any_order_get_one_answer_for_each_go() {
    for seed in 0..std::env::var("STORMS").map_or(8, |storms| storms.parse().unwrap()) {
        let (mut rng, mut client) = (StdRng::seed_from_u64(seed), Client::new());
        let commands: Vec<Vec<u8>> = (0..250).map(|_| any_command(&mut rng)).collect();
        for command in &commands {
            client.send(command);
            sleep(Duration::from_micros(*[0, 0, 0, 100, 1000, 5000].choose(&mut rng).unwrap()));
        }
        let (text, sent) =
            (client.finish(), |test: fn(&[u8]) -> bool| commands.iter().filter(|line| test(line)).count());
        assert_eq!(answers(&text), sent(|line| line.starts_with(b"go")), "seed {seed}");
        assert_eq!(text.matches("readyok").count(), sent(|line| line == b"isready"), "seed {seed}");
        assert!(text.is_ascii());
    }
}

#[test]
fn a_closed_output_ends_it_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yomisuji"));
    let mut engine = home::isolate(&mut command)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(engine.stdout.take());
    let mut input = engine.stdin.take().unwrap();
    input.write_all(b"setoption name USI_Hash value 1\ngo infinite\n").unwrap();
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

/// An engine that may map 1 GB, where the system can cap that.
fn capped() -> Client {
    if !cfg!(target_os = "linux") {
        return Client::new();
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -v 1048576 && exec "$0""#, env!("CARGO_BIN_EXE_yomisuji")]);
    Client::of(shell)
}

#[test]
fn each_limit_is_refused_by_name_and_the_engine_plays_on() {
    let (folder, mut client) = (tempfile::tempdir().unwrap(), capped());
    // A HalfKP 4096x2-32-32 header, which promises a gigabyte.
    let (network, transformer) = (folder.path().join("nn.bin"), 0x5D69_D5B8 ^ 8192);
    let affine = |hash: u32, outputs: u32| (0xCC03_DAE4 + outputs) ^ hash.rotate_right(1);
    let hidden = [32, 32]
        .iter()
        .fold(0xEC42_E90D ^ 8192, |hash, &width| affine(hash, width).wrapping_add(0x538D_24C7));
    fs::write(
        &network,
        [0x7AF3_2F16, transformer ^ affine(hidden, 1), 0, transformer].map(u32::to_le_bytes).concat(),
    )
    .unwrap();

    for (command, cause) in [
        (format!("position {}", "x".repeat(1 << 20)), "1 MiB"),
        ("x".repeat(20 << 20), "1 MiB"),
        (shuffle(10_001), "10000"),
        ("setoption name Threads value 1025".to_owned(), "from 1 to 1024"),
        ("setoption name USI_Hash value 33554432".to_owned(), "USI_Hash stays at"),
        (format!("setoption name EvalFile value {}", network.display()), "promises HalfKP 4096x2-32-32"),
    ] {
        let text = client.ask(format!("{command}\nisready"), "readyok");
        assert!(text.replace(',', "").contains(cause), "{cause}: {text}");
        let play = format!("setoption name EvalFile value\n{}\ngo depth 3", shuffle(10_000));
        assert!(client.ask(play, "bestmove").contains(" pv "));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn what_does_not_fit_under_a_cap_is_refused() {
    let mut client = capped();
    for (option, cause) in
        [("USI_Hash value 2048", "USI_Hash stays at"), ("Threads value 1024", "Threads stays at 1")]
    {
        let text = client.ask(format!("setoption name {option}\ngo depth 3"), "bestmove");
        assert!(text.contains(cause) && text.contains(" pv "), "{text}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_search_with_nothing_to_find_goes_to_sleep() {
    let mut client = Client::new();
    let tasks = format!("/proc/{}/task", client.process.id());
    let is_asleep = |task: fs::DirEntry| {
        fs::read_to_string(task.path().join("stat")).is_ok_and(|stat| stat.contains(") S "))
    };
    for position in [MATED, MATE_IN_ONE, &format!("setoption name MaxMovesToDraw value 3\n{BARE_KINGS}")] {
        client.ask(format!("{position}\ngo infinite"), "info depth");
        let mut looks = (0..60_000).inspect(|_| sleep(Duration::from_millis(1)));
        assert!(looks.any(|_| fs::read_dir(&tasks).unwrap().flatten().all(is_asleep)), "{position}");
        assert_eq!(answers(&client.ask("isready", "readyok")), 0);
        client.ask("stop", "bestmove");
    }
}

#[test]
fn the_engines_folder_sets_options_and_a_path_may_be_in_shift_jis() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("book")).unwrap();
    let book = format!("sfen {}\n1i1h\n", Position::startpos().to_sfen());
    fs::write(folder.path().join("book/定跡表.db"), book).unwrap();
    let options =
        "\u{feff}# mine\r\nMultiPV = 3\r\noption name DepthLimit type spin default 2\r\nThreads many\r\n";
    fs::write(folder.path().join("engine_options.txt"), options).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_yomisuji"));
    command.current_dir(folder.path());
    let mut client = Client::of(command);

    let text =
        client.ask("setoption name MultiPV value 2\nsetoption name DepthLimit value 0\ngo", "bestmove");
    assert!(text.contains("MultiPV 3 gives way") && text.contains("Threads must be"), "{text}");
    assert!(text.contains("depth 2 ") && text.contains("multipv 2") && !text.contains("multipv 3"), "{text}");
    // The last character ends in the byte of a backslash.
    client.send(b"setoption name BookFile value \x92\xE8\x90\xD5\x95\x5C.db");
    assert!(client.ask("go", "bestmove").ends_with("bestmove 1i1h"));
}

#[test]
fn a_stochastic_ponder_answers_the_position_that_was_sent() {
    let (mut client, position) = (Client::new(), "startpos moves 7g7f 3c3d");
    client.send("setoption name Stochastic_Ponder value true\nisready");
    for release in ["ponderhit", "stop"] {
        let text = client.ask(format!("position {position}\ngo ponder byoyomi 50\nisready"), "readyok");
        assert!(!text.contains(" pv "), "{text}");
        let text = client.ask(release, "bestmove");
        let best = text.lines().last().unwrap().split(' ').nth(1).unwrap();
        assert!(Position::from_usi(&format!("{position} {best}")).is_ok(), "{text}");
    }
}

#[test]
fn genfens_prints_openings_as_openbench_reads_them() {
    let run =
        |request| Command::new(env!("CARGO_BIN_EXE_yomisuji")).args([request, "quit"]).output().unwrap();
    let output = run("genfens 2 seed 18446744073709551615 book None");
    let text = String::from_utf8(output.stdout).unwrap();
    let starts =
        text.lines().map(|line| Position::from_sfen(line.strip_prefix("info string genfens ").unwrap()));
    assert_eq!(starts.filter(|start| start.as_ref().unwrap().move_number() > 16).count(), 2);
    let output = run("genfens 2 seed 1 book no such book");
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("no such book"));
}
