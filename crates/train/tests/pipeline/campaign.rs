//! Starts, rescoring, ladders and tasks, at a tiny size.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::tempdir;
use yomisuji_board::{Color, PieceKind, Position};
use yomisuji_eval::native::Factor;
use yomisuji_train::{
    GenerationSettings, OutsideData, PlaySettings, Player, RescoreSettings, Stage, StartsSettings, campaign,
    generation, grow_starts, play, rescore, run_task, status,
};

use super::{kill_after, positions};

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

fn network() -> Player {
    Player::load(&stored("v1/net.ynn")).unwrap()
}

/// Few games of its own, and a stored shard so that some are held out.
fn settings() -> GenerationSettings {
    let mut it = GenerationSettings::default();
    (it.play.games, it.play.nodes, it.play.threads, it.tasks) = (12, 1, 1, 4);
    (it.fit.positions, it.fit.batch, it.fit.width, it.fit.factors) =
        (2560, 256, Some(32), vec![Factor::Kind]);
    (it.duel.pairs, it.duel.nodes, it.duel.threads) = (2, 1, 1);
    (it.starts.count, it.fit.long_learning_rate) = (0, 0.0);
    it.data = vec![OutsideData::new(4, stored("v1/games.shard")).unwrap()];
    it
}

#[test]
fn starts_have_both_kinds_of_rook_and_resume() {
    let (folder, player) = (tempdir().unwrap(), Player::handwritten());
    let [whole, resumed] = ["whole.txt", "resumed.txt"].map(|name| folder.path().join(name));
    let mut settings = StartsSettings::default();
    (settings.nodes, settings.plies, settings.threads) = (50, 20, 2);
    for (file, count) in [(&resumed, 5), (&resumed, 20), (&whole, 20)] {
        settings.count = count;
        assert_eq!(grow_starts(&player, file, &settings, |_| {}).unwrap(), count);
    }
    let text = fs::read_to_string(&whole).unwrap();
    assert_eq!(text, fs::read_to_string(&resumed).unwrap());

    let has_ranged = |line: &&str| {
        let position = Position::from_usi(line).unwrap();
        let mut own = position.occupied_by(Color::Black);
        own.any(|at| position.piece_at(at).unwrap().kind() == PieceKind::Rook && at.file() >= 5)
    };
    let ranging = text.lines().skip(1).filter(has_ranged).count();
    assert!((2..=12).contains(&ranging), "{ranging} of 20");

    fs::write(&whole, "startpos\n").unwrap();
    assert!(grow_starts(&player, &whole, &settings, |_| {}).unwrap_err().to_string().contains("left alone"));
}

#[test]
fn games_begin_from_the_starts() {
    let folder = tempdir().unwrap();
    let (file, games) = (folder.path().join("starts.txt"), folder.path().join("games"));
    let mut settings = PlaySettings::default();
    (settings.games, settings.nodes, settings.start_share, settings.starts) =
        (10, 1, 1.0, vec![file.clone()]);

    fs::write(&file, "4k4/9/9/9/9/9/9/9/9 b G 1\n").unwrap();
    assert!(play(&network(), &games, &settings, |_| {}).unwrap_err().to_string().contains("both kings"));

    fs::write(&file, "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1001\n").unwrap();
    play(&network(), &games, &settings, |_| {}).unwrap();
    let at_move =
        |number: u16| positions(&games).iter().filter(|it| it[36..38] == number.to_le_bytes()).count();
    assert!(at_move(1001) == 0 && at_move(1002) >= 7, "{}", at_move(1002));
}

