//! Who holds which thicket, in a species with a `shelter` table.

use crate::senses::Survey;
use crate::settings::Shelter;
use crate::state::{Animal, Individual, Now, Population, Rulebook, Who};
use crate::units::Id;
use glam::Vec2;

pub(crate) fn fit_to_settings(book: &Rulebook, populations: &mut [Population]) {
    for (population, _) in populations.iter_mut().zip(&book.kinds).filter(|(_, kind)| kind.shelter.is_none())
    {
        (0..population.len()).for_each(|index| population.animals[index].shelter = None);
    }
}

/// Each month an animal keeps its thicket, or looks for one with room. A mother that is too old to hide stays with her young.
pub(crate) fn allot(now: &Now, a_month_older: &[Who], survey: &Survey, populations: &mut [Population]) {
    for &Who { species, index } in a_month_older {
        let Some(rules) = &now.book.kinds[species].shelter else { continue };
        let population = &mut populations[species];
        let me = Individual::new(now, population, index);
        if !me.animal.can_hide(me.kind, now.tick) {
            let is_hers = |&thicket: &Vec2| {
                let is_her_young = |(_, tenant): &(Id, &Animal)| tenant.mother == Some(me.id());
                tenants_round(&me, thicket, 2.0 * rules.range, survey).iter().any(is_her_young)
            };
            population.animals[index].shelter = me.animal.shelter.filter(is_hers);
            continue;
        }
        let mother = me.animal.mother.filter(|_| me.animal.is_young()).and_then(|id| population.find(id));
        let thicket = choose(&me, rules, mother.map(|mother| &population.animals[mother]), survey);
        population.animals[index].shelter = thicket;
        if let (Some(mother), Some(_)) = (mother, thicket) {
            population.animals[mother].shelter = thicket;
        }
    }
}

/// Its own, unless elders have filled that, or else the nearest with room. The young take none but their mother's, if she has one.
fn choose(me: &Individual, rules: &Shelter, mother: Option<&Animal>, survey: &Survey) -> Option<Vec2> {
    let tenants = tenants_round(me, me.position, rules.sense + 2.0 * rules.range, survey);
    let (own, reach) = (me.animal.shelter, Vec2::splat(rules.sense));
    let has_room = |&thicket: &Vec2| {
        let comes_first = |id: Id| own != Some(thicket) || id < me.id();
        let ahead = tenants.iter().filter(|&&(id, other)| other.shelter == Some(thicket) && comes_first(id));
        ahead.count() < rules.holds as usize
    };
    let suits = |&thicket: &Vec2| {
        mother.and_then(|mother| mother.shelter).is_none_or(|hers| hers == thicket)
            && me.kind.ways.as_ref().is_none_or(|ways| ways.connects(me.position, thicket))
    };
    let in_box = |least, most| me.now.book.shelters_in(me.population.species, least, most);
    let distance = |thicket: &Vec2| me.toward(*thicket).length();
    // The land or the table may have changed under it.
    let kept = own.filter(|&own| in_box(own, own).any(|thicket| thicket == own));
    kept.filter(suits).filter(has_room).or_else(|| {
        let seen = in_box(me.position - reach, me.position + reach).filter(|it| distance(it) <= rules.sense);
        seen.filter(suits).filter(has_room).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    })
}

/// The others near a place that hold a thicket.
fn tenants_round<'a>(me: &Individual<'a>, place: Vec2, range: f32, survey: &Survey) -> Vec<(Id, &'a Animal)> {
    let (population, mut tenants) = (me.population, Vec::new());
    survey.species[me.who().species].grid.for_each_near(me.now.space, place, range, |near| {
        let other = &population.animals[near.index];
        if near.index != me.index && other.shelter.is_some() && other.can_hide(me.kind, me.now.tick) {
            tenants.push((population.ids[near.index], other));
        }
    });
    tenants
}
