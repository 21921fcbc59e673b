//! Reads the examples out of a page, and carries them out in order as a reader would.

use crate::{Desk, Row};
use serde_json::Value;
use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Every file under a folder of the project, as a path from its root.
pub fn files_under(folder: &str) -> Vec<String> {
    let names = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    let paths = names.map(|name| format!("{folder}/{}", name.to_string_lossy()));
    paths.flat_map(|path| if root().join(&path).is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap().replace("\r\n", "\n")
}

#[derive(Debug, PartialEq)]
pub enum Example {
    File(String),
    Command(String),
}

/// A page's are its blocks of TOML, CSV and shell. A TOML file's are the indented commands in its comments.
pub fn examples(path: &str, text: &str) -> Vec<Example> {
    let commands = |script: &str| -> Vec<Example> {
        let script = script.replace("\\\n", " ");
        let lines =
            script.lines().map(|line| line.split_whitespace().take_while(|word| !word.starts_with('#')));
        let lines = lines.map(|words| words.collect::<Vec<_>>().join(" "));
        lines.filter(|line| !line.is_empty()).map(Example::Command).collect()
    };
    if path.ends_with(".toml") {
        return commands(
            &text.lines().filter_map(|line| line.strip_prefix("#    ")).collect::<Vec<_>>().join("\n"),
        );
    }
    let block = |block: &str| match block.split_once('\n').unwrap_or_default() {
        ("toml" | "csv", file) => vec![Example::File(file.to_owned())],
        ("sh" | "bash" | "shell" | "console", script) => commands(script),
        (_, other) if other.trim_start().starts_with("weald ") => commands(other),
        _ => Vec::new(),
    };
    text.split("```").skip(1).step_by(2).flat_map(block).collect()
}

pub struct Page {
    path: &'static str,
    pub desk: Desk,
    waiting: VecDeque<Example>,
}

impl Page {
    /// Its desk has a copy of the example files, as Weald's folder does.
    pub fn open(path: &'static str) -> Self {
        let desk = Desk::new();
        for file in files_under("examples") {
            fs::create_dir_all(desk.path(&file).parent().unwrap()).unwrap();
            fs::copy(root().join(&file), desk.path(&file)).unwrap();
        }
        Self { path, desk, waiting: examples(path, &read(path)).into() }
    }

    pub fn close(self) {
        assert!(
            self.waiting.is_empty(),
            "{} has examples that no test follows: {:#?}",
            self.path,
            self.waiting
        );
    }

    /// The next example, which must be a file.
    #[track_caller]
    pub fn file(&mut self) -> String {
        match self.waiting.pop_front() {
            Some(Example::File(text)) => text,
            other => panic!("the test expects a file next in {}, and found {other:?}", self.path),
        }
    }

    #[track_caller]
    pub fn save_as(&mut self, name: &str) {
        let text = self.file();
        self.desk.write(name, text);
    }

    #[track_caller]
    fn command(&mut self, is_expected: impl Fn(&str) -> bool, expected: &str) -> String {
        match self.waiting.pop_front() {
            Some(Example::Command(line)) if is_expected(&line) => line,
            other => panic!("the test expects `{expected}` next in {}, and found {other:?}", self.path),
        }
    }

    /// The next example, which must be this command of `weald`.
    #[track_caller]
    pub fn weald(&mut self, command: &str) -> Typed<'_> {
        let begins = format!("weald {command}");
        let line = self.command(|line| line.starts_with(&begins), &begins);
        Typed { desk: &self.desk, arguments: line["weald ".len()..].to_owned() }
    }

    /// A command of the test's own, for a file that the page shows without one.
    pub fn own(&self, arguments: &str) -> Typed<'_> {
        Typed { desk: &self.desk, arguments: arguments.to_owned() }
    }

    /// Passes over a command that needs Godot, Blender or a fresh build. The stages of `cargo xtask test` run those.
    #[track_caller]
    pub fn cargo(&mut self, arguments: &str) {
        self.elsewhere(&format!("cargo {arguments}"));
    }

    /// Passes over a command that needs what only another stage has.
    #[track_caller]
    pub fn elsewhere(&mut self, whole: &str) {
        self.command(|line| line == whole, whole);
    }
}

/// A command from a page, about to be run.
#[must_use]
pub struct Typed<'a> {
    desk: &'a Desk,
    pub arguments: String,
}

impl Typed<'_> {
    /// Makes a long example short.
    #[track_caller]
    pub fn replacing(self, long: &str, short: &str) -> Self {
        assert!(self.arguments.contains(long), "`{}` has no `{long}`", self.arguments);
        Self { arguments: self.arguments.replace(long, short), ..self }
    }

    pub fn adding(self, options: &str) -> Self {
        Self { arguments: format!("{} {options}", self.arguments), ..self }
    }

    /// It must succeed, draw no note, and write every file that it names. Gives what it printed.
    #[track_caller]
    pub fn run(self) -> String {
        let (arguments, redirected) = self.arguments.split_once(" > ").unwrap_or((&self.arguments, ""));
        let output = self.desk.attempt(arguments).success().get_output().clone();
        let remarks = String::from_utf8_lossy(&output.stderr);
        assert!(!remarks.contains("note:"), "`{arguments}` said: {remarks}");
        if !redirected.is_empty() {
            self.desk.write(redirected, &output.stdout);
        }
        let words: Vec<&str> = arguments.split(' ').collect();
        for pair in words.windows(2) {
            let written = self.desk.path(pair[1]);
            match pair[0] {
                "--plot" => assert!(self.desk.read(pair[1]).contains("<svg"), "{arguments}"),
                "--census" | "--events" | "--trace" | "--save" => assert!(written.is_file(), "{arguments}"),
                "--out" => {
                    assert!(written.is_file() || written.read_dir().unwrap().next().is_some(), "{arguments}")
                }
                _ => {}
            }
        }
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(self.adding("--json").run().lines().last().unwrap()).unwrap()
    }

    /// The census of a run, whether or not the page asks for one.
    #[track_caller]
    pub fn census(self) -> Census {
        let desk = self.desk;
        let named =
            self.arguments.split(' ').skip_while(|word| *word != "--census").nth(1).map(str::to_owned);
        if named.is_some() { self } else { self.adding("--census census.csv") }.run();
        Census(desk.csv(named.as_deref().unwrap_or("census.csv")))
    }
}

pub struct Census(Vec<Row>);

impl Census {
    /// A species' column, month by month.
    pub fn of(&self, species: &str, column: &str) -> Vec<f64> {
        self.0.iter().filter(|row| row["species"] == species).map(|row| crate::number(row, column)).collect()
    }

    pub fn total(&self, species: &str, column: &str) -> f64 {
        self.of(species, column).iter().sum()
    }

    /// The mean head count over the last years.
    pub fn lately(&self, species: &str, years: usize) -> f64 {
        self.of(species, "count").iter().rev().take(12 * years).sum::<f64>() / (12 * years) as f64
    }

    /// The species that are alive at the end, in order of name.
    pub fn survivors(&self) -> Vec<&str> {
        let last = self.0.iter().filter(|row| row["tick"] == self.0[self.0.len() - 1]["tick"]);
        last.filter(|row| row["count"] != "0").map(|row| row["species"].as_str()).collect()
    }
}
