//! Dying of want or of wounds, and what becomes of the dead.

use super::{feeding, hunting, lunging, packs};
use crate::state::{
    Ailment, Animal, Carcass, Chases, Far, Focus, Individual, Kind, Ledger, Now, Population, Who,
};
use crate::units::energy::share;
use crate::units::time::Tick;
use crate::units::{Cause, Event, EventKind};

/// Those that have died in this beat. They keep their indices until [`remove_the_dead`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Deaths(Vec<Death>);

#[derive(Clone, Copy, Debug)]
struct Death {
    who: Who,
    cause: Cause,
    ailment: Option<Ailment>,
    killer: Option<Who>,
    /// It died in its full flesh, and is more than carrion.
    is_slain: bool,
}

impl Deaths {
    /// Nobody dies twice: the first cause stands.
    pub fn add(&mut self, populations: &mut [Population], who: Who, cause: Cause, killer: Option<Who>) {
        self.push(populations, Death { who, cause, ailment: None, killer, is_slain: killer.is_some() });
    }

    pub fn add_ailing(&mut self, populations: &mut [Population], who: Who, ailment: Ailment) {
        let cause = ailment.cause();
        self.push(populations, Death { who, cause, ailment: Some(ailment), killer: None, is_slain: false });
    }

    /// One that a host has killed.
    pub fn add_slain(&mut self, populations: &mut [Population], who: Who) {
        self.push(
            populations,
            Death { who, cause: Cause::Injury, ailment: None, killer: None, is_slain: true },
        );
    }

    fn push(&mut self, populations: &mut [Population], death: Death) {
        if !std::mem::replace(&mut populations[death.who].dead, true) {
            self.0.push(death);
        }
    }
}

/// Hunger, thirst and fatal wounds take their toll, and other wounds heal.
pub(crate) fn succumb(now: &Now, due: &[Who], populations: &mut [Population], deaths: &mut Deaths) {
    for &who in due {
        if let Some(cause) = fatal_trouble(&mut populations[who], &now.book.kinds[who.species], now.tick) {
            deaths.add(populations, who, cause, None);
        }
    }
}

fn fatal_trouble(animal: &mut Animal, kind: &Kind, now: Tick) -> Option<Cause> {
    if animal.reserve > 0 {
        animal.starving_since = None;
    } else {
        let starving_for = now - *animal.starving_since.get_or_insert(now);
        // The clock runs from starving, not from setting out, so a string of carcasses cannot extend it.
        let spared = matches!(animal.focus, Focus::Meal(_))
            && kind
                .hunting
                .as_ref()
                .is_some_and(|hunting| starving_for < kind.tempo.months(hunting.grace_months));
        if !spared {
            return Some(Cause::Starvation);
        }
    }
    if kind
        .drinking
        .as_ref()
        .is_some_and(|drinking| now - animal.drank >= kind.tempo.months(drinking.fatal_months))
    {
        return Some(Cause::Thirst);
    }
    animal.wound.take_if(|wound| wound.ends <= now).and_then(|wound| wound.fatal)
}

/// Each of the dead leaves its meal, its pursuers and its pack, and is counted and reported.
pub(crate) fn report_the_dead(
    now: &Now,
    deaths: &Deaths,
    populations: &mut [Population],
    chases: &mut Chases,
    events: &mut Vec<Event>,
) {
    for &Death { who, cause, ailment, killer, .. } in &deaths.0 {
        let killer = killer.map(|killer| populations[killer.species].ids[killer.index]);
        let population = &mut populations[who.species];
        population.pay_upkeep(who.index, now);
        feeding::leave_meal(now, population, who.index, false, events);
        hunting::call_off_chase(now, chases, population.ids[who.index], events);
        let dead = Individual::new(now, population, who.index);
        let (age_months, vulnerable) =
            (dead.animal.age_months(dead.kind, now.tick), lunging::is_vulnerable(&dead));
        events.push(population.event(
            who.index,
            now,
            EventKind::Death { cause, killer, age_months, vulnerable },
        ));
        population.tally.deaths[cause as usize] += 1;
        match ailment {
            Some(Ailment::Disease) => population.toll.disease += 1,
            Some(Ailment::Inbreeding) => population.toll.inbreeding += 1,
            None => {}
        }
        packs::leave(now, population, who.index, events);
    }
}

/// An animal that a command took away leaves none.
pub(crate) fn leave_carcasses(
    now: &Now,
    deaths: &Deaths,
    populations: &[Population],
    carcasses: &mut Vec<Carcass>,
    ledger: &mut Ledger,
) {
    for &Death { who, cause, ailment, killer, is_slain } in &deaths.0 {
        let dead = Individual::new(now, &populations[who.species], who.index);
        let meat = match (cause, is_slain) {
            (Cause::Removed, _) => 0,
            (_, true) => dead.animal.energy(),
            (_, false) => share(dead.animal.energy(), now.book.settings.carcasses.carrion_share),
        };
        ledger.lose(dead.animal.energy() - meat);
        let carcass = Carcass {
            id: dead.id(),
            species: dead.population.species,
            sex: dead.animal.sex,
            // One that dies swimming is washed ashore.
            position: if dead.is_swimming() { now.terrain.footing(dead.position) } else { dead.position },
            heading: dead.population.bodies.heading(who.index),
            growth: dead.animal.growth(dead.kind, now.tick),
            cause,
            ailment,
            died: now.tick,
            claimed_by: killer.map(|killer| populations[killer].group),
            meat,
            whole: meat,
        };
        if cause != Cause::Removed {
            carcasses.insert(carcasses.partition_point(|other| other.id < carcass.id), carcass);
        }
    }
}

/// This changes the indices of the living.
pub(crate) fn remove_the_dead(
    now: &Now,
    deaths: &mut Deaths,
    populations: &mut [Population],
    far: &Far,
    events: &mut Vec<Event>,
) {
    // From the end, so that none of the dead is moved into another's place.
    deaths.0.sort_unstable_by_key(|death| std::cmp::Reverse((death.who.species, death.who.index)));
    for Death { who, .. } in deaths.0.drain(..) {
        let population = &mut populations[who.species];
        if population.len() == 1 && far.heads[who.species] == 0 {
            events.push(population.event(who.index, now, EventKind::Extinction));
        }
        population.swap_remove(who.index);
    }
}

pub(crate) fn rot_carcasses(now: &Now, carcasses: &mut Vec<Carcass>, ledger: &mut Ledger) {
    let gone_if_before = now.tick - now.tempo.months(now.book.settings.carcasses.last_months);
    carcasses.extract_if(.., |carcass| carcass.died < gone_if_before).for_each(|gone| ledger.lose(gone.meat));
}
