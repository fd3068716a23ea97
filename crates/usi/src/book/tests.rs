use std::collections::BTreeMap;
use std::io::Write;

use rand::SeedableRng;
use rand::rngs::StdRng;
use tempfile::NamedTempFile;

use super::*;

const START: &str = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

fn saved(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    file
}

fn position(moves: &str) -> Position {
    Position::from_usi(&format!("startpos moves {moves}")).unwrap()
}

/// The entries for a position, written as a book would write them.
fn listed(text: impl AsRef<[u8]>, position: &Position) -> Vec<String> {
    let file = saved(text);
    let moves = Book::open(file.path()).unwrap().moves(position).unwrap();
    let line = |entry: &BookMove| {
        let reply = entry.reply().map_or("none".to_owned(), |reply| reply.to_string());
        format!("{} {reply} {} {} {}", entry.mv(), entry.score(), entry.depth(), entry.count())
    };
    moves.iter().map(line).collect()
}

fn choices(text: &str, position: &Position) -> BTreeMap<String, u32> {
    let file = saved(text);
    let book = Book::open(file.path()).unwrap();
    let mut rng = StdRng::seed_from_u64(1);
    let mut counts = BTreeMap::new();
    for entry in (0..400).filter_map(|_| book.choose(position, &mut rng).unwrap()) {
        *counts.entry(entry.mv().to_string()).or_default() += 1;
    }
    counts
}

/// The positions of random games in the order of their SFEN, each with a legal move.
fn random_entries(games: usize) -> BTreeMap<String, Move> {
    let mut rng = StdRng::seed_from_u64(2);
    let mut entries = BTreeMap::new();
    for _ in 0..games {
        let mut position = Position::startpos();
        while let Some(&mv) = position.legal_moves().choose(&mut rng).filter(|_| position.move_number() < 80)
        {
            entries.insert(file::key_of(&position.to_sfen()), mv);
            position.make(mv);
        }
    }
    entries
}

#[test]
fn reads_a_book_however_it_was_saved() {
    let clean = format!("#YANEURAOU-DB2016 1.00\n{START}\n2g2f none 35 32 80\n7g7f 3c3d 40 32 100\n");
    let untidy =
        format!("\u{feff}{START} \r\n\r\n// note\r\n2g2f  none\t35  32 80 \r\n7g7f 3c3d 40 32 100 #a b");
    let shift_jis =
        [format!("{START}\n2g2f None 35 32 80\n7g7f 3c3d 40 32 100 #").as_bytes(), b"\x95\xe0"].concat();
    for text in [clean.into_bytes(), untidy.into_bytes(), shift_jis] {
        assert_eq!(listed(text, &position("")), ["7g7f 3c3d 40 32 100", "2g2f none 35 32 80"]);
    }
}

#[test]
fn fields_may_be_missing_and_moves_repeated() {
    let text = format!("{START}\n7g7f\n2g2f none   8\n5g5f none none none 3\n{START}0\n7g7f 8c8d -5 9 2\n");
    assert_eq!(listed(text, &position("")), ["7g7f 8c8d -5 9 3", "2g2f none 0 0 8", "5g5f none 0 0 3"]);
}

#[test]
fn drops_illegal_moves_and_replies() {
    let text = format!("{START}\n7g7e none 900\nresign\nP*5e\n7g7f 7f7e 1\n");
    assert_eq!(listed(text, &position("")), ["7g7f none 1 0 1"]);
}

#[test]
fn ignores_the_move_number_and_the_order_of_hands() {
    let text = "sfen 4k4/9/9/9/9/9/9/9/4K4 b 2pPG 77\nG*5b\n";
    let position = Position::from_sfen("4k4/9/9/9/9/9/9/9/4K4 b GP2p 3").unwrap();
    assert_eq!(listed(text, &position), ["G*5b none 0 0 1"]);
}

#[test]
fn finds_the_flipped_position() {
    let text = "sfen 3k5/9/9/9/9/9/9/9/4K4 b Gp 1\nG*2c 6a7b 50 3 1\n";
    let position = Position::from_sfen("4k4/9/9/9/9/9/9/9/5K3 w Pg 1").unwrap();
    assert_eq!(listed(text, &position), ["G*8g 4i3h 50 3 1"]);
    let composed = Position::from_composed_sfen("4k4/9/9/9/9/9/P8/P8/5K3 w Pg 1").unwrap();
    assert!(listed(text, &composed).is_empty());
}

#[test]
fn varies_among_near_equal_moves_by_their_counts() {
    let text = format!(
        "{START}\n7g7f none 40 1 30\n2g2f none 10 1 10\n5g5f none 9 1 999\n1g1f none none none 999\n"
    );
    let counts = choices(&text, &position(""));
    assert_eq!(counts.keys().collect::<Vec<_>>(), ["2g2f", "7g7f"]);
    assert!((260..340).contains(&counts["7g7f"]), "{counts:?}");
    assert!(choices(&text, &position("1g1f")).is_empty());
}

#[test]
fn never_completes_a_perpetual_check() {
    let cycle = "1a2a 1i2i 2a1a 2i1i ".repeat(3);
    let mut position = Position::from_usi(&format!("8k/9/9/9/9/9/9/9/K7R w - 1 moves {cycle}")).unwrap();
    position.unmake();
    let text = format!("sfen {}\n2i1i none 500\n2i3i none 0\n", position.to_sfen());
    assert_eq!(choices(&text, &position).keys().collect::<Vec<_>>(), ["2i3i"]);
}

#[test]
fn a_large_book_is_searched_in_place_unless_it_is_unsorted() {
    let entries = random_entries(30);
    let padding = "#".repeat((17 << 20) / entries.len());
    let mut blocks: Vec<String> =
        entries.iter().map(|(key, mv)| format!("sfen {key} 9\r\n{padding}\r\n{mv}\r\n")).collect();
    for sorted in [true, false] {
        let file = saved(blocks.concat());
        let book = Book::open(file.path()).unwrap();
        assert_eq!(matches!(book.lookup, Lookup::Sorted), sorted);
        for (key, &mv) in entries.iter().step_by(7).chain(entries.last_key_value()) {
            let moves = book.moves(&Position::from_sfen(key).unwrap()).unwrap();
            assert_eq!(moves.iter().map(BookMove::mv).collect::<Vec<_>>(), [mv]);
        }
        for absent in ["+P7k/9/9/9/9/9/9/9/K8 b -", "s7k/9/9/9/9/9/9/9/K8 b -"] {
            assert_eq!(book.moves(&Position::from_sfen(absent).unwrap()).unwrap(), []);
        }
        blocks.reverse();
    }
}

#[test]
fn refuses_what_is_not_a_book() {
    let error = |bytes: &[u8]| Book::open(saved(bytes).path()).err().unwrap().fault;
    assert!(matches!(error(b""), Fault::NotABook));
    assert!(matches!(error("手合割：平手\n".as_bytes()), Fault::NotABook));
    assert!(matches!(error(&vec![0; 1 << 20]), Fault::LineTooLong));
    let missing = Book::open(Path::new("no such book.db")).err().unwrap();
    assert!(missing.to_string().starts_with("no such book.db: "), "{missing}");
}
