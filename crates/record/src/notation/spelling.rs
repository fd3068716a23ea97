//! What the text of a move says, and which move that is.

use std::cmp::Ordering;

use yomisuji_board::{Color, Move, Piece, PieceKind, Position, Square};

use super::names::{mark, piece_name, square_name};
use crate::error::{Complaint, Error, Fault, Result, excerpt};

/// Where a piece stands, as its owner sees it (相対位置).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
    /// Straight behind its destination.
    Straight,
}

/// Which way a piece goes, as its owner sees it (動作).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Forward,
    Sideways,
    Back,
}

/// The parts of a written move. Each may be left unsaid but the piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spelling {
    pub(crate) color: Option<Color>,
    pub(crate) to: Option<Square>,
    /// 同: to the square of the move before.
    pub(crate) same: bool,
    pub(crate) kind: PieceKind,
    pub(crate) side: Option<Side>,
    pub(crate) motion: Option<Motion>,
    /// 成 or 不成.
    pub(crate) promotes: Option<bool>,
    /// 打
    pub(crate) drop: bool,
    pub(crate) from: Option<Square>,
}

/// What a written move comes to in a position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reading {
    Legal(Move),
    /// An illegal move. The move is given if it is a drop or starts from a piece of the side to move.
    Illegal(Option<Move>),
    Ambiguous,
    /// 同, where the move before is unknown or went elsewhere.
    NoSquare,
}

impl Reading {
    pub(crate) fn of(position: &Position, mv: Move) -> Reading {
        if position.is_legal(mv) {
            return Reading::Legal(mv);
        }
        let can_make = |piece: Piece| {
            piece.color() == position.side_to_move()
                && (!mv.is_promotion() || piece.kind().promoted().is_some())
        };
        let is_own = mv.from().is_none_or(|from| position.piece_at(from).is_some_and(can_make));
        Reading::Illegal(is_own.then_some(mv))
    }

    /// The move if it is legal, and an error if `text` names no one move.
    pub(crate) fn legal(self, text: &str) -> Result<Option<Move>> {
        match self {
            Reading::Legal(mv) => Ok(Some(mv)),
            Reading::Illegal(_) => Ok(None),
            Reading::NoSquare => Err(Error::syntax(text, Complaint::WrongSameSquare)),
            Reading::Ambiguous => Err(Fault::AmbiguousMove(excerpt(text)).into()),
        }
    }
}

impl Spelling {
    /// A spelling that names a piece and nothing else.
    pub(crate) fn of_kind(kind: PieceKind) -> Spelling {
        let (color, to, from, side, motion, promotes) = (None, None, None, None, None, None);
        Spelling { color, to, same: false, kind, side, motion, promotes, drop: false, from }
    }

    /// Spells a move as KIF does: with its origin, `打` on every drop, and no `不成`.
    pub(crate) fn with_origin(position: &Position, mv: Move) -> Spelling {
        let kind = mv.dropped().or_else(|| Some(position.piece_at(mv.from()?)?.kind()));
        Spelling {
            color: Some(position.side_to_move()),
            to: Some(mv.to()),
            same: position.last_move().is_some_and(|last| last.to() == mv.to()),
            promotes: mv.is_promotion().then_some(true),
            drop: mv.is_drop(),
            from: mv.from(),
            ..Spelling::of_kind(kind.expect("the position must be the one before the move"))
        }
    }

    /// Spells a move as the Japan Shogi Association does: with only what tells the piece from others of its kind that
    /// reach the square. A pinned piece counts as one of those, so that the text means the same to a reader who
    /// overlooks the pin.
    pub(crate) fn relative(position: &Position, mv: Move) -> Spelling {
        let full = Spelling::with_origin(position, mv);
        let (color, to) = (position.side_to_move(), mv.to());
        let mut rivals = origins(position, full.kind, to).filter(|&from| Some(from) != full.from).peekable();
        let Some(from) = full.from else { return Spelling { drop: rivals.peek().is_some(), ..full } };
        let in_zone = |square: Square| square.seen_by(color).rank() <= 3;
        let may_promote = full.kind.promoted().is_some() && (in_zone(from) || in_zone(to));
        let rivals: Vec<Square> = rivals.map(|square| square.seen_by(color)).collect();
        let (side, motion) = tell_apart(full.kind, from.seen_by(color), to.seen_by(color), &rivals);
        Spelling { side, motion, promotes: may_promote.then_some(mv.is_promotion()), from: None, ..full }
    }

    /// The text, with `gap` after a `同`.
    pub(crate) fn text(&self, gap: &str) -> String {
        let mut text = String::from_iter(self.color.map(mark));
        match self.to.filter(|_| !self.same) {
            Some(to) => text += &square_name(to),
            None => text.extend(["同", gap]),
        }
        text += piece_name(self.kind);
        text.extend(self.side.map(|side| ['左', '右', '直'][side as usize]));
        text.extend(self.motion.map(|motion| ['上', '寄', '引'][motion as usize]));
        text.extend(self.promotes.map(|promotes| if promotes { "成" } else { "不成" }));
        text.extend(self.drop.then_some('打'));
        text.extend(self.from.map(|from| format!("({}{})", from.file(), from.rank())));
        text
    }

