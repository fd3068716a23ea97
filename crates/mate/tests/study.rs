//! Problems as composers and solvers mean them, on chosen positions.

use yomisuji_board::{Color, Hand, Move, PieceKind, Position};
use yomisuji_mate::{
    Answer, Attempt, Comparison, FlawKind, Framing, Limits, Problem, ProblemError, Report, Solver, Study,
};

const THREE_SILVERS: &str = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
/// A pawn uncovers a lance's check, and only futile interpositions answer it.
const LANCE: &str = "7l1/7pk/9/9/8+P/9/9/9/8L b 2r2b4g4s4n2l16p 1";

fn moves(text: &str) -> Vec<Move> {
    text.split_whitespace().map(|mv| mv.parse().unwrap()).collect()
}

fn problem(usi: &str) -> Problem {
    Problem::new(Position::from_usi(usi).unwrap()).unwrap()
}

fn study_within(problem: &Problem, study: Study, limits: &Limits) -> Report {
    Solver::new(16).unwrap().study(problem, &study, limits, &false.into(), |_| {})
}

fn study(problem: &Problem, study: Study) -> Report {
    study_within(problem, study, &Limits::default())
}

fn flaws(report: &Report) -> Vec<(FlawKind, Option<(usize, Move)>)> {
    report.audit().unwrap().flaws.iter().map(|flaw| (flaw.kind, flaw.branch)).collect()
}

#[test]
fn futile_interpositions_are_left_out_and_named() {
    for (sfen, every_move, composed, passed_over) in [
        ("5pk2/7P1/4+R1+P1+b/8b/6R2/9/9/9/9 b 4g4s4n4l15p 1", 5, "3c2c 1c3e 5c3c", "P*3b"),
        ("9/9/6P2/9/4B4/9/6R2/7k+p/9 b Grb3g4s4n4l16p 1", 9, "G*3i 2h1i 3g1g", "G*2h"),
        (LANCE, 13, "1e2d", "P*1h"),
    ] {
        let report = study(&problem(sfen), Study::default());
        let line = report.composed().unwrap();
        assert_eq!(report.solution().mate().unwrap().moves().len(), every_move);
        assert_eq!((line.moves(), line.leftover()), (&moves(composed)[..], Hand::EMPTY));
        assert!(line.is_shortest() && line.futile().contains(&(line.moves().len(), moves(passed_over)[0])));
    }
}

#[test]
fn an_interposition_that_changes_the_mate_is_played() {
    // Without the knight on 4h this is mate in 3.
    let sfen = "l4gknl/3g2s2/pB2pp1pp/3P5/2P6/4s3P/P3sPPP1/1P4K2/L5GNL w RGN3Prbsn2p 84";
    let report = study(&problem(sfen), Study::default());
    let line = report.composed().unwrap();
    assert_eq!((report.solution().mate().unwrap().moves().len(), line.moves().len()), (15, 15));
    assert_eq!(line.moves()[1].to().to_string(), "4h");
}

#[test]
fn a_saw_does_not_start_again_for_every_pawn() {
    let report = study(&problem("7k1/5+Bp2/7Ss/9/9/9/1n7/9/9 b 2rb4g2s3n4l17p 1"), Study::default());
    let line = report.composed().unwrap();
    assert!(report.solution().mate().unwrap().moves().len() > 300);
    // The one pawn is that which the first move takes.
    assert_eq!((line.moves().len(), line.leftover().count(PieceKind::Pawn)), (45, 1));
    assert!(line.futile().contains(&(17, moves("P*3b")[0])), "{line:?}");
}

#[test]
fn pieces_left_over_are_named() {
    let report = study(&problem("4k4/9/4P4/9/9/9/9/9/9 b GS 1"), Study::default().check(true));
    assert!(report.composed().unwrap().leftover().has(PieceKind::Silver));
    assert!(flaws(&report).contains(&(FlawKind::Leftover, None)));
}

#[test]
fn the_defender_may_start() {
    let (mut solver, limits) = (Solver::new(1).unwrap(), Limits::default());
    let mated = problem(&format!("{THREE_SILVERS} moves 1f5b+"));
    let solution = solver.solve_problem(&mated, &limits, &false.into(), |_| {});
    assert!(solution.mate().is_some_and(|mate| mate.moves().len() == 2 && mate.is_shortest()));

    let escapes = problem(&format!("{THREE_SILVERS} moves S*5b"));
    let solution = solver.solve_problem(&escapes, &limits, &false.into(), |_| {});
    let after = problem(&format!("{THREE_SILVERS} moves S*5b {}", solution.escape().unwrap()));
    assert_eq!(solution.answer(), &Answer::NoMate);
    assert_eq!(solver.solve_problem(&after, &limits, &false.into(), |_| {}).answer(), &Answer::NoMate);

    let only_futile = problem(&format!("{LANCE} moves 1e2d"));
    assert_eq!(study(&only_futile, Study::default()).composed().unwrap().moves(), []);
}

