//! The populations and phase plots of a sweep: a panel for each cell of its grid, a line for each seed.

use super::axis::Axis;
use super::page::{page, part};
use super::panel::{Mark, Panel, Xy, number};
use super::run::{crosses, food_links};
use super::{BLUE, INK, TIME_AXIS, Track, species_colour};
use crate::sweep::Plan;
use plotters::style::Color;

/// More would be neither legible nor small.
pub(crate) const MOST_CELLS: usize = 24;
pub(crate) const MOST_SEEDS: usize = 16;
const MOST_COLUMNS: usize = 4;

/// `cells` holds the runs of each cell of the plan, from the first.
pub(crate) fn populations(plan: &Plan, cells: &[Vec<Track>]) -> String {
    let species = plan.base().species.len();
    let columns = even_columns(species);
    let mut panels = Vec::new();
    for (cell, tracks) in cells.iter().enumerate() {
        for (column, name) in plan.base().species.keys().enumerate() {
            let colour = species_colour(column);
            let lines: Vec<_> = tracks.iter().map(|track| track.yearly.means(column)).collect();
            let middle = Mark::Line { points: median(&lines), colour: colour.into(), width: 2.2 };
            let faint = |points| Mark::Line { points, colour: colour.mix(0.4), width: 1.0 };
            let mut marks: Vec<_> = lines.into_iter().map(faint).chain([middle]).collect();
            marks.extend(tracks.iter().flat_map(|track| crosses(track, column)));
            let is_lowest = cell + 1 == cells.len() && column + columns >= species;
            panels.push(Some(Panel {
                title: if plan.label(cell).is_empty() {
                    name.clone()
                } else {
                    format!("{name} · {}", plan.label(cell))
                },
                x_label: if is_lowest { TIME_AXIS.to_owned() } else { String::new() },
                x: Axis::Time(plan.years()[0]..plan.years()[1]),
                top: highest_mean(comparable(plan, cells, cell), column),
                marks,
                ..Panel::default()
            }));
        }
        // Each cell begins a row.
        panels.resize_with(panels.len().next_multiple_of(columns), || None);
    }
    let key = "Thin lines are seeds, the thick one is their median, and a cross is an extinction.";
    let height = if cells.len() == 1 { 320.0 } else { 200.0 };
    let size = if columns > 2 { (340.0, 200.0) } else { (540.0, height) };
    grid(plan, cells, "Populations", key, &panels, columns, size)
}

/// The number of columns that lays so many panels in the fewest and fullest rows.
fn even_columns(panels: usize) -> usize {
    panels.div_ceil(panels.div_ceil(MOST_COLUMNS).max(1)).max(1)
}

/// `None` for a world in which nothing hunts.
pub(crate) fn phases(plan: &Plan, cells: &[Vec<Track>]) -> Option<String> {
    let links: Vec<_> = food_links(plan.base()).collect();
    let name = |species| plan.base().species.keys().nth(species).cloned().unwrap_or_default();
    let panel = |cell: usize, tracks: &[Track], (prey, hunter): (usize, usize)| {
        let paths = tracks.iter().map(|track| track.yearly.path(prey, hunter));
        let ends = paths.clone().zip(tracks).filter_map(|(path, track)| {
            let (at, lost_one) = (*path.last()?, !track.extinctions.is_empty());
            Some(if lost_one { Mark::Cross { at } } else { Mark::Dot { at, colour: INK } })
        });
        Panel {
            title: plan.label(cell),
            x_label: name(prey),
            y_label: name(hunter),
            x: Axis::Numbers(0.0..highest_mean(comparable(plan, cells, cell), prey) * 1.04),
            top: highest_mean(comparable(plan, cells, cell), hunter),
            marks: paths
                .map(|points| Mark::Line { points, colour: BLUE.mix(0.5), width: 1.2 })
                .chain(ends)
                .collect(),
            ..Panel::default()
        }
    };
    let mut panels = Vec::new();
    for (cell, tracks) in cells.iter().enumerate() {
        panels.extend(links.iter().map(|&link| Some(panel(cell, tracks, link))));
    }
    let columns = match links.len() {
        0 => return None,
        1 => plan.axes().last().map_or(plan.cells(), |axis| axis.values.len()).min(MOST_COLUMNS),
        hunters => even_columns(hunters),
    };
    let size = if panels.len() == 1 { (720.0, 540.0) } else { (380.0, 320.0) };
    let key = "Each seed ends in a dot, or in a cross if it lost a species.";
    Some(grid(plan, cells, "Phase plot", key, &panels, columns, size))
}

pub(super) fn title(plan: &Plan, subject: &str) -> String {
    format!("{subject}: {}, {} years", plan.base().name, number(&plan.tempo().years(plan.ticks())))
}

fn grid(
    plan: &Plan,
    cells: &[Vec<Track>],
    subject: &str,
    key: &str,
    panels: &[Option<Panel>],
    columns: usize,
    size: Xy,
) -> String {
    let caption = cells.iter().flatten().next().map(|track| track.yearly.caption()).unwrap_or_default();
    let mut subtitle = format!("Lines are {caption}. {key}");
    if plan.cells() > MOST_CELLS {
        subtitle += &format!(" Only the first {MOST_CELLS} of {} settings are drawn.", plan.cells());
    }
    if plan.seeds().len() > MOST_SEEDS {
        subtitle += &format!(" Only the first {MOST_SEEDS} of {} seeds are drawn.", plan.seeds().len());
    }
    let body = (size.0 * columns as f64, size.1 * panels.len().div_ceil(columns) as f64);
    page(&title(plan, subject), &subtitle, body, |body| {
        panels.iter().enumerate().try_for_each(|(index, panel)| {
            let Some(panel) = panel else { return Ok(()) };
            panel.draw(&part(
                body,
                (size.0 * (index % columns) as f64, size.1 * (index / columns) as f64),
                size,
            ))
        })
    })
}

/// Cells share their scales, unless their maps differ in size.
fn comparable<'a>(plan: &Plan, cells: &'a [Vec<Track>], cell: usize) -> impl Iterator<Item = &'a Track> {
    let same_size =
        move |&(other, _): &(usize, _)| plan.settings(other).map.size == plan.settings(cell).map.size;
    cells.iter().enumerate().filter(same_size).flat_map(|(_, tracks)| tracks)
}

fn highest_mean<'a>(tracks: impl Iterator<Item = &'a Track>, column: usize) -> f64 {
    tracks.flat_map(|track| track.yearly.means(column)).map(|(_, mean)| mean).fold(1.0, f64::max)
}

fn median(lines: &[Vec<Xy>]) -> Vec<Xy> {
    let steps = lines.iter().map(Vec::len).min().unwrap_or(0);
    let at = |step: usize| {
        let mut values: Vec<_> = lines.iter().map(|line| line[step].1).collect();
        values.sort_by(f64::total_cmp);
        (lines[0][step].0, values[(values.len() - 1) / 2].midpoint(values[values.len() / 2]))
    };
    (0..steps).map(at).collect()
}
