//! A checksum shows only that a save is as someone wrote it. This checks all that the rules rely on,
//! so that a loaded world cannot index out of bounds or overflow later.

use super::{SaveInfo, bounds};
use crate::settings::Species;
use crate::state::{
    Animal, Drought, Far, Focus, Food, Memory, Population, Pregnancy, Rulebook, State, Traits,
};
use crate::units::time::Tick;
use crate::units::{Activity, Id, SpeciesId};
use crate::world::{World, split};
use glam::Vec2;

/// A hundred million years.
const LAST_TICK: Tick = 1 << 40;
/// Far more than any settings give one animal, and little enough to multiply by a span of ticks.
const MOST_ENERGY: i64 = 1 << 44;
const MOST_UNCHARGED_YEARS: Tick = 10;

type Verdict = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($fault:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($fault)+));
        }
    };
}

/// The settings have been checked already, since the world could not be put together otherwise.
pub(super) fn check(world: &World, info: SaveInfo) -> Verdict {
    let state = &world.state;
    bounds::check(state)?;
    require!((0..LAST_TICK).contains(&state.tick), "its tick is {}", state.tick);
    let described = SaveInfo { format: info.format, rules: info.rules, ..SaveInfo::of(world) };
    require!(described == info, "its header describes another world");
    check_journal(world, info)?;
    check_state(state, &world.book)
}

fn check_journal(world: &World, info: SaveInfo) -> Verdict {
    let journal = &world.journal;
    let founding = &journal.founding;
    founding.check_can_become(world.settings()).map_err(|error| error.to_string())?;
    require!(journal.founded_under <= info.rules, "it was founded under later rules than it was saved under");
    require!(journal.exact_since <= world.tick(), "its rules change in the future");
    require!(journal.log.is_sorted_by_key(|entry| entry.tick), "its log is out of order");
    let future = split(&journal.log, world.tick()).1;
    world.rehearse(future).map_err(|error| format!("in its log, {error}"))
}

fn check_state(state: &State, book: &Rulebook) -> Verdict {
    let kinds = book.kinds.len();
    let is_species = |species: SpeciesId| usize::from(species) < kinds;
    require!(
        state.populations.iter().map(|population| usize::from(population.species)).eq(0..kinds),
        "its species are not its settings'"
    );
    require!(state.brain.is_some() == book.needs_a_brain(), "its brain does not fit its controllers");
    check_far(state, book)?;
    let (tiles, is_sorted) =
        (book.terrain.sheet().len(), state.reshaped.is_sorted_by(|a, b| a.tile < b.tile));
    require!(
        is_sorted
            && state
                .reshaped
                .last()
                .is_none_or(|last| (last.tile as usize) < tiles && book.terrain.country.is_some()),
        "its changes to the land do not fit its map"
    );
    require!(state.pasture.fits(&book.settings, &book.terrain, &state.far), "its grass does not fit its map");
    require!(
        state.woods.fits(book.settings.trees.as_ref(), book.settings.map.size, state.tick),
        "its trees do not fit its map"
    );
    let presences = &state.presences.all;
    require!(presences.is_sorted_by(|a, b| a.id < b.id), "its presences are out of order");
    for presence in presences {
        presence.check(&book.settings).map_err(|fault| format!("in presence {}, {fault}", presence.id))?;
    }
    require!(state.lichen.fits(book), "its lichen does not fit its map");
    require!(state.snow.is_possible(), "its snow cannot be");
    for weather in [state.weather.growth, state.weather.spell] {
        require!((0.0..=2.0).contains(&weather), "its weather is {weather}");
    }
    let is_possible =
        |dry: Drought| (0.0..=1.0).contains(&dry.severity) && (0.0..=2.0).contains(&dry.usual_growth);
    require!(state.weather.drought.is_none_or(is_possible), "its drought cannot be");

    let carcass_ids = state.carcasses.iter().map(|carcass| carcass.id);
    let mut ids: Vec<Id> = state.populations.iter().flat_map(|all| all.ids.iter().copied()).collect();
    ids.extend(carcass_ids.clone());
    ids.sort_unstable();
    require!(
        rises(ids.into_iter(), state.counters.last_animal),
        "two animals share an id, or one has none yet"
    );
    require!(rises(carcass_ids, state.counters.last_animal), "its carcasses are out of order");
    require!(
        rises(state.chases.iter().map(|chase| chase.prey), state.counters.last_animal),
        "its chases are out of order"
    );
    require!(state.chases.iter().all(|chase| is_species(chase.hunter_species)), "a chase has no hunter");
    for carcass in &state.carcasses {
        let is_sound = is_species(carcass.species)
            && is_on_the_map(carcass.position, book)
            && (0..=state.tick).contains(&carcass.died)
            && (0..=carcass.whole.min(MOST_ENERGY)).contains(&carcass.meat);
        require!(is_sound, "carcass {} cannot be", carcass.id);
    }
    for ((name, species), population) in state.settings.species.iter().zip(&state.populations) {
        check_population(population, species, state, book)
            .map_err(|fault| format!("among `{name}`, {fault}"))?;
    }
    Ok(())
}

