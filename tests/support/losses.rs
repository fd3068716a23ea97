//! The ways in which a command that writes could lose a user's work, as checks for any such command.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

/// A scratch folder.
pub struct Folder(TempDir);

impl Folder {
    pub fn with<'a>(files: impl IntoIterator<Item = (&'a str, impl AsRef<[u8]>)>) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.into_iter().for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Every file in and below it.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.path()).into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
        files
            .map(|path| (path.strip_prefix(self.path()).unwrap().to_owned(), fs::read(path).unwrap()))
            .collect()
    }
}

/// A command that writes a file.
pub struct Case {
    pub program: fn() -> Command,
    /// Its arguments, with `{}` for the input.
    pub command: &'static str,
    /// The input's name, and two contents for it: of different games, problems or runs.
    pub input: &'static str,
    pub inputs: [Vec<u8>; 2],
    pub output: &'static str,
    /// Whether it goes on under another name when that of its output is taken. If not, it fails.
    pub takes_free_name: bool,
}

impl Case {
    pub fn runs_again(&self) {
        let folder = self.after_a_run();
        let names = Vec::from_iter(folder.files().into_keys());
        self.succeeds(&folder);
        assert_eq!(Vec::from_iter(folder.files().into_keys()), names, "{}", self.command);
    }

    pub fn keeps_an_edited_output(&self) {
        let folder = self.after_a_run();
        for theirs in
            [[&folder.read(self.output)[..], b"*A comment of my own\r\n"].concat(), b"Notes\n".to_vec()]
        {
            folder.write(self.output, &theirs);
            self.gives_way(&folder);
        }
    }

    pub fn keeps_another_inputs_output(&self) {
        let folder = self.after_a_run();
        folder.write(self.input, &self.inputs[1]);
        self.gives_way(&folder);
    }

    /// The input is where the output would go: first the input itself, and then an earlier output, which is as
    /// replaceable as a file can be.
    pub fn keeps_its_input(&self) {
        for bytes in [self.inputs[0].clone(), self.after_a_run().read(self.output)] {
            let folder = Folder::with([(self.output, &bytes)]);
            #[cfg(unix)]
            let input =
                std::os::unix::fs::symlink(self.output, folder.path().join(self.input)).map(|()| self.input);
            #[cfg(not(unix))]
            let input = std::io::Result::Ok(self.output);
            self.in_folder(&folder, input.unwrap()).output().unwrap();
            assert!(folder.read(self.output) == bytes, "{}", self.command);
        }
    }

    /// With a limit of 0 on the size of files, the system kills the command as soon as it writes to one.
    #[cfg(unix)]
    pub fn survives_a_kill_in_mid_write(&self) {
        let whole = self.after_a_run();
        let names = Vec::from_iter(whole.files().into_keys());
        for folder in [Folder::with([(self.input, &self.inputs[0])]), whole] {
            let (command, before) = (self.in_folder(&folder, self.input), folder.files());
            let mut limited = Command::new("sh");
            limited.args(["-c", "ulimit -c 0; ulimit -f 0; exec \"$@\"", "sh"]).arg(command.get_program());
            let status = limited.args(command.get_args()).current_dir(folder.path()).output().unwrap().status;
            // Over its own output a command may have nothing to write.
            assert!(status.code().is_none() || before.len() > 1, "{}: {status}", self.command);
            let after = folder.files();
            assert!(before.iter().all(|(name, bytes)| after.get(name) == Some(bytes)), "{}", self.command);

            self.succeeds(&folder);
            let is_draft = |name: &PathBuf| name.to_string_lossy().contains(".yomisuji-");
            let kept = Vec::from_iter(folder.files().into_keys().filter(|name| !is_draft(name)));
            assert_eq!(kept, names, "{}", self.command);
        }
    }

    fn after_a_run(&self) -> Folder {
        let folder = Folder::with([(self.input, &self.inputs[0])]);
        self.succeeds(&folder);
        folder
    }

    fn in_folder(&self, folder: &Folder, input: &str) -> Command {
        let mut command = (self.program)();
        command
            .args(self.command.split(' ').map(|word| word.replace("{}", input)))
            .current_dir(folder.path());
        command
    }

    fn run(&self, folder: &Folder) -> (bool, String) {
        let Output { status, stderr, .. } = self.in_folder(folder, self.input).output().unwrap();
        let said = format!("{}: {}", self.command, String::from_utf8_lossy(&stderr));
        assert!(matches!(status.code(), Some(0 | 1)), "{said}");
        (status.success(), said)
    }

    fn succeeds(&self, folder: &Folder) {
        let (has_succeeded, said) = self.run(folder);
        assert!(has_succeeded, "{said}");
    }

    /// The command leaves what has its output's name as it is, and says so.
    fn gives_way(&self, folder: &Folder) {
        let before = folder.read(self.output);
        let (has_succeeded, said) = self.run(folder);
        assert!(folder.read(self.output) == before, "{said}");
        assert_eq!(has_succeeded, self.takes_free_name, "{said}");
        if self.takes_free_name {
            let free_name =
                self.output.rsplit_once('.').map(|(stem, end)| format!("{stem}~2.{end}")).unwrap();
            assert!(
                !folder.read(&free_name).is_empty() && said.replace('\\', "/").contains(&free_name),
                "{said}"
            );
        }
    }
}