#[test]
fn rescoring_changes_the_scores_alone_and_overwrites_nothing_else() {
    let folder = tempdir().unwrap();
    let [old, new, other] = ["old", "new", "other"].map(|name| folder.path().join(name));
    let (mut games, mut settings) = (PlaySettings::default(), RescoreSettings::default());
    (games.games, games.nodes, games.threads, settings.nodes) = (4, 1, 1, 1);
    play(&Player::handwritten(), &old, &games, |_| {}).unwrap();
    assert_eq!(rescore(&network(), &old, &new, &settings, |_| {}).unwrap(), 4);

    let (before, after) = (positions(&old), positions(&new));
    let unscored = |all: &[[u8; 40]]| Vec::from_iter(all.iter().map(|it| [&it[..32], &it[34..]].concat()));
    assert_eq!(unscored(&before), unscored(&after));
    assert!(2 * before.iter().zip(&after).filter(|(old, new)| old != new).count() > before.len());

    play(&network(), &other, &games, |_| {}).unwrap();
    for (output, cause) in [(&old, "apart"), (&old.join("inside"), "apart"), (&other, "other games")] {
        assert!(
            rescore(&network(), &old, output, &settings, |_| {}).unwrap_err().to_string().contains(cause)
        );
    }
    assert_eq!(positions(&old), before);
}

#[test]
fn a_campaign_climbs_its_ladder_through_any_kill() {
    let (folder, mut settings) = (tempdir().unwrap(), settings());
    settings.ladder = ["1:8", "16:4"].map(|rung| rung.parse().unwrap()).to_vec();
    (settings.starts.count, settings.starts.nodes, settings.starts.plies) = (2, 10, 8);
    (settings.rescore, settings.rescore_nodes) = (1, Some(1));
    // New scores change which games are held out, so one copy of the stored shard must keep its own.
    let copies = tempdir().unwrap();
    for name in ["second.shard", "third.shard"] {
        fs::copy(stored("v1/games.shard"), copies.path().join(name)).unwrap();
        settings.data.push(OutsideData::new(4, copies.path().join(name)).unwrap());
    }
    for stage in [Stage::Starts, Stage::Play, Stage::Rescore, Stage::Train, Stage::Match] {
        kill_after(0.0, stage, |kill| generation(&network(), folder.path(), &settings, kill));
        assert!(status(folder.path()).unwrap().failures.contains(&format!("{stage} 0: killed")));
    }
    let mut reports = Vec::new();
    for _ in 0..2 {
        campaign(&network(), folder.path(), &settings, |_| {}, |report| reports.push(report)).unwrap();
    }
    assert_eq!(Vec::from_iter(reports.iter().map(|it| (it.play.games, it.duel.pairs()))), [(8, 2), (4, 2)]);
    let used = reports[1].data.to_string();
    let cheap = used.lines().find(|line| line.contains("used 000: 4 shards")).expect(&used);
    assert!(
        ["at 1 nodes, share 0.20", "at 1 nodes, share 0.23"].iter().any(|end| cheap.ends_with(end)),
        "{used}"
    );
    assert!(used.contains("(1 scored again)") && used.ends_with("at 16 nodes, share 1.00\n"), "{used}");
    assert!(reports[1].data.problems.is_empty(), "{used}");
}

#[test]
fn tasks_play_their_own_seeds_once_and_the_fit_names_what_it_lacks() {
    let (folder, mut settings) = (tempdir().unwrap(), settings());
    (settings.play.games, settings.tasks) = (16, 8);
    let task =
        |stage, index| run_task(folder.path(), 0, stage, index, |_| {}).map_err(|error| error.to_string());
    let shard = |index: u32| folder.path().join(format!("000/100{index}000-00000.shard"));
    kill_after(0.0, Stage::Play, |kill| generation(&network(), folder.path(), &settings, kill));
    assert!(task(Stage::Train, 0).unwrap_err().contains("only 1 of the generation's 16 games"));
    assert!(task(Stage::Match, 0).unwrap_err().contains("has not ended"));
    assert!(task(Stage::Play, 8).unwrap_err().contains("no task 8"));

    [6, 5, 5, 4, 3, 2, 1].into_iter().try_for_each(|index| task(Stage::Play, index)).unwrap();
    let (alone, mut same) = (tempdir().unwrap(), settings.play.clone());
    (same.seed, same.games) = (1_005_000, 2);
    play(&network(), alone.path(), &same, |_| {}).unwrap();
    assert_eq!(positions(&shard(5)), positions(alone.path()));

    let mut bytes = fs::read(shard(3)).unwrap();
    bytes[30] ^= 1;
    fs::write(shard(3), bytes).unwrap();
    task(Stage::Train, 0).unwrap();
    task(Stage::Play, 7).unwrap();
    task(Stage::Match, 0).unwrap();
    assert!(task(Stage::Promote, 0).unwrap_err().contains("1001000.jsonl"));
    task(Stage::Match, 1).and_then(|()| task(Stage::Promote, 0)).unwrap();

    let shown = status(folder.path()).unwrap().to_string();
    for line in [
        "used 000: 6 shards",
        "1000000-00000.shard: only 1 of 2 games",
        "1003000-00000.shard: the game at byte 12 is damaged",
        "1007000-00000.shard: missing",
        "of 4 games",
        "failure: play 0: killed",
    ] {
        assert!(shown.contains(line), "no `{line}` in {shown}");
    }
}

