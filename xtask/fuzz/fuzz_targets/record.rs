//! Any text is refused or read, and a game that is read comes back the same from every format.
#![no_main]

use yomisuji_record::{Format, NodeId, Record, Records};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Records::new(String::from_utf8_lossy(bytes)).take(4).flatten() {
        for format in Format::ALL {
            let text = record.write(format);
            match text.parse() {
                Ok(again) => assert_eq!(play(&again, format), play(&record, format), "{text}"),
                // A diagram's move number has a limit, which the moves from a lower one can pass.
                Err(error) => {
                    assert!(format == Format::Bod && error.to_string().contains("limit"), "{error}\n{text}")
                }
            }
        }
    }
});

/// The start, the moves and the endings, as far as the format holds them.
fn play(record: &Record, format: Format) -> Vec<String> {
    let node = |id: NodeId| {
        let end = record[id].termination().map(|end| (end.reason(), end.winner()));
        format!("{} {:?} {end:?}", record[id].ply(), record[id].mv())
    };
    let start = [record.start().to_sfen()].into_iter();
    match format {
        Format::Bod => vec![record.last_position().to_sfen()],
        Format::Usi => vec![record.last_position().to_usi()],
        Format::Csa => start.chain(record.main_line().map(node)).collect(),
        _ => start.chain(record.nodes().map(node)).collect(),
    }
}
