//! A book of any format is refused, or offers only legal moves. Read whole, it can be backed up and written again.
#![no_main]

use yomisuji_board::Position;
use yomisuji_book::{BookFormat, BookGraph};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let listed = text.lines().filter_map(|line| Position::from_usi(line).ok()).take(3);
    yomisuji_usi::fuzzing::read_books(data, &Vec::from_iter(listed.chain([Position::startpos()])));
    for format in [BookFormat::Text, BookFormat::Ybb, BookFormat::Sbk] {
        let Ok(mut book) = BookGraph::from_bytes(data, format).map(|reading| reading.book) else { continue };
        book.back_up();
        assert_eq!(book.back_up(), 0, "a second back-up changes a score");
        let mut bytes = Vec::new();
        book.write(format, &mut bytes).unwrap();
        assert_eq!(BookGraph::from_bytes(&bytes, format).unwrap().book.moves(), book.moves());
    }
});
