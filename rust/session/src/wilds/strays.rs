//! A distant animal holds its place in the world, and is shown strolling about it. When it wakes, what is shown
//! closes on where it really is at a stroll too, so that it never jumps.

use super::routine::errand;
use super::stand_in::in_disc;
use crate::Scene;
use crate::recent_ticks::order;
use weald_sim::{Activity, AnimalView, Id, SpeciesId, TICKS_PER_SECOND, Vec2};

/// How far from its place it strolls, in tiles.
const TETHER: f32 = 1.4;
/// In tiles a tick.
const PACE: f32 = 0.45 / TICKS_PER_SECOND as f32;
/// In radians a tick. One that has woken must turn faster than it really does, to catch up.
const CALM_TURN: f32 = 0.2;
const WAKING_TURN: f32 = 0.7;
/// Feet stay this far from water and rock.
const BANK: f32 = 0.2;

#[derive(Clone, Copy)]
struct Stray {
    key: (SpeciesId, Id),
    offset: Vec2,
    heading: Vec2,
}

/// Those that are not shown exactly where they are, by species and then by id.
#[derive(Default)]
pub(crate) struct Strays(Vec<Stray>);

impl Strays {
    /// Moves each on by a tick, and puts it in `animals` as it is to be shown.
    pub fn loosen(&mut self, world: &dyn Scene, animals: &mut [AnimalView]) {
        let mut known = std::mem::take(&mut self.0).into_iter().peekable();
        for animal in animals {
            let (key, distant) = (order(animal), animal.activity == Activity::Distant);
            while known.next_if(|stray| stray.key < key).is_some() {}
            let fresh = distant.then_some(Stray { key, offset: Vec2::ZERO, heading: animal.heading });
            let Some(mut stray) = known.next_if(|stray| stray.key == key).or(fresh) else { continue };
            if distant {
                stray.stroll(world, animal);
            } else if stray.rejoin(world, animal) {
                continue;
            }
            (animal.position, animal.heading) = (animal.position + stray.offset, stray.heading);
            self.0.push(stray);
        }
    }
}

impl Stray {
    fn stroll(&mut self, world: &dyn Scene, animal: &AnimalView) {
        let (mut dice, activity) = errand(world, animal, world.tick() as f64);
        let way = in_disc(&mut dice) * TETHER - self.offset;
        if activity == Activity::Rest || way.length() < 2.0 * PACE {
            return;
        }
        self.heading = self.heading.rotate_towards(way, CALM_TURN).normalize();
        let next = self.offset + way.normalize() * PACE;
        if self.heading.dot(way.normalize()) > 0.8 && is_land(world, animal.position + next) {
            self.offset = next;
        }
    }

    /// Says whether it is now shown just as it is.
    fn rejoin(&mut self, world: &dyn Scene, animal: &AnimalView) -> bool {
        let haste = if is_land(world, animal.position + self.offset) { 1.0 } else { 3.0 };
        self.offset = self.offset.move_towards(Vec2::ZERO, haste * PACE);
        self.heading = self.heading.rotate_towards(animal.heading, WAKING_TURN).normalize();
        self.offset == Vec2::ZERO && self.heading.dot(animal.heading) > 0.99
    }
}

fn is_land(world: &dyn Scene, point: Vec2) -> bool {
    let on_map = point.min(world.settings().map.size as f32 - point).min_element() > 0.0;
    on_map && world.shore_distance(point).min(world.rock_distance(point)) >= BANK
}
