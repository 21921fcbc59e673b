//! The folder in which a search keeps its runs. The optimiser is seeded, so a search that finds
//! its old runs here retraces its steps exactly, and needs no other checkpoint.

use super::target::Target;
use super::{Outcome, Request};
use crate::error::{LabError, cannot, refused, write_json};
use crate::out_folder::{lock_alone, make_writable, other_rules, unusable};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use weald_sim::{RULES_VERSION, Settings, World};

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

pub(super) struct RunLog {
    path: PathBuf,
    file: File,
    runs: BTreeMap<Trial, Outcome>,
    _lock: File,
}

impl RunLog {
    /// Starts a folder, or takes up one that holds the same search.
    pub fn open(
        folder: &Path,
        world: &Settings,
        request: &Request,
        target: Option<&Target>,
    ) -> Result<Self, LabError> {
        let mut manifest = manifest(world, request)?;
        manifest.push(("target", target.map_or(Value::Null, Target::fingerprint)));
        // Looking before the lock is made leaves no trace in a folder that is refused.
        is_begun(folder, world, &manifest)?;
        make_writable(folder, &[BEST])?;
        let _lock = lock_alone(folder, "search")?;
        if !is_begun(folder, world, &manifest)? {
            write_json(&folder.join(MANIFEST), &manifest.into_iter().collect::<BTreeMap<_, _>>())?;
        }
        let path = folder.join(RUNS);
        let mut file =
            File::options().read(true).append(true).create(true).open(&path).map_err(unusable(folder))?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(cannot("read", &path))?;
        // A line that was cut short is ended here, and its run is done again.
        if bytes.last().is_some_and(|&byte| byte != b'\n') {
            file.write_all(b"\n").map_err(cannot("write", &path))?;
        }
        let lines = bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        Ok(Self { path, file, runs: lines.map(|Line { trial, outcome }| (trial, outcome)).collect(), _lock })
    }

    pub fn len(&self) -> usize {
        self.runs.len()
    }

    pub fn find(&self, trial: &Trial) -> Option<Outcome> {
        self.runs.get(trial).cloned()
    }

    /// A line for each run that passed a limit.
    pub fn over_limit(&self) -> Vec<String> {
        let describe = |(trial, outcome): (&Trial, &Outcome)| {
            let limit = outcome.limit_passed.as_ref()?;
            let values: String =
                trial.settings.iter().map(|(key, value)| format!("{key}={value}, ")).collect();
            Some(format!("{values}seed {}: {limit}", trial.seed))
        };
        self.runs.iter().filter_map(describe).collect()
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
    while probe.tick() < world.tempo().ticks_per_month().min(request.ticks) && probe.limit_passed().is_none()
    {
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

/// Whether the folder holds our search already. One that holds anything else is refused.
fn is_begun(folder: &Path, world: &Settings, ours: &[(&str, Value)]) -> Result<bool, LabError> {
    let path = folder.join(MANIFEST);
    let elsewhere = |fault: String| refused(format!("{} {fault}; choose another folder", folder.display()));
    // Another search may be starting. It writes the manifest first, so that is looked for last.
    let result = [RUNS, BEST].into_iter().find(|name| folder.join(name).exists());
    if !path.exists() {
        return result.map_or(Ok(false), |name| Err(elsewhere(format!("holds a {name} but no {MANIFEST}"))));
    }
    let theirs: Value = serde_json::from_slice(&fs::read(&path).map_err(cannot("read", &path))?)
        .map_err(|cause| refused(format!("cannot read {}: {cause}", path.display())))?;
    let rules = theirs["rules"].as_str().and_then(|rules| rules.split('-').next()?.parse().ok());
    if let Some(rules) = rules.filter(|&rules| rules != RULES_VERSION) {
        let best = crate::command_line(["--world", &folder.join(BEST).to_string_lossy()]);
        let advice = format!("to search on from its best world, give `{best}` and another folder");
        return Err(other_rules(folder, "search", rules, &advice));
    }
    let differs = |name: &str, value: &Value| match (name, theirs[name].as_str()) {
        // The text of a world file holds comments, which may be reworded.
        ("world", Some(text)) => Settings::from_toml(text).ok().as_ref() != Some(world),
        _ => theirs[name] != *value,
    };
    match ours.iter().find(|(name, value)| differs(name, value)) {
        Some((name, _)) => Err(elsewhere(format!("holds a search that differs in its {name}"))),
        None => Ok(true),
    }
}
