//! The position editor: an SFEN that may break the rules, and the changes that can be made to it.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;
use yomisuji_board::{Color, Piece, PieceKind, Place, Setup, Square};

use crate::json::{self, Result, text};

/// A place is a square such as `7f`, a side's hand by the name of that side, or `box`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    Transfer {
        side: Color,
        kind: String,
        from: String,
        to: String,
    },
    TurnOver(String),
    /// 残り全部
    LeftOverTo(Color),
    SideToMove(Color),
}

fn named<T: Display>(all: impl IntoIterator<Item = T>, name: &str) -> Result<T> {
    all.into_iter().find(|it| it.to_string() == name).ok_or_else(|| format!("nothing is called {name}"))
}

fn place(name: &str) -> Result<Place> {
    Ok(match name {
        "black" => Place::Hand(Color::Black),
        "white" => Place::Hand(Color::White),
        "box" => Place::PieceBox,
        _ => Place::Board(named(Square::all(), name)?),
    })
}

/// Makes a change, unless it is `null`. Gives the new SFEN, the pieces in the box, and the rule that is broken, if any.
#[wasm_bindgen]
pub fn edit(sfen: &str, change: &str) -> Result<String> {
    let mut setup = Setup::from_sfen(sfen).map_err(text)?;
    match json::read(change)? {
        Some(Change::Transfer { side, kind, from, to }) => {
            setup.transfer(Piece::new(side, named(PieceKind::ALL, &kind)?), place(&from)?, place(&to)?);
        }
        Some(Change::TurnOver(square)) => setup.turn_over(named(Square::all(), &square)?),
        Some(Change::LeftOverTo(side)) => setup.add_left_over_to_hand(side),
        Some(Change::SideToMove(side)) => setup.side_to_move = side,
        None => {}
    }
    let kinds = PieceKind::ALL.into_iter().filter(|kind| !kind.is_promoted());
    let spare = BTreeMap::from_iter(kinds.map(|kind| (kind.to_string(), setup.left_over(kind))));
    let (fault, is_composed) = (setup.position().err().map(text), setup.composed_position().is_ok());
    Ok(json!({ "sfen": setup.to_sfen(), "box": spare, "fault": fault, "is_composed": is_composed })
        .to_string())
}
