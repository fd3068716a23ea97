//! Varied, ordinary openings with no book.
//!
//! A plan is one side's moves towards a formation and a castle, as a club player knows them. The player picks
//! one for each game, and follows it for as long as a short search finds nothing much better to do.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use strum::{Display, EnumString, VariantNames};
use yomisuji_board::{Color, Move, Position};
use yomisuji_book::rotation;
use yomisuji_eval::Evaluation;
use yomisuji_search::{Bound, Engine, Source};

use crate::Analysis;
use crate::task::Task;

/// The opening that a player aims for. It displays and parses in snake case, as `static_rook`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Strategy {
    /// Any of the plans.
    #[default]
    Any,
    /// Any plan with a static rook (居飛車).
    StaticRook,
    /// Any plan with a ranging rook (振り飛車).
    RangingRook,
    /// Yagura (矢倉).
    Yagura,
    /// Snowroof (雁木).
    Snowroof,
    /// Climbing silver (棒銀).
    ClimbingSilver,
    /// The bishop exchange's formation (角換わり).
    BishopExchange,
    /// Left Mino (左美濃).
    LeftMino,
    /// The boat castle (舟囲い) and a rapid attack.
    RapidAttack,
    /// Static rook with the Anaguma (居飛車穴熊).
    Anaguma,
    /// Fourth file rook (四間飛車).
    FourthFile,
    /// Third file rook (三間飛車).
    ThirdFile,
    /// Central rook (中飛車).
    Central,
    /// Opposing rook (向かい飛車).
    Opposing,
    /// Ishida (石田流).
    Ishida,
    /// Fourth file rook with the Anaguma (四間飛車穴熊).
    FourthFileAnaguma,
}

/// Each plan's strategy, the family of that, and its moves as Black plays them.
#[rustfmt::skip]
const PLANS: [(Strategy, Strategy, &str); 13] = {
    use Strategy::*;
    [
        (Yagura, StaticRook, "7g7f 7i6h 6h7g 2g2f 3i4h 6i7h 4i5h 5i6i 5g5f 6g6f 5h6g 8h7i 3g3f 7i6h 6i7i 7i8h"),
        (Snowroof, StaticRook, "7g7f 6g6f 7i6h 2g2f 6h6g 6i7h 3i4h 4g4f 4h4g 4i5h 5i6i 3g3f 2i3g"),
        (ClimbingSilver, StaticRook, "2g2f 2f2e 6i7h 3i3h 3h2g 2g2f 7g7f 5i6i 4i5h"),
        (BishopExchange, StaticRook, "2g2f 7g7f 2f2e 8h7g 7i8h 6i7h 3i3h 4g4f 3h4g 5i6h 3g3f 2i3g 4i4h 2h2i"),
        (LeftMino, StaticRook, "2g2f 7g7f 3i4h 5i6h 7i7h 4i5h 6h7i 5g5f 9g9f 2f2e 3g3f"),
        (RapidAttack, StaticRook, "2g2f 3i4h 7g7f 5g5f 5i6h 6h7h 4i5h 9g9f 3g3f 7i6h 2f2e 6h5g"),
        (Anaguma, StaticRook, "7g7f 2g2f 3i4h 5g5f 5i6h 6h7h 4h5g 8h7g 7h8h 9i9h 8h9i 7i8h 6i7i 4i5h"),
        (FourthFile, RangingRook, "7g7f 6g6f 2h6h 7i7h 8h7g 5i4h 4h3h 3h2h 3i3h 6i5h 1g1f 7h6g"),
        (ThirdFile, RangingRook, "7g7f 6g6f 2h7h 8h7g 7i6h 5i4h 4h3h 3h2h 3i3h 6i5h 1g1f 5g5f"),
        (Central, RangingRook, "5g5f 2h5h 7g7f 8h7g 5i4h 4h3h 3h2h 3i3h 7i6h 1g1f 6h5g"),
        (Opposing, RangingRook, "7g7f 6g6f 8h7g 7i6h 6h6g 2h8h 5i4h 4h3h 3h2h 3i3h 6i5h 1g1f"),
        (Ishida, RangingRook, "7g7f 7f7e 2h7h 6g6f 5i4h 4h3h 3h2h 3i3h 7h7f 7i6h 6i5h 1g1f"),
        (FourthFileAnaguma, RangingRook, "7g7f 1g1f 6g6f 2h6h 8h7g 7i7h 5i4h 4h3h 3h2h 1i1h 2h1i 3i2h 4i3i 6i5h"),
    ]
};

