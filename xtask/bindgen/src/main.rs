//! `wasm-bindgen --target web`, without the rest of that command, which takes minutes to build.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        bail!("expected a module, and the folder to write into")
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("yomisuji").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_producers_section(true).generate(folder)
}
