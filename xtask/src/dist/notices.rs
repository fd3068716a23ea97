//! The notices of the crates that are linked into the executable, in their own words.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::workspace;

const PREFACE: &str = "\
Third-party notices

Yomisuji's executable contains the Rust crates below. Where a crate offers a choice of licences, it is used under a
permissive one. THIRD-PARTY-RUST.html has the notices of Rust's standard library.
";
const MIT: &str = include_str!("../../../LICENSE-MIT");

/// The text of `THIRD-PARTY.txt` for a target.
pub fn of_target(target: &str) -> Result<String> {
    let cargo =
        |arguments: &str| workspace::output(workspace::cargo().args(arguments.split(' ')).arg(target));
    // Only `tree` leaves out what the tests and the other members of the workspace bring in.
    let linked =
        cargo("tree --locked --package yomisuji-cli --edges normal,no-proc-macro --prefix none --target")?;
    let metadata: Value =
        serde_json::from_str(&cargo("metadata --locked --format-version 1 --filter-platform")?)?;
    let is_linked = |package: &&Value| {
        let name = title(package);
        !package["source"].is_null() && linked.lines().any(|line| line.trim_end_matches(" (*)") == name)
    };
    render(metadata["packages"].as_array().context("Cargo listed no packages")?.iter().filter(is_linked))
}

/// A list of the packages, and then each text once, under the names of those that have it.
fn render<'a>(packages: impl Iterator<Item = &'a Value>) -> Result<String> {
    let (mut notices, mut holders) = (format!("{PREFACE}\n"), BTreeMap::<String, Vec<String>>::new());
    for package in packages {
        notices += &format!("{}: {}\n", title(package), field(package, "license"));
        for text in texts(package).with_context(|| title(package))? {
            holders.entry(text).or_default().push(title(package));
        }
    }
    for (text, titles) in holders {
        notices += &format!("\n{0}\n{1}\n{0}\n\n{text}\n", "=".repeat(80), titles.join("\n"));
    }
    Ok(notices)
}

/// The licences and notices that a package ships. One that ships none must offer MIT, whose terms stand in.
fn texts(package: &Value) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(Path::new(field(package, "manifest_path")).with_file_name(""))? {
        let entry = entry?;
        if is_notice(&entry.file_name().to_string_lossy()) {
            texts.push(fs::read_to_string(entry.path())?.replace('\r', "").trim_matches('\n').to_owned());
        }
    }
    if texts.is_empty() {
        let licence = field(package, "license");
        let offers_mit = licence.replace('/', " OR ").split(" OR ").any(|choice| choice == "MIT");
        ensure!(offers_mit, "it ships no text for its licence, `{licence}`");
        let authors = package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let authors = Vec::from_iter(authors).join(", ");
        let authors =
            if authors.is_empty() { format!("the authors of {}", field(package, "name")) } else { authors };
        let terms = MIT.find("Permission is").context("LICENSE-MIT has no terms")?;
        texts.push(format!("MIT License\n\nCopyright (c) {authors}\n\n{}", MIT[terms..].trim_end()));
    }
    Ok(texts)
}

/// The GPL is only ever one choice among others, and is not taken.
fn is_notice(file: &str) -> bool {
    let file = file.to_ascii_uppercase();
    ["LICEN", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| file.starts_with(start))
        && !file.contains("GPL")
}

/// The name and the version, as `cargo tree` spells them.
fn title(package: &Value) -> String {
    format!("{} v{}", field(package, "name"), field(package, "version"))
}

fn field<'a>(package: &'a Value, key: &str) -> &'a str {
    package[key].as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn notices(packages: &[(&str, &str, &[&str])]) -> Result<String> {
        let root = tempfile::tempdir()?;
        let package = |&(name, license, files): &(&str, &str, &[&str])| {
            let folder = root.path().join(name);
            fs::create_dir(&folder).unwrap();
            files.iter().for_each(|file| fs::write(folder.join(file), format!("text of {file}")).unwrap());
            let manifest = folder.join("Cargo.toml");
            json!({ "name": name, "version": "1.0.0", "license": license, "authors": ["A"], "manifest_path": manifest })
        };
        render(Vec::from_iter(packages.iter().map(package)).iter())
    }

    #[test]
    fn each_text_comes_once_under_all_its_crates() {
        let text = notices(&[
            ("one", "Apache-2.0", &["license-apache", "NOTICE", "README.md"]),
            ("two", "Apache-2.0 OR GPL-2.0-only", &["license-apache", "LICENSE-GPLv2"]),
        ])
        .unwrap();
        assert!(text.contains("one v1.0.0: Apache-2.0\n") && text.contains("=\none v1.0.0\ntwo v1.0.0\n="));
        let texts = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("text of ")));
        assert_eq!(texts, ["NOTICE", "license-apache"]);
    }

    #[test]
    fn a_crate_with_no_text_is_taken_under_mit_or_refused() {
        assert!(notices(&[("bare", "Zlib/MIT", &[])]).unwrap().contains("Copyright (c) A\n\nPermission is"));
        for (licence, files) in [("MIT AND Zlib", &[][..]), ("GPL-3.0-only", &["LICENSE-GPL"])] {
            let error = format!("{:#}", notices(&[("bare", licence, files)]).unwrap_err());
            assert!(error.starts_with("bare v1.0.0") && error.contains(licence), "{error}");
        }
    }
}
