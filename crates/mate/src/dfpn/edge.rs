//! The edges of the search graph, and how they leave futile interpositions (無駄合) out of a mate's length.
//!
//! As composers count, an interposition leads to an OR node of its own. There the attacker chooses between
//! going on as usual, and taking the piece but giving it back to the defender. The second way proves the mate
//! no less, since a piece more can only help. It costs no plies, as long as the defender then answers in a way
//! that was open before: the interposition has changed nothing.

use yomisuji_board::{Move, MoveList, Position, Promotions, Square};

use crate::value::Plies;

/// Which moves make up the length of a mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    EveryMove,
    /// All but futile interpositions and their captures.
    Composed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    /// An ordinary move.
    Play(Move),
    /// An interposition, which is not counted until the attacker has chosen one of the next two.
    Interpose(Move),
    /// Counts this interposition, which has been made.
    Accept(Move),
    /// Takes the interposed piece with check, and gives it back.
    GiveBack(Move),
    /// An answer to that capture which the interposition has made possible, so that both count after all.
    Exploit(Move),
}

impl Edge {
    #[inline(always)]
    pub(crate) fn mv(self) -> Move {
        use Edge::{Accept, Exploit, GiveBack, Interpose, Play};
        let (Play(mv) | Interpose(mv) | Accept(mv) | GiveBack(mv) | Exploit(mv)) = self;
        mv
    }

    /// What it adds to the length of a mate.
    #[inline(always)]
    pub(crate) fn plies(self) -> Plies {
        match self {
            Edge::Interpose(_) | Edge::GiveBack(_) => 0,
            Edge::Play(_) | Edge::Accept(_) => 1,
            Edge::Exploit(_) => 3,
        }
    }
}

/// What a node stands for, besides its position. The steps are those that the king had before the interposition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// The attacker chooses whether this interposition counts.
    Choice(Move, KingSteps),
    /// The interposed piece has just been given back.
    GivenBack(KingSteps),
}

impl Role {
    /// What tells its key from that of the position.
    #[inline(always)]
    pub(crate) fn salt(self) -> u64 {
        match self {
            Role::Plain => 0,
            Role::Choice(mv, steps) => u64::from(steps.0) << 8 | (mv.to().index() as u64 + 1),
            Role::GivenBack(steps) => u64::from(steps.0) << 8 | 0xFF,
        }
    }
}

/// The directions in which a king can leave a check.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct KingSteps(u16);

impl KingSteps {
    #[inline(never)]
    pub(crate) fn of(position: &Position) -> KingSteps {
        let mut evasions = MoveList::new();
        position.generate_evasions(&mut evasions, Promotions::Sensible);
        KingSteps(evasions.iter().fold(0, |steps, &mv| steps | KingSteps::bit(position, mv)))
    }

    /// Whether a move is one of them.
    #[inline(always)]
    pub(crate) fn contains(self, position: &Position, mv: Move) -> bool {
        self.0 & KingSteps::bit(position, mv) != 0
    }

    #[inline(always)]
    fn bit(position: &Position, mv: Move) -> u16 {
        let king = position.king(position.side_to_move()).filter(|&king| mv.from() == Some(king));
        let direction =
            |king: Square| 3 * (mv.to().file() + 1 - king.file()) + mv.to().rank() + 1 - king.rank();
        king.map_or(0, |king| 1 << direction(king))
    }
}

/// Whether an answer to a check puts a piece in its way, by a drop or by a move.
#[inline(always)]
pub(crate) fn is_interposition(position: &Position, evasion: Move) -> bool {
    position.piece_at(evasion.to()).is_none() && evasion.from() != position.king(position.side_to_move())
}
