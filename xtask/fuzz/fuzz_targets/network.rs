//! A network file is refused, or evaluates alike on every kernel.
#![no_main]

use yomisuji_board::{Cpu, Position};
use yomisuji_eval::{Evaluation, Evaluator, MAX_CENTIPAWNS, Network};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // No mutation would get past the checksum of the project's own format.
    let mut bytes = data.to_vec();
    if let Some((body, checksum)) = bytes.split_last_chunk_mut().filter(|_| data.starts_with(b"YNN")) {
        *checksum = crc32fast::hash(body).to_le_bytes();
    }
    let Ok(network) = Network::from_bytes(&bytes) else { return };
    let position = Position::from_usi("startpos moves 7g7f 3c3d 8h2b+").expect("the moves are legal");
    let value = |cpu: Cpu| Evaluation::new(network.clone(), cpu).evaluate(&position);
    let best = value(Cpu::best());
    assert!(best.abs() <= MAX_CENTIPAWNS && Cpu::available().all(|cpu| value(cpu) == best));
});
