//! The survival map of a sweep.

use super::axis::Axis;
use super::page::{bold, fill, font, page, text_width, write};
use super::panel::{Mark, Panel};
use super::sweep::title;
use super::{INK, MUTED, PAPER, TIME_AXIS, species_colour};
use crate::Date;
use crate::sweep::{CellSummary, Plan, Run, summarise};
use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBColor};

const TILE: (f64, f64) = (150.0, 72.0);
const GAP: f64 = 4.0;
/// From no survivors to all. It darkens steadily, so that it reads in any kind of sight, and in grey.
const RAMP: [[f64; 3]; 3] = [[253.0, 238.0, 206.0], [140.0, 196.0, 204.0], [8.0, 72.0, 124.0]];

/// A map of the grid of settings or, if there is no grid, each species' survival over time.
pub(crate) fn survival(plan: &Plan, runs: &[Run]) -> String {
    let keys: Vec<_> = plan.values(0).map(|(key, _)| key).collect();
    if keys.is_empty() {
        return curves(plan, runs);
    }
    // The last axis runs across. With combinations alone there is none, and one column.
    let across = plan.axes().last();
    let others = &keys[..keys.len() - across.iter().len()];
    let columns = across.map_or(1, |axis| axis.values.len());
    let rows = plan.cells() / columns;
    let row_label = |row: usize| {
        plan.values(row * columns).take(others.len()).map(|(_, value)| value).collect::<Vec<_>>().join(", ")
    };
    let row_heading = others.iter().map(|key| plan.short_key(key)).collect::<Vec<_>>().join(", ");
    let widest =
        (0..rows).map(|row| text_width(&row_label(row), 13.0)).fold(text_width(&row_heading, 13.0), f64::max);
    let (left, top) = (if others.is_empty() { 0.0 } else { widest + 20.0 }, 50.0);
    let (width, height) = (TILE.0 * columns as f64, TILE.1 * rows as f64);

    let subtitle = &subtitle(plan, "Seeds on which every species lasted. Darker is more.");
    page(&title(plan, "Survival"), subtitle, (left + width, top + height + 8.0), |body| {
        let column_heading = across.map(|axis| plan.short_key(&axis.key)).unwrap_or_default();
        write(body, &column_heading, bold(13.0, INK), HPos::Center, (left + width / 2.0, 12.0))?;
        write(body, &row_heading, bold(13.0, INK), HPos::Right, (left - 14.0, 36.0))?;
        for (column, value) in across.into_iter().flat_map(|axis| &axis.values).enumerate() {
            write(
                body,
                value,
                font(13.0, MUTED),
                HPos::Center,
                (left + TILE.0 * (column as f64 + 0.5), 36.0),
            )?;
        }
        for row in 0..rows {
            let at = (left - 14.0, top + TILE.1 * (row as f64 + 0.5));
            write(body, &row_label(row), font(13.0, MUTED), HPos::Right, at)?;
        }
        for CellSummary { cell, runs, lasted, first_loss_tick, .. } in summarise(runs) {
            let (x, y) = (left + TILE.0 * (cell % columns) as f64, top + TILE.1 * (cell / columns) as f64);
            let share = lasted as f64 / runs as f64;
            fill(body, shade(share), (x + GAP / 2.0, y + GAP / 2.0), (TILE.0 - GAP, TILE.1 - GAP))?;
            let (ink, middle) = (if share > 0.7 { PAPER } else { INK }, (x + TILE.0 / 2.0, y + TILE.1 / 2.0));
            let lift = if first_loss_tick.is_some() { 9.0 } else { 0.0 };
            write(
                body,
                &format!("{lasted} of {runs}"),
                bold(17.0, ink),
                HPos::Center,
                (middle.0, middle.1 - lift),
            )?;
            if let Some(tick) = first_loss_tick {
                let note = format!("first loss in year {}", Date::at(tick, plan.tempo()).year());
                write(body, &note, font(11.0, ink), HPos::Center, (middle.0, middle.1 + 13.0))?;
            }
        }
        Ok(())
    })
}

fn subtitle(plan: &Plan, text: &str) -> String {
    let caveat =
        if plan.stop_rules().is_empty() { "" } else { " A run that stopped early counts as it stood then." };
    format!("{text}{caveat}")
}

fn shade(share: f64) -> RGBColor {
    let (from, to, along) =
        if share < 0.5 { (RAMP[0], RAMP[1], share * 2.0) } else { (RAMP[1], RAMP[2], share * 2.0 - 1.0) };
    let [red, green, blue] =
        [0, 1, 2].map(|channel| (from[channel] + (to[channel] - from[channel]) * along) as u8);
    RGBColor(red, green, blue)
}

fn curves(plan: &Plan, runs: &[Run]) -> String {
    let [start, end] = plan.years();
    let mut panel = Panel {
        title: "% of seeds".to_owned(),
        x_label: TIME_AXIS.to_owned(),
        x: Axis::Time(start..end),
        top: 100.0,
        ..Panel::default()
    };
    for (species, name) in plan.base().species.keys().enumerate() {
        let present =
            || runs.iter().filter_map(|run| run.measures.species.get(name)).filter(|own| own.max > 0);
        let mut losses: Vec<_> = present().filter_map(|own| own.extinct_tick).collect();
        losses.sort_unstable();
        let founded = present().count();
        let alive = |lost: usize| 100.0 * (founded - lost) as f64 / runs.len().max(1) as f64;
        let steps = losses.iter().enumerate();
        let steps = steps.flat_map(|(lost, &tick)| {
            [(plan.tempo().years(tick), alive(lost)), (plan.tempo().years(tick), alive(lost + 1))]
        });
        let points =
            [(start, alive(0))].into_iter().chain(steps).chain([(end, alive(losses.len()))]).collect();
        // Earlier lines are wider, so that they still show where later ones lie on top.
        let width = 2.0 + 3.0 * (plan.base().species.len() - 1 - species).min(2) as f64;
        panel.marks.push(Mark::Line { points, colour: species_colour(species).mix(1.0), width });
        let tally = format!("{name}: {} of {}", founded - losses.len(), runs.len());
        panel.legend.push((tally, species_colour(species)));
    }
    page(
        &title(plan, "Survival"),
        &subtitle(plan, "Seeds on which each species is still alive."),
        (720.0, 340.0),
        |body| panel.draw(body),
    )
}
