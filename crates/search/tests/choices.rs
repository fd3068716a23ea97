//! Which move is chosen when scores tie or the search is cut off, and what a draw is worth.

use yomisuji_board::{Change, Piece, Position, Rules, Square};
use yomisuji_eval::{Evaluation, Evaluator};
use yomisuji_search::{Control, Ending, Engine, Limits};

/// Counts the pieces on the board, and a promoted one as a little less.
#[derive(Clone)]
struct PieceCount {
    promotion_cost: i32,
}

impl Evaluator for PieceCount {
    fn reset(&mut self, _: &Position) {}

    fn push(&mut self, _: Change) {}

    fn pop(&mut self) {}

    fn evaluate(&mut self, position: &Position) -> i32 {
        let value = |piece: Piece| 100 - self.promotion_cost * i32::from(piece.kind().is_promoted());
        let pieces = Square::all().filter_map(|square| position.piece_at(square));
        pieces
            .map(|piece| if piece.color() == position.side_to_move() { value(piece) } else { -value(piece) })
            .sum()
    }
}

#[test]
fn a_promotion_is_declined_only_for_a_clear_gain() {
    for (sfen, declined) in [
        ("8k/9/4p4/4S4/9/9/9/9/K8 b - 1", "5d5c"),
        ("8k/9/4p4/9/3N5/9/9/9/K8 b - 1", "6e5c"),
        ("8k/9/9/9/4l4/9/4P4/9/K8 w - 1", "5e5g"),
    ] {
        for (promotion_cost, suffix) in [(0, "+"), (5, "+"), (50, "")] {
            let (position, mut engine) =
                (Position::from_sfen(sfen).unwrap(), Engine::new(PieceCount { promotion_cost }));
            let report = engine.search(&position, &Limits::default().depth(1), &Control::new(), |_| {});
            assert_eq!(report.best_move().unwrap().to_string(), format!("{declined}{suffix}"));
        }
    }
}

#[test]
fn a_draw_has_the_value_that_it_is_given_for_the_side_to_move() {
    let mut rules = Rules::default();
    rules.max_moves = Some(320);
    for number in [318, 319] {
        let position = Position::from_sfen(&format!("4k4/9/9/9/9/9/9/9/4K4 b R {number}")).unwrap();
        let limits = Limits::default().depth(8).rules(rules).draw_value(-40);
        let report = Engine::new(Evaluation::default()).search(&position, &limits, &Control::new(), |_| {});
        let line = &report.lines()[0];
        assert_eq!((line.ending(), line.score().centipawns()), (Some(Ending::MoveLimit), Some(-40)));
        assert_eq!(line.verify(&position, rules, &mut Evaluation::default()), Ok(()));
    }
}

#[test]
fn a_search_that_ends_on_a_bound_keeps_its_last_whole_line_and_is_not_called_stable() {
    let mut position = Position::startpos();
    let (mut engine, mut bounds) = (Engine::new(Evaluation::default()), 0);
    for searches in 0..3000 {
        let mut whole = None;
        let report = engine.search(
            &position,
            &Limits::default().nodes(2000 + 37 * (searches % 100)),
            &Control::new(),
            |report| {
                whole =
                    report.lines().first().filter(|line| line.ending().is_some()).cloned().or(whole.take());
            },
        );
        if report.lines()[0].ending().is_none() {
            assert_eq!(
                (report.exact_lines().first(), report.instability().stable_iterations),
                (whole.as_ref(), 0)
            );
            bounds += 1;
        } else {
            assert_eq!(report.exact_lines(), report.lines());
        }
        match report.best_move().filter(|_| position.move_number() < 200) {
            _ if bounds == 2 => return,
            Some(mv) => _ = position.make(mv),
            None => position = Position::startpos(),
        }
    }
    panic!("only {bounds} searches ended on a bound");
}

#[test]
fn a_pruned_root_is_cheaper_and_still_takes_a_free_rook() {
    let position =
        Position::from_sfen("lnsgkgsnl/9/ppppppppp/9/7r1/7P1/PPPPPPP1P/9/LNSGKGSNL b R2B 1").unwrap();
    let [whole, pruned] = [Limits::default(), Limits::default().prune_root()].map(|limits| {
        Engine::new(Evaluation::default()).search(&position, &limits.depth(2), &Control::new(), |_| {})
    });
    assert!(2 * pruned.nodes() < whole.nodes(), "{} and {}", pruned.nodes(), whole.nodes());
    assert_eq!(pruned.best_move().unwrap().to_string(), "2f2e");
    assert_eq!(pruned.lines()[0].verify(&position, Rules::default(), &mut Evaluation::default()), Ok(()));
}