fn check_far(state: &State, book: &Rulebook) -> Verdict {
    let (far, kinds) = (&state.far, book.kinds.len());
    let patches = (far.side as usize).saturating_mul(far.side as usize);
    require!(
        far.side == Far::new(&book.settings).side
            && (far.patches.len(), far.records.len(), far.heads.len()) == (patches, patches * kinds, kinds)
            && far.unfolded.is_sorted_by(|a, b| a < b)
            && far.unfolded.iter().all(|&patch| (patch as usize) < patches)
            && far.patches.iter().all(|patch| patch.grass >= 0),
        "its patches do not fit its map"
    );
    require!(far.rates.fit(if patches > 0 { kinds } else { 0 }), "its coarse rates cannot be");
    for (index, record) in far.records.iter().enumerate() {
        let Traits { size, speed, wariness } = record.spread;
        let is_sound = record.young <= record.count
            && record.growing <= record.young
            && (0.0..=1.0).contains(&record.growth)
            && (0..=MOST_ENERGY.saturating_mul(record.count.into())).contains(&record.energy)
            && (record.count == 0 || !far.is_unfolded(index / kinds))
            && are_possible(record.mean)
            && [size, speed, wariness].iter().all(|spread| (0.0..=2.0).contains(spread));
        require!(is_sound, "the record of patch {} cannot be", index / kinds);
    }
    for (species, &heads) in far.heads.iter().enumerate() {
        require!(
            far.records_of(species).map(|record| u64::from(record.count)).sum::<u64>() == heads,
            "its far animals are miscounted"
        );
    }
    require!(far.folds.max(far.rebuilds) < 1 << 56, "its count of folds is absurd");
    let animals = || state.populations.iter().flat_map(|population| population.animals.iter());
    require!(
        patches > 0 || animals().all(|animal| animal.activity != Activity::Distant),
        "an animal is distant, and there are no tiers"
    );
    Ok(())
}

fn check_population(population: &Population, species: &Species, state: &State, book: &Rulebook) -> Verdict {
    let (count, bodies, tally) = (population.ids.len(), &population.bodies, &population.tally);
    let lengths =
        [population.animals.len(), bodies.len(), population.think_in.len(), population.check_in.len()];
    require!(lengths == [count; 4], "the ids, the animals and the bodies differ in number");
    require!(population.intake.len() == Food::kinds(book.kinds.len()), "the foods are not this world's");
    let counts = [
        tally.births,
        tally.released,
        tally.hunts,
        tally.kills,
        population.toll.disease,
        population.toll.inbreeding,
    ];
    require!(counts.iter().chain(&tally.deaths).all(|&count| count < 1 << 56), "the tally is absurd");
    for (index, (id, animal)) in population.ids.iter().zip(population.animals.iter()).enumerate() {
        require!(is_on_the_map(bodies.position(index), book), "animal {id} is off the map");
        require!(bodies.heading(index).length() < 2.0, "animal {id} has no heading");
        if let Memory::Sent(errand) = animal.memory {
            require!(is_on_the_map(errand.to, book), "animal {id} has been sent off the map");
        }
        check_animal(animal, species, state).map_err(|fault| format!("animal {id} {fault}"))?;
    }
    require!(population.pedigree.is_possible(), "the pedigree cannot be");
    let packs = &population.packs;
    require!(packs.is_empty() || species.pack.is_some(), "there are packs, and the species has none");
    let ids = packs.oldest_first().map(|pack| pack.id);
    require!(
        rises(ids, state.counters.last_group) && packs.oldest_first().count() == packs.len(),
        "two packs share an id, or one has none yet"
    );
    for pack in packs.iter() {
        let belongs =
            |&id: &Id| population.find(id).is_some_and(|index| population.animals[index].group == pack.id);
        require!(
            rises(pack.members.iter().copied(), state.counters.last_animal)
                && pack.members.iter().all(belongs),
            "pack {} lists an animal that is not in it",
            pack.id
        );
    }
    Ok(())
}

