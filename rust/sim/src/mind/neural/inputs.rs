//! Senses and cues as numbers. `docs/reference/brains.md` lists them, and brain files depend on their order.
//!
//! Directions are relative to the animal's course, and distances to its species' own measures, so one
//! brain serves every species. What is absent is zero.
//!
//! Gated senses show food and water only when the written controller would look for them. Ungated ones always do,
//! and also tell how near the animal is to wanting them.

use crate::mind::{MOTHERS_SPREAD, path};
use crate::network::INPUTS;
use crate::senses::{Senses, Subject};
use crate::state::{Cues, Pace, Pointer};
use crate::units::Activity;
use crate::units::time::seconds;
use glam::Vec2;

pub(super) const RAYS: [Pointer; 6] =
    [Pointer::Ahead, Pointer::HalfLeft, Pointer::HalfRight, Pointer::Left, Pointer::Right, Pointer::Back];
/// The measure of a distance for which a species has none of its own.
const NEAR: f32 = 3.0;
/// The measure of how long it has kept to anything but flight.
const A_WHILE_SECONDS: f32 = 4.0;

#[rustfmt::skip]
pub(super) const NAMES: [&str; INPUTS] = [
    "ray_ahead", "ray_half_left", "ray_half_right", "ray_left", "ray_right", "ray_back",
    "food_ahead", "food_right", "food_near", "food_is_carcass", "food_is_prey", "food_is_remembered", "in_chase_or_meal",
    "water_ahead", "water_right", "water_near", "threat_ahead", "threat_right", "threat_near",
    "mate_ahead", "mate_right", "mate_near", "group_ahead", "group_right", "group_near",
    "group_is_mother", "group_is_leader", "sees_rival", "home_distance",
    "emptiness", "starvation", "too_hungry_to_sleep",
    "has_appetite", "thirsty", "sleepy", "tired", "milling", "wants_mate", "female",
    "eats_meat", "lives_in_packs", "lacks_wayfinding",
    "aim_food", "aim_water", "aim_mate", "aim_group", "aim_home", "aim_away", "on_wall_left", "on_wall_right",
    "aim_blockage", "aim_is_blocked", "aim_side", "ground_gained",
    "time_on_aim", "pace", "meal_progress", "novelty_ahead", "novelty_side",
    "memory_0", "memory_1", "memory_2", "memory_3",
];

struct Inputs {
    values: [f32; INPUTS],
    filled: usize,
    course: Vec2,
    is_ungated: bool,
}

/// It also aims every pointer that has something to point at.
pub(super) fn read(senses: &mut Senses, cues: &mut Cues, is_ungated: bool) -> [f32; INPUTS] {
    cues.catch_up(senses);
    let mut inputs =
        Inputs { values: [0.0; INPUTS], filled: 0, course: senses.way(Pointer::Ahead), is_ungated };
    inputs.add(RAYS.map(|pointer| shortfall(senses, senses.way(pointer) * senses.ray_reach())));
    inputs.add_food(senses, cues);
    inputs.add_others(senses);
    inputs.add_body(senses, cues);
    inputs.add_species(senses);
    inputs.add_cues(senses, cues);
    inputs.add(cues.registers);
    debug_assert_eq!(inputs.filled, INPUTS);
    inputs.values
}

/// Whether it is hungry enough to look for any of its foods, and done chewing.
pub(super) fn has_an_appetite(senses: &Senses, cues: &Cues) -> bool {
    senses.is_hungry() && senses.now() >= cues.chews_until(senses)
}

/// 0 for a path that is open as far as a ray reaches, rising to 2 for an obstacle at its nose.
fn shortfall(senses: &Senses, path: Vec2) -> f32 {
    senses.ray(path).map_or(0.0, |free| (senses.ray_reach() - free).max(0.0) * 2.0 / senses.ray_reach())
}

/// Meat comes before plants, a carcass before prey, and anything in sight before a memory.
fn any_food(senses: &mut Senses) -> Option<f32> {
    let kind = senses.instincts();
    let carcass = (kind.hunting.is_some() && !senses.is_in_a_chase()).then(|| senses.carcass()).flatten();
    (carcass.or_else(|| senses.is_weaned().then(|| senses.prey())?))
        .or_else(|| senses.plant())
        .or_else(|| senses.remembered_food())
}

/// Over 0.5 when the written controller would act on a need, and further from it the further off that point is.
fn urge(is_pressing: bool, beyond: f32) -> f32 {
    if is_pressing { 0.75 + beyond.clamp(0.0, 0.25) } else { 0.25 + beyond.clamp(-1.25, 0.0) }
}

