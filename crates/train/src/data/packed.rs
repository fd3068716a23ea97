//! YaneuraOu's encodings of a position in 256 bits and of a move in 16.

use yomisuji_board::{Color, Hand, Move, Piece, PieceKind, Position, Square};

pub(crate) type PackedPosition = [u8; 32];

const BITS: usize = 256;
const SQUARE_BITS: usize = 7;
const DROP: u16 = 1 << 14;
const PROMOTION: u16 = 1 << 15;

/// The prefix code of each kind, lowest bit first, and its length.
const CODES: [(PieceKind, u32, usize); 7] = [
    (PieceKind::Pawn, 0b0, 1),
    (PieceKind::Lance, 0b001, 3),
    (PieceKind::Knight, 0b101, 3),
    (PieceKind::Silver, 0b011, 3),
    (PieceKind::Gold, 0b0111, 4),
    (PieceKind::Bishop, 0b01111, 5),
    (PieceKind::Rook, 0b11111, 5),
];

#[derive(Default)]
struct Bits {
    bytes: PackedPosition,
    cursor: usize,
}

impl Bits {
    fn write(&mut self, value: u32, length: usize) {
        for bit in 0..length {
            self.bytes[self.cursor / 8] |= ((value >> bit & 1) as u8) << (self.cursor % 8);
            self.cursor += 1;
        }
    }

    fn write_piece(&mut self, color: Color, kind: PieceKind) {
        let &(_, code, length) =
            CODES.iter().find(|code| code.0 == kind.unpromoted()).expect("kings are written apart");
        self.write(code, length);
        if kind != PieceKind::Gold {
            self.write(kind.is_promoted().into(), 1);
        }
        self.write(color.index() as u32, 1);
    }

    fn read(&mut self, length: usize) -> Result<u32, String> {
        let mut value = 0;
        for bit in 0..length {
            let byte = self.bytes.get(self.cursor / 8).ok_or("the position runs past its 256 bits")?;
            value |= u32::from(byte >> (self.cursor % 8) & 1) << bit;
            self.cursor += 1;
        }
        Ok(value)
    }

    fn read_color(&mut self) -> Result<Color, String> {
        Ok(Color::ALL[self.read(1)? as usize])
    }

    fn read_piece(&mut self) -> Result<Piece, String> {
        let (mut code, mut length) = (0, 0);
        // The code is complete, so five bits always name a kind.
        let kind = loop {
            code |= self.read(1)? << length;
            length += 1;
            if let Some(&(kind, ..)) = CODES.iter().find(|entry| (entry.1, entry.2) == (code, length)) {
                break kind;
            }
        };
        let kind = match kind.promoted() {
            Some(promoted) if self.read(1)? == 1 => promoted,
            _ => kind,
        };
        Ok(Piece::new(self.read_color()?, kind))
    }
}

/// Packs a position, unless it lacks a king.
pub(crate) fn pack(position: &Position) -> Option<PackedPosition> {
    let mut bits = Bits::default();
    bits.write(position.side_to_move().index() as u32, 1);
    for color in Color::ALL {
        bits.write(position.king(color)?.index() as u32, SQUARE_BITS);
    }
    for square in Square::all() {
        match position.piece_at(square) {
            None => bits.write(0, 1),
            Some(piece) if piece.kind() == PieceKind::King => {}
            Some(piece) => {
                bits.write(1, 1);
                bits.write_piece(piece.color(), piece.kind());
            }
        }
    }
    for color in Color::ALL {
        for kind in PieceKind::IN_HAND {
            (0..position.hand(color).count(kind)).for_each(|_| bits.write_piece(color, kind));
        }
    }
    // A piece out of the game is written as a promoted piece in hand. A gold borrows White's silver.
    for kind in PieceKind::IN_HAND {
        let in_play = position.placements().filter(|at| at.piece().kind().unpromoted() == kind).count();
        for _ in in_play..kind.in_set().into() {
            match kind.promoted() {
                Some(promoted) => bits.write_piece(Color::Black, promoted),
                None => bits.write_piece(Color::White, PieceKind::ProSilver),
            }
        }
    }
    Some(bits.bytes)
}

pub(crate) fn side_to_move(bytes: PackedPosition) -> Color {
    Color::ALL[usize::from(bytes[0] & 1)]
}

