//! A review on several workers: one has the reviewer, and each of the others an analyst.

use serde::Serialize;
use serde_json::json;
use serde_json::value::RawValue;
use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_board::{Color, Cpu};
use yomisuji_record::Format;
use yomisuji_review::{self as review, Deck, Effort, Language, Pass, Turn, page_from_json};
use yomisuji_search::Line;

use crate::game::Game;
use crate::json::{self, Result, text};
use crate::network::NetworkFiles;
use crate::words::{by_language, words};

#[wasm_bindgen]
pub struct Reviewer(review::Reviewer);

/// A position on the graph.
#[derive(Serialize)]
struct Point {
    black_chance: Option<f64>,
    fault: Option<&'static str>,
}

#[wasm_bindgen]
impl Reviewer {
    /// Starts on the main line of a KIF.
    #[wasm_bindgen(constructor)]
    pub fn new(kif: &str) -> Result<Reviewer> {
        let reviewer = review::Reviewer::new(kif.parse().map_err(text)?);
        let no_moves = |_| json::write(&by_language(|language| words(language).get("review-no-moves")));
        reviewer.map(Reviewer).map_err(no_moves)
    }

    /// The pass of the next round, and its jobs. Each is a string, to be handed on as it is.
    pub fn round(&mut self) -> String {
        let jobs = self.0.jobs();
        let pass = match jobs.first().map(review::Job::pass) {
            Some(Pass::Survey) => "survey",
            Some(Pass::Compare) => "compare",
            _ => "confirm",
        };
        json!({ "pass": pass, "jobs": Vec::from_iter(jobs.iter().map(json::write)) }).to_string()
    }

    /// Takes in what an analyst has found, and gives the graph as it then stands.
    pub fn accept(&mut self, finding: &str) -> Result<String> {
        self.0.accept(json::read(finding)?);
        let point = |line: Option<&Line>, fault| Point {
            black_chance: line.map(|line| line.value().chance(Color::Black)),
            fault,
        };
        let points: Vec<Point> = match self.0.review() {
            Some(review) => {
                let after = review.turns().iter().map(|turn| point(Some(turn.after()), fault(turn)));
                [point(Some(review.turns()[0].best()), None)].into_iter().chain(after).collect()
            }
            None => self.0.surveyed().map(|line| point(line, None)).collect(),
        };
        Ok(json::write(&points))
    }

    /// The review's JSON, the questions of its quiz, and its annotated KIF in each language.
    pub fn result(&self) -> Result<String> {
        let review = self.0.review().ok_or("the survey is not done")?;
        let kif = by_language(|language| review.annotated(&words(language)).write(Format::Kif));
        let (puzzles, kif) = (json::write(&review.puzzles()), json::write(&kif));
        Ok(format!(r#"{{"review":{},"puzzles":{puzzles},"kif":{kif}}}"#, review.json()))
    }
}

fn fault(turn: &Turn) -> Option<&'static str> {
    turn.missed_mate().map(|_| "missed-mate").or(turn.grade().map(review::Grade::name))
}

#[wasm_bindgen]
pub struct Analyst(review::Analyst);

#[wasm_bindgen]
impl Analyst {
    /// One that spends about this many nodes on a position.
    #[wasm_bindgen(constructor)]
    pub fn new(nodes: u32, network: NetworkFiles) -> Result<Analyst> {
        review::Analyst::new(network.evaluation(Cpu::best())?, Effort::Nodes(nodes.into()))
            .map(Analyst)
            .map_err(text)
    }

    /// What comes of a move at the end of a game: its score, its refutation and its reasons.
    #[wasm_bindgen(js_name = tryMove)]
    pub fn try_move(&mut self, game: &str, mv: &str) -> Result<String> {
        let position = json::read::<Game>(game)?.position()?;
        Ok(json::write(&self.0.try_move(&position, mv.parse().map_err(text)?, None).map_err(text)?))
    }

    /// The finding of a job.
    pub fn work(&mut self, job: &str) -> Result<String> {
        Ok(json::write(&self.0.work(&json::read(job)?)))
    }
}

/// The problems for the drill, from two parts of [`Reviewer::result`], or `null` if the review is too old to have any.
#[wasm_bindgen]
pub fn deck(review: &str, puzzles: &str) -> String {
    json::write(&Deck::from_json(review, puzzles))
}

/// The page that `review --html` writes, from two parts of [`Reviewer::result`].
#[wasm_bindgen]
pub fn page(review: &str, puzzles: &str, code: &str) -> Result<String> {
    let language = Language::of_locale(code).unwrap_or_default();
    Ok(page_from_json(&json::read::<&RawValue>(review)?, &json::read::<&RawValue>(puzzles)?, language))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::parsed;

    const NODES: u32 = 2000;

    /// What comes of passing every job and finding as a message.
    fn by_messages(record: &str) -> String {
        let mut reviewer = Reviewer::new(record).unwrap();
        let mut analyst = Analyst::new(NODES, NetworkFiles::new()).unwrap();
        while let jobs @ [_, ..] = &parsed(Ok(reviewer.round()))["jobs"].as_array().unwrap()[..] {
            for job in jobs.iter().rev() {
                reviewer.accept(&analyst.work(job.as_str().unwrap()).unwrap()).unwrap();
            }
        }
        reviewer.result().unwrap()
    }

    #[test]
    fn a_review_by_messages_gives_the_same_page() {
        let blunders = "▲７六歩 △３四歩 ▲５五角 △８四歩 ▲２六歩 △５五角";
        let missed_mate = "sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 41 moves 5i5h 5a4a";
        for record in [blunders, missed_mate] {
            let direct =
                Analyst::new(NODES, NetworkFiles::new()).unwrap().0.review(record.parse().unwrap()).unwrap();
            let result = by_messages(record);
            let parts: std::collections::BTreeMap<&str, &RawValue> = json::read(&result).unwrap();
            let page = page(parts["review"].get(), parts["puzzles"].get(), "ja").unwrap();
            assert_eq!(page, direct.html(Language::Japanese));
        }
    }

    #[test]
    fn the_graph_has_a_gap_where_the_survey_has_not_been() {
        let record = format!("startpos moves {}", "5i5h 5a5b 5h4h 5b4b 4h5i 4b5a ".repeat(2));
        let mut reviewer = Reviewer::new(&record).unwrap();
        let job = parsed(Ok(reviewer.round()))["jobs"][1].as_str().unwrap().to_owned();
        let points =
            parsed(reviewer.accept(&Analyst::new(NODES, NetworkFiles::new()).unwrap().work(&job).unwrap()));
        let known = points.as_array().unwrap().iter().map(|point| point["black_chance"].is_number());
        assert_eq!(Vec::from_iter(known), [&[false; 10][..], &[true; 3]].concat());
    }
}
