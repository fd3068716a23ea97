//! Runs a USI session on a thread of this program, and talks to it through two pipes.

use std::io::{self, BufRead, BufReader, Write};
use std::thread;

use yomisuji_usi::Session;

fn main() -> io::Result<()> {
    let (input, mut commands) = io::pipe()?;
    let (replies, output) = io::pipe()?;
    let engine = thread::spawn(move || Session::new().run(input, output));

    writeln!(commands, "position startpos moves 7g7f 3c3d")?;
    writeln!(commands, "go depth 8")?;
    for reply in BufReader::new(replies).lines() {
        let reply = reply?;
        println!("{reply}");
        if reply.starts_with("bestmove") {
            writeln!(commands, "quit")?;
        }
    }
    engine.join().expect("the session does not panic")
}
