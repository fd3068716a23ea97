//! The licence notices of the libraries in the executable, the site and the npm package, in their own words.
//!
//! cargo-about and cargo-bundle-licenses read no npm packages, and name no copyright holder for a crate that ships no
//! licence file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::workspace;

const PREFACE: &str = "\
Licence notices

This build of Yomisuji contains the libraries below. Where a library offers a choice of licences, it is used under a
permissive one.
";
const MIT: &str = include_str!("../../LICENSE-MIT");
/// The one library that is kept in the repository, for the drill. Its licence is its first block comment.
const TS_FSRS: &str = include_str!("../../crates/review/page/src/fsrs.js");

/// A crate or an npm package.
struct Library {
    /// The name and the version, as `cargo tree` spells them.
    title: String,
    licence: String,
    authors: Vec<String>,
    folder: PathBuf,
}

impl Library {
    /// Reads the fields that Cargo's metadata and npm's lock file both have.
    fn new(name: &str, package: &Value, folder: PathBuf) -> Library {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        Library {
            title: format!("{name} v{}", text(&package["version"])),
            licence: text(&package["license"]),
            authors: package["authors"].as_array().into_iter().flatten().map(text).collect(),
            folder,
        }
    }
}

/// The notices for the executable of a target.
pub fn of_executable(target: &str) -> Result<String> {
    render(&crates("yomisuji-cli", target)?)
}

/// The notices for the site and the npm package: Yomisuji's own, its crates' and its installed npm packages'.
pub fn of_site(target: &str) -> Result<String> {
    let own = json!({ "version": env!("CARGO_PKG_VERSION"), "license": env!("CARGO_PKG_LICENSE") });
    let mut libraries = vec![Library::new("Yomisuji", &own, workspace::root().into())];
    libraries.extend(crates("yomisuji-web", target)?);
    let site = workspace::root().join("crates/web");
    let lock: Value = serde_json::from_slice(&fs::read(site.join("package-lock.json"))?)?;
    for (path, package) in lock["packages"].as_object().context("npm's lock file lists no packages")? {
        if let Some((_, name)) = path.rsplit_once("node_modules/").filter(|_| package["dev"] != true) {
            libraries.push(Library::new(name, package, site.join(path)));
        }
    }
    render(&libraries)
}

/// The crates from outside the workspace that are linked into `package`.
fn crates(package: &str, target: &str) -> Result<Vec<Library>> {
    let cargo = |arguments: &str| workspace::output(workspace::cargo().args(arguments.split(' ')));
    // Only `tree` leaves out what the tests and the other members of the workspace bring in.
    let linked = cargo(&format!(
        "tree --locked -p {package} -e normal,no-proc-macro --prefix none --target {target}"
    ))?;
    let metadata = cargo(&format!("metadata --locked --format-version 1 --filter-platform {target}"))?;
    let library = |package: &Value| {
        let folder = Path::new(package["manifest_path"].as_str()?).with_file_name("");
        let library = Library::new(package["name"].as_str()?, package, folder);
        // The workspace's own crates never match, since `tree` prints their paths too.
        linked.lines().any(|line| line.trim_end_matches(" (*)") == library.title).then_some(library)
    };
    let metadata: Value = serde_json::from_str(&metadata)?;
    Ok(metadata["packages"]
        .as_array()
        .context("Cargo listed no packages")?
        .iter()
        .filter_map(library)
        .collect())
}

/// Lists the libraries, and then gives each text once, under the names of the libraries that ship it.
fn render(libraries: &[Library]) -> Result<String> {
    let (mut notices, mut holders) = (format!("{PREFACE}\n"), BTreeMap::<String, Vec<&str>>::new());
    for library in libraries {
        notices += &format!("{}: {}\n", library.title, library.licence);
        for text in texts(library).with_context(|| library.title.clone())? {
            holders.entry(text).or_default().push(&library.title);
        }
    }
    let (_, comment) = TS_FSRS.split_once("/*! ts-fsrs").context("ts-fsrs has lost its licence")?;
    notices += "ts-fsrs: MIT\n";
    holders
        .entry(comment.split("*/").next().unwrap_or(comment).trim().to_owned())
        .or_default()
        .push("ts-fsrs");
    for (text, titles) in holders {
        notices += &format!("\n{0}\n{1}\n{0}\n\n{text}\n", "=".repeat(80), titles.join("\n"));
    }
    Ok(notices)
}

/// The licences and notices that a library ships. One that ships none must offer MIT, whose terms stand in.
fn texts(Library { title, licence, authors, folder }: &Library) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if is_notice(&entry.file_name().to_string_lossy()) {
            texts.push(fs::read_to_string(entry.path())?.replace('\r', "").trim_matches('\n').to_owned());
        }
    }
    if texts.is_empty() {
        let offers_mit = licence.replace('/', " OR ").split(" OR ").any(|choice| choice == "MIT");
        ensure!(offers_mit, "it ships no text for its licence, `{licence}`");
        let authors = if authors.is_empty() { format!("the authors of {title}") } else { authors.join(", ") };
        texts.push(mit(&authors)?);
    }
    Ok(texts)
}

/// The MIT licence, for a work that ships no text of it.
pub fn mit(copyright: &str) -> Result<String> {
    let terms = MIT.find("Permission is").context("LICENSE-MIT has no terms")?;
    Ok(format!("MIT License\n\nCopyright (c) {copyright}\n\n{}", MIT[terms..].trim_end()))
}

/// Whether a file is a licence or a notice. The GPL is left out: it is only ever one choice, and is never taken.
fn is_notice(file: &str) -> bool {
    let file = file.to_ascii_uppercase();
    ["LICEN", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| file.starts_with(start))
        && !file.contains("GPL")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notices(packages: &[(&str, &str, &[&str])]) -> Result<String> {
        let root = tempfile::tempdir()?;
        let package = |&(name, license, files): &(&str, &str, &[&str])| {
            let folder = root.path().join(name);
            fs::create_dir(&folder).unwrap();
            files.iter().for_each(|file| fs::write(folder.join(file), format!("text of {file}")).unwrap());
            Library::new(name, &json!({ "version": "1.0.0", "license": license, "authors": ["A"] }), folder)
        };
        render(&Vec::from_iter(packages.iter().map(package)))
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
        assert!(text.contains("=\n\nMIT License\n\nCopyright (c) 2026 Open Spaced Repetition"));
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
