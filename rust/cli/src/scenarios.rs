//! `weald scenarios`.

use crate::failure::{Unfinished, bad_input, conclude};
use crate::interrupt;
use crate::minds::MindOptions;
use crate::outputs::Outputs;
use crate::progress;
use crate::run::advance;
use crate::sweep::seeds;
use crate::text::{percent, print, print_json, remark, table};
use anyhow::Result;
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use weald_lab::plot;
use weald_lab::scenarios::{Outcome, Scenario, play_all};
use weald_sim::TICKS_PER_SECOND;

/// Later failures are only counted, so that a long run of a bad controller does not fill the memory.
const MOST_FAILURES: usize = 1000;
/// How many are played between two looks for Ctrl-C.
const BATCH: usize = 256;

#[derive(clap::Args)]
pub struct Options {
    /// Only these: a family, a species, a level or several joined, as in cornered, deer or cornered/deer/2
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    #[command(flatten)]
    minds: MindOptions,
    /// Play a fresh variation of each in place of its base layout; with A..B, one for each seed
    #[arg(long, value_name = "N", value_parser = seeds, allow_hyphen_values = true)]
    layout_seed: Option<BTreeSet<u64>>,
    /// Print each one's name, difficulty and goal, and play none
    #[arg(long, conflicts_with_all = ["plot", "trace", "save"])]
    list: bool,
    /// Draw a map of the failures, or of the first scenarios if none fails, as an SVG figure
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// For one scenario, write a CSV row for each animal at each tick; - is standard output
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// For one scenario, save its world at the start
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Default)]
struct Count {
    total: u64,
    passed: u64,
}

#[derive(Default)]
struct Results {
    all: Count,
    by_species: BTreeMap<&'static str, Count>,
    by_family: BTreeMap<&'static str, Count>,
    failures: Vec<(Scenario, Outcome)>,
}

impl Results {
    fn note(&mut self, scenario: &Scenario, outcome: Outcome) {
        let species = self.by_species.entry(scenario.species()).or_default();
        for count in [&mut self.all, species, self.by_family.entry(scenario.family()).or_default()] {
            count.total += 1;
            count.passed += u64::from(outcome.passed);
        }
        if !outcome.passed && self.failures.len() < MOST_FAILURES {
            self.failures.push((scenario.clone(), outcome));
        }
    }
}

pub fn command(options: &Options) -> Result<()> {
    let seeds: Vec<_> =
        options.layout_seed.as_ref().map_or(vec![None], |seeds| seeds.iter().copied().map(Some).collect());
    let minds = options.minds.read()?;
    let chosen = |seed| Scenario::matching(&options.filters, seed).map_err(bad_input);
    let driven = |scenario: &Scenario| scenario.clone().driven_by(&minds).map_err(bad_input);
    let first = chosen(seeds[0])?;
    let (only, total) = (driven(&first[0])?, first.len() * seeds.len());
    if options.list {
        return seeds.iter().try_for_each(|&seed| print(&list(&chosen(seed)?, options.json)));
    }
    if total > 1 && (options.trace.is_some() || options.save.is_some()) {
        return Err(bad_input(format!(
            "--trace and --save need one scenario, such as {}, not {total}",
            only.name()
        )));
    }
    let outputs = Outputs::only(options.trace.clone(), options.plot.clone(), options.save.clone());
    outputs.check(options.minds.file().as_slice(), options.json)?;
    interrupt::catch()?;

    let (mut results, bar) = (Results::default(), progress::bar(total as u64));
    'playing: for &seed in &seeds {
        for batch in chosen(seed)?.chunks(BATCH) {
            let outcomes = play_all(batch, &minds).map_err(bad_input)?;
            batch.iter().zip(outcomes).for_each(|(scenario, outcome)| results.note(scenario, outcome));
            bar.inc(batch.len() as u64);
            if interrupt::happened() {
                break 'playing;
            }
        }
    }
    drop(bar);
    if total == 1 {
        let mut world = only.world();
        outputs.save(&world)?;
        let recorders = outputs.open(&world)?;
        advance(&mut world, recorders, &mut (), only.play().tick, |_| false)?;
    }
    if options.plot.is_some() {
        let failed: Vec<_> = results.failures.iter().map(|(scenario, _)| scenario.clone()).collect();
        let drawn = if failed.is_empty() { &first } else { &failed }
            .iter()
            .map(driven)
            .collect::<Result<Vec<_>>>()?;
        outputs.plot(|| plot::scenarios(&drawn))?;
    }
    let played = results.all.total;
    let unfinished = (played < total as u64)
        .then(|| Unfinished::Interrupted(format!("stopped after {played} of {total} scenarios")));
    let printed = match (options.json, outputs.take_standard_output()) {
        (true, _) => print_json(as_json(&results), unfinished.as_ref()),
        (false, false) => print(&summary(&results)),
        (false, true) => {
            remark(summary(&results).trim_end());
            Ok(())
        }
    };
    conclude(printed, unfinished)
}

fn list(scenarios: &[Scenario], json: bool) -> String {
    if json {
        return format!("{}\n", json!({ "scenarios": scenarios.iter().map(describe).collect::<Value>() }));
    }
    let width = scenarios.iter().map(|scenario| scenario.name().len()).max().unwrap_or(0);
    let line = |scenario: &Scenario| {
        format!("{:width$}  {}  {}\n", scenario.name(), scenario.difficulty(), scenario.goal())
    };
    scenarios.iter().map(line).collect()
}

fn describe(scenario: &Scenario) -> Value {
    json!({
        "name": scenario.name(),
        "layout_seed": scenario.layout_seed().map(|seed| seed.to_string()),
        "layout_hash": format!("{:016x}", scenario.layout_hash()),
        "difficulty": scenario.difficulty(),
        "goal": scenario.goal(),
        "limit": scenario.limit(),
        "subject": scenario.subject(),
    })
}

fn as_json(results: &Results) -> Value {
    let counts = |counts: &BTreeMap<&str, Count>| -> Map<_, _> {
        let entries = counts.iter();
        entries
            .map(|(&name, count)| (name.to_owned(), json!({ "total": count.total, "passed": count.passed })))
            .collect()
    };
    let failure = |(scenario, outcome): &(Scenario, Outcome)| {
        let mut failure = describe(scenario);
        (failure["tick"], failure["reason"]) = (outcome.tick.into(), outcome.reason.as_str().into());
        failure
    };
    json!({
        "total": results.all.total,
        "passed": results.all.passed,
        "by_species": counts(&results.by_species),
        "by_family": counts(&results.by_family),
        "failures": results.failures.iter().map(failure).collect::<Value>(),
    })
}

fn summary(results: &Results) -> String {
    let mut text = String::new();
    for (scenario, outcome) in &results.failures {
        let layout = scenario.layout_seed().map_or(String::new(), |seed| format!(" --layout-seed {seed}"));
        let seconds = outcome.tick / TICKS_PER_SECOND;
        text += &format!("failed  {}{layout}: {}, at {seconds} s\n", scenario.name(), outcome.reason);
    }
    match results.all.total - results.all.passed - results.failures.len() as u64 {
        0 => {}
        more => text += &format!("and {more} more\n"),
    }
    let row = |(name, count): (&&str, &Count)| {
        vec![
            (*name).to_owned(),
            format!("{} of {}", count.passed, count.total),
            percent(count.passed, count.total),
        ]
    };
    let rows: Vec<_> = results.by_species.iter().chain([(&"passed", &results.all)]).map(row).collect();
    format!("{text}{}{}", if text.is_empty() { "" } else { "\n" }, table(&rows, ""))
}
