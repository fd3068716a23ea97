//! A book is refused, or offers only legal moves.
#![no_main]

use std::io::Write;

use yomisuji_board::Position;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    file.write_all(data).expect("room for the input");
    let text = String::from_utf8_lossy(data);
    let listed = text.lines().filter_map(|line| Position::from_usi(line).ok()).take(3);
    for position in listed.chain([Position::startpos()]) {
        yomisuji_usi::fuzzing::read_book(file.path(), &position);
    }
});
