//! What a player's games show: each question with its answer in words, and the bars that plot it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Serialize;
use yomisuji_board::Color;
use yomisuji_record::notation::mark;
use yomisuji_words::Words;

use super::entry::{Entry, Fault, Losses, PACES, Play};
use crate::report::{Bilingual, Text};

/// A share of wins, or any habit, needs this many games. A mean loss needs this many moves too.
const LEAST_GAMES: usize = 5;
const LEAST_MOVES: usize = 30;
/// A trend needs this many games in each half.
const LEAST_TREND_GAMES: usize = 5;
/// A difference is told as one only if it is this many standard errors.
const SIGNIFICANCE: f64 = 2.0;
/// A game was won if the player's chance was this high, in percent.
const WINNING: f64 = 80.0;
/// It was thrown away by a move that lost this many points, and left less than that chance.
const THROWN: f64 = 10.0;
const COMMONEST: usize = 3;
/// The most bars in a plot, and the most moves that a bar links to.
const MOST_BARS: usize = 12;
const MOST_EXAMPLES: usize = 5;

/// A game from one player's side.
#[derive(Clone, Copy)]
pub(super) struct Appearance<'a> {
    /// The game's place in the index.
    pub(super) game: usize,
    pub(super) side: Color,
    pub(super) entry: &'a Entry,
}

#[derive(Serialize)]
pub(super) struct Habit {
    /// The id of its title's message.
    pub(super) title: &'static str,
    pub(super) answer: Text,
    bars: Vec<Bar>,
}

#[derive(Serialize)]
struct Bar {
    label: Text,
    value: f64,
    figure: Text,
    /// Whether it rests on enough games or moves to be believed.
    is_sure: bool,
    examples: Vec<Example>,
}

#[derive(Serialize)]
struct Example {
    game: usize,
    side: Color,
    number: u32,
    notation: String,
}

/// One player's games, the oldest first.
pub(super) struct Games<'a> {
    pub(super) all: &'a [Appearance<'a>],
    pub(super) both: &'a Bilingual,
}

type Located<'a> = (Appearance<'a>, &'a Fault);

impl<'a> Appearance<'a> {
    pub(super) fn play(self) -> &'a Play {
        &self.entry.play[self.side.index()]
    }

    fn has_won(self) -> Option<bool> {
        self.entry.overview.winner.map(|winner| winner == self.side)
    }

    fn strategy(self, side: Color) -> Option<&'a Text> {
        self.entry.overview.openings.of(side).strategy.as_ref()
    }

    fn faults(self) -> impl Iterator<Item = Located<'a>> {
        self.play().faults.iter().map(move |fault| (self, fault))
    }
}

impl<'a> Games<'a> {
    pub(super) fn habits(&self) -> Vec<Habit> {
        let marked = |game: Appearance, name: &Text| {
            self.both.text(|words| format!("{}{}", mark(game.side), name.get(words.language())))
        };
        let side = |game: Appearance| self.say(["side-black", "side-white"][game.side.index()], &[]);
        let phases = ["phase-opening", "phase-middlegame", "phase-endgame"].map(|id| self.say(id, &[]));
        let paces =
            Vec::from_iter(PACES.iter().enumerate().map(|(index, from)| match PACES.get(index + 1) {
                Some(next) => self.say("pace", &[("from", from), ("to", &(next - 1))]),
                None => self.say("pace-longest", &[("from", from)]),
            }));
        vec![
            self.commonest(),
            self.trend(),
            self.losses("habit-phases", &phases, |play| &play.phases),
            self.losses("habit-paces", &paces, |play| &play.paces),
            self.results("habit-sides", |game| Some(marked(game, &side(game)))),
            self.results("habit-strategies", |game| Some(marked(game, game.strategy(game.side)?))),
            self.results("habit-opponents", |game| game.strategy(!game.side).cloned()),
            self.thrown_away(),
            self.repeated(),
        ]
    }

    /// The share of wins in each group of games. The best and the worst are named if they differ by more than chance.
    fn results(&self, title: &'static str, group: impl Fn(Appearance) -> Option<Text>) -> Habit {
        let groups = grouped(self.all.iter().filter_map(|&game| Some((group(game)?, game.has_won()?))));
        let samples = Vec::from_iter(
            groups.iter().map(|(_, results)| Sample::of(results.iter().map(|&won| f64::from(won)))),
        );
        let bars = Vec::from_iter(groups.iter().zip(&samples).map(|((label, results), sample)| {
            let won = results.iter().filter(|&&won| won).count();
            let figure = self.say("won-lost", &[("won", &won), ("lost", &(results.len() - won))]);
            Bar::new(label.clone(), sample.mean, figure, results.len() >= LEAST_GAMES)
        }));
        let answer = extremes(&bars).map_or_else(
            || self.say("too-few-alike", &[("games", &LEAST_GAMES)]),
            |[worst, best]| {
                let id =
                    if samples[best].differs(&samples[worst]) { "results-differ" } else { "results-alike" };
                self.compare(id, &bars[best], &bars[worst])
            },
        );
        Habit::new(title, answer, bars)
    }

