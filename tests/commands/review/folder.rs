//! A player's games: `review FOLDER`, the index and the deck.

use std::fs;

use serde_json::{Value, json};

use crate::Folder;

/// A game that 甲 loses by leaving a bishop to be taken, on a day of January.
fn game(day: usize) -> String {
    let rank = 3 - day % 2;
    format!(
        "開始日時：2026/01/{day:02}\n先手：甲 {rank}級\n後手：相手{day}\n▲７六歩 △３四歩 ▲５五角 △同角\nまで4手で後手の勝ち\n"
    )
}

fn folder(days: usize) -> Folder {
    let folder = Folder::with([("notes.md", "")]);
    fs::create_dir_all(folder.path().join("games/old")).unwrap();
    (1..=days).for_each(|day| folder.write(&format!("games/{day}.ki2"), game(day)));
    folder
}

fn index(folder: &Folder, path: &str) -> Value {
    let page = folder.utf8(path);
    let (_, rest) = page.split_once(r#"<script id="games" type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn pages(index: &Value) -> Vec<&str> {
    index["games"].as_array().unwrap().iter().map(|game| game["page"].as_str().unwrap()).collect()
}

/// The files whose games a run searched.
fn searched(folder: &Folder) -> Vec<String> {
    let run = folder.review("games --json");
    let file =
        |line| serde_json::from_str::<Value>(line).unwrap()["file"].as_str().unwrap().replace('\\', "/");
    run.text().lines().map(file).collect()
}

#[test]
fn a_later_batch_adds_to_the_index() {
    let folder = folder(3);
    folder.review("games/1.ki2 games/3.ki2 -o out").text();
    folder.review("games/2.ki2 -o out").text();
    assert!(folder.utf8("out/2.review.html").contains(r#"href="./index.html""#));
    assert_eq!(pages(&index(&folder, "out/index.html")), ["1.review.html", "2.review.html", "3.review.html"]);
}

#[test]
fn only_new_games_are_searched_and_an_interrupted_run_is_resumed() {
    let folder = folder(2);
    assert_eq!(searched(&folder), ["games/1.ki2", "games/2.ki2"]);
    assert_eq!(searched(&folder), [""; 0]);

    // A run that was interrupted has written pages, and no index.
    fs::remove_file(folder.path().join("games/review/index.html")).unwrap();
    folder.write("games/old/3.TXT", game(3));
    folder.write("games/copy.csa", folder.run("convert games/1.ki2 --to csa").text());
    folder.write("games/position.sfen", crate::MATE_IN_ONE);
    folder.write("games/memo.txt", "来週は四間飛車を指す");
    assert_eq!(searched(&folder), ["games/old/3.TXT"]);

    fs::remove_file(folder.path().join("games/2.ki2")).unwrap();
    assert_eq!(searched(&folder), [""; 0]);
    assert_eq!(pages(&index(&folder, "games/review/index.html")).len(), 3, "a game outlives its record");
}

#[test]
fn a_folder_with_no_record_is_refused_and_left_alone() {
    let folder = folder(0);
    folder.review("games").failed_with("games holds no game record");
    assert!(!folder.path().join("games/review").exists());
}

#[test]
fn the_index_tells_a_players_habits_or_that_the_games_are_too_few() {
    let folder = folder(2);
    let run = folder.review("games");
    assert!(
        run.text().contains("甲, in 2 games\n  Commonest mistakes: The games are too few"),
        "{}",
        run.text()
    );

    (3..=5).for_each(|day| folder.write(&format!("games/{day}.ki2"), game(day)));
    let run = folder.review("games --lang ja");
    assert!(run.text().contains("多いミス: 「駒をタダで取られる"), "{}", run.text());
    let player = &index(&folder, "games/review/index.html")["players"][0];
    let habit =
        |title| player["habits"].as_array().unwrap().iter().find(|habit| habit["title"] == title).unwrap();
    let repeated = &habit("habit-repeated")["bars"][0];
    assert_eq!([&repeated["label"]["text"], &repeated["figure"]["text"]], ["▲５五角", "5 times"]);
    assert_eq!(habit("habit-sides")["bars"][0]["figure"]["text_ja"], "0勝5敗");
    assert!(habit("habit-phases")["answer"]["text"].as_str().unwrap().starts_with("The moves are too few"));
    assert_eq!(habit("habit-paces")["answer"]["text"], "The records give no times.");
}

#[test]
fn the_deck_holds_a_missed_mate_in_shogihomes_form() {
    let folder = folder(0);
    folder.write("games/mate.usi", "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G 41 moves 5i5h 5a4a");
    folder.review("games --deck").text();
    let deck: Value = serde_json::from_slice(&folder.read("games/review/deck.json")).unwrap();
    let problem = &deck["problems"][0];
    assert_eq!([&deck["format"], &problem["sfen"]], ["shogihome-next-move", "4k4/9/4P4/9/9/9/9/9/4K4 b G 1"]);
    assert_eq!(
        problem["candidates"][0],
        json!({ "usi": "G*5b", "mate": 1, "accepted": true, "pv": ["G*5b"] })
    );
    assert_eq!([&problem["actualMove"]["usi"], &problem["source"]["ply"]], [&json!("5i5h"), &json!(41)]);
}

/// Each stored file holds the data of the page that a version wrote for the first game.
#[test]
fn the_pages_of_earlier_releases_stay_in_the_index() {
    for stored in [include_str!("pages-1.html"), include_str!("pages-2.html")] {
        let folder = folder(2);
        fs::create_dir(folder.path().join("games/review")).unwrap();
        folder.write("games/review/first.review.html", stored);
        assert_eq!(searched(&folder), ["games/2.ki2"]);
        assert_eq!(pages(&index(&folder, "games/review/index.html")), ["first.review.html", "2.review.html"]);
    }
}
