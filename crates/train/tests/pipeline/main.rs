//! The pipeline as its users run it, at a tiny size.

mod campaign;

use std::fmt::Debug;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tempfile::{TempDir, tempdir};
use yomisuji_eval::Network;
use yomisuji_eval::native::Factor;
use yomisuji_train::{
    FitSettings, GenerationSettings, PlaySettings, Player, Stage, StageProgress, export_psv, fit, generation,
    import, import_psv, play, train_policy,
};

fn play_settings(games: u32) -> PlaySettings {
    let mut settings = PlaySettings::default();
    (settings.games, settings.nodes, settings.threads) = (games, 1, 1);
    settings
}

fn fit_settings(positions: u64) -> FitSettings {
    let mut settings = FitSettings::default();
    (settings.positions, settings.batch, settings.width) = (positions, 256, Some(32));
    settings.factors = vec![Factor::Kind, Factor::Piece];
    // These runs start from random weights, and each test asks for the anchor or the long pass that it needs.
    (settings.learning_rate, settings.anchor, settings.long_learning_rate) = (Some(0.001), 0.0, 0.0);
    settings
}

/// A new folder with one shard of games, and that shard.
fn games() -> (TempDir, [PathBuf; 1]) {
    static SHARD: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let folder = tempdir().unwrap();
        play(&Player::handwritten(), folder.path(), &play_settings(200), |_| {}).unwrap();
        fs::read(folder.path().join("1-00000.shard")).unwrap()
    });
    let folder = tempdir().unwrap();
    let shard = folder.path().join("games.shard");
    fs::write(&shard, &*SHARD).unwrap();
    (folder, [shard])
}

/// Stops `work` dead once a stage has done more than this share of its work.
fn kill_after<T: Debug>(share: f64, stage: Stage, work: impl FnOnce(&mut dyn FnMut(StageProgress)) -> T) {
    let mut kill = |progress: StageProgress| {
        if progress.stage == stage && progress.done as f64 > share * progress.total as f64 {
            resume_unwind(Box::new("killed"));
        }
    };
    let ending = catch_unwind(AssertUnwindSafe(|| work(&mut kill)));
    assert!(ending.is_err(), "{stage} was not reached: {ending:?}");
}

/// The PackedSfenValue records of the shards at `path`.
fn positions(path: &Path) -> Vec<[u8; 40]> {
    let folder = tempdir().unwrap();
    export_psv(&[path.to_owned()], &folder.path().join("all.psv")).unwrap();
    fs::read(folder.path().join("all.psv")).unwrap().as_chunks().0.to_vec()
}

#[test]
fn a_policy_learns_the_moves_of_its_games() {
    let (folder, data) = games();
    let output = folder.path().join("new.policy");
    let report = train_policy(&data, &output, |_| {}).unwrap();
    // A blind guess among fifty moves has a loss of 3.9.
    assert!(report.loss() < 3.0, "{report}");
    let written = fs::read(&output).unwrap();
    let weights = written.strip_prefix(b"YOMIPLCY\x01\0\0\0").unwrap();
    assert!(weights.len() == yomisuji_search::policy::FEATURES && weights.iter().any(|&weight| weight != 0));

    fs::write(&data[0], "no games").unwrap();
    let error = train_policy(&data, &output, |_| {}).unwrap_err().to_string();
    assert!(error.contains("not a shard") && fs::read(&output).unwrap() == written, "{error}");
}

#[test]
fn generations_run_end_to_end_and_resume() {
    let (folder, first) = (tempdir().unwrap(), Player::handwritten());
    let mut settings = GenerationSettings::default();
    (settings.play, settings.fit) = (play_settings(200), fit_settings(30_000));
    (settings.duel.pairs, settings.duel.nodes) = (3, 1);
    settings.starts.count = 0;
    kill_after(0.5, Stage::Train, |kill| generation(&first, folder.path(), &settings, kill));

    let no_play = |progress: StageProgress| assert_ne!(progress.stage, Stage::Play);
    let report = generation(&first, folder.path(), &settings, no_play).unwrap();
    assert_eq!((report.number, report.play.games, report.duel.pairs()), (0, 200, 3));
    assert_eq!(folder.path().join("best.ynn").exists(), report.duel.score() > 0.5);

    let candidate = Player::load(&folder.path().join("000/candidate.ynn")).unwrap();
    (settings.play.games, settings.fit.positions) = (10, 1000);
    assert_eq!(generation(&candidate, folder.path(), &settings, |_| {}).unwrap().number, 1);
}

