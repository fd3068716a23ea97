//! Any lines are read without a panic, and each `go` of a session is answered.
#![no_main]

use std::io::Cursor;

use yomisuji_usi::Session;

/// A whole session costs as much as a thousand lines do.
const SESSION_ONE_IN: u32 = 128;
/// Options with these in their names would have the engine open any file, or take any amount of memory.
const RESOURCES: [&str; 4] = ["file", "dir", "hash", "threads"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text =
        Vec::from_iter(data.split(|&byte| byte == b'\n').map(yomisuji_usi::fuzzing::decode)).join("\n");
    text.split('\n').for_each(yomisuji_usi::fuzzing::read_command);

    let takes_resources = RESOURCES.iter().any(|name| text.to_lowercase().contains(name));
    if crc32fast::hash(data).is_multiple_of(SESSION_ONE_IN)
        && !takes_resources
        && text.matches("perft").count() < 4
    {
        let mut output: Vec<u8> = Vec::new();
        let input = Cursor::new([b"setoption name USI_Hash value 1\n", data].concat());
        Session::new().run(input, &mut output).expect("memory does not fail as a stream");

        let words = text.split('\n').filter_map(|line| line.split_whitespace().next());
        let asked = words.take_while(|&word| word != "quit").filter(|&word| word == "go").count();
        let starts = ["bestmove", "checkmate", "Nodes searched", "info string perft gives no count"];
        let output = String::from_utf8(output).expect("replies are ASCII");
        assert_eq!(
            output.lines().filter(|line| starts.iter().any(|start| line.starts_with(start))).count(),
            asked
        );
    }
});
