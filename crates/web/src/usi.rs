//! The USI session of the npm package.

use std::io::{self, Write};
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_usi::{InlineSession, Session};

use crate::json::{Result, text};
use crate::listener::Listener;
use crate::network::NetworkFiles;

#[wasm_bindgen]
pub struct Usi(InlineSession<Lines>);

#[wasm_bindgen]
impl Usi {
    /// A session whose listener hears each line of its replies.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32, listener: Listener) -> Usi {
        Usi(Session::new().seed(seed.into()).inline(Lines { listener, pending: Vec::new() }))
    }

    /// Plays with the network in these files, if there are any.
    #[wasm_bindgen(js_name = useNetwork)]
    pub fn use_network(&mut self, files: NetworkFiles) -> Result<()> {
        files.load()?.into_iter().for_each(|network| self.0.use_network(network));
        Ok(())
    }

    /// As [`InlineSession::send`].
    pub fn send(&mut self, lines: &str) -> Result<()> {
        self.0.send(lines).map_err(text)
    }

    /// As [`InlineSession::think`].
    pub fn think(&mut self, milliseconds: u32) -> Result<bool> {
        self.0.think(Duration::from_millis(milliseconds.into())).map_err(text)
    }
}

/// Hands on each line as soon as it is whole.
struct Lines {
    listener: Listener,
    pending: Vec<u8>,
}

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.pending.extend(part);
            if let Some(line) = self.pending.strip_suffix(b"\n") {
                self.listener.hear(&String::from_utf8_lossy(line));
                self.pending.clear();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
