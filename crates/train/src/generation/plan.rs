//! What one generation does, settled before its first task, and where its files are.

use std::fs;
use std::path::{self, Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use yomisuji_files::Writer;

use super::resume;
use super::settings::{GenerationSettings, MAX_TASKS};
use crate::data::pool::{self, Pool};
use crate::data::selfplay::PlaySettings;
use crate::data::shard;
use crate::data::starts::StartsSettings;
use crate::error::{Error, Result};
use crate::files::{self, read_json, write_json};
use crate::matches::DuelSettings;
use crate::model::run::checkpoint_path;
use crate::player::{Player, name_of};
use crate::progress::Stage;

pub(super) const RUN_LOCK: &str = "run.lock";
pub(super) const BEST: &str = "best.ynn";
pub(super) const CANDIDATE: &str = "candidate.ynn";
/// The report that is written once training has ended.
pub(super) const TRAINED: &str = "fit.json";
/// The result is written last, so it marks a generation as finished.
pub(super) const RESULT: &str = "result.txt";
/// A copy of the network that plays, since a task knows only the folder.
const HOLDER: &str = "holder.ynn";
pub(super) const PLAN: &str = "plan.json";
const STARTS: &str = "starts";

/// A folder of games that is trained on. Paths are from the campaign's folder, which may therefore move.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Source {
    pub games: PathBuf,
    /// The seed and the number of games of each task that played them, if that is known.
    pub runs: Vec<(u64, u32)>,
    /// The nodes a move with which the games were last scored.
    pub nodes: u64,
    /// The checksum of the network that last scored the games.
    pub teacher: Option<u32>,
    /// The folders of their copies with newer scores, oldest first.
    pub rescored: Vec<PathBuf>,
}

impl Source {
    fn new(games: PathBuf, nodes: u64) -> Source {
        Source { games, runs: Vec::new(), nodes, teacher: None, rescored: Vec::new() }
    }

