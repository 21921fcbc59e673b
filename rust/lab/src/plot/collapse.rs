//! The figure of a post-mortem.

use super::axis::Axis;
use super::page::{Area, Drawn, bold, font, page, part, write};
use super::panel::{Mark, Panel};
use super::run::strip;
use super::{
    BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, SKY, TIME_AXIS, Track, VERMILION, YELLOW, species_colour,
};
use crate::why::{Report, hunts};
use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBColor};
use weald_sim::{Cause, Census, Settings, Tempo};

const WIDTH: f64 = 1120.0;
const COLUMN: f64 = 400.0;
const ROW: f64 = 170.0;
const STRIPS_IN_A_ROW: usize = 3;
const LINE: f64 = 19.0;
const LETTERS_IN_A_LINE: usize = 165;

/// For each report: its words, the counts of its species and of that one's prey and hunters, and births
/// against deaths by cause.
pub fn collapses(settings: &Settings, reports: &[Report]) -> String {
    let heights: Vec<_> =
        reports.iter().map(|report| words_height(report) + charts_height(settings, report) + 16.0).collect();
    page("Why did they die?", "The decline is shaded.", (WIDTH, heights.iter().sum()), |body| {
        let mut top = 0.0;
        for (report, &height) in reports.iter().zip(&heights) {
            draw(&part(body, (0.0, top), (WIDTH, height)), settings, report)?;
            top += height;
        }
        Ok(())
    })
}

fn words_height(report: &Report) -> f64 {
    LINE * report.diagnosis_lines(LETTERS_IN_A_LINE).len() as f64 + 44.0
}

/// Two strips stand beside the births and deaths, and the others go in rows below.
fn charts_height(settings: &Settings, report: &Report) -> f64 {
    let below = involved(settings, report).len().saturating_sub(2).div_ceil(STRIPS_IN_A_ROW);
    ROW * (2 + below) as f64 + 18.0
}

/// The report's species, then its neighbours in the food web, each with a title.
fn involved(settings: &Settings, report: &Report) -> Vec<(usize, String)> {
    let own = usize::from(report.species_id);
    let neighbours = settings.species.keys().enumerate().filter_map(|(other, name)| {
        match (hunts(settings, own, other), hunts(settings, other, own)) {
            (true, _) => Some((other, format!("{name}, their prey"))),
            (_, true) => Some((other, format!("{name}, their hunter"))),
            _ => None,
        }
    });
    [(own, report.species.clone())].into_iter().chain(neighbours).collect()
}

fn draw(area: &Area, settings: &Settings, report: &Report) -> Drawn {
    write(area, &report.headline, bold(15.0, INK), HPos::Left, (0.0, 14.0))?;
    for (number, line) in report.diagnosis_lines(LETTERS_IN_A_LINE).iter().enumerate() {
        write(area, line, font(13.0, INK), HPos::Left, (0.0, 38.0 + LINE * number as f64))?;
    }
    // A report is short enough to draw month by month.
    let tempo = settings.tempo();
    let mut track = Track::with_tempo(0, tempo);
    report.history.iter().for_each(|census| track.note(census));
    let top = words_height(report);
    let strips = involved(settings, report);
    for (place, (species, title)) in strips.iter().enumerate() {
        let mut panel = shaded(strip(&track, *species, title, species_colour(*species)), report, tempo);
        let (corner, size) = match place.checked_sub(2) {
            None if place == 1 || strips.len() == 1 => {
                panel.x_label = TIME_AXIS.to_owned();
                ((0.0, top + ROW * place as f64), (COLUMN, ROW + 18.0))
            }
            None => ((0.0, top), (COLUMN, ROW)),
            Some(below) => {
                let (row, column) = (2 + below / STRIPS_IN_A_ROW, below % STRIPS_IN_A_ROW);
                let width = WIDTH / STRIPS_IN_A_ROW as f64;
                ((width * column as f64, top + ROW * row as f64 + 26.0), (width, ROW - 8.0))
            }
        };
        panel.draw(&part(area, corner, size))?;
    }
    let beside = part(area, (COLUMN + 20.0, top), (WIDTH - COLUMN - 20.0, 2.0 * ROW + 18.0));
    shaded(births_and_deaths(report, tempo), report, tempo).draw(&beside)
}

fn shaded(mut panel: Panel, report: &Report, tempo: Tempo) -> Panel {
    let decline = tempo.years(report.during.from_tick)..tempo.years(report.during.to_tick);
    panel.marks.insert(0, Mark::block(decline, 0.0..panel.top.max(1.0) * 1.04, MUTED.mix(0.1)));
    panel
}

/// A stack of deaths for each year, or each month of a short history, and a step line of births.
fn births_and_deaths(report: &Report, tempo: Tempo) -> Panel {
    let (history, species) = (&report.history, usize::from(report.species_id));
    let (first, last) = (&history[0], &history[history.len() - 1]);
    let yearly = last.tick - first.tick > 4 * tempo.ticks_per_year();
    // Years are counted from the end of the decline, so that no bar straddles it.
    let year_of = |census: &Census| {
        (report.tick as f64 - census.tick as f64 + tempo.ticks_per_month() as f64 / 2.0)
            .div_euclid(tempo.ticks_per_year() as f64)
    };
    let same_bar = |a: &Census, b: &Census| yearly && year_of(a) == year_of(b);
    let ends = history[1..].chunk_by(same_bar).filter_map(<[Census]>::last);
    let edges: Vec<_> = [first].into_iter().chain(ends).collect();

    let mut panel = Panel {
        title: format!("births and deaths a {}", if yearly { "year" } else { "month" }),
        x_label: TIME_AXIS.to_owned(),
        x: Axis::Time(tempo.years(first.tick)..tempo.years(last.tick)),
        legend: vec![("births".to_owned(), INK)],
        ..Panel::default()
    };
    let mut births = Vec::new();
    for pair in edges.windows(2) {
        let (then, now) = (pair[0].species[species].tally, pair[1].species[species].tally);
        let (from, to) = (tempo.years(pair[0].tick), tempo.years(pair[1].tick));
        let (gap, born) = ((to - from) * 0.08, (now.births - then.births) as f64);
        let mut stacked = 0.0;
        for cause in Cause::ALL {
            let deaths = (now.deaths[cause as usize] - then.deaths[cause as usize]) as f64;
            if deaths > 0.0 {
                panel.marks.push(Mark::block(
                    from + gap..to - gap,
                    stacked..stacked + deaths,
                    colour(cause).into(),
                ));
            }
            stacked += deaths;
        }
        births.extend([(from, born), (to, born)]);
        panel.top = panel.top.max(stacked).max(born);
    }
    panel.marks.push(Mark::Line { points: births, colour: INK.into(), width: 1.6 });
    let killed = |&cause: &Cause| {
        last.species[species].tally.deaths[cause as usize]
            > first.species[species].tally.deaths[cause as usize]
    };
    panel.legend.extend(
        Cause::ALL.into_iter().filter(killed).map(|cause| (cause.name().replace('_', " "), colour(cause))),
    );
    panel
}

fn colour(cause: Cause) -> RGBColor {
    match cause {
        Cause::Predation => VERMILION,
        Cause::Starvation => ORANGE,
        Cause::Thirst => SKY,
        Cause::OldAge => GREEN,
        Cause::Injury => PURPLE,
        Cause::Fight => BLUE,
        _ => YELLOW,
    }
}
