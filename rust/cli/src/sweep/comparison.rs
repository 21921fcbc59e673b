//! What `weald compare` prints.

use crate::text::table;
use serde_json::{Map, Value, json};
use weald_lab::Estimate;
use weald_lab::sweep::{CONTROL, Outcome, Plan, Run, compare};

/// By treatment, and then by species.
pub fn as_json(plan: &Plan, runs: &[Run]) -> Value {
    let mut treatments = json!({});
    for outcome in compare(plan, runs) {
        treatments[&outcome.treatment][&outcome.species] = figures(&outcome).into();
    }
    treatments
}

fn figures(outcome: &Outcome) -> Map<String, Value> {
    let mut figures = Map::from_iter([("runs".to_owned(), outcome.runs.into())]);
    let mut put = |keys: [&str; 3], estimate: Option<Estimate>| {
        let values =
            estimate.map_or([None; 3], |estimate| [Some(estimate.value), estimate.low, estimate.high]);
        figures.extend(keys.into_iter().zip(values).map(|(key, value)| (key.to_owned(), value.into())));
    };
    put(["mean", "mean_low", "mean_high"], Some(outcome.mean.level));
    put(["end", "end_low", "end_high"], Some(outcome.end.level));
    put(["extinction", "extinction_low", "extinction_high"], Some(outcome.extinction));
    if outcome.treatment != CONTROL {
        put(["difference", "low", "high"], outcome.mean.difference);
        put(["end_difference", "end_difference_low", "end_difference_high"], outcome.end.difference);
        figures.insert("pairs".to_owned(), outcome.pairs.into());
        figures
            .insert("clear".to_owned(), outcome.mean.difference.is_some_and(|mean| mean.is_clear()).into());
    }
    figures
}

pub fn summary(plan: &Plan, runs: &[Run]) -> String {
    let outcomes = compare(plan, runs);
    let heading = [
        "treatment",
        "species",
        "mean",
        "difference (95%)",
        "at the end",
        "difference (95%)",
        "died out (95%)",
    ];
    let mut rows = vec![heading.map(str::to_owned).to_vec()];
    for outcomes in outcomes.chunk_by(|a, b| a.treatment == b.treatment) {
        let mut name = outcomes[0].treatment.clone();
        for Outcome { species, mean, end, extinction, .. } in outcomes {
            let mut row = vec![std::mem::take(&mut name), species.clone()];
            row.extend([mean, end].into_iter().flat_map(|figure| {
                [format!("{:.1}", figure.level.value), figure.difference.map_or("–".to_owned(), difference)]
            }));
            let [chance, low, high] = [Some(extinction.value), extinction.low, extinction.high]
                .map(|share| 100.0 * share.unwrap_or(0.0));
            row.push(format!("{chance:.0}% ({low:.0}–{high:.0})"));
            rows.push(row);
        }
    }
    let note = match outcomes.iter().map(|outcome| outcome.pairs).max().unwrap_or(0) {
        0 => "No seed has both a control and a treatment yet, so there are no differences.".to_owned(),
        1 => "One seed gives no interval. Give several, as in --seeds 1..20.".to_owned(),
        pairs => format!(
            "Differences are from the control, paired over {pairs} seeds. A * marks an interval that leaves out 0,\n\
             which luck alone does about one time in twenty."
        ),
    };
    format!("{}\n{note}\n", table(&rows, ""))
}

fn difference(estimate: Estimate) -> String {
    let interval = estimate.low.zip(estimate.high).map(|(low, high)| format!(" ({low:+.1} to {high:+.1})"));
    format!(
        "{:+.1}{}{}",
        estimate.value,
        interval.unwrap_or_default(),
        if estimate.is_clear() { " *" } else { "  " }
    )
}
