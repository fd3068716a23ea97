//! YaneuraOu's encodings of a position in 256 bits and of a move in 16, which books and training data share.

use crate::macros::each;
use crate::{Color, Move, Piece, PieceKind, Position, PositionError, Setup, Square};

const BITS: usize = 256;
const SQUARE_BITS: usize = 7;
const DROP: u16 = 1 << 14;
const PROMOTION: u16 = 1 << 15;

/// The prefix code of each kind, lowest bit first, and its length, in the order of the kinds' indices.
const CODES: [(PieceKind, u16, usize); 7] = [
    (PieceKind::Pawn, 0b0, 1),
    (PieceKind::Lance, 0b001, 3),
    (PieceKind::Knight, 0b101, 3),
    (PieceKind::Silver, 0b011, 3),
    (PieceKind::Bishop, 0b01111, 5),
    (PieceKind::Rook, 0b11111, 5),
    (PieceKind::Gold, 0b0111, 4),
];

/// The piece that each seven bits start with, and how many of them it takes. The code is complete, so all name one.
static PIECES: [(Piece, u8); 128] = {
    let mut table = [(Piece::new(Color::Black, PieceKind::Pawn), 0); 128];
    each!(number in 0..128 * CODES.len() => {
        let (bits, (kind, code, length)) = (number % 128, CODES[number / 128]);
        if bits % (1 << length) == code as usize {
            let (kind, before_owner) = match kind.promoted() {
                Some(promoted) if bits >> length & 1 == 1 => (promoted, length + 1),
                Some(_) => (kind, length + 1),
                None => (kind, length),
            };
            table[bits] = (Piece::new(Color::ALL[bits >> before_owner & 1], kind), before_owner as u8 + 1);
        }
    });
    table
};

/// A position in 32 bytes, as YaneuraOu's binary books and training data store it. It has no move number.
///
/// [`Position::to_packed`] makes one, and [`Position::from_packed`] checks one and reads it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackedSfen(pub [u8; 32]);

impl PackedSfen {
    /// Whose turn it is, without unpacking the rest.
    pub fn side_to_move(self) -> Color {
        Color::ALL[usize::from(self.0[0] & 1)]
    }
}

/// A stream of bits, each byte's lowest first. Past its end it reads zeros.
#[derive(Default)]
struct Bits {
    bytes: [u8; 32],
    cursor: usize,
}

impl Bits {
    /// Writes up to eight bits.
    fn write(&mut self, value: u16, length: usize) {
        let [low, high] = (value << (self.cursor % 8)).to_le_bytes();
        self.bytes[self.cursor / 8] |= low;
        if let Some(next) = self.bytes.get_mut(self.cursor / 8 + 1) {
            *next = high;
        }
        self.cursor += length;
    }

    /// Writes a piece other than a king: its kind, its promotion if it has one, and its owner.
    fn write_piece(&mut self, color: Color, kind: PieceKind) {
        let (_, code, length) = CODES[kind.unpromoted().index() - 1];
        let before_owner = length + usize::from(kind != PieceKind::Gold);
        let flags = u16::from(kind.is_promoted()) << length | (color as u16) << before_owner;
        self.write(code | flags, before_owner + 1);
    }

    /// The next bits, up to eight of them.
    fn peek(&self, length: usize) -> u16 {
        let byte = |index| self.bytes.get(self.cursor / 8 + index).copied().unwrap_or(0);
        u16::from_le_bytes([byte(0), byte(1)]) >> (self.cursor % 8) & ((1 << length) - 1)
    }

    fn read(&mut self, length: usize) -> usize {
        let value = self.peek(length);
        self.cursor += length;
        value.into()
    }

    fn read_piece(&mut self) -> Piece {
        let (piece, length) = PIECES[usize::from(self.peek(7))];
        self.cursor += usize::from(length);
        piece
    }
}

