//! What `weald sweep`, `weald compare` and `weald merge` print.

use super::comparison;
use crate::failure::Unfinished;
use crate::text::{print, print_json, table};
use anyhow::Result;
use serde_json::{Map, Value, json};
use std::path::Path;
use weald_lab::Date;
use weald_lab::Estimate;
use weald_lab::measures::SpeciesMeasures;
use weald_lab::sweep::{Plan, Run, estimate, summarise};

const MOST_SPECIES_ACROSS: usize = 3;

pub fn report(
    plan: &Plan,
    runs: &[Run],
    json: bool,
    folder: Option<&Path>,
    unfinished: Option<&Unfinished>,
) -> Result<()> {
    if json {
        let mut result = json!({ "ticks": plan.ticks(), "runs": runs.iter().map(|run| as_json(plan, run)).collect::<Vec<_>>() });
        if plan.is_a_comparison() {
            result["treatments"] = comparison::as_json(plan, runs);
        } else {
            result["cells"] = json!(estimate(runs).collect::<Vec<_>>());
        }
        return print_json(result, unfinished);
    }
    let (text, files) = match plan.is_a_comparison() {
        true => (comparison::summary(plan, runs), "bands.svg and the tables"),
        false => (summary(plan, runs) + &intervals(plan, runs), "runs.csv and the plots"),
    };
    print(&text)?;
    folder.map_or(Ok(()), |path| print(&format!("\n{files} are in {}\n", path.display())))
}

/// A column for each species or, where that would be too wide, a row.
fn summary(plan: &Plan, runs: &[Run]) -> String {
    let names = || plan.settings(0).species.keys();
    let in_columns = names().len() <= MOST_SPECIES_ACROSS;
    let mut heading = ["settings", "lasted", "first loss"].map(str::to_owned).to_vec();
    match in_columns {
        true => heading.extend(names().map(|name| format!("{name} min/median/max"))),
        false => heading.extend(["species", "min", "median", "max", "lost in"].map(str::to_owned)),
    }
    let mut rows = vec![heading];
    for cell in summarise(runs) {
        let mut row = vec![
            label(plan, cell.cell),
            format!("{} of {}", cell.lasted, cell.runs),
            cell.first_loss_tick.map_or("–".to_owned(), |tick| Date::at(tick, plan.tempo()).to_string()),
        ];
        if in_columns {
            row.extend(cell.counts.values().map(|[min, median, max]| format!("{min}/{median}/{max}")));
            rows.push(row);
            continue;
        }
        for (name, counts) in &cell.counts {
            let lost =
                |run: &&Run| run.job.cell == cell.cell && run.measures.species[name].extinct_tick.is_some();
            row.push(name.clone());
            row.extend(counts.iter().map(ToString::to_string));
            row.push(match runs.iter().filter(lost).count() {
                0 => "–".to_owned(),
                losses => format!("{losses} of {}", cell.runs),
            });
            rows.push(std::mem::replace(&mut row, vec![String::new(); 3]));
        }
    }
    table(&rows, "")
}

fn label(plan: &Plan, cell: usize) -> String {
    Some(plan.label(cell)).filter(|label| !label.is_empty()).unwrap_or_else(|| plan.settings(0).name.clone())
}

/// A row for each cell and species. There is no table unless some cell has several runs.
fn intervals(plan: &Plan, runs: &[Run]) -> String {
    let show = |estimate: &Estimate, scale: f64, unit: &str| {
        let ends = estimate.low.zip(estimate.high);
        let interval = ends.map(|(low, high)| format!(" ({:.0}–{:.0})", low * scale, high * scale));
        format!("{:.0}{unit}{}", estimate.value * scale, interval.unwrap_or_default())
    };
    let mut text = String::new();
    let mut rows =
        vec![["with 95% intervals", "lasted", "species", "mean of the medians"].map(str::to_owned).to_vec()];
    for cell in estimate(runs) {
        let mut start = [label(plan, cell.cell), show(&cell.lasted, 100.0, "%")];
        for (name, count) in &cell.counts {
            rows.push(
                std::mem::take(&mut start).into_iter().chain([name.clone(), show(count, 1.0, "")]).collect(),
            );
        }
    }
    if estimate(runs).any(|cell| cell.runs > 1) {
        text += &format!("\n{}", table(&rows, ""));
    }
    if let early @ 1.. = runs.iter().filter(|run| run.stopped_tick.is_some()).count() {
        text += &format!("\n{early} of {} runs stopped early. Each counts as it stood then.\n", runs.len());
    }
    text
}

fn as_json(plan: &Plan, run: &Run) -> Value {
    let by_species = |figure: fn(&SpeciesMeasures) -> Option<u64>| -> Map<_, _> {
        let species = run.measures.species.iter();
        species.filter_map(|(name, species)| Some((name.clone(), figure(species)?.into()))).collect()
    };
    let mut result = json!({
        "seed": run.job.seed.to_string(),
        "cell": run.job.cell,
        "settings": plan.changes(run.job.cell).map(|(key, value)| (key.to_owned(), value.into())).collect::<Map<_, _>>(),
        "hash": run.hash,
        "extinct": by_species(|species| species.extinct_tick),
        "min": by_species(|species| Some(species.min.into())),
        "max": by_species(|species| Some(species.max.into())),
        "measures": run.measures,
        "command": plan.command_to_repeat(run),
        "stopped_tick": run.stopped_tick,
    });
    if plan.is_a_comparison() {
        result["treatment"] = plan.label(run.job.cell).into();
    }
    result
}
