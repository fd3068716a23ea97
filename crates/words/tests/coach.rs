//! Every name that the coach gives is worded in every language.

use yomisuji_coach::{Castle, Strategy};
use yomisuji_words::{Language, Words};

#[test]
fn every_strategy_and_castle_has_a_name() {
    for words in Language::ALL.iter().map(|&language| Words::new(language)) {
        let strategies = Strategy::all().map(|strategy| (strategy.id(), words.strategy(strategy)));
        for (id, name) in strategies.chain(Castle::all().map(|castle| (castle.id(), words.castle(castle)))) {
            assert!(!name.contains(id), "{name}");
        }
    }
}
