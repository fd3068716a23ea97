//! YaneuraOu's networks, SFNN and classic: their values, and how their files and folders are read.

mod classic;
mod loading;
mod model;

use std::collections::HashSet;
use std::num::NonZeroU8;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yomisuji_board::{Color, Cpu, Position};
use yomisuji_eval::{Evaluation, Evaluator, LoadOptions, Network};

use self::model::{Model, PROGRESS_BIAS, progress_file, progress_sum, progress_table};

const STARTS: [&str; 4] = [
    "2sgkgs2/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
    "9/9/4p4/2K6/9/6k2/4P4/9/9 b GSgs 1",
    "9/9/1k7/9/9/9/7K1/9/9 b Nn 1",
];

fn load(model: &Model, rule: &str) -> Network {
    let mut options = LoadOptions::default();
    (options.fv_scale, options.stack_rule) = (NonZeroU8::new(3), Some(rule.parse().unwrap()));
    Network::from_files(&model.file(), &[("progress.bin", &progress_file())], &options).unwrap()
}

/// Wanders through a game tree on every kernel, and asks for a value now and then. Returns the stacks that it met.
fn assert_exact(model: &Model, network: &Network, stack: impl Fn(&Position) -> usize) -> usize {
    let mut evaluators = Vec::from_iter(Cpu::available().map(|cpu| Evaluation::new(network.clone(), cpu)));
    let (mut rng, mut values, mut stacks) = (StdRng::seed_from_u64(2), HashSet::new(), HashSet::new());
    for mut position in STARTS.map(|sfen| Position::from_sfen(sfen).unwrap()) {
        evaluators.iter_mut().for_each(|evaluator| evaluator.reset(&position));
        for _ in 0..300 {
            let mut moves = position.legal_moves();
            moves.retain(|mv| !mv.is_drop() || rng.random_bool(0.02));
            let change = moves.choose(&mut rng).filter(|_| rng.random_bool(0.7)).map(|&mv| position.make(mv));
            if change.is_none() {
                position.unmake();
            }
            let value = || (model.output(&position, stack(&position)) / 3).clamp(-31_753, 31_753);
            let (prepares, expected) = (rng.random_bool(0.5), rng.random_bool(0.5).then(value));
            for evaluator in &mut evaluators {
                match change {
                    Some(change) => evaluator.push(change),
                    None => evaluator.pop(),
                }
                if prepares {
                    evaluator.prepare(&position);
                }
                if let Some(expected) = expected {
                    assert_eq!(evaluator.raw_value(&position), expected, "{network} {position:?}");
                    assert_eq!(evaluator.evaluate(&position), (expected * 100 / 90).clamp(-30_000, 30_000));
                }
            }
            values.extend(expected);
            stacks.extend(expected.map(|_| stack(&position)));
        }
    }
    assert!(values.len() > 100, "{network} hardly depends on the position");
    stacks.len()
}

fn rank(position: &Position, color: Color) -> usize {
    usize::from(position.king(color).unwrap().seen_by(color).rank()) - 1
}

fn k3k3(position: &Position) -> usize {
    3 * (rank(position, position.side_to_move()) / 3) + rank(position, !position.side_to_move()) / 3
}

fn progress8(sum: i32) -> usize {
    [-127_527, -71_999, -33_477, 0, 33_477, 71_999, 127_527].iter().filter(|&&least| sum >= least).count()
}

#[test]
fn every_feature_set_is_exact() {
    for (features, name) in [
        ("ka2", "K-A2"),
        ("halfka1", "HalfKA1"),
        ("halfka2", "HalfKA2"),
        ("halfkahm1", "HalfKA_hm1"),
        ("halfkahm2", "HalfKA_hm2"),
        ("halfkp", "HalfKP"),
        ("halfkpvm", "HalfKP_vm"),
    ] {
        let model = Model::random(features, [16, 7, 32], 9);
        let network = load(&model, "k3k3");
        assert_eq!(network.to_string(), format!("SFNN {name} 16-7-32"));
        assert!(assert_exact(&model, &network, k3k3) >= 5);
    }
}

#[test]
fn every_size_of_layer_is_exact() {
    for sizes @ [width, first, second] in
        [[128, 8, 64], [512, 15, 32], [640, 16, 64], [200, 23, 96], [320, 47, 32], [576, 64, 16]]
    {
        let mut model = Model::random("ka2", sizes, 1);
        model.description = format!("Network=SFNN_KA2_{width}_{first}_{second}");
        assert_exact(&model, &load(&model, "none"), |_| 0);
    }
}

