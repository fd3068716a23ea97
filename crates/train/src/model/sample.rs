//! A position as the network sees it.

use yomisuji_board::{Color, Placement, Position, Square};
use yomisuji_eval::native::{self, MAX_ATTACKS, Mailbox};

/// The king's squares on files 1 to 5. Every factor treats the other files as their mirror image.
pub(crate) const KING_SQUARES: usize = 45;
/// The pieces of a full set.
pub(crate) const PIECES: usize = 40;

/// A position from one side's perspective, mirrored if need be so that its king is on files 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Perspective {
    pub king: u8,
    /// The inputs, padded with 0, which stands for a piece out of the game.
    pub inputs: [u16; PIECES],
}

/// The attack inputs that are on. A mirror does not change them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attacks {
    inputs: [u16; MAX_ATTACKS],
    count: u16,
}

impl Attacks {
    #[inline]
    fn of(position: &Position) -> Attacks {
        let mut attacks = Attacks { inputs: [0; _], count: 0 };
        native::attack_inputs(position, |input| {
            attacks.inputs[usize::from(attacks.count)] = input as u16;
            attacks.count += 1;
        });
        attacks
    }

    /// The inputs' rows for the side to move's perspective (0) or the other (1).
    #[inline(always)]
    pub fn rows(&self, side: u8) -> impl Iterator<Item = usize> {
        self.inputs[..self.count.into()].iter().map(move |&input| 2 * usize::from(input) + usize::from(side))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    /// The perspective of the side to move, and then that of its opponent.
    pub perspectives: [Perspective; 2],
    pub attacks: Attacks,
    pub mailbox: Mailbox,
    pub side_to_move: Color,
    /// The chance that the side to move wins.
    pub target: f32,
}

impl Sample {
    /// With `mirrored`, the sample of the position's mirror image. It differs only if a king is on the
    /// middle file.
    #[inline]
    pub fn new(position: &Position, target: f32, mirrored: bool) -> Sample {
        let sides = [position.side_to_move(), !position.side_to_move()];
        let kings =
            sides.map(|side| position.king(side).expect("a stored game has both kings").seen_by(side));
        let flips = kings.map(|king| king.file() > 5 || (king.file() == 5 && mirrored));
        let mut perspectives = [0, 1].map(|side| Perspective {
            king: flip(kings[side], flips[side]).index() as u8,
            inputs: [0; PIECES],
        });
        let mut count = 0;
        position.placements().for_each(|placement| {
            perspectives[0].inputs[count] = input(placement, sides[0], flips[0]);
            perspectives[1].inputs[count] = input(placement, sides[1], flips[1]);
            count += 1;
        });
        Sample {
            perspectives,
            attacks: Attacks::of(position),
            mailbox: native::mailbox(position),
            side_to_move: sides[0],
            target,
        }
    }
}

#[inline(always)]
fn flip(square: Square, mirrored: bool) -> Square {
    if mirrored { square.mirrored() } else { square }
}

#[inline(always)]
fn input(placement: Placement, perspective: Color, mirrored: bool) -> u16 {
    let placement = match placement {
        Placement::Board(piece, square) => Placement::Board(piece, flip(square, mirrored)),
        held @ Placement::Hand(..) => held,
    };
    native::input(placement, perspective)
}