fn check_animal(animal: &Animal, species: &Species, state: &State) -> Verdict {
    let now = state.tick;
    require!(!animal.dead, "is dead");
    require!(animal.group <= state.counters.last_group, "is in a group that was never formed");
    require!(animal.born <= now && animal.born > -LAST_TICK, "was born at tick {}", animal.born);
    require!(
        (now - MOST_UNCHARGED_YEARS * state.settings.tempo().year()..=now).contains(&animal.charged),
        "last paid its upkeep at {}",
        animal.charged
    );
    let unborn = animal.pregnancy.map_or(0, |pregnancy| pregnancy.energy);
    let amounts =
        [animal.reserve, animal.flesh, animal.upkeep, animal.capacity, animal.burn, animal.sated - 1, unborn];
    require!(
        amounts.iter().all(|amount| (0..MOST_ENERGY).contains(amount)),
        "has an impossible amount of energy"
    );
    require!(animal.upkeep < MOST_ENERGY / 100, "has an impossible upkeep");
    require!((0.0..=1.0).contains(&animal.stature), "has a stature of {}", animal.stature);
    require!((0.0..=1.0).contains(&animal.inbreeding), "has an inbreeding of {}", animal.inbreeding);
    let size = state.settings.map.size as f32;
    require!(
        animal.shelter.is_none_or(|thicket| is_within(thicket, size, 0.0)),
        "has a thicket that is off the map"
    );
    require!(are_possible(animal.traits), "has impossible traits");
    require!(animal.genome.as_ref().is_none_or(|genome| genome.is_possible()), "has impossible genes");
    require!(
        animal.pregnancy.is_none_or(
            |young| young.litter <= Pregnancy::LARGEST_LITTER && are_possible(young.father_traits)
        ),
        "carries an impossible litter"
    );
    let is_hunting = matches!(animal.focus, Focus::Quarry(..) | Focus::Meal(_));
    require!(!is_hunting || species.hunting.is_some(), "hunts, and its species does not");
    if let Focus::Tree(site) = animal.focus {
        require!((site as usize) < state.woods.sites.len(), "browses a tree that does not exist");
    }
    if let Focus::Quarry(species, _) = animal.focus {
        require!(usize::from(species) < state.populations.len(), "hunts a species that does not exist");
    }
    Ok(())
}

fn are_possible(Traits { size, speed, wariness }: Traits) -> bool {
    [size, speed, wariness].iter().all(|value| (Traits::LIMITS.0..=Traits::LIMITS.1).contains(value))
}

/// With a tile to spare, for rounding at the edge.
fn is_on_the_map(point: Vec2, book: &Rulebook) -> bool {
    is_within(point, book.terrain.space.size, 1.0)
}

fn is_within(point: Vec2, size: f32, margin: f32) -> bool {
    point.to_array().iter().all(|along| (-margin..=size + margin).contains(along))
}

/// Whether ids rise strictly from 1 to no more than `last`.
fn rises(mut ids: impl Iterator<Item = Id>, last: Id) -> bool {
    ids.try_fold(0, |previous, id| (previous < id && id <= last).then_some(id)).is_some()
}