#[test]
fn sparse_activations_are_exact() {
    for sizes in [[1024, 15, 32], [1024, 32, 32]] {
        let mut model = Model::random("ka2", sizes, 1);
        model.biases.iter_mut().for_each(|bias| *bias -= 85);
        assert_exact(&model, &load(&model, "none"), |_| 0);
    }
}

#[test]
fn weights_of_any_size_are_exact() {
    // The first has a few huge weights. The second has so many, from its middle on, that its rows cannot be bytes.
    for (start, step) in [(0, 1009), (900 * 320, 7)] {
        let mut model = Model::random("ka2", [320, 7, 32], 1);
        model.rows[start..].iter_mut().step_by(step).for_each(|weight| *weight = weight.wrapping_mul(2341));
        assert_exact(&model, &load(&model, "none"), |_| 0);
    }
}

#[test]
fn stacks_follow_a_progress_table_beside_the_file() {
    let (model, table) = (Model::random("ka2", [32, 8, 32], 9), progress_table());
    let by_progress = |position: &Position| progress8(progress_sum(&table, position));
    assert_eq!(assert_exact(&model, &load(&model, "progress8kpabs"), by_progress), 8);

    let have_entered = |position: &Position| Color::ALL.iter().all(|&color| rank(position, color) < 5);
    let or_entered = |position: &Position| if have_entered(position) { 8 } else { by_progress(position) };
    assert_eq!(assert_exact(&model, &load(&model, "progress8ek"), or_entered), 9);
}

#[test]
fn a_progress_sum_beyond_32_bits_takes_the_last_stack() {
    let model = Model::random("ka2", [32, 8, 32], 8);
    let table = 600.0_f64.to_le_bytes().repeat(81 * 1548);
    let network = Network::from_files(&model.file(), &[("progress.bin", &table)], &LoadOptions::default());
    let value = Evaluation::new(network.unwrap(), Cpu::best()).raw_value(&Position::startpos());
    assert_eq!(value, model.output(&Position::startpos(), 7) / 16);
}

#[test]
fn a_calibrated_network_gives_the_same_centipawns_at_any_fv_scale() {
    let (model, position) = (Model::random("ka2", [32, 8, 32], 1), Position::from_sfen(STARTS[1]).unwrap());
    let values = |fv_scale| {
        let mut options = LoadOptions::default();
        options.fv_scale = NonZeroU8::new(fv_scale);
        let plain = Evaluation::new(Network::from_files(&model.file(), &[], &options).unwrap(), Cpu::best());
        [plain.clone(), plain.calibrated().calibrated()].map(|mut evaluation| {
            evaluation.reset(&position);
            f64::from(evaluation.evaluate(&position))
        })
    };
    let ([large, from_large], [small, from_small]) = (values(24), values(48));
    assert!((large / small - 2.0).abs() < 0.05, "{large} {small}");
    assert!((from_large / from_small - 1.0).abs() < 0.05, "{from_large} {from_small} {large}");
}

#[test]
fn stacks_follow_the_hands_the_kings_and_an_embedded_table() {
    let (mut model, table) = (Model::random("ka2", [32, 7, 32], 4 * 9 * 8), progress_table());
    model.embeds_progress = true;
    let stack = |position: &Position| {
        let (us, holds) = (position.side_to_move(), |color| {
            usize::from(position.hand(color).has(yomisuji_board::PieceKind::Bishop))
        });
        ((2 * holds(us) + holds(!us)) * 9 + k3k3(position)) * 8
            + progress8(PROGRESS_BIAS + progress_sum(&table, position))
    };
    assert!(assert_exact(&model, &load(&model, "k3k3_progress8_hand4"), stack) > 30);
}

#[test]
fn each_rule_has_its_numbering() {
    // White is to move. It sees its king on 8h, and holds a knight and a bishop. Black's is on 4g, with 4 pawns and a gold.
    let position = Position::from_sfen("9/7k1/9/9/9/9/5K3/9/9 w G4Pbn 1").unwrap();
    for (rule, stacks, expected) in [
        ("k9k9", 81, 7 * 9 + 6),
        ("k9k9z", 81, 5 * 9 + 2),
        ("k13k13z", 169, 9 * 13 + 6),
        ("king21_by_king21", 441, 10 * 21 + 2),
        ("k29k29", 841, 18 * 29 + 5),
        ("hand16", 16, 2 * 4 + 1),
        ("hand64", 64, 5 * 8 + 3),
        ("hand64z", 64, 2 * 8 + 2),
        ("hand256", 256, 5 * 16 + 3),
        ("hand1024", 1024, 10 * 32 + 5),
    ] {
        let model = Model::random("ka2", [16, 8, 32], stacks);
        let value = Evaluation::new(load(&model, rule), Cpu::best()).raw_value(&position);
        assert_eq!(value, model.output(&position, expected) / 3, "{rule}");
    }
}
