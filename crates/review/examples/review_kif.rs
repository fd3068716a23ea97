//! Reviews a record on two threads, prints the summary, and says how many nodes each pass took.
//!
//! `cargo run --release -p yomisuji-review --example review_kif -- game.kif [NODES]`

use std::error::Error;
use std::{env, fs, thread};

use yomisuji_eval::Evaluation;
use yomisuji_record::Record;
use yomisuji_review::{Analyst, Effort, Finding, Job, Language, Reviewer, Words};

const THREADS: usize = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("name a record, such as game.kif")?;
    let effort =
        env::args().nth(2).map(|nodes| nodes.parse()).transpose()?.map(Effort::Nodes).unwrap_or_default();
    let reviewer = Reviewer::new(Record::from_bytes(&fs::read(&path)?)?)?;
    let analysts = (0..THREADS).map(|_| Analyst::new(Evaluation::default(), effort));
    let mut analysts = analysts.collect::<Result<Vec<_>, _>>()?;

    let review = reviewer.run(|jobs| {
        let findings = share_out(jobs, &mut analysts).map_err(|_| "an analyst panicked")?;
        let nodes: u64 = analysts.iter().map(Analyst::nodes).sum();
        eprintln!("{:?}: {} jobs, {nodes} nodes so far", jobs[0].pass(), jobs.len());
        Ok::<_, &str>(findings)
    })?;
    print!("{}", review.with_source(&path, None).summary(&Words::new(Language::English)));
    Ok(())
}

/// Gives each analyst an equal part of the jobs, and a thread.
fn share_out(jobs: &[Job], analysts: &mut [Analyst]) -> thread::Result<Vec<Finding>> {
    thread::scope(|scope| {
        let parts = jobs.chunks(jobs.len().div_ceil(THREADS)).zip(analysts);
        let threads: Vec<_> = parts
            .map(|(jobs, analyst)| {
                scope.spawn(|| jobs.iter().map(|job| analyst.work(job)).collect::<Vec<_>>())
            })
            .collect();
        Ok(threads.into_iter().map(|thread| thread.join()).collect::<Result<Vec<_>, _>>()?.concat())
    })
}
