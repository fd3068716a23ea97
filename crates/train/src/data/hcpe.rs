//! HuffmanCodedPosAndEval, the 38-byte records of Apery, cshogi and dlshogi.
//!
//! The position is laid out as a `PackedSfen` is, but has other codes, and the owner comes before the promotion.

use yomisuji_board::PieceKind::{Bishop, Gold, King, Knight, Lance, Pawn, Rook, Silver};
use yomisuji_board::{Color, Move, Piece, PieceKind, Position, Setup, Square};

use crate::data::import::Record;

pub(super) const RECORD_BYTES: usize = 38;
const BITS: usize = 256;
const BAD_CODES: &str = "the position's codes do not take 256 bits";

/// The prefix code of each kind on the board, in the order of the stream, after the bit that says that there is a piece.
const ON_BOARD: [(&str, PieceKind); 7] = [
    ("0", Pawn),
    ("100", Lance),
    ("110", Knight),
    ("101", Silver),
    ("1110", Gold),
    ("11110", Bishop),
    ("11111", Rook),
];
/// The codes of the pieces in hand, and of those that are out of the game.
const OFF_BOARD: [(&str, Option<PieceKind>); 12] = [
    ("00", Some(Pawn)),
    ("1000", Some(Lance)),
    ("1100", Some(Knight)),
    ("1010", Some(Silver)),
    ("1110", Some(Gold)),
    ("111110", Some(Bishop)),
    ("111111", Some(Rook)),
    ("01", None),
    ("1001", None),
    ("1101", None),
    ("1011", None),
    ("11110_", None),
];

pub(super) fn decode(bytes: &[u8]) -> Result<Record, String> {
    let (position, &[s0, s1, m0, m1, result, _]) = bytes.split_last_chunk().expect("a record is whole");
    let winner = match result {
        0 => None,
        1 => Some(Color::Black),
        2 => Some(Color::White),
        _ => return Err("the result is not 0, 1 or 2".into()),
    };
    let (score, mv) = (i16::from_le_bytes([s0, s1]), apery_move(u16::from_le_bytes([m0, m1])));
    Ok(Record { position: unpack(position)?, score, mv, winner })
}

fn unpack(bytes: &[u8]) -> Result<Position, String> {
    let (mut bits, mut setup) = (Bits { bytes, cursor: 0 }, Setup::empty());
    setup.side_to_move = Color::ALL[bits.number(1)?];
    for color in Color::ALL {
        let square = Square::from_index(bits.number(7)?).ok_or("a king is off the board")?;
        if setup.place(square, Piece::new(color, King)).is_some() {
            return Err("the kings share a square".into());
        }
    }
    for square in Square::all() {
        if setup.piece_at(square).is_none() && bits.number(1)? == 1 {
            let (kind, color) = (bits.code(&ON_BOARD)?, Color::ALL[bits.number(1)?]);
            let kind = match kind.promoted() {
                Some(promoted) if bits.number(1)? == 1 => promoted,
                _ => kind,
            };
            setup.place(square, Piece::new(color, kind));
        }
    }
    while bits.cursor < BITS {
        if let (Some(kind), color) = (bits.code(&OFF_BOARD)?, Color::ALL[bits.number(1)?]) {
            setup.add_to_hand(color, kind, 1);
        }
    }
    setup.position().map_err(|error| error.to_string())
}

/// Apery marks a drop by an origin beyond the board, and a promotion by bit 14. YaneuraOu uses bits 14 and 15.
fn apery_move(bits: u16) -> Option<Move> {
    let (to, from, promotes) = (bits & 0x7F, bits >> 7 & 0x7F, bits >> 14 & 1);
    let origin = if from > 80 { 1 << 7 | (from - 80) } else { from };
    Move::from_packed(promotes << 15 | origin << 7 | to)
}

/// A stream of bits, each byte's lowest first.
struct Bits<'a> {
    bytes: &'a [u8],
    cursor: usize,
}

impl Bits<'_> {
    fn peek(&self, ahead: usize) -> Option<u8> {
        let place = self.cursor + ahead;
        Some(self.bytes.get(place / 8)? >> (place % 8) & 1)
    }

    fn number(&mut self, length: usize) -> Result<usize, &'static str> {
        let number = (0..length).map(|at| Some(usize::from(self.peek(at)?) << at)).sum::<Option<usize>>();
        self.cursor += length;
        number.ok_or(BAD_CODES)
    }

    /// Reads one of some prefix codes, in which `_` is either bit.
    fn code<T: Copy>(&mut self, codes: &[(&str, T)]) -> Result<T, &'static str> {
        let fits =
            |(at, digit): (usize, u8)| self.peek(at).is_some_and(|bit| digit == b'_' || digit == b'0' + bit);
        let &(code, value) =
            codes.iter().find(|(code, _)| code.bytes().enumerate().all(fits)).ok_or(BAD_CODES)?;
        self.cursor += code.len();
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_read_as_cshogi_wrote_them() {
        for (packed, sfen, bits, mv) in [
            (
                "2381490986eb1565014b3cbee40200a0c417b84a0004c744113fc3f9912467bd",
                "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
                0x593C_u16,
                "6f7g+",
            ),
            (
                "582400000000000000000000000000000000104208638c514a29e79cf3f9fc7e",
                "4k4/9/9/9/9/9/9/9/4K4 b 2R2B4G4S4N4L18P 1",
                0x2AA8,
                "B*5e",
            ),
            (
                "59a449210c9742fc1c9b42585e85f0288457213c9b42582e85f8382685303c5e",
                "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
                0x0A15,
                "3c3d",
            ),
        ] {
            let position = (0..32).map(|at| u8::from_str_radix(&packed[2 * at..][..2], 16).unwrap());
            let bytes = Vec::from_iter(
                position.chain((-75_i16).to_le_bytes()).chain(bits.to_le_bytes()).chain([2, 0]),
            );
            let record = decode(&bytes).unwrap();
            assert_eq!(record.position.key(), Position::from_sfen(sfen).unwrap().key(), "{sfen}");
            assert_eq!((record.score, record.mv, record.winner), (-75, mv.parse().ok(), Some(Color::White)));
        }
    }
}
