//! A book of any format is refused, or offers only legal moves.
#![no_main]

use yomisuji_board::Position;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let listed = text.lines().filter_map(|line| Position::from_usi(line).ok()).take(3);
    yomisuji_usi::fuzzing::read_books(data, &Vec::from_iter(listed.chain([Position::startpos()])));
});
