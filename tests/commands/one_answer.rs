//! The library, the command, USI and the review give one answer. `crates/web/tests/one-answer.test.js` holds the
//! WebAssembly module to the same positions.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use yomisuji::eval::Evaluation;
use yomisuji::review::{Analyst, Effort};
use yomisuji::usi::protocol::{Reply, Score};
use yomisuji::{Analyser, Color, Ending, Handle, Line, Position, Request, Value};

use crate::{client, command};

#[derive(Deserialize)]
struct Case {
    about: String,
    sfen: String,
    moves: String,
    nodes: u64,
    winner: Option<Color>,
    plies: Option<u32>,
}

impl Case {
    fn all() -> Vec<Case> {
        serde_json::from_str(include_str!("../support/positions.json")).unwrap()
    }

    fn text(&self) -> String {
        format!("sfen {} moves {}", self.sfen, self.moves)
    }

    fn by_library(&self) -> Line {
        let (position, request) =
            (Position::from_usi(&self.text()).unwrap(), Request::default().nodes(self.nodes));
        Analyser::default().analyse(&position, &request, &Handle::new(), |_| {}).line().clone()
    }

    fn by_command(&self) -> Json {
        let args = ["analyze", &self.text(), "--nodes", &self.nodes.to_string(), "--hash=16", "--json"];
        command::run(Path::new("."), &args, "").json()["lines"][0].take()
    }

    fn by_usi(&self) -> String {
        let go =
            format!("setoption name USI_Hash value 16\nposition {}\ngo nodes {}", self.text(), self.nodes);
        client::Client::new().ask(go, "bestmove").lines().nth_back(1).unwrap().to_owned()
    }
}

#[test]
fn the_library_the_command_and_usi_give_the_same_score_and_line() {
    for case in Case::all() {
        let (line, about) = (case.by_library(), &case.about);
        match (line.value(), case.winner) {
            (Value::Win { winner, plies }, expected) => {
                assert_eq!((Some(winner), plies), (expected, case.plies.unwrap_or(plies)), "{about}");
            }
            (_, expected) => assert_eq!(expected, None, "{about}"),
        }

        let mut printed = case.by_command();
        assert_eq!(Line::deserialize(&printed).unwrap(), line, "{about}");
        printed.as_object_mut().unwrap().remove("notation");
        assert_eq!(printed, json!(line), "{about}");

        let Ok(Reply::Info(info)) = case.by_usi().parse() else { panic!("{about}") };
        let score = match line.mate_plies() {
            Some(plies) => Score::Mate(Some(plies.unsigned_abs())),
            None => Score::Centipawns(line.centipawns().unwrap()),
        };
        assert_eq!(
            (info.score, info.bound, &info.pv[..]),
            (Some(score), line.bound(), line.moves()),
            "{about}"
        );
    }
}

#[test]
fn a_review_counts_a_handicaps_pieces_for_a_declaration() {
    let case = Case::all().into_iter().find(|case| case.about.contains("handicap")).unwrap();
    let mut analyst = Analyst::new(Evaluation::default(), Effort::Nodes(200)).unwrap();
    let review = analyst.review(case.text().parse().unwrap()).unwrap();
    let end = review.turns().last().unwrap().after();
    assert_eq!((end.ending(), end.value()), (Some(Ending::Declaration), case.by_library().value()));
}
