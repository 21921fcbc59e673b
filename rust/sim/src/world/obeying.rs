//! What a host's commands do. They come at the start of any tick, not only of a beat.

use super::trial::Trial;
use super::{AgeClass, Amount, Area, Command, Placement, Selection, World, culling, handling, tick};
use crate::coarse::shepherding;
use crate::state::{
    Animal, Carcass, Focus, Individual, Kind, Now, Pace, Pack, Population, Rulebook, State, Traits,
};
use crate::systems::{disease, feeding, orders, reshaping, snow, steering, sunlight};
use crate::units::chance::{Chance, Purpose, new_luck};
use crate::units::energy::share;
use crate::units::time::{BEAT, Tick, seconds};
use crate::units::{Activity, Cause, Event, EventKind, Id, Motive, Sex, SpeciesId, Workers};
use glam::Vec2;

const RELEASE: Purpose = Purpose::named("release");
const RELEASE_SIZE: Purpose = Purpose::named("size of a release");
/// A scared animal runs for at most this long before it looks round.
const FRIGHT_SECONDS: f32 = 3.0;
const RELEASED_HUNGER: f32 = 0.9;

impl World {
    /// Carries out the commands of the tick that has just begun. Each was rehearsed when it entered the log.
    pub(super) fn obey(&mut self) {
        let Self { state, book, journal, agenda, events, .. } = self;
        for command in agenda.turn_to(state.tick as u64, &journal.log) {
            carry_out(command, state, book, events);
        }
    }

    /// The id of the first animal that would be added by a command that is logged now for the next tick.
    /// Any others of that command take the ids after it.
    pub fn next_id(&self) -> Id {
        let mut agenda = self.agenda.clone();
        let due: Vec<&Command> = agenda.turn_to(self.tick() + 1, self.log()).collect();
        if !due.iter().any(|command| command.takes_ids()) {
            return self.state.counters.last_animal + 1;
        }
        // The size of a release can depend on chance, and on the commands before it.
        let (mut state, mut book) = (self.state.clone(), self.book.clone());
        state.tick += 1;
        due.into_iter().for_each(|command| carry_out(command, &mut state, &mut book, &mut Vec::new()));
        state.counters.last_animal + 1
    }
}

fn carry_out(command: &Command, state: &mut State, book: &mut Rulebook, events: &mut Vec<Event>) {
    let now = &Now::new(state, book, &Workers::ONE);
    match *command {
        Command::Set(ref changes) => set(changes, state, book),
        Command::Scare { at, radius } => scare(now, at, radius, &mut state.populations, events),
        Command::Remove { id } => handling::remove(now, id, state, events),
        Command::Release { species, at, count } => {
            let area = Some(Area::Circle { at, radius: 0.0 });
            release(now, &Selection { area, ..Selection::new(species, Amount::Count(count)) }, state, events);
        }
        Command::Shepherd { id } => shepherding::shepherd(now, id, &state.populations, &mut state.far),
        Command::LetGo { id } => shepherding::let_go(id, &mut state.far.lines),
        Command::Place(ref placement) => place(now, placement, state, events),
        Command::HardWinter { snowfall } => snow::order(now, snowfall, &mut state.snow),
        Command::Infect { species, count } => {
            disease::infect(now, count, &mut state.populations[usize::from(species)])
        }
        Command::Steer(ref given) => orders::give(now, given, &mut state.populations),
        Command::LayCarcass { species, at } => lay_carcass(now, species, at, state),
        Command::Cull(ref selection) => culling::cull(now, selection, state, events),
        Command::Stock(ref selection) => release(now, selection, state, events),
        Command::Drought { months, severity } => {
            sunlight::bring_drought(now.tick + now.tempo.months(months), severity, &mut state.weather);
        }
        Command::NewLuck { seed } => state.luck = new_luck(state.luck, seed),
        Command::Wound { id, months, fatal } => handling::wound(now, id, months, fatal, state, events),
        Command::Kill { id } => handling::kill(now, id, state, events),
        Command::Feed { id, amount } => handling::feed(now, id, amount, state),
        Command::Harvest { id, share } => handling::harvest(id, share, state),
        Command::Send { id, to, pace } => orders::send(id, to, pace, &mut state.populations),
        Command::Appear(ref presence) => state.presences.put(presence),
        Command::Vanish { id } => state.presences.take_away(id),
        // The agenda gives what a repeat holds, and none holds another.
        Command::Repeat { .. } => {}
        Command::Reshape { ref shape, cover } => super::reshaping::reshape(shape, cover, state, book),
    }
}

fn set(changes: &[(String, String)], state: &mut State, book: &mut Rulebook) {
    let Ok(settings) = state.settings.changed_mid_life(changes) else { return };
    let after = book.under(&settings);
    let (before, after) = (std::mem::replace(book, after), &*book);
    if before.kinds.iter().zip(&after.kinds).any(|(before, after)| before.swimming != after.swimming) {
        let now = &Now::new(state, after, &Workers::ONE);
        reshaping::find_new_footing(now, &mut state.populations, &mut state.carcasses);
    }
    if let Some(trial) =
        Trial::of(&settings).filter(|trial| Trial::of(&state.settings).as_ref() != Some(trial))
    {
        state.far.rates = trial.rates();
    }
    let keeps_brain = book.needs_a_brain() && settings.brain == state.settings.brain;
    let kept = state.brain.take().filter(|_| keeps_brain);
    (state.brain, state.settings) = (kept.or_else(|| book.brain()), settings);
    tick::fit_to_settings(book, state);
}

fn scare(now: &Now, at: Vec2, radius: f32, populations: &mut [Population], events: &mut Vec<Event>) {
    for population in populations {
        for index in 0..population.len() {
            let away = now.space.offset(at, population.bodies.position(index));
            if away.length_squared() <= radius * radius {
                bolt(now, population, index, away.normalize_or(population.bodies.heading(index)), events);
            }
        }
    }
}

