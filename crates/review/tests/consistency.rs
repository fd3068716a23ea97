//! The graph, the losses, the agreement and the best lines never contradict each other.

use serde_json::Value as Json;
use yomisuji_board::Color;
use yomisuji_record::Format;
use yomisuji_review::{Analyst, Effort, Grade, Language, Review, Words};

/// A game at level 8, with mistakes, falls that no search foresaw, missed mates and a mate.
const GAME: &str = "startpos moves \
    7g7f 3c3d 6g6f 3a4b 2h7h 4b3c 8h7g 8c8d 7i6h 7a6b 5i4h 4a3b 4h3h 6a5b 3h2h 5a4a 3i3h 5c5d 6i5h 4c4d \
    1g1f 5b4c 5g5f 2b3a 6h6g 7c7d 1f1e 3a4b 6f6e 4a3a 5f5e 3a2b 6g6f 5d5e 5h6g 8d8e 7h5h 8e8f 8g8f 4b8f \
    P*8c 8f7g+ 8i7g 8b8c 5h5e B*8i 6g5g P*5d P*8d 8c8d B*9e 8d8h+ 5e5d 4c5d 9e6b+ P*5f 5g5h R*6i P*5c \
    8h7i 5c5b+ 6i4i+ 3h4i 7i4i S*4a 3b3a R*3h 4i3h 2h3h R*8h R*6h 8i7h+ 6b6c 7h6h 6c5d 6h5h 3h2h 5h4i \
    2h1g G*2e 5d3b 2b1b G*2b 3a2b 3b2a 2b2a N*2d 3c2d P*5h 4i3i 1g1h 8h5h+";

fn review(nodes: u64) -> Review {
    Analyst::new(Default::default(), Effort::Nodes(nodes)).unwrap().review(GAME.parse().unwrap()).unwrap()
}

fn assert_turns_agree(review: &Review) {
    for (turn, next) in review.turns().iter().zip(&review.turns()[1..]) {
        assert_eq!(turn.after(), next.best(), "the position after ply {} has one line", turn.ply());
    }
    for turn in review.turns() {
        let [before, after] = [turn.best(), turn.after()].map(|line| line.value().chance(turn.side()));
        assert!((before - after - turn.loss()).abs() < 1e-9, "the graph falls by the loss: {turn:?}");
        assert_eq!(turn.agrees(), turn.best().moves().first() == Some(&turn.played()), "{turn:?}");
        assert!(!turn.agrees() || (turn.loss() == 0.0 && turn.missed_mate().is_none()), "{turn:?}");
        let losses = match turn.grade() {
            Some(Grade::Inaccuracy) => 5.0..10.0,
            Some(Grade::Mistake) => 10.0..20.0,
            Some(_) => 20.0..100.1,
            None => 0.0..100.1,
        };
        assert!(losses.contains(&turn.loss()), "{turn:?}");
    }
}

/// Each figure is rounded to a tenth.
fn assert_json_agrees(review: &Review) {
    let json: Json = serde_json::from_str(&review.json()).unwrap();
    let (moves, number) = (json["moves"].as_array().unwrap(), |value: &Json| value.as_f64().unwrap());
    let mut before = &json["start"]["best"];
    for turn in moves {
        let rise = number(&turn["after"]["black_chance"]) - number(&before["black_chance"]);
        let fall = if turn["side"] == "black" { -rise } else { rise };
        assert!((fall - number(&turn["loss"])).abs() < 0.16, "{turn}");
        assert_eq!(turn["agrees"], turn["best"]["pv"][0] == turn["move"], "{turn}");
        before = &turn["after"];
    }
    for side in ["black", "white"] {
        let losses = Vec::from_iter(
            moves.iter().filter(|turn| turn["side"] == side).map(|turn| number(&turn["loss"])),
        );
        let mean = losses.iter().sum::<f64>() / losses.len() as f64;
        assert!((mean - number(&json["totals"][side]["mean_loss"])).abs() < 0.11, "{side}");
    }
}

/// A GUI draws its graph from the scores of the annotated record.
fn assert_kif_agrees(review: &Review) {
    let kif = review.annotated(&Words::new(Language::English)).write(Format::Kif);
    let scores =
        kif.split(" 評価値 ").skip(1).map(|rest| rest.split(' ').next().unwrap().parse::<f64>().unwrap());
    let chances = Vec::from_iter(scores.map(|cp| 100.0 / (1.0 + (-cp / 600.0).exp())));
    assert_eq!(chances.len(), review.turns().len() + 1);
    for (turn, pair) in review.turns().iter().zip(chances.windows(2)) {
        let fall = if turn.side() == Color::Black { pair[0] - pair[1] } else { pair[1] - pair[0] };
        assert!((fall - turn.loss()).abs() < 1e-6, "{turn:?}");
    }
}

/// So small an effort changes its mind often, which is what could make the figures differ.
#[test]
fn every_report_tells_one_story() {
    let reviews = [300, 2000].map(review);
    for review in &reviews {
        assert_turns_agree(review);
        assert_json_agrees(review);
        assert_kif_agrees(review);
    }
    let mut turns = reviews.iter().flat_map(Review::turns);
    assert!(turns.clone().any(|turn| turn.grade().is_some()));
    assert!(turns.any(|turn| turn.grade().is_none() && turn.loss() > 5.0), "an unconfirmed loss counts");
}