    /// The mean loss of a move in each of some bands.
    fn losses(&self, title: &'static str, labels: &[Text], bands: impl Fn(&Play) -> &[Losses]) -> Habit {
        let bars = Vec::from_iter(labels.iter().enumerate().filter_map(|(index, label)| {
            let losses = Losses::sum(self.all.iter().map(|game| bands(game.play())[index]));
            let figure = self.say(
                "loss-of-moves",
                &[("loss", &format!("{:.1}", losses.mean())), ("moves", &losses.moves)],
            );
            let is_sure = losses.moves >= LEAST_MOVES && self.all.len() >= LEAST_GAMES;
            (losses.moves > 0).then(|| Bar::new(label.clone(), losses.mean(), figure, is_sure))
        }));
        let answer = match extremes(&bars) {
            Some([least, most]) => self.compare("losses-most", &bars[most], &bars[least]),
            None if bars.is_empty() => self.say("no-times", &[]),
            None if self.all.len() < LEAST_GAMES => self.too_few(LEAST_GAMES),
            None => self.say("too-few-moves", &[("moves", &LEAST_MOVES)]),
        };
        Habit::new(title, answer, bars)
    }

    /// The commonest kinds of mistake. Those of position are left out, since they name nothing to work on.
    fn commonest(&self) -> Habit {
        let themes = self.faults().filter_map(|located| Some((located.1.theme.as_deref()?, located)));
        let mut groups = grouped(themes.filter(|&(theme, _)| theme != "positional"));
        groups.truncate(COMMONEST);
        let is_sure = self.all.len() >= LEAST_GAMES;
        let bars = Vec::from_iter(groups.into_iter().map(|(theme, mut faults)| {
            faults.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
            self.counted(self.say(&format!("theme-{}", theme.replace('_', "-")), &[]), &faults, is_sure)
        }));
        let list = |words: &Words| {
            let names = Vec::from_iter(bars.iter().map(|bar| bar.label.get(words.language())));
            words.format(
                "commonest",
                &[("count", &names.len()), ("kinds", &names.join(&words.get("kinds-separator")))],
            )
        };
        let answer = match bars.is_empty() {
            _ if !is_sure => self.too_few(LEAST_GAMES),
            true => self.say("no-faults", &[]),
            false => self.both.text(list),
        };
        Habit::new("habit-kinds", answer, bars)
    }

    /// The lost games in which the player was winning, each with the costliest move from such a position.
    fn thrown_away(&self) -> Habit {
        let lost = Vec::from_iter(self.all.iter().rev().filter(|game| game.has_won() == Some(false)));
        let thrown = lost.iter().filter_map(|game| {
            let from_winning = game.faults().filter(|(_, fault)| {
                fault.chance >= WINNING && fault.loss >= THROWN && fault.chance - fault.loss < WINNING
            });
            from_winning.max_by(|a, b| a.1.loss.total_cmp(&b.1.loss))
        });
        let bars = Vec::from_iter(thrown.map(|located @ (game, fault)| {
            let label = [game.entry.overview.date.as_deref(), game.entry.player(!game.side)];
            let label = Vec::from_iter(label.into_iter().flatten()).join(" ");
            let label = Text::quoted(if label.is_empty() { &game.entry.page } else { &label });
            let (before, after) = (fault.chance.round(), (fault.chance - fault.loss).round().abs());
            let figure = self.say("chance-fell", &[("before", &before), ("after", &after)]);
            Bar::new(label, fault.loss, figure, true).with(&[located])
        }));
        let args = [("thrown", &bars.len() as _), ("lost", &lost.len() as _), ("chance", &WINNING as _)];
        Habit::new(
            "habit-thrown",
            self.say(if bars.is_empty() { "thrown-none" } else { "thrown" }, &args),
            bars,
        )
    }

    /// The bad moves that were played in the same position in several games.
    fn repeated(&self) -> Habit {
        let groups = grouped(self.faults().map(|located| (&located.1.id, located)));
        let bars = Vec::from_iter(groups.into_iter().filter_map(|(_, mut faults)| {
            faults.dedup_by_key(|(game, _)| game.game);
            (faults.len() > 1).then(|| self.counted(Text::quoted(&faults[0].1.notation), &faults, true))
        }));
        let answer =
            self.say(if bars.is_empty() { "repeated-none" } else { "repeated" }, &[("moves", &bars.len())]);
        Habit::new("habit-repeated", answer, bars)
    }

