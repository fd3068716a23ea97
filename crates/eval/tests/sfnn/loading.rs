//! What is taken from where, and what is refused.

use std::fs;
use std::num::NonZeroU8;

use yomisuji_eval::{LoadOptions, Network, NetworkError};

use crate::model::{Model, progress_file};

fn small(stacks: u64) -> Model {
    Model::random("ka2", [16, 7, 32], stacks)
}

/// The description and the warnings, or the error.
fn outcome(network: Result<Network, NetworkError>) -> String {
    match network {
        Ok(network) => network
            .warnings()
            .iter()
            .fold(network.description(), |text, warning| format!("{text}; {warning}")),
        Err(error) => error.to_string(),
    }
}

fn with(model: &Model, beside: &[(&str, &[u8])]) -> String {
    outcome(Network::from_files(&model.file(), beside, &LoadOptions::default()))
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{text}");
}

#[test]
fn a_folder_gives_the_settings_and_the_caller_wins() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("nn.bin"), small(9).file()).unwrap();
    fs::write(folder.path().join("progress.bin"), progress_file()).unwrap();
    fs::write(
        folder.path().join("eval_options.txt"),
        "FV_SCALE 28\nLS_BUCKET_MODE progress8kpabs\nThreads=4\n",
    )
    .unwrap();
    for path in [folder.path(), &folder.path().join("nn.bin")] {
        assert_eq!(Network::load(path).unwrap().engine_options(), [("Threads".into(), "4".into())]);
        assert_eq!(
            outcome(Network::load(path)),
            "SFNN K-A2 16-7-32, 9 stacks by progress8 (from eval_options.txt), FV_SCALE 28 (from eval_options.txt)"
        );
    }
    let mut options = LoadOptions::default();
    (options.fv_scale, options.stack_rule) = (NonZeroU8::new(40), "kingrank9".parse().ok());
    let text = outcome(Network::load_with(folder.path(), &options));
    assert_eq!(text, "SFNN K-A2 16-7-32, 9 stacks by k3k3 (as set), FV_SCALE 40 (as set)");
}

#[test]
fn options_are_read_as_people_save_them() {
    let utf16 = Vec::from_iter("\u{FEFF}FV_SCALE 24\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    for text in [
        &b"FV_SCALE=24"[..],
        b"\xEF\xBB\xBFfv_scale = 24\r\n",
        b"// \x90\x85\x8F\xA0\r#FV_SCALE 1\r\tFV_SCALE\t24 // best\r",
        "FV_SCALE\u{3000}24".as_bytes(),
        b"option name FV_SCALE type spin default 24 min 1 max 128\nLS_BUCKET_MODE auto",
        &utf16,
    ] {
        assert_eq!(
            with(&small(1), &[("eval_options.txt", text)]),
            "SFNN K-A2 16-7-32, FV_SCALE 24 (from eval_options.txt)"
        );
    }
    for (text, cause) in [
        ("FV_SCALE 0", "FV_SCALE must be a whole number from 1 to 255, not `0`"),
        ("FV_SCALE", "not ``"),
        ("LS_BUCKET_MODE 玉", "must be a way to choose"),
        ("LS_BUCKET_MODE k9k9", "needs 81 layer stacks, but the network has 9"),
        ("LS_BUCKET_MODE progress8", "there is no progress.bin"),
        ("LS_BUCKET_MODE progress8\nLS_PROGRESS_COEFF other.bin", "there is no other.bin"),
        (&" ".repeat(70_000), "more than 65536 bytes"),
    ] {
        assert_has(&with(&small(9), &[("eval_options.txt", text.as_bytes())]), cause);
    }
}

#[test]
fn a_rule_is_never_assumed_in_silence() {
    let table = progress_file();
    let progress = [("progress.bin", &table[..])];
    assert_has(&with(&small(9), &[]), "so k3k3 is assumed");
    assert_has(&with(&small(9), &progress), "so progress8 is assumed");
    assert_has(&with(&small(8), &[]), "there is no progress.bin");
    assert_has(&with(&small(8), &[("progress.bin", &table[8..])]), "a progress table has 1003104");
    assert_has(&with(&small(8), &[("progress.bin", &vec![0xFF; table.len()])]), "not a number");
    assert_has(&with(&small(81), &[]), "to k9k9 or k9k9z");
    assert_has(&with(&small(5), &[]), "no known rule");
    assert!(
        with(&small(8), &progress)
            .ends_with("by progress8 (from the progress file), FV_SCALE 16 (the default)")
    );

    let mut model = small(72);
    model.embeds_progress = true;
    assert_has(&with(&model, &[]), "so k3k3_progress8 is assumed");
    model.description =
        "Network=SFNN_KA2_16_7_32_C0_S8X2_HAND4_KING3_BY_KING3_PROGRESS2{LayerStack=72}".into();
    assert!(
        with(&model, &[])
            .ends_with("hand4_k3k3_progress2 (from the file's header), FV_SCALE 16 (the default)")
    );
}

