//! The work of each stage of a generation.

use std::fs::{self, File};

use serde::{Deserialize, Serialize};
use yomisuji_arena::{Pentanomial, read_match};
use yomisuji_files::Writer;

use super::plan::{BEST, CANDIDATE, Plan, RESULT, TRAINED};
use super::report::{DataReport, GenerationReport, SourceReport};
use super::survey::Survey;
use crate::data::rescore::{copy_in, rescore_shard};
use crate::data::selfplay::{PlayReport, PlaySettings, play};
use crate::data::shard::{self, Shard};
use crate::data::starts::{grow_starts, read_lines};
use crate::error::{Error, Result};
use crate::files::{read_json, wait_for_lock, write_json};
use crate::matches::duel;
use crate::model::settings::FitSettings;
use crate::model::train::{FitReport, train_on_shards};
use crate::player::Player;
use crate::progress::{Stage, StageProgress};

/// The tasks that write shards share this lock, and training holds it exclusively.
const DATA_LOCK: &str = "data.lock";

type Watcher<'a> = &'a mut dyn FnMut(StageProgress);

/// What training leaves for the last stage.
#[derive(Serialize, Deserialize)]
struct Trained {
    play: PlayReport,
    data: DataReport,
    fit: FitReport,
}

pub(super) fn work(plan: &Plan, stage: Stage, index: u32, progress: Watcher) -> Result<()> {
    let makes_data = matches!(stage, Stage::Starts | Stage::Play | Stage::Rescore);
    let _lock = makes_data.then(|| wait_for_lock(&plan.path(DATA_LOCK), File::lock_shared)).transpose()?;
    match stage {
        _ if makes_data && plan.has_begun(Stage::Train) => {}
        Stage::Starts => {
            let (file, settings) = plan.starts(index);
            grow_starts(&plan.holder()?, &file, &settings, progress)?;
        }
        Stage::Play => {
            check_starts(plan)?;
            play(&plan.holder()?, &plan.home(), &plan.play(index), progress)?;
        }
        Stage::Rescore => rescore(plan, &plan.holder()?, index, progress)?,
        Stage::Train => train(plan, progress)?,
        Stage::Match => {
            trained(plan)?;
            duel(&Player::load(&plan.path(CANDIDATE))?, &plan.holder()?, &plan.duel(index).1, progress)?;
        }
        Stage::Promote => promote(plan)?,
    }
    Ok(())
}

/// A game depends on the whole pool, so none is played before that is complete.
fn check_starts(plan: &Plan) -> Result<()> {
    for (file, settings) in (0..plan.tasks(Stage::Starts)).map(|index| plan.starts(index)) {
        let lines = read_lines(&file)?.len();
        if lines < settings.count as usize {
            let lack = format!("only {lines} of {} starts have been grown", settings.count);
            return Err(Error::file(&file, lack));
        }
    }
    Ok(())
}

/// The tasks take the shards in turn. A shard that cannot be read is left for training to report.
fn rescore(plan: &Plan, holder: &Player, index: u32, progress: Watcher) -> Result<()> {
    let shards = plan.due_for_rescoring().iter().flat_map(|source| {
        shard::find(&plan.folder.join(&source.games)).into_iter().flatten().map(move |path| (source, path))
    });
    let own = shards.skip(index as usize).step_by(plan.tasks(Stage::Rescore) as usize);
    let sound = own.filter_map(|(source, path)| {
        Some((Shard::read(&path).ok()?.games().ok()?.len() as u64, source, path))
    });
    let (sound, mut done) = (Vec::from_iter(sound), 0);
    let total = sound.iter().map(|shard| shard.0).sum();
    for (_, source, path) in sound {
        let output = plan.folder.join(source.rescored.last().unwrap_or(&source.games));
        let searchers =
            PlaySettings { nodes: source.nodes, ..plan.settings.play.clone() }.searchers(holder)?;
        done += rescore_shard(&searchers, &path, &copy_in(&output, &plan.folder.join(&source.games), &path))?;
        progress(Stage::Rescore.at(done, total));
    }
    Ok(())
}