/// No plan is followed after this move.
const LAST_MOVE: u32 = 40;
/// Nor after this many moves that were no part of it: the fight has begun.
const MAX_DETOURS: usize = 4;
/// If a plan's next move will not do, this many in all are tried.
const LOOKAHEAD: usize = 3;
/// A plan's move may be this many centipawns worse than the best. Engines think less of a ranging rook than
/// people do, by about a pawn.
const TOLERANCE: i32 = 150;
const DEPTH: u32 = 6;
const MAX_NODES: u64 = 30_000;

/// The next move of this game's plan, if it is sound.
pub(crate) fn choose(
    engine: &mut Engine<Evaluation>,
    task: &Task<'_>,
    strategy: Strategy,
    seed: u64,
) -> Option<Analysis> {
    let Task { position, request, handle, .. } = task;
    let planned = Some(next_moves(position, strategy, seed))
        .filter(|moves| task.is_free_play() && !moves.is_empty())?;
    let limits = request.at_most(task.limits(), DEPTH, MAX_NODES);
    let mut nodes = 0;
    let mut search = |only: &[Move]| {
        let mut analysis = Analysis::searched(&engine.search(
            position,
            &limits.clone().searchmoves(only),
            handle.search(),
            |_| {},
        ));
        nodes += analysis.nodes;
        analysis.nodes = nodes;
        analysis
    };
    let floor = search(&[]).lines[0].centipawns()? - TOLERANCE;
    let is_sound = |analysis: &Analysis| {
        let line = &analysis.lines[0];
        line.bound() != Bound::Upper && line.centipawns().is_some_and(|score| score >= floor)
    };
    let mut analysis = planned.into_iter().map(|mv| search(&[mv])).find(is_sound)?;
    analysis.amend(|lines| *lines = vec![lines.remove(0).with_source(Source::Opening)]);
    Some(analysis)
}

/// The first legal moves that are left of the plan. That is the one that the side to move has come furthest
/// with, so a game that it takes over goes on as it began; `seed` decides among equals.
fn next_moves(position: &Position, strategy: Strategy, seed: u64) -> Vec<Move> {
    if position.move_number() > LAST_MOVE || position.in_check() || !began_normally(position) {
        return Vec::new();
    }
    let (side, history) = (position.side_to_move(), Vec::from_iter(position.moves()));
    let played = Vec::from_iter(history.into_iter().rev().skip(1).step_by(2));
    let allowed =
        PLANS.into_iter().filter(|&(own, family, _)| [Strategy::Any, own, family].contains(&strategy));
    let mut plans = Vec::from_iter(allowed.map(|(.., plan)| plan));
    plans.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed ^ side.index() as u64));
    let (detours, left) = plans
        .into_iter()
        .map(|plan| follow(plan, side, &played))
        .min_by_key(|&(detours, _)| detours)
        .expect("there are plans");
    let legal = left.into_iter().filter(|&mv| position.is_legal(mv));
    legal.take(if detours <= MAX_DETOURS { LOOKAHEAD } else { 0 }).collect()
}

/// How many of the moves played are no part of a plan, and what is left of it.
fn follow(plan: &str, side: Color, played: &[Move]) -> (usize, Vec<Move>) {
    let moves = plan.split(' ').map(|text| text.parse().expect("a plan holds moves"));
    let mut left =
        Vec::from_iter(moves.map(|mv| if side == Color::Black { mv } else { rotation::of_move(mv) }));
    let mut detours = 0;
    for mv in played {
        match left.iter().position(|planned| planned == mv) {
            Some(step) => _ = left.remove(step),
            None => detours += 1,
        }
    }
    (detours, left)
}

fn began_normally(position: &Position) -> bool {
    let initial = position.initial();
    initial.key() == Position::startpos().key() || initial.is_handicap_start()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_plan_can_be_played_by_either_side() {
        for (plan, side) in PLANS.into_iter().flat_map(|(.., plan)| Color::ALL.map(|side| (plan, side))) {
            let mut position = Position::startpos();
            for mv in follow(plan, side, &[]).1 {
                if position.side_to_move() != side {
                    position.pass();
                }
                assert!(position.play(mv).is_ok(), "{mv} in {plan}");
            }
        }
    }

    #[test]
    fn a_strategy_narrows_the_plans() {
        let position = Position::from_usi("startpos moves 7g7f 3c3d").unwrap();
        let next =
            |strategy: &str, seed| next_moves(&position, strategy.parse().unwrap(), seed)[0].to_string();
        assert!((0..20).all(|seed| next("ishida", seed) == "7f7e" && next("ranging_rook", seed) != "2g2f"));
    }

    #[test]
    fn a_game_that_is_taken_over_goes_on_as_it_began() {
        let position = Position::from_usi("startpos moves 5g5f 3c3d 2h5h 8c8d").unwrap();
        assert!((0..20).all(|seed| next_moves(&position, Strategy::Any, seed)[0].to_string() == "7g7f"));
    }
}
