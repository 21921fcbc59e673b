//! The learning curve of a training run.

use super::axis::Axis;
use super::page::{page, part};
use super::panel::{Mark, Panel};
use super::{BLUE, GREEN, MUTED, ORANGE};
use crate::train::{Stage, Step};
use plotters::style::Color;

const PANEL: (f64, f64) = (720.0, 210.0);

pub(crate) fn curve(steps: &[&Step]) -> String {
    let failed = |share: f64| 100.0 * (1.0 - share);
    let worst =
        |step: &Step| step.validation.by_species.values().map(|count| count.share()).fold(1.0, f64::min);
    let panels = [
        panel("Validation layouts failed", "%", steps, |step| failed(step.validation.all.share())),
        panel("The same for the worst species", "%", steps, |step| failed(worst(step))),
        Panel {
            x_label: "Rounds, and then generations".to_owned(),
            ..panel("Loss on the lessons", "× 100", steps, |step| 100.0 * step.loss)
        },
    ];
    let body = (PANEL.0, PANEL.1 * panels.len() as f64);
    page("Learning curve", "One point for each round's brain and each generation's champion", body, |area| {
        (0..)
            .zip(&panels)
            .try_for_each(|(row, panel)| panel.draw(&part(area, (0.0, PANEL.1 * f64::from(row)), PANEL)))
    })
}

fn panel(title: &str, unit: &str, steps: &[&Step], measure: impl Fn(&Step) -> f64) -> Panel {
    let colour = |stage| match stage {
        Stage::Imitated => ORANGE,
        Stage::Coached => BLUE,
        Stage::Evolved => GREEN,
    };
    let points: Vec<_> = (0..).zip(steps).map(|(place, step)| (f64::from(place), measure(step))).collect();
    let dots = points.iter().zip(steps).map(|(&at, step)| Mark::Dot { at, colour: colour(step.stage) });
    let line = Mark::Line { points: points.clone(), colour: MUTED.mix(0.6), width: 1.2 };
    let mut legend: Vec<_> =
        steps.iter().map(|step| (step.stage.name().to_owned(), colour(step.stage))).collect();
    legend.dedup();
    Panel {
        title: title.to_owned(),
        y_label: unit.to_owned(),
        x: Axis::Numbers(0.0..(steps.len() as f64 - 1.0).max(1.0)),
        top: points.iter().map(|point| point.1).fold(0.0, f64::max),
        marks: [line].into_iter().chain(dots).collect(),
        legend,
        ..Panel::default()
    }
}