fn train(plan: &Plan, progress: Watcher) -> Result<()> {
    let _lock = wait_for_lock(&plan.path(DATA_LOCK), File::lock)?;
    if plan.path(TRAINED).exists() {
        return Ok(());
    }
    let mut surveys =
        Vec::from_iter(plan.sources.iter().map(|source| (source, Survey::of(&plan.folder, source))));
    let problems = surveys.iter().flat_map(|(_, survey)| survey.damaged.iter().chain(&survey.lacking));
    let mut data = DataReport { sources: Vec::new(), problems: problems.cloned().collect() };
    let (play, planned) =
        (surveys.last().map(|last| last.1.games).unwrap_or_default(), plan.settings.play.games);
    if 2 * play.games < planned.into() {
        let lack =
            format!("only {} of the generation's {planned} games are there, less than half", play.games);
        return Err(Error::Training(format!("{lack}\n{}", data.to_string().trim_end())));
    }

    surveys.retain(|(_, survey)| !survey.shards.is_empty());
    let dearest = surveys.iter().map(|(source, _)| source.nodes).max().unwrap_or(1);
    let weight = |nodes: u64| (nodes as f64 / dearest as f64).powf(plan.settings.quality);
    let weights = surveys.iter().map(|(source, _)| weight(source.nodes)).collect();
    let settings = FitSettings { weights, ..plan.settings.fit.clone() };
    for ((source, survey), share) in surveys.iter().zip(settings.shares(surveys.len())?) {
        let (name, shards) = (source.games.display().to_string(), survey.shards.len());
        let &Survey { rescored, games, .. } = survey;
        data.sources.push(SourceReport { name, shards, rescored, games, nodes: source.nodes, share });
    }
    let shards = Vec::from_iter(surveys.into_iter().map(|(_, survey)| survey.shards));
    set_aside_candidate(plan)?;
    let fit = train_on_shards(&plan.holder()?, shards, &plan.path(CANDIDATE), &settings, progress)?;
    write_json(&plan.path(TRAINED), "fit", &Trained { play, data, fit })
}

/// Training that was killed between its network and its report is done again, and its network is kept under another name.
fn set_aside_candidate(plan: &Plan) -> Result<()> {
    let candidate = plan.path(CANDIDATE);
    let Ok(bytes) = fs::read(&candidate) else { return Ok(()) };
    Writer::default().file(plan.path("earlier-candidate.ynn")).or_free_name().write(&bytes)?;
    fs::remove_file(&candidate).map_err(Error::io(&candidate))
}

fn trained(plan: &Plan) -> Result<Trained> {
    if !plan.path(TRAINED).exists() {
        return Err(Error::Training(format!("the training of generation {} has not ended", plan.number)));
    }
    read_json(&plan.path(TRAINED), "fit")
}

/// The results of one task's part of the match, which must be complete.
fn match_part(plan: &Plan, index: u32) -> Result<Pentanomial> {
    let (record, settings) = plan.duel(index);
    let results = read_match(&record, None)?.pentanomial();
    if results.pairs() < settings.pairs.into() {
        let lack = format!("only {} of {} pairs are played", results.pairs(), settings.pairs);
        return Err(Error::file(&record, lack));
    }
    Ok(results)
}

pub(super) fn report(plan: &Plan) -> Result<GenerationReport> {
    let Trained { play, data, fit } = trained(plan)?;
    let duel: Pentanomial =
        (0..plan.tasks(Stage::Match)).map(|index| match_part(plan, index)).sum::<Result<_>>()?;
    Ok(GenerationReport { number: plan.number, play, data, fit, duel, is_promoted: duel.score() > 0.5 })
}

fn promote(plan: &Plan) -> Result<()> {
    let (report, candidate) = (report(plan)?, plan.path(CANDIDATE));
    let writer = Writer::default();
    if report.is_promoted {
        let bytes = fs::read(&candidate).map_err(Error::io(&candidate))?;
        // The generation keeps a copy of the network that it has beaten.
        writer.file(plan.folder.join(BEST)).replacing(|best| plan.is_holder(best)).write(&bytes)?;
    }
    writer.file(plan.path(RESULT)).write(format!("{report}\n").as_bytes())?;
    Ok(())
}
