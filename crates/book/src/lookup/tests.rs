use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yomisuji_board::Move;

use super::*;

const START: &str = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

fn opened(bytes: impl AsRef<[u8]>, extension: &str) -> Result<Book, BookError> {
    let mut file = tempfile::Builder::new().suffix(extension).tempfile().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    Book::open(file.path())
}

fn position(moves: &str) -> Position {
    Position::from_usi(&format!("startpos moves {moves}")).unwrap()
}

/// The entries for a position, written as a text book would write them.
fn entries(book: &Book, position: &Position) -> Vec<String> {
    let line = |entry: &BookMove| {
        let reply = entry.reply.map_or("none".to_owned(), |reply| reply.to_string());
        let (score, depth) = (entry.score.unwrap_or(0), entry.depth.unwrap_or(0));
        format!("{} {reply} {score} {depth} {}", entry.mv, entry.count)
    };
    book.moves(position).unwrap().iter().map(line).collect()
}

fn text_book(text: &str) -> Book {
    Book::from_bytes(text.into(), BookFormat::Text).unwrap()
}

/// The positions of random games in the order of their SFEN, each with a legal move.
fn random_entries(games: usize) -> BTreeMap<String, Move> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut entries = BTreeMap::new();
    for _ in 0..games {
        let mut position = Position::startpos();
        while let Some(&mv) = position.legal_moves().choose(&mut rng).filter(|_| position.move_number() < 80)
        {
            entries.insert(position.to_sfen().rsplit_once(' ').unwrap().0.to_owned(), mv);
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
    for text in [clean.replace('\n', "\r").into_bytes(), clean.into_bytes(), untidy.into_bytes(), shift_jis] {
        assert_eq!(
            entries(&opened(text, ".db").unwrap(), &position("")),
            ["7g7f 3c3d 40 32 100", "2g2f none 35 32 80"]
        );
    }
}

#[test]
fn fields_may_be_missing_and_moves_repeated() {
    let text = format!("{START}\n7g7f\n2g2f none   8\n5g5f none none none 3\n{START}0\n7g7f 8c8d -5 9 2\n");
    let expected = ["7g7f 8c8d -5 9 3", "2g2f none 0 0 8", "5g5f none 0 0 3"];
    assert_eq!(entries(&text_book(&text), &position("")), expected);
}

#[test]
fn drops_illegal_moves_and_replies() {
    let book = text_book(&format!("{START}\n7g7e none 900\nresign\nP*5e\n7g7f 7f7e 1\n"));
    assert_eq!(entries(&book, &position("")), ["7g7f none 1 0 1"]);
}

#[test]
fn ignores_the_move_number_and_the_order_of_hands() {
    let book = text_book("sfen 4k4/9/9/9/9/9/9/9/4K4 b 2pPG 77\nG*5b\n");
    assert_eq!(entries(&book, &"4k4/9/9/9/9/9/9/9/4K4 b GP2p 3".parse().unwrap()), ["G*5b none 0 0 1"]);
}

#[test]
fn finds_the_flipped_position() {
    let book = text_book("sfen 3k5/9/9/9/9/9/9/9/4K4 b Gp 1\nG*2c 6a7b 50 3 1\n");
    assert_eq!(entries(&book, &"4k4/9/9/9/9/9/9/9/5K3 w Pg 1".parse().unwrap()), ["G*8g 4i3h 50 3 1"]);
    let composed = Position::from_composed_sfen("4k4/9/9/9/9/9/P8/P8/5K3 w Pg 1").unwrap();
    assert!(entries(&book, &composed).is_empty());
}

#[test]
fn a_book_is_indexed_in_any_order_and_if_too_large_is_searched_in_place() {
    let entries = random_entries(30);
    let mut blocks = Vec::from_iter(entries.iter().map(|(key, mv)| format!("sfen {key} 9\r\n{mv}\r\n")));
    let open = |blocks: &[String], max_indexed| {
        let bytes = blocks.concat().into_bytes();
        let index = text::TextBook::new(Storage::new(Cursor::new(&bytes))?, max_indexed)?;
        Ok(Book { path: None, file: None, contents: Contents::Text(index), bytes: Some(bytes) })
    };
    let in_place = open(&blocks, 0).unwrap();
    blocks.swap(700, 1500);
    let indexed = open(&blocks, u64::MAX).unwrap();
    assert!(in_place.warning().unwrap().contains("missed") && indexed.warning().is_none());
    for book in [in_place, indexed] {
        for (key, &mv) in entries.iter().step_by(10).chain(entries.last_key_value()) {
            let moves = book.moves(&Position::from_sfen(key).unwrap()).unwrap();
            assert_eq!(moves.iter().map(|entry| entry.mv).collect::<Vec<_>>(), [mv]);
        }
        for absent in ["+P7k/9/9/9/9/9/9/9/K8 b -", "s7k/9/9/9/9/9/9/9/K8 b -"] {
            assert_eq!(book.moves(&Position::from_sfen(absent).unwrap()).unwrap(), []);
        }
    }
    blocks.reverse();
    assert!(matches!(open(&blocks, 0), Err(Cause::NotSorted(_))));
}

/// Black can drop a gold, and can promote the pawn.
const ENDING: &str = "4k4/9/9/P8/9/9/9/9/4K4 b G 1";

fn ybb_file(with_depth: bool) -> Vec<u8> {
    let mut records = [
        (position(""), vec![(0x1E3B, 40), (0x0783, -5)]),
        (ENDING.parse().unwrap(), vec![(0x43A8, 2), (0xA5CA, 1)]),
    ];
    records.sort_by_key(|(position, _)| position.to_packed());
    let (mut index, mut moves) =
        ([ybb::MAGIC, &2u64.to_le_bytes(), &u64::from(with_depth).to_le_bytes()].concat(), Vec::new());
    for (position, entries) in records {
        index.extend(position.to_packed().unwrap().0);
        index.extend((moves.len() as u64).to_le_bytes());
        index.extend([1, 0, 2, 0]);
        for (mv, score) in entries {
            moves.extend(u16::to_le_bytes(mv));
            moves.extend(i16::to_le_bytes(score));
            moves.extend(if with_depth { &[32, 0][..] } else { &[] });
        }
    }
    [index, moves].concat()
}

#[test]
fn reads_a_binary_book_under_any_name() {
    let book = opened(ybb_file(true), ".db").unwrap();
    assert_eq!(entries(&book, &position("")), ["7g7f none 40 32 1"]);
    assert_eq!(entries(&book, &position("1g1f")), [""; 0]);
    let book = opened(ybb_file(false), ".ybb").unwrap();
    assert_eq!(entries(&book, &ENDING.parse().unwrap()), ["G*5e none 2 0 1", "9d9c+ none 1 0 1"]);
}

fn apery_record(key: u64, mv: u16, count: u16, score: i32) -> Vec<u8> {
    [&key.to_le_bytes()[..], &mv.to_le_bytes(), &count.to_le_bytes(), &score.to_le_bytes()].concat()
}

/// Apery's keys for the starting position and for `ENDING`, as cshogi gives them.
const APERY_KEYS: [u64; 2] = [0xEEBE_8EE7_E1AD_7E15, 0xED91_DE78_95A5_9691];

fn apery_file() -> Vec<u8> {
    let [start, ending] = APERY_KEYS;
    let records = [(ending, 0x2BA8, 3, 9), (start, 0x1E3B, 7, -12), (ending, 0x65CA, 1, 0)];
    records.map(|(key, mv, count, score)| apery_record(key, mv, count, score)).concat()
}

#[test]
fn reads_aperys_book_in_any_order() {
    let book = opened(apery_file(), ".BIN").unwrap();
    assert_eq!(entries(&book, &position("")), ["7g7f none -12 0 7"]);
    assert_eq!(entries(&book, &ENDING.parse().unwrap()), ["G*5e none 9 0 3", "9d9c+ none 0 0 1"]);
    let uncounted = opened(apery_record(APERY_KEYS[0], 0x0305, 0, 99), ".bin").unwrap();
    assert_eq!(entries(&uncounted, &position("")), ["1g1f none 99 0 0"]);
    assert_eq!(entries(&opened(format!("{START}\n7g7f\n"), ".bin").unwrap(), &position("")).len(), 1);
}

#[test]
fn aperys_book_is_read_whole_as_far_as_the_start_leads() {
    let Reading { book, omissions, .. } = BookGraph::from_bytes(&apery_file(), BookFormat::Apery).unwrap();
    let first = &book.choices(&position("")).moves[0];
    assert_eq!((first.mv.to_string(), first.score, first.count), ("7g7f".to_owned(), Some(-12), Some(7)));
    assert_eq!(Vec::from_iter(omissions.iter()), [(crate::Omission::Unreachable, 2)]);
}

/// A state's SFEN, and each of its moves with its mark, its weight and the state that it leads to.
fn sbk_state(sfen: &str, moves: &[[i64; 4]]) -> Vec<u8> {
    let field = |tag: u8, bytes: &[u8]| [&[tag << 3 | 2, bytes.len() as u8], bytes].concat();
    let mut state = [&[8, 0, 16, 0, 24, 0, 32, 0, 40, 0, 48, 0][..], &field(7, sfen.as_bytes())].concat();
    for values in moves {
        let mut edge = Vec::new();
        for (tag, &value) in (1..).zip(values) {
            edge.push(tag << 3);
            prost::encoding::encode_varint(value as u64, &mut edge);
        }
        state.extend(field(9, &edge));
    }
    field(3, &state)
}

fn sbk_file() -> Vec<u8> {
    [
        sbk_state("", &[[0x0100_7677, 0, 5, 1], [0x0100_1617, 4, 9, -1], [0x0100_9697, 0, 0, 99]]),
        sbk_state("", &[[0x9100_3433_u32 as i32 as i64, 2, 1, 0]]),
        sbk_state(ENDING, &[[0x0500_5500, 0, 2, -1], [0x0108_9394, 0, 1, -1]]),
    ]
    .concat()
}

#[test]
fn reads_shogiguis_book_and_leaves_its_bad_moves() {
    let book = opened(sbk_file(), ".sbk").unwrap();
    assert_eq!(entries(&book, &position("")), ["7g7f none 0 0 5"]);
    assert_eq!(entries(&book, &position("7g7f")), ["3c3d none 0 0 1"]);
    assert_eq!(entries(&book, &ENDING.parse().unwrap()), ["G*5e none 0 0 2", "9d9c+ none 0 0 1"]);
}

#[test]
fn refuses_what_is_not_a_book() {
    let cut = |bytes: Vec<u8>| bytes[..bytes.len() - 1].to_vec();
    for (bytes, extension, cause) in [
        (Vec::new(), ".db", "no line near its start"),
        ("手合割：平手\n".into(), ".kif", "no line near its start"),
        (vec![0; 1 << 20], ".db", "64 KiB"),
        (cut(ybb_file(true)), ".ybb", "cut short"),
        (b"YANE".into(), ".ybb", "header"),
        (cut(apery_file()), ".bin", "16 bytes"),
        (vec![0xFF; 160], ".bin", "do not hold moves"),
        (cut(sbk_file()), ".sbk", "not a ShogiGUI book"),
        (Vec::new(), ".sbk", "no positions"),
    ] {
        let error = opened(bytes, extension).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let missing = Book::open("no such book.db").err().unwrap();
    assert!(missing.to_string().starts_with("no such book.db: "), "{missing}");
}

#[test]
fn a_damaged_book_is_refused_or_gives_legal_moves() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let files =
        [(ybb_file(true), BookFormat::Ybb), (apery_file(), BookFormat::Apery), (sbk_file(), BookFormat::Sbk)];
    for (file, format) in files.iter().cycle().take(1500) {
        let mut bytes = file.clone();
        (0..3).for_each(|_| bytes[rng.random_range(0..file.len())] = rng.random());
        let Ok(book) = Book::from_bytes(bytes, *format) else { continue };
        for position in [position(""), ENDING.parse().unwrap()] {
            assert!(
                book.moves(&position).unwrap_or_default().iter().all(|entry| position.is_legal(entry.mv))
            );
        }
    }
}

#[test]
fn a_book_that_is_saved_again_gives_its_old_moves_or_an_error() {
    let saves: [fn(&Path, &[u8]); 5] = [
        |path, bytes| fs::write(path, bytes).unwrap(),
        |path, _| fs::write(path, "").unwrap(),
        |path, _| fs::remove_file(path).unwrap(),
        |path, bytes| {
            fs::write(path.with_extension("new"), bytes).unwrap();
            fs::rename(path.with_extension("new"), path).unwrap();
        },
        |path, bytes| {
            let (mut file, time) =
                (File::options().write(true).open(path).unwrap(), path.metadata().unwrap().modified());
            file.write_all(bytes).unwrap();
            // Only Unix keeps a time that a program cannot put back.
            if cfg!(unix) {
                file.set_modified(time.unwrap()).unwrap();
            }
        },
    ];
    let folder = tempfile::tempdir().unwrap();
    let text = format!("{START}\n7g7f\n").into_bytes();
    for (name, bytes, is_indexed) in [
        ("a.db", text, true),
        ("a.ybb", ybb_file(true), true),
        ("a.bin", apery_file(), false),
        ("a.sbk", sbk_file(), false),
    ] {
        for (save, max_copied) in saves.iter().flat_map(|save| [(save, 0), (save, MAX_COPIED)]) {
            let path = folder.path().join(name);
            fs::write(&path, &bytes).unwrap();
            let book = Book::open_copying(&path, max_copied).unwrap();
            let before = book.moves(&position("")).unwrap();
            assert!(!book.is_outdated() && before.len() == 1, "{name}");
            save(&path, &vec![b'#'; bytes.len()]);
            assert!(book.is_outdated(), "{name}");
            match book.moves(&position("")) {
                Err(error) => assert!(is_indexed && max_copied == 0 && matches!(error.cause, Cause::Changed)),
                Ok(moves) => assert_eq!(moves, before, "{name}"),
            }
        }
    }
}

#[test]
fn an_index_refuses_the_bytes_of_another_book() {
    let other = START.replace(" b ", " w ");
    let mut shorter = ybb_file(true);
    shorter[ybb::MAGIC.len()] = 1;
    for (format, old, new) in [
        (BookFormat::Text, format!("{START}\n7g7f\n").into_bytes(), format!("{other}\n1g1f\n").into_bytes()),
        (BookFormat::Ybb, ybb_file(true), shorter),
    ] {
        let book = Book { bytes: Some(new), ..Book::from_bytes(old, format).unwrap() };
        assert!(matches!(book.moves(&position("")).unwrap_err().cause, Cause::Changed));
    }
}

/// On Windows, an open file cannot be saved by a program that does not share it.
#[cfg(target_os = "linux")]
#[test]
fn a_book_on_disk_does_not_hold_its_file_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().canonicalize().unwrap().join("a.ybb");
    fs::write(&path, ybb_file(true)).unwrap();
    let book = Book::open_copying(&path, 0).unwrap();
    assert_eq!(entries(&book, &position("")).len(), 1);
    let mut open =
        fs::read_dir("/proc/self/fd").unwrap().filter_map(|entry| entry.ok()?.path().read_link().ok());
    assert!(!open.any(|file| file == path));
}
