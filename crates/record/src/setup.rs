//! A starting position, as a reader puts it together.

use yomisuji_board::{Color, Piece, PieceKind, Position, PositionError, Square};

use crate::error::{Error, ErrorKind, Result};

#[derive(Clone)]
pub(crate) struct Setup {
    squares: [Option<Piece>; Square::COUNT],
    hands: [[u32; PieceKind::SLOTS]; 2],
    /// The side that holds every piece that is nowhere else.
    pub(crate) holds_the_rest: Option<Color>,
}

impl Setup {
    pub(crate) fn empty() -> Setup {
        Setup { squares: [None; _], hands: [[0; _]; 2], holds_the_rest: None }
    }

    /// The board and the hands of a position.
    pub(crate) fn of(position: &Position) -> Setup {
        let mut setup = Setup::empty();
        setup.fill_board_from(position);
        for (color, kind) in
            Color::ALL.into_iter().flat_map(|color| PieceKind::IN_HAND.map(|kind| (color, kind)))
        {
            setup.give(color, kind, position.hand(color).count(kind).into());
        }
        setup
    }

    pub(crate) fn fill_board_from(&mut self, position: &Position) {
        Square::all().for_each(|square| *self.square(square) = position.piece_at(square));
    }

    pub(crate) fn square(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.squares[square.index()]
    }

    pub(crate) fn has_king(&self, color: Color) -> bool {
        self.squares.contains(&Some(Piece::new(color, PieceKind::King)))
    }

    /// Puts pieces in a hand, or returns `None` for a kind that no hand can hold.
    pub(crate) fn give(&mut self, color: Color, kind: PieceKind, count: u32) -> Option<()> {
        let held = &mut self.hands[color.index()][kind.index()];
        PieceKind::IN_HAND.contains(&kind).then(|| *held = held.saturating_add(count))
    }

    /// The position. It may be a composer's, with two pawns on a file or a piece that cannot move.
    pub(crate) fn position(&self, turn: Color, move_number: u32) -> Result<Position> {
        let position = self.hands_sfen().and_then(|hands| {
            let turn = ['b', 'w'][turn.index()];
            Position::from_composed_sfen(&format!("{} {turn} {hands} {move_number}", self.board_sfen()))
        });
        position.map_err(|cause| Error::new(ErrorKind::Position, cause))
    }

    fn board_sfen(&self) -> String {
        let rank = |rank| {
            let row = [9, 8, 7, 6, 5, 4, 3, 2, 1].map(|file| self.squares[Square::new(file, rank)?.index()]);
            let runs = row.chunk_by(|a, b| a.is_none() && b.is_none());
            runs.map(|run| run[0].map_or_else(|| run.len().to_string(), |piece| piece.to_string())).collect()
        };
        (1..=9).map(rank).collect::<Vec<String>>().join("/")
    }

    fn hands_sfen(&self) -> std::result::Result<String, PositionError> {
        let mut sfen = String::new();
        for color in Color::ALL {
            for kind in PieceKind::IN_HAND.into_iter().rev() {
                let rest = self.unplaced(kind).ok_or(PositionError::TooManyPieces(kind))?;
                let rest = if self.holds_the_rest == Some(color) { rest } else { 0 };
                match self.hands[color.index()][kind.index()] + rest {
                    0 => {}
                    1 => sfen += &Piece::new(color, kind).to_string(),
                    count => sfen += &format!("{count}{}", Piece::new(color, kind)),
                }
            }
        }
        Ok(if sfen.is_empty() { "-".to_owned() } else { sfen })
    }

    /// How many of a set's pieces of this kind are nowhere, or `None` if more are placed than it has.
    fn unplaced(&self, kind: PieceKind) -> Option<u32> {
        let on_board =
            self.squares.iter().flatten().filter(|piece| piece.kind().unpromoted() == kind).count();
        let placed = [on_board as u32, self.hands[0][kind.index()], self.hands[1][kind.index()]];
        placed.into_iter().try_fold(kind.in_set().into(), u32::checked_sub)
    }
}
