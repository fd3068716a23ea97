//! The JSON form of a report. The manual's page on mate problems lists its fields.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use yomisuji_board::{Move, PieceKind, Position};
use yomisuji_record::Notation;

use crate::{Answer, Attempt, Audit, ComposedMate, Flaw, FlawKind, Mate, Refutation, Report, Variation};

impl Report {
    /// The value of the JSON field `format`.
    pub const FORMAT: &str = "yomisuji-mate";
    /// The value of the JSON field `version`.
    pub const VERSION: u32 = 1;
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (position, solution) = (self.problem().position(), self.solution());
        let (answer, reason) = match solution.answer() {
            Answer::Mate(_) => ("mate", None),
            Answer::NoMate => ("no_mate", None),
            Answer::Unknown(reason) => ("unknown", Some(reason.to_string())),
        };
        let main_line = self.composed().map(ComposedMate::moves).unwrap_or_default();
        let variation = |Variation { ply, line }: &Variation| {
            merged(composed(&position.after(&main_line[..*ply]), line), json!({ "ply": ply }))
        };
        let given = self.authors_solution().map(|(comparison, result)| {
            let tried = attempt(position, self.problem().solution(), result);
            merged(tried, json!({ "comparison": comparison.to_string() }))
        });
        let fields = json!({
            "format": Report::FORMAT,
            "version": Report::VERSION,
            "sfen": position.to_sfen(),
            "side_to_move": position.side_to_move(),
            "attacker": solution.attacker(),
            "answer": answer,
            "reason": reason,
            "plies": solution.mate().map(|mate| mate.moves().len()),
            "shortest": solution.mate().map(Mate::is_shortest),
            "composed": self.composed().map(|line| composed(position, line)),
            "variations": Value::from_iter(self.variations().iter().map(variation)),
            "escape": solution.escape().map(|mv| moves(position, &[mv])),
            "refutations": refutations(position, self.refutations()),
            "given": given,
            "try": self.attempt().map(|result| attempt(position, self.tried(), result)),
            "check": self.audit().map(|audit| check(position, audit)),
            "nodes": solution.nodes(),
            "time_ms": solution.elapsed().as_millis() as u64,
        });
        merged(fields, moves(position, solution.mate().map(Mate::moves).unwrap_or_default()))
            .serialize(serializer)
    }
}

/// One object with the fields of two. Where both have a field, the second's is taken.
fn merged(first: Value, second: Value) -> Value {
    let (Value::Object(first), Value::Object(second)) = (first, second) else {
        unreachable!("both are objects")
    };
    first.into_iter().chain(second).collect()
}

fn moves(position: &Position, moves: &[Move]) -> Value {
    json!({ "pv": moves, "notation": Notation::Japanese.each(position, moves) })
}

fn composed(position: &Position, line: &ComposedMate) -> Value {
    let kinds = PieceKind::IN_HAND.into_iter().rev();
    let leftover = kinds.flat_map(|kind| vec![kind.to_string(); line.leftover().count(kind).into()]);
    let futile = line.futile().chunk_by(|a, b| a.0 == b.0).map(|group| {
        let moves = Vec::from_iter(group.iter().map(|(_, mv)| mv));
        json!({ "ply": group[0].0, "moves": moves })
    });
    let fields = json!({
        "plies": line.moves().len(),
        "shortest": line.is_shortest(),
        "leftover": Value::from_iter(leftover),
        "futile": Value::from_iter(futile),
    });
    merged(fields, moves(position, line.moves()))
}

fn refutations(position: &Position, refutations: &[Refutation]) -> Value {
    refutations.iter().map(|&Refutation { check, defence }| moves(position, &[check, defence])).collect()
}

fn attempt(position: &Position, line: &[Move], attempt: &Attempt) -> Value {
    let fields = match attempt {
        Attempt::Mates(rest) => json!({ "result": "mate", "rest": composed(&position.after(line), rest) }),
        Attempt::Escapes { ply, defence, further } => {
            let before = position.after(&line[..*ply]);
            let (further, defence) =
                (refutations(&before.after(&[*defence]), further), moves(&before, &[*defence]));
            json!({ "result": "no_mate", "ply": ply, "defence": defence, "refutations": further })
        }
        Attempt::NoCheck { ply } => json!({ "result": "no_check", "ply": ply }),
        Attempt::Illegal { ply } => json!({ "result": "illegal", "ply": ply }),
        Attempt::Unknown(_) => json!({ "result": "unknown" }),
    };
    let defaults = json!({ "ply": null, "defence": null, "refutations": [], "rest": null });
    merged(merged(defaults, fields), moves(position, line))
}

fn check(position: &Position, audit: &Audit) -> Value {
    let finding = |flaw: &Flaw| {
        let (ply, mv) = flaw.branch.unzip();
        let before = position.after(&audit.solution[..ply.unwrap_or(0)]);
        json!({
            "kind": flaw.kind.to_string(),
            "minor": flaw.kind.is_minor(),
            "proved": flaw.proved,
            "ply": ply,
            "move": mv,
            "square": if let FlawKind::Removable(square) = flaw.kind { Some(square.to_string()) } else { None },
            "line": flaw.line.as_ref().map(|line| composed(&before, line)),
        })
    };
    let findings = Value::from_iter(audit.flaws.iter().map(finding));
    merged(json!({ "sound": audit.is_sound(), "findings": findings }), moves(position, &audit.solution))
}