#[test]
fn a_killed_run_ends_with_the_same_games_on_any_number_of_threads() {
    let (whole, killed, player) = (tempdir().unwrap(), tempdir().unwrap(), Player::handwritten());
    let mut settings = play_settings(12);
    let report = play(&player, whole.path(), &settings, |_| {}).unwrap();

    settings.threads = 3;
    kill_after(0.5, Stage::Play, |kill| play(&player, killed.path(), &settings, kill));
    let mut played = 0;
    assert_eq!(play(&player, killed.path(), &settings, |_| played += 1).unwrap(), report);
    assert_eq!(played, 5);
    let mut games = [killed.path(), whole.path()].map(positions);
    games.iter_mut().for_each(|positions| positions.sort_unstable());
    assert_eq!(games[0], games[1]);

    settings.seed += 1;
    let other = play(&player, whole.path(), &settings, |_| {}).unwrap();
    assert_ne!(other, report);
    assert_eq!(positions(whole.path()).len() as u64, report.positions + other.positions);
}

#[test]
fn training_learns_and_resumes_only_its_own_checkpoint() {
    let ((folder, data), start) = (games(), Player::handwritten());
    let output = folder.path().join("net.ynn");
    let untrained = fit(&start, &data, &folder.path().join("untrained"), &fit_settings(1), |_| {}).unwrap();

    let settings = fit_settings(51_200);
    kill_after(0.5, Stage::Train, |kill| fit(&start, &data, &output, &settings, kill));
    let refusal = fit(&start, &data, &output, &fit_settings(60_000), |_| {}).unwrap_err();
    assert!(refusal.to_string().contains("fit.positions was 51200 and is now 60000"), "{refusal}");

    let checkpoint = folder.path().join("net.ynn.checkpoint");
    let saved = fs::read(&checkpoint).unwrap();
    fs::write(&checkpoint, &saved[..saved.len() / 2]).unwrap();
    assert!(fit(&start, &data, &output, &settings, |_| {}).unwrap_err().to_string().contains("damaged"));
    fs::write(&checkpoint, saved).unwrap();

    let report = fit(&start, &data, &output, &settings, |_| {}).unwrap();
    assert_eq!(report.positions, 25_600);
    assert!(report.validation_loss < 0.7 * untrained.validation_loss, "{report} against {untrained}");
    assert_eq!(Network::load(&output).unwrap().to_string(), "Yomisuji 32x2");
    assert!(fs::read_to_string(folder.path().join("net.ynn.svg")).unwrap().contains("validation"));
    assert!(!checkpoint.exists());
}

