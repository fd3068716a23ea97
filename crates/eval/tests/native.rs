//! Yomisuji's own networks, against a slow evaluation in floating point.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yomisuji_board::{Cpu, Position, Square};
use yomisuji_eval::native::{self, ATTACK_INPUTS, ATTACK_WIDTH, Factor, INPUTS, Parameters};
use yomisuji_eval::{Evaluation, Evaluator, Network, NetworkError};

const HANDICAP: &str = "2sgkgs2/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";
const CROWDED: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";

/// Its weights are whole steps of the engine's integers, and those of a row are 0 or of one size, so that
/// neither the file nor the engine has anything to round.
fn random(width: usize, factors: &[Factor]) -> Parameters {
    let mut rng = StdRng::seed_from_u64(width as u64);
    let mut steps = |count: usize, most: i16, step: f32| -> Vec<f32> {
        (0..count).map(|_| f32::from(rng.random_range(-most..=most)) * step).collect()
    };
    let tables =
        factors.iter().map(|&factor| (factor, steps(factor.rows() * width, 1, 7.0 / 255.0))).collect();
    let (biases, mut output) = (steps(width, 255, 1.0 / 255.0), steps(2 * width, 127, 0.004));
    output[0] = -127.0 * 0.004;
    Parameters::new(tables, biases, output, 0.1, 700.0).unwrap()
}

fn with_attacks(parameters: Parameters) -> Parameters {
    let mut rng = StdRng::seed_from_u64(1);
    let weight = |_| f32::from(rng.random_range(-1_i16..=1)) * 7.0 / 255.0;
    parameters.with_attacks((0..2 * ATTACK_INPUTS * ATTACK_WIDTH).map(weight).collect()).unwrap()
}

fn slow_value(parameters: &Parameters, position: &Position) -> f32 {
    let (width, us) = (parameters.width(), position.side_to_move());
    let mut output = parameters.output_bias();
    for (side, weights) in parameters.output_weights().chunks(width).enumerate() {
        let view = [us, !us][side];
        let (king, mut sums) = (position.king(view).unwrap().seen_by(view), parameters.biases().to_vec());
        for input in position.placements().map(|placement| native::input(placement, view)) {
            for &factor in Factor::ALL {
                if let (Some(table), Some(row)) = (parameters.table(factor), factor.row(king, input)) {
                    sums.iter_mut().zip(&table[row * width..]).for_each(|(sum, weight)| *sum += weight);
                }
            }
        }
        if let Some(table) = parameters.attacks() {
            native::attack_inputs(position, |input| {
                let row = &table[(2 * input + side) * ATTACK_WIDTH..][..ATTACK_WIDTH];
                sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight);
            });
        }
        output +=
            sums.iter().zip(weights).map(|(sum, weight)| sum.clamp(0.0, 1.0).powi(2) * weight).sum::<f32>();
    }
    output * parameters.scale()
}

#[test]
fn every_kernel_follows_a_game_as_the_slow_evaluation_does() {
    let by_offset = [Factor::Offset, Factor::Piece];
    let plain = [random(32, Factor::ALL), random(128, &by_offset), random(288, &by_offset)];
    for parameters in plain.into_iter().chain([64, 128].map(|width| with_attacks(random(width, &by_offset))))
    {
        let network = Network::from_bytes(&parameters.to_bytes()).unwrap();
        let mut evaluators =
            Vec::from_iter(Cpu::available().map(|cpu| Evaluation::new(network.clone(), cpu)));
        let mut rng = StdRng::seed_from_u64(1);
        for mut position in [HANDICAP, CROWDED].map(|sfen| Position::from_sfen(sfen).unwrap()) {
            evaluators.iter_mut().for_each(|evaluator| evaluator.reset(&position));
            while let Some(&mv) =
                position.legal_moves().choose(&mut rng).filter(|_| position.move_number() < 150)
            {
                let change = position.make(mv);
                let values = Vec::from_iter(evaluators.iter_mut().map(|evaluator| {
                    evaluator.push(change);
                    evaluator.evaluate(&position)
                }));
                assert!(values.iter().all(|&value| value == values[0]), "{values:?}");
                assert!((values[0] as f32 - slow_value(&parameters, &position)).abs() < 0.6, "{position:?}");
            }
        }
    }
}

