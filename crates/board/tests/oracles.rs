//! Seeded random games, with each fast routine compared to a slow or independent one.

use std::collections::HashSet;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yomisuji_board::{
    Bitboard, Color, Cpu, Move, MoveList, Piece, PieceKind, Position, Promotions, Square, attacks,
};

const EVEN: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const CROWDED: &str = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
const MOST_MOVES: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";
const ONE_KING: &str = "6snl/6gk1/6ppp/9/9/9/9/9/9 b RBGSN2Lrb2g2s2nl15p 1";
/// Several pawns on a file, and pieces of both sides that can never move.
const COMPOSED: &str = "PLN1k2P1/1N2g2P1/7P1/p2P5/p2P2p2/6p2/p8/p3G2n1/p1l1K1np1 b RBSPrbsp 1";

fn for_random_positions(games: u64, starts: &[&str], mut test: impl FnMut(&mut Position)) {
    for seed in 0..games {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut position = Position::from_composed_sfen(starts.choose(&mut rng).unwrap()).unwrap();
        for _ in 0..150 {
            test(&mut position);
            let mut moves = position.legal_moves();
            // Left alone, random play drops every piece at once and never builds a hand.
            if rng.random_bool(0.6) && moves.iter().any(|mv| !mv.is_drop()) {
                moves.retain(|mv| !mv.is_drop());
            }
            let Some(&mv) = moves.choose(&mut rng) else { break };
            position.make(mv);
        }
    }
}

fn in_games(games: u64, test: impl FnMut(&mut Position)) {
    for_random_positions(games, &[EVEN, CROWDED, MOST_MOVES, ONE_KING], test);
}

fn everywhere(games: u64, mut test: impl FnMut(&mut Position)) {
    in_games(games, &mut test);
    for_random_positions(games / 4, &[COMPOSED], test);
}

fn set(moves: &[Move]) -> HashSet<Move> {
    let set: HashSet<Move> = moves.iter().copied().collect();
    assert_eq!(set.len(), moves.len(), "a move is listed twice");
    set
}

#[test]
fn perft_counts_on_every_kernel() {
    for cpu in Cpu::available() {
        for (sfen, depth, leaves) in
            [(EVEN, 4, 719_731), (CROWDED, 3, 4_809_015), (MOST_MOVES, 3, 53_393_368)]
        {
            let mut position = Position::from_usi(sfen).unwrap();
            position.set_cpu(cpu);
            assert_eq!(position.perft(depth), leaves);
        }
    }
}

#[test]
fn every_kernel_lists_moves_in_one_order() {
    everywhere(40, |position| {
        let best = position.legal_moves();
        for cpu in Cpu::available() {
            position.set_cpu(cpu);
            assert_eq!(*position.legal_moves(), *best, "{position:?}");
        }
    });
}

#[test]
fn legal_moves_agree_with_shogi_legality_lite() {
    for_random_positions(12, &[EVEN, CROWDED, MOST_MOVES], |position| {
        let theirs = shogi_legality_lite::all_legal_moves_partial(&(&*position).into());
        let theirs: Vec<Move> = theirs.into_iter().map(|mv| mv.try_into().unwrap()).collect();
        assert_eq!(set(&position.legal_moves()), set(&theirs), "{position:?}");
    });
}

#[test]
fn any_sixteen_bits_are_legal_only_if_generated() {
    everywhere(12, |position| {
        let accepted: Vec<Move> =
            (0..=u16::MAX).filter_map(Move::from_bits).filter(|&mv| position.is_legal(mv)).collect();
        assert_eq!(set(&accepted), set(&position.legal_moves()), "{position:?}");
    });
}

#[test]
fn a_pawn_is_never_dropped_on_a_file_that_has_several() {
    let position = Position::from_composed_sfen(COMPOSED).unwrap();
    let drops = position.legal_moves();
    let drops = drops.iter().filter(|mv| mv.dropped() == Some(PieceKind::Pawn));
    assert_eq!(drops.map(|mv| mv.to().file()).collect::<HashSet<_>>(), HashSet::from([1, 3, 4, 5, 7, 8]));
}

#[test]
fn stages_partition_the_legal_moves() {
    everywhere(100, |position| {
        let mut staged = MoveList::new();
        position.generate_captures(&mut staged, Promotions::Optional);
        let captures = staged.len();
        position.generate_quiets(&mut staged, Promotions::Optional);
        position.generate_drops(&mut staged);
        assert_eq!(set(&staged), set(&position.legal_moves()));
        assert!(
            staged.iter().enumerate().all(|(at, mv)| position.piece_at(mv.to()).is_some() == (at < captures))
        );

        let mut sensible = MoveList::new();
        position.generate_all(&mut sensible, Promotions::Sensible);
        for skipped in set(&staged).difference(&set(&sensible)) {
            assert!(sensible.contains(&Move::normal(Move::from(*skipped).unwrap(), skipped.to(), true)));
        }
        let mut sensible_captures = MoveList::new();
        position.generate_captures(&mut sensible_captures, Promotions::Sensible);
        sensible.retain(|mv| position.piece_at(mv.to()).is_some());
        assert_eq!(set(&sensible_captures), set(&sensible));

        let mut evasions = MoveList::new();
        position.generate_evasions(&mut evasions, Promotions::Optional);
        assert_eq!(evasions.len(), if position.in_check() { staged.len() } else { 0 });
    });
}

