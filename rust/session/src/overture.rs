//! The moment at which to show a new world: once it has settled, and just before a hunt in plain view.

use crate::{Scene, Steps};
use std::collections::BTreeMap;
use weald_sim::{Cover, Event, EventKind, Id, TICKS_PER_SECOND, Vec2, World};

/// Founders are scattered with no regard for each other, and take this long to gather and to part.
const SETTLING_TICKS: u64 = 90 * TICKS_PER_SECOND;
/// The search ends after this many ticks, or in a crowded world after this many ticks of one animal.
const MOST_TICKS: u64 = 600 * TICKS_PER_SECOND;
const MOST_ANIMAL_TICKS: u64 = 7_000_000;
/// The watcher has this long to look round before the hunt begins.
const LEAD_TICKS: u64 = 5 * TICKS_PER_SECOND;
/// A hunt with this merit ends the search. It is by day, in the open, and a pack's real run at a herd.
const GOOD_ENOUGH: f32 = 15.5;
/// Hunters that set off again sooner than this were already among their prey when the watcher came.
const FRESH_TICKS: u64 = 30 * TICKS_PER_SECOND;
/// About half of what a window shows, in tiles.
const IN_VIEW: f32 = 8.0;

/// A moment that is worth a first look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overture {
    pub tick: u64,
    /// The animal that is about to be hunted, if any is.
    pub prey: Option<Id>,
}

impl Overture {
    /// Runs a copy of the world ahead. The same world always gives the same moment.
    pub fn find(world: &World) -> Self {
        let (start, mut world) = (world.tick(), world.clone());
        let ticks = (MOST_ANIMAL_TICKS / world.animals().count().max(1) as u64).min(MOST_TICKS);
        let settled = start + SETTLING_TICKS.min(ticks / 2);
        let (mut best, mut most_merit) = (Self { tick: settled, prey: None }, f32::MIN);
        let mut running: BTreeMap<Id, (Event, f32)> = BTreeMap::new();
        let mut ended: Vec<Event> = Vec::new();
        while world.tick() < start + ticks && most_merit < GOOD_ENOUGH && world.can_step() {
            for event in world.step().to_vec() {
                match event.kind {
                    EventKind::HuntBegan { prey } if event.tick >= settled + LEAD_TICKS => {
                        ended.retain(|earlier| earlier.tick + FRESH_TICKS > event.tick);
                        running.insert(prey, (event, merit_of_start(&world, &event, prey, &ended)));
                    }
                    EventKind::HuntEnded { prey, .. } => {
                        ended.push(event);
                        let Some((began, merit)) = running.remove(&prey) else { continue };
                        let merit = merit + merit_of_end(&world, &began, &event);
                        if merit > most_merit {
                            best = Self { tick: began.tick - LEAD_TICKS, prey: Some(prey) };
                            most_merit = merit;
                        }
                    }
                    _ => {}
                }
            }
        }
        Self { tick: best.tick.min(world.tick()), ..best }
    }
}

/// From 0 to 12.5. `earlier` are the ends of the latest hunts.
fn merit_of_start(world: &World, began: &Event, prey: Id, earlier: &[Event]) -> f32 {
    let scene = world.inspect(prey).map_or(began.position, |prey| prey.view.position);
    let is_near = |place: Vec2| place.distance(scene) < IN_VIEW;
    let herd = world.animals().filter(|it| it.species != began.species && is_near(it.position)).count();
    let is_bright = (world.calendar().day_phase - 0.5).abs() < 0.27;
    let is_fresh = !earlier.iter().any(|end| is_near(end.position));
    let corners = [Vec2::ONE, Vec2::NEG_ONE].map(|corner| scene + corner * 2.0 * IN_VIEW);
    let is_inland = corners.into_iter().all(|corner| on_map(world, corner).is_some());
    4.0 * openness(world, scene).powi(2)
        + 3.0 * f32::from(is_bright)
        + 2.0 * f32::from(is_fresh)
        + 1.5 * f32::from(is_inland)
        + 0.25 * herd.min(8) as f32
}

/// From 0 to 4.5.
fn merit_of_end(world: &World, began: &Event, ended: &Event) -> f32 {
    let hunters = world.hunt_report(ended).map_or(1, |report| report.hunters);
    openness(world, ended.position)
        + (hunters.clamp(1, 3) - 1) as f32
        + (ended.position.distance(began.position) / IN_VIEW).min(1.5)
}

/// The share of the ground round a place that is on the map, and neither wood nor rock.
fn openness(scene: &dyn Scene, place: Vec2) -> f32 {
    let around = (0..25).map(|index| Vec2::new((index % 5) as f32, (index / 5) as f32) * 2.0 - 3.0);
    around.filter(|&offset| is_open(scene, place + offset)).count() as f32 / 25.0
}

pub(crate) fn is_open(scene: &(impl Scene + ?Sized), place: Vec2) -> bool {
    let cover = on_map(scene, place).map(|place| scene.cover(place.x as u32, place.y as u32));
    !matches!(cover, None | Some(Cover::Forest | Cover::Rock | Cover::Outside))
}

fn on_map(scene: &(impl Scene + ?Sized), place: Vec2) -> Option<Vec2> {
    let (columns, rows) = scene.extent();
    let extent = Vec2::new(columns as f32, rows as f32);
    let place = if scene.settings().map.torus { place.rem_euclid(extent) } else { place };
    (place.cmpge(Vec2::ZERO).all() && place.cmplt(extent).all()).then_some(place)
}