#[test]
fn the_same_shards_in_other_sources_are_other_data() {
    let ((folder, [first]), start) = (games(), Player::handwritten());
    let (second, output) = (folder.path().join("more.shard"), folder.path().join("net.ynn"));
    fs::copy(&first, &second).unwrap();
    let settings = fit_settings(5_120);
    kill_after(0.5, Stage::Train, |kill| fit(&start, &[first, second], &output, &settings, kill));
    let refusal =
        fit(&start, &[folder.path().to_owned()], &output, &settings, |_| {}).unwrap_err().to_string();
    assert!(refusal.contains(r#"shards_by_source was "[1, 1]" and is now "[2]""#), "{refusal}");
}

#[test]
fn a_long_pass_learns_and_resumes_without_repeating_the_fit() {
    let ((folder, data), start) = (games(), Player::handwritten());
    let (output, mut settings) = (folder.path().join("net"), fit_settings(1));
    let untrained = fit(&start, &data, &folder.path().join("untrained"), &settings, |_| {}).unwrap();
    settings.long_learning_rate = 0.002;
    let whole = fit(&start, &data, &output, &settings, |_| {}).unwrap();
    assert!(whole.validation_loss < 0.9 * untrained.validation_loss, "{whole} against {untrained}");

    kill_after(0.5, Stage::Train, |kill| fit(&start, &data, &output, &settings, kill));
    let mut other = settings.clone();
    other.long_learning_rate = 0.001;
    fs::remove_file(&output).unwrap();
    let refusal = fit(&start, &data, &output, &other, |_| {}).unwrap_err().to_string();
    assert!(refusal.contains("long_rate was 0.002"), "{refusal}");
    let resumed = fit(&start, &data, &output, &settings, |_| {}).unwrap();
    assert!((40..65).contains(&(100 * resumed.positions / whole.positions)), "{resumed:?} against {whole:?}");
    assert_eq!(resumed.training_loss, whole.training_loss);
    assert!(["net.checkpoint", "net.long.checkpoint"].iter().all(|name| !folder.path().join(name).exists()));
}

#[test]
fn an_anchored_fit_stays_near_its_start_even_if_resumed() {
    let (folder, data) = games();
    let [first, whole, killed] = ["first", "whole", "killed"].map(|name| folder.path().join(name));
    let untrained = fit(&Player::handwritten(), &data, &first, &fit_settings(1), |_| {}).unwrap();
    let (start, mut settings) = (Player::load(&first).unwrap(), fit_settings(51_200));
    settings.anchor = 0.9;
    let held = fit(&start, &data, &whole, &settings, |_| {}).unwrap();
    // With no anchor this falls below 0.7.
    let share_left = held.validation_loss / untrained.validation_loss;
    assert!((0.85..1.0).contains(&share_left), "{held} against {untrained}");

    kill_after(0.5, Stage::Train, |kill| fit(&start, &data, &killed, &settings, kill));
    let refusal = fit(&start, &data, &killed, &fit_settings(51_200), |_| {}).unwrap_err().to_string();
    assert!(refusal.contains("anchored was true and is now false"), "{refusal}");
    let resumed = fit(&start, &data, &killed, &settings, |_| {}).unwrap();
    assert_eq!(resumed.positions, 25_600);
    assert!((resumed.validation_loss / held.validation_loss - 1.0).abs() < 0.02, "{resumed} against {held}");
}

#[test]
fn packed_sfen_values_survive_a_round_trip() {
    let (folder, data) = games();
    let (file, imported) = (folder.path().join("games.psv"), folder.path().join("imported"));
    let count = export_psv(&data, &file).unwrap();
    assert_eq!(import_psv(&file, &imported, 600.0).unwrap(), count);
    assert_eq!(positions(&imported), positions(&data[0]));
    // Records that follow each other were joined into games again.
    assert!(fs::metadata(imported.join("000000.shard")).unwrap().len() < 10 * count);
}

#[test]
fn an_import_counts_and_skips_bad_records_but_refuses_a_file_of_them() {
    let (folder, data) = games();
    let files = ["games.psv", "more.HCPE"].map(|name| folder.path().join(name));
    let imported = folder.path().join("imported");
    let mut bytes = positions(&data[0])[..6].concat();
    bytes[2 * 40 + 38] = 7;
    fs::write(&files[0], &bytes[..230]).unwrap();
    for (bytes, reason) in [(&bytes[..], "7 of 7 records are bad"), (&[0xFF; 38], "record 1: the result")] {
        fs::write(&files[1], bytes).unwrap();
        let error = import(&files, &imported, 600.0).unwrap_err().to_string();
        assert!(error.contains(reason) && !imported.exists(), "{error}");
    }

    // The start position, with 7g7f at a score of 52, in a game that Black won.
    let start =
        [0x2157_D70C_2149_A458, 0x7842_AF2C_214D_8E7E, 0x2C21_4D9E_10AB_C214, 0x0C21_498E_3E21_5FD7_u64];
    fs::write(&files[1], [&start.map(u64::to_le_bytes).concat()[..], &[52, 0, 0x3B, 0x1E, 1, 0]].concat())
        .unwrap();
    let report = import(&files, &imported, 600.0).unwrap();
    assert_eq!((report.positions, report.skipped), (5, 2));
    assert!(
        report.notes[0]
            .ends_with("2 of 6 records are bad, starting with record 3: the result is not 1, 0 or -1")
    );
    assert!(positions(&imported).iter().any(|record| record[32..] == [52, 0, 0x3B, 0x1E, 1, 0, 1, 0]));
}

#[test]
fn bad_settings_and_missing_data_are_named() {
    let (folder, start) = (tempdir().unwrap(), Player::handwritten());
    let refusal = |change: fn(&mut FitSettings)| {
        let mut settings = fit_settings(1000);
        change(&mut settings);
        fit(&start, &[folder.path().to_owned()], &folder.path().join("net"), &settings, |_| {})
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(|settings| settings.width = Some(48)).contains("width"));
    assert!(refusal(|settings| settings.learning_rate = Some(f32::NAN)).contains("rate"));
    assert!(refusal(|settings| settings.threads = 0).contains("threads"));
    assert!(refusal(|settings| settings.anchor = 1.0).contains("anchor"));
    assert!(refusal(|settings| settings.long_learning_rate = -0.001).contains("long pass"));
    assert!(refusal(|_| {}).contains("no .shard files"));
    fs::write(folder.path().join("notes.shard"), "not games at all").unwrap();
    assert!(refusal(|_| {}).contains("notes.shard: not a shard"));
}
