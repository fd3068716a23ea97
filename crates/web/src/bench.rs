//! `yomisuji bench`, with its defaults.

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_board::Cpu;
use yomisuji_player::Bench;
use yomisuji_search::Engine;

use crate::json::{Result, text};
use crate::network::NetworkFiles;

/// The nodes and the speed of the bench, on the kernel of this name or else the best.
#[wasm_bindgen]
pub fn bench(kernel: Option<String>, network: NetworkFiles) -> Result<String> {
    let cpu = kernel.map_or(Ok(Cpu::best()), |name| name.parse()).map_err(text)?;
    let mut bench = Bench::new(Engine::new(network.evaluation(cpu)?), Bench::DEPTH);
    bench.by_ref().for_each(drop);
    let kernel = cpu.kernel().to_string();
    Ok(json!({ "kernel": kernel, "nodes": bench.nodes(), "nps": bench.nodes_a_second().round() }).to_string())
}
