//! Places round a carcass. They follow from rank, age and bearing on every beat, and none is stored.

use super::survey::Sparse;
use crate::state::{Carcass, Now, Population};
use crate::units::Id;
use crate::units::chance::rotation;
use glam::Vec2;

const RING_RADIUS: f32 = 0.6;
const WAITING_RADIUS: f32 = 1.6;
/// Within this distance a hunter is a guest, and gets a place.
pub(crate) const GUEST_RADIUS: f32 = 2.0;
/// The most that settings allow.
const LARGEST_RING: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub place: Vec2,
    pub in_ring: bool,
}

/// One species' places at the carcasses that its hunters have reached.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seats {
    seats: Sparse<Seat>,
    guests: Vec<Guest>,
}

#[derive(Clone, Copy, Debug)]
struct Guest {
    carcass: usize,
    /// Whether it makes the others wait.
    pulls_rank: bool,
    id: Id,
    index: usize,
    /// From the carcass.
    bearing: Vec2,
}

impl Seats {
    #[inline]
    pub fn of(&self, index: usize) -> Option<Seat> {
        self.seats.get(index)
    }

    pub(super) fn arrange(&mut self, now: &Now, population: &Population, carcasses: &[Carcass]) {
        let Some(hunting) = &now.kind_of(population).hunting else { return };
        let famine = now.kind_of(population).pack.as_ref().map_or(0.0, |pack| pack.pair_eats_first_below);
        let pulls_rank = |index: usize| {
            let (animal, id) = (&population.animals[index], population.ids[index]);
            famine > 0.0
                && animal.hunger(now.tick) < famine
                && population.packs.get(animal.group).is_some_and(|pack| pack.is_in_pair(id))
        };
        let guest = |index| {
            let animal = population.animals.summary(index);
            let carcass = animal.has_a_meal.then(|| Carcass::find(carcasses, animal.target))??;
            let offset = now.space.offset(carcasses[carcass].position, population.bodies.position(index));
            let (id, bearing) = (population.ids[index], offset.normalize_or(Vec2::X));
            (offset.length() <= GUEST_RADIUS).then(|| Guest {
                carcass,
                pulls_rank: pulls_rank(index),
                id,
                index,
                bearing,
            })
        };
        self.guests.clear();
        self.guests.extend((0..population.len()).filter_map(guest));
        self.guests.sort_unstable_by_key(|guest| (guest.carcass, !guest.pulls_rank, guest.id));
        self.seats.clear(population.len());
        for table in self.guests.chunk_by(|a, b| a.carcass == b.carcass) {
            let centre = carcasses[table[0].carcass].position;
            let first = table.partition_point(|guest| guest.pulls_rank == table[0].pulls_rank);
            let (diners, waiting) = table.split_at(first.min(hunting.ring as usize));
            let mut ring = [(0, Vec2::ZERO); LARGEST_RING];
            for (slot, guest) in ring.iter_mut().zip(diners) {
                *slot = (guest.index, guest.bearing);
            }
            let ring = &mut ring[..diners.len()];
            even_out(ring);
            let seat = |offset: Vec2, in_ring| Seat { place: now.terrain.footing(centre + offset), in_ring };
            for &(index, direction) in &*ring {
                self.seats.set(index, seat(direction * RING_RADIUS, true));
            }
            for guest in waiting {
                self.seats.set(guest.index, seat(guest.bearing * WAITING_RADIUS, false));
            }
        }
    }
}

/// Moves bearings to the evenly spaced ones nearest to them, so that no two diners cross.
fn even_out(ring: &mut [(usize, Vec2)]) {
    let angle = |bearing: Vec2| (1.0 - bearing.x).copysign(bearing.y);
    ring.sort_unstable_by(|a, b| angle(a.1).total_cmp(&angle(b.1)).then(a.0.cmp(&b.0)));
    let step = rotation(360.0 / ring.len() as f32);
    let (mut back, mut first) = (Vec2::X, Vec2::ZERO);
    for (_, bearing) in ring.iter() {
        first += bearing.rotate(back);
        back = back.rotate(Vec2::new(step.x, -step.y));
    }
    let mut direction = first.normalize_or(ring[0].1);
    for (_, bearing) in ring {
        *bearing = direction;
        direction = direction.rotate(step);
    }
}