#[test]
fn the_folder_names_layers_that_the_file_does_not_show() {
    let mut model = Model::random("ka2", [1024, 7, 32], 9);
    model.stacks[3][1].weights[5].fill(1);
    assert_has(&with(&model, &[]), "1024_7_32 or 1024_8_32");

    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("mine-1024_7_32_k3k3");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("nn.bin"), model.file()).unwrap();
    assert_has(&outcome(Network::load(folder)), "1024-7-32, 9 stacks by k3k3 (from the folder's name)");
}

#[test]
fn a_wrong_header_is_a_warning() {
    let mut model = small(1);
    model.description = "Features=HalfKA_hm[73305->1536x2],fv_scale=28,Network=SFNN_KA2_16_8_32".into();
    let mut file = model.file();
    file[4] ^= 1;
    let text = outcome(Network::from_bytes(&file));
    for part in [
        "header's hashes",
        "says 73305->1536x2, but the sizes say 1791->16x2",
        "a scale of its own",
        "look like",
    ] {
        assert_has(&text, part);
    }
}

#[test]
fn a_classic_file_may_have_the_header_of_another_shape() {
    // The header of HalfKP 256x2-32-32, and the body of K-P 64x2-16-64.
    let description = b"Features=HalfKP(Friend)[125388->256x2]";
    let mut file = [0x7AF3_2F16, 0x3E5A_A6EE, description.len() as u32].map(u32::to_le_bytes).concat();
    file.extend(description.iter().chain(&0x5D69_D7B8_u32.to_le_bytes()));
    file.resize(file.len() + 2 * 64 * 1711 + 4 + 16 * 132 + 64 * 36 + 68, 0);
    let text = outcome(Network::from_bytes(&file));
    assert!(text.starts_with("K-P 64x2-16-64, FV_SCALE 16 (the default); the header's hashes"), "{text}");
    assert_has(&text, "says 125388->256x2, but the sizes say 1710->64x2");
    assert_has(&outcome(Network::from_bytes(&file[..file.len() - 1])), "promises HalfKP 256x2-32-32");
}

#[test]
fn a_file_that_is_cut_short_anywhere_says_so() {
    let mut model = small(9);
    let (file, stack) = (model.file(), 4 + 8 * 36 + 32 * 36 + 36);
    let stacks = file.len() - 9 * stack;
    let ends = (4..200)
        .chain((200..stacks).step_by(997))
        .chain(stacks - 2..stacks + 2 * stack)
        .chain(file.len() - stack..file.len());
    for end in ends {
        let text = outcome(Network::from_bytes(&file[..end]));
        assert!(text.starts_with("damaged") || text.contains("end the name of its folder"), "{end}: {text}");
    }
    assert_has(&outcome(Network::from_bytes(&[&file[..], &[0]].concat())), "no whole number of stacks");

    model.embeds_progress = true;
    assert_has(&outcome(Network::from_bytes(&model.file()[..stacks + 1000])), "cut short");
}

#[test]
fn a_named_stack_that_is_cut_does_not_pass_for_a_smaller_one() {
    let mut model = Model::random("ka2", [16, 16, 64], 1);
    model.description = "Network=SFNN_KA2_16_16_64".into();
    let file = model.file();
    assert_has(&outcome(Network::from_bytes(&file[..file.len() - 32 * 37])), "cut short");
}

#[test]
fn weights_that_are_no_network_are_refused() {
    let mut model = small(1);
    let mut file = model.file();
    let weights = file.len() - 3000;
    file[weights..][..3].fill(0x80);
    assert_has(&outcome(Network::from_bytes(&file)), "suit no known feature set");
    model.biases.pop();
    assert_has(&with(&model, &[]), "an SFNN of width 15");
}
