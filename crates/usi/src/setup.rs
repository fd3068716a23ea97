//! What the client has set, and the job that a `go` comes to.
//!
//! A client sends every option at launch, in any order, and may change one during a search. So nothing is
//! read or made until `isready` or `go` needs it.

use std::time::Duration;

use yomisuji_board::{Color, Move, Position};
use yomisuji_eval::{Evaluator, Network};
use yomisuji_networks::Store;
use yomisuji_player::{Handle, Request};

use crate::files::{self, EvaluationKey, Loaded};
use crate::job::{Job, MateSearch, Play, Work};
use crate::options::{Layers, Options, OptionsFile};
use crate::protocol::{Go, PartialGo, Task};
use crate::tools::Tools;

pub(crate) struct Setup {
    layers: Layers,
    /// The values in force, including those from the files of options.
    pub(crate) options: Options,
    /// Whether an option has been set since `options` was worked out.
    stale: bool,
    /// The notices that the files caused when they were last read, which are not sent again.
    file_notices: Vec<String>,
    /// The position, or the error of a bad `position` command, so that an earlier position is never searched.
    pub(crate) position: Result<Position, String>,
    /// The position of the last bad `position` command, if it is good enough for `go mate`.
    pub(crate) composed: Option<Box<Position>>,
    /// Where the network comes from if no option names one: the store's choice, or else the one that was handed over.
    store: Store,
    given: Option<Network>,
    /// The evaluation that the options name, and the last one that was loaded.
    wanted: EvaluationKey,
    evaluation: Option<Loaded>,
    /// Whether an `isready` has come since the files were last looked at. During a search that has to wait.
    is_check_due: bool,
    /// The notices to send before the next reply.
    pub(crate) notices: Vec<String>,
}

impl Setup {
    pub(crate) fn new(store: Store) -> Setup {
        let layers = Layers::default();
        let (options, position) = (layers.client.clone(), Ok(Position::startpos()));
        Setup {
            wanted: EvaluationKey::of(&options, &store),
            store,
            given: None,
            layers,
            options,
            stale: true,
            file_notices: Vec::new(),
            position,
            composed: None,
            evaluation: None,
            is_check_due: false,
            notices: Vec::new(),
        }
    }

    pub(crate) fn set_option(&mut self, name: &str, value: &str) {
        self.notices.extend(self.layers.set(name, value).err().map(|error| error.to_string()));
        self.stale = true;
    }

    pub(crate) fn use_network(&mut self, network: Network) {
        self.given = Some(network);
        self.evaluation = None;
    }

    /// The `DebugLogFile`, which does not wait for `isready`.
    pub(crate) fn log_path(&self) -> &str {
        let given = &self.layers.client.debug_log_file;
        if given.is_empty() { &self.options.debug_log_file } else { given }
    }

    /// Works out the values in force, if they may have changed.
    pub(crate) fn refresh(&mut self) {
        if !std::mem::take(&mut self.stale) {
            return;
        }
        self.layers.launched = true;
        let mut notices = Vec::new();
        let warn = |error: &_| notices.push(format!("{}: {error}", OptionsFile::ENGINE));
        let engine_file = OptionsFile::read(&files::locate(OptionsFile::ENGINE)).inspect_err(warn).ok();
        // The engine's file may name the network, and outranks the file that comes with it.
        self.wanted = EvaluationKey::of(&self.with_files(engine_file.iter(), &mut Vec::new()), &self.store);
        let loaded = self.evaluation.as_ref().filter(|loaded| loaded.key == self.wanted);
        let eval_file = loaded.and_then(|loaded| loaded.evaluation.network()).map(OptionsFile::beside);
        self.options = self.with_files(eval_file.iter().chain(&engine_file), &mut notices);
        self.notices.extend(notices.iter().filter(|notice| !self.file_notices.contains(notice)).cloned());
        self.file_notices = notices;
    }