    /// The source's name and how it was scored, but not its folder, which may move.
    pub fn described(&self) -> Value {
        let name = self.games.file_name().unwrap_or_default().to_string_lossy();
        json!({ "name": name, "nodes": self.nodes, "network": name_of(self.teacher) })
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Plan {
    #[serde(skip)]
    pub folder: PathBuf,
    pub number: u32,
    /// The settings, with this generation's seeds and rung, and the whole pool of starts.
    pub settings: GenerationSettings,
    /// The sources, in the order in which they were last scored. This generation's own games are the last.
    pub sources: Vec<Source>,
    /// How many sources, just before the last, are scored again in this generation.
    rescoring: usize,
    /// The [name](pool::name_of) of the starts that the user gave, as opposed to those that a generation has grown.
    pub outside_starts: Option<String>,
}

fn name(number: u32) -> PathBuf {
    format!("{number:03}").into()
}

/// Where a generation puts the copies that it scores again.
fn rescored_in(number: u32) -> PathBuf {
    Path::new("rescored").join(name(number))
}

pub(super) fn home(folder: &Path, number: u32) -> PathBuf {
    folder.join(name(number))
}

pub(super) fn first_unfinished(folder: &Path) -> u32 {
    (0..).find(|&number| !home(folder, number).join(RESULT).exists()).unwrap_or(u32::MAX)
}

pub(super) fn exists(folder: &Path, number: u32) -> bool {
    home(folder, number).join(PLAN).exists()
}

impl Plan {
    /// Plans the first unfinished generation. If that has begun, the new plan must agree with the work that is done.
    pub fn make(first: &Player, folder: &Path, settings: &GenerationSettings) -> Result<Plan> {
        let number = first_unfinished(folder);
        let settings = settings.numbered(number);
        let mut plan = Plan { folder: folder.to_owned(), number, settings, ..Plan::default() };
        let old = exists(folder, number).then(|| Plan::read(folder, number)).transpose()?;
        if let Some(old) = &old {
            resume::keep_stored(old, &mut plan.settings);
        } else if plan.has_begun(Stage::Train) {
            // The first release wrote no plan and grew no starts, and it is too late to add them.
            plan.settings.starts.count = 0;
        }
        let best = folder.join(BEST);
        let holder = match &old {
            // The generation was killed just as its candidate became the best.
            Some(old) if old.is_candidate(&best) => old.holder()?,
            _ if best.exists() => Player::load(&best)?,
            _ => first.clone(),
        };
        plan.settings.check(&holder)?;
        plan.gather_starts()?;
        plan.gather_sources()?;
        plan.choose_rescoring(&holder);
        let runs =
            (0..plan.tasks(Stage::Play)).map(|index| plan.play(index)).map(|play| (play.seed, play.games));
        let own = Source::new(name(number), plan.settings.play.nodes);
        plan.sources.push(Source { runs: runs.collect(), teacher: holder.checksum(), ..own });

        old.as_ref().map(|old| resume::check(old, &plan)).transpose()?;
        fs::create_dir_all(plan.home()).map_err(Error::io(&plan.home()))?;
        if let Some(bytes) = &holder.bytes {
            let is_old_copy = |path: &Path| old.as_ref().is_some_and(|old| old.is_holder(path));
            Writer::default().file(plan.path(HOLDER)).replacing(is_old_copy).write(bytes)?;
        }
        write_json(&plan.path(PLAN), "plan", &plan)?;
        Ok(plan)
    }

    pub fn read(folder: &Path, number: u32) -> Result<Plan> {
        let path = home(folder, number).join(PLAN);
        let plan: Plan = read_json(&path, "plan")?;
        if plan.number != number || plan.rescoring >= plan.sources.len() {
            return Err(Error::file(&path, "the plan is damaged, or is of another generation"));
        }
        Ok(Plan { folder: folder.to_owned(), ..plan })
    }

    fn gather_starts(&mut self) -> Result<()> {
        let GenerationSettings { play, starts, .. } = &mut self.settings;
        self.outside_starts = Some(pool::name_of(Pool::read(&play.starts)?.as_ref()));
        play.starts = play.starts.iter().map(|path| absolute(path)).collect::<Result<_>>()?;
        let grown = (0..self.number).map(|number| name(number).join(STARTS));
        play.starts
            .extend(grown.filter(|path| files::find(&self.folder.join(path), pool::EXTENSION).is_ok()));
        play.starts.extend((starts.count > 0).then(|| name(self.number).join(STARTS)));
        Ok(())
    }

    /// Takes over the sources of the generation before, with the outside data that is asked for now.
    fn gather_sources(&mut self) -> Result<()> {
        let inherited = match self.number.checked_sub(1).filter(|&last| exists(&self.folder, last)) {
            Some(last) => Plan::read(&self.folder, last)?.sources,
            // With no plan to say otherwise, earlier games count as much as new ones.
            None => {
                (0..self.number).map(|number| Source::new(name(number), self.settings.play.nodes)).collect()
            }
        };
        let mut outside = Vec::new();
        for data in &self.settings.data {
            shard::find(&data.path)?;
            outside.push(Source::new(absolute(&data.path)?, data.nodes));
        }
        let holds = |list: &[Source], source: &Source| list.iter().any(|other| other.games == source.games);
        let new = outside.iter().filter(|source| !holds(&inherited, source));
        let kept = inherited.iter().filter(|source| source.games.is_relative() || holds(&outside, source));
        self.sources = new.chain(kept).cloned().collect();
        Ok(())
    }

    fn choose_rescoring(&mut self, holder: &Player) {
        let stale = self.sources.extract_if(.., |source| source.teacher != holder.checksum());
        let mut due: Vec<Source> = stale.take(self.settings.rescore as usize).collect();
        for (index, source) in due.iter_mut().enumerate() {
            source.nodes = self.settings.rescore_nodes.unwrap_or(source.nodes);
            source.teacher = holder.checksum();
            let origin = source.games.file_name().unwrap_or_default().display();
            source.rescored.push(rescored_in(self.number).join(format!("{index}-{origin}")));
        }
        self.rescoring = due.len();
        self.sources.append(&mut due);
    }

    pub fn home(&self) -> PathBuf {
        home(&self.folder, self.number)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.home().join(name)
    }

    pub fn holder(&self) -> Result<Player> {
        if self.own().teacher.is_some() {
            Player::load(&self.path(HOLDER))
        } else {
            Ok(Player::handwritten())
        }
    }

    /// Whether a file holds the network that plays this generation's games.
    pub fn is_holder(&self, path: &Path) -> bool {
        Player::load(path).is_ok_and(|player| player.checksum() == self.own().teacher)
    }

    /// Whether a file holds the network that this generation has trained.
    fn is_candidate(&self, path: &Path) -> bool {
        fs::read(self.path(CANDIDATE)).is_ok_and(|ours| fs::read(path).is_ok_and(|bytes| bytes == ours))
    }

    /// Whether a stage has left any work. Once training has begun its data is closed, since a checkpoint is good only
    /// for the data that it began with.
    pub fn has_begun(&self, stage: Stage) -> bool {
        let candidate = self.path(CANDIDATE);
        match stage {
            Stage::Starts => files::find(&self.path(STARTS), pool::EXTENSION).is_ok(),
            Stage::Play => shard::find(&self.home()).is_ok(),
            Stage::Rescore => shard::find(&self.folder.join(rescored_in(self.number))).is_ok(),
            Stage::Train => {
                checkpoint_path(&candidate).exists() || candidate.exists() || self.path(TRAINED).exists()
            }
            Stage::Match => self.duel(0).0.exists(),
            Stage::Promote => false,
        }
    }

    pub fn own(&self) -> &Source {
        self.sources.last().expect("a plan has its own games")
    }

    pub fn due_for_rescoring(&self) -> &[Source] {
        &self.sources[self.sources.len() - 1 - self.rescoring..][..self.rescoring]
    }

    /// How many tasks a stage has, which may be none.
    pub fn tasks(&self, stage: Stage) -> u32 {
        let GenerationSettings { play, duel, starts, tasks, .. } = &self.settings;
        *tasks.min(&match stage {
            Stage::Starts => starts.count,
            Stage::Play => play.games,
            Stage::Rescore if self.rescoring == 0 => 0,
            Stage::Rescore => *tasks,
            Stage::Match => duel.pairs,
            Stage::Train | Stage::Promote => 1,
        })
    }

    pub fn threads(&self, stage: Stage) -> usize {
        match stage {
            Stage::Starts => self.settings.starts.threads,
            Stage::Play | Stage::Rescore => self.settings.play.threads,
            Stage::Train => self.settings.fit.threads,
            Stage::Match => self.settings.duel.threads,
            Stage::Promote => 1,
        }
    }

    /// One task's seed, and its part of the work.
    fn split(&self, stage: Stage, index: u32, seed: u64, work: u32) -> (u64, u32) {
        let tasks = self.tasks(stage);
        let part = work / tasks + u32::from(index < work % tasks);
        (seed.wrapping_add(u64::from(index) * u64::from(MAX_TASKS)), part)
    }

    fn pool(&self) -> Vec<PathBuf> {
        self.settings.play.starts.iter().map(|path| self.folder.join(path)).collect()
    }

    /// One task's file of starts, and how it is grown.
    pub fn starts(&self, index: u32) -> (PathBuf, StartsSettings) {
        let all = &self.settings.starts;
        let (seed, count) = self.split(Stage::Starts, index, all.seed, all.count);
        let file = self.path(STARTS).join(format!("{seed}.{}", pool::EXTENSION));
        (file, StartsSettings { seed, count, ..all.clone() })
    }

    pub fn play(&self, index: u32) -> PlaySettings {
        let all = &self.settings.play;
        let (seed, games) = self.split(Stage::Play, index, all.seed, all.games);
        PlaySettings { seed, games, starts: self.pool(), ..all.clone() }
    }

    /// One task's record of the match, and how it is played.
    pub fn duel(&self, index: u32) -> (PathBuf, DuelSettings) {
        let all = &self.settings.duel;
        let (seed, pairs) = self.split(Stage::Match, index, all.seed, all.pairs);
        let record = self.path("duel").join(format!("{seed}.jsonl"));
        let settings =
            DuelSettings { seed, pairs, starts: self.pool(), record: Some(record.clone()), ..all.clone() };
        (record, settings)
    }
}

pub(super) fn absolute(path: &Path) -> Result<PathBuf> {
    path::absolute(path).map_err(Error::io(path))
}
