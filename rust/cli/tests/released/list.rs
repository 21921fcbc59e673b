//! What a script may rely on, a fact to a line. Today's list must hold every line of the released one.

use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;

#[derive(Default)]
pub struct List(BTreeSet<String>);

impl List {
    pub fn add(&mut self, line: String) {
        self.0.insert(line);
    }

    /// Each key's path and the type of its value. A null says nothing of the type, and is left out.
    pub fn add_json(&mut self, path: &str, value: &Value) {
        let kind = match value {
            Value::Null => return,
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) => "string",
            Value::Array(items) => {
                items.iter().for_each(|item| self.add_json(&format!("{path}[]"), item));
                "array"
            }
            Value::Object(entries) => {
                entries.iter().for_each(|(key, value)| self.add_json(&format!("{path}.{key}"), value));
                "object"
            }
        };
        self.add(format!("{path} {kind}"));
    }

    /// With their places, since a new column may only go at the end.
    pub fn add_columns(&mut self, table: &str, csv: &str) {
        for (place, name) in (1..).zip(csv.lines().next().unwrap_or_default().split(',')) {
            self.add(format!("{table} {place:02} {name}"));
        }
    }

    /// Today's list is left in Cargo's `target/tmp`, from where the next release takes it.
    pub fn assert_holds_the_released(&self, file: &str) {
        let today: String = self.0.iter().map(|line| format!("{line}\n")).collect();
        std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(file), today).unwrap();
        let released = std::fs::read_to_string(crate::committed("released").join(file)).unwrap();
        assert!(!released.is_empty(), "{file} is empty");
        let lost = self.lacks(&released);
        assert!(lost.is_empty(), "these lines of tests/released/{file} no longer hold:\n{}", lost.join("\n"));
    }

    fn lacks<'a>(&self, released: &'a str) -> Vec<&'a str> {
        released.lines().filter(|line| !self.0.contains(*line)).collect()
    }
}

#[test]
fn a_lost_key_a_changed_type_and_a_moved_column_are_noticed_and_additions_are_not() {
    let released = "run.seed string\nrun.runs[].tick number\ncensus 01 tick\ncensus 02 count\n";
    let lost = |json: &str, header: &str| {
        let mut today = List::default();
        today.add_json("run", &json.parse().unwrap());
        today.add_columns("census", header);
        today.lacks(released)
    };
    assert_eq!(lost(r#"{"seed":"1","runs":[{"tick":1,"new":2}]}"#, "tick,count,year"), [""; 0]);
    assert_eq!(
        lost(r#"{"seed":1,"runs":[{"ticks":1}]}"#, "tick,year,count"),
        ["run.seed string", "run.runs[].tick number", "census 02 count"]
    );
}