fn bolt(now: &Now, population: &mut Population, index: usize, away: Vec2, events: &mut Vec<Event>) {
    let scared = Individual::new(now, population, index);
    let course = steering::bearing(&scared, away, Pace::Run);
    population.pay_upkeep(index, now);
    feeding::leave_meal(now, population, index, false, events);
    let animal = &mut population.animals[index];
    (animal.activity, animal.motive, animal.focus) = (Activity::Flee, Motive::Fear, Focus::Nothing);
    population.force(index, course, course.beats.min((seconds(FRIGHT_SECONDS) / BEAT) as u8));
}

fn release(now: &Now, selection: &Selection, state: &mut State, events: &mut Vec<Event>) {
    let species = usize::from(selection.species);
    let count = selection.amount.of(state.head_count(species), &mut now.dice(RELEASE_SIZE, species as u32));
    if count == 0 {
        return;
    }
    let area = selection.area.unwrap_or(Area::Circle { at: now.space.extent / 2.0, radius: 0.0 });
    let (kind, group) = (&now.book.kinds[species], new_group(now, species, area.middle(), state));
    let age = match selection.age {
        None | Some(AgeClass::Adult) => young_adults_age(kind),
        // Weaned if it can be, since it comes without a mother.
        Some(AgeClass::Young) => (now.tempo.months(kind.life.weaned_months) + 1)
            .min(now.tempo.months(kind.life.mature_months) - 1)
            .max(0),
        Some(AgeClass::Old) => young_adults_age(kind).max(now.tempo.months(kind.life.old_months) + 1),
    };
    let dice = &mut now.dice(RELEASE, group);
    for member in 0..count.min(Command::MOST_RELEASED.into()) as usize {
        let (traits, sex) = (Traits::NORMAL.inherit(Traits::NORMAL, kind, dice), Sex::ALL[member % 2]);
        let mut animal =
            Animal::new(kind, selection.sex.unwrap_or(sex), traits, group, now.tick - age, now.tick);
        animal.reserve = share(animal.sated, RELEASED_HUNGER);
        let spot = match area {
            Area::Circle { at, radius: 0.0 } => {
                now.terrain.footing_near(at, dice.within(0.8 * (member as f32).sqrt()))
            }
            _ => now.terrain.footing(area.somewhere(dice)),
        };
        events.push(let_in(now, species, animal, spot, dice.direction(), state));
    }
}

fn place(now: &Now, placement: &Placement, state: &mut State, events: &mut Vec<Event>) {
    let species = usize::from(placement.species);
    let (kind, terrain) = (&now.book.kinds[species], now.terrain);
    let population = &state.populations[species];
    let joined = placement.joins.and_then(|id| population.find(id)).map(|index| &population.animals[index]);
    let joins_a_female = joined.is_some_and(|other| other.sex == Sex::Female);
    let group =
        joined.map(|other| other.group).unwrap_or_else(|| new_group(now, species, placement.at, state));
    let born = now.tick - placement.age_months.map_or(young_adults_age(kind), |age| kind.tempo.months(age));
    let mut animal = Animal::new(kind, placement.sex, Traits::NORMAL, group, born, now.tick);
    animal.mother = placement.joins.filter(|_| joins_a_female && animal.is_young());
    animal.reserve = share(animal.sated, placement.hunger);
    animal.drank -= kind
        .drinking
        .as_ref()
        .map_or(0, |drinking| kind.tempo.months(drinking.every_months * placement.thirst));
    if kind.sleeping.is_some() {
        animal.weariness = placement.weariness;
    }
    if kind.wayfinding.is_some() {
        animal.recall.food = placement.remembers_food.map(|food| terrain.footing(food));
        animal.recall.water =
            placement.remembers_water.and_then(|water| terrain.bank_near(water, placement.at));
    }
    let position = terrain.footing(placement.at);
    events.push(let_in(now, species, animal, position, placement.heading.normalize_or(Vec2::X), state));
}

fn lay_carcass(now: &Now, species: SpeciesId, at: Vec2, state: &mut State) {
    let kind = &now.book.kinds[usize::from(species)];
    let body = Animal::new(kind, Sex::Female, Traits::NORMAL, 0, now.tick - young_adults_age(kind), now.tick);
    let meat = body.flesh + share(body.sated, RELEASED_HUNGER);
    state.ledger.founded += i128::from(meat);
    state.carcasses.push(Carcass {
        id: state.counters.new_animal(),
        species,
        sex: body.sex,
        position: now.terrain.footing(at),
        heading: Vec2::X,
        growth: 1.0,
        cause: Cause::OldAge,
        ailment: None,
        died: now.tick,
        claimed_by: None,
        meat,
        whole: meat,
    });
}

fn young_adults_age(kind: &Kind) -> Tick {
    kind.tempo.months(kind.life.mature_months.max(kind.life.grown_months)) + 1
}

/// A herd, or a pack with no territory.
fn new_group(now: &Now, species: usize, at: Vec2, state: &mut State) -> Id {
    let group = state.counters.new_group();
    if now.book.kinds[species].pack.is_some() {
        state.populations[species].packs.push(Pack::homeless(group, now.terrain.footing(at)));
    }
    group
}

fn let_in(
    now: &Now,
    species: usize,
    animal: Animal,
    position: Vec2,
    heading: Vec2,
    state: &mut State,
) -> Event {
    state.ledger.founded += i128::from(animal.energy());
    let population = &mut state.populations[species];
    let index = population.admit(&mut state.counters, animal, position, heading);
    population.tally.released += 1;
    population.event(index, now, EventKind::Released)
}
