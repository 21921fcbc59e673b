//! The cells of a sweep on one pair of axes for each species.

use super::axis::Axis;
use super::page::{fill, font, page, part, text_width, write};
use super::panel::{Mark, Panel, Xy};
use super::sweep::title;
use super::{BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, SKY, Track, VERMILION};
use crate::Estimate;
use crate::sweep::Plan;
use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBColor};
use std::collections::BTreeMap;

/// There are no more cells in the figure than colours that can be told apart.
pub(crate) const COLOURS: [RGBColor; 8] =
    [BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, INK, RGBColor(0x99, 0x99, 0x99)];
/// Their tracks are all in memory at once.
pub(crate) const MOST_SEEDS: usize = 200;
const PANEL: (f64, f64) = (540.0, 300.0);
const KEY_LINE: f64 = 20.0;

/// `cells` holds the runs of each cell that is drawn, by seed.
pub(crate) fn overlay(plan: &Plan, cells: &[BTreeMap<u64, Track>]) -> String {
    let species = plan.base().species.keys().enumerate();
    let panels: Vec<_> = species.map(|(column, name)| counts(plan, cells, column, name)).collect();
    let caveat =
        if plan.stop_rules().is_empty() { "" } else { "A line ends where the first of its runs stopped." };
    figure(plan, &title(plan, "Settings compared"), caveat, cells, &panels)
}

/// Panels two abreast, under a key to the cells' colours.
pub(super) fn figure(
    plan: &Plan,
    title: &str,
    remark: &str,
    cells: &[BTreeMap<u64, Track>],
    panels: &[Panel],
) -> String {
    let caption = cells
        .iter()
        .flat_map(BTreeMap::values)
        .next()
        .map(|track| track.yearly.caption())
        .unwrap_or_default();
    let mut subtitle = format!("Lines are {caption} averaged over the seeds, and bands are 95% intervals.");
    if plan.cells() > cells.len() {
        let kind = if plan.is_a_comparison() { "treatments" } else { "settings" };
        subtitle += &format!(" Only the first {} of {} {kind} are drawn.", cells.len(), plan.cells());
    }
    if plan.seeds().len() > MOST_SEEDS {
        subtitle += &format!(" Only the first {MOST_SEEDS} of {} seeds are used.", plan.seeds().len());
    }
    let (columns, key_height) = (panels.len().min(2), KEY_LINE * cells.len() as f64 + 8.0);
    let labels = (0..cells.len()).map(|cell| text_width(&plan.label(cell), 12.5) + 18.0);
    let width = labels.fold(PANEL.0 * columns as f64, f64::max);
    let height = key_height + PANEL.1 * panels.len().div_ceil(columns) as f64;
    page(title, format!("{subtitle} {remark}").trim_end(), (width, height), |body| {
        for (cell, colour) in COLOURS.into_iter().enumerate().take(cells.len()) {
            let top = KEY_LINE * cell as f64;
            fill(body, colour, (0.0, top + 2.0), (12.0, 12.0))?;
            write(body, &plan.label(cell), font(12.5, MUTED), HPos::Left, (18.0, top + 8.0))?;
        }
        panels.iter().enumerate().try_for_each(|(index, panel)| {
            let corner =
                (PANEL.0 * (index % columns) as f64, key_height + PANEL.1 * (index / columns) as f64);
            panel.draw(&part(body, corner, PANEL))
        })
    })
}

pub(super) fn counts(plan: &Plan, cells: &[BTreeMap<u64, Track>], column: usize, name: &str) -> Panel {
    let means = |tracks: &BTreeMap<u64, Track>| {
        over_seeds(
            &tracks.values().map(|track| track.yearly.means(column)).collect::<Vec<_>>(),
            Estimate::mean_count,
        )
    };
    banded(plan, name.to_owned(), cells.iter().map(means).collect())
}

/// A line for each cell, in the band of its intervals.
pub(super) fn banded(plan: &Plan, title: String, cells: Vec<Vec<(f64, Estimate)>>) -> Panel {
    let [start, end] = plan.years();
    let mut panel = Panel { title, x: Axis::Time(start..end), ..Panel::default() };
    let mut lines = Vec::new();
    for (means, colour) in cells.iter().zip(COLOURS).filter(|(means, _)| !means.is_empty()) {
        let tops = means.iter().filter_map(|&(time, mean)| Some((time, mean.high?)));
        let bottoms = means.iter().rev().filter_map(|&(time, mean)| Some((time, mean.low?)));
        panel.marks.push(Mark::Shape { outline: tops.chain(bottoms).collect(), colour: colour.mix(0.13) });
        panel.top = means.iter().map(|(_, mean)| mean.high.unwrap_or(mean.value)).fold(panel.top, f64::max);
        panel.bottom =
            means.iter().map(|(_, mean)| mean.low.unwrap_or(mean.value)).fold(panel.bottom, f64::min);
        let points = means.iter().map(|&(time, mean)| (time, mean.value)).collect();
        lines.push(Mark::Line { points, colour: colour.into(), width: 2.0 });
    }
    panel.marks.extend(lines);
    panel
}

/// An estimate from the lines' values, at each time that they all reached.
pub(super) fn over_seeds(lines: &[Vec<Xy>], estimate: impl Fn(&[f64]) -> Estimate) -> Vec<(f64, Estimate)> {
    let at = |(step, &(time, _)): (usize, &Xy)| {
        let value = |line: &Vec<Xy>| line.get(step).filter(|point| point.0 == time).map(|point| point.1);
        Some((time, estimate(&lines.iter().map(value).collect::<Option<Vec<_>>>()?)))
    };
    lines.first().into_iter().flatten().enumerate().map_while(at).collect()
}