/// It uses each food sense only when the written controller would eat what that finds.
fn wanted_food(senses: &mut Senses, cues: &Cues) -> Option<f32> {
    let (kind, hunger) = (senses.instincts(), senses.hunger());
    if let Some(hunting) = &kind.hunting {
        let chasing = senses.is_in_a_chase();
        let scavenges = senses.is_at_a_meal() || (hunger < hunting.feed_below_hunger && !chasing);
        let hunts = chasing || (hunger < hunting.below_hunger && senses.is_weaned() && !senses.is_tired());
        let meat = scavenges.then(|| senses.carcass()).flatten().or_else(|| hunts.then(|| senses.prey())?);
        if meat.is_some() {
            return meat;
        }
    }
    let grazes = kind.grazing.as_ref().is_some_and(|grazing| {
        cues.bites > 0 || (hunger < grazing.below_hunger && senses.now() >= cues.chews_until(senses))
    });
    let plant = grazes.then(|| senses.plant()).flatten();
    plant.or_else(|| has_an_appetite(senses, cues).then(|| senses.remembered_food())?)
}

impl Inputs {
    #[inline]
    fn add<const COUNT: usize>(&mut self, values: [impl Into<f32>; COUNT]) {
        self.values[self.filled..][..COUNT].copy_from_slice(&values.map(Into::into));
        self.filled += COUNT;
    }

    /// How far ahead and how far to the right a thing's bearing is, and its nearness: 2 at no distance,
    /// 1.25 at `measure`, and never under 0.5.
    #[inline]
    fn add_thing(&mut self, way: Option<Vec2>, measure: f32) {
        let Some(way) = way else { return self.add([0.0_f32; 3]) };
        let (bearing, square) = (way.normalize_or_zero(), measure * measure + 1e-6);
        let nearness = 0.5 + 1.5 * square / (square + way.length_squared());
        self.add([self.course.dot(bearing), self.course.perp_dot(bearing), nearness]);
    }

    fn add_food(&mut self, senses: &mut Senses, cues: &Cues) {
        let food = if self.is_ungated { any_food(senses) } else { wanted_food(senses, cues) };
        let food = food.map(|_| senses.resolve(Pointer::Food));
        let measure = senses.instincts().hunting.as_ref().map_or(NEAR, |hunting| hunting.chase_distance);
        self.add_thing(food.map(|food| food.offset), measure);
        let subject = food.map_or(Subject::Bearing, |food| food.subject);
        self.add([
            matches!(subject, Subject::Carcass(_)),
            matches!(subject, Subject::Prey { .. }),
            subject == Subject::Place,
            senses.is_at_a_meal() || senses.is_in_a_chase(),
        ]);
    }

    fn add_others(&mut self, senses: &mut Senses) {
        let kind = senses.instincts();
        let water = (self.is_ungated || senses.is_thirsty()).then(|| senses.water()).flatten();
        let (mate, rival) = (senses.mate(), senses.rival());
        let mother = senses.mother();
        let leader = mother.is_none().then(|| senses.leader()).flatten();
        let group = mother.or(leader).or_else(|| senses.herd());
        let home = group.is_none().then(|| senses.home()).flatten();

        let way = |found: Option<f32>, pointer| found.map(|_| senses.resolve(pointer).offset);
        let spread =
            kind.herd.as_ref().map(|herd| herd.spread).or(kind.pack.as_ref().map(|pack| pack.spread));
        self.add_thing(way(water, Pointer::Water), NEAR);
        self.add_thing(
            senses.threat().map(|distance| -senses.way(Pointer::Away) * distance),
            kind.fleeing.as_ref().map_or(NEAR, |fleeing| fleeing.sprint_distance),
        );
        self.add_thing(way(mate, Pointer::Mate), NEAR);
        self.add_thing(
            way(group, Pointer::Group),
            spread.filter(|_| mother.is_none()).unwrap_or(MOTHERS_SPREAD),
        );
        self.add([mother.is_some(), leader.is_some(), rival.is_some()]);
        self.add([home.map_or(0.0, |distance| (distance / senses.home_range()).min(3.0))]);
    }

