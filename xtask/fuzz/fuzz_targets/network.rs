//! A network file, with the options beside it, is refused, or evaluates alike on every kernel.
#![no_main]

use yomisuji_board::{Cpu, Position};
use yomisuji_eval::{Evaluation, Evaluator, LoadOptions, MAX_CENTIPAWNS, Network};

/// The width of the SFNN that is made of the data, and its rows.
const WIDTH: usize = 2;
const ROWS: usize = 1791;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // No mutation would get past the checksum of the project's own format.
    let mut bytes = data.to_vec();
    if let Some((body, checksum)) = bytes.split_last_chunk_mut().filter(|_| data.starts_with(b"YNN")) {
        *checksum = crc32fast::hash(body).to_le_bytes();
    }
    check(&bytes, b"");

    // Nor would one find the counts of an SFNN. So the data also fills the parts of one, and then damages it.
    let mut parts = data.splitn(5, |&byte| byte == 0xFF);
    let [options, description, sizes, damage, weights] = [(); 5].map(|()| parts.next().unwrap_or_default());
    let mut file = sfnn(description, sizes, weights);
    for &[low, high, byte] in damage.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % file.len();
        file[at] = byte;
    }
    check(&file, options);
});

fn sfnn(description: &[u8], sizes: &[u8], weights: &[u8]) -> Vec<u8> {
    let mut weights = weights.iter().copied().chain([0]).cycle();
    let mut file = [0x7AF3_2F16, 0x3C20_3B32, description.len() as u32].map(u32::to_le_bytes).concat();
    file.extend(description.iter().chain(&0x5F13_4AB8_u32.to_le_bytes()));
    for count in [WIDTH, ROWS * WIDTH] {
        let (mut block, mut numbers) = (Vec::new(), 0);
        for byte in weights.by_ref().take(4 * count) {
            block.push(byte);
            numbers += usize::from(byte < 0x80);
            if numbers == count {
                break;
            }
        }
        file.extend([&b"COMPRESSED_LEB128"[..], &(block.len() as u32).to_le_bytes(), &block].concat());
    }
    let size = |at: usize, most: usize| 1 + usize::from(sizes.get(at).copied().unwrap_or(0)) % most;
    let (first, second) = (8 * size(0, 6), 16 * size(1, 6));
    for _ in 0..size(2, 18) {
        file.extend(0x6333_718A_u32.to_le_bytes());
        for (inputs, outputs) in [(WIDTH, first), (2 * first, second), (second, 1)] {
            file.extend(weights.by_ref().take(4 * outputs));
            for _ in 0..outputs {
                file.extend(weights.by_ref().take(inputs).chain([0; 32]).take(inputs.next_multiple_of(32)));
            }
        }
    }
    file
}

fn check(file: &[u8], options: &[u8]) {
    let network = match Network::from_files(file, &[("eval_options.txt", options)], &LoadOptions::default()) {
        Ok(network) => network,
        Err(error) => return assert!(!error.to_string().contains(['\n', '\r'])),
    };
    assert!(network.description().is_ascii());
    assert!(network.warnings().iter().all(|warning| warning.to_string().is_ascii()));
    let position = Position::from_usi("startpos moves 7g7f 3c3d 8h2b+").expect("the moves are legal");
    let value = |cpu: Cpu| Evaluation::new(network.clone(), cpu).evaluate(&position);
    let best = value(Cpu::best());
    assert!(best.abs() <= MAX_CENTIPAWNS && Cpu::available().all(|cpu| value(cpu) == best));
}
