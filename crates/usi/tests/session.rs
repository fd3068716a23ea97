//! The options and files of those who come from YaneuraOu, through the session that needs no threads.

use std::fs;
use std::time::Duration;

use yomisuji_usi::protocol::{BestMove, Info, OptionKind, Reply};
use yomisuji_usi::{InlineSession, Session};

const START: &str = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

struct Client(InlineSession<Vec<u8>>);

impl Client {
    fn new() -> Client {
        let mut client = Client(Session::new().seed(1).inline(Vec::new()));
        client.set("USI_Hash", 1);
        client
    }

    fn ask(&mut self, lines: &str) -> String {
        self.0.send(lines).unwrap();
        String::from_utf8(std::mem::take(self.0.output())).unwrap()
    }

    fn set(&mut self, name: &str, value: impl std::fmt::Display) {
        assert_eq!(self.ask(&format!("setoption name {name} value {value}")), "");
    }

    /// The lines of a search.
    fn lines(&mut self, commands: &str) -> Vec<Info> {
        let line = |text: &str| match text.parse() {
            Ok(Reply::Info(info)) if !info.pv.is_empty() => Some(*info),
            _ => None,
        };
        self.ask(commands).lines().filter_map(line).collect()
    }
}

#[test]
fn a_network_that_is_handed_over_gives_way_only_to_an_option() {
    let mut session = Session::new().inline(Vec::new());
    let mut ready = |network: Option<yomisuji_eval::Network>, lines: &str| {
        network.into_iter().for_each(|network| session.use_network(network));
        session.send(&format!("setoption name USI_Hash value 1\n{lines}\nisready")).unwrap();
        String::from_utf8(std::mem::take(session.output())).unwrap()
    };
    assert!(ready(None, "").contains("using the built-in network"));
    let network = yomisuji_eval::Evaluation::default().network().unwrap().clone().named("mine");
    assert!(ready(Some(network), "").contains(" from mine\n"));
    assert!(ready(None, "setoption name EvalFile value built-in").contains("using the built-in network"));
}

#[test]
fn every_declared_default_and_yaneuraous_own_options_are_accepted() {
    let mut client = Client::new();
    for line in client.ask("usi").lines() {
        let Ok(Reply::Option(option)) = line.parse() else { continue };
        match option.kind {
            OptionKind::Check(default) => client.set(&option.name, default),
            OptionKind::Spin { default, .. } => client.set(&option.name, default),
            OptionKind::Combo { default, .. } | OptionKind::String(default) => {
                client.set(&option.name, default)
            }
            _ => client.set(&option.name, "<empty>"),
        }
    }
    for (name, value) in
        [("Hash", "1"), ("BookFile", "no_book"), ("NumaPolicy", "auto"), ("BookEvalWhiteDiff", "0")]
    {
        client.set(name, value);
    }
    assert_eq!(client.ask("isready"), "info string using the built-in network\nreadyok\n");
}

#[test]
fn the_limits_of_a_go_win_over_those_of_the_options() {
    let mut client = Client::new();
    client.set("DepthLimit", 3);
    assert_eq!(client.lines("go btime 600000 wtime 600000").pop().unwrap().depth, Some(3));
    assert_eq!(client.lines("go depth 4").pop().unwrap().depth, Some(4));
    client.set("DepthLimit", 0);
    client.set("NodesLimit", 2000);
    assert!((2000..2100).contains(&client.lines("go").pop().unwrap().nodes.unwrap()));
}

#[test]
fn an_interval_thins_the_lines_but_never_drops_the_last() {
    let mut client = Client::new();
    client.set("PvInterval", 100_000_000);
    assert_eq!(Vec::from_iter(client.lines("go depth 5").iter().map(|line| line.depth)), [Some(1), Some(5)]);
}

#[test]
fn each_side_has_its_own_value_of_a_draw() {
    let mut client = Client::new();
    client.set("DrawValueBlack", 500);
    client.set("DrawValueWhite", -500);
    let cycles = "position startpos moves 5i5h 5a5b 5h5i 5b5a 5i5h 5a5b 5h5i";
    assert!(client.ask(&format!("{cycles}\ngo depth 2 searchmoves 5b5a")).contains("score cp -500"));
    assert!(client.ask(&format!("{cycles} 5b5a\ngo depth 2")).contains("score cp 500"));
}

