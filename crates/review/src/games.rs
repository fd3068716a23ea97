//! Many reviewed games: their index, what they show of a player, and the deck of problems.
//!
//! All of it is made from reviews as they are stored, in pages or in a browser, so that no game is searched twice.

mod deck;
mod entry;
mod habits;
mod index;
mod player;
mod stored;

pub use deck::Deck;
pub use index::Index;
