//! Why a species starved. Food is said to have run short only where the figures show it.

use super::diagnosis::{Evidence, percent};
use super::{Finding, Period};
use weald_sim::Cause;

/// Hunters that starve with fewer prey than this each have run out of them.
const PREY_TO_LIVE_ON: f64 = 3.0;
/// A measure is lower than another when it is under this share of it.
const FALLEN: f64 = 0.75;
/// Grass above this share of what the land can carry has not run short.
const PLENTY_OF_GRASS: f64 = 0.5;
/// Below this share, ground that was cut off is not worth a mention.
const HEMMED_IN: f64 = 0.25;

pub(super) fn find(during: &Period, before: Option<&Period>) -> Finding {
    match during.mean_prey {
        Some(prey) => find_for_hunters(prey, during, before),
        None if during.grazes => find_for_grazers(during),
        None if during.browses => Finding::NoLeaves,
        None => Finding::NoFood,
    }
}

fn find_for_hunters(prey: f64, during: &Period, before: Option<&Period>) -> Finding {
    let prey_fell = before.and_then(|before| before.mean_prey).is_some_and(|was| prey < FALLEN * was);
    let hunted_well = match before {
        Some(before) => during.kills > 0 && during.rate(during.kills) >= before.rate(before.kills),
        None => 2 * during.kills > during.hunts,
    };
    if prey < PREY_TO_LIVE_ON * during.mean_count || prey_fell {
        Finding::NoPrey
    } else if during.prey_in_reach.is_some_and(|prey| prey < 1.0) {
        Finding::OutOfReach
    } else if hunted_well {
        Finding::StarvedInPlenty
    } else {
        Finding::FailedHunts
    }
}

fn find_for_grazers(during: &Period) -> Finding {
    let everywhere = during.grass_when_starving.unwrap_or(during.mean_grass);
    let nearby = during.grass_in_reach.unwrap_or(everywhere);
    if nearby > PLENTY_OF_GRASS {
        Finding::StarvedInPlenty
    } else if everywhere > PLENTY_OF_GRASS {
        if nearby < FALLEN * everywhere { Finding::OutOfReach } else { Finding::StarvedInPlenty }
    } else if during.browses {
        Finding::NoPlants
    } else {
        Finding::NoGrass
    }
}

pub(super) fn explain(finding: Finding, evidence: &Evidence) -> Vec<String> {
    let during = evidence.during;
    let (hunts, witnessed) = (during.mean_prey.is_some(), during.grass_in_reach.is_some());
    let opening = match finding {
        Finding::NoPrey if during.mean_prey == Some(0.0) => "They starved, with no prey left to hunt.",
        Finding::NoPrey => "They starved for want of prey.",
        Finding::FailedHunts => "They starved among prey that they could not catch.",
        Finding::NoGrass => "They starved for want of grass.",
        Finding::NoPlants => "They starved for want of grass and of leaves within their reach.",
        Finding::NoLeaves => "They starved for want of leaves within their reach.",
        Finding::OutOfReach if hunts => "They starved with little prey within their reach.",
        Finding::OutOfReach => "They starved with grass on the map, but little of it within their reach.",
        Finding::StarvedInPlenty if hunts => {
            "They starved although they caught prey: their kills did not feed them."
        }
        Finding::StarvedInPlenty if witnessed => {
            "They starved with grass within their reach: they did not eat enough of it."
        }
        Finding::StarvedInPlenty => {
            "They starved although grass had not run short: either they could not reach it, or they did not \
             eat enough of it."
        }
        _ => "They starved, and they neither graze nor hunt the living.",
    };
    let mut sentences = vec![opening.to_owned(), evidence.toll(Cause::Starvation)];
    let weather = evidence.figure(|period| percent(period.mean_weather));
    if hunts {
        sentences.extend(prey_figures(evidence));
    } else if during.grazes {
        let grass = evidence.figure(|period| percent(period.mean_grass));
        sentences.push(format!(
            "Grass stood at {grass} of what the land can carry, and the weather gave {weather} of an average \
             year's growth."
        ));
        sentences.extend(during.grass_when_starving.map(percent).map(|everywhere| {
            let nearby =
                during.grass_in_reach.map(|grass| format!(", and at {} within their reach", percent(grass)));
            format!("When they starved it stood at {everywhere} over the map{}.", nearby.unwrap_or_default())
        }));
        let hemmed_in = during.cut_off.filter(|&share| share > HEMMED_IN).map(percent);
        sentences.extend(
            hemmed_in
                .map(|share| format!("Water or rock cut them off from {share} of the ground around them.")),
        );
    } else if during.browses {
        sentences.push(format!("The weather gave {weather} of an average year's growth."));
    }
    let eaten = during.eaten / during.animal_years();
    if finding == Finding::StarvedInPlenty && eaten < during.yearly_need {
        sentences.push(format!("Each ate {eaten:.0} a year, and an adult needs {:.0}.", during.yearly_need));
    }
    sentences
}

fn prey_figures(evidence: &Evidence) -> Vec<String> {
    if evidence.during.mean_prey == Some(0.0) {
        return Vec::new();
    }
    let prey = evidence.figure(|period| format!("{:.0}", period.mean_prey.unwrap_or(0.0)));
    let kills = evidence.figure(|period| format!("{:.2}", period.rate(period.kills)));
    let overall = format!("Prey numbered {prey} on average, and each hunter's yearly kills came to {kills}.");
    let nearby = evidence.during.prey_in_reach.map(|prey| {
        format!(
            "Where they starved, {prey:.1} animals that they could hunt were within their reach on average."
        )
    });
    [overall].into_iter().chain(nearby).collect()
}
