//! A shard is refused, or every game in it replays. The same bytes are tried as PackedSfenValue.
#![no_main]

use std::fs;

const HEADER: usize = 12;

/// Gives each game a right frame, since no mutation would get past a checksum.
fn reframe(mut rest: &mut [u8]) {
    while let Some((frame, after)) = rest.split_first_chunk_mut::<8>() {
        let length = u16::from_le_bytes([frame[0], frame[1]]);
        let Some((game, after)) = after.split_at_mut_checked(length.into()) else { return };
        frame[2..4].copy_from_slice(&(!length).to_le_bytes());
        frame[4..].copy_from_slice(&crc32fast::hash(game).to_le_bytes());
        rest = after;
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let [shard, psv, imported] = ["in.shard", "out.psv", "imported"].map(|name| folder.path().join(name));
    let mut bytes = data.to_vec();
    if !bytes.len().is_multiple_of(16) {
        reframe(bytes.get_mut(HEADER..).unwrap_or_default());
    }
    fs::write(&shard, bytes).expect("room for the input");
    let _ = yomisuji_train::import_psv(&shard, &imported, 600.0);
    let _ = yomisuji_train::export_psv(&[shard], &psv);
});