    fn with_files<'a>(
        &self,
        files: impl Iterator<Item = &'a OptionsFile>,
        notices: &mut Vec<String>,
    ) -> Options {
        let mut options = self.layers.client.clone();
        files.for_each(|file| self.layers.apply(&mut options, file, notices));
        options
    }

    /// After an `isready`, forgets what came from a file that has changed since. Memory may have been freed too.
    pub(crate) fn check_files(&mut self, tools: &mut Tools) {
        if std::mem::take(&mut self.is_check_due) {
            self.evaluation.take_if(|loaded| loaded.evaluation.network().is_some_and(Network::is_outdated));
            self.stale = true;
            tools.forget_outdated();
        }
    }

    /// Does now whatever would cost the next `go` time. While a search has the tools, it is left to that `go`.
    pub(crate) fn get_ready(&mut self, tools: Option<&mut Tools>) {
        self.is_check_due = true;
        let Some(tools) = tools else { return };
        self.check_files(tools);
        self.refresh();
        match self.evaluation() {
            Ok(loaded) => tools.use_evaluation(loaded),
            Err(cause) => self.notices.push(cause),
        }
        tools.prepare(&self.options, &mut self.notices);
    }

    /// The value of the position in the evaluator's own units.
    pub(crate) fn evaluate(&mut self) -> Result<i32, String> {
        self.refresh();
        let position = self.position.clone()?;
        let mut evaluation = self.evaluation_for(&position)?.evaluation.clone();
        evaluation.reset(&position);
        Ok(evaluation.raw_value(&position))
    }

    /// The limits of depth and nodes: those of the `go`, or else the options'.
    pub(crate) fn limits(&self, go: &Go) -> (Option<u32>, Option<u64>) {
        (go.depth.or(self.options.depth_limit), go.nodes.or(self.options.nodes_limit))
    }

    /// Makes the tools ready for a `go`, or says why it cannot be done.
    pub(crate) fn job(
        &mut self,
        partial: &PartialGo,
        handle: Handle,
        tools: &mut Tools,
    ) -> Result<Job, String> {
        self.notices
            .extend(partial.unknown.iter().map(|word| format!("ignoring an unknown word in go: {word}")));
        partial.error.clone().map_or(Ok(()), Err)?;
        let composed = self.composed.as_deref().filter(|_| matches!(partial.go.task, Task::Mate(_)));
        let position = self.position.clone().or_else(|cause| composed.cloned().ok_or(cause))?;
        let work = match partial.go.task {
            Task::Perft(depth) => Work::Perft { depth, cpu: self.options.cpu() },
            Task::Mate(time) => {
                self.evaluation()?;
                let Options { composed_solution: composed, defends_if_checked, .. } = self.options;
                let megabytes = self.options.hash_megabytes();
                Work::Mate(MateSearch { time, megabytes, composed, defends_if_checked })
            }
            Task::BestMove => {
                tools.use_evaluation(self.evaluation_for(&position)?);
                tools.prepare(&self.options, &mut self.notices);
                if tools.player.settings().lacks_credit_to_declare(&position) {
                    let advice =
                        "set EnteringKingRule to CSARule27H or CSARule24H if this is a handicap game";
                    self.notices.push(format!("White could declare if the missing pieces counted: {advice}"));
                }
                Work::Play(Box::new(self.play(&partial.go, &position)))
            }
        };
        Ok(Job { work, position, handle })
    }

    fn play(&mut self, go: &Go, position: &Position) -> Play {
        let illegal =
            |&mv: &Move| Some(format!("ignoring {mv} in searchmoves: {}", position.clone().play(mv).err()?));
        self.notices.extend(go.search_moves.iter().find_map(illegal));
        let (depth, nodes) = self.limits(go);
        let request = Request::default().searchmoves(&go.search_moves).multipv(self.options.multipv);
        let request = nodes.into_iter().fold(depth.into_iter().fold(request, Request::depth), Request::nodes);
        let (request, pv_interval) = match go.infinite {
            true => (request.analysis(), Duration::ZERO),
            false => (request, self.options.pv_interval),
        };
        let is_stochastic = go.ponder && !go.infinite && self.options.stochastic_ponder;
        Play { request, pv_interval, stochastic_ponder: is_stochastic.then(Handle::new) }
    }

    fn evaluation_for(&mut self, position: &Position) -> Result<&mut Loaded, String> {
        if Color::ALL.iter().any(|&side| position.king(side).is_none()) {
            self.notices.push("a network needs both kings: using the hand-written evaluation".to_owned());
        }
        self.evaluation()
    }

    /// Loads the evaluation that the options name, and never falls back to another. A load that failed is tried again.
    fn evaluation(&mut self) -> Result<&mut Loaded, String> {
        self.evaluation.take_if(|loaded| loaded.key != self.wanted);
        if self.evaluation.is_none() {
            let evaluation = self.wanted.load(self.given.as_ref(), &mut self.notices)?;
            self.evaluation = Some(Loaded { key: self.wanted.clone(), evaluation, is_in_use: false });
            // Its folder may have options.
            self.stale = true;
            self.refresh();
        }
        Ok(self.evaluation.as_mut().expect("it is loaded"))
    }
}
