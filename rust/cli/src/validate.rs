//! `weald validate`.

use crate::failure::Unfinished;
use crate::length::{Length, years};
use crate::source::Design;
use crate::sweep::seeds;
use crate::text::{print, print_json, remark, table};
use crate::{interrupt, progress};
use anyhow::Result;
use serde_json::json;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use weald_lab::LabError;
use weald_lab::measures::usual_settling;
use weald_lab::validate::{Pattern, Report, Request, validate};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    length: Length,
    /// Each of these seeds is run four ways
    #[arg(long, value_name = "A..B", value_parser = seeds, default_value = "1..8")]
    seeds: BTreeSet<u64>,
    /// Years that the patterns leave out [default: 20, at most half the run]
    #[arg(long, value_name = "YEARS", value_parser = years, allow_negative_numbers = true)]
    settle: Option<f64>,
    /// Run the untouched world this long, to see whether both species last [default: the run's length]
    #[arg(long, value_name = "YEARS", value_parser = years, allow_negative_numbers = true)]
    last: Option<f64>,
    /// The hunting species [default: the first that lives in packs, or else the first]
    #[arg(long, value_name = "NAME")]
    hunter: Option<String>,
    /// The hunted species [default: the hunter's first]
    #[arg(long, value_name = "NAME")]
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
    let tempo = world.tempo();
    let mut request = Request::new(options.seeds.clone(), options.length.ticks(tempo));
    request.settling_ticks =
        options.settle.map_or(usual_settling(tempo, request.ticks), |years| tempo.ticks_in_years(years));
    request.lasting_ticks = options.last.map_or(0, |years| tempo.ticks_in_years(years));
    (request.hunter, request.prey) = (options.hunter.clone(), options.prey.clone());
    request.threads = options.threads.map_or(0, NonZeroUsize::get);

    let bar = progress::bar(0);
    let report = validate(&world, &request, interrupt::catch()?, |runs| {
        bar.set_length(runs as u64);
        bar.inc(1);
        if bar.is_hidden() {
            remark(&format!("{} of {runs} runs", bar.position()));
        }
    });
    drop(bar);
    let report = report.map_err(|error| match error {
        LabError::Stopped => Unfinished::Interrupted("stopped before every run had ended".to_owned()).into(),
        LabError::LimitPassed(limit) => Unfinished::OverLimit(limit.to_string()).into(),
        other => anyhow::Error::from(other),
    })?;
    let [from, to] =
        [request.settling_ticks, request.ticks].map(|ticks| (tempo.years(ticks) * 100.0).round() / 100.0);
    if options.json {
        let mut result = json!(report);
        result["seeds"] = request.seeds.iter().map(u64::to_string).collect();
        result["years"] = json!([from, to]);
        return print_json(result, None);
    }
    let seeds = request.seeds.len();
    let heading = format!(
        "{}: {} hunted by {}, years {from} to {to}, {seeds} seed{}",
        world.name,
        report.prey,
        report.hunter.as_deref().unwrap_or("nothing"),
        if seeds == 1 { "" } else { "s" },
    );
    print(&format!("{heading}\n\n{}", summary(&report)))
}

fn summary(report: &Report) -> String {
    let mut sources = Vec::new();
    let mut rows = vec![["pattern", "Weald", "must be", ""].map(str::to_owned).to_vec()];
    let mut fields = vec!["in the field".to_owned()];
    for pattern in &report.patterns {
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
    let count = |verdict| report.patterns.iter().filter(|pattern| pattern.met == Some(verdict)).count();
    let unmeasured = report.patterns.iter().filter(|pattern| pattern.value.is_none()).count();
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
    vec![pattern.label.clone(), value, range, verdict.to_owned()]
}
