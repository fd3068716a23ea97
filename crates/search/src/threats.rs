//! Threats: what a quiet move attacks, flees or leaves hanging.
//!
//! The histories know which moves are good in positions like this one. They cannot know what the last few moves
//! have changed, and that says as much about which quiet move will fail high.

mod army;
mod bonus;
mod words;

use yomisuji_board::{Color, Move, Piece, PieceKind, Position, attacks};

use self::army::{Army, ByKind, TIERS, attacking_squares, major_pieces, tier};
use self::bonus::Facts;
pub(crate) use self::bonus::ThreatBonuses;
use self::words::Words;

/// What the opponent's last move threatens.
#[derive(Clone, Copy, Default)]
pub(crate) struct LastThreat {
    /// Our pieces that it attacks, but for pawns.
    victims: Words,
    /// How many they are, up to two.
    count: u8,
    has_major: bool,
    /// The index of the piece that moved.
    attacker: u8,
}

impl LastThreat {
    #[inline(always)]
    pub(crate) fn of(position: &Position) -> LastThreat {
        let (us, Some(last)) = (position.side_to_move(), position.last_move()) else {
            return LastThreat::default();
        };
        let Some(piece) = position.piece_at(last.to()) else { return LastThreat::default() };
        let pieces = position.occupied_by(us) ^ position.pawns(us);
        let victims = attacks(piece, last.to(), position.occupied()) & pieces;
        LastThreat {
            victims: Words::of(victims),
            count: victims.len().min(2) as u8,
            has_major: victims.intersects(major_pieces(position, us)),
            attacker: piece.index() as u8,
        }
    }

    /// 2 if it attacks a major piece, 1 if another, and else 0.
    #[inline(always)]
    pub(crate) fn severity(&self) -> i32 {
        i32::from(self.count > 0) + i32::from(self.has_major)
    }

    /// A small number that threats of one kind share.
    #[inline(always)]
    pub(crate) fn class(&self) -> usize {
        usize::from(self.count + 3 * u8::from(self.has_major)) * Piece::SLOTS + usize::from(self.attacker)
    }

    /// Whether `mv` takes one of the victims away.
    #[inline(always)]
    pub(crate) fn is_escaped_by(&self, mv: Move) -> bool {
        self.victims.contains(mv.origin_index())
    }
}

/// The squares from which the side to move would make a threat, and those where it would lose its piece.
#[derive(Clone)]
pub(crate) struct Threats {
    checks: ByKind,
    attacks_major: ByKind,
    attacks_minor: ByKind,
    /// For a move on the board and for a drop, by tier: where the piece is undefended, or a lesser one takes it.
    hangs: [[Words; TIERS]; 2],
}

impl Threats {
    pub(crate) const NONE: Threats = {
        let none = [Words::EMPTY; _];
        Threats { checks: none, attacks_major: none, attacks_minor: none, hangs: [[Words::EMPTY; _]; 2] }
    };

    /// Works them out for a position. With the side as a constant, most attacks are plain shifts.
    #[inline(always)]
    pub(crate) fn find(&mut self, position: &Position) {
        match position.side_to_move() {
            Color::Black => self.find_for(position, Color::Black),
            Color::White => self.find_for(position, Color::White),
        }
    }

    #[inline(always)]
    fn find_for(&mut self, position: &Position, us: Color) {
        let (ours, theirs, occupied) = (Army::of(position, us), Army::of(position, !us), position.occupied());
        attacking_squares::<true>(us, theirs.king, occupied, &mut self.checks);
        attacking_squares::<true>(us, theirs.majors, occupied, &mut self.attacks_major);
        attacking_squares::<false>(us, theirs.minors, occupied, &mut self.attacks_minor);
        // A piece that moves attacks its destination itself, and that is no defence.
        for (hangs, defended) in self.hangs.iter_mut().zip([ours.attacked_twice, ours.attacked]) {
            for (hangs, by_lesser) in hangs.iter_mut().zip(theirs.attacked_by_lesser) {
                *hangs = Words::of(by_lesser | theirs.attacked & !defended);
            }
        }
    }

