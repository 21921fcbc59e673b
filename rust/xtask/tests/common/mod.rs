//! A fresh clone to try things in.
#![allow(dead_code, reason = "each test program uses its own part of this")]

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use xtask::godot::Godot;
use xtask::{files, library, paths, process};

/// A copy of the checkout with no `.godot/` and no library, under a name with a space in it.
pub struct Clone {
    pub home: TempDir,
}

impl Clone {
    pub fn new() -> Self {
        let clone = Self { home: TempDir::new().unwrap() };
        let generated = [".git", ".godot", "weald/bin", "dist", "node_modules", "target", ".mypy_cache"];
        for file in files::under(&paths::root(), &generated).unwrap() {
            let copy = clone.root().join(file.strip_prefix(paths::root()).unwrap());
            files::copy(&file, &copy).unwrap();
            // With the same times and the same target folder, Cargo has nothing to compile again.
            set_modified(&copy, file.metadata().unwrap().modified().unwrap());
        }
        clone
    }

    /// A clone after `cargo xtask build` and an import.
    pub fn prepared() -> Self {
        let clone = Self::new();
        library::install(&built_library(), &clone.project()).unwrap();
        godot().import(&clone.project()).unwrap();
        clone
    }

    pub fn root(&self) -> PathBuf {
        self.home.path().join("my weald")
    }

    pub fn project(&self) -> PathBuf {
        self.root().join("godot")
    }

    pub fn library(&self) -> PathBuf {
        self.project().join("addons/weald/bin").join(built_library().file_name().unwrap())
    }

    pub fn xtask(&self, arguments: &[&str]) -> Command {
        let mut command = self.adopt(xtask(arguments));
        command.env("CARGO_MANIFEST_DIR", self.root().join("rust/xtask"));
        command
    }

    /// Gives a command this clone's own settings and saves, and the real checkout's compiled files.
    pub fn adopt(&self, mut command: Command) -> Command {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        command.current_dir(self.home.path()).env("CARGO_TARGET_DIR", target);
        command.env("XDG_DATA_HOME", self.home.path().join("data"));
        command.env("XDG_CONFIG_HOME", self.home.path().join("config"));
        command
    }
}

/// Runs xtask on a machine with no screen.
pub fn xtask(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

pub fn godot() -> Godot {
    Godot::find().unwrap()
}

pub fn built_library() -> PathBuf {
    library::build_for_development().unwrap()
}

/// Gives a project an editor plugin, and returns its entry for the list of those that are enabled.
pub fn install_plugin(project: &Path, script: &str) -> &'static str {
    let about = "[plugin]\nname=\"\"\ndescription=\"\"\nauthor=\"\"\nversion=\"\"\nscript=\"plugin.gd\"\n";
    files::write(&project.join("addons/tester/plugin.gd"), script).unwrap();
    files::write(&project.join("addons/tester/plugin.cfg"), about).unwrap();
    "\"res://addons/tester/plugin.cfg\""
}

pub fn set_modified(file: &Path, time: std::time::SystemTime) {
    File::options().write(true).open(file).unwrap().set_modified(time).unwrap();
}

#[cfg(unix)]
pub fn write_script(path: &Path, body: &str) {
    files::write(path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
}

/// How a program ended, and all that it printed.
pub struct Outcome {
    pub code: u8,
    pub log: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let mut log = String::new();
        let ended = process::watch(command, Duration::from_secs(300), |line| log.extend([line, "\n"]));
        let code = ended.map_or_else(|error| error.downcast::<process::Failed>().expect(&log).code(), |()| 0);
        Self { code, log }
    }

    #[track_caller]
    pub fn exits(&self, code: u8) -> &Self {
        assert_eq!(self.code, code, "{}", self.log);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.log.contains(text), "expected `{text}` in:\n{}", self.log);
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Self {
        assert!(!self.log.contains(text), "did not expect `{text}` in:\n{}", self.log);
        self
    }

    /// Checks that the viewer's `--json` report shows animals, and returns it.
    #[track_caller]
    pub fn drew_animals(&self) -> Value {
        let line = self.log.lines().rfind(|line| line.starts_with('{')).expect(&self.log);
        let report: Value = serde_json::from_str(line).unwrap();
        assert!(report["animals_drawn"].as_u64().unwrap() > 0, "{report}");
        report
    }
}