    /// Finds the move. `previous` is where the move before went.
    pub(crate) fn read(&self, position: &Position, previous: Option<Square>) -> Reading {
        let to = match (self.to, self.same, previous) {
            (Some(to), true, Some(previous)) if to != previous => return Reading::NoSquare,
            (Some(to), ..) | (None, _, Some(to)) => to,
            (None, _, None) => return Reading::NoSquare,
        };
        if self.color.is_some_and(|color| color != position.side_to_move()) {
            return Reading::Illegal(None);
        }
        let piece = Piece::new(position.side_to_move(), self.kind);
        match self.from {
            Some(from) if position.piece_at(from) == Some(piece) && !self.drop => {
                Reading::of(position, Move::normal(from, to, self.promotes == Some(true)))
            }
            Some(_) => Reading::Illegal(None),
            None if self.drop => self.as_drop(position, to),
            None => self.find_origin(position, to),
        }
    }

    fn as_drop(&self, position: &Position, to: Square) -> Reading {
        let is_bare = self.side.is_none() && self.motion.is_none() && self.promotes != Some(true);
        let mv = Move::drop(self.kind, to).filter(|_| is_bare);
        mv.map_or(Reading::Illegal(None), |mv| Reading::of(position, mv))
    }

    fn find_origin(&self, position: &Position, to: Square) -> Reading {
        let color = position.side_to_move();
        let fits = |from: &Square| self.fits(from.seen_by(color), to.seen_by(color));
        let mut origins: Vec<Square> = origins(position, self.kind, to).filter(fits).collect();
        // Of two dragons that fit `左`, one is further left.
        if self.side.is_some() && origins.iter().any(|from| from.file() != to.file()) {
            origins.retain(|from| from.file() != to.file());
        }
        let moves = origins.iter().map(|&from| Move::normal(from, to, self.promotes == Some(true)));
        let mut legal = moves.clone().filter(|&mv| position.is_legal(mv));
        match (legal.next(), legal.next()) {
            (Some(mv), None) => Reading::Legal(mv),
            (Some(_), Some(_)) => Reading::Ambiguous,
            // A drop goes unsaid only if no piece can move there.
            (None, _) => match (self.as_drop(position, to), moves.clone().next()) {
                (Reading::Legal(mv), _) if self.promotes.is_none() => Reading::Legal(mv),
                (_, Some(mv)) => Reading::of(position, mv),
                (Reading::Illegal(mv), None) if position.hand(color).has(self.kind) => Reading::Illegal(mv),
                (_, None) => Reading::Illegal(None),
            },
        }
    }

    /// Whether the words can be said of a move, as Black sees it.
    fn fits(&self, from: Square, to: Square) -> bool {
        let fits_side = |side| match side_of(from, to) {
            Side::Straight if side == Side::Straight => motion_of(from, to) == Motion::Forward,
            Side::Straight => is_placed_by_rival(self.kind),
            found => found == side,
        };
        self.side.is_none_or(fits_side) && self.motion.is_none_or(|motion| motion == motion_of(from, to))
    }
}

/// The mover's pieces of a kind that reach a square, pinned or not.
fn origins(position: &Position, kind: PieceKind, to: Square) -> impl Iterator<Item = Square> {
    let piece = Piece::new(position.side_to_move(), kind);
    position.attackers(piece.color(), to).filter(move |&from| position.piece_at(from) == Some(piece))
}

/// The words that tell a move from its rivals', as Black sees them: the motion if that is enough, else the side,
/// else both.
fn tell_apart(
    kind: PieceKind,
    from: Square,
    to: Square,
    rivals: &[Square],
) -> (Option<Side>, Option<Motion>) {
    let (side, motion) = (side_of(from, to), motion_of(from, to));
    match rivals.iter().find(|&&rival| motion_of(rival, to) == motion) {
        None => (None, (!rivals.is_empty()).then_some(motion)),
        Some(&rival) if is_placed_by_rival(kind) => (Some(side_of(from, rival)), None),
        Some(_) if side == Side::Straight => (Some(side), None),
        Some(_) => (Some(side), rivals.iter().any(|&rival| side_of(rival, to) == side).then_some(motion)),
    }
}

/// Horses and dragons are never said to go straight: each is left or right of the other.
fn is_placed_by_rival(kind: PieceKind) -> bool {
    matches!(kind, PieceKind::Horse | PieceKind::Dragon)
}

fn side_of(from: Square, to: Square) -> Side {
    match from.file().cmp(&to.file()) {
        Ordering::Greater => Side::Left,
        Ordering::Less => Side::Right,
        Ordering::Equal => Side::Straight,
    }
}

fn motion_of(from: Square, to: Square) -> Motion {
    match from.rank().cmp(&to.rank()) {
        Ordering::Greater => Motion::Forward,
        Ordering::Less => Motion::Back,
        Ordering::Equal => Motion::Sideways,
    }
}
