//! The corners of the rules. The crate `words` tests each way in which a position or a move is refused.

use yomisuji_board::{Color, EnteringKingRule, Outcome, Position, Repetition, Rules};

fn at(text: &str) -> Position {
    Position::from_usi(text).unwrap()
}

#[test]
fn the_side_that_checks_all_the_way_loses_whoever_completes_the_cycle() {
    let cycle = "2e1e 1a2a 1e2e 2a1a ";
    let thrice = at(&format!("8k/9/9/9/7R1/9/9/9/K8 b - 1 moves {}", cycle.repeat(2)));
    assert_eq!(thrice.outcome(Rules::default()), None, "only the fourth occurrence ends the game");
    let by_king = at(&format!("8k/9/9/9/7R1/9/9/9/K8 b - 1 moves {}", cycle.repeat(3)));
    assert_eq!(by_king.repetition(), Some(Repetition::Loss));
    assert_eq!(by_king.outcome(Rules::default()), Some(Outcome::PerpetualCheck(Color::White)));
    let by_rook = at(&format!("8k/9/9/9/8R/9/9/9/K8 w - 1 moves {}", "1a2a 1e2e 2a1a 2e1e ".repeat(3)));
    assert_eq!(by_rook.repetition(), Some(Repetition::Win));
    assert_eq!(by_rook.outcome(Rules::default()), Some(Outcome::PerpetualCheck(Color::White)));
    let with_a_rest =
        at(&format!("8k/9/9/9/7R1/9/9/9/K8 b - 1 moves 9i9h 1a1b 9h9i 1b1a {}", cycle.repeat(2)));
    assert_eq!(with_a_rest.outcome(Rules::default()), Some(Outcome::Repetition));
}

#[test]
fn a_piece_given_away_shows_as_a_worse_hand_and_a_pass_hides_the_past() {
    let mut position = at("8k/9/9/9/9/9/9/9/K8 b P 1 moves P*1b 1a1b 9i9h 1b2a 9h8i 2a1a 8i9i");
    assert_eq!(position.repetition(), None);
    position = at("8k/9/9/9/9/9/9/9/K8 b P 1 moves P*1b 1a1b 9i9h 1b2a 9h9i 2a1a");
    assert_eq!(position.repetition(), Some(Repetition::WorseHand(6)));
    position.pass();
    position.pass();
    assert_eq!(position.repetition(), None);
}

#[test]
fn declarations_count_points_by_rule() {
    use EnteringKingRule::{Points24, Points24Handicap, Points27, Points27Handicap, Try};
    // Ten pieces worth 18 points stand in the camp.
    let black =
        |hand: &str, rule| at(&format!("K+R+B+P+P+P+P+P+P/+P+P7/9/9/9/9/9/9/8k b {hand}")).can_declare(rule);
    let white =
        |hand: &str, rule| at(&format!("K8/9/9/9/9/9/9/7+p+p/+p+p+p+p+p+p+b+rk w {hand}")).can_declare(rule);
    assert!(black("RB", Points27) && !black("R4P", Points27) && !black("R4P", Points27Handicap));
    assert!(white("r4p", Points27) && !white("r3p", Points27));
    assert!(black("RB3P", Points24) && !black("RB2P", Points24) && !black("RB3P", Try));
    // Black holds all the rest but a rook, which was the handicap.
    assert!(white("B4G4S4N4L6P4p", Points27Handicap) && !white("B4G4S4N4L7P3p", Points27Handicap));
    assert!(white("B4G4S4N4L2P8p", Points24Handicap) && !white("B4G4S4N4L2P8p", Points24));
    assert!(!at("K+R+B+P+P+P+P+P+P/+P8/9/9/9/9/9/9/8k b RB4G").can_declare(Points27), "nine pieces");
    assert!(!at("K+R+B+P+P+P+P+P+P/g+P+P6/9/9/9/9/9/9/8k b RB").can_declare(Points27), "in check");
}

#[test]
fn try_rule_and_move_limit() {
    let mut rules = Rules::default();
    let tried = at("9/4K4/9/9/9/9/9/9/8k b - 1 moves 5b5a");
    assert_eq!(tried.outcome(rules), None);
    rules.entering_king = EnteringKingRule::Try;
    assert_eq!(tried.outcome(rules), Some(Outcome::Try(Color::Black)));

    rules.max_moves = Some(320);
    let last_move = "4k4/9/4P4/9/9/9/9/9/4K4 b G 320";
    assert_eq!(at(last_move).outcome(rules), None);
    assert_eq!(at(&format!("{last_move} moves G*1a")).outcome(rules), Some(Outcome::MoveLimit));
    assert_eq!(at(&format!("{last_move} moves G*5b")).outcome(rules), Some(Outcome::Checkmate(Color::Black)));
}
