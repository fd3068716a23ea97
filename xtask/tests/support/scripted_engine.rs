//! A USI engine for the tests of `match` and `tune`. It plays its first legal move, and misbehaves on
//! request.

use std::collections::HashMap;
use std::io;

use yomisuji_board::Position;

const GREETING: &str = "id name Scripted
option name Act type string default <empty>
option name Script type string default <empty>
option name Score type spin default 0 min -9999 max 9999
option name Tune_stamina type spin default 20 min 10 max 110
option name Tune_idle type spin default 3 min 0 max 6
usiok";

fn main() {
    let mut options: HashMap<String, String> = HashMap::new();
    let mut position = Position::startpos();
    // The answer that waits for `stop` or `ponderhit`.
    let mut held = None;
    for line in io::stdin().lines().map_while(Result::ok) {
        let option = |name: &str| options.get(name).map_or("", String::as_str);
        match (&line.split(' ').collect::<Vec<_>>()[..], option("Act")) {
            (["usi"], _) => println!("{GREETING}"),
            (["isready"], _) => println!("readyok"),
            (["setoption", _, name, _, value @ ..], _) => {
                drop(options.insert(name.to_string(), value.join(" ")))
            }
            (["position", ..], _) => {
                position = Position::from_usi(&line).expect("the referee sends legal games")
            }
            (["quit"], _) | (["go", ..], "crash") | (["gameover", ..], "crash_between_games") => return,
            (["go", ..], "hang") => {}
            (["go", "ponder", ..], _) | (["go", ..], "wait_for_stop") => {
                held = Some(answer(&position, option))
            }
            (["go", ..], _) => println!("{}", answer(&position, option)),
            (["stop" | "ponderhit"], _) => println!("{}", held.take().expect("a search is under way")),
            _ => {}
        }
    }
}

fn answer<'a>(position: &Position, option: impl Fn(&str) -> &'a str) -> String {
    let number = position.move_number();
    if option("Tune_stamina").parse().is_ok_and(|stamina: u32| number > stamina) {
        return "bestmove resign".to_owned();
    }
    if let Some(scripted) = option("Script").split_whitespace().cycle().nth(number as usize - 1) {
        return format!("info score cp 0 pv {scripted}\nbestmove {scripted}");
    }
    let (best, mut next) = (position.legal_moves()[0], position.clone());
    next.make(best);
    let info = format!("info depth 1 nodes 7 score cp {} pv {best}", option("Score").parse().unwrap_or(0));
    // Every other guess is wrong, so that ponders both hit and miss.
    let replies = next.legal_moves();
    let guess = if number % 4 < 2 { replies.first() } else { replies.last() };
    match (option("Act"), guess) {
        ("illegal_pv", _) => format!("{info} 1a1a\nbestmove {best}"),
        ("no_pv", _) => format!("bestmove {best}"),
        ("illegal_ponder_move", _) => format!("{info}\nbestmove {best} ponder 1a1a"),
        (_, Some(guess)) => format!("{info}\nbestmove {best} ponder {guess}"),
        (_, None) => format!("{info}\nbestmove {best}"),
    }
}
