//! What a hunter knows of its pack during a hunt, and of the den that it must feed.

use super::grid::Near;
use super::{Senses, Subject, View};
use crate::state::{Animal, Focus, Pointer, is_in_front};
use crate::units::Activity;
use crate::units::chance::{Chance, Dice, quirk};
use glam::Vec2;

/// It weighs the animals up to this many times as far off as it begins a chase from.
const CHOICE: f32 = 1.6;
/// Of two that it could never catch, this makes it take the nearer.
const LEAST_GAIN: f32 = 0.15;
/// The gap between neighbours when a pack comes on in line abreast, and how far ahead of its leader the line is aimed.
const ABREAST: Vec2 = Vec2::new(1.5, 1.1);
/// A flanker runs at full width from this far off, and comes in as it gets nearer.
const FLANK_FROM: f32 = 2.5;
/// It keeps this far from the front of an animal at bay, and goes round by this much at a time.
const OUT_OF_KICKING_RANGE: f32 = 1.5;
const ROUND_THE_SIDE: Vec2 = Vec2::new(0.5, 0.866);
/// A mother makes for the den this long before her time, in months.
const NESTING_MONTHS: f32 = 0.3;
const DEN_WIDTH: f32 = 0.8;

impl Senses<'_> {
    /// Whether it is old enough to run with its pack.
    pub fn is_of_hunting_age(&self) -> bool {
        self.is_weaned() && !self.lives_in_a_den()
    }

    /// The mean hunger of itself and of the packmates that it can hear, whose begging tells it.
    pub fn pack_hunger(&self) -> f32 {
        let (view, range) = (&self.view, self.view.kind.pack.as_ref().map_or(0.0, |pack| pack.sense));
        let hunters = view.packmates(range).filter(|(_, other)| other.is_weaned(view.kind, self.now()));
        let (sum, count) = hunters.fold((self.hunger(), 1.0), |(sum, count), (_, other)| {
            (sum + other.hunger(self.now()), count + 1.0)
        });
        sum / count
    }

    /// The distance to the prey that a packmate within range is chasing. It aims [`Pointer::Food`].
    pub fn packmates_prey(&mut self, range: f32) -> Option<f32> {
        let view = &self.view;
        let (species, index) = view.packmates(range).find_map(|(_, other)| {
            let Focus::Quarry(species, id) = other.focus else { return None };
            Some((usize::from(species), view.state.populations[usize::from(species)].find(id)?))
        })?;
        let offset = view.toward(view.state.populations[species].bodies.position(index));
        view.can_reach(offset).then_some(())?;
        self.notice(Pointer::Food, offset, Subject::Prey { species, index })
    }

    /// While its leader stalks, the distance to its own place in the line. It aims [`Pointer::Group`].
    pub fn place_in_line(&mut self) -> Option<f32> {
        let view = &self.view;
        let (members, population) = (&view.pack()?.members, view.population);
        let leader = population
            .find(members[0])
            .filter(|&leader| population.animals[leader].activity == Activity::Stalk)?;
        let rank = members.iter().position(|&member| member == view.id)?;
        let side = rank.div_ceil(2) as f32 * if rank % 2 == 0 { 1.0 } else { -1.0 };
        let place = population.bodies.heading(leader).rotate(ABREAST * Vec2::new(1.0, side.clamp(-3.0, 3.0)));
        let place = view.book.terrain.footing_near(population.bodies.position(leader), place);
        self.notice(Pointer::Group, view.toward(place), Subject::Place)
    }

    /// The distance to the animal that it judges it would catch soonest. It aims [`Pointer::Food`].
    pub fn slowest_prey(&mut self, misjudgement: f32, dice: &Dice) -> Option<f32> {
        let (view, now) = (&self.view, self.now());
        let range = CHOICE * view.kind.hunting.as_ref()?.chase_distance;
        let mut best: Option<(f32, u32, usize, Near)> = None;
        for species in view.kind.prey.iter().map(|&species| usize::from(species)) {
            let (kind, population) = (&view.book.kinds[species], &view.state.populations[species]);
            view.everyone.species[species].grid.for_each_near(view.space, view.position, range, |near| {
                let (prey, id) = (&population.animals[near.index], population.ids[near.index]);
                // One that stands its ground shows no weakness.
                let vigour = if prey.activity == Activity::Fight { 1.5 } else { prey.vigour(kind, now) };
                let speed = kind.speed.sprint * vigour * (1.0 + misjudgement * dice.of(id).bell());
                let gain = view.kind.speed.sprint - speed;
                let seeming = near.offset.length() / view.salience(species);
                let seconds = seeming / (gain.max(0.0) + LEAST_GAIN) - gain.min(0.0) * 100.0;
                if best.is_none_or(|best| (seconds, id) < (best.0, best.1)) && view.could_hunt(species, near)
                {
                    best = Some((seconds, id, species, near));
                }
            });
        }
        let (_, _, species, Near { index, offset }) = best?;
        self.notice(Pointer::Food, offset, Subject::Prey { species, index })
    }

    /// Aims [`Pointer::Food`], which points at prey, at its own way in. The nearest hunter runs straight at it,
    /// the others run wide on their own sides, and all of them work round behind one that is at bay.
    pub fn come_from_the_side(&mut self, flank: f32) {
        let (view, target) = (&self.view, self.resolve(Pointer::Food));
        let Subject::Prey { species, index } = target.subject else { return };
        let (population, distance) = (&view.state.populations[species], target.offset.length());
        let (heading, from_prey) = (population.bodies.heading(index), -target.offset);
        let side = (heading.perp_dot(from_prey) + 0.05 * quirk(view.id).x).signum();
        let is_nearer = |(offset, other): (Vec2, &Animal)| {
            matches!(other.focus, Focus::Quarry(..)) && offset.distance(target.offset) < distance
        };
        let aside = if population.animals[index].activity == Activity::Fight {
            let is_faced = is_in_front(heading, from_prey);
            let round = from_prey.normalize_or(heading).rotate(ROUND_THE_SIDE * Vec2::new(1.0, side));
            if is_faced { round * OUT_OF_KICKING_RANGE } else { Vec2::ZERO }
        } else if view.packmates(2.0 * distance).any(is_nearer) {
            heading.rotate(Vec2::new(0.6, side)) * flank * ((distance - 0.8) / FLANK_FROM).clamp(0.0, 1.0)
        } else {
            Vec2::ZERO
        };
        self.notice(Pointer::Food, target.offset + aside, target.subject);
    }

    /// Aims [`Pointer::Group`] away from the nearest prey, if that is within range and stands at bay.
    pub fn way_from_prey_at_bay(&mut self, range: f32) -> Option<f32> {
        self.prey().filter(|&distance| distance < range)?;
        let target = self.resolve(Pointer::Food);
        let Subject::Prey { species, index } = target.subject else { return None };
        (self.view.state.populations[species].animals[index].activity == Activity::Fight).then_some(())?;
        self.notice(Pointer::Group, (-target.offset).try_normalize()?, Subject::Bearing)
    }

    pub fn lives_in_a_den(&self) -> bool {
        self.view.animal.is_denned(self.view.kind, self.now())
    }

    /// The distance to its place at its pack's den, while there are young in it or soon will be. It aims [`Pointer::Home`].
    pub fn den(&mut self) -> Option<f32> {
        let view = &self.view;
        let (pack, population) = (view.kind.den.as_ref().and(view.pack())?, view.population);
        let animal = |id| population.find(id).map(|index| &population.animals[index]);
        let due = || animal(pack.pair?.0)?.pregnancy.map(|pregnancy| pregnancy.due);
        let is_in_use = animal(*pack.members.last()?)
            .is_some_and(|youngest| youngest.is_denned(view.kind, view.now.tick))
            || due().is_some_and(|due| due - view.now.tick < view.now.tempo.months(NESTING_MONTHS));
        let den = view.toward(view.book.terrain.footing_near(pack.home, quirk(view.id) * DEN_WIDTH));
        (is_in_use && view.can_reach(den)).then_some(())?;
        self.notice(Pointer::Home, den, Subject::Place)
    }
}

impl View<'_> {
    /// The others of its pack that are within range, each with the way to it.
    fn packmates(&self, range: f32) -> impl Iterator<Item = (Vec2, &Animal)> {
        let members =
            self.pack().into_iter().flat_map(|pack| &pack.members).filter(|&&member| member != self.id);
        let indices = members.filter_map(|&member| self.population.find(member));
        let seen = indices.map(|index| {
            (self.toward(self.population.bodies.position(index)), &self.population.animals[index])
        });
        seen.filter(move |(offset, _)| offset.length_squared() <= range * range)
    }
}
