//! Reviews a record on every core, and prints the summary.
//!
//! `cargo run --release -p yomisuji-review --example review_kif -- game.kif [NODES]`

use std::error::Error;
use std::{env, fs};

use rayon::prelude::*;
use yomisuji_eval::Evaluation;
use yomisuji_record::Record;
use yomisuji_review::{Analyst, Effort, Language, Reviewer, Words};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("name a record, such as game.kif")?;
    let effort =
        env::args().nth(2).map(|nodes| nodes.parse()).transpose()?.map(Effort::Nodes).unwrap_or_default();
    let reviewer = Reviewer::new(Record::from_bytes(&fs::read(&path)?)?)?;
    let analyst = || Analyst::new(Evaluation::default(), effort).expect("memory for a table");

    let review = reviewer.run(|jobs| {
        eprintln!("{:?}: {} jobs", jobs[0].pass(), jobs.len());
        Ok::<_, Box<dyn Error>>(jobs.par_iter().map_init(analyst, Analyst::work).collect())
    })?;
    print!("{}", review.with_source(&path, None).summary(&Words::new(Language::English)));
    Ok(())
}
