//! The sum of the weights of the neighbour inputs, kept up to date as the board changes.

use yomisuji_board::{Color, Piece, Position, Square};

use crate::native::neighbour::{FILE_REACH, Neighbour, RANK_REACH, RANKS, slot};

/// The ranks that are within reach of a square.
const SPAN: usize = 2 * RANK_REACH + 1;
/// This many empty squares before and after the board let every square look at all its neighbours. Those beyond the
/// first or last rank are then squares of the next file, and have no weight.
const MARGIN: usize = FILE_REACH * RANKS + RANK_REACH;

/// What one piece's neighbour is worth to Black: by the files between them, by its rank counted from [`RANK_REACH`] above
/// the piece's, and by what it is.
type Surroundings = [[[i8; Piece::SLOTS]; SPAN]; FILE_REACH + 1];

/// The weights, by a piece's rank and the piece. They are bytes so that those in use stay in the cache.
pub(crate) struct NeighbourWeights(Vec<Surroundings>);

impl NeighbourWeights {
    /// Rounds a table with a weight for each input, and gives the worth of one step.
    pub(crate) fn new(table: &[f32]) -> (NeighbourWeights, f32) {
        let pieces =
            (0..RANKS).flat_map(|rank| (0..Piece::SLOTS).map(move |piece| Neighbour { rank, piece }));
        let mut worths = Vec::new();
        for one in pieces {
            for (files, step) in (0..=FILE_REACH).flat_map(|files| (0..SPAN).map(move |step| (files, step))) {
                let rank = (one.rank + step).checked_sub(RANK_REACH).filter(|&rank| rank < RANKS);
                worths.extend((0..Piece::SLOTS).map(|piece| match rank {
                    Some(rank) if one.piece != 0 && piece != 0 && (files, step) != (0, RANK_REACH) => {
                        let [black, white] = one.inputs(Neighbour { rank, piece }, files);
                        table[black] - table[white]
                    }
                    _ => 0.0,
                }));
            }
        }
        let step = worths.iter().fold(f32::EPSILON, |most, worth| most.max(worth.abs())) / f32::from(i8::MAX);
        let bytes = Vec::from_iter(worths.iter().map(|worth| (worth / step).round() as i8));
        (NeighbourWeights(bytemuck::cast_slice(&bytes).to_vec()), step)
    }
}

/// The board that was last evaluated, and its sum. A search's next position differs from that in a few squares,
/// whichever moves lie between, so there is nothing to push or pop.
#[derive(Clone)]
pub(crate) struct NeighbourSum {
    board: [Option<Piece>; MARGIN + Square::COUNT + MARGIN],
    for_black: i32,
}

impl NeighbourSum {
    pub(crate) const EMPTY: NeighbourSum = NeighbourSum { board: [None; _], for_black: 0 };

    /// The sum for the side to move, in steps.
    #[inline(always)]
    pub(crate) fn of(&mut self, position: &Position, weights: &NeighbourWeights) -> i32 {
        let board = self.board[MARGIN..].first_chunk().expect("the board lies between the margins");
        for square in position.differences(board) {
            self.put(square.index(), position.piece_at(square), weights);
        }
        if position.side_to_move() == Color::Black { self.for_black } else { -self.for_black }
    }

    /// Puts a piece, or nothing, in place of what is on a square.
    #[inline(always)]
    fn put(&mut self, square: usize, piece: Option<Piece>, weights: &NeighbourWeights) {
        let window = &mut self.board[square..=square + 2 * MARGIN];
        let on_rank = &weights.0[square % RANKS * Piece::SLOTS..][..Piece::SLOTS];
        let (old, new) = (&on_rank[slot(window[MARGIN])], &on_rank[slot(piece)]);
        let mut gain = 0;
        for file in 0..=2 * FILE_REACH {
            for step in 0..SPAN {
                let (files, other) = (file.abs_diff(FILE_REACH), slot(window[file * RANKS + step]));
                gain += i32::from(new[files][step][other]) - i32::from(old[files][step][other]);
            }
        }
        window[MARGIN] = piece;
        self.for_black += gain;
    }
}
