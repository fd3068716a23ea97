//! Each kind of reason, in a position made for it.

use yomisuji_board::PieceKind::{Bishop, Dragon, Gold, King, Knight, Pawn, Rook, Silver};
use yomisuji_board::{Color, Move, PieceKind, Position};
use yomisuji_coach::{Case, Course, Fact, Fork, Mate, Reason, Tactic, Trade, is_hard_to_find};

fn moves(text: &str) -> Vec<Move> {
    text.split(' ').map(|mv| mv.parse().unwrap()).collect()
}

/// The reasons for a move that loses 15 points. Both lines must be legal.
fn reasons_with(sfen: &str, played: &str, better: &str, adjust: impl Fn(&mut Case)) -> Vec<Reason> {
    [played, better]
        .iter()
        .for_each(|line| _ = Position::from_usi(&format!("sfen {sfen} moves {line}")).expect(line));
    let (position, played, better) = (Position::from_sfen(sfen).unwrap(), moves(played), moves(better));
    let [played, better] = [&played, &better].map(|moves| Course { moves, ..Course::default() });
    let mut case = Case { position: &position, played, better, loss: 15.0, was_threatened: false };
    adjust(&mut case);
    case.reasons()
}

fn first(sfen: &str, played: &str, better: &str) -> Reason {
    reasons_with(sfen, played, better, |_| {}).remove(0)
}

fn wins(taken: &[PieceKind], given: &[PieceKind], tactic: Tactic) -> Fact {
    Fact::Material(Trade { taken: taken.to_vec(), given: given.to_vec(), tactic })
}

#[test]
fn names_the_tactic_that_wins_a_piece() {
    let cases = [
        ("k8/9/9/4p4/9/4S4/9/9/8K b - 1", "5f5e 5d5e", Silver, Tactic::Hanging),
        ("k8/9/9/9/9/9/2R6/9/8K b b 1", "7g7c B*5e 1i2i 5e7c", Rook, Tactic::Fork(Fork::KingAndRook)),
        ("k8/9/9/9/9/9/3G5/5R3/8K b s 1", "6g6h S*5i 4h4g 5i6h+", Gold, Tactic::Fork(Fork::Silver)),
        ("k8/9/9/9/9/9/3G5/5G3/8K b n 1", "4h4g N*5e 4g3g 5e6g+", Gold, Tactic::Fork(Fork::Knight)),
        ("k8/9/9/9/9/9/4B4/9/3K5 b l 1", "6i5i L*5c 5i6i 5c5g+", Bishop, Tactic::Pin(King)),
        ("k8/9/9/9/9/9/3K5/9/4G4 b r 1", "6g5f R*5a 5f6f 5a5i+", Gold, Tactic::Skewer(King)),
        ("k8/4g1g2/9/9/9/9/6N2/9/8K b p 1", "3g4e P*4d 1i2i 4d4e", Knight, Tactic::Trap),
    ];
    for (sfen, played, piece, tactic) in cases {
        let position = Position::from_sfen(sfen).unwrap();
        let wait = position.legal_moves().into_iter().find(|mv| mv.from() == position.king(Color::Black));
        let reason = first(sfen, played, &format!("{} 9a8a", wait.unwrap()));
        assert_eq!(reason.fact, wins(&[piece], &[], tactic), "{played}");
    }
}

#[test]
fn a_bad_exchange_names_both_pieces_and_runs_until_it_is_settled() {
    let reason = first("k8/4g4/4s4/9/9/9/9/4R4/8K b - 1", "5h5c+ 5b5c 1i2i 9a8a", "1i2i 9a8a");
    assert_eq!(reason.fact, wins(&[Dragon], &[Silver], Tactic::Exchange));
    assert_eq!((reason.theme(), reason.pv), ("bad_exchange", moves("5h5c+ 5b5c")));
}

#[test]
fn tells_what_the_better_move_would_have_won() {
    let reason = first("k8/9/9/9/4g4/4P4/9/9/8K b - 1", "1i2i 5e4e", "5f5e 9a8a");
    assert_eq!((reason.kind(), &reason.fact), ("missed_material", &wins(&[Gold], &[], Tactic::Hanging)));
}