#[test]
fn who_attacks_is_told_by_the_kings_or_by_the_caller() {
    let position = |usi| Position::from_usi(usi).unwrap();
    let in_check = "4k4/4G4/9/9/9/9/9/9/4K4 w - 1";
    assert_eq!(problem(in_check).attacker(), Color::White);
    assert_eq!(Problem::defending(position(in_check)).unwrap().attacker(), Color::Black);
    assert_eq!(Problem::defending(position("startpos")).unwrap_err(), ProblemError::NotInCheck(Color::Black));
    assert_eq!(
        Problem::new(position("4k4/9/9/9/9/9/9/9/9 w G 1")).unwrap_err(),
        ProblemError::NoKing(Color::White)
    );

    let read = |usi, framing| {
        let problem = Problem::read(position(usi), framing)?;
        Ok((problem.position().move_number(), problem.attacker(), problem.solution().len()))
    };
    let (plain, defender) = (Framing::default(), Framing { defender: true, ply: None });
    let ply = |ply| Framing { ply: Some(ply), defender: false };
    let checked = "4k4/9/9/9/9/9/9/9/4K4 b G 1 moves G*5b";
    assert_eq!(read("startpos moves 7g7f 3c3d 8h3c+", plain), Ok((4, Color::White, 0)));
    assert_eq!(read("4k4/9/9/9/9/9/9/9/9 b G 1 moves G*1i", plain), Ok((1, Color::Black, 1)));
    assert_eq!(read("4k4/4G4/9/9/9/9/9/9/4K4 w G 1 moves 5a5b G*5c", plain), Ok((1, Color::Black, 2)));
    assert_eq!(read(checked, plain), Ok((1, Color::Black, 1)));
    assert_eq!(read(checked, defender), Ok((2, Color::Black, 0)));
    assert_eq!(read(checked, ply(0)), Ok((1, Color::Black, 0)));
    assert_eq!(read(checked, ply(2)), Err(ProblemError::PastTheEnd { ply: 2, plies: 1 }));
}

#[test]
fn a_side_in_check_that_has_no_mate_may_be_mated_itself() {
    let answer = |problem: &Problem| {
        let report = study(problem, Study::default());
        assert_eq!(report.problem().attacker(), report.solution().attacker());
        let plies = report.composed().map(|line| line.moves().len());
        (report.problem().attacker(), plies, report.refutations().len())
    };
    let read = |sfen| Problem::read(Position::from_usi(sfen).unwrap(), Framing::default()).unwrap();
    let mated = "3sks3/4+B4/4S4/9/9/9/9/9/K8 w S2rb4g4n4l18p 2";
    assert_eq!(answer(&read(mated)), (Color::Black, Some(2), 0));
    assert_eq!(answer(&problem(mated)), (Color::White, None, 0));
    // A mate of its own comes first.
    assert_eq!(answer(&read("k3R3r/9/9/9/8b/9/9/7P1/7LK w - 1")), (Color::White, Some(1), 0));
    assert_eq!(answer(&read("k7R/9/9/9/9/9/9/9/4K4 w r 1")), (Color::White, None, 1));
}

#[test]
fn an_authors_solution_is_compared_and_changes_nothing() {
    for (solution, expected) in [
        ("1f5b+ 4a5b S*4b", Comparison::Same),
        ("1f5b+ 6a5b S*6b", Comparison::AsLong),
        ("1f5b+ 4a5b", Comparison::Unfinished),
        ("S*5b 4a5b", Comparison::Wrong),
        ("1f2e", Comparison::Wrong),
    ] {
        let report = study(&problem(THREE_SILVERS).with_solution(moves(solution)).unwrap(), Study::default());
        assert_eq!(report.authors_solution().unwrap().0, expected, "{solution}");
        assert_eq!(report.composed().unwrap().moves(), moves("1f5b+ 4a5b S*4b"));
    }
    assert!(problem(THREE_SILVERS).with_solution(moves("1f1a")).is_err());
}

#[test]
fn a_try_gets_its_defence() {
    let attempt = |text| {
        study(&problem(THREE_SILVERS), Study::default().attempt(moves(text))).attempt().unwrap().clone()
    };
    let Attempt::Escapes { ply: 1, defence, further, .. } = attempt("S*5b") else { panic!() };
    assert!(defence.to().to_string() == "5b" && !further.is_empty());
    assert!(matches!(attempt("1f5b+ 4a5b S*6b"), Attempt::Escapes { ply: 3, .. }));
    assert!(matches!(attempt("1f5b+ 6a5b"), Attempt::Mates(rest) if rest.moves() == moves("S*6b")));
    assert_eq!(
        (attempt("1f2e"), attempt("1f5b+ 5a5b")),
        (Attempt::NoCheck { ply: 0 }, Attempt::Illegal { ply: 1 })
    );

    let report = study(&problem("4k4/9/9/9/9/9/9/9/9 b G 1"), Study::default());
    assert_eq!(report.refutations().len(), 5);
}

#[test]
fn a_choice_of_promotion_is_a_minor_flaw() {
    let report = study(&problem("8k/9/6N1+P/9/4R4/9/9/9/9 b r2b4g4s3n4l17p 1"), Study::default().check(true));
    assert_eq!(flaws(&report), [(FlawKind::Promotion, Some((0, moves("5e5a")[0])))]);
    assert_eq!(report.audit().unwrap().is_sound(), Some(true));
}

#[test]
fn what_a_limit_leaves_open_is_marked() {
    let report =
        study_within(&problem(THREE_SILVERS), Study::default().check(true), &Limits::default().nodes(150));
    let audit = report.audit().unwrap();
    assert!(audit.flaws.iter().any(|flaw| !flaw.proved) && audit.is_sound().is_none());
    for nodes in 1..400 {
        let all = Study::default().check(true).variations(true).attempt(moves("S*5b"));
        let report = study_within(&problem(THREE_SILVERS), all, &Limits::default().nodes(nodes));
        assert!(report.solution().nodes() <= nodes);
        assert_eq!(report.solution().mate().is_some(), report.composed().is_some());
    }
}

#[test]
fn variations_leave_out_futile_drops() {
    let report = study(&problem(THREE_SILVERS), Study::default().variations(true));
    let [variation] = report.variations() else { panic!() };
    assert_eq!((variation.ply, variation.line.moves()), (1, &moves("6a5b S*6b")[..]));
    let report = study(&problem(LANCE), Study::default().variations(true));
    assert_eq!(report.variations(), []);
}
