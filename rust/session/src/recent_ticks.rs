//! The last few ticks, and the curve through them.

use crate::Steps;
use crate::wilds::Strays;
use std::collections::VecDeque;
use weald_sim::settings::Map;
use weald_sim::{AnimalView, CarcassView, Id, SpeciesId, TICKS_PER_SECOND, Vec2};

/// A Catmull-Rom segment needs the tick before it and the tick after it.
pub(crate) const FRAMES_KEPT: u64 = 4;

/// An animal at the shown moment, which is usually between two ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actor {
    pub view: AnimalView,
    /// In tiles a second of the world's time.
    pub velocity: Vec2,
}

#[derive(Default)]
pub(crate) struct Frame {
    tick: u64,
    /// By species, then by id.
    pub animals: Vec<AnimalView>,
    pub carcasses: Vec<CarcassView>,
    /// By species. It counts animals that are too far off to be known, too.
    pub head_counts: Vec<u32>,
}

/// Copies of consecutive ticks, oldest first. Never empty.
pub(crate) struct RecentTicks {
    frames: VecDeque<Frame>,
    strays: Strays,
    map: Map,
}

impl RecentTicks {
    pub fn new(world: &impl Steps) -> Self {
        let mut recent =
            Self { frames: VecDeque::new(), strays: Strays::default(), map: world.settings().map.clone() };
        recent.capture(world);
        recent
    }

    pub fn capture(&mut self, world: &impl Steps) {
        let newest = self.frames.back().map(|frame| frame.tick);
        if newest == Some(world.tick()) {
            return;
        }
        let follows = newest.is_some_and(|tick| tick + 1 == world.tick());
        let spare = !follows || self.frames.len() as u64 == FRAMES_KEPT;
        let mut frame = if spare { self.frames.pop_front().unwrap_or_default() } else { Frame::default() };
        if !follows {
            self.frames.clear();
        }
        frame.tick = world.tick();
        frame.animals.clear();
        frame.animals.extend(world.animals());
        self.strays.loosen(world, &mut frame.animals);
        frame.carcasses.clear();
        frame.carcasses.extend(world.carcasses());
        frame.head_counts.clear();
        let species = (0..=SpeciesId::MAX).take(world.settings().species.len());
        frame.head_counts.extend(species.map(|species| world.head_count(species)));
        self.frames.push_back(frame);
    }

    pub fn first_tick(&self) -> u64 {
        self.frames[0].tick
    }

    fn index_at(&self, time: f64) -> usize {
        ((time as u64).saturating_sub(self.first_tick()) as usize).min(self.frames.len() - 1)
    }

    /// The last whole tick at or before `time`: it says who is alive.
    pub fn frame_at(&self, time: f64) -> &Frame {
        &self.frames[self.index_at(time)]
    }

    /// The animals at `time` that `wanted` picks, by species and then by id.
    pub fn actors(&self, time: f64, wanted: impl Fn(&AnimalView) -> bool) -> impl Iterator<Item = Actor> {
        let index = self.index_at(time);
        let mut others = [index.wrapping_sub(1), index + 1, index + 2]
            .map(|other| self.frames.get(other).map_or(&[][..], |frame| &frame.animals));
        self.frames[index].animals.iter().filter(move |view| wanted(view)).map(move |view| {
            let [before, next, after] = others.each_mut().map(|rest| skip_to(rest, view));
            self.interpolate(before, view, next, after, time.fract() as f32)
        })
    }

    pub fn actor(&self, time: f64, id: Id) -> Option<Actor> {
        self.actors(time, |view| view.id == id).next()
    }

    fn interpolate(
        &self,
        before: Option<&AnimalView>,
        now: &AnimalView,
        next: Option<&AnimalView>,
        after: Option<&AnimalView>,
        t: f32,
    ) -> Actor {
        // Offsets from the current position, so that the curve crosses a torus's seam like any other spot.
        let offset = |other: &AnimalView| self.shortest(other.position - now.position);
        let p2 = next.map(offset).or(before.map(|view| -offset(view))).unwrap_or_default();
        let p0 = before.map_or(-p2, offset);
        let p3 = after.map_or(2.0 * p2, offset);
        let (leave, arrive) = ((p2 - p0) / 2.0, p3 / 2.0);
        let along = t * (leave + t * (3.0 * p2 - 2.0 * leave - arrive + t * (leave + arrive - 2.0 * p2)));

        let mut view = *now;
        view.position = self.on_map(now.position + along);
        if let Some(next) = next {
            view.heading = now.heading.lerp(next.heading, t).normalize_or(now.heading);
        }
        Actor { view, velocity: leave.lerp(arrive, t) * TICKS_PER_SECOND as f32 }
    }

    pub fn shortest(&self, offset: Vec2) -> Vec2 {
        shortest(&self.map, offset)
    }

    fn on_map(&self, position: Vec2) -> Vec2 {
        let size = Vec2::splat(self.map.size as f32);
        if self.map.torus { position.rem_euclid(size) } else { position.clamp(Vec2::ZERO, size) }
    }
}

/// An offset in tiles, the short way round if the map is a torus.
pub fn shortest(map: &Map, offset: Vec2) -> Vec2 {
    let size = map.size as f32;
    if map.torus { offset - (offset / size).round() * size } else { offset }
}

/// The key by which animals are listed.
pub fn order(view: &AnimalView) -> (SpeciesId, Id) {
    (view.species, view.id)
}

/// Finds `wanted` in a sorted frame, and drops everything before it from `rest`.
pub(crate) fn skip_to<'a>(rest: &mut &'a [AnimalView], wanted: &AnimalView) -> Option<&'a AnimalView> {
    let passed = rest.iter().take_while(|view| order(view) < order(wanted)).count();
    *rest = &rest[passed..];
    rest.first().filter(|view| view.id == wanted.id)
}
