//! The folder in which a training run keeps its progress. Lessons are not kept: they follow from the
//! rounds' brains, and are gathered again.

use super::{Request, Stage, Step};
use crate::error::{LabError, cannot, refused, write_json};
use crate::out_folder::{lock_alone, make_writable, other_rules};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use weald_sim::RULES_VERSION;
use weald_sim::brain::Brain;
use weald_sim::settings::BrainText;

const CHECKPOINT: &str = "checkpoint.json";
const PLOT: &str = "learning.svg";
const FORMAT: u32 = 1;

pub(super) struct Checkpoint {
    folder: PathBuf,
    request: Request,
    /// Each step so far, and its brain.
    pub steps: Vec<(Step, Brain)>,
    /// The last generation, the fittest first.
    pub parents: Vec<Brain>,
    _lock: File,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    rules: u32,
    /// As text, since some readers of JSON round large numbers.
    seed: String,
    request: Request,
    steps: Vec<(Step, BrainText)>,
    parents: Vec<BrainText>,
}

impl Checkpoint {
    /// Starts a folder, or takes up one that holds the same run.
    pub fn open(folder: &Path, request: &Request) -> Result<Self, LabError> {
        let elsewhere = |fault: &str| refused(format!("{} {fault}; choose another folder", folder.display()));
        let brains = Stage::ALL.map(brain_name);
        make_writable(folder, &[CHECKPOINT, PLOT, &brains[0], &brains[1], &brains[2]])?;
        let lock = lock_alone(folder, "training run")?;
        let (folder, request) = (folder.to_owned(), request.clone());
        let mut opened = Self { folder, request, steps: Vec::new(), parents: Vec::new(), _lock: lock };
        let path = opened.folder.join(CHECKPOINT);
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                let is_taken = Stage::ALL.into_iter().any(|stage| opened.brain_file(stage).exists());
                return if is_taken { Err(elsewhere("holds brains but no checkpoint")) } else { Ok(opened) };
            }
            read => read.map_err(cannot("read", &path))?,
        };
        let damaged =
            |cause: &dyn std::fmt::Display| refused(format!("cannot read {}: {cause}", path.display()));
        let stored: Stored = serde_json::from_slice(&bytes).map_err(|cause| damaged(&cause))?;
        if stored.rules != RULES_VERSION {
            let advice = "its brains still work with --brain, and new training needs another folder";
            return Err(other_rules(&opened.folder, "training run", stored.rules, advice));
        }
        if let Some(part) = opened.first_difference(&stored) {
            return Err(elsewhere(&format!("holds a training run that differs in its {part}")));
        }
        let brain = |text: &BrainText| text.brain().ok_or_else(|| damaged(&"one of its brains is damaged"));
        opened.parents = stored.parents.iter().map(brain).collect::<Result<_, _>>()?;
        for (step, text) in stored.steps {
            opened.steps.push((step, brain(&text)?));
        }
        Ok(opened)
    }

    /// Only the generations and the threads may differ.
    fn first_difference(&self, stored: &Stored) -> Option<String> {
        let describe = |request: &Request, seed: &str, format: u32| {
            let mut parts = json!(Request { generations: 0, threads: 0, ..request.clone() });
            (parts["seed"], parts["format"]) = (seed.into(), format.into());
            parts
        };
        let ours = describe(&self.request, &self.request.seed.to_string(), FORMAT);
        let theirs = describe(&stored.request, &stored.seed, stored.format);
        ours.as_object()?.iter().find(|(name, value)| theirs[name] != **value).map(|(name, _)| name.clone())
    }

    pub fn keep(&mut self, step: Step, brain: Brain) -> Result<(), LabError> {
        self.steps.push((step, brain));
        let stored = Stored {
            format: FORMAT,
            rules: RULES_VERSION,
            seed: self.request.seed.to_string(),
            request: Request { seed: 0, ..self.request.clone() },
            steps: self.steps.iter().map(|(step, brain)| (step.clone(), brain.into())).collect(),
            parents: self.parents.iter().map(BrainText::from).collect(),
        };
        write_json(&self.folder.join(CHECKPOINT), &stored)
    }

    /// Of a stage's brains, the one that did best on the validation layouts.
    pub fn best(&self, stage: Stage) -> Option<&Brain> {
        let steps = self.steps.iter().filter(|(step, _)| step.stage == stage);
        let best = steps.max_by(|(a, _), (b, _)| a.validation.fitness.total_cmp(&b.validation.fitness));
        best.map(|(_, brain)| brain)
    }

    pub fn brain_file(&self, stage: Stage) -> PathBuf {
        self.folder.join(brain_name(stage))
    }

    pub fn plot_file(&self) -> PathBuf {
        self.folder.join(PLOT)
    }
}

fn brain_name(stage: Stage) -> String {
    format!("{}.safetensors", stage.name())
}
