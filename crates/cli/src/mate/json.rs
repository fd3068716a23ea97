//! The lines that `mate --json` prints.

use serde::Serialize;
use serde_json::json;
use yomisuji_mate::Report;

#[derive(Serialize)]
struct Named<'a> {
    #[serde(flatten)]
    report: &'a Report,
    name: Option<&'a str>,
}

/// A report, with the name of the file that its problem came from.
pub fn result(name: Option<&str>, report: &Report) -> String {
    serde_json::to_string(&Named { report, name }).expect("every key is a string")
}

/// What stands in a collection's results for a problem that could not be read.
pub fn error(name: Option<&str>, error: &anyhow::Error) -> String {
    let error = format!("{error:#}");
    json!({ "format": Report::FORMAT, "version": Report::VERSION, "name": name, "answer": "error", "error": error })
        .to_string()
}