    /// The mean loss in the later half of the games, against the earlier half.
    fn trend(&self) -> Habit {
        let (earlier, later) = self.all.split_at(self.all.len() / 2);
        let mean = |game: &Appearance| Losses::sum(game.play().phases.into_iter()).mean();
        let samples = [earlier, later].map(|games| Sample::of(games.iter().map(mean)));
        let is_sure = earlier.len() >= LEAST_TREND_GAMES;
        let bars =
            Vec::from_iter(["trend-earlier", "trend-later"].iter().zip(&samples).map(|(id, sample)| {
                let figure = self.say("loss-a-move", &[("loss", &format!("{:.1}", sample.mean))]);
                Bar::new(self.say(id, &[("games", &sample.count)]), sample.mean, figure, is_sure)
            }));
        let answer = match samples[1].mean < samples[0].mean {
            _ if !is_sure => self.too_few(2 * LEAST_TREND_GAMES),
            _ if !samples[0].differs(&samples[1]) => self.compare("trend-level", &bars[0], &bars[1]),
            true => self.compare("trend-better", &bars[0], &bars[1]),
            false => self.compare("trend-worse", &bars[0], &bars[1]),
        };
        Habit::new("habit-trend", answer, bars)
    }

    /// Every fault, from the latest game back.
    fn faults(&self) -> impl Iterator<Item = Located<'a>> {
        self.all.iter().rev().flat_map(|game| game.faults())
    }

    fn counted(&self, label: Text, faults: &[Located], is_sure: bool) -> Bar {
        let figure = self.say("times", &[("count", &faults.len())]);
        Bar::new(label, faults.len() as f64, figure, is_sure).with(faults)
    }

    fn compare(&self, id: &str, first: &Bar, second: &Bar) -> Text {
        self.both.text(|words| {
            let [first, second] = [first, second].map(|bar| {
                let [label, figure] = [&bar.label, &bar.figure].map(|text| text.get(words.language()));
                words.format("label-figure", &[("label", &label), ("figure", &figure)])
            });
            words.format(id, &[("first", &first), ("second", &second)])
        })
    }

    fn too_few(&self, games: usize) -> Text {
        self.say("too-few", &[("games", &games)])
    }

    fn say(&self, id: &str, args: &[(&str, &dyn Display)]) -> Text {
        self.both.text(|words| words.format(id, args))
    }
}

impl Habit {
    fn new(title: &'static str, answer: Text, mut bars: Vec<Bar>) -> Habit {
        bars.truncate(MOST_BARS);
        Habit { title, answer, bars }
    }
}

impl Bar {
    fn new(label: Text, value: f64, figure: Text, is_sure: bool) -> Bar {
        Bar { label, value, figure, is_sure, examples: Vec::new() }
    }

    fn with(self, faults: &[Located]) -> Bar {
        let examples = faults.iter().take(MOST_EXAMPLES).map(|(game, fault)| Example {
            game: game.game,
            side: game.side,
            number: fault.number,
            notation: fault.notation.clone(),
        });
        Bar { examples: examples.collect(), ..self }
    }
}

/// The values of each key, with the largest group first.
pub(super) fn grouped<K: Ord, V>(pairs: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups = BTreeMap::<K, Vec<V>>::new();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, values)| Reverse(values.len()));
    groups
}

/// The indices of the lowest and the highest of the bars that are sure, if there are two.
fn extremes(bars: &[Bar]) -> Option<[usize; 2]> {
    let mut sure = Vec::from_iter((0..bars.len()).filter(|&index| bars[index].is_sure));
    sure.sort_by(|&a, &b| bars[a].value.total_cmp(&bars[b].value));
    let [least, .., most] = sure[..] else { return None };
    Some([least, most])
}

struct Sample {
    count: usize,
    mean: f64,
    /// The square of the mean's standard error.
    error: f64,
}

impl Sample {
    fn of(values: impl Iterator<Item = f64> + Clone) -> Sample {
        let count = values.clone().count();
        let mean = values.clone().sum::<f64>() / count.max(1) as f64;
        let squares: f64 = values.map(|value| (value - mean).powi(2)).sum();
        Sample { count, mean, error: squares / (count * count.saturating_sub(1)).max(1) as f64 }
    }

    /// Welch's t-test.
    fn differs(&self, other: &Sample) -> bool {
        (self.mean - other.mean).abs() > SIGNIFICANCE * (self.error + other.error).sqrt()
    }
}
