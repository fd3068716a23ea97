//! `--eval-file` loads a network as USI does, and gives the same warnings.

use crate::{Folder, command};

const COMMANDS: [&str; 3] =
    ["analyze startpos --nodes 50 --json", "review game.usi --nodes 1000 --json", "bench --depth 1"];

/// An SFNN of zeros with hashes of 0: K-A2 16-7-32, with nine layer stacks.
fn sfnn(description: &str) -> Vec<u8> {
    let word = |word: usize| (word as u32).to_le_bytes().to_vec();
    let zeros = |count: usize| [b"COMPRESSED_LEB128".to_vec(), word(count), vec![0; count]].concat();
    let stack = [word(0x6333_718A), vec![0; (8 + 32 + 1) * (4 + 32)]].concat();
    let header = [word(0x7AF3_2F16), word(0), word(description.len()), description.into(), word(0)];
    [header.concat(), zeros(16), zeros(16 * 1791), stack.repeat(9)].concat()
}

/// A folder with a game, and a network in `net`.
fn folder(network: &[u8], options: &str) -> Folder {
    let game = b"position startpos moves 7g7f 3c3d";
    Folder::with([("net/nn.bin", network), ("net/eval_options.txt", options.as_bytes()), ("game.usi", game)])
}

/// The remarks of a command that succeeds, less their `prefix`.
fn remarks(folder: &Folder, line: &str, prefix: &str) -> Vec<String> {
    let run = folder.run(&format!("{line} --eval-file net"));
    assert!(run.text().starts_with("kernel") || run.json().is_object());
    run.notes().lines().filter_map(|line| line.strip_prefix(prefix)).map(str::to_owned).collect()
}

#[test]
fn every_command_gives_the_warnings_of_usi_in_both_languages() {
    let classic =
        [&0x7AF3_2F16_u32.to_le_bytes()[..], &[0; 12 + 2 * 32 * 1711 + 4 + 8 * 68 + 8 * 36 + 36]].concat();
    for (network, options, count) in [
        (sfnn("[99->8x2] fv_scale=3 16_7_32 LayerStack=4"), "", 5),
        (classic, "FV_SCAL 24\nThreads 0\nUSI_Ponder yes\nKernel z80", 5),
    ] {
        let folder = folder(&network, options);
        let usi = command::run(
            folder.path(),
            &[],
            "setoption name USI_Hash value 1\nsetoption name EvalFile value net\nisready\n",
        );
        let notices = usi.text().lines().filter_map(|line| line.strip_prefix("info string "));
        let warnings = Vec::from_iter(notices.skip(1).map(|text| text.trim_start_matches("warning: ")));
        assert_eq!(warnings.len(), count, "{warnings:#?}");
        for command in COMMANDS {
            assert_eq!(remarks(&folder, command, "note: net: "), warnings, "{command:?}");
        }
        let japanese = remarks(&folder, "analyze --nodes 50 --json --lang ja", "注意: net: ");
        assert_eq!(japanese.len(), count);
        assert!(japanese.iter().all(|text| !text.is_ascii() && !text.contains('{')), "{japanese:#?}");
    }
}

#[test]
fn a_scale_that_is_given_replaces_a_bad_one_in_the_folder() {
    let folder = folder(&sfnn("16_7_32_k3k3"), "FV_SCALE none");
    folder.run("analyze --eval-file net startpos").failed_with("FV_SCALE");
    assert_eq!(remarks(&folder, "bench --depth 1 --fv-scale 24", "note: net: ").len(), 1);
}
