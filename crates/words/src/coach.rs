//! The coach's facts as sentences, and the names of strategies and castles. The messages are in `coach.ftl`.

use std::fmt::Display;

use yomisuji_board::{PieceKind, Position};
use yomisuji_coach::{Castle, Fact, Fork, Mate, Reason, Strategy, Tactic, Trade};
use yomisuji_record::Notation;

use crate::{Language, Words};

/// An exchange is spelled out to its end if that takes at most this many moves.
const SHORT_LINE: usize = 6;

impl Words {
    /// A reason as a sentence. `position` is the one before the move.
    pub fn reason(&self, reason: &Reason, position: &Position, notation: Notation) -> String {
        Sentence { words: self, reason, moves: notation.each(position, &reason.pv), notation }.text()
    }

    /// The name of a strategy, such as 四間飛車.
    pub fn strategy(&self, strategy: Strategy) -> String {
        self.get(&format!("strategy-{}", strategy.id()))
    }

    /// The name of a castle, such as 美濃囲い.
    pub fn castle(&self, castle: Castle) -> String {
        self.get(&format!("castle-{}", castle.id()))
    }

    /// A piece as a sentence names it: 飛車, and not 飛.
    fn piece(&self, kind: PieceKind) -> String {
        self.get(&format!("piece-{}", kind.to_string().to_lowercase().replace('+', "promoted-")))
    }

    /// Such as "a gold and 2 pawns". Pieces of one kind must be next to each other.
    fn pieces(&self, kinds: &[PieceKind]) -> String {
        let counted = |run: &[PieceKind]| {
            self.format("pieces", &[("count", &run.len()), ("piece", &self.piece(run[0]))])
        };
        Vec::from_iter(kinds.chunk_by(PieceKind::eq).map(counted)).join(&self.get("pieces-and"))
    }
}

struct Sentence<'a> {
    words: &'a Words,
    reason: &'a Reason,
    moves: Vec<String>,
    notation: Notation,
}

impl Sentence<'_> {
    fn text(&self) -> String {
        let (words, key) = (self.words, self.reason.key);
        let line = self.line(key + 1);
        let say = |id: &str, name, value: &dyn Display| self.say(id, &[("line", &line), (name, value)]);
        let plain = |id: &str| self.say(id, &[("line", &line)]);
        match &self.reason.fact {
            Fact::Mate(mate) => {
                let id = match mate {
                    Mate::ByChecks => "mate",
                    Mate::Threatened => "mate-threatened",
                    Mate::Forced => "mate-forced",
                };
                say(id, "plies", &(self.moves.len() - key))
            }
            Fact::WinByRule => plain("win-by-rule"),
            Fact::Material(trade) => self.trade("material", trade),
            Fact::WrongCapture(trade) => self.trade("wrong-capture", trade),
            Fact::AttackFails(trade) => self.trade("attack-fails", trade),
            Fact::Threat => plain("threat"),
            Fact::Castle(guard) => say("castle", "piece", &words.piece(*guard)),
            Fact::KingHunt => plain("hunt"),
            Fact::Promotion(piece) => say("promotion", "piece", &words.piece(*piece)),
            Fact::Drop(piece) => say("drop", "piece", &words.piece(*piece)),
            Fact::Tempo(piece) => say("tempo", "piece", &words.piece(*piece)),
            Fact::Swap(piece) => say("swap", "piece", &words.piece(*piece)),
            Fact::Rook => plain("rook"),
            Fact::Break(1 | 9) => plain("edge"),
            Fact::Break(file) => say("break", "file", file),
            Fact::Positional => plain("positional"),
            Fact::OnlyMove { is_sacrifice: true } => plain("only-sacrifice"),
            Fact::OnlyMove { is_sacrifice: false } => plain("only-defence"),
        }
    }

    /// The message `why-ID`, or `why-missed-ID` for what the better move would have done.
    fn say(&self, id: &str, args: &[(&str, &dyn Display)]) -> String {
        self.words.format(&format!("why-{}{id}", if self.reason.is_missed { "missed-" } else { "" }), args)
    }

    fn trade(&self, id: &str, trade: &Trade) -> String {
        // Pawns are left out beside a piece that alone outweighs all that is given for it.
        let value = |kinds: &[PieceKind]| kinds.iter().map(|kind| kind.unpromoted().value()).sum::<i32>();
        let mut named = trade.taken.clone();
        if trade.taken[0] != PieceKind::Pawn && value(&named[..1]) > value(&trade.given) {
            named.retain(|&kind| kind != PieceKind::Pawn);
        }
        if trade.tactic == Tactic::Hanging && trade.given.is_empty() {
            named.truncate(1);
        }
        let (taken, given) = (self.words.pieces(&named), self.words.pieces(&trade.given));
        let result = match trade.tactic {
            _ if !trade.given.is_empty() => "traded",
            Tactic::Hanging => "free",
            _ => "taken",
        };
        let result = self.say(result, &[("taken", &taken), ("given", &given)]);
        self.say(id, &[("how", &self.how(trade)), ("result", &result)])
    }

    /// The moves that win a piece, and the name of what they do.
    fn how(&self, trade: &Trade) -> String {
        let (victim, mut end) = (trade.taken[0], self.reason.key + 1);
        let id = match trade.tactic {
            Tactic::Exchange | Tactic::Capture if end > SHORT_LINE => {
                end = self.start() + 1;
                "start"
            }
            Tactic::Hanging | Tactic::Exchange | Tactic::Capture => "moves",
            Tactic::Fork(Fork::KingAndRook) => "king-and-rook",
            Tactic::Fork(Fork::Silver) => "silver-fork",
            Tactic::Fork(Fork::Knight) => "knight-fork",
            Tactic::Fork(Fork::Of(PieceKind::King, _)) => "checking-fork",
            Tactic::Fork(Fork::Of(first, second)) if first == second => "fork-alike",
            Tactic::Fork(Fork::Of(..)) => "fork",
            Tactic::Pin(_) => "pin",
            Tactic::Skewer(_) => "skewer",
            Tactic::Trap => "trap",
            Tactic::Check => "check",
        };
        let (first, second) = match trade.tactic {
            Tactic::Fork(Fork::Of(first, second)) => (first, second),
            Tactic::Pin(behind) => (victim, behind),
            Tactic::Skewer(front) => (front, victim),
            _ => (victim, victim),
        };
        let line = self.line(end);
        let [first, second] = [first, second].map(|kind| self.words.piece(kind));
        self.words.format(&format!("how-{id}"), &[("line", &line), ("first", &first), ("second", &second)])
    }

    /// The index of the first move that is told. The reader has just seen the move played.
    fn start(&self) -> usize {
        usize::from(!self.reason.is_missed)
    }

    /// The moves that are told, up to index `end`.
    fn line(&self, end: usize) -> String {
        let is_joined = self.words.language() == Language::Japanese && self.notation != Notation::Usi;
        let moves = self.moves.get(self.start()..end).unwrap_or_default();
        moves.join(if is_joined { "" } else { " " })
    }
}
