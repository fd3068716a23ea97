//! Finding out how an SFNN chooses its layer stack, which its file need not say.

use super::settings::{Report, Setting, Settings, Source};
use super::shape::Shape;
use crate::nnue::stacks::{Progress, Selector, StackRule};
use crate::{Damage, Limitation, NetworkError, NetworkWarning, SettingsError};

/// What an architecture's name says, such as `SFNN_halfka2_1024_7_64_k3k3`.
pub(super) struct Name {
    pub(super) hidden: [usize; 2],
    rule: Option<Setting<StackRule>>,
}

impl Name {
    /// The first such name in `text` that has this `width`.
    pub(super) fn find(text: &str, width: usize, source: Source) -> Option<Name> {
        let words = Vec::from_iter(text.split(|c: char| !c.is_ascii_alphanumeric()));
        (0..words.len().saturating_sub(2)).find_map(|at| {
            let [named, first, second] = [0, 1, 2].map(|offset| words[at + offset].parse::<usize>().ok());
            let hidden = [first?, second?];
            // The rule is the longest run of words that is one, after the sizes and perhaps those of shards.
            let tail = &words[at + 3..words.len().min(at + 10)];
            let runs = (0..tail.len())
                .flat_map(|start| (start..tail.len()).rev().map(move |end| &tail[start..=end]));
            let rule = runs.filter_map(|run| run.join("_").parse().ok()).next();
            (named? == width).then_some(Name { hidden, rule: rule.map(|value| Setting { value, source }) })
        })
    }

    /// Whether the name gives the layers of `plain`, which has no shortcut, or layers of the same size with a shortcut.
    pub(super) fn has_layers_of(&self, plain: &Shape) -> bool {
        self.hidden == plain.hidden || self.hidden == [plain.hidden[0] - 1, plain.hidden[1]]
    }
}

/// What a file tells of its stacks.
pub(super) struct Stacks {
    pub(super) count: usize,
    /// The number of stacks in the file's description.
    pub(super) described: Option<usize>,
    /// The progress table inside the file.
    pub(super) progress: Option<Progress>,
}

pub(super) fn select(
    stacks: Stacks,
    names: &[Name],
    settings: &Settings<'_>,
    report: &mut Report,
) -> Result<Selector, NetworkError> {
    let (count, stated) = (stacks.count, stated_rule(&stacks, names, settings));
    if let Some(described) = stacks.described.filter(|&described| described != count) {
        // A file that is cut between two stacks looks whole. Only a rule that suits it says that it is.
        if count < described && !stated.is_some_and(|rule| rule.value.suits(count)) {
            return Err(NetworkError::Damaged(Damage::MissingStacks { promised: described, found: count }));
        }
        report.warnings.push(NetworkWarning::StackCount { described, found: count });
    }
    if count == 1 {
        return Ok(Selector::new(StackRule::SINGLE, None));
    }
    let rule = match stated {
        Some(rule) if rule.value.suits(count) => rule,
        Some(rule) => return Err(SettingsError::UnsuitedRule(rule.value, count).into()),
        None => Setting { value: assumed_rule(&stacks, settings)?, source: Source::Assumed },
    };
    if rule.source == Source::Assumed || rule.source == Source::ProgressFile && rule.value.stacks() != count {
        report.warnings.push(NetworkWarning::AssumedRule(count, rule.value));
    }
    report.stacks = Some((count, rule));
    let progress = match stacks.progress {
        _ if !rule.value.uses_progress() => None,
        Some(table) => Some(table),
        None => Some(settings.read_progress()?),
    };
    Ok(Selector::new(rule.value, progress))
}

/// The rule of an option, else that of a progress table beside the file, else that of a name. The table comes
/// before the names because some forks write `k3k3` for any nine stacks.
fn stated_rule(stacks: &Stacks, names: &[Name], settings: &Settings<'_>) -> Option<Setting<StackRule>> {
    let has_table =
        stacks.progress.is_none() && StackRule::PROGRESS8.suits(stacks.count) && settings.has_progress();
    let by_table = has_table.then_some(Setting { value: StackRule::PROGRESS8, source: Source::ProgressFile });
    let by_name = names.iter().filter_map(|name| name.rule).find(|rule| rule.value.suits(stacks.count));
    settings.stack_rule.or(by_table).or(by_name)
}

/// The only rule that fits the count, or else the only one that ignores the hands, as all published networks do.
fn assumed_rule(stacks: &Stacks, settings: &Settings<'_>) -> Result<StackRule, NetworkError> {
    let (count, has_table) = (stacks.count, stacks.progress.is_some());
    let fitting = Vec::from_iter(
        StackRule::all().filter(|rule| rule.stacks() == count && rule.uses_progress() == has_table),
    );
    let likely = Vec::from_iter(fitting.iter().copied().filter(|rule| !rule.uses_hands()));
    Err(match (&fitting[..], &likely[..]) {
        (&[rule], _) | (_, &[rule]) => return Ok(rule),
        ([], _) if count == StackRule::PROGRESS8.stacks() => settings.lacks_progress().into(),
        ([], _) => NetworkError::Unsupported(Limitation::StackCount(count)),
        _ => SettingsError::AmbiguousRule(fitting).into(),
    })
}
