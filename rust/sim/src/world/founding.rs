//! The first animals: families of mixed age and hunger, spread evenly over the map.

use super::habitat;
use super::trial::Trial;
use crate::coarse;
use crate::state::*;
use crate::systems::{fertility, packs, territories, trees};
use crate::units::chance::{Chance, FoundingDice};
use crate::units::energy::share;
use crate::units::time::Tick;
use crate::units::{Id, Sex};
use glam::Vec2;

/// The first litters were conceived in a middling year.
const FOUNDERS_CONDITION: f32 = 0.5;

/// `rates` spares a tiered world its trial, if that has been run already.
pub(super) fn found(book: &Rulebook, rates: Option<&Rates>) -> State {
    let (settings, seed) = (&book.settings, book.seed);
    let foods = Food::kinds(settings.species.len());
    let mut state = State {
        settings: settings.clone(),
        seed,
        luck: seed,
        tick: 0,
        counters: Counters::default(),
        weather: Weather { growth: 1.0, spell: 1.0, drought: None },
        reshaped: Vec::new(),
        pasture: Pasture::new(settings, &book.terrain),
        woods: Woods::bare(settings.trees.as_ref(), settings.map.size),
        lichen: Mats::default(),
        snow: Snowpack::NONE,
        populations: (0..settings.species.len() as u8)
            .map(|species| Population::new(species, foods))
            .collect(),
        brain: book.brain(),
        carcasses: Vec::new(),
        chases: Chases::default(),
        far: Far::new(settings),
        ledger: Ledger::default(),
        presences: Presences::default(),
    };
    if let Some(trial) = Trial::of(settings) {
        state.far.rates = rates.cloned().unwrap_or_else(|| trial.rates());
        coarse::found(&mut state, book);
        return state;
    }
    super::tick::fit_to_settings(book, &mut state);
    trees::plant_the_first(book, &mut state.woods, &mut state.pasture);
    for (species, name) in settings.species.keys().enumerate() {
        found_species(&mut state, book, species, &mut FoundingDice::new(seed, &format!("{name}/founding")));
    }
    state
}

fn found_species(state: &mut State, book: &Rulebook, species: usize, dice: &mut FoundingDice) {
    let kind = &book.kinds[species];
    let habitat = book.terrain.country.as_ref().map(|country| habitat::tiles(country, kind));
    let count = match &habitat {
        Some(tiles) => (kind.founders_on(tiles.len() as f32) + 0.5) as u32,
        None => kind.founder_count(book.settings.map.size),
    };
    let families = ((count + kind.founding_group / 2) / kind.founding_group).max(count.min(1));
    let first_group = state.counters.last_group + 1;
    let mut founders = Vec::new();
    let homes = match habitat {
        Some(tiles) => homes_in(book, &tiles, families, dice),
        None => homes(book, kind, families, dice),
    };
    for (family, home) in (0..).zip(homes) {
        let group = state.counters.new_group();
        if kind.pack.is_some() {
            state.populations[species].packs.push(Pack::homeless(group, home));
        }
        let members = count / families + u32::from(family < count % families);
        let fed = dice.between(0.35, 0.95);
        for member in 0..members {
            let position = book.terrain.footing_near(home, dice.within(0.8 * (members as f32).sqrt()));
            founders.push((founder(kind, group, member, fed, dice), position));
        }
    }
    // Ids must rise in order of birth. So parents also come before their young.
    founders.sort_by_key(|(animal, _)| animal.born);
    let mut parents: Vec<[Option<Id>; 2]> = vec![[None; 2]; families as usize];
    for (mut animal, position) in founders {
        let parents = &mut parents[(animal.group - first_group) as usize];
        let (sex, mature) = (animal.sex, animal.is_mature(kind, 0));
        if !mature {
            [animal.mother, animal.father] = *parents;
        }
        state.ledger.founded += i128::from(animal.energy());
        let population = &mut state.populations[species];
        let index = population.admit(&mut state.counters, animal, position, dice.direction());
        // They do not all think at once.
        population.think_in[index] = (index % 5) as u8;
        if mature {
            parents[sex as usize].get_or_insert(population.ids[index]);
        }
    }
    if let Some(rules) = &kind.pack {
        let population = &mut state.populations[species];
        territories::settle_founders(&mut population.packs, rules, book.terrain.space);
        (first_group..first_group + families).for_each(|pack| packs::choose_pair(population, kind, pack, 0));
    }
    conceive_this_years_young(state, kind, species, &parents, first_group, dice);
}

