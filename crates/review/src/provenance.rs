//! What made a result. The same command gives other results with another version or another network.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use yomisuji_eval::Evaluation;
use yomisuji_words::Words;

/// The engine's version, its network and its effort. It is the field `engine` of a review's and an analysis's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    version: String,
    network: String,
    effort: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Limits {
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
}

impl Provenance {
    /// That of this version of the engine, with these limits on a position.
    pub fn new(
        evaluation: &Evaluation,
        nodes: Option<u64>,
        time: Option<Duration>,
        depth: Option<u32>,
    ) -> Provenance {
        Provenance {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            network: evaluation.name().to_owned(),
            effort: Limits { nodes, time_ms: time.map(|time| time.as_millis() as u64), depth },
        }
    }

    /// Such as `Yomisuji 0.1.0, network: built-in, 200000 nodes`. It holds no control character.
    pub fn text(&self, words: &Words) -> String {
        let Limits { nodes, time_ms, depth } = self.effort;
        let network = self.network.replace(char::is_control, " ");
        let parts = [
            Some(words.format("engine", &[("version", &self.version), ("network", &network)])),
            nodes.map(|nodes| words.format("engine-nodes", &[("nodes", &nodes)])),
            time_ms.map(|time| words.format("engine-time", &[("seconds", &(time as f64 / 1000.0))])),
            depth.map(|depth| words.format("depth", &[("depth", &depth)])),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(&words.get("summary-separator"))
    }
}
