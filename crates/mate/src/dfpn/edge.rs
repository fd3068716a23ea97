//! The edges of the search graph, and how they leave futile interpositions (無駄合) out of a mate's length.
//!
//! As composers count, an interposition leads to an OR node of its own. There the attacker chooses between
//! going on as usual, and taking the piece but giving it back to the defender. The second way proves the mate
//! no less, since a piece more can only help. It costs no plies, as long as the defender then answers in a way
//! that was open before: the interposition has changed nothing.

use yomisuji_board::{Move, MoveList, Position, Promotions};

use crate::key::SCATTER;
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

    /// What the edge adds to the length of a mate.
    #[inline(always)]
    pub(crate) fn plies(self) -> Plies {
        match self {
            Edge::Interpose(_) | Edge::GiveBack(_) => 0,
            Edge::Play(_) | Edge::Accept(_) => 1,
            Edge::Exploit(_) => 3,
        }
    }
}

/// What a node stands for, besides its position. The replies are those from before the interposition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// The attacker chooses whether this interposition counts.
    Choice(Move, Replies),
    /// The interposed piece has just been given back.
    GivenBack(Replies),
}

impl Role {
    /// The salt that tells the node's key from the plain position's.
    #[inline(always)]
    pub(crate) fn salt(self) -> u64 {
        match self {
            Role::Plain => 0,
            Role::Choice(mv, replies) => replies.hash() ^ (mv.to().index() as u64 + 1),
            Role::GivenBack(replies) => replies.hash() ^ 0xFF,
        }
    }
}

/// The answers to a check other than interposing: the squares that the king can go to, and those of the pieces
/// that can take the checker. A bitboard would hold them too, but would make every node larger.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Replies([u32; 3]);

impl Replies {
    #[inline(never)]
    pub(crate) fn of(position: &Position) -> Replies {
        let (mut evasions, mut replies) = (MoveList::new(), Replies::default());
        position.generate_evasions(&mut evasions, Promotions::Sensible);
        for &mv in evasions.iter().filter(|&&mv| !is_interposition(position, mv)) {
            let (word, bit) = Replies::place(position, mv);
            replies.0[word] |= bit;
        }
        replies
    }

    /// Whether one of them is the same step of the king, or a capture by the same piece.
    #[inline(always)]
    pub(crate) fn contains(self, position: &Position, mv: Move) -> bool {
        let (word, bit) = Replies::place(position, mv);
        self.0[word] & bit != 0
    }

    #[inline(always)]
    fn place(position: &Position, mv: Move) -> (usize, u32) {
        let capturer = mv.from().filter(|&from| Some(from) != position.king(position.side_to_move()));
        let index = capturer.unwrap_or(mv.to()).index();
        (index / 32, 1 << (index % 32))
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        self.0.iter().fold(0, |hash, &word| (hash ^ u64::from(word)).wrapping_mul(SCATTER).rotate_left(29))
    }
}

/// Whether an answer to a check puts a piece in its way, by a drop or by a move.
#[inline(always)]
pub(crate) fn is_interposition(position: &Position, evasion: Move) -> bool {
    position.piece_at(evasion.to()).is_none() && evasion.from() != position.king(position.side_to_move())
}
