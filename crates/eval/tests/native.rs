//! Yomisuji's own networks, against a slow evaluation in floating point.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yomisuji_board::{Color, Cpu, Position, Square};
use yomisuji_eval::native::{
    self, ATTACK_INPUTS, ATTACK_WIDTH, Factor, INPUTS, NEIGHBOUR_INPUTS, NEIGHBOUR_SHAPES, Parameters,
};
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

/// Its weights are 0 or of one size, and so are their differences, which the engine rounds.
fn with_neighbours(parameters: Parameters) -> Parameters {
    let mut rng = StdRng::seed_from_u64(2);
    let weight = |_| if rng.random() { 0.03 } else { 0.0 };
    with_attacks(parameters).with_neighbours((0..NEIGHBOUR_INPUTS).map(weight).collect()).unwrap()
}

fn neighbours(position: &Position, side: Color) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    native::neighbour_inputs(&native::mailbox(position), side, |pair| pairs.push(pair));
    pairs.sort_unstable();
    pairs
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
    if let Some(table) = parameters.neighbours() {
        output +=
            neighbours(position, us).iter().map(|&[ours, theirs]| table[ours] - table[theirs]).sum::<f32>();
    }
    output * parameters.scale()
}

#[test]
fn every_kernel_follows_a_game_as_the_slow_evaluation_does() {
    let by_offset = [Factor::Offset, Factor::Piece];
    let plain = [random(32, Factor::ALL), random(128, &by_offset), random(288, &by_offset)];
    let attacking = [64, 128].map(|width| with_attacks(random(width, &by_offset)));
    for parameters in plain.into_iter().chain(attacking).chain([with_neighbours(random(128, &by_offset))]) {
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
fn neighbours_are_a_file_and_two_ranks_apart_at_most() {
    let pairs = |sfen| neighbours(&Position::from_sfen(sfen).unwrap(), Color::Black);
    let input = |rank: usize, ranks: usize, files: usize, first: usize, second: usize| {
        rank * NEIGHBOUR_SHAPES + ((ranks * 2 + files) * 32 + first) * 32 + second
    };
    // If this changes, every stored network of version 3 is read wrongly. A pawn is 1, a king 8, and White adds 16.
    let pawn_and_king = [[input(6, 2, 1, 1, 8), input(0, 2, 1, 24, 17)]];
    assert_eq!(pairs("k8/9/9/9/9/9/3P5/9/4K4 b - 1"), pawn_and_king);
    assert_eq!(pairs("k8/9/9/9/9/9/5P3/9/4K4 b - 1"), pawn_and_king);
    assert_eq!(pairs("k8/9/9/9/9/9/9/9/3KG4 b - 1"), [[input(8, 0, 1, 7, 8), input(0, 0, 1, 23, 24)]]);
    // The last rank of one file is not beside the first rank of the next.
    assert!(pairs("3k5/9/9/9/9/4P4/9/9/2G1K4 b - 1").is_empty());
}

#[test]
fn the_neighbours_of_an_earlier_position_leave_no_trace() {
    let network = Network::from_bytes(&with_neighbours(random(64, &[Factor::Kind])).to_bytes()).unwrap();
    let value = |evaluator: &mut Evaluation, sfen| {
        let position = Position::from_sfen(sfen).unwrap();
        evaluator.reset(&position);
        evaluator.evaluate(&position)
    };
    let fresh = || Evaluation::new(network.clone(), Cpu::best());
    let mut used = fresh();
    for sfen in [CROWDED, HANDICAP, CROWDED] {
        assert_eq!(value(&mut used, sfen), value(&mut fresh(), sfen));
    }
}

#[test]
fn a_network_is_of_the_lowest_version_that_holds_it() {
    let plain = random(64, &[Factor::Kind]);
    let networks = [plain.clone(), with_attacks(plain.clone()), with_neighbours(plain)];
    assert_eq!(networks.map(|network| network.to_bytes()[4]), [1, 2, 3]);
}

#[test]
fn an_unfit_table_of_attack_or_neighbour_inputs_is_refused() {
    let (plain, attacks) = (|width| random(width, &[Factor::Kind]), 2 * ATTACK_INPUTS * ATTACK_WIDTH);
    for (network, reason) in [
        (plain(32).with_attacks(vec![0.0; attacks]), "under 64 neurons"),
        (plain(64).with_attacks(vec![0.0; attacks - 1]), "the wrong length"),
        (plain(64).with_attacks(vec![f32::NAN; attacks]), "out of range"),
        (plain(64).with_neighbours(vec![0.0; NEIGHBOUR_INPUTS]), "without attack inputs"),
        (with_attacks(plain(64)).with_neighbours(vec![0.0; NEIGHBOUR_INPUTS - 1]), "the wrong length"),
        (with_attacks(plain(64)).with_neighbours(vec![f32::NAN; NEIGHBOUR_INPUTS]), "out of range"),
    ] {
        let error = network.unwrap_err().to_string();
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
        (4, 4, "version 4 needs a later release"),
        (4, 3, "cut short"),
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
