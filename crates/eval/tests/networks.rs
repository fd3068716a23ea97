//! Generated networks in YaneuraOu's format, against a slow evaluation written from the format alone.

use std::num::NonZeroU8;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yomisuji_board::{Color, Cpu, PieceKind, Placement, Position};
use yomisuji_eval::{Evaluation, Evaluator, Handwritten, LoadOptions, Network};

const HANDICAP: &str = "sfen 2sgkgs2/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";
const CROWDED: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";

struct Model {
    half_kp: bool,
    biases: Vec<i16>,
    rows: Vec<i16>,
    layers: Vec<(Vec<i32>, Vec<Vec<i8>>)>,
}

impl Model {
    /// A low `bias` makes the activations sparse, and a small `weight` allows long 16-bit sums.
    fn random(half_kp: bool, [width, first, second]: [usize; 3], bias: i16, weight: i8) -> Model {
        let mut rng = StdRng::seed_from_u64(width as u64);
        let rows =
            (0..width * if half_kp { 81 * 1548 } else { 1710 }).map(|_| rng.random_range(-30..=30)).collect();
        let mut layer = |inputs: usize, outputs: usize, weight: i8| {
            let biases = (0..outputs).map(|_| rng.random_range(-2000..6000)).collect();
            let mut row =
                || (0..inputs.next_multiple_of(32)).map(|_| rng.random_range(-weight - 1..=weight)).collect();
            (biases, (0..outputs).map(|_| row()).collect())
        };
        let layers = vec![layer(2 * width, first, weight), layer(first, second, 40), layer(second, 1, 127)];
        Model { half_kp, biases: vec![bias; width], rows, layers }
    }

    fn file(&self) -> Vec<u8> {
        let doubled = 2 * self.biases.len() as u32;
        let transformer = if self.half_kp { 0x5D69_D5B8 } else { 0x3F57_17FF } ^ doubled;
        let mut head = 0xEC42_E90D ^ doubled;
        for (biases, _) in &self.layers {
            head = (0xCC03_DAE4 + biases.len() as u32) ^ head.rotate_right(1);
            head = head.wrapping_add(if biases.len() > 1 { 0x538D_24C7 } else { 0 });
        }
        let words = [0x7AF3_2F16, transformer ^ head, 4, u32::from_le_bytes(*b"test"), transformer];
        let mut file = words.map(u32::to_le_bytes).concat();
        file.extend(self.biases.iter().chain(&self.rows).flat_map(|value| value.to_le_bytes()));
        file.extend(head.to_le_bytes());
        for (biases, weights) in &self.layers {
            file.extend(biases.iter().flat_map(|bias| bias.to_le_bytes()));
            file.extend(weights.iter().flatten().map(|&weight| weight as u8));
        }
        file
    }

    fn active_rows(&self, position: &Position, view: Color) -> Vec<usize> {
        use PieceKind::{Bishop, Dragon, Gold, Horse, King, Knight, Lance, Pawn, Rook, Silver};
        let mut rows = Vec::new();
        for placement in position.placements() {
            let (kind, theirs) = (placement.piece().kind(), usize::from(placement.piece().color() != view));
            rows.push(match placement {
                Placement::Board(_, square) => {
                    let order = [Pawn, Lance, Knight, Silver, Gold, Bishop, Horse, Rook, Dragon, King];
                    let group = order.iter().position(|&other| other == kind).unwrap_or(4);
                    90 + 162 * group + 81 * theirs + square.seen_by(view).index()
                }
                Placement::Hand(_, below) => {
                    let cheaper = PieceKind::IN_HAND.into_iter().take_while(|&other| other != kind);
                    let slots = |kind: PieceKind| usize::from(kind.in_set()) + 1;
                    1 + 2 * cheaper.map(slots).sum::<usize>() + theirs * slots(kind) + usize::from(below)
                }
            });
        }
        rows.resize(40, 0);
        if self.half_kp {
            let king = position.king(view).unwrap().seen_by(view).index();
            rows = rows.into_iter().filter(|&row| row < 1548).map(|row| 1548 * king + row).collect();
        }
        rows
    }

    fn value(&self, position: &Position, fv_scale: i32) -> i32 {
        let (us, width) = (position.side_to_move(), self.biases.len());
        let mut values = Vec::new();
        for rows in [us, !us].map(|view| self.active_rows(position, view)) {
            let sum = |at: usize| {
                rows.iter().fold(self.biases[at], |sum, row| sum.wrapping_add(self.rows[row * width + at]))
            };
            values.extend((0..width).map(|at| i32::from(sum(at).clamp(0, 127))));
        }
        for (biases, weights) in &self.layers {
            let dot = |row: &Vec<i8>| {
                values.iter().zip(row).map(|(value, &weight)| value * i32::from(weight)).sum::<i32>()
            };
            let sums = biases.iter().zip(weights).map(|(bias, row)| bias + dot(row));
            values = sums.map(|sum| if biases.len() > 1 { (sum >> 6).clamp(0, 127) } else { sum }).collect();
        }
        (values[0] / fv_scale).clamp(-31_753, 31_753)
    }
}

