//! The network that a worker evaluates with: the built-in one, or one from files that the page hands it.

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_board::Cpu;
use yomisuji_eval::{Evaluation, Network};

use crate::json::{Result, text};

/// An archive, a network's file, or the files of its folder.
#[wasm_bindgen]
#[derive(Default)]
pub struct NetworkFiles(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl NetworkFiles {
    /// No files, which stand for the built-in network.
    #[wasm_bindgen(constructor)]
    pub fn new() -> NetworkFiles {
        NetworkFiles::default()
    }

    /// Adds a file.
    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }

    /// Loads the network, and gives its `name` and its `warnings`, each in the form of an error.
    pub fn check(self) -> Result<String> {
        let network = self.load()?;
        let warnings = network.iter().flat_map(Network::warnings).cloned().map(text);
        Ok(json!({ "name": network.as_ref().map(Network::name), "warnings": Vec::from_iter(warnings) })
            .to_string())
    }
}

impl NetworkFiles {
    pub fn load(self) -> Result<Option<Network>> {
        let files = Vec::from_iter(self.0.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())));
        (!files.is_empty()).then(|| yomisuji_networks::from_files(&files).map_err(text)).transpose()
    }

    /// The built-in network is unpacked only if there are no files.
    pub fn evaluation(self, cpu: Cpu) -> Result<Evaluation> {
        Ok(self.load()?.map_or_else(|| Evaluation::built_in(cpu), |network| Evaluation::new(network, cpu)))
    }
}
