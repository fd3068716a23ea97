//! The commands, run as a user would.

mod analyze;
mod book;
#[allow(dead_code, reason = "these tests only ask")]
#[path = "../support/client.rs"]
mod client;
#[path = "../support/command.rs"]
mod command;
mod convert;
mod eval_file;
#[path = "../support/home.rs"]
mod home;
mod language;
#[path = "../support/losses.rs"]
mod losses;
mod mate;
mod network;
mod one_answer;
mod review;
mod writing;

use losses::Folder;

const MATE_IN_ONE: &str = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1";

impl Folder {
    /// Runs a command line here, with some text on its standard input.
    fn pipe(&self, line: &str, input: &str) -> command::Run {
        command::run(self.path(), &Vec::from_iter(line.split(' ')), input)
    }

    fn run(&self, line: &str) -> command::Run {
        self.pipe(line, "")
    }

    fn utf8(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn shift_jis(&self, name: &str) -> String {
        encoding_rs::SHIFT_JIS.decode(&self.read(name)).0.into_owned()
    }
}
