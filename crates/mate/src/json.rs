//! The JSON form of a report. The manual's page on mate problems lists its fields.

use serde::{Serialize, Serializer};
use yomisuji_board::{Color, Move, PieceKind, Position};
use yomisuji_record::Notation;

use crate::{Answer, Attempt, Audit, ComposedMate, Flaw, FlawKind, Mate, Refutation, Report, Variation};

impl Report {
    /// The value of the JSON field `format`.
    pub const FORMAT: &str = "yomisuji-mate";
    /// The value of the JSON field `version`.
    pub const VERSION: u32 = 1;
}

#[derive(Serialize)]
struct Solved {
    format: &'static str,
    version: u32,
    sfen: String,
    side_to_move: Color,
    attacker: Color,
    answer: &'static str,
    reason: Option<&'static str>,
    plies: Option<usize>,
    shortest: Option<bool>,
    #[serde(flatten)]
    moves: Moves,
    composed: Option<Composed>,
    variations: Vec<Branch>,
    escape: Option<Moves>,
    refutations: Vec<Moves>,
    given: Option<Given>,
    #[serde(rename = "try")]
    attempt: Option<Tried>,
    check: Option<Checked>,
    nodes: u64,
    time_ms: u64,
}

#[derive(Serialize)]
struct Moves {
    pv: Vec<Move>,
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
struct Branch {
    ply: usize,
    #[serde(flatten)]
    line: Composed,
}

#[derive(Serialize)]
struct Futile {
    ply: usize,
    moves: Vec<Move>,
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
    mv: Option<Move>,
    square: Option<String>,
    line: Option<Composed>,
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (position, solution) = (self.problem().position(), self.solution());
        let (answer, reason) = match *solution.answer() {
            Answer::Mate(_) => ("mate", None),
            Answer::NoMate => ("no_mate", None),
            Answer::Unknown(reason) => ("unknown", Some(reason.name())),
        };
        let main_line = self.composed().map(ComposedMate::moves).unwrap_or_default();
        let branch = |variation: &Variation| Branch {
            ply: variation.ply(),
            line: composed(&after(position, &main_line[..variation.ply()]), variation.line()),
        };
        let solved = Solved {
            format: Report::FORMAT,
            version: Report::VERSION,
            sfen: position.to_sfen(),
            side_to_move: position.side_to_move(),
            attacker: solution.attacker(),
            answer,
            reason,
            plies: solution.mate().map(|mate| mate.moves().len()),
            shortest: solution.mate().map(Mate::is_shortest),
            moves: moves(position, solution.mate().map(Mate::moves).unwrap_or_default()),
            composed: self.composed().map(|line| composed(position, line)),
            variations: self.variations().iter().map(branch).collect(),
            escape: solution.escape().map(|mv| moves(position, &[mv])),
            refutations: refutations(position, self.refutations()),
            given: self.authors_solution().map(|(comparison, result)| Given {
                comparison: comparison.name(),
                tried: attempt(position, self.problem().solution(), result),
            }),
            attempt: self.attempt().map(|result| attempt(position, self.tried(), result)),
            check: self.audit().map(|audit| checked(position, audit)),
            nodes: solution.nodes(),
            time_ms: solution.elapsed().as_millis() as u64,
        };
        solved.serialize(serializer)
    }
}

/// The position that legal moves lead to.
fn after(position: &Position, moves: &[Move]) -> Position {
    let mut position = position.clone();
    moves.iter().for_each(|&mv| _ = position.make(mv));
    position
}

fn moves(position: &Position, moves: &[Move]) -> Moves {
    Moves { pv: moves.to_vec(), notation: Notation::Japanese.each(position, moves) }
}

fn composed(position: &Position, line: &ComposedMate) -> Composed {
    let futile = |group: &[(usize, Move)]| Futile {
        ply: group[0].0,
        moves: group.iter().map(|&(_, mv)| mv).collect(),
    };
    Composed {
        plies: line.moves().len(),
        shortest: line.is_shortest(),
        moves: moves(position, line.moves()),
        leftover: (PieceKind::IN_HAND.into_iter().rev())
            .flat_map(|kind| vec![kind.to_string(); line.leftover().count(kind).into()])
            .collect(),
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
        Attempt::Illegal { ply } => plain("illegal", Some(ply)),
        Attempt::Unknown(_) => plain("unknown", None),
    }
}

fn checked(position: &Position, audit: &Audit) -> Checked {
    let found = |flaw: &Flaw| Found {
        kind: flaw.kind().name(),
        minor: flaw.kind().is_minor(),
        proved: flaw.is_proved(),
        ply: flaw.branch().map(|(ply, _)| ply),
        mv: flaw.branch().map(|(_, mv)| mv),
        square: if let FlawKind::Removable(square) = flaw.kind() { Some(square.to_string()) } else { None },
        line: (flaw.branch().zip(flaw.line()))
            .map(|((ply, _), line)| composed(&after(position, &audit.solution()[..ply]), line)),
    };
    Checked {
        sound: audit.is_sound(),
        moves: moves(position, audit.solution()),
        findings: audit.flaws().iter().map(found).collect(),
    }
}
