//! The method and the reports, through the public interface.

use serde_json::{Value as Json, json};
use yomisuji_board::Color;
use yomisuji_eval::Evaluation;
use yomisuji_mate::Solver;
use yomisuji_record::{Format, Record};
use yomisuji_review::{Analyst, Effort, Grade, Language, NoMoves, Review, Reviewer, Turn, Words};

/// Black's third move leaves a bishop to be taken.
const KIF: &str = "\
先手：甲
後手：乙
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:01/00:00:01)
   2 ３四歩(33)   ( 0:02/00:00:02)
   3 ５五角(88)   ( 0:03/00:00:04)
   4 同　角(22)   ( 0:04/00:00:06)
   5 投了   ( 0:09/00:00:13)
";
/// Both sides leave pieces hanging, over more than two stretches of the survey.
const WILD: &str = "startpos moves 7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d2c+ 2b8h+ \
    7i8h B*4e 2c2a 4e6g+ 6i7h 8f7f B*5e 6g5g 5e1a+ 7f7h+";

fn analyst() -> Analyst {
    Analyst::new(Evaluation::default(), Effort::Nodes(3000)).unwrap()
}

fn review(record: &str) -> Review {
    analyst().review(record.parse().unwrap()).unwrap()
}

fn json(review: &Review) -> Json {
    serde_json::from_str(&review.json()).unwrap()
}

fn kif(review: &Review) -> String {
    review.annotated(&Words::new(Language::English)).write(Format::Kif)
}

#[test]
fn the_order_of_the_jobs_and_their_analysts_change_nothing() {
    let mut analysts = [analyst(), analyst()];
    let shuffled = Reviewer::new(WILD.parse().unwrap()).unwrap().run(|jobs| {
        Ok::<_, ()>(jobs.iter().rev().enumerate().map(|(index, job)| analysts[index % 2].work(job)).collect())
    });
    assert_eq!(shuffled.unwrap().turns(), review(WILD).turns());
}

#[test]
fn advice_scores_no_worse_than_the_move_played_and_can_be_replayed() {
    let review = review(WILD);
    assert!(review.turns().iter().any(|turn| turn.grade().is_some()));
    for turn in review.turns() {
        let is_advice = turn.best().moves().first() != Some(&turn.played());
        assert!(!is_advice || !turn.after().value().beats(turn.best().value(), turn.side()), "{turn:?}");
        for (ply, line) in [(turn.ply() - 1, turn.best()), (turn.ply(), turn.after())] {
            let mut position = review.record().position(ply);
            assert!(
                line.ending().is_some() && line.moves().iter().all(|&mv| position.play(mv).is_ok()),
                "{turn:?}"
            );
        }
    }
}

#[test]
fn a_quicker_win_by_declaration_misses_no_mate() {
    // Black has a mate by checks, and is one piece short of a declaration.
    let review = review("sfen +P+P+P+P+P+P+P+P+P/K8/9/9/9/9/9/9/8k b 2R2BP 1 moves P*5c");
    let solution =
        Solver::new(1).unwrap().solve(review.record().start(), &Default::default(), &false.into(), |_| {});
    assert!(solution.mate().is_some_and(|mate| mate.moves().len() > 3));
    let turn = &review.turns()[0];
    assert_eq!(turn.after().value().win_for(Color::Black), Some(2));
    assert_eq!((turn.missed_mate(), turn.grade()), (None, None));
}

#[test]
fn a_mate_stays_proved_while_the_game_follows_it() {
    // The solver proves the mate in 15, which the search does not see from the defender's side.
    let start = "3g4l/4g3r/lknp2+Pp1/4R3p/l4psP1/pPP+b5/n2nPP2P/K8/2GS4+p b G2SPbnl4p 111";
    let record = format!("sfen {start} moves S*7d 8c8b S*8c 8b7a 7d7c").parse().unwrap();
    let review = Analyst::new(Default::default(), Effort::default()).unwrap().review(record).unwrap();
    let turns = &review.turns()[..3];
    let wins = Vec::from_iter(turns.iter().map(|turn| turn.best().value().win_for(Color::Black)));
    assert_eq!(wins, [Some(15), Some(14), Some(13)]);
    assert_eq!(turns[1].grade(), None);
}

#[test]
fn a_move_that_ignores_a_long_mate_was_not_forced() {
    // White threatens a mate in 15, which so short a search cannot see. Only a few moves stop it.
    let start = "ln6l/1ks1G4/1pp3g2/p2pp1p1p/1N3+r3/PPPBP1P+RP/1S1Pg4/2Ks5/L1s1N3L b BN3Pgp 107";
    let review = review(&format!("sfen {start} moves 2f2a"));
    let turn = &review.turns()[0];
    assert_eq!(turn.after().value().win_for(Color::White), Some(15));
    assert_eq!((turn.agrees(), turn.best().value().win_for(Color::White)), (false, None));
}

