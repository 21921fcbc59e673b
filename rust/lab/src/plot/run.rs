//! The figure of one run.

use super::axis::Axis;
use super::page::{page, part};
use super::panel::{Mark, Panel, Xy};
use super::{BLUE, GREEN, INK, SKY, TIME_AXIS, Track, species_colour};
use plotters::style::{Color, RGBColor};
use weald_sim::{Settings, World};

const STRIP: (f64, f64) = (720.0, 170.0);
const PHASE: f64 = 400.0;

/// Each species and the grass over time, beside a phase plot of each hunter against its first prey.
pub fn run(world: &World, track: &Track) -> String {
    figure(world, track, &|_| Vec::new())
}

/// The same, with a dot for each of `counts` that falls within the run.
#[cfg(feature = "files")]
pub fn run_beside(world: &World, track: &Track, counts: &crate::counts::Counts) -> String {
    let ticks = track.first_tick..=track.last_tick;
    figure(world, track, &|species| {
        let within =
            counts.of(species as u8).filter(|count| ticks.contains(&track.tempo.ticks_in_years(count.years)));
        within.map(|count| (count.years, count.heads)).collect()
    })
}

fn figure(world: &World, track: &Track, counted: &dyn Fn(usize) -> Vec<Xy>) -> String {
    let settings = world.settings();
    let names: Vec<_> = world.species_names().collect();
    let mut strips: Vec<_> = names
        .iter()
        .enumerate()
        .map(|(species, name)| dotted(strip(track, species, name, species_colour(species)), counted(species)))
        .collect();
    strips.push(Panel {
        x_label: TIME_AXIS.to_owned(),
        top: 100.0,
        ..strip(track, names.len(), "grass, % of what the land can carry", GREEN)
    });
    let phases: Vec<_> =
        food_links(settings).map(|(prey, hunter)| phase(track, &names, prey, hunter)).collect();

    let (columns, rows) = world.extent();
    let title = format!("{}, {columns}×{rows}, seed {}", settings.name, world.seed());
    let mut subtitle = format!("Lines are {}", track.fine.caption());
    subtitle +=
        if track.fine.is_averaged() { ", and shading is the range of the monthly counts." } else { "." };
    if !track.extinctions.is_empty() {
        subtitle += " A cross marks an extinction.";
    }
    let height = STRIP.1 * strips.len() as f64 + 18.0;
    page(&title, &subtitle, (STRIP.0 + if phases.is_empty() { 0.0 } else { PHASE + 20.0 }, height), |body| {
        for (row, panel) in strips.iter().enumerate() {
            let label_room = if panel.x_label.is_empty() { 0.0 } else { 18.0 };
            panel.draw(&part(body, (0.0, STRIP.1 * row as f64), (STRIP.0, STRIP.1 + label_room)))?;
        }
        let each = (height / phases.len() as f64).min(3.0 * STRIP.1 + 18.0);
        let beside = |row: usize| part(body, (STRIP.0 + 20.0, each * row as f64), (PHASE, each));
        phases.iter().enumerate().try_for_each(|(row, panel)| panel.draw(&beside(row)))
    })
}

fn dotted(mut panel: Panel, counted: Vec<Xy>) -> Panel {
    panel.legend.extend(counted.first().map(|_| ("counted".to_owned(), INK)));
    panel.top = counted.iter().map(|&(_, heads)| heads).fold(panel.top, f64::max);
    panel.marks.extend(counted.into_iter().map(|at| Mark::Dot { at, colour: INK }));
    panel
}

/// Each hunter after its first prey.
pub(super) fn food_links(settings: &Settings) -> impl Iterator<Item = (usize, usize)> {
    settings.species.values().enumerate().filter_map(|(hunter, species)| {
        let hunting = species.hunting.as_ref()?;
        let prey = hunting.prey.first().or(hunting.young_prey.first())?;
        Some((settings.species.keys().position(|name| name == prey)?, hunter))
    })
}

pub(super) fn strip(track: &Track, column: usize, title: &str, colour: RGBColor) -> Panel {
    let points = track.fine.means(column);
    let shading = match (track.fine.is_averaged(), points.first(), points.last()) {
        (false, Some(first), Some(last)) => {
            let outline = points.iter().copied().chain([(last.0, 0.0), (first.0, 0.0)]).collect();
            Mark::Shape { outline, colour: colour.mix(0.1) }
        }
        _ => Mark::Shape { outline: track.fine.envelope(column), colour: colour.mix(0.22) },
    };
    let mut marks = vec![shading, Mark::Line { points, colour: colour.into(), width: 1.5 }];
    marks.extend(crosses(track, column));
    Panel {
        title: title.to_owned(),
        x: Axis::Time(track.tempo.years(track.first_tick)..track.tempo.years(track.last_tick)),
        top: track.fine.highest(column),
        marks,
        ..Panel::default()
    }
}

/// One at each extinction of a species.
pub(super) fn crosses(track: &Track, species: usize) -> impl Iterator<Item = Mark> {
    let own = track.extinctions.iter().filter(move |(lost, _)| *lost == species);
    own.map(|&(_, tick)| Mark::Cross { at: (track.tempo.years(tick), 0.0) })
}

/// The path darkens with time.
fn phase(track: &Track, names: &[&str], prey: usize, hunter: usize) -> Panel {
    let path = track.yearly.path(prey, hunter);
    let shade = |step: usize| BLUE.mix(0.35 + 0.6 * step as f64 / path.len() as f64);
    let steps = path.windows(2).enumerate();
    let mut marks: Vec<_> = steps
        .map(|(step, ends)| Mark::Line { points: ends.to_vec(), colour: shade(step), width: 1.6 })
        .collect();
    marks.extend(path.first().map(|&at| Mark::Dot { at, colour: SKY }));
    marks.extend(path.last().map(|&at| Mark::Dot { at, colour: INK }));
    Panel {
        title: format!("phase plot, {}", track.yearly.caption()),
        x_label: names[prey].to_owned(),
        y_label: names[hunter].to_owned(),
        x: Axis::Numbers(0.0..path.iter().map(|point| point.0).fold(1.0, f64::max) * 1.04),
        top: path.iter().map(|point| point.1).fold(1.0, f64::max),
        marks,
        legend: vec![("start".to_owned(), SKY), ("end".to_owned(), INK)],
        ..Panel::default()
    }
}
