//! The cells of a sweep on one pair of axes for each species.

use super::axis::Axis;
use super::page::{fill, font, page, part, text_width, write};
use super::panel::{Mark, Panel};
use super::sweep::{MOST_SEEDS, title};
use super::{BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, SKY, Track, VERMILION};
use crate::Estimate;
use crate::sweep::Plan;
use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBColor};

/// There are no more cells in the figure than colours that can be told apart.
const COLOURS: [RGBColor; 8] = [BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, INK, RGBColor(0x99, 0x99, 0x99)];
const PANEL: (f64, f64) = (540.0, 300.0);
const KEY_LINE: f64 = 20.0;

/// `cells` holds the runs of each cell of the plan, from the first.
pub(crate) fn overlay(plan: &Plan, cells: &[Vec<Track>]) -> String {
    let cells = &cells[..cells.len().min(COLOURS.len())];
    let species = plan.base().species.keys().enumerate();
    let panels: Vec<_> = species.map(|(column, name)| panel(plan, cells, column, name)).collect();

    let caption = cells.iter().flatten().next().map(|track| track.yearly.caption()).unwrap_or_default();
    let mut subtitle = format!("Lines are {caption} averaged over the seeds, and bands are 95% intervals.");
    if plan.cells() > cells.len() {
        subtitle += &format!(" Only the first {} of {} settings are drawn.", cells.len(), plan.cells());
    }
    if plan.seeds().len() > MOST_SEEDS {
        subtitle += &format!(" Only the first {MOST_SEEDS} of {} seeds are used.", plan.seeds().len());
    }
    if !plan.stop_rules().is_empty() {
        subtitle += " A line ends where the first of its runs stopped.";
    }
    let (columns, key_height) = (panels.len().min(2), KEY_LINE * cells.len() as f64 + 8.0);
    let labels = (0..cells.len()).map(|cell| text_width(&plan.label(cell), 12.5) + 18.0);
    let width = labels.fold(PANEL.0 * columns as f64, f64::max);
    let height = key_height + PANEL.1 * panels.len().div_ceil(columns) as f64;
    page(&title(plan, "Settings compared"), &subtitle, (width, height), |body| {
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

fn panel(plan: &Plan, cells: &[Vec<Track>], column: usize, name: &str) -> Panel {
    let mut panel = Panel {
        title: name.to_owned(),
        x: Axis::Time(0.0..plan.tempo().years(plan.ticks())),
        ..Panel::default()
    };
    let mut lines = Vec::new();
    for (tracks, colour) in cells.iter().zip(COLOURS) {
        let means = over_seeds(tracks, column);
        let tops = means.iter().filter_map(|&(time, mean)| Some((time, mean.high?)));
        let bottoms = means.iter().rev().filter_map(|&(time, mean)| Some((time, mean.low?)));
        panel.marks.push(Mark::Shape { outline: tops.chain(bottoms).collect(), colour: colour.mix(0.13) });
        panel.top = means.iter().map(|(_, mean)| mean.high.unwrap_or(mean.value)).fold(panel.top, f64::max);
        let points = means.iter().map(|&(time, mean)| (time, mean.value)).collect();
        lines.push(Mark::Line { points, colour: colour.into(), width: 2.0 });
    }
    panel.marks.extend(lines);
    panel
}

/// The mean count at each time that every run reached.
fn over_seeds(tracks: &[Track], column: usize) -> Vec<(f64, Estimate)> {
    let lines: Vec<_> = tracks.iter().map(|track| track.yearly.means(column)).collect();
    let at = |(step, &(time, _)): (usize, &(f64, f64))| {
        let count =
            |line: &Vec<(f64, f64)>| line.get(step).filter(|point| point.0 == time).map(|point| point.1);
        Some((time, Estimate::mean_count(&lines.iter().map(count).collect::<Option<Vec<_>>>()?)))
    };
    lines.first().into_iter().flatten().enumerate().map_while(at).collect()
}
