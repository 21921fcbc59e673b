//! Upkeep, growth, ageing and death.

use super::{Turn, Who, breeding, feeding, herds, hunting, packs};
use crate::energy::{Energy, share};
use crate::state::{Carcass, Focus, Food, Wound};
use crate::time::{MONTH, months, seconds};
use crate::{Cause, EventKind, SpeciesId};

/// The young grow only on what they can spare above this hunger.
const GROWS_ABOVE: f32 = 0.3;

/// Brings an animal's life up to the present. Gives whether it is still alive.
pub(super) fn live(turn: &mut Turn, who: Who) -> bool {
    pay_upkeep(turn, who);
    let (now, kind) = (turn.now, &turn.book.kinds[who.species]);
    if let Some(cause) = fatal_trouble(turn, who).or_else(|| pass_month(turn, who)) {
        die(turn, who, cause, None);
        return false;
    }
    if !turn.animal(who).is_weaned(kind, now) {
        breeding::nurse(turn, who);
    }
    if turn.animal(who).pregnancy.is_some_and(|pregnancy| pregnancy.due <= now) {
        breeding::give_birth(turn, who);
    }
    if kind.pack.is_some() {
        packs::claim_ground(turn, who);
    }
    true
}

/// Upkeep and weariness accrue every tick, and are settled whenever the reserve is about to matter.
pub(super) fn pay_upkeep(turn: &mut Turn, who: Who) {
    let (now, book) = (turn.now, turn.book);
    let animal = turn.animal(who);
    if let Some(sleeping) = &book.kinds[who.species].sleeping {
        animal.tire(
            sleeping,
            (now - animal.charged) as f32 / seconds(book.settings.climate.day_seconds) as f32,
        );
    }
    let paid = animal.reserve - animal.reserve_at(now);
    (animal.reserve, animal.charged) = (animal.reserve - paid, now);
    turn.state.ledger.lose(paid);
}

/// Adds food to the reserve. What is not digested, or does not fit, is lost.
pub(super) fn digest(turn: &mut Turn, who: Who, kind: Food, food: Energy) {
    let digested = share(food, turn.book.kinds[who.species].body.digestion);
    let animal = turn.animal(who);
    let kept = digested.min(animal.capacity - animal.reserve).max(0);
    animal.reserve += kept;
    turn.state.ledger.lose(food - kept);
    turn.population(who).count_meal(kind, food);
}

fn fatal_trouble(turn: &mut Turn, who: Who) -> Option<Cause> {
    let (now, kind) = (turn.now, &turn.book.kinds[who.species]);
    let animal = turn.animal(who);
    if animal.reserve > 0 {
        animal.starving_since = None;
    } else {
        let starving_for = now - *animal.starving_since.get_or_insert(now);
        // The clock runs from starving, not from setting out, so a string of carcasses cannot extend it.
        let spared = matches!(animal.focus, Focus::Meal(_))
            && kind.hunting.as_ref().is_some_and(|hunting| starving_for < months(hunting.grace_months));
        if !spared {
            return Some(Cause::Starvation);
        }
    }
    if kind.drinking.as_ref().is_some_and(|drinking| now - animal.drank >= months(drinking.fatal_months)) {
        return Some(Cause::Thirst);
    }
    animal.wound.take_if(|wound| wound.ends <= now).and_then(|wound: Wound| wound.fatal)
}

/// What happens once a month, on the day of each animal's birth.
fn pass_month(turn: &mut Turn, who: Who) -> Option<Cause> {
    let (now, kind) = (turn.now, &turn.book.kinds[who.species]);
    let animal = turn.animal(who);
    if now < animal.next_month {
        return None;
    }
    animal.next_month += MONTH;
    let growth = (animal.proper_flesh(kind, now) - animal.flesh).clamp(0, animal.spare(GROWS_ABOVE, now));
    animal.flesh += growth;
    animal.reserve -= growth;
    animal.fit_to_age(kind, now);
    let (young, months_old) = (animal.is_young(), animal.age_months(now) - kind.life.old_months);
    let population = turn.population(who);
    let (block, lane) = population.bodies.at_mut(who.index);
    block.young[lane] = young;
    if months_old >= 0.0 && population.life_dice.chance(old_age_risk(&kind.life, months_old)) {
        return Some(Cause::OldAge);
    }
    breeding::carry_young(turn, who);
    herds::regroup(turn, who);
    packs::pass_month(turn, who);
    None
}

fn old_age_risk(life: &crate::settings::Life, months_old: f32) -> f32 {
    life.old_age_risk * libm::exp2f((months_old / life.risk_doubling_months).min(64.0))
}

/// Young, old or weak, in the eyes of any species that hunts it.
pub(super) fn is_vulnerable(turn: &Turn, who: Who) -> bool {
    let animal = &turn.state.populations[who.species].animals[who.index];
    let hunters = turn.book.kinds.iter().filter(|kind| kind.prey.contains(&(who.species as SpeciesId)));
    animal.is_frail(&turn.book.kinds[who.species], turn.now)
        || hunters
            .filter_map(|kind| kind.hunting.as_ref())
            .any(|hunting| animal.hunger(turn.now) < hunting.weak_below_hunger)
}

pub(super) fn die(turn: &mut Turn, who: Who, cause: Cause, killer: Option<Who>) {
    pay_upkeep(turn, who);
    feeding::leave_meal(turn, who, false);
    let (now, id, kind) = (turn.now, turn.id(who), &turn.book.kinds[who.species]);
    hunting::call_off_chase(turn, id);
    let claimed_by = killer.map(|killer| turn.animal(killer).group);
    let population = &turn.state.populations[who.species];
    let animal = &population.animals[who.index];
    let meat = match killer {
        Some(_) => animal.energy(),
        None => share(animal.energy(), turn.book.settings.carcasses.carrion_share),
    };
    turn.state.ledger.lose(animal.energy() - meat);
    turn.scratch.fallen.push(Carcass {
        id,
        species: who.species as SpeciesId,
        sex: animal.sex,
        position: population.bodies.position(who.index),
        heading: population.bodies.heading(who.index),
        growth: animal.growth(kind, now),
        cause,
        died: now,
        claimed_by,
        meat,
        whole: meat,
    });
    let (age_months, vulnerable) = (animal.age_months(now), is_vulnerable(turn, who));
    turn.report(
        who,
        EventKind::Death { cause, killer: killer.map(|killer| turn.id(killer)), age_months, vulnerable },
    );
    turn.animal(who).dead = true;
    turn.population(who).tally.deaths[cause as usize] += 1;
    packs::leave(turn, who);
}

pub(super) fn remove_the_dead(turn: &mut Turn) {
    for (species, population) in turn.state.populations.iter_mut().enumerate() {
        population.packs.0.retain(|pack| !pack.members.is_empty());
        let Some(last) = turn.scratch.fallen.iter().rfind(|carcass| usize::from(carcass.species) == species)
        else {
            continue;
        };
        population.remove_dead();
        let is_last = population.len() == 0 && turn.state.far.heads[species] == 0;
        if is_last && turn.scratch.newborn.iter().all(|newborn| newborn.species != species) {
            let Carcass { id, species, position, .. } = *last;
            turn.events.push(crate::Event {
                tick: turn.now as u64,
                id,
                species,
                position,
                kind: EventKind::Extinction,
            });
        }
    }
    for carcass in turn.scratch.fallen.drain(..) {
        let place = turn.state.carcasses.partition_point(|other| other.id < carcass.id);
        turn.state.carcasses.insert(place, carcass);
    }
}
