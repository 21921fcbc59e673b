//! `weald validate`.

use crate::failure::bad_input;
use crate::length::{Length, years};
use crate::progress::watched;
use crate::source::Design;
use crate::sweep::seeds;
use crate::text::{print, print_json, table};
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use weald_lab::measures::usual_settling;
use weald_lab::validate::{History, Pattern, Request, validate};
use weald_sim::Settings;

#[derive(clap::Args)]
#[command(mut_group("Length", |length| length.required(false)))]
pub struct Options {
    #[command(flatten)]
    length: Length,
    /// Each of these seeds is run four ways, or as a history and its controls
    #[arg(long, value_name = "A..B", value_parser = seeds, default_value = "1..8")]
    seeds: BTreeSet<u64>,
    /// Years that the patterns leave out [default: 20, at most half the run]
    #[arg(long, value_name = "YEARS", value_parser = years, allow_negative_numbers = true, requires = "Length")]
    settle: Option<f64>,
    /// Run the untouched world this long, to see whether both species last [default: the run's length]
    #[arg(long, value_name = "YEARS", value_parser = years, allow_negative_numbers = true, requires = "Length")]
    last: Option<f64>,
    /// The hunting species [default: the first that lives in packs, or else the first]
    #[arg(long, value_name = "NAME", requires = "Length")]
    hunter: Option<String>,
    /// The hunted species [default: the hunter's first]
    #[arg(long, value_name = "NAME", requires = "Length")]
    prey: Option<String>,
    /// How many runs go at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    design: Design,
}

pub fn command(options: &Options) -> Result<()> {
    let world = options.design.settings()?;
    let (heading, mut result, patterns) = match (options.length.is_given(), History::of(&world)) {
        (true, _) => hunters_and_prey(options, &world)?,
        (false, Some(history)) => retold(options, &world, history)?,
        (false, None) => {
            let cause = format!("{:?} retells no real history", world.name);
            return Err(bad_input(format!("say how long to run with --years or --ticks, because {cause}")));
        }
    };
    if options.json {
        result["seeds"] = options.seeds.iter().map(u64::to_string).collect();
        return print_json(result, None);
    }
    let seeds = options.seeds.len();
    let plural = if seeds == 1 { "" } else { "s" };
    print(&format!("{}: {heading}, {seeds} seed{plural}\n\n{}", world.name, summary(&patterns)))
}

/// A heading, the result as JSON, and the patterns.
type Findings = (String, Value, Vec<Pattern>);

fn hunters_and_prey(options: &Options, world: &Settings) -> Result<Findings> {
    let tempo = world.tempo();
    let mut request = Request::new(options.seeds.clone(), options.length.ticks(tempo));
    request.settling_ticks =
        options.settle.map_or(usual_settling(tempo, request.ticks), |years| tempo.ticks_in_years(years));
    request.lasting_ticks = options.last.map_or(0, |years| tempo.ticks_in_years(years));
    (request.hunter, request.prey) = (options.hunter.clone(), options.prey.clone());
    request.threads = options.threads.map_or(0, NonZeroUsize::get);

    let report = watched("runs", |stop, finished| validate(world, &request, stop, finished))?;
    let [from, to] =
        [request.settling_ticks, request.ticks].map(|ticks| (tempo.years(ticks) * 100.0).round() / 100.0);
    let mut result = json!(report);
    result["years"] = json!([from, to]);
    let hunter = report.hunter.as_deref().unwrap_or("nothing");
    Ok((format!("{} hunted by {hunter}, years {from} to {to}", report.prey), result, report.patterns))
}

fn retold(options: &Options, world: &Settings, history: History) -> Result<Findings> {
    let threads = options.threads.map_or(0, NonZeroUsize::get);
    let patterns =
        watched("seeds", |stop, finished| history.validate(world, &options.seeds, threads, stop, finished))?;
    let result = json!({ "years": [0, history.years()], "patterns": patterns });
    Ok((format!("its history over {} years, as the median", history.years()), result, patterns))
}

fn summary(patterns: &[Pattern]) -> String {
    let mut sources = Vec::new();
    let mut rows = vec![["pattern", "Weald", "must be", ""].map(str::to_owned).to_vec()];
    let mut fields = vec!["in the field".to_owned()];
    for pattern in patterns {
        rows.push(row(pattern));
        sources.extend(pattern.source.filter(|source| !sources.contains(source)));
        let number = sources.iter().position(|&source| Some(source) == pattern.source);
        fields.push(
            pattern
                .field
                .zip(number)
                .map_or("–".to_owned(), |(field, nth)| format!("{field} [{}]", nth + 1)),
        );
    }
    let mut text: String =
        table(&rows, "").lines().zip(fields).map(|(line, field)| format!("{line}   {field}\n")).collect();
    let count = |verdict| patterns.iter().filter(|pattern| pattern.met == Some(verdict)).count();
    let unmeasured = patterns.iter().filter(|pattern| pattern.value.is_none()).count();
    text +=
        &format!("\n{} met, {} missed, {unmeasured} with nothing to measure\n\n", count(true), count(false));
    text.extend((1..).zip(sources).map(|(number, source)| format!("[{number}] {source}\n")));
    text
}

fn row(pattern: &Pattern) -> Vec<String> {
    let range = match (pattern.least, pattern.most) {
        (Some(least), Some(most)) => format!("{least} to {most}"),
        (Some(least), None) => format!("{least} or more"),
        (None, Some(most)) => format!("{most} or less"),
        (None, None) => String::new(),
    };
    let value = pattern.value.map_or("–".to_owned(), |value| format!("{value:.3}"));
    let verdict = pattern.met.map_or("", |met| if met { "met" } else { "MISSED" });
    let seeds = pattern.holds_on.map(|seeds| format!(", holds on {seeds} of {}", pattern.by_seed.len()));
    vec![pattern.label.clone(), value, range, verdict.to_owned() + &seeds.unwrap_or_default()]
}
