//! Starts the binary in a folder of its own, where no installed mod can reach it.

use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;
use tempfile::TempDir;

pub fn houserule(args: &[&str]) -> Run {
    Folder::new().run(args)
}

pub fn houserule_with_input(args: &[&str], input: &str) -> Run {
    Folder::new().run_with_input(args, input)
}

pub fn binary() -> std::ffi::OsString {
    std::env::var_os("HOUSERULE").unwrap_or_else(|| env!("CARGO_BIN_EXE_houserule").into())
}

/// A working folder, which is also the user's home.
pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    #[expect(clippy::new_without_default)]
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn file(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.run_with_input(args, "")
    }

    pub fn run_with_input(&self, args: &[&str], input: &str) -> Run {
        self.finish(Command::new(binary()).args(args), input)
    }

    /// Runs with no more than this many bytes of address space.
    pub fn run_within(&self, bytes: u64, args: &[&str]) -> Run {
        let script = format!("ulimit -v {}; exec \"$@\"", bytes >> 10);
        self.finish(Command::new("sh").args(["-c", &script, "sh"]).arg(binary()).args(args), "")
    }

    fn finish(&self, command: &mut Command, input: &str) -> Run {
        let output = command
            .current_dir(self.path())
            .env("HOME", self.path())
            .env("XDG_DATA_HOME", self.path().join("data"))
            .write_stdin(input)
            .timeout(Duration::from_secs(1800))
            .output()
            .unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("stdout is not JSON ({error}): {self:#?}"))
    }

    /// Insists that the command succeeded.
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, 0, "{}{}", self.stdout, self.stderr);
        self
    }
}
