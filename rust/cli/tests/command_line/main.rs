//! The `weald` program, used as a person or a script would use it.

mod bad_input;
mod brains;
mod compare;
mod counts;
mod ecology;
mod experiments;
mod folders;
#[cfg(unix)]
mod interruptions;
mod lessons;
mod limits;
mod manual;
mod month_length;
mod outputs;
mod places;
mod run;
mod sampling;
mod scenarios;
mod schedules;
mod serve;
mod sweep;
#[cfg(feature = "train")]
mod train;
mod tune;
mod validate;
mod why;
mod worlds;

use serde_json::Value;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

type Row = BTreeMap<String, String>;

/// An empty folder to work in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_weald"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    fn attempt(&self, arguments: &str) -> assert_cmd::assert::Assert {
        assert_cmd::Command::from_std(self.command(arguments)).assert()
    }

    /// Gives what it printed.
    fn weald(&self, arguments: &str) -> String {
        String::from_utf8(self.attempt(arguments).success().get_output().stdout.clone()).unwrap()
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(self.weald(&format!("{arguments} --json")).lines().last().unwrap()).unwrap()
    }

    /// Expects exit code 2, no result, and one message that holds `cause`.
    fn refuses(&self, arguments: &str, cause: &str) {
        let outcome = self.attempt(arguments).code(2).stdout("");
        let message = String::from_utf8_lossy(&outcome.get_output().stderr);
        assert!(message.contains(cause), "`{arguments}` should name {cause:?}, but said: {message}");
        assert_eq!(message.matches("error:").count(), 1, "{message}");
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn csv(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    fn events(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Checks a run's census against its last tick and head counts, and its births and deaths against its counts.
fn assert_census_ends_with(census: &[Row], result: &Value) {
    for (species, count) in result["population"].as_object().unwrap() {
        let rows: Vec<_> = census.iter().filter(|row| row["species"] == *species).collect();
        let last = rows[rows.len() - 1];
        assert_eq!((&last["tick"], &last["count"]), (&result["tick"].to_string(), &count.to_string()));
        let change = sum(rows.clone(), "births") - sum(rows.clone(), "deaths");
        assert_eq!(number(rows[0], "count") + change, number(last, "count"), "{species}");
    }
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} is {:?}", row[column]))
}

fn sum<'a>(rows: impl IntoIterator<Item = &'a Row>, column: &str) -> f64 {
    rows.into_iter().map(|row| number(row, column)).sum()
}
