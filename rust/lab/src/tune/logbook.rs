//! The folder in which a search keeps its runs. The optimiser is seeded, so a search that finds
//! its old runs here retraces its steps exactly, and needs no other checkpoint.

use super::{Outcome, Request};
use crate::error::{LabError, cannot, refused, write_json};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use weald_sim::{RULES_VERSION, Settings, TICKS_PER_MONTH, World};

const MANIFEST: &str = "tune.json";
const RUNS: &str = "runs.jsonl";
pub(super) const BEST: &str = "best.toml";
const FORMAT: u32 = 1;

/// All that a run depends on, beyond the manifest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Trial {
    pub settings: BTreeMap<String, String>,
    pub seed: String,
}

#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(flatten)]
    trial: Trial,
    #[serde(flatten)]
    outcome: Outcome,
}

pub(super) struct Logbook {
    path: PathBuf,
    file: File,
    runs: BTreeMap<Trial, Outcome>,
}

impl Logbook {
    /// Starts a folder, or takes up one that holds the same search.
    pub fn open(folder: &Path, world: &Settings, request: &Request) -> Result<Self, LabError> {
        let unusable = |cause| refused(format!("cannot use the folder {}: {cause}", folder.display()));
        fs::create_dir_all(folder).map_err(unusable)?;
        agree(folder, &manifest(world, request)?)?;
        let path = folder.join(RUNS);
        let mut file = File::options().read(true).append(true).create(true).open(&path).map_err(unusable)?;
        // Some file systems have no locks, and the search goes ahead there.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(refused(format!("another search is using {}", folder.display())));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(cannot("read", &path))?;
        // A line that was cut short is ended here, and its run is done again.
        if bytes.last().is_some_and(|&byte| byte != b'\n') {
            file.write_all(b"\n").map_err(cannot("write", &path))?;
        }
        let lines = bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        Ok(Self { path, file, runs: lines.map(|Line { trial, outcome }| (trial, outcome)).collect() })
    }

    pub fn len(&self) -> usize {
        self.runs.len()
    }

    pub fn find(&self, trial: &Trial) -> Option<Outcome> {
        self.runs.get(trial).cloned()
    }

    pub fn keep(&mut self, trial: Trial, outcome: Outcome) -> Result<(), LabError> {
        let line = Line { trial, outcome };
        let text = format!("{}\n", json!(line));
        self.file.write_all(text.as_bytes()).map_err(cannot("write", &self.path))?;
        self.runs.insert(line.trial, line.outcome);
        Ok(())
    }
}

/// What must stay the same for a search to resume, each under the words that name it in a refusal.
fn manifest(world: &Settings, request: &Request) -> Result<Vec<(&'static str, Value)>, LabError> {
    // A month's hash notices most edits to the simulation's code, which the version does not.
    let mut probe = World::new(world.clone(), 0).map_err(refused)?;
    for _ in 0..TICKS_PER_MONTH.min(request.ticks) {
        probe.step();
    }
    let ranges = request.ranges.iter().map(|range| format!("{}={}..{}", range.key, range.low, range.high));
    Ok(vec![
        ("format", json!(FORMAT)),
        ("length", json!(request.ticks)),
        ("ranges", ranges.collect()),
        ("seeds", request.seeds.iter().map(u64::to_string).collect()),
        ("heads", json!(request.heads)),
        ("candidates", json!(request.candidates())),
        ("step", json!(request.step.to_string())),
        ("world", json!(world.to_toml())),
        ("rules", json!(format!("{RULES_VERSION}-{:016x}", probe.hash()))),
    ])
}

fn agree(folder: &Path, ours: &[(&str, Value)]) -> Result<(), LabError> {
    let path = folder.join(MANIFEST);
    let elsewhere = |fault: String| refused(format!("{} {fault}; choose another folder", folder.display()));
    if !path.exists() {
        return match [RUNS, BEST].into_iter().find(|name| folder.join(name).exists()) {
            Some(name) => Err(elsewhere(format!("holds a {name} but no {MANIFEST}"))),
            None => write_json(&path, &ours.iter().cloned().collect::<BTreeMap<_, _>>()),
        };
    }
    let theirs: Value = serde_json::from_slice(&fs::read(&path).map_err(cannot("read", &path))?)
        .map_err(|cause| refused(format!("cannot read {}: {cause}", path.display())))?;
    match ours.iter().find(|(name, value)| theirs[name] != *value) {
        Some((name, _)) => Err(elsewhere(format!("holds a search that differs in its {name}"))),
        None => Ok(()),
    }
}