#[test]
fn a_folder_with_no_plans_goes_on() {
    let (folder, mut settings) = (tempdir().unwrap(), settings());
    fs::create_dir(folder.path().join("000")).unwrap();
    fs::copy(stored("v1/games.shard"), folder.path().join("000/1000000-00000.shard")).unwrap();
    fs::write(folder.path().join("000/result.txt"), "generation 0\n").unwrap();
    (settings.data, settings.fit.epochs) = (Vec::new(), Some(2.0));
    let report = generation(&network(), folder.path(), &settings, |_| {}).unwrap();
    assert_eq!((report.number, report.data.positions()), (1, 4804 + report.play.positions));
    let epochs = report.fit.positions as f64 / report.data.positions() as f64;
    assert!((1.8..2.1).contains(&epochs), "{epochs}");
}

#[test]
fn a_version_1_generation_goes_on_to_the_same_result() {
    let folder = tempdir().unwrap();
    for name in ["plan.json", "fit.json", "tasks/duel-0.json", "starts/1000000.txt", "duel/1000000.jsonl"] {
        let copy = folder.path().join("000").join(name);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(stored("v1/generation").join(name), copy).unwrap();
    }
    assert!(status(folder.path()).unwrap().to_string().contains("duel    1 done; 2 of 2 games"));
    run_task(folder.path(), 0, Stage::Promote, 0, |_| {}).unwrap();
    let [result, expected] = [folder.path().join("000"), stored("v1/generation")]
        .map(|home| fs::read_to_string(home.join("result.txt")).unwrap());
    assert!(result.lines().eq(expected.lines()), "{result}");

    let mut more = StartsSettings::default();
    (more.count, more.nodes, more.plies, more.threads) = (2, 1, 2, 1);
    let starts = folder.path().join("000/starts/1000000.txt");
    let before = fs::read_to_string(&starts).unwrap();
    assert_eq!(grow_starts(&network(), &starts, &more, |_| {}).unwrap(), 2);
    assert!(fs::read_to_string(&starts).unwrap().lines().take(2).eq(before.lines()));
}

#[test]
fn a_generation_that_began_under_earlier_defaults_resumes_with_its_own_settings() {
    let folder = tempdir().unwrap();
    let home = folder.path().join("000");
    fs::create_dir(&home).unwrap();
    fs::copy(stored("v1/generation/plan.json"), home.join("plan.json")).unwrap();
    fs::copy(stored("v1/games.shard"), home.join("1000000-00000.shard")).unwrap();
    fs::copy(stored("v1/net.ynn"), home.join("candidate.ynn")).unwrap();
    fs::create_dir(home.join("starts")).unwrap();
    fs::copy(stored("v1/generation/starts/1000000.txt"), home.join("starts/1000000.txt")).unwrap();

    // Only what the command of that run gave.
    let mut it = GenerationSettings::default();
    (it.play.games, it.play.nodes, it.starts.nodes, it.starts.plies) = (60, 1, 10, 8);
    (it.fit.positions, it.fit.batch, it.fit.width, it.fit.factors) = (512, 256, Some(32), vec![Factor::Kind]);
    (it.duel.pairs, it.duel.nodes, it.starts.count) = (1, 1, 1);
    let report = generation(&Player::handwritten(), folder.path(), &it, |_| {}).unwrap();
    // A long pass would have added an epoch.
    assert_eq!(report.fit.positions, 512);
    let plan = fs::read_to_string(home.join("plan.json")).unwrap();
    assert!(plan.contains(r#""decisive_score": 2200"#) && plan.contains(r#""weight_decay": 1.0"#), "{plan}");
}
