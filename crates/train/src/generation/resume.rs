//! What a new plan may change in a generation that has begun: only what no finished work depends on.

use serde_json::{Value, json};

use super::plan::{PLAN, Plan, Source};
use super::settings::GenerationSettings;
use crate::data::pool::{self, Pool};
use crate::error::Result;
use crate::model::settings::FitSettings;
use crate::player::name_of;
use crate::progress::Stage;
use crate::resume::require_same;

/// Keeps the [earlier defaults](crate::defaults) with which a generation has begun its games.
pub(super) fn keep_stored(old: &Plan, settings: &mut GenerationSettings) {
    if old.has_begun(Stage::Play) {
        settings.play = settings.play.resuming(&old.settings.play);
        settings.fit = settings.fit.resuming(&old.settings.fit);
        if settings.starts.count == GenerationSettings::default().starts.count
            && old.settings.starts.count == 0
        {
            settings.starts.count = 0;
        }
    }
}

/// Refuses `new` if work was done under `old` that `new` would have done otherwise.
pub(super) fn check(old: &Plan, new: &Plan) -> Result<()> {
    let new_starts = new.outside_starts.clone().unwrap_or_default();
    // A plan need not name its starts, and their files may have moved since.
    let old_starts =
        old.outside_starts.clone().or_else(|| name_outside_starts(old)).unwrap_or_else(|| new_starts.clone());
    for stage in Stage::all().filter(|&stage| old.has_begun(stage)) {
        require_same(&old.path(PLAN), &setup(old, stage, &old_starts), &setup(new, stage, &new_starts))?;
    }
    Ok(())
}

/// The name that the user's own starts have now, if their files can still be read.
fn name_outside_starts(plan: &Plan) -> Option<String> {
    let paths = Vec::from_iter(plan.settings.play.starts.iter().filter(|path| path.is_absolute()).cloned());
    Some(pool::name_of(Pool::read(&paths).ok()?.as_ref()))
}

/// Everything that decides the work of a stage, under the names of the settings.
fn setup(plan: &Plan, stage: Stage, outside_starts: &str) -> Value {
    let (settings, network) = (&plan.settings, name_of(plan.own().teacher));
    let sources = |sources: &[_]| Vec::from_iter(sources.iter().map(Source::described));
    match stage {
        Stage::Starts => json!({ "starts": settings.starts.setup(&network) }),
        Stage::Play => json!({
            "play": settings.play.setup(&network, outside_starts),
            // Each task grows its own lines, and a game depends on them all.
            "new_starts": { "count": settings.starts.count, "tasks": plan.tasks(Stage::Starts) },
        }),
        Stage::Rescore => json!({ "rescore": sources(plan.due_for_rescoring()) }),
        Stage::Match => json!({ "duel": { "nodes": settings.duel.nodes } }),
        _ => json!({
            "fit": FitSettings { threads: 1, ..settings.fit.clone() },
            "data": sources(&plan.sources),
            "games": settings.play.games,
            "quality": settings.quality,
            "tasks": settings.tasks,
        }),
    }
}
