//! Classic networks, which have one plain layer stack: their values, and how their files are read.

use yomisuji_board::{Cpu, Position};
use yomisuji_eval::{Evaluation, Evaluator, Handwritten, Network};

use crate::model::{Layer, Model};
use crate::{assert_exact, load};

#[test]
fn dense_and_sparse_networks_of_any_width_are_exact() {
    for (features, sizes, bias, spread, name) in [
        ("kp", [256, 32, 32], 20, 6, "K-P 256x2-32-32"),
        ("kp", [64, 16, 64], 120, 127, "K-P 64x2-16-64"),
        ("kp", [48, 12, 24], 40, 30, "K-P 48x2-12-24"),
        ("kp", [288, 32, 32], 20, 6, "K-P 288x2-32-32"),
        ("kp", [160, 32, 32], -220, 127, "K-P 160x2-32-32"),
        ("kp", [128, 8, 32], -220, 127, "K-P 128x2-8-32"),
        ("kp", [320, 16, 32], -220, 127, "K-P 320x2-16-32"),
        ("halfkp", [32, 8, 32], 40, 30, "HalfKP 32x2-8-32"),
    ] {
        let model = Model::classic(features, sizes, bias, spread);
        let network = load(&model, "none");
        assert_eq!(network.to_string(), name);
        assert_exact(&model, &network, |_| 0);
    }
}

#[test]
fn the_largest_sums_do_not_overflow() {
    for weight in [-128, -65, -64, -9, 8, 9, 64, 65, 127] {
        let mut model = Model::classic("kp", [320, 32, 32], 10_000, 1);
        let biases = vec![3000 - 640 * 127 * i32::from(weight); 32];
        model.stacks[0][0] = Layer { biases, weights: vec![vec![weight; 640]; 32] };
        let (network, start) = (Network::from_bytes(&model.file()).unwrap(), Position::startpos());
        for cpu in Cpu::available() {
            assert_eq!(Evaluation::new(network.clone(), cpu).raw_value(&start), model.output(&start, 0) / 16);
        }
    }
}

#[test]
fn a_position_without_a_king_is_judged_by_hand() {
    let network = Network::from_bytes(&Model::classic("kp", [32, 32, 32], 20, 6).file()).unwrap();
    let position = Position::from_sfen("4k4/9/4P4/9/9/9/9/9/9 b G 1").unwrap();
    let mut evaluator = Evaluation::new(network, Cpu::best());
    evaluator.reset(&position);
    assert_eq!(evaluator.evaluate(&position), Handwritten::default().evaluate(&position));
}

#[test]
fn a_folder_and_wrong_hashes_are_accepted() {
    let mut file = Model::classic("kp", [256, 32, 32], 20, 6).file();
    file[4..8].fill(0);
    file[16..20].fill(0);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("nn.bin"), file).unwrap();
    assert_eq!(Network::load(folder.path()).unwrap().to_string(), "K-P 256x2-32-32");
}

#[test]
fn bad_files_name_their_fault() {
    let file = Model::classic("kp", [32, 32, 32], 20, 6).file();
    let with = |at: usize, word: u32| [&file[..at], &word.to_le_bytes(), &file[at + 4..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not a network file"),
        (b"<html></html>".to_vec(), "not a network file"),
        (file[..10].to_vec(), "cut short"),
        (file[..file.len() - 1].to_vec(), "promises K-P 32x2-32-32"),
        ([&file[..], &[0]].concat(), "promises K-P 32x2-32-32"),
        (with(0, 0x7AF3_2F20), "unsupported network: NNUE version"),
        (with(8, u32::MAX), "the limit is 4096"),
        (with(12, u32::from_le_bytes(*b"qa=1")), "a scale of its own"),
        (with(16, 0x5F13_4AB8), "SFNN"),
        (with(16, 7)[..5000].to_vec(), "neither its hashes nor its size"),
    ] {
        let error = Network::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
