//! A reviewed game for the terminal: each side's worst moves and missed mates.

use console::{StyledObject, style};
use yomisuji_board::Color;

use super::game::{Game, Grade, Turn};
use crate::notation::{Notation, mark};
use crate::terminal::{counted, plain};
use crate::variation::Variation;

/// A line that does not end the game is cut to this many moves. Its later ones are the least sure.
const SHOWN_MOVES: usize = 9;

pub fn text(game: &Game, notation: Notation, worst: usize) -> String {
    let mut lines = vec![heading(game)];
    if let Some(foul) = game.record.foul() {
        let number = game.turns.len() + 1;
        lines.push(format!(
            "Move {number} ({}, line {}) is illegal: the review ends before it.",
            foul.text, foul.line
        ));
    }
    for side in Color::ALL {
        lines.extend([String::new(), totals(game, side)]);
        lines.extend(worst_moves(game, side).into_iter().take(worst).map(|turn| fault(game, turn, notation)));
        lines.extend(game.turns_of(side).filter_map(|turn| missed_mate(game, turn, notation)));
    }
    lines.join("\n") + "\n"
}

fn heading(game: &Game) -> String {
    let ending = game.record.kif().ending().map(|ending| format!(", {}", plain(ending))).unwrap_or_default();
    format!("{}: {}{ending}", style(plain(&game.name)).bold(), counted(game.turns.len(), "move", "moves"))
}

fn totals(game: &Game, side: Color) -> String {
    let name = game.record.player(side).map(|name| format!(" ({})", plain(name))).unwrap_or_default();
    let count = |grade| game.turns_of(side).filter(|turn| turn.grade() == Some(grade)).count();
    format!(
        "{}: {}, {}, {}, {}",
        style(format!("{}{side}{name}", mark(side))).bold(),
        counted(count(Grade::Blunder), "blunder", "blunders"),
        counted(count(Grade::Mistake), "mistake", "mistakes"),
        counted(count(Grade::Inaccuracy), "inaccuracy", "inaccuracies"),
        counted(
            game.turns_of(side).filter(|turn| turn.missed_mate.is_some()).count(),
            "missed mate",
            "missed mates"
        ),
    )
}

fn worst_moves(game: &Game, side: Color) -> Vec<&Turn> {
    let mut turns: Vec<&Turn> = game.turns_of(side).filter(|turn| turn.grade().is_some()).collect();
    turns.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
    turns
}

fn fault(game: &Game, turn: &Turn, notation: Notation) -> String {
    let [best, played] = [&turn.best, &turn.after].map(|line| line.value.chance(turn.side));
    format!(
        "{}  {}: winning chance {best:.0}% → {played:.0}%\n       better: {}",
        played_move(game, turn, notation),
        turn.grade().map(coloured).unwrap_or(style("")),
        moves(game, turn, &turn.best, notation),
    )
}

fn missed_mate(game: &Game, turn: &Turn, notation: Notation) -> Option<String> {
    let mate = turn.missed_mate.as_ref()?;
    let verdict = style(format!("missed mate in {}", mate.moves.len())).magenta();
    Some(format!("{}  {verdict}: {}", played_move(game, turn, notation), moves(game, turn, mate, notation)))
}

fn played_move(game: &Game, turn: &Turn, notation: Notation) -> String {
    format!("{:>5}. {}", turn.ply, notation.one(&game.before(turn), turn.played))
}

fn moves(game: &Game, turn: &Turn, line: &Variation, notation: Notation) -> String {
    let position = game.before(turn);
    match line.moves.split_at_checked(SHOWN_MOVES) {
        Some((shown, [_, ..])) if line.value.win_for(turn.side).is_none() => {
            notation.line(&position, shown) + " …"
        }
        // The only best line with no move is a declaration.
        _ if line.moves.is_empty() => "declare a win".to_owned(),
        _ => notation.line(&position, &line.moves),
    }
}

fn coloured(grade: Grade) -> StyledObject<&'static str> {
    let name = style(grade.name());
    match grade {
        Grade::Blunder => name.red(),
        Grade::Mistake => name.yellow(),
        Grade::Inaccuracy => name.cyan(),
    }
}
