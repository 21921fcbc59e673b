//! The moment at which to show a new world: once it has settled, and just before a hunt in plain view.

use crate::{Scene, Steps};
use std::collections::BTreeMap;
use weald_sim::{Cover, Event, EventKind, HuntOutcome, Id, TICKS_PER_SECOND, Vec2, World};

/// Founders are scattered with no regard for each other, and take this long to gather and to part.
const SETTLING_TICKS: u64 = 90 * TICKS_PER_SECOND;
/// The search ends after this many ticks, or in a crowded world after this many ticks of one animal.
const MOST_TICKS: u64 = 600 * TICKS_PER_SECOND;
const MOST_ANIMAL_TICKS: u64 = 6_000_000;
/// The watcher has this long to look round before the hunt begins.
const LEAD_TICKS: u64 = 5 * TICKS_PER_SECOND;
/// A hunt with this merit ends the search. It is by day, in the open, and no mere dash.
const GOOD_ENOUGH: f32 = 9.0;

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
        let mut running: BTreeMap<Id, Event> = BTreeMap::new();
        while world.tick() < start + ticks && most_merit < GOOD_ENOUGH && world.can_step() {
            for event in world.step().to_vec() {
                match event.kind {
                    EventKind::HuntBegan { prey } if event.tick >= settled + LEAD_TICKS => {
                        running.insert(prey, event);
                    }
                    EventKind::HuntEnded { prey, .. } => {
                        let Some(began) = running.remove(&prey) else { continue };
                        let merit = merit(&world, &began, &event);
                        if merit > most_merit {
                            (best, most_merit) =
                                (Self { tick: began.tick - LEAD_TICKS, prey: Some(prey) }, merit);
                        }
                    }
                    _ => {}
                }
            }
        }
        Self { tick: best.tick.min(world.tick()), ..best }
    }
}

/// From 0 to 11.
fn merit(world: &World, began: &Event, ended: &Event) -> f32 {
    let (hunters, seconds) = world.hunt_report(ended).map_or((1, 0.0), |it| (it.hunters, it.seconds));
    let is_bright = (world.calendar().day_phase - 0.5).abs() < 0.25;
    let is_kill = matches!(ended.kind, EventKind::HuntEnded { outcome: HuntOutcome::Kill, .. });
    3.0 * openness(world, began.position)
        + 2.0 * openness(world, ended.position)
        + 3.0 * f32::from(is_bright)
        + 0.5 * (hunters.clamp(1, 3) - 1) as f32
        + (seconds / 6.0).min(1.5)
        + 0.5 * f32::from(is_kill)
}

/// The share of the ground round a place that is on the map, and neither wood nor rock.
fn openness(scene: &dyn Scene, place: Vec2) -> f32 {
    let around = (0..25).map(|index| Vec2::new((index % 5) as f32, (index / 5) as f32) * 2.0 - 3.0);
    around.filter(|&offset| is_open(scene, place + offset)).count() as f32 / 25.0
}

pub(crate) fn is_open(scene: &(impl Scene + ?Sized), place: Vec2) -> bool {
    let (columns, rows) = scene.extent();
    let extent = Vec2::new(columns as f32, rows as f32);
    let place = if scene.settings().map.torus { place.rem_euclid(extent) } else { place };
    place.cmpge(Vec2::ZERO).all()
        && place.cmplt(extent).all()
        && !matches!(
            scene.cover(place.x as u32, place.y as u32),
            Cover::Forest | Cover::Rock | Cover::Outside
        )
}
