//! One lunge, and what decides it.

use super::selection;
use crate::senses::Survey;
use crate::settings::{Hunting, Species};
use crate::state::{Individual, Now, Pasture, Population, Traits, Weather, Who, Wound};
use crate::units::chance::{Chance, Purpose};
use crate::units::{Cause, Event, EventKind};

const LUNGE: Purpose = Purpose::named("lunge");

/// What a lunge depends on besides the two animals.
pub(crate) struct Conditions<'a> {
    pub survey: &'a Survey,
    pub pasture: &'a Pasture,
    pub weather: &'a Weather,
}

/// One lunge, which may wound the hunter. Gives whether it succeeds. `luck` and `danger` multiply those two chances.
pub(crate) fn lunge(
    now: &Now,
    hunting: &Hunting,
    [hunter, prey]: [Who; 2],
    (luck, danger): (f32, f32),
    &Conditions { survey, pasture, weather }: &Conditions,
    populations: &mut [Population],
    events: &mut Vec<Event>,
) -> bool {
    let prey = Individual::new(now, &populations[prey.species], prey.index);
    let hides = prey.kind.fleeing.as_ref().is_some_and(|fleeing| fleeing.hiding_places > 0.0);
    let odds = Odds {
        vulnerable: f32::from(is_vulnerable(&prey)),
        covered: f32::from(pasture.is_shaded(now.terrain, now.terrain.tile_at(prey.position))),
        hunter: populations[hunter].traits,
        prey: prey.animal.traits,
        neighbours: if hides { survey.crowd_round(&prey) } else { 1.0 },
    };
    let edge =
        selection::edge(&now.book.kinds[hunter.species], odds.hunter) / selection::edge(prey.kind, odds.prey);
    let chance = odds.of_a_kill(hunting, prey.kind, weather.growth) * edge;
    let hunters = &mut populations[hunter.species];
    let dice = &mut now.dice(LUNGE, hunters.ids[hunter.index]);
    let succeeds = dice.chance(chance * luck);
    if dice.chance(danger * hunting.injury / odds.hunter.wariness) {
        let ends = now.tick
            + now.tempo.months(dice.between(hunting.injury_least_months, hunting.injury_most_months));
        hunters.wound(
            hunter.index,
            Wound { ends, fatal: dice.chance(hunting.injury_fatal).then_some(Cause::Injury) },
        );
        events.push(hunters.event(hunter.index, now, EventKind::Injured));
    }
    succeeds
}

/// Young, old or weak, in the eyes of any species that hunts it.
pub(super) fn is_vulnerable(prey: &Individual) -> bool {
    let hunters = prey.now.book.kinds.iter().filter(|kind| kind.prey.contains(&prey.population.species));
    let mut huntings = hunters.filter_map(|kind| kind.hunting.as_ref());
    prey.animal.is_frail(prey.kind, prey.now.tick)
        || huntings.any(|hunting| prey.animal.hunger(prey.now.tick) < hunting.weak_below_hunger)
}

/// What decides a lunge, for one animal or on average over many.
pub(crate) struct Odds {
    /// The chances that the prey is young, old or weak, and that it is under trees.
    pub vulnerable: f32,
    pub covered: f32,
    pub hunter: Traits,
    pub prey: Traits,
    /// The prey's own kind near by, which want the same hiding places.
    pub neighbours: f32,
}

impl Odds {
    pub fn of_a_kill(&self, hunting: &Hunting, prey: &Species, weather: f32) -> f32 {
        let mix = |chance: f32, if_so: f32, if_not: f32| chance * if_so + (1.0 - chance) * if_not;
        let condition = mix(self.vulnerable, hunting.vulnerable_factor, hunting.healthy_factor);
        let cover = mix(self.covered, hunting.cover_factor, 1.0);
        let advantage = self.hunter.speed / (self.prey.speed * self.prey.wariness);
        let hardship = 1.0 + hunting.hard_year_factor * (1.0 - weather).max(0.0);
        let (crowd, places) =
            (self.neighbours.max(1.0), prey.fleeing.as_ref().map_or(0.0, |fleeing| fleeing.hiding_places));
        let ease = crowd * crowd / (crowd * crowd + places * places) / prey.body.toughness;
        (1.0 - hunting.escape) * condition * cover * advantage * hardship * ease
    }
}
