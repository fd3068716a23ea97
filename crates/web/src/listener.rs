//! A function of JavaScript's, which hears of progress while a search holds its worker.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ hear(text: string): void }")]
    pub type Listener;

    #[wasm_bindgen(method)]
    pub fn hear(this: &Listener, text: &str);
}
