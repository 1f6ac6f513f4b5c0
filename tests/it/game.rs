//! A game in a temporary folder, which tests edit and run the program on.

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

pub struct Game(tempfile::TempDir);

impl Game {
    pub fn demo() -> Self {
        Self::with_demo_files(&["data", "assets"])
    }

    /// The game that `quillon new` makes.
    pub fn starter() -> Self {
        let game = Self::with_demo_files(&[]);
        game.command("new .").assert().success();
        game
    }

    pub fn from_template(name: &str) -> Self {
        let game = Self::with_demo_files(&[]);
        game.command("new . --template").arg(name).assert().success();
        game
    }

    /// A game with only these files and folders of the demo.
    pub fn with_demo_files(parts: &[&str]) -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        for folder in parts {
            game.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), folder);
        }
        game
    }

    /// Copies a file or a folder into the game.
    pub fn copy_in(&self, from: &Path, to: &str) {
        let Ok(entries) = from.read_dir() else {
            std::fs::create_dir_all(self.path(to).parent().unwrap()).unwrap();
            std::fs::write(self.path(to), std::fs::read(from).unwrap()).unwrap();
            return;
        };
        for entry in entries.flatten() {
            self.copy_in(&entry.path(), &format!("{to}/{}", entry.file_name().to_str().unwrap()));
        }
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap_or_default()
    }

    pub fn write(&self, file: &str, text: &str) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), text).unwrap();
    }

    pub fn append(&self, file: &str, text: &str) {
        std::fs::write(self.path(file), self.read(file) + text).unwrap();
    }

    pub fn edit(&self, file: &str, from: &str, to: &str) {
        assert!(self.read(file).contains(from), "{file} has no {from}");
        std::fs::write(self.path(file), self.read(file).replacen(from, to, 1)).unwrap();
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("quillon");
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// Runs a command with `--json`, checks that it succeeds, and returns its output.
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_slice(
            &self.command(arguments).arg("--json").assert().success().get_output().stdout,
        )
        .unwrap()
    }

    /// Runs a command, checks its exit status, and returns its standard error.
    pub fn fails(&self, arguments: &str, status: i32) -> String {
        String::from_utf8(self.command(arguments).assert().code(status).get_output().stderr.clone())
            .unwrap()
    }
}
