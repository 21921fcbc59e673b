//! A sweep's CSV tables.

use super::{Plan, Run, compare, estimate};
use crate::Estimate;
use crate::files::{io_error, text_cell};
use crate::measures::SpeciesMeasures;
use std::collections::BTreeMap;
use std::io;

/// A row for each run.
pub(super) fn runs(plan: &Plan, runs: &[Run]) -> io::Result<Vec<u8>> {
    csv(runs.iter().map(|run| Row::of(plan, run)))
}

/// A row for each cell and species.
pub(super) fn intervals(plan: &Plan, runs: &[Run]) -> io::Result<Vec<u8>> {
    let cells: Vec<_> = estimate(runs).collect();
    csv(cells.iter().flat_map(|cell| {
        cell.counts.iter().map(move |(species, &count)| {
            let mut row = Row(Vec::new());
            row.put("cell", cell.cell);
            plan.values(cell.cell).for_each(|(key, value)| row.put_setting(key, value));
            row.put("runs", cell.runs);
            row.put("stopped_early", cell.stopped_early);
            row.put_estimate("lasted", cell.lasted);
            row.put("species", text_cell(species));
            row.put_estimate("count", count);
            row
        })
    }))
}

/// A row for each treatment, species and measure of a comparison.
pub(super) fn differences(plan: &Plan, runs: &[Run]) -> io::Result<Vec<u8>> {
    csv(compare(plan, runs).into_iter().flat_map(|outcome| {
        let measures = [
            ("mean", outcome.mean.level, outcome.mean.difference),
            ("end", outcome.end.level, outcome.end.difference),
            ("extinction", outcome.extinction, None),
        ];
        measures.map(|(measure, value, difference)| {
            let mut row = Row(Vec::new());
            row.put("treatment", text_cell(&outcome.treatment));
            row.put("species", text_cell(&outcome.species));
            row.put("measure", measure);
            row.put("runs", outcome.runs);
            row.put_estimate("value", value);
            row.put_if("pairs", difference.map(|_| outcome.pairs));
            row.put_if("difference", difference.map(|difference| difference.value));
            row.put_if("low", difference.and_then(|difference| difference.low));
            row.put_if("high", difference.and_then(|difference| difference.high));
            row
        })
    }))
}

fn csv(rows: impl Iterator<Item = Row>) -> io::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for (index, Row(row)) in rows.enumerate() {
        if index == 0 {
            csv.write_record(row.iter().map(|(column, _)| text_cell(column).into_owned()))
                .map_err(io_error)?;
        }
        csv.write_record(row.iter().map(|(_, value)| value)).map_err(io_error)?;
    }
    csv.into_inner().map_err(|error| error.into_error())
}

struct Row(Vec<(String, String)>);

impl Row {
    fn of(plan: &Plan, run: &Run) -> Self {
        let (settings, measures) = (plan.settings(run.job.cell), &run.measures);
        let years = |ticks: u64| plan.tempo().years(ticks);
        let mut row = Self(Vec::new());
        if plan.is_a_comparison() {
            row.put("treatment", text_cell(&plan.label(run.job.cell)));
        }
        row.put("cell", run.job.cell);
        row.put("seed", run.job.seed);
        row.put("world", text_cell(&plan.request.world));
        row.put("size", settings.map.size);
        // A key that was set twice gets one column, with the value that held.
        for (key, value) in plan.changes(run.job.cell).collect::<BTreeMap<_, _>>() {
            row.put_setting(key, value);
        }
        row.put("years", years(plan.ticks()));
        row.put("settle_years", years(plan.settling_ticks()));
        row.put("hash", &run.hash);
        row.put("lasted", run.first_loss_tick().is_none());
        row.put("median_total", measures.median_total);
        row.put("hunts", measures.hunts);
        row.put_if("hunt_success", measures.hunt_success);
        row.put_if("vulnerable_kills", measures.vulnerable_kills);
        row.put_if("mean_hunt_gap_seconds", measures.mean_hunt_gap_seconds);
        row.put_if("longest_hunt_gap_seconds", measures.longest_hunt_gap_seconds);
        row.put_if("hunt_gaps_over_30_seconds", measures.hunt_gaps_over_30_seconds);
        row.put_if("feeds_complete", measures.feeds_complete);
        for (name, species) in &measures.species {
            let lives_in_packs =
                |cell| plan.settings(cell).species.get(name).is_some_and(|own| own.pack.is_some());
            let Self(cells) = Self::of_species(species, (0..plan.cells()).any(lives_in_packs));
            row.0.extend(cells.into_iter().map(|(column, value)| (format!("{name}_{column}"), value)));
        }
        row.put("command", plan.command_to_repeat(run));
        if !plan.stop_rules().is_empty() {
            row.put_if("stopped_tick", run.stopped_tick);
        }
        // Columns that are newer than the first release come last.
        for (name, species) in &measures.species {
            row.put_if(&format!("{name}_mean"), species.mean);
            row.put(&format!("{name}_deaths_disease"), species.deaths_disease);
            row.put(&format!("{name}_deaths_inbreeding"), species.deaths_inbreeding);
        }
        row
    }

    fn of_species(species: &SpeciesMeasures, with_packs: bool) -> Self {
        let mut row = Self(Vec::new());
        row.put_if("extinct_tick", species.extinct_tick);
        row.put("min", species.min);
        row.put("median", species.median);
        row.put("max", species.max);
        row.put("last", species.last);
        row.put_if("yearly_cv", species.yearly_cv);
        row.put("births", species.births);
        for cause in weald_sim::Cause::ALL {
            row.put_if(&format!("deaths_{}", cause.name()), species.deaths.get(&cause));
        }
        row.put_if("mean_death_age_years", species.mean_death_age_years);
        row.put_if("size", species.size);
        row.put_if("speed", species.speed);
        row.put_if("wariness", species.wariness);
        if with_packs {
            row.put_if("least_breeding_packs", species.packs.and_then(|packs| packs.least_breeding));
            row.put_if("packs_formed", species.packs.map(|packs| packs.formed));
            row.put_if("packs_split", species.packs.map(|packs| packs.split));
            row.put_if("packs_vanished", species.packs.map(|packs| packs.vanished));
            row.put_if("mean_pack_size", species.packs.and_then(|packs| packs.mean_size));
        }
        row
    }

    fn put(&mut self, column: &str, value: impl ToString) {
        self.0.push((column.to_owned(), value.to_string()));
    }

    fn put_setting(&mut self, key: &str, value: &str) {
        self.put(key, if value.parse::<f64>().is_ok() { value.into() } else { text_cell(value) });
    }

    fn put_estimate(&mut self, column: &str, estimate: Estimate) {
        self.put(column, estimate.value);
        self.put_if(&format!("{column}_low"), estimate.low);
        self.put_if(&format!("{column}_high"), estimate.high);
    }

    fn put_if(&mut self, column: &str, value: Option<impl ToString>) {
        self.put(column, value.map(|value| value.to_string()).unwrap_or_default());
    }
}
