//! Records dropped on the executable. A script stands in for the desktop's launcher.
#![cfg(target_os = "linux")]

#[path = "support/home.rs"]
mod home;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

const KIF: &str = "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n3 投了\n";

/// Runs the binary among two records. `xdg-open` is this line of shell.
fn run(args: &[&str], launcher: &str) -> (TempDir, Output) {
    let folder = tempfile::tempdir().unwrap();
    ["対局 1.kif", "対局 2.kif"].iter().for_each(|name| fs::write(folder.path().join(name), KIF).unwrap());
    let path = folder.path().join("xdg-open");
    fs::write(&path, format!("#!/bin/sh\n{launcher}\n")).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_yomisuji"));
    home::isolate(&mut command)
        .args(args)
        .arg("--nodes=100")
        .current_dir(&folder)
        .env("PATH", folder.path())
        .env("LANGUAGE", "en");
    let output = command.output().unwrap();
    (folder, output)
}

/// One test, since a script cannot be run while another thread's child may still hold it open for writing.
#[test]
fn a_drop_is_reviewed_and_its_page_is_opened() {
    for (args, page, succeeds) in [
        (&["対局 1.kif"][..], "対局 1.review.html", true),
        (&["対局 2.kif", "対局 1.kif"], "対局 2.review/index.html", true),
        (&["対局 1.kif", "missing.kif"], "対局 1.review.html", false),
        (&["review", "対局 1.kif", "--open", "--html=mine.html"], "mine.html", true),
    ] {
        let (folder, output) = run(args, r#"test -s "$1" && printf %s "$1" > opened"#);
        assert_eq!(output.status.success(), succeeds, "{output:?}");
        let opened = fs::read_to_string(folder.path().join("opened")).unwrap();
        assert_eq!(Path::new(&opened), folder.path().canonicalize().unwrap().join(page));
    }
    for (first, cause) in [
        ("対局 1.kif", "cannot open 対局 1.review.html in a browser"),
        ("missing.kif", "missing.kif: there is no such file"),
        ("reveiw", "similar subcommand"),
    ] {
        let (_, output) = run(&[first], "exit 3");
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
