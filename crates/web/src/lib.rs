//! Yomisuji as a WebAssembly module. Its exports are for the site and the npm package beside it, and for nothing
//! else. They take and give JSON, whose types are in `site/types.d.ts`, and throw errors as JSON text.

mod bench;
mod edit;
mod game;
mod json;
mod listener;
mod network;
mod play;
mod read;
mod review;
mod solve;
mod tree;
mod usi;
mod words;
