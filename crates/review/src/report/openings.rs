//! The names of a game's opening: those in the record's headers, and else those that the coach recognises.

use serde::{Deserialize, Serialize};
use yomisuji_board::Color;
use yomisuji_coach::Opening;
use yomisuji_record::Record;
use yomisuji_record::notation::mark;
use yomisuji_words::Words;

use super::text::{Bilingual, Text};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Openings {
    game: Option<Text>,
    black: Formation,
    white: Formation,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Formation {
    pub(crate) strategy: Option<Text>,
    castle: Option<Text>,
}

impl Openings {
    pub(crate) fn new(record: &Record) -> Openings {
        let (opening, both) = (Opening::of(record), Bilingual::new());
        let named = |strategy| both.text(|words| words.strategy(strategy));
        let [black, white] =
            [(Color::Black, ["先手", "下手"]), (Color::White, ["後手", "上手"])].map(|(side, names)| {
                let header = |key: &str| {
                    names.iter().find_map(|name| record.header(&format!("{name}の{key}"))).map(Text::quoted)
                };
                let castle = || opening.castle(side).map(|castle| both.text(|words| words.castle(castle)));
                Formation {
                    strategy: header("戦型")
                        .or_else(|| header("戦法"))
                        .or_else(|| opening.strategy(side).map(named)),
                    castle: header("囲い").or_else(castle),
                }
            });
        let game = record.header("戦型").map(Text::quoted).or_else(|| opening.family().map(named));
        Openings { game, black, white }
    }

    pub(crate) fn of(&self, side: Color) -> &Formation {
        [&self.black, &self.white][side.index()]
    }

    /// Such as `戦型: 四間飛車 ▲棒銀・舟囲い △四間飛車・美濃囲い`, if anything has a name.
    pub(crate) fn sentence(&self, words: &Words) -> Option<String> {
        let language = words.language();
        let sides = Color::ALL.into_iter().filter_map(|side| {
            let Formation { strategy, castle } = self.of(side);
            let mut names =
                Vec::from_iter([strategy, castle].into_iter().flatten().map(|name| name.get(language)));
            names.dedup();
            (!names.is_empty())
                .then(|| format!("{}{}", mark(side), names.join(&words.get("names-separator"))))
        });
        let names = Vec::from_iter(self.game.iter().map(|name| name.get(language).to_owned()).chain(sides));
        (!names.is_empty()).then(|| words.format("summary-opening", &[("names", &names.join("  "))]))
    }
}