    fn add_body(&mut self, senses: &Senses, cues: &Cues) {
        let (kind, hunger) = (senses.instincts(), senses.hunger());
        let limit = kind.mind.starving_below;
        let starvation = if limit > 0.0 { (2.5 - hunger / limit).clamp(0.0, 2.0) * 2.0 } else { 0.0 };
        let sleeping = kind.sleeping.as_ref().filter(|_| senses.is_sleepy());
        let too_hungry_to_sleep =
            sleeping.map_or(0.0, |rules| ((rules.wakes_below_hunger - hunger) * 100.0).clamp(-1.0, 1.0));
        self.add([1.0 - hunger, starvation, too_hungry_to_sleep]);
        if self.is_ungated {
            let threshold = match (senses.resolve(Pointer::Food).subject, &kind.hunting, &kind.grazing) {
                (Subject::Carcass(_), Some(hunting), _) => hunting.feed_below_hunger,
                (Subject::Prey { .. }, Some(hunting), _) | (_, Some(hunting), None) => hunting.below_hunger,
                (_, _, grazing) => grazing.as_ref().map_or(0.0, |grazing| grazing.below_hunger),
            };
            // The unweaned eat what they find, but go after nothing.
            let is_at_hand =
                !matches!(senses.resolve(Pointer::Food).subject, Subject::Bearing | Subject::Place);
            let is_hungry = hunger < threshold && (is_at_hand || senses.is_weaned());
            let thirst = urge(senses.is_thirsty(), 1.25 * (senses.dryness() - 1.0));
            self.add([urge(is_hungry, 3.0 * (threshold - hunger)), thirst]);
        } else {
            self.add([has_an_appetite(senses, cues), senses.is_thirsty()]);
        }
        self.add([
            sleeping.is_some(),
            senses.is_tired(),
            senses.is_milling(),
            senses.wants_a_mate(),
            senses.is_female(),
        ]);
    }

    fn add_species(&mut self, senses: &Senses) {
        let kind = senses.instincts();
        self.add([kind.hunting.is_some(), kind.pack.is_some(), kind.wayfinding.is_none()]);
    }

    fn add_cues(&mut self, senses: &Senses, cues: &Cues) {
        use Pointer::{Ahead, Away, Food, Group, Home, Mate, Rival, WallLeft, WallRight, Water};
        let (kind, aim, wall) = (senses.instincts(), cues.aim, cues.wall.map(|(pointer, _)| pointer));
        self.add([
            aim == Food,
            aim == Water,
            aim == Mate,
            aim == Group,
            aim == Home || aim == Rival,
            aim == Away,
        ]);
        self.add([wall == Some(WallLeft), wall == Some(WallRight)]);

        // A fugitive in the open minds where it is running, and one at a wall, where it would rather.
        let path = path(senses, if aim == Away && wall.is_none() { Ahead } else { aim });
        let gained = cues.wall.filter(|_| aim.has_an_end()).map_or(0.0, |(_, met)| {
            ((path - senses.way_back(met)).length() - path.length()).clamp(-4.0, 4.0) / 2.0
        });
        let blocked = shortfall(senses, path);
        let side = if blocked > 0.0 { self.course.perp_dot(path.normalize_or_zero()) } else { 0.0 };
        self.add([blocked, f32::from(blocked > 0.0), side, gained]);

        let a_while =
            kind.fleeing.as_ref().filter(|_| aim == Away).map_or(A_WHILE_SECONDS, |of| of.zigzag_seconds);
        let held = ((senses.now() - cues.since) as f32 / seconds(a_while) as f32).clamp(0.0, 2.0);
        let lying = matches!(senses.activity(), Activity::Sleep | Activity::Rest);
        let meal = kind.grazing.as_ref().filter(|_| cues.bites > 0).map_or(0.0, |grazing| {
            let left = grazing.most_bites.saturating_sub(cues.bites.into());
            if u32::from(cues.bites) < grazing.fewest_bites { -1.0 } else { 2.0 / (left + 1) as f32 }
        });
        let left_to_chew = cues.chews_until(senses) - senses.now();
        let meal = match &kind.grazing {
            Some(grazing) if self.is_ungated && left_to_chew > 0 => {
                1.0 + left_to_chew as f32 / seconds(grazing.chewing_seconds).max(1) as f32
            }
            _ => meal,
        };
        self.add([held, if lying { -1.0 } else { f32::from(cues.pace as u8) / 2.0 }, meal]);

        let searching = aim == Ahead && cues.pace >= Pace::Walk;
        let novelty = |pointer| if searching { senses.novelty(senses.way(pointer)) } else { 0.0 };
        self.add([novelty(Ahead) / 2.0, novelty(Pointer::HalfRight) - novelty(Pointer::HalfLeft)]);
    }
}