#[test]
fn a_book_is_found_in_its_folder_and_shows_its_line() {
    let (folder, mut client) = (tempfile::tempdir().unwrap(), Client::new());
    fs::write(folder.path().join("user_book1.db"), format!("{START}\r9g9f 1c1d -12 30 1\r")).unwrap();
    client.set("BookDir", format!("\"{}\"", folder.path().display()));
    client.set("BookFile", "user_book1.db");
    let text = client.ask("go depth 1");
    assert!(text.contains("depth 30") && text.contains("score cp -12"), "{text}");
    assert!(text.ends_with("pv 9g9f 1c1d\nbestmove 9g9f ponder 1c1d\n"), "{text}");
    for (limit, strict, lenient) in
        [("BookEvalBlackLimit", 0, -12), ("BookDepthLimit", 31, 30), ("BookMoves", 0, 1)]
    {
        client.set(limit, strict);
        assert!(!client.ask("go depth 1").contains("book"), "{limit}");
        client.set(limit, lenient);
        assert!(client.ask("go depth 1").contains("book move"), "{limit}");
    }
}

#[test]
fn a_book_that_is_saved_again_is_used_from_the_next_isready() {
    let (folder, mut client) = (tempfile::tempdir().unwrap(), Client::new());
    let path = folder.path().join("book.db");
    let save = |mv: &str| fs::write(&path, format!("{START}\n{mv}\n")).unwrap();
    let plays = |client: &mut Client, before: &str, mv: &str| {
        let text = client.ask(&format!("{before}\ngo depth 1"));
        assert!(text.ends_with(&format!("bestmove {mv}\n")), "{text}");
    };
    save("9g9f");
    client.set("BookFile", path.display());
    plays(&mut client, "isready", "9g9f");
    save("1g1f");
    plays(&mut client, "", "9g9f");
    plays(&mut client, "isready", "1g1f");
    save("9i9h");
    plays(&mut client, "go infinite\nisready\nstop", "9i9h");
    fs::write(&path, "").unwrap();
    let text = client.ask("isready\ngo depth 1");
    assert!(text.contains("playing without BookFile") && !text.contains("book move"), "{text}");
}

/// The smallest network that is recognised by its size alone, K-P 32x2-8-8, with weights below `limit`.
fn network(limit: usize) -> Vec<u8> {
    let body = (0..2 * 32 * 1711 + 4 + 8 * 68 + 8 * 36 + 36).map(|at| (at % limit) as u8);
    [0x7AF3_2F16, 0, 0, 0].map(u32::to_le_bytes).concat().into_iter().chain(body).collect()
}

#[test]
fn a_networks_files_are_read_again_at_isready_if_they_have_changed() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut client = Client::new();
        client.set("EvalDir", folder.path().display());
        client
    };
    let (mut client, mut previous) = (start(), None);
    for (name, bytes) in [
        ("nn.bin", network(7)),
        ("nn.bin", network(1)),
        ("eval_options.txt", b"MultiPV 2".into()),
        ("eval_options.txt", b"MultiPV 3".into()),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
        assert!(client.ask("isready").contains("loaded"), "{name}");
        assert_eq!(client.ask("isready"), "readyok\n");
        let [scores, fresh] = [&mut client, &mut start()]
            .map(|client| Vec::from_iter(client.lines("go depth 1").into_iter().map(|info| info.score)));
        assert_eq!(scores, fresh, "{name}");
        assert_ne!(previous.replace(scores), Some(fresh), "{name}");
    }
}

#[test]
fn a_networks_folder_sets_what_the_user_has_not() {
    let (folder, mut client) = (tempfile::tempdir().unwrap(), Client::new());
    fs::write(folder.path().join("nn.bin"), network(7)).unwrap();
    fs::write(folder.path().join("eval_options.txt"), "FV_SCALE 24\nMultiPV=2\n").unwrap();
    client.set("EvalDir", folder.path().display());
    // As a GUI does at launch.
    client.set("FV_SCALE", 0);
    client.set("MultiPV", 1);
    assert!(client.ask("isready").contains("FV_SCALE 24"));
    assert_eq!(client.lines("go depth 1").len(), 2);

    client.set("FV_SCALE", 16);
    client.set("MultiPV", 1);
    assert!(client.ask("isready").contains("FV_SCALE 16"));
    assert_eq!(client.lines("go depth 1").len(), 1);

    client.set("EvalDir", folder.path().join("missing").display());
    let text = client.ask("go depth 1");
    assert!(text.contains("cannot load EvalDir") && text.ends_with("bestmove resign\n"), "{text}");
}

