//! Files as each version of the formats wrote them. They are never rewritten: a new version adds a folder.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::tempdir;
use yomisuji_board::{Cpu, Position};
use yomisuji_eval::native::Factor;
use yomisuji_eval::{Evaluation, Evaluator, Network};
use yomisuji_train::{FitSettings, Player, export_psv, fit};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

#[test]
fn a_version_1_shard_has_the_same_positions() {
    let folder = tempdir().unwrap();
    let output = folder.path().join("games.psv");
    let positions = export_psv(&[stored("v1/games.shard")], &output).unwrap();
    assert_eq!((positions, crc32fast::hash(&fs::read(output).unwrap())), (4804, 323_797_505));
}

fn values(network: &str) -> [i32; 2] {
    let mut evaluator = Evaluation::new(Network::load(stored(network)).unwrap(), Cpu::best());
    ["startpos", "startpos moves 7g7f 3c3d 8h2b+"].map(|game| {
        let position = Position::from_usi(game).unwrap();
        evaluator.reset(&position);
        evaluator.evaluate(&position)
    })
}

#[test]
fn a_version_1_network_has_the_same_values() {
    assert_eq!(values("v1/net.ynn"), [-27, -2683]);
}

#[test]
fn a_version_2_network_has_the_same_values() {
    assert_eq!(values("v2/net.ynn"), [60, -1522]);
}

#[test]
fn a_version_3_network_has_the_same_values() {
    assert_eq!(values("v3/net.ynn"), [60, -1465]);
}

#[test]
fn a_version_1_checkpoint_resumes() {
    let mut settings = FitSettings::default();
    (settings.seed, settings.positions, settings.batch) = (1, 25_600, 256);
    (settings.width, settings.factors) = (Some(32), vec![Factor::Kind]);
    // The other settings of that run were the defaults of its time.
    settings.learning_rate = Some(0.004);

    let folder = tempdir().unwrap();
    fs::copy(stored("v1/half.ynn.checkpoint"), folder.path().join("net.ynn.checkpoint")).unwrap();
    let output = folder.path().join("net.ynn");
    let report =
        fit(&Player::handwritten(), &[stored("v1/games.shard")], &output, &settings, |_| {}).unwrap();
    assert_eq!(report.positions, 12_800);
}
