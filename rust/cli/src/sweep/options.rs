//! The options of `weald sweep`, `weald compare` and `weald merge`.

use crate::length::{Length, years};
use crate::schedules::{Schedules, read_schedule};
use crate::source::{Design, assignment, in_file, read, seed};
use anyhow::Result;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use weald_lab::sweep::{Axis, Combinations, Extras, MOST_RUNS, Shard, StopRule, Treatment};

const LARGEST_CSV: u64 = 1 << 24;

/// What a sweep and a comparison share.
#[derive(clap::Args)]
pub struct Batch {
    /// Ranges with both ends included, or single seeds: 1..12 or 1..4,9
    #[arg(long, value_name = "A..B", value_parser = seeds, allow_hyphen_values = true)]
    pub seeds: BTreeSet<u64>,
    #[command(flatten)]
    pub length: Length,
    /// Keep the table, plots and censuses in this folder; the same command then resumes
    #[arg(long, value_name = "FOLDER")]
    pub out: Option<PathBuf>,
    /// How many runs go at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Do only the Ith of N equal parts; `weald merge` joins them
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub shard: Option<Shard>,
    /// Print the result as one line of JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub design: Design,
    /// Start every run from this save; each seed is then new luck for the same animals on the same land
    #[arg(long, value_name = "SAVE")]
    pub load: Option<PathBuf>,
    #[command(flatten)]
    pub schedules: Schedules,
}

#[derive(clap::Args)]
pub struct CompareOptions {
    /// A name, and the schedule that is followed under it; repeat it for more
    #[arg(long, value_name = "NAME=SCHEDULE", required = true, value_parser = treatment)]
    treatment: Vec<(String, String)>,
    #[command(flatten)]
    pub batch: Batch,
}

impl CompareOptions {
    pub fn extras(&self) -> Result<Extras> {
        let read = |(name, path): &(String, String)| {
            Ok(Treatment { name: name.clone(), file: read_schedule(Path::new(path))? })
        };
        let mut extras = Extras::default();
        extras.treatments = self.treatment.iter().map(read).collect::<Result<_>>()?;
        Ok(extras)
    }
}

#[derive(clap::Args)]
pub struct Options {
    /// Try each value of a setting; several of these make a grid
    #[arg(long, value_name = "KEY=A,B,…", value_parser = axis)]
    pub vary: Vec<Axis>,
    /// Try each row of a CSV file whose first row names the settings
    #[arg(long, value_name = "FILE")]
    combinations: Option<PathBuf>,
    /// End a run as soon as any species dies out
    #[arg(long)]
    stop_at_extinction: bool,
    /// End a run as soon as a species has fewer than N animals
    #[arg(long, value_name = "SPECIES=N", value_parser = head_count)]
    stop_below: Vec<(String, u32)>,
    /// End a run as soon as a species has more than N animals
    #[arg(long, value_name = "SPECIES=N", value_parser = head_count)]
    stop_above: Vec<(String, u32)>,
    /// Years that variation, pack and hunt figures leave out [default: 20, at most half the run]
    #[arg(long, value_name = "YEARS", value_parser = years, allow_negative_numbers = true)]
    pub settle: Option<f64>,
    #[command(flatten)]
    pub batch: Batch,
}

impl Options {
    pub fn extras(&self) -> Result<Extras> {
        let combinations = |path: &Path| {
            Combinations::from_csv(&read(path, LARGEST_CSV, "list of combinations")?)
                .map_err(|cause| in_file(path, cause))
        };
        // In order, so that a folder does not mind how they were given.
        let sorted = |bounds: &[(String, u32)]| bounds.iter().cloned().collect::<BTreeSet<_>>().into_iter();
        let below = sorted(&self.stop_below).map(|(species, count)| StopRule::Below { species, count });
        let above = sorted(&self.stop_above).map(|(species, count)| StopRule::Above { species, count });
        let mut extras = Extras::default();
        extras.combinations = self.combinations.as_deref().map(combinations).transpose()?;
        extras.stop_rules =
            below.chain(above).chain(self.stop_at_extinction.then_some(StopRule::Extinction)).collect();
        Ok(extras)
    }
}

#[derive(clap::Args)]
pub struct MergeOptions {
    /// The folders that the shards wrote to
    #[arg(required = true, value_name = "FOLDER")]
    pub folders: Vec<PathBuf>,
    /// Where to gather them [default: the first folder]
    #[arg(long, value_name = "FOLDER")]
    pub out: Option<PathBuf>,
    /// Report the finished runs even if others are missing
    #[arg(long)]
    pub partial: bool,
    /// Print the result as one line of JSON
    #[arg(long)]
    pub json: bool,
}

pub fn seeds(text: &str) -> Result<BTreeSet<u64>, String> {
    let mut seeds = BTreeSet::new();
    for part in text.split(',') {
        let (first, last) = part.split_once("..=").or(part.split_once("..")).unwrap_or((part, part));
        let (first, last) = (seed(first)?, seed(last)?);
        if last < first {
            return Err(format!("the range {first}..{last} runs backwards"));
        }
        seeds.extend((first..=last).take(MOST_RUNS + 1));
        if seeds.len() > MOST_RUNS {
            return Err(format!("a sweep has at most {MOST_RUNS} runs"));
        }
    }
    Ok(seeds)
}

/// Commas inside brackets belong to one value, a list.
fn axis(text: &str) -> Result<Axis, String> {
    let (key, values) = assignment(text).map_err(|_| "expected KEY=A,B,…")?;
    let mut depth = 0;
    let values = values.split(|letter| {
        depth += i32::from(matches!(letter, '[' | '{')) - i32::from(matches!(letter, ']' | '}'));
        letter == ',' && depth == 0
    });
    Ok(Axis { key, values: values.map(|value| value.trim().to_owned()).collect() })
}

fn treatment(text: &str) -> Result<(String, String), String> {
    assignment(text).map_err(|_| "expected NAME=SCHEDULE, as in cull=cull.toml".to_owned())
}

fn head_count(text: &str) -> Result<(String, u32), String> {
    let parse =
        |(species, count): (&str, &str)| Some((species.trim().to_owned(), count.trim().parse().ok()?));
    text.rsplit_once('=').and_then(parse).ok_or_else(|| "expected SPECIES=N, as in wolf=10".to_owned())
}

fn shard(text: &str) -> Result<Shard, String> {
    let parts = text.split_once('/');
    let shard =
        parts.and_then(|(number, of)| Some(Shard { number: number.parse().ok()?, of: of.parse().ok()? }));
    shard.filter(|shard| shard.number <= shard.of.get()).ok_or("expected I/N with I from 1 to N".to_owned())
}