#[test]
fn names_nothing_that_both_lines_have_or_that_is_won_back() {
    let both = first("k8/9/9/4p4/4S4/9/9/9/8K b - 1", "1i2i 5d5e", "1i1h 5d5e");
    let won_back = first("k8/9/9/4p3s/8P/4S4/9/9/8K b - 1", "5f5e 5d5e 1e1d 9a8a", "1i2i 1d2c");
    assert_eq!([both.kind(), won_back.kind()], ["positional"; 2]);
}

#[test]
fn a_capture_is_the_wrong_one_if_it_leaves_a_piece_and_not_if_it_is_only_traded() {
    let unguards = first("k2r5/9/9/9/9/4s4/3NGS3/9/8K b - 1", "5g5f 6a6g+ 1i2i", "4g5f 9a8a");
    assert_eq!(unguards.kind(), "wrong_capture");
    let trades = first("k8/9/9/9/4p4/4s4/4GS3/9/8K b - 1", "5g5f 5e5f 1i2i", "4g5f 9a8a");
    assert_ne!(trades.kind(), "wrong_capture");
}

#[test]
fn tells_a_mate_by_how_it_came_about() {
    let sfen = "k8/9/9/9/9/9/4p4/9/3K5 b g 1";
    for (was_threatened, mate) in [(false, Mate::ByChecks), (true, Mate::Threatened)] {
        let reasons = reasons_with(sfen, "6i5i G*5h", "6i7h", |case| {
            (case.played.winner, case.was_threatened) = (Some(Color::White), was_threatened);
        });
        assert_eq!(
            (reasons.len(), reasons[0].kind(), &reasons[0].fact),
            (1, "allows_mate", &Fact::Mate(mate))
        );
    }
    let missed = reasons_with("4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "5i5h 5a4a", "G*5b", |case| {
        case.better.winner = Some(Color::Black);
    });
    assert_eq!((missed[0].kind(), &missed[0].pv), ("missed_mate", &moves("G*5b")));
}

#[test]
fn finds_what_is_short_of_material() {
    let promotion = first("k3r4/9/9/9/9/9/4G4/9/8K b - 1", "5g4f 5a5g+ 4f4e", "1i2i 9a8a");
    assert_eq!(promotion.fact, Fact::Promotion(Dragon));
    let tempo = first("k8/4g4/4p4/9/9/4S4/9/9/8K b - 1", "5f5e 5c5d 5e4f", "1i2i 9a8a");
    assert_eq!(tempo.fact, Fact::Tempo(Silver));
    let castle = first("k8/9/9/9/9/5s3/9/6GK1/9 b - 1", "3h3g 4f3g+ 2h3g 9a8a", "2h1h 9a8a");
    assert_eq!(castle.fact, Fact::Castle(Gold));
    let threat =
        reasons_with("k8/9/9/9/9/4p4/9/9/3K5 b g 1", "6i5i 5f5g", "6i7h", |case| case.played.threats = &[1]);
    assert_eq!((threat[0].kind(), &threat[0].fact), ("king_exposed", &Fact::Threat));
}

#[test]
fn an_attack_runs_out_when_its_piece_falls_and_none_is_left() {
    assert_eq!(first("k8/n8/9/9/9/9/9/9/R7K b - 1", "9i9b+ 9a9b 1i2i", "1i2i 9a8a").kind(), "attack_fails");
}

#[test]
fn a_pawn_is_no_reason_for_a_blunder() {
    let (sfen, played) = ("k8/9/9/4p4/9/4P4/9/9/8K b - 1", "5f5e 5d5e");
    let fact = |loss| reasons_with(sfen, played, "1i2i 9a8a", |case| case.loss = loss).remove(0).fact;
    assert_eq!([fact(8.0), fact(60.0)], [wins(&[Pawn], &[], Tactic::Hanging), Fact::Positional]);
}

#[test]
fn a_sacrifice_is_hard_to_find_and_so_is_a_quiet_defence() {
    let position = Position::from_sfen("k8/9/9/4p4/9/4S3p/8P/9/8K b - 1").unwrap();
    let are_hard = |was_threatened| {
        ["5f5e", "1g1f", "1i2i"].map(|mv| is_hard_to_find(&position, mv.parse().unwrap(), was_threatened))
    };
    assert_eq!([false, true].map(are_hard), [[true, false, false], [true, false, true]]);
}