/// One place in each cell of a lattice. Packs take the middles, so that their territories fit.
fn homes(book: &Rulebook, kind: &Kind, families: u32, dice: &mut FoundingDice) -> Vec<Vec2> {
    let side = families.saturating_sub(1).isqrt() + 1;
    let cell_size = book.terrain.space.size / side as f32;
    let jitter = if kind.pack.is_some() { 0.03 } else { 0.4 };
    (0..families)
        .map(|family| {
            let cell = (u64::from(family) * u64::from(side * side) / u64::from(families)) as u32;
            let middle = Vec2::new((cell % side) as f32, (cell / side) as f32) + 0.5;
            book.terrain.footing((middle + dice.within(jitter)) * cell_size)
        })
        .collect()
}

/// One place in each equal share of a habitat.
fn homes_in(book: &Rulebook, tiles: &[usize], families: u32, dice: &mut FoundingDice) -> Vec<Vec2> {
    let home = |family: u32| {
        let share = (f64::from(family) + f64::from(dice.between(0.25, 0.75))) / f64::from(families);
        book.terrain.sheet().centre(tiles[(share * tiles.len() as f64) as usize])
    };
    (0..families).map(home).collect()
}

/// The first two of each family are an adult pair.
fn founder(kind: &Kind, group: Id, member: u32, fed: f32, dice: &mut FoundingDice) -> Animal {
    let life = &kind.life;
    // A species that hardly ages still starts with ages in proportion to its youth.
    let oldest = life.old_months.min(8.0 * life.mature_months).max(life.mature_months);
    let age = match member {
        0 | 1 => {
            dice.between(life.mature_months.max(oldest * 0.3), life.mature_months.max(oldest * 0.7)) + 0.01
        }
        _ => 1.0 + 1.1 * oldest * dice.unit() * dice.unit(),
    };
    let traits = Traits::NORMAL.inherit(Traits::NORMAL, kind, dice);
    let mut animal =
        Animal::new(kind, Sex::ALL[member as usize % 2], traits, group, -kind.tempo.months(age), 0);
    animal.reserve = share(animal.sated, fed + dice.between(-0.1, 0.1));
    if let Some(drinking) = &kind.drinking {
        animal.drank = -kind.tempo.months(dice.between(0.0, drinking.every_months));
    }
    if let Some(sleeping) = &kind.sleeping {
        // Worlds begin in the morning.
        animal.weariness = dice.between(0.0, 0.2) + if sleeping.nocturnal { 0.5 } else { 0.0 };
    }
    animal
}

/// Founders mated in the last season like anyone else, so the first spring has births.
fn conceive_this_years_young(
    state: &mut State,
    kind: &Kind,
    species: usize,
    parents: &[[Option<Id>; 2]],
    first_group: Id,
    dice: &mut FoundingDice,
) {
    let (population, rules) = (&mut state.populations[species], &kind.breeding);
    let season_began: Tick = -kind.tempo.since_month_began(0, rules.first_month);
    for index in 0..population.len() {
        let mated = season_began + kind.tempo.months(dice.between(0.0, rules.season_months / 2.0));
        let due = mated + kind.tempo.months(rules.gestation_months);
        let father = parents[(population.animals[index].group - first_group) as usize][Sex::Male as usize];
        let Some(sire) = father.and_then(|father| population.find(father)) else { continue };
        if mated > 0
            || due <= 0
            || !mating::may_breed(population, kind, index, 0)
            || !dice.chance(rules.conception)
        {
            continue;
        }
        let litter = fertility::litter_size(kind, FOUNDERS_CONDITION, dice);
        let energy = Animal::birth_cost(kind) * i64::from(litter);
        let (father, father_traits) = (Some(population.ids[sire]), population.animals[sire].traits);
        population.animals[index].pregnancy = Some(Pregnancy { due, father, father_traits, litter, energy });
        population.animals[index].mated = mated;
        state.ledger.founded += i128::from(energy);
    }
}