#[test]
fn a_seed_repeats_a_levels_game() {
    let mut client = Client::new();
    client.set("SkillLevel", 0);
    let game = |client: &mut Client| {
        let first = client.lines("usinewgame\nposition sfen 4k4/9/9/9/9/9/9/9/4K4 b - 1\ngo byoyomi 60000");
        Vec::from_iter(
            first.into_iter().chain(client.lines(&"go byoyomi 60000\n".repeat(9))).map(|line| line.pv),
        )
    };
    assert_ne!(game(&mut client), game(&mut client));
    client.set("Seed", 5);
    assert_eq!(game(&mut client), game(&mut client));
}

#[test]
fn the_log_has_both_directions() {
    let (folder, mut client) = (tempfile::tempdir().unwrap(), Client::new());
    let log = folder.path().join("usi.log");
    client.set("DebugLogFile", log.display());
    client.ask("hello");
    assert_eq!(fs::read_to_string(log).unwrap(), ">> hello\n<< info string unknown command: hello\n");
    let text = client.ask(&format!("setoption name DebugLogFile value {}", folder.path().display()));
    assert!(text.contains("cannot write DebugLogFile"), "{text}");
}

#[test]
fn the_log_is_added_only_to_a_log() {
    let folder = tempfile::tempdir().unwrap();
    let long_log = "<< readyok\n".repeat(10_000);
    for (before, is_log) in
        [("", true), (&long_log, true), ("▲７六歩\n", false), (">> a quotation\nand a reply\n", false)]
    {
        let (path, mut client) = (folder.path().join("file"), Client::new());
        fs::write(&path, before).unwrap();
        let said = client.ask(&format!("setoption name DebugLogFile value {}\nhello", path.display()));
        let after = fs::read_to_string(&path).unwrap();
        assert!(after.starts_with(before));
        assert_eq!((after.len() > before.len(), said.contains("not a log")), (is_log, !is_log), "{said}");
    }
}

#[test]
fn without_threads_an_open_go_waits_and_gets_one_answer() {
    let mut client = Client::new();
    for (go, release) in [("go", "stop"), ("go infinite", "quit"), ("go ponder depth 3", "ponderhit")] {
        for slices in [0, 2] {
            let mut text = client.ask(go);
            (0..slices).for_each(|_| _ = client.0.think(Duration::from_millis(5)).unwrap());
            text += &client.ask("isready");
            assert!(!text.contains("bestmove"), "{text}");
            text += &client.ask(release);
            let last = text.lines().last().unwrap().parse();
            assert!(matches!(last, Ok(Reply::BestMove(BestMove::Move { .. }))), "{text}");
            assert!(!client.0.think(Duration::from_millis(5)).unwrap());
        }
    }
}

#[test]
fn the_defender_may_start_a_mate_problem() {
    let mut client = Client::new();
    let text = client.ask("position sfen 4k4/4G4/9/9/9/9/9/9/9 w - 1\ngo mate infinite");
    assert!(text.ends_with("info pv 5a5b\ncheckmate nomate\n"), "{text}");

    client.ask("position sfen 3sks3/4+B4/4S4/9/9/9/9/9/K8 w S2rb4g4n4l18p 2");
    assert!(!client.ask("go mate infinite").contains("mated"));
    client.set("RootIsAndNodeIfChecked", true);
    assert!(client.ask("go mate infinite").contains("mated in 2"));
}

#[test]
fn futile_interpositions_count_by_default() {
    let text =
        Client::new().ask("position sfen 7l1/7pk/9/9/8+P/9/9/9/8L b 2r2b4g4s4n2l16p 1\ngo mate infinite");
    assert_eq!(text.lines().last().unwrap().split(' ').skip(1).count(), 13);
}

#[test]
fn only_go_mate_takes_a_composers_board() {
    let (mut client, board) = (Client::new(), "position sfen 8k/9/8P/9/9/9/7p1/7p1/9");
    assert_eq!(client.ask(&format!("{board} b 2G 1 moves G*2b 1a2b")), "");
    assert!(client.ask("go mate infinite").ends_with("checkmate nomate\n"));
    assert!(client.ask("go depth 1").ends_with("bestmove resign\n"));
    assert!(
        client.ask(&format!("{board} b G 1 moves G*1a\ngo mate infinite")).ends_with("checkmate timeout\n")
    );
}