#[test]
fn checks_keys_and_changes_agree_with_making_the_move() {
    everywhere(40, |position| {
        let (sfen, key) = (position.to_sfen(), position.key());
        assert_eq!(Position::from_composed_sfen(&sfen).unwrap().key(), key);
        let mut checks = Vec::new();
        for &mv in &position.legal_moves() {
            let predicted = (position.gives_check(mv), position.key_after(mv), position.board_key_after(mv));
            position.make(mv);
            assert_eq!(predicted, (position.in_check(), position.key(), position.board_key()), "{sfen} {mv}");
            let us = position.side_to_move();
            assert_eq!(
                position.checkers(),
                position.king(us).map(|k| position.attackers(!us, k)).unwrap_or_default()
            );
            checks.extend(position.in_check().then_some(mv));
            position.unmake();
        }
        assert_eq!((position.to_sfen(), position.key()), (sfen, key));
        let mut generated = MoveList::new();
        position.generate_checks(&mut generated, Promotions::Optional);
        assert_eq!(set(&generated), set(&checks), "{position:?}");

        if let Some(&mv) = position.legal_moves().first() {
            let mut placements: HashSet<_> = position.placements().collect();
            let change = position.make(mv);
            for transfer in [Some(change.moved), change.captured].into_iter().flatten() {
                assert!(placements.remove(&transfer.before) && placements.insert(transfer.after));
            }
            assert_eq!(placements, position.placements().collect());
            position.unmake();
        }
    });
}

#[test]
fn the_bitboards_by_kind_agree_with_the_squares() {
    let mut seen = HashSet::new();
    in_games(40, |position| {
        for piece in
            Color::ALL.into_iter().flat_map(|color| PieceKind::ALL.map(|kind| Piece::new(color, kind)))
        {
            let squares =
                Vec::from_iter(Square::all().filter(|&square| position.piece_at(square) == Some(piece)));
            assert_eq!(Vec::from_iter(position.pieces(piece.color(), piece.kind())), squares, "{position:?}");
            seen.extend(squares.first().map(|_| piece));
        }
    });
    assert_eq!(seen.len(), 28);
}

#[test]
fn quick_mate_is_sound_and_finds_most_mates() {
    let (mut quick, mut all) = (0, 0);
    everywhere(400, |position| {
        all += u32::from(!position.in_check() && position.mate_in_one().is_some());
        if let Some(mv) = position.quick_mate() {
            position.play(mv).unwrap();
            assert!(position.in_check() && position.is_checkmate(), "{position:?} after {mv}");
            position.unmake();
            quick += 1;
        }
    });
    assert!(all > 500 && quick * 10 > all * 9, "{quick} of {all}");
}

/// What the side to take gains on `to`, by plain recursion over a list of pieces.
fn slow_exchange(pieces: &[(Square, Piece)], to: Square, victim: Piece) -> i32 {
    let occupied = pieces.iter().fold(Bitboard::EMPTY, |all, &(square, _)| all | square.into());
    let cost =
        |piece: Piece| if piece.kind() == PieceKind::King { 100_000 } else { piece.kind().capture_value() };
    let takers = pieces.iter().filter(|&&(from, piece)| {
        piece.color() != victim.color() && attacks(piece, from, occupied).contains(to)
    });
    let Some(&(from, taker)) = takers.min_by_key(|&&(_, piece)| cost(piece)) else { return 0 };
    let rest: Vec<_> = pieces.iter().copied().filter(|&(square, _)| square != from).collect();
    if victim.kind() == PieceKind::King {
        cost(victim)
    } else {
        (cost(victim) - slow_exchange(&rest, to, taker)).max(0)
    }
}

#[test]
fn exchange_agrees_with_plain_recursion() {
    everywhere(10, |position| {
        for &mv in &position.legal_moves() {
            let others = position.occupied().filter(|&square| Some(square) != mv.from() && square != mv.to());
            let pieces: Vec<_> = others.map(|square| (square, position.piece_at(square).unwrap())).collect();
            let mover = mv.from().map_or(position.piece_after(mv), |from| position.piece_at(from).unwrap());
            let gain = position.piece_at(mv.to()).map_or(0, |victim| victim.kind().capture_value());
            let value = gain - slow_exchange(&pieces, mv.to(), mover);
            assert!(position.see_ge(mv, value) && !position.see_ge(mv, value + 1), "{position:?} {mv}");
        }
    });
}

#[test]
fn games_survive_text_packing_and_shogi_core() {
    let mut rng = StdRng::seed_from_u64(1);
    in_games(8, |position| {
        assert_eq!(Position::from_usi(&position.to_usi()).unwrap().to_sfen(), position.to_sfen());
        let theirs = shogi_core::Position::from(&*position);
        assert_eq!(theirs.to_sfen_owned(), position.to_sfen());
        assert_eq!(Position::try_from(&theirs).unwrap().to_usi(), position.to_usi());

        let Some(mut packed) = position.to_packed() else { return };
        assert_eq!(Position::from_packed(packed, 1).as_ref(), Ok(&*position));
        packed.0[rng.random_range(0..32)] ^= 1 << rng.random_range(0..8);
        assert_ne!(Position::from_packed(packed, 1).as_ref(), Ok(&*position), "a flipped bit goes unseen");
    });
}