    /// The bonus of a quiet move, after which its piece is of this `kind`.
    #[inline(always)]
    pub(crate) fn bonus(&self, bonuses: &ThreatBonuses, last: &LastThreat, mv: Move, kind: PieceKind) -> i16 {
        bonuses.get(kind, self.facts(kind, mv.is_drop(), mv.to().index()), last.is_escaped_by(mv))
    }

    /// The same for the drops of one kind, by square. Sixteen at a time, it compiles to SIMD.
    #[inline(always)]
    pub(crate) fn drop_bonuses(&self, bonuses: &ThreatBonuses, kind: PieceKind) -> [i16; 96] {
        let (bonus, mut sums) = (bonuses.of(kind), [0; 96]);
        for word in 0..sums.len() / 16 {
            for lane in 0..16 {
                sums[16 * word + lane] = bonus.sum(self.facts(kind, true, 16 * word + lane), false);
            }
        }
        sums
    }

    #[inline(always)]
    fn facts(&self, kind: PieceKind, is_drop: bool, to: usize) -> Facts {
        Facts {
            checks: self.checks[kind.index()].contains(to),
            attacks_major: self.attacks_major[kind.index()].contains(to),
            attacks_minor: self.attacks_minor[kind.index()].contains(to),
            hangs: self.hangs[usize::from(is_drop)][tier(kind)].contains(to),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::params::Params;

    /// The bonuses of these moves.
    fn bonuses<const N: usize>(usi: &str, moves: [&str; N]) -> [i16; N] {
        let (position, mut threats) = (Position::from_usi(usi).unwrap(), Threats::NONE);
        let (bonuses, last) = (ThreatBonuses::new(&Params::default()), LastThreat::of(&position));
        threats.find(&position);
        moves.map(|mv| {
            let mv: Move = mv.parse().unwrap();
            assert!(position.is_legal(mv), "{mv}");
            let bonus = threats.bonus(&bonuses, &last, mv, position.piece_after(mv).kind());
            if let Some(kind) = mv.dropped() {
                assert_eq!(threats.drop_bonuses(&bonuses, kind)[mv.to().index()], bonus, "{mv}");
            }
            bonus
        })
    }

    #[test]
    fn a_drop_is_judged_by_what_it_attacks_and_whether_it_is_safe() {
        for (usi, moves) in [
            ("8k/9/1r4n2/9/4p4/9/9/9/K8 b S 1", ["S*7d", "S*3d", "S*5h", "S*5f"]),
            ("8k/9/9/9/4P4/9/2N4R1/9/K8 w s 1", ["S*3f", "S*7f", "S*5b", "S*5d"]),
        ] {
            let [attacks_rook, attacks_knight, idle, hangs] = bonuses(usi, moves);
            assert!(attacks_rook > attacks_knight && attacks_knight > 0 && idle == 0 && hangs < 0, "{usi}");
        }
    }

    #[test]
    fn a_piece_is_not_defended_by_itself() {
        let [alone] = bonuses("8k/9/9/4g4/9/4G4/9/9/K8 b - 1", ["5f5e"]);
        let [defended] = bonuses("8k/9/9/4g4/9/3SG4/9/9/K8 b - 1", ["5f5e"]);
        assert!(alone < 0 && defended > 0);
    }

    #[test]
    fn only_the_victim_of_the_last_move_gains_by_leaving() {
        let moves = ["4h5h", "7i6i"];
        assert_eq!(bonuses("8k/9/9/9/9/9/9/5R3/K1G6 w p 1 moves P*2d", moves), [0, 0]);
        let [rook, gold] = bonuses("8k/9/9/9/9/9/9/5R3/K1G6 w p 1 moves P*4g", moves);
        assert!(rook > 0 && gold == 0);
    }
}
