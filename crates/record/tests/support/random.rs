//! Random records, with branches, endings and awkward text.

use std::time::Duration;

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use yomisuji_board::{Color, Position};
use yomisuji_record::{NodeId, Reason, Record, Termination};

const STARTS: [&str; 7] = [
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "2sgkgsn1/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "1nsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w 3p 1",
    "7pk/7p1/9/9/4+S4/9/9/9/7p1 b 2R2B2G3S15p 1",
    "4k4/9/2+p+p+p4/9/9/9/2+P+P+P+P3/9/4K4 w 2R2G2S2b2g2s 124",
];
const DECISIVE: [Reason; 10] = [
    Reason::Resignation,
    Reason::Checkmate,
    Reason::TimeUp,
    Reason::Disconnection,
    Reason::IllegalMove,
    Reason::PerpetualCheck,
    Reason::Declaration,
    Reason::Try,
    Reason::Forfeit,
    Reason::Unknown,
];
const UNDECIDED: [Reason; 7] = [
    Reason::Repetition,
    Reason::Impasse,
    Reason::MoveLimit,
    Reason::Draw,
    Reason::NoMate,
    Reason::SealedMove,
    Reason::Interruption,
];
/// Text that a careless writer would let out of its comment or header.
pub const TEXTS: [&str; 12] = [
    "好手",
    "▲７六歩",
    "変化：3手",
    "まで3手で先手の勝ち",
    "*解析 0",
    "a,b:c",
    "\"}]\\n",
    "/",
    "+7776FU",
    "summary:toryo:a win:b lose",
    "先手の持駒：金",
    "𠮷田",
];

pub fn random_record(rng: &mut StdRng) -> Record {
    let mut record = Record::new(&Position::from_composed_sfen(STARTS.choose(rng).unwrap()).unwrap());
    for key in ["先手", "後手", "棋戦", "備考", "作者"] {
        record.set_header(key, TEXTS.choose(rng).unwrap());
    }
    let mut from = record.root();
    for _ in 0..rng.random_range(1..8) {
        grow(&mut record, from, rng);
        let inner: Vec<NodeId> = record.nodes().filter(|&id| record.children(id).count() > 0).collect();
        from = *inner.choose(rng).unwrap();
    }
    for id in record.nodes().collect::<Vec<_>>() {
        if id != record.root() && rng.random_bool(0.8) {
            record[id].set_time(Some(Duration::from_secs(rng.random_range(0..9000))));
        }
        if rng.random_bool(0.1) {
            record[id].add_comment(&TEXTS.sample(rng, 2).copied().collect::<Vec<_>>().join("\n"));
        }
        if rng.random_bool(0.02) {
            record[id].add_bookmark(TEXTS.choose(rng).unwrap());
        }
    }
    record
}

fn grow(record: &mut Record, from: NodeId, rng: &mut StdRng) {
    let (mut position, mut moves) = (record.position_at(from), Vec::new());
    for _ in 0..rng.random_range(usize::from(from == record.root())..60) {
        let Some(&mv) = position.legal_moves().choose(rng) else { break };
        position.make(mv);
        moves.push(mv);
    }
    let last = record.add_line(from, &moves).unwrap();
    let termination = match rng.random_range(0..3) {
        0 => Termination::new(*DECISIVE.choose(rng).unwrap(), Color::ALL.choose(rng).copied()),
        1 => Termination::new(*UNDECIDED.choose(rng).unwrap(), None),
        _ => return,
    };
    record.add_termination(last, termination).unwrap();
}
