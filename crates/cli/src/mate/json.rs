//! The result of `mate` as JSON.

use serde::Serialize;
use yomisuji_board::{Move, Position};
use yomisuji_mate::{
    Answer, Attempt, Audit, ComposedMate, Flaw, FlawKind, Mate, Problem, Refutation, Report,
};
use yomisuji_record::Notation;

use super::words::{self, after};
use crate::value::color_name;

const FORMAT: &str = "yomisuji-mate";
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Solved<'a> {
    format: &'static str,
    version: u32,
    name: Option<&'a str>,
    sfen: String,
    side_to_move: &'static str,
    attacker: &'static str,
    answer: &'static str,
    reason: Option<&'static str>,
    plies: Option<usize>,
    shortest: Option<bool>,
    #[serde(flatten)]
    moves: Moves,
    composed: Option<Composed>,
    escape: Option<Moves>,
    refutations: Vec<Moves>,
    given: Option<Given>,
    #[serde(rename = "try")]
    attempt: Option<Tried>,
    check: Option<Checked>,
    nodes: u64,
    time_ms: u128,
}

#[derive(Serialize)]
struct Moves {
    pv: Vec<String>,
    notation: Vec<String>,
}

#[derive(Serialize)]
struct Composed {
    plies: usize,
    shortest: bool,
    #[serde(flatten)]
    moves: Moves,
    leftover: Vec<String>,
    futile: Vec<Futile>,
}

#[derive(Serialize)]
struct Futile {
    ply: usize,
    moves: Vec<String>,
}

#[derive(Serialize)]
struct Given {
    comparison: &'static str,
    #[serde(flatten)]
    tried: Tried,
}

#[derive(Serialize)]
struct Tried {
    #[serde(flatten)]
    moves: Moves,
    result: &'static str,
    ply: Option<usize>,
    defence: Option<Moves>,
    refutations: Vec<Moves>,
    rest: Option<Composed>,
}

#[derive(Serialize)]
struct Checked {
    sound: Option<bool>,
    #[serde(flatten)]
    moves: Moves,
    findings: Vec<Found>,
}

#[derive(Serialize)]
struct Found {
    kind: &'static str,
    minor: bool,
    proved: bool,
    ply: Option<usize>,
    #[serde(rename = "move")]
    mv: Option<String>,
    square: Option<String>,
    line: Option<Composed>,
}

pub fn result(name: Option<&str>, problem: &Problem, tried: &[Move], report: &Report) -> String {
    let (position, solution) = (problem.position(), report.solution());
    let (answer, reason) = match *solution.answer() {
        Answer::Mate(_) => ("mate", None),
        Answer::NoMate => ("no_mate", None),
        Answer::Unknown(reason) => ("unknown", Some(words::reason(reason))),
    };
    let solved = Solved {
        format: FORMAT,
        version: VERSION,
        name,
        sfen: position.to_sfen(),
        side_to_move: color_name(position.side_to_move()),
        attacker: color_name(problem.attacker()),
        answer,
        reason,
        plies: solution.mate().map(|mate| mate.moves().len()),
        shortest: solution.mate().map(Mate::is_shortest),
        moves: moves(position, solution.mate().map(Mate::moves).unwrap_or_default()),
        composed: report.composed().map(|line| composed(position, line)),
        escape: solution.escape().map(|mv| moves(position, &[mv])),
        refutations: refutations(position, report.refutations()),
        given: report.authors_solution().map(|(comparison, result)| Given {
            comparison: words::comparison(comparison),
            tried: attempt(position, problem.solution(), result),
        }),
        attempt: report.attempt().map(|result| attempt(position, tried, result)),
        check: report.audit().map(|audit| checked(position, audit)),
        nodes: solution.nodes(),
        time_ms: solution.elapsed().as_millis(),
    };
    serde_json::to_string(&solved).expect("every key is a string")
}

/// What stands in a collection's results for a problem that could not be read.
pub fn error(name: Option<&str>, error: &anyhow::Error) -> String {
    let error = format!("{error:#}");
    serde_json::json!({ "format": FORMAT, "version": VERSION, "name": name, "answer": "error", "error": error }).to_string()
}

fn moves(position: &Position, moves: &[Move]) -> Moves {
    Moves {
        pv: moves.iter().map(Move::to_string).collect(),
        notation: Notation::Japanese.each(position, moves),
    }
}

fn composed(position: &Position, line: &ComposedMate) -> Composed {
    let futile = |group: &[(usize, Move)]| Futile {
        ply: group[0].0,
        moves: group.iter().map(|(_, mv)| mv.to_string()).collect(),
    };
    Composed {
        plies: line.moves().len(),
        shortest: line.is_shortest(),
        moves: moves(position, line.moves()),
        leftover: words::pieces(line.leftover()).map(|kind| kind.to_string()).collect(),
        futile: line.futile().chunk_by(|a, b| a.0 == b.0).map(futile).collect(),
    }
}

fn refutations(position: &Position, refutations: &[Refutation]) -> Vec<Moves> {
    refutations
        .iter()
        .map(|refutation| moves(position, &[refutation.check(), refutation.defence()]))
        .collect()
}

fn attempt(position: &Position, line: &[Move], attempt: &Attempt) -> Tried {
    let plain = |result, ply| Tried {
        moves: moves(position, line),
        result,
        ply,
        defence: None,
        refutations: Vec::new(),
        rest: None,
    };
    match *attempt {
        Attempt::Mates(ref rest) => {
            Tried { rest: Some(composed(&after(position, line), rest)), ..plain("mate", None) }
        }
        Attempt::Escapes { ply, defence, ref further, .. } => {
            let before = after(position, &line[..ply]);
            let refutations = refutations(&after(&before, &[defence]), further);
            Tried { defence: Some(moves(&before, &[defence])), refutations, ..plain("no_mate", Some(ply)) }
        }
        Attempt::NoCheck { ply } => plain("no_check", Some(ply)),
        _ => plain("unknown", None),
    }
}

fn checked(position: &Position, audit: &Audit) -> Checked {
    let found = |finding: &Flaw| Found {
        kind: words::flaw(finding.kind()).json,
        minor: finding.kind().is_minor(),
        proved: finding.is_proved(),
        ply: finding.branch().map(|(ply, _)| ply),
        mv: finding.branch().map(|(_, mv)| mv.to_string()),
        square: if let FlawKind::Removable(square) = finding.kind() {
            Some(square.to_string())
        } else {
            None
        },
        line: (finding.branch().zip(finding.line()))
            .map(|((ply, _), line)| composed(&after(position, &audit.solution()[..ply]), line)),
    };
    Checked {
        sound: audit.is_sound(),
        moves: moves(position, audit.solution()),
        findings: audit.flaws().iter().map(found).collect(),
    }
}
