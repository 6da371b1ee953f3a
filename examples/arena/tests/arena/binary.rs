//! Running the `arena` program.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The program, with arguments that are separated by spaces.
pub fn arena(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_arena"));
    command.args(arguments.split_whitespace()).env_remove("DISPLAY");
    command
}

/// The exit code, standard output and standard error.
pub fn finish(command: &mut Command) -> (Option<i32>, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

/// Standard output if it succeeds, and else standard error.
pub fn outcome(command: &mut Command) -> Result<String, String> {
    let (code, out, errors) = finish(command);
    if code == Some(0) { Ok(out) } else { Err(errors) }
}

/// Standard output, of a run that must succeed without complaint.
pub fn printed(command: &mut Command) -> String {
    let (code, out, errors) = finish(command);
    assert_eq!((code, errors.as_str()), (Some(0), ""));
    out
}

/// Standard error, of a run that must fail and print nothing else.
pub fn refusal(command: &mut Command) -> String {
    let (code, out, errors) = finish(command);
    assert!(code != Some(0) && out.is_empty());
    errors
}

/// An empty folder to run the program in.
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = arena(arguments);
        command.current_dir(&self.0);
        command
    }

    /// The [`outcome`] on this many threads, where 0 is all cores.
    pub fn arena(&self, threads: u8, arguments: &str) -> Result<String, String> {
        outcome(self.command(arguments).env("RAYON_NUM_THREADS", threads.to_string()))
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.join(name)).unwrap()
    }
}
