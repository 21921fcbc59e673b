//! The figure of a comparison: each species' head counts, beside their differences from the control.

use super::overlay::{COLOURS, banded, counts, figure, over_seeds};
use super::panel::{Mark, Panel, Xy};
use super::sweep::title;
use super::{MUTED, Track};
use crate::Estimate;
use crate::sweep::Plan;
use std::collections::BTreeMap;
use weald_sim::LoggedCommand;

/// More marks than this would be a blur.
const MOST_MARKS: usize = 120;

/// `cells` holds the runs of the control and then of each treatment, by seed.
pub(crate) fn bands(plan: &Plan, cells: &[BTreeMap<u64, Track>]) -> String {
    let mut panels = Vec::new();
    for (column, name) in plan.base().species.keys().enumerate() {
        let mut levels = counts(plan, cells, column, name);
        let mut differences = banded(plan, format!("{name}, less the control"), differences(cells, column));
        let zero = plan.years().map(|time| (time, 0.0)).to_vec();
        differences.marks.insert(0, Mark::Line { points: zero, colour: COLOURS[0].into(), width: 1.0 });
        (1..cells.len()).for_each(|cell| mark_interventions(plan, cell, &mut levels));
        panels.extend([levels, differences]);
    }
    let key = "Dots along the foot mark interventions.";
    figure(plan, &title(plan, "Treatments compared"), key, cells, &panels)
}

/// The control's own is empty, so that each treatment keeps its colour.
fn differences(cells: &[BTreeMap<u64, Track>], column: usize) -> Vec<Vec<(f64, Estimate)>> {
    let from_control = |tracks: &BTreeMap<u64, Track>| {
        let paired = tracks.iter().filter_map(|(seed, track)| Some([cells[0].get(seed)?, track]));
        let lines: Vec<Vec<Xy>> = paired.flatten().map(|track| track.yearly.means(column)).collect();
        over_seeds(&lines, |values| {
            let (control, treated): (Vec<f64>, Vec<f64>) =
                values.chunks(2).map(|pair| (pair[0], pair[1])).unzip();
            Estimate::paired_difference(&control, &treated)
        })
    };
    [Vec::new()].into_iter().chain(cells.iter().skip(1).map(from_control)).collect()
}

fn mark_interventions(plan: &Plan, cell: usize, panel: &mut Panel) {
    let (first, last) = (plan.first_tick(), plan.first_tick() + plan.ticks());
    let commands =
        plan.treatment(cell).and_then(|treatment| treatment.file.schedule.commands(plan.base(), first).ok());
    let ticks_of = |entry: LoggedCommand| {
        std::iter::successors(entry.next_tick(first), move |&tick| entry.next_tick(tick))
            .take_while(move |&tick| tick <= last)
    };
    let (height, colour) = (panel.top * 0.035 * (cell - 1) as f64, *COLOURS.get(cell).unwrap_or(&MUTED));
    let ticks = commands.into_iter().flatten().flat_map(ticks_of).take(MOST_MARKS);
    panel.marks.extend(ticks.map(|tick| Mark::Dot { at: (plan.tempo().years(tick), height), colour }));
}
