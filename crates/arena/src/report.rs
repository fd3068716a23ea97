//! The result of a match, for people and as JSON.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde_json::{Value, json};

use crate::entrant::Profile;
use crate::fault::FaultKind;
use crate::game::{MoveTotals, Termination};
use crate::run::record::{Pair, Terms};
use crate::stats::{Hypothesis, Pentanomial, Sprt};

/// The result of a match, from A's side. It displays as a few lines for people.
#[derive(Clone, Debug)]
pub struct MatchReport {
    /// A's wins, draws and losses.
    games: [u64; 3],
    pairs: Pentanomial,
    endings: BTreeMap<Termination, u64>,
    sides: [Side; 2],
    sprt: Option<Sprt>,
    /// The first bound that was crossed. Pairs that were under way at the time cannot undo it.
    accepted: Option<Hypothesis>,
}

#[derive(Clone, Debug)]
struct Side {
    profile: Profile,
    effort: MoveTotals,
    faults: BTreeMap<FaultKind, u64>,
}

impl MatchReport {
    pub(crate) fn new(setup: &Terms, sprt: Option<Sprt>, played: &[Pair]) -> Self {
        let side = |profile: &Profile| Side {
            profile: profile.clone(),
            effort: MoveTotals::default(),
            faults: BTreeMap::new(),
        };
        let sides = [side(&setup.a), side(&setup.b)];
        let mut summary = Self {
            games: [0; 3],
            pairs: Pentanomial::default(),
            endings: BTreeMap::new(),
            sides,
            sprt,
            accepted: None,
        };
        played.iter().for_each(|pair| summary.add(pair));
        summary
    }

    pub(crate) fn add(&mut self, pair: &Pair) {
        self.pairs.0[pair.half_points()] += 1;
        self.accepted = self.accepted.or_else(|| self.sprt?.accepted(self.pairs));
        for game in &pair.games {
            self.games[2 - game.half_points()] += 1;
            *self.endings.entry(game.ending).or_default() += 1;
            for (side, conduct) in self.sides.iter_mut().zip(&game.conduct) {
                side.effort.add(conduct.effort);
                conduct.faults.iter().for_each(|fault| *side.faults.entry(fault.kind).or_default() += 1);
            }
        }
    }

    /// A's wins, draws and losses.
    #[doc(alias = "wdl")]
    pub fn wins_draws_losses(&self) -> [u64; 3] {
        self.games
    }

    /// The results by pairs, which give the Elo.
    pub fn pentanomial(&self) -> Pentanomial {
        self.pairs
    }

    /// What the sequential test has accepted, if there is one and it has decided.
    pub fn accepted(&self) -> Option<Hypothesis> {
        self.accepted
    }

    /// The result in one line.
    pub(crate) fn headline(&self) -> String {
        let ([wins, draws, losses], [low, high]) = (self.games, self.pairs.interval());
        let mut line = format!("+{wins} ={draws} -{losses}");
        if self.pairs.pairs() > 0 {
            line += &format!(", Elo {:+.1} [{low:+.1}, {high:+.1}]", self.pairs.elo());
        }
        if let Some(sprt) = self.sprt {
            let [lower, upper] = sprt.bounds();
            line += &format!(", LLR {:.2} [{lower:.2}, {upper:.2}]", sprt.llr(self.pairs));
        }
        line
    }

    /// The result as one line of JSON. An infinite Elo is `null`.
    pub fn to_json(&self) -> String {
        let [wins, draws, losses] = self.games;
        let sprt = self
            .sprt
            .map(|test| json!({"test": test, "llr": test.llr(self.pairs), "accepted": self.accepted}));
        json!({
            "wins": wins, "draws": draws, "losses": losses, "pentanomial": self.pairs,
            "elo": self.pairs.elo(), "elo95": self.pairs.interval(), "sprt": sprt,
            "endings": self.endings, "a": self.sides[0].to_json(), "b": self.sides[1].to_json(),
        })
        .to_string()
    }
}

impl Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "A: {}\nB: {}", self.sides[0], self.sides[1])?;
        writeln!(f, "Endings: {}", counts(&self.endings))?;
        writeln!(f, "Pairs in which A scored 0, 0.5, 1, 1.5, 2: {:?}", self.pairs.0)?;
        write!(f, "{} games: {}", 2 * self.pairs.pairs(), self.headline())?;
        match (self.sprt, self.accepted) {
            (None, _) => Ok(()),
            (Some(_), None) => write!(f, ": undecided"),
            (Some(sprt), Some(Hypothesis::H0)) => write!(f, ": H0 accepted (Elo {} or less)", sprt.elo0),
            (Some(sprt), Some(Hypothesis::H1)) => write!(f, ": H1 accepted (Elo {} or more)", sprt.elo1),
        }
    }
}

impl Side {
    fn per_move(&self, total: u64) -> f64 {
        total as f64 / self.effort.moves.max(1) as f64
    }

    fn mean_ms(&self) -> f64 {
        self.per_move(self.effort.micros) / 1000.0
    }

    fn max_ms(&self) -> f64 {
        self.effort.longest_micros as f64 / 1000.0
    }

    fn to_json(&self) -> Value {
        let MoveTotals { moves, nodes, depth, ponder_hits, .. } = self.effort;
        json!({
            "moves": moves, "mean_ms": self.mean_ms(), "max_ms": self.max_ms(), "mean_nodes": self.per_move(nodes),
            "mean_depth": self.per_move(depth), "ponder_hits": ponder_hits, "faults": self.faults,
        })
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let MoveTotals { moves, nodes, depth, ponder_hits, .. } = self.effort;
        write!(f, "{}", self.profile)?;
        write!(f, "\n   {moves} moves, mean {:.1} ms, longest {:.1} ms", self.mean_ms(), self.max_ms())?;
        write!(f, ", mean depth {:.1}, mean nodes {:.0}", self.per_move(depth), self.per_move(nodes))?;
        if self.profile.ponders() {
            write!(f, ", {ponder_hits} ponder hits")?;
        }
        write!(f, "\n   faults: {}", counts(&self.faults))
    }
}

fn counts(counts: &BTreeMap<impl Display, u64>) -> String {
    let items: Vec<String> = counts.iter().map(|(name, count)| format!("{name} {count}")).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}