#[test]
fn finds_a_threat_of_mate_but_takes_no_check_for_one() {
    let threat = |mv| {
        json(&review(&format!("sfen 4k4/9/9/4P4/9/9/9/9/4K4 b G 1 moves {mv}")))["moves"][0]["threat"].take()
    };
    assert_eq!(threat("5d5c+")["notation"], json!(["▲５二金"]));
    assert_eq!([threat("5i5h"), threat("G*5b")], [Json::Null, Json::Null]);
}

#[test]
fn gives_each_side_its_figures_and_the_turning_point() {
    let review = review(KIF);
    let (black, blunder) = (review.totals(Color::Black), &review.turns()[2]);
    assert_eq!((black.count(Grade::Blunder), review.turning_point().map(Turn::ply)), (1, Some(3)));
    assert_eq!(black.mean_loss(), Some((review.turns()[0].loss() + blunder.loss()) / 2.0));
    assert!(!blunder.agrees() && review.turns()[3].agrees());
    assert_eq!(blunder.after().moves()[0], review.turns()[3].played(), "the refutation");
    let json = json(&review);
    assert_eq!([&json["winner"], &json["reason"]], ["white", "resignation"]);
    assert_eq!([&json["moves"][3]["time_ms"], &json["totals"]["white"]["time_ms"]], [4000, 6000]);
}

#[test]
fn a_set_position_keeps_its_numbers() {
    let review =
        review("sfen lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b - 7 moves 8h5e");
    let json = json(&review);
    assert_eq!([&json["moves"][0]["ply"], &json["moves"][0]["number"]], [1, 7]);
    assert!(review.summary(&Words::new(Language::English)).to_string().contains("  7. ▲５五角  blunder"));
    assert!(kif(&review).contains("   7 ５五角(88)"));
}

#[test]
fn a_handicap_game_is_told_in_its_own_words() {
    let review = review("PI82HI22KA\n-\n-7162GI\n+7776FU\n%TIME_UP\n");
    let text = review.summary(&Words::new(Language::Japanese)).to_string();
    assert!(
        text.starts_with("2手、二枚落ち、▲下手の勝ち（時間切れ）\n") && text.contains("△上手: "),
        "{text}"
    );
}

#[test]
fn every_report_says_that_variations_are_left_out() {
    let branches = "\n変化：3手\n   3 ２六歩(27)\n   4 ８四歩(83)+\n\n変化：4手\n   4 ４四歩(43)\n";
    let (plain, branched) = (review(KIF), review(&format!("{KIF}{branches}")));
    assert_eq!([&json(&plain)["skipped_variations"], &json(&branched)["skipped_variations"]], [0, 2]);
    let notes = [
        (Language::English, "Only the main line is reviewed (variations left out: 2)"),
        (Language::Japanese, "本譜のみ解析（変化2件は対象外）"),
    ];
    for (language, note) in notes {
        let words = Words::new(language);
        assert_eq!(
            [&plain, &branched].map(|review| review.variations_note(&words)),
            [None, Some(note.into())]
        );
        assert!(branched.summary(&words).to_string().contains(note));
        assert!(branched.annotated(&words).write(Format::Kif).contains(note));
    }
    assert_eq!(kif(&review(&kif(&branched))), kif(&branched), "a second review replaces the note");
}

#[test]
fn a_record_with_no_moves_is_an_error() {
    assert!(matches!(analyst().review(Record::default()), Err(NoMoves)));
}

#[test]
fn the_annotated_record_keeps_the_ending_and_spells_out_a_first_recapture() {
    let annotated = kif(&review(KIF));
    assert!(annotated.contains("( 0:09/00:00:13)"), "{annotated}");
    assert!(
        annotated.contains(" 読み筋 △同　角(22) ") && annotated.contains("\n**読み筋=△５五角(22)"),
        "{annotated}"
    );
    assert_eq!(kif(&review(&annotated)), annotated, "a second review replaces the first");
}

#[test]
fn other_engines_comments_are_kept() {
    let theirs = "**Engines 0 Other\n**解析 0 評価値 10 読み筋 ▲２六歩(27)\n*#詰み=先手勝ち:3手\n";
    let annotated = kif(&review(&kif(&review(&KIF.replace("   1 ", &format!("{theirs}   1 "))))));
    assert!(annotated.contains(&format!("{theirs}**Engines 1 Yomisuji ")), "{annotated}");
    assert_eq!(annotated.matches("**解析 1 ").count(), 5);
}

#[test]
fn every_language_has_every_message_with_the_same_arguments() {
    let arguments = |language| {
        let templates = Words::new(language).templates().into_iter();
        Vec::from_iter(templates.map(|(id, text)| {
            let mut names: Vec<_> =
                text.split('{').skip(1).map(|rest| rest.split('}').next().map(str::to_owned)).collect();
            names.sort();
            (id, names)
        }))
    };
    for &language in Language::ALL {
        assert_eq!(arguments(language), arguments(Language::English));
    }
    assert_eq!(
        ["ja_JP.UTF-8", "en-GB", "C"].map(Language::of_locale),
        [Some(Language::Japanese), Some(Language::English), None]
    );
}