impl Position {
    /// The position as a [`PackedSfen`], or `None` if it lacks a king, which the format cannot express.
    pub fn to_packed(&self) -> Option<PackedSfen> {
        let mut bits = Bits::default();
        bits.write(self.side as u16, 1);
        for color in Color::ALL {
            bits.write(self.king(color)?.index() as u16, SQUARE_BITS);
        }
        let mut in_play = [0; PieceKind::SLOTS];
        for square in Square::all() {
            match self.piece_at(square) {
                None => bits.cursor += 1,
                Some(piece) if piece.kind() == PieceKind::King => {}
                Some(piece) => {
                    bits.write(1, 1);
                    bits.write_piece(piece.color(), piece.kind());
                    in_play[piece.kind().unpromoted().index()] += 1;
                }
            }
        }
        for color in Color::ALL {
            for kind in PieceKind::IN_HAND {
                let held = self.hand(color).count(kind);
                (0..held).for_each(|_| bits.write_piece(color, kind));
                in_play[kind.index()] += held;
            }
        }
        // A piece out of the game is written as a promoted piece in hand. A gold borrows White's silver.
        for kind in PieceKind::IN_HAND {
            for _ in in_play[kind.index()]..kind.in_set() {
                match kind.promoted() {
                    Some(promoted) => bits.write_piece(Color::Black, promoted),
                    None => bits.write_piece(Color::White, PieceKind::ProSilver),
                }
            }
        }
        Some(PackedSfen(bits.bytes))
    }

    /// Unpacks a position, and gives it a move number.
    ///
    /// # Errors
    /// If the bytes are not a packed position, or the position breaks a rule of the game.
    pub fn from_packed(packed: PackedSfen, move_number: u32) -> Result<Position, PositionError> {
        let (mut bits, mut setup) = (Bits { bytes: packed.0, cursor: 1 }, Setup::empty());
        setup.side_to_move = packed.side_to_move();
        setup.move_number = move_number;
        for color in Color::ALL {
            let square =
                Square::from_index(bits.read(SQUARE_BITS)).ok_or(PositionError::PackedKingOffBoard)?;
            if setup.place(square, Piece::new(color, PieceKind::King)).is_some() {
                return Err(PositionError::SquareTaken(square));
            }
        }
        for square in Square::all() {
            if setup.piece_at(square).is_none() && bits.read(1) == 1 {
                setup.place(square, bits.read_piece());
            }
        }
        while bits.cursor < BITS {
            let piece = bits.read_piece();
            if !piece.kind().is_promoted() {
                setup.add_to_hand(piece.color(), piece.kind(), 1);
            }
        }
        if bits.cursor > BITS { Err(PositionError::PackedTooLong) } else { setup.position() }
    }
}

impl Move {
    /// The move in the 16 bits that go with a [`PackedSfen`] (YaneuraOu's `Move16`). No move packs to 0.
    pub fn to_packed(self) -> u16 {
        // The format numbers the kinds of a drop as `PieceKind` does.
        let origin = self.dropped().map_or(self.origin_index(), PieceKind::index) as u16;
        let flags = if self.is_drop() { DROP } else { 0 } | if self.is_promotion() { PROMOTION } else { 0 };
        flags | origin << SQUARE_BITS | self.to().index() as u16
    }

    /// Unpacks a move. Other bits, such as 0 and the codes for resigning and declaring, give `None`.
    pub fn from_packed(bits: u16) -> Option<Move> {
        let origin = usize::from(bits >> SQUARE_BITS & 0x7F);
        let to = Square::from_index(usize::from(bits & 0x7F))?;
        if bits & DROP == 0 {
            let from = Square::from_index(origin).filter(|&from| from != to)?;
            return Some(Move::normal(from, to, bits & PROMOTION != 0));
        }
        let kind = PieceKind::IN_HAND.into_iter().find(|kind| kind.index() == origin)?;
        Move::drop(kind, to).filter(|_| bits & PROMOTION == 0)
    }
}
