//! Messages read back as they were written, and other engines' dialects are understood.

use std::time::Duration;

use yomisuji_usi::protocol::{BestMove, Bound, Checkmate, Command, Info, OptionKind, Reply, Score};

fn reply(line: &str) -> Reply {
    line.parse().unwrap()
}

fn info(line: &str) -> Info {
    let Reply::Info(info) = reply(line) else { panic!("{line}") };
    *info
}

fn option(line: &str) -> (String, OptionKind) {
    let Reply::Option(option) = reply(line) else { panic!("{line}") };
    (option.name, option.kind)
}

#[test]
fn commands_read_back() {
    for line in [
        "usi",
        "isready",
        "setoption name Clear Hash",
        "setoption name BookFile value <empty>",
        "setoption name BookFile value my  value book.db",
        "usinewgame",
        "position startpos moves 7g7f 3c3d",
        "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 1",
        "go",
        "go ponder btime -5 wtime 2000 binc 30 winc 40 movestogo 9",
        "go byoyomi 1000 movetime 5 depth 3 nodes 9 infinite searchmoves 7g7f P*5e",
        "go mate infinite",
        "go mate 100",
        "go perft 3",
        "ponderhit",
        "ponderhit btime 0 wtime 0 byoyomi 100",
        "stop",
        "gameover",
        "gameover lose",
        "quit",
    ] {
        assert_eq!(line.parse::<Command>().unwrap().to_string(), line);
    }
}

#[test]
fn a_bad_command_names_its_cause() {
    for (line, cause) in [
        ("go depth deep", "`depth` must be followed by a number of plies"),
        ("go btime infinity", "`btime` must be followed by a time"),
        ("position startpos moves 7g7e", "7g7e"),
        ("setoption Threads 2", "expected `setoption name"),
        ("hello", "unknown command: hello"),
    ] {
        assert!(line.parse::<Command>().unwrap_err().to_string().contains(cause), "{line}");
    }
}

#[test]
fn a_value_cannot_pass_for_a_second_command() {
    let command = Command::SetOption { name: "A".to_owned(), value: Some("b\nquit".to_owned()) };
    assert_eq!(command.to_string(), "setoption name A value b quit");
}

#[test]
fn replies_read_back() {
    for line in [
        "id name An Engine 1.0",
        "id author its authors",
        "option name USI_Ponder type check default false",
        "option name NodesLimit type spin default 0 min 0 max 9223372036854775807",
        "option name Style type combo default Very Calm var Very Calm var Wild",
        "option name Clear Hash type button",
        "option name EvalDir type string default my eval",
        "option name BookFile type filename default <empty>",
        "usiok",
        "readyok",
        "info depth 3 seldepth 5 multipv 2 score cp -7 lowerbound nodes 9 nps 90 hashfull 1 time 100 pv 7g7f",
        "info score mate -0",
        "info score mate + currmove P*5e",
        "info score mate -",
        "info score cp 0 pv 5i5h 5a5b rep_draw",
        "info string depth  pv",
        "bestmove 8h2b+ ponder 3a2b",
        "bestmove resign",
        "bestmove win",
        "checkmate G*5b",
        "checkmate nomate",
        "checkmate timeout",
        "checkmate notimplemented",
        "An Engine 1.0 by its authors",
        "",
    ] {
        assert_eq!(reply(line).to_string(), line);
    }
}

#[test]
fn other_engines_lines_are_understood() {
    let book = info("info depth 32 multipv 1 score cp 40 nodes 0 time 0 pv 7g7f  3c3d (55.56%)\r");
    assert_eq!((book.pv.len(), book.pv_tail.as_deref()), (2, Some("(55.56%)")));
    let chess = info("info depth 5 score cp 9 wdl 1 2 3 upperbound tbhits 0 time 7 pv 7g7f");
    assert_eq!((chess.bound, chess.time), (Bound::Upper, Some(Duration::from_millis(7))));
    let late = info("info pv 7g7f pass 2g2f score mate +3 nodes 5");
    assert_eq!((late.pv.len(), late.score, late.nodes), (1, Some(Score::Mate(Some(3))), Some(5)));
    assert_eq!(info("info depth -1 nodes 4 currmove none").nodes, Some(4));

    let empty = OptionKind::String(String::new());
    assert_eq!(option("option name Debug Log File type string default "), ("Debug Log File".into(), empty));
    let spin = OptionKind::Spin { default: 16, min: 0, max: i64::MAX };
    assert_eq!(option("option name N type spin default 16.000000 min 0 max 18446744073709551615").1, spin);

    assert_eq!(reply("bestmove (none)"), Reply::BestMove(BestMove::Resign));
    assert_eq!(reply("bestmove 7g7f ponder resign"), reply("bestmove 7g7f"));
    assert_eq!(reply("checkmate "), Reply::Checkmate(Checkmate::Mate(Vec::new())));
    assert!(
        ["bestmove", "bestmove e2e4", "checkmate G*5b what"]
            .iter()
            .all(|line| line.parse::<Reply>().is_err())
    );
}
