//! The rule of replacing, for each kind of seal and each thing that can be in the way.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, tempdir};
use yomisuji_files::{Error, Obstacle, Placement, Seal, Writer};

const PLACEMENTS: [Placement; 4] = [Placement::Kif, Placement::Html, Placement::Svg, Placement::Beside];

fn place() -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("out.txt");
    (folder, path)
}

fn content(text: &str) -> Vec<u8> {
    format!("first line\n<meta charset>\n{text}\n").into_bytes()
}

/// Writes under a seal, and gives what was in the way.
fn write(path: &Path, placement: Placement, subjects: &[&str], text: &str) -> Option<Obstacle> {
    let (writer, before) = (Writer::default(), fs::read(path).ok());
    match writer.file(path).sealed(Seal::new(placement, subjects)).write(&content(text)) {
        Ok(_) => {
            assert!(fs::read_to_string(path).unwrap().ends_with(&format!("{text}\n")));
            None
        }
        Err(Error::Taken { obstacle, .. }) => {
            assert_eq!(fs::read(path).ok(), before);
            Some(obstacle)
        }
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn only_an_unchanged_file_of_the_same_subject_is_replaced() {
    for placement in PLACEMENTS {
        let (_folder, path) = place();
        assert_eq!(write(&path, placement, &["a"], "one"), None);
        assert_eq!(write(&path, placement, &["a"], "two"), None);
        assert_eq!(write(&path, placement, &["b"], "three"), Some(Obstacle::OtherSubject));
        let ours = fs::read(&path).unwrap();
        for index in 0..ours.len() {
            let mut edited = ours.clone();
            edited[index] = b'#' + u8::from(ours[index] == b'#');
            fs::write(&path, edited).unwrap();
            assert!(write(&path, placement, &["a"], "four").is_some(), "{placement:?}, byte {index}");
        }
        fs::write(&path, [&ours[..], b"mine"].concat()).unwrap();
        assert_eq!(write(&path, placement, &["a"], "four"), Some(Obstacle::Edited));
    }
}

#[test]
fn a_list_replaces_a_list_of_some_of_its_subjects() {
    let (_folder, path) = place();
    assert_eq!(write(&path, Placement::Html, &["a", "b"], "one"), None);
    assert_eq!(write(&path, Placement::Html, &["c", "b", "a"], "two"), None);
    assert_eq!(write(&path, Placement::Html, &["a", "b"], "three"), Some(Obstacle::OtherSubject));
}

#[test]
fn a_version_1_seal_still_vouches_for_its_file() {
    for (placement, name) in PLACEMENTS.into_iter().zip(["kif", "html", "svg", "binary"]) {
        let (folder, _) = place();
        for stored in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v1")).unwrap().flatten()
        {
            fs::write(folder.path().join(stored.file_name()), fs::read(stored.path()).unwrap()).unwrap();
        }
        assert_eq!(write(&folder.path().join(name), placement, &["b"], "two"), Some(Obstacle::OtherSubject));
        assert_eq!(write(&folder.path().join(name), placement, &["a"], "two"), None);
    }
}

#[test]
fn a_file_with_no_seal_is_kept_and_so_is_one_with_the_name_of_a_seal() {
    for (placement, name, obstacle) in [
        (Placement::Kif, "out.txt", Obstacle::Exists),
        (Placement::Beside, "out.txt.seal", Obstacle::SealTaken),
    ] {
        for theirs in ["", "notes"] {
            let (folder, path) = place();
            fs::write(folder.path().join(name), theirs).unwrap();
            assert_eq!(write(&path, placement, &["a"], "one"), Some(obstacle));
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), theirs);
        }
    }
}

#[test]
fn an_input_is_kept_whatever_vouches_for_it() {
    let (folder, path) = place();
    fs::write(&path, "same").unwrap();
    let writer = Writer::reading([folder.path().join(".").join("out.txt")]);
    let refusal = writer.file(&path).replacing(|_| true).write(b"same").unwrap_err();
    assert!(matches!(refusal, Error::Taken { obstacle: Obstacle::Input, .. }), "{refusal}");
    Writer::default().file(&path).write(b"same").unwrap();
}

#[test]
fn a_free_name_is_used_again_by_the_next_run_but_not_by_this_one() {
    let (folder, path) = place();
    fs::create_dir(&path).unwrap();
    for text in ["one", "two"] {
        let writer = Writer::default();
        for name in ["out~2.txt", "out~3.txt"] {
            let output = writer.file(&path).sealed(Seal::new(Placement::Kif, ["a"])).or_free_name();
            let written = output.write(&content(text)).unwrap();
            assert_eq!(
                (written.path, written.obstacle),
                (folder.path().join(name), Some(Obstacle::NotAFile))
            );
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_file_that_is_saved_during_a_write_is_kept() {
    for is_first_write in [true, false] {
        let (_folder, path) = place();
        if !is_first_write {
            write(&path, Placement::Beside, &["a"], "one");
        }
        let writer = Writer::default();
        let result = writer.file(&path).sealed(Seal::new(Placement::Beside, ["a"])).stream(|file| {
            file.write_all(b"ours").and_then(|()| fs::write(&path, "theirs")).unwrap();
            Ok::<_, Error>(())
        });
        assert!(matches!(result, Err(Error::Taken { .. })));
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
    }
}

#[test]
fn a_write_that_fails_leaves_nothing() {
    let (folder, path) = place();
    let writer = Writer::default();
    let failure = || Err(Box::<dyn std::error::Error>::from("failed"));
    writer.file(&path).stream(|file| file.write_all(&[0; 100_000]).map(|()| failure())?).unwrap_err();
    writer.folder(&path, |draft| fs::write(draft.join("part"), "x").map(|()| failure())?).unwrap_err();
    writer.file(&path).check().unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    assert!(matches!(writer.file(path.join("deeper")).check(), Err(Error::Io { .. })));
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    for placement in PLACEMENTS {
        let (folder, path) = place();
        let link = folder.path().join("link");
        symlink("out.txt", &link).unwrap();
        assert_eq!(write(&link, placement, &["a"], "one"), None);
        fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
        assert_eq!(write(&link, placement, &["a"], "two"), None);
        assert!(link.is_symlink());
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&path, PermissionsExt::from_mode(0o440)).unwrap();
        assert_eq!(write(&path, placement, &["a"], "three"), Some(Obstacle::Protected));
        fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
        fs::hard_link(&path, folder.path().join("hard")).unwrap();
        assert_eq!(write(&path, placement, &["a"], "three"), Some(Obstacle::Protected));
    }
}