pub(crate) fn unpack(bytes: PackedPosition, move_number: u16) -> Result<Position, String> {
    let mut bits = Bits { bytes, cursor: 0 };
    let side = bits.read_color()?;
    let mut pieces = Vec::with_capacity(40);
    for color in Color::ALL {
        let square = Square::from_index(bits.read(SQUARE_BITS)? as usize).ok_or("a king is off the board")?;
        pieces.push((square, Piece::new(color, PieceKind::King)));
    }
    let kings = [pieces[0].0, pieces[1].0];
    for square in Square::all().filter(|square| !kings.contains(square)) {
        if bits.read(1)? == 1 {
            pieces.push((square, bits.read_piece()?));
        }
    }
    let mut hands = [Hand::EMPTY; 2];
    while bits.cursor < BITS {
        let piece = bits.read_piece()?;
        let (hand, kind) = (&mut hands[piece.color().index()], piece.kind());
        if !kind.is_promoted() {
            if hand.count(kind) == kind.in_set() {
                return Err(format!("a hand holds more than a set has of the {kind}"));
            }
            *hand = hand.with(kind, hand.count(kind) + 1);
        }
    }
    Position::new(pieces, hands, side, move_number.into()).map_err(|error| error.to_string())
}

/// No move is 0.
pub(crate) fn pack_move(mv: Option<Move>) -> u16 {
    let Some(mv) = mv else { return 0 };
    // The format numbers the kinds of a drop as `PieceKind` does.
    let origin = mv.dropped().map_or(mv.origin_index(), PieceKind::index) as u16;
    let flags = if mv.is_drop() { DROP } else { 0 } | if mv.is_promotion() { PROMOTION } else { 0 };
    flags | origin << SQUARE_BITS | mv.to().index() as u16
}

/// `None` for all that is not a move, such as the codes of resigning and declaring.
pub(crate) fn unpack_move(bits: u16) -> Option<Move> {
    let (origin, to) =
        (usize::from(bits >> SQUARE_BITS & 0x7F), Square::from_index(usize::from(bits & 0x7F))?);
    if bits & DROP == 0 {
        let from = Square::from_index(origin).filter(|&from| from != to)?;
        return Some(Move::normal(from, to, bits & PROMOTION != 0));
    }
    let kind = PieceKind::IN_HAND.into_iter().find(|kind| kind.index() == origin)?;
    Move::drop(kind, to).filter(|_| bits & PROMOTION == 0)
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn positions_pack_as_other_programs_pack_them() {
        for (sfen, hex) in [
            (
                "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
                "58a451220ceb67227e9653221caf447824c22b119e53221ceb6f223e9651220c",
            ),
            (
                "lnsgkgsnl/7b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
                "59a451220ceb67227e9653221caf447824c22b119e53221cab447c2ca344187e",
            ),
            (
                "4k4/9/9/9/9/9/9/9/4K4 b 2R2B4G4S4N4L18P 1",
                "582400000000000000000000000000000000104208a59432c618e79cf3787c3e",
            ),
            (
                "4k4/9/9/9/9/9/9/9/4K4 b - 1",
                "58240000000000000000008024499224499294524aadb5b6d65a7beffd7afd7e",
            ),
        ] {
            let packed = pack(&Position::from_sfen(sfen).unwrap()).unwrap();
            assert_eq!(packed.map(|byte| format!("{byte:02x}")).concat(), hex);
            assert_eq!(unpack(packed, 1).unwrap().to_sfen(), sfen);
        }
    }

    #[test]
    fn moves_pack_as_other_programs_pack_them() {
        for (text, bits) in [("7g7f", 0x1E3B), ("8h2b+", 0xA30A), ("P*5e", 0x40A8), ("G*5e", 0x43A8)] {
            assert_eq!(pack_move(text.parse().ok()), bits);
            assert_eq!(unpack_move(bits).unwrap().to_string(), text);
        }
        assert_eq!([0, 129, 258, 387].map(unpack_move), [None; 4]);
    }

    #[test]
    fn a_flipped_bit_gives_an_error_or_another_position() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut position = Position::startpos();
        while position.move_number() < 300 && !position.is_checkmate() {
            let mut packed = pack(&position).unwrap();
            assert_eq!(unpack(packed, 1).unwrap().key(), position.key());
            packed[rng.random_range(0..32)] ^= 1 << rng.random_range(0..8);
            assert!(!unpack(packed, 1).is_ok_and(|other| other.key() == position.key()));
            let moves = position.legal_moves();
            position.make(moves[rng.random_range(0..moves.len())]);
        }
    }
}
