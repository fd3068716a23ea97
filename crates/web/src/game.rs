//! A game as a link carries it, and what the rules say of it.

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_board::{Color, Handicap, Move, Position, PositionError};
use yomisuji_player::Settings;
use yomisuji_record::{Encoding, Fault, Format, NodeId, Notation, Reason, Record, RecordFile, Termination};

use crate::json::{self, Result, text};

/// A game against the engine is drawn after this many moves, as on floodgate.
const MOVE_LIMIT: u32 = 512;

/// One line of a record, with its players and its end.
#[derive(Serialize, Deserialize)]
pub struct Game {
    /// The starting position, unless it is that of an even game.
    sfen: Option<String>,
    moves: Vec<Move>,
    black: Option<String>,
    white: Option<String>,
    reason: Option<Reason>,
    winner: Option<Color>,
}

impl Game {
    pub fn of(record: &Record) -> Game {
        Game::along(record, &Vec::from_iter(record.main_line()))
    }

    /// One line of a record, given as its nodes.
    pub fn along(record: &Record, line: &[NodeId]) -> Game {
        let [black, white] = Color::ALL.map(|side| record.player(side).map(str::to_owned));
        let end = line.last().and_then(|&id| record[id].termination());
        Game {
            sfen: (Handicap::of(record.start()) != Some(Handicap::Even)).then(|| record.start().to_sfen()),
            moves: line.iter().filter_map(|&id| record[id].mv()).collect(),
            black,
            white,
            reason: end.map(Termination::reason).filter(|&reason| reason != Reason::Unknown),
            winner: end.and_then(Termination::winner),
        }
    }

    /// The last position, with the moves that led to it.
    pub fn position(&self) -> Result<Position> {
        if self.moves.len() > Position::MAX_MOVES {
            return Err(text(PositionError::TooManyMoves));
        }
        let start = self.sfen.as_deref().map(Position::from_composed_sfen);
        let mut position = start.unwrap_or_else(|| Ok(Position::startpos())).map_err(text)?;
        for (&mv, number) in self.moves.iter().zip(1..) {
            position
                .play(mv)
                .map_err(|cause| text(PositionError::IllegalMove { number, text: mv.to_string(), cause }))?;
        }
        Ok(position)
    }

    pub fn record(&self) -> Result<Record> {
        let mut record = Record::from_game(&self.position()?).map_err(text)?;
        for (side, name) in Color::ALL.into_iter().zip([&self.black, &self.white]) {
            name.iter().for_each(|name| record.set_player(side, name));
        }
        if let Some(reason) = self.reason.or(self.winner.map(|_| Reason::Unknown)) {
            let end = Termination::new(reason, self.winner);
            record.add_termination(record.node_at(self.moves.len()), end).map_err(text)?;
        }
        Ok(record)
    }
}

/// How a game against the engine is played, if it has come to `position`.
pub fn settings(position: &Position) -> Settings {
    let mut settings = Settings::default();
    settings.rules.max_moves = Some(position.initial().move_number().saturating_add(MOVE_LIMIT - 1));
    settings
}

/// A game's last position, and how it came about.
#[derive(Serialize)]
struct Situation {
    sfen: String,
    handicap: Option<&'static str>,
    notation: Vec<String>,
    legal: Vec<Move>,
    in_check: bool,
    can_declare: bool,
    /// How the rules have ended the game.
    reason: Option<Reason>,
    winner: Option<Color>,
}

/// The situation at the end of a game.
#[wasm_bindgen]
pub fn situation(game: &str) -> Result<String> {
    let game: Game = json::read(game)?;
    let position = game.position()?;
    let (start, rules) = (position.initial(), settings(&position).rules_for(&position));
    let end = position.outcome(rules).map(Termination::from);
    Ok(json::write(&Situation {
        sfen: position.to_sfen(),
        handicap: Handicap::of(&start).filter(|&handicap| handicap != Handicap::Even).map(Handicap::kif_name),
        notation: Notation::Japanese.each(&start, &game.moves),
        legal: position.legal_moves().to_vec(),
        in_check: position.in_check(),
        can_declare: position.can_declare(rules.entering_king),
        reason: end.as_ref().map(Termination::reason),
        winner: end.and_then(|end| end.winner()),
    }))
}

/// A game that has yet to begin, from the start that KIF calls by this name.
#[wasm_bindgen(js_name = newGame)]
pub fn new_game(handicap: &str) -> Result<String> {
    let named = Handicap::ALL.iter().find(|known| known.kif_name() == handicap);
    let start = named.ok_or_else(|| text(Fault::UnknownHandicap(handicap.to_owned())))?.position();
    Ok(json::write(&Game::of(&Record::new(&start))))
}

/// A game as the text of a KIF.
#[wasm_bindgen]
pub fn kif(game: &str) -> Result<String> {
    Ok(json::read::<Game>(game)?.record()?.write(Format::Kif))
}

/// A KIF's file.
#[wasm_bindgen(getter_with_clone)]
pub struct KifFile {
    /// `kif` for Shift_JIS, and `kifu` for UTF-8.
    #[wasm_bindgen(readonly)]
    pub extension: String,
    /// The file's contents.
    #[wasm_bindgen(readonly)]
    pub bytes: Vec<u8>,
}

/// The file that holds the text of a KIF.
#[wasm_bindgen(js_name = kifFile)]
pub fn kif_file(kif: &str) -> KifFile {
    let RecordFile { extension, bytes, .. } = RecordFile::new(kif, Format::Kif, Encoding::Customary);
    KifFile { extension: extension.to_owned(), bytes }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::json::parsed;

    #[test]
    fn every_ending_comes_back_from_its_kif() {
        let names = "resignation checkmate time_up disconnection illegal_move perpetual_check declaration try \
            forfeit repetition impasse move_limit draw no_mate sealed_move interruption";
        for name in names.split(' ') {
            let reason = Reason::deserialize(json!(name)).unwrap();
            let mut record: Record = "先手：甲\n▲７六歩".parse().unwrap();
            let end = Termination::in_position(reason, &record.last_position());
            record.add_termination(record.node_at(1), end).unwrap();
            let game = json::write(&Game::of(&record));
            assert!(game.contains(name), "{game}");
            assert_eq!(kif(&game).unwrap(), record.write(Format::Kif), "{reason:?}");
        }
    }

    #[test]
    fn a_handicap_has_its_name_and_white_starts() {
        let start = parsed(situation(&new_game("二枚落ち").unwrap()));
        assert_eq!(start["sfen"], "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1");
        assert_eq!(start["handicap"], "二枚落ち");
    }

    #[test]
    fn the_move_limit_counts_from_the_start_of_the_game() {
        let late = Position::from_sfen("4k4/9/9/9/9/9/9/9/4K4 b - 601").unwrap();
        assert_eq!(settings(&late).rules.max_moves, Some(1112));
    }

    #[test]
    fn a_bad_game_is_refused_with_its_cause() {
        let refusal = |game: serde_json::Value| situation(&game.to_string()).unwrap_err();
        let illegal = refusal(json!({ "moves": ["7g7f", "7g7f"] }));
        assert!(
            illegal.contains("move 2 (7g7f) is illegal") && illegal.contains("2手目の 7g7f は指せません")
        );
        assert!(
            refusal(json!({ "moves": vec!["7g7f"; Position::MAX_MOVES + 1] })).contains("more moves than")
        );
    }
}
