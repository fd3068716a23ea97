//! The objects of JKF. `remarks`, `moveNumber`, `summary`, `foul` and `bookmarks` are additions, which other
//! readers pass over.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The letters of `relative` for each `Side` and each `Motion`, and for a drop.
pub(super) const SIDES: [char; 3] = ['L', 'R', 'C'];
pub(super) const MOTIONS: [char; 3] = ['U', 'M', 'D'];
pub(super) const DROP: char = 'H';

/// One game. `E` is an [`Entry`], or an entry's unparsed text.
#[derive(Serialize, Deserialize)]
pub(super) struct Game<E> {
    #[serde(default)]
    pub(super) header: Header,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) remarks: Vec<String>,
    pub(super) initial: Option<Initial>,
    pub(super) moves: Vec<E>,
}

/// An object whose keys keep their order.
#[derive(Default)]
pub(super) struct Header(pub(super) Vec<(String, String)>);

#[derive(Serialize, Deserialize)]
pub(super) struct Initial {
    pub(super) preset: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) data: Option<State>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    pub(super) color: u8,
    /// The squares, indexed by file and then by rank.
    pub(super) board: Box<[[Cell; 9]; 9]>,
    pub(super) hands: [BTreeMap<String, u32>; 2],
    #[serde(rename = "moveNumber", skip_serializing_if = "Option::is_none")]
    pub(super) move_number: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Cell {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) color: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) kind: Option<String>,
}

/// A move or an ending. `E` is another entry, or its text.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Entry<E> {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub(super) mv: Option<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) special: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) summary: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) foul: Option<Foul>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) time: Option<Times>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) comments: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) bookmarks: Vec<String>,
    /// The lines that stand in place of this entry.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) forks: Vec<Vec<E>>,
}

/// The illegal move of an `ILLEGAL_MOVE`. As an entry of its own it would pass the turn, and other readers would
/// take the wrong side for the loser.
#[derive(Serialize, Deserialize)]
pub(super) struct Foul {
    #[serde(rename = "move")]
    pub(super) mv: Move,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) time: Option<Times>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Move {
    pub(super) color: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) from: Option<Place>,
    pub(super) to: Option<Place>,
    pub(super) piece: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) same: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) promote: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) capture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) relative: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Place {
    pub(super) x: u8,
    pub(super) y: u8,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Times {
    pub(super) now: Option<Clock>,
    pub(super) total: Option<Clock>,
}

/// Programs have written fractions, negative numbers, strings and `null` here.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Clock {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) h: Option<serde_json::Value>,
    pub(super) m: serde_json::Value,
    pub(super) s: serde_json::Value,
}

impl<E> Default for Entry<E> {
    fn default() -> Entry<E> {
        let (comments, bookmarks, forks) = (Vec::new(), Vec::new(), Vec::new());
        Entry { mv: None, special: None, summary: None, foul: None, time: None, comments, bookmarks, forks }
    }
}

impl Serialize for Header {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for Header {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Header, D::Error> {
        deserializer.deserialize_map(Header::default())
    }
}

impl<'de> Visitor<'de> for Header {
    type Value = Header;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of headers")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Header, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, serde_json::Value>()? {
            if !value.is_null() {
                self.0.push((key, value.as_str().map_or_else(|| value.to_string(), str::to_owned)));
            }
        }
        Ok(self)
    }
}