/// Walks up and down a game tree, and asks for a value only now and then, as a search does.
fn agrees_on_every_kernel(model: &Model, name: &str) {
    let mut options = LoadOptions::default();
    options.fv_scale = NonZeroU8::new(3);
    let network = Network::from_files(&model.file(), &[], &options).unwrap();
    assert_eq!(network.to_string(), name);
    for cpu in Cpu::available() {
        let mut evaluator = Evaluation::new(network.clone(), cpu);
        let (mut rng, mut seen) = (StdRng::seed_from_u64(1), std::collections::HashSet::new());
        for start in ["startpos", HANDICAP, CROWDED] {
            let mut position = Position::from_usi(start).unwrap();
            evaluator.reset(&position);
            for _ in 0..500 {
                let mut moves = position.legal_moves();
                moves.retain(|mv| !mv.is_drop() || rng.random_bool(0.1));
                if let Some(&mv) = moves.choose(&mut rng).filter(|_| rng.random_bool(0.65)) {
                    evaluator.push(position.make(mv));
                } else {
                    position.unmake();
                    evaluator.pop();
                }
                if rng.random_bool(0.4) {
                    let expected = model.value(&position, 3);
                    assert_eq!(evaluator.raw_value(&position), expected, "{cpu:?} {position:?}");
                    assert_eq!(evaluator.evaluate(&position), (expected * 100 / 90).clamp(-30_000, 30_000));
                    seen.insert(expected);
                }
            }
        }
        assert!(seen.len() > 100, "{name} hardly depends on the position");
    }
}

#[test]
fn k_p_of_any_width_is_exact() {
    agrees_on_every_kernel(&Model::random(false, [256, 32, 32], 20, 6), "K-P 256x2-32-32");
    agrees_on_every_kernel(&Model::random(false, [64, 16, 64], 120, 127), "K-P 64x2-16-64");
    agrees_on_every_kernel(&Model::random(false, [48, 12, 24], 40, 30), "K-P 48x2-12-24");
    agrees_on_every_kernel(&Model::random(false, [288, 32, 32], 20, 6), "K-P 288x2-32-32");
}

#[test]
fn sparse_networks_are_exact() {
    agrees_on_every_kernel(&Model::random(false, [160, 32, 32], -220, 127), "K-P 160x2-32-32");
    agrees_on_every_kernel(&Model::random(false, [128, 8, 32], -220, 127), "K-P 128x2-8-32");
    agrees_on_every_kernel(&Model::random(false, [320, 16, 32], -220, 127), "K-P 320x2-16-32");
}

#[test]
fn half_kp_is_exact() {
    agrees_on_every_kernel(&Model::random(true, [32, 8, 32], 40, 30), "HalfKP 32x2-8-32");
}

#[test]
fn the_largest_sums_do_not_overflow() {
    for weight in [-128, -65, -64, -9, 8, 9, 64, 65, 127] {
        let mut model = Model::random(false, [320, 32, 32], 10_000, 1);
        model.layers[0] = (vec![3000 - 640 * 127 * i32::from(weight); 32], vec![vec![weight; 640]; 32]);
        let (network, start) = (Network::from_bytes(&model.file()).unwrap(), Position::startpos());
        for cpu in Cpu::available() {
            assert_eq!(Evaluation::new(network.clone(), cpu).raw_value(&start), model.value(&start, 16));
        }
    }
}

#[test]
fn a_position_without_a_king_is_judged_by_hand() {
    let network = Network::from_bytes(&Model::random(false, [32, 32, 32], 20, 6).file()).unwrap();
    let position = Position::from_sfen("4k4/9/4P4/9/9/9/9/9/9 b G 1").unwrap();
    let mut evaluator = Evaluation::new(network, Cpu::best());
    evaluator.reset(&position);
    assert_eq!(evaluator.evaluate(&position), Handwritten::default().evaluate(&position));
}

#[test]
fn a_folder_and_wrong_hashes_are_accepted() {
    let mut file = Model::random(false, [256, 32, 32], 20, 6).file();
    file[4..8].fill(0);
    file[16..20].fill(0);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("nn.bin"), file).unwrap();
    assert_eq!(Network::load(folder.path()).unwrap().to_string(), "K-P 256x2-32-32");
}

#[test]
fn bad_files_name_their_fault() {
    let file = Model::random(false, [32, 32, 32], 20, 6).file();
    let with = |at: usize, word: u32| [&file[..at], &word.to_le_bytes(), &file[at + 4..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not a network file"),
        (b"<html></html>".to_vec(), "not a network file"),
        (file[..10].to_vec(), "ends inside its header"),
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
