//! Animals stop to think when they are startled, and take up what they decided.

use super::plan::{Decisions, Plan};
use super::remembering;
use crate::senses::Survey;
use crate::state::{BATCH, Kind, Now, Own, Population};
use crate::units::Activity;
use crate::units::energy::Energy;

/// One that sees a hunter thinks at once. One already in flight keeps to its course until the hunter is upon it.
pub(crate) fn startle(now: &Now, survey: &Survey, populations: &mut [Population]) {
    for (population, survey) in populations.iter_mut().zip(&survey.species) {
        let Some(fleeing) = &now.kind_of(population).fleeing else { continue };
        for (index, threat) in survey.alarms.threats() {
            let is_upon_it =
                threat.offset.length_squared() <= fleeing.sprint_distance * fleeing.sprint_distance;
            let keeps_on = !is_upon_it & (population.animals.summary(index).activity == Activity::Flee);
            population.think_in[index] *= u8::from(keeps_on);
        }
    }
}

/// Each plan changes its own animal alone, so any thread may do this.
pub(crate) fn take_up_plans(now: &Now, decisions: &mut Decisions, populations: &mut [Population]) {
    let batches = populations.iter_mut().flat_map(|population| {
        let kind = now.kind_of(population);
        population.think_in.count_down();
        population.batches().map(move |batch| (kind, batch))
    });
    now.workers.each(batches.zip(&mut decisions.batches), |((kind, mut batch), decided)| {
        let mut burnt = 0;
        let index = |plan: &Plan| plan.index as usize;
        batch.change_each(&decided.plans, index, |plan, own| {
            burnt += i128::from(take_up(now, kind, plan, own))
        });
        decided.burnt = burnt;
    });
    let mut burnt = decisions.batches.iter().map(|batch| batch.burnt);
    for population in populations {
        population.lost += burnt.by_ref().take(population.len().div_ceil(BATCH)).sum::<i128>();
    }
}

/// Gives the upkeep that it paid for what it did until now.
#[inline]
fn take_up(now: &Now, kind: &Kind, plan: &Plan, Own { animal, block, lane, think_in }: Own) -> Energy {
    let (burnt, position) = (animal.pay_upkeep(kind, now), block.position.get(lane));
    if animal.makes_headway(now.space, position, block.speed[lane]) {
        animal.anchor = (position, now.tick);
    }
    if plan.activity == Activity::Drink {
        animal.drank = now.tick;
    }
    (animal.activity, animal.motive, animal.focus) = (plan.activity, plan.motive, plan.focus);
    (animal.burn, animal.memory, *think_in) = (plan.burn, plan.memory, plan.think_in);
    block.steer(lane, plan.course);
    if let Some(rules) = &kind.wayfinding {
        remembering::remember(&mut animal.recall, rules, now.space, position, plan.finding);
    }
    burnt
}
