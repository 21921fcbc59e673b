//! Scenarios from above, with the path that each animal took.

use super::page::{Area, Drawn, bold, fill, font, page, part, px, write};
use super::{BLUE, GREEN, GRID, INK, MUTED, ORANGE, PAPER, SKY, VERMILION};
use crate::scenarios::Scenario;
use crate::space::offset;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use weald_sim::{Id, TICKS_PER_SECOND, Vec2, World};

const MOST: usize = 30;
const COLUMNS: usize = 5;
const SIDE: f64 = 250.0;
const CAPTION: f64 = 40.0;
const GAP: f64 = 14.0;
/// Tiles of open ground round what is drawn.
const BORDER: f32 = 1.5;

/// Plays the first thirty, and draws a map of each.
pub fn scenarios(scenarios: &[Scenario]) -> String {
    let shown = &scenarios[..scenarios.len().min(MOST)];
    let mut key = "The subject's path is blue and others are orange. Each starts at a dot.".to_owned();
    if shown.len() < scenarios.len() {
        key += &format!(" Only {MOST} of {} are drawn.", scenarios.len());
    }
    let cell = (SIDE + GAP, SIDE + CAPTION + GAP);
    let body = (cell.0 * shown.len().min(COLUMNS) as f64, cell.1 * shown.len().div_ceil(COLUMNS) as f64);
    page("Scenarios", &key, body, |body| {
        shown.iter().enumerate().try_for_each(|(index, scenario)| {
            let corner = (cell.0 * (index % COLUMNS) as f64, cell.1 * (index / COLUMNS) as f64);
            draw(&part(body, corner, cell), scenario)
        })
    })
}

/// A line of some width in tiles. Through one point it is a disc, and closed it is filled.
struct Stroke {
    points: Vec<Vec2>,
    radius: f32,
    colour: RGBColor,
}

fn draw(area: &Area, scenario: &Scenario) -> Drawn {
    let (mut paths, mut bodies) = (BTreeMap::<Id, Vec<Vec2>>::new(), BTreeMap::new());
    let stage = scenario.world();
    let map = &stage.settings().map;
    // Everything is drawn on the subject's side of the seam.
    let near = |to: Vec2, point: Vec2| to + offset(stage.settings(), to, point);
    let outcome = scenario.watch(|world| {
        for animal in world.animals().filter(|_| world.tick() % 3 == 1) {
            let path = paths.entry(animal.id).or_default();
            path.push(path.last().map_or(animal.position, |&last| near(last, animal.position)));
        }
        bodies.extend(world.carcasses().map(|body| (body.id, body.position)));
    });
    let start = paths.get(&scenario.subject()).map_or(Vec2::ZERO, |path| path[0]);
    let stroke = |points: &[Vec2], radius, colour| {
        let shift = near(start, points[0]) - points[0];
        Stroke { points: points.iter().map(|&point| point + shift).collect(), radius, colour }
    };
    let mut strokes = Vec::new();
    for &[x, y, radius] in map.meadows.iter().chain(&map.groves) {
        strokes.push(stroke(&[Vec2::new(x, y)], radius, GREEN));
    }
    for &[x, y, _] in &map.pools {
        strokes.push(stroke(&shore(&stage, Vec2::new(x, y)), 0.0, SKY));
    }
    for &[x1, y1, x2, y2] in &map.walls {
        let ends = [Vec2::new(x1, y1), Vec2::new(x2, y2)];
        strokes.extend([&ends[..], &ends[..1], &ends[1..]].map(|points| stroke(points, 0.5, MUTED)));
    }
    strokes.extend(bodies.values().map(|&at| stroke(&[at], 0.4, VERMILION)));
    for (&id, path) in &paths {
        let colour = if id == scenario.subject() { BLUE } else { ORANGE };
        strokes.extend([stroke(path, 0.0, colour), stroke(&path[..1], 0.3, colour)]);
    }

    let layout = scenario.layout_seed().map_or(String::new(), |seed| format!(" ({seed})"));
    write(area, &(scenario.name() + &layout), bold(12.0, INK), HPos::Left, (0.0, 10.0))?;
    let result = format!("{}, at {} s", outcome.reason, outcome.tick / TICKS_PER_SECOND);
    write(
        area,
        &result,
        font(11.5, if outcome.passed { MUTED } else { VERMILION }),
        HPos::Left,
        (0.0, 27.0),
    )?;
    fill(area, GRID, (0.0, CAPTION), (SIDE, SIDE))?;
    fill(area, PAPER, (1.0, CAPTION + 1.0), (SIDE - 2.0, SIDE - 2.0))?;
    paint(&part(area, (0.0, CAPTION), (SIDE, SIDE)), &strokes)
}

/// A closed outline of the pond round this centre.
fn shore(world: &World, centre: Vec2) -> Vec<Vec2> {
    const CORNERS: u8 = 48;
    const STEP: f32 = 0.05;
    let corner = |number: u8| {
        let step = Vec2::from_angle(TAU * f32::from(number % CORNERS) / f32::from(CORNERS)) * STEP;
        (0..u16::MAX).map(|steps| centre + step * f32::from(steps)).find(|&point| !world.is_water(point))
    };
    (0..=CORNERS).filter_map(corner).collect()
}

/// At whatever scale fits them all.
fn paint(area: &Area, strokes: &[Stroke]) -> Drawn {
    let discs = || {
        strokes.iter().flat_map(|stroke| stroke.points.iter().map(|&point| (point, stroke.radius + BORDER)))
    };
    let least = discs().fold(Vec2::MAX, |least, (point, radius)| least.min(point - radius));
    let most = discs().fold(Vec2::MIN, |most, (point, radius)| most.max(point + radius));
    let scale = SIDE / f64::from((most - least).max_element());
    let along = |tiles: f32| px(SIDE / 2.0 + f64::from(tiles) * scale);
    let place = |&point: &Vec2| {
        (along(point.x - least.x.midpoint(most.x)), along(point.y - least.y.midpoint(most.y)))
    };
    strokes.iter().try_for_each(|Stroke { points, radius, colour }| {
        let radius = px((f64::from(*radius) * scale).max(0.8));
        match points.as_slice() {
            [centre] => area.draw(&Circle::new(place(centre), radius, colour.filled())),
            [first, .., last] if first == last => {
                area.draw(&Polygon::new(points.iter().map(place).collect::<Vec<_>>(), colour))
            }
            _ => area.draw(&PathElement::new(
                points.iter().map(place).collect::<Vec<_>>(),
                colour.stroke_width(2 * radius as u32),
            )),
        }
    })
}