#[test]
fn the_factors_share_rows_as_stored_networks_expect() {
    // The king on 8h is seen on 2h, so its own gold on 7h is on 3h: input 738 + 25, and the 23rd kind.
    let (king, gold) = (Square::new(8, 8).unwrap(), 738 + 61);
    let rows = Vec::from_iter(Factor::ALL.iter().map(|factor| factor.row(king, gold).unwrap()));
    assert_eq!(rows, [22, 763, (8 * 9 + 1) * 17 + 8, 16 * 34 + 22, 763, 16 * 1710 + 763]);

    let mut hasher = crc32fast::Hasher::new();
    for &factor in Factor::ALL {
        assert_eq!([0, INPUTS as u16].map(|input| factor.row(king, input)), [None; 2]);
        for king in Square::all() {
            for row in (0..INPUTS as u16).filter_map(|input| factor.row(king, input)) {
                assert!(row < factor.rows());
                hasher.update(&(row as u32).to_le_bytes());
            }
        }
    }
    // If this changes, every stored network is read wrongly. Add a factor instead.
    assert_eq!(hasher.finalize(), 3_761_179_698);
}

#[test]
fn the_attack_inputs_are_numbered_as_stored_networks_expect() {
    let (mut position, mut hasher) = (Position::from_sfen(CROWDED).unwrap(), crc32fast::Hasher::new());
    for ply in 0..2000 {
        let (mut inputs, mut moves) = (Vec::new(), position.legal_moves().to_vec());
        native::attack_inputs(&position, |input| inputs.push(input as u32));
        inputs.sort_unstable();
        inputs.iter().for_each(|input| hasher.update(&input.to_le_bytes()));
        moves.sort_by_key(ToString::to_string);
        match moves.get(ply * 7 % moves.len().max(1)) {
            Some(&mv) => _ = position.make(mv),
            None => position = Position::startpos(),
        }
    }
    // If this changes, every stored network of version 2 is read wrongly.
    assert_eq!((ATTACK_INPUTS, hasher.finalize()), (1712, 3_272_049_767));
}

#[test]
fn only_a_network_with_attack_inputs_is_of_version_2() {
    let plain = random(64, &[Factor::Kind]);
    assert_eq!([plain.to_bytes()[4], with_attacks(plain).to_bytes()[4]], [1, 2]);
}

#[test]
fn an_unfit_table_of_attack_inputs_is_refused() {
    let length = 2 * ATTACK_INPUTS * ATTACK_WIDTH;
    for (width, table, reason) in [
        (32, vec![0.0; length], "under 64 neurons"),
        (64, vec![0.0; length - 1], "the wrong length"),
        (64, vec![f32::NAN; length], "out of range"),
    ] {
        let error = random(width, &[Factor::Kind]).with_attacks(table).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_damaged_file_is_refused() {
    let file = random(32, &[Factor::Kind]).to_bytes();
    for index in 4..file.len() {
        let mut altered = file.clone();
        altered[index] ^= 0x10;
        for bytes in [&altered[..], &file[..index]] {
            assert!(matches!(Network::from_bytes(bytes), Err(NetworkError::Damaged(_))), "byte {index}");
        }
    }
}

#[test]
fn what_this_release_does_not_know_is_named() {
    let file = random(32, &[Factor::Kind]).to_bytes();
    let first_table = 28 + 4 * 3 * 32;
    for (offset, word, reason) in [
        (4, 3, "version 3 needs a later release"),
        (4, 2, "cut short"),
        (8, u32::MAX, "a width of"),
        (12, 1, "head 1 needs a later release"),
        (16, u32::MAX, "cut short"),
        (16, 0, "bytes follow"),
        (20, f32::NAN.to_bits(), "a scale out of range"),
        (first_table, 77, "factor 77 needs a later release"),
        (first_table + 4, f32::INFINITY.to_bits(), "a weight out of range"),
    ] {
        let mut bytes = file[..file.len() - 4].to_vec();
        bytes[offset..][..4].copy_from_slice(&word.to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let error = Network::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
