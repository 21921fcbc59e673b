//! Settings as format 1 lays them out. Never change these.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize)]
pub struct Settings {
    name: String,
    brain: String,
    map: Map,
    climate: Climate,
    grass: Grass,
    trees: Option<Trees>,
    motion: Motion,
    carcasses: Carcasses,
    tiers: Option<Tiers>,
    species: BTreeMap<String, Species>,
}

#[derive(Serialize, Deserialize)]
struct Map {
    size: u32,
    torus: bool,
    forest: f32,
    clearings: f32,
    variety: f32,
    ponds: f32,
    rocks: f32,
    walls: Vec<[f32; 4]>,
    pools: Vec<[f32; 3]>,
    meadows: Vec<[f32; 3]>,
    groves: Vec<[f32; 3]>,
}

#[derive(Serialize, Deserialize)]
struct Climate {
    day_seconds: f32,
    night_share: f32,
    seasons: f32,
    weather: f32,
    weather_persistence: f32,
    weather_step: f32,
}

#[derive(Serialize, Deserialize)]
struct Grass {
    growth: f32,
    capacity: f32,
    forest_share: f32,
}

#[derive(Serialize, Deserialize)]
struct Trees {
    growth: f32,
    capacity: f32,
    grown_years: f32,
    old_years: f32,
    seeding: f32,
    seed_range: f32,
    meadow_share: f32,
    shade_risk: f32,
    browsing_risk: f32,
    snag_years: f32,
}

#[derive(Serialize, Deserialize)]
struct Motion {
    turn_calm: f32,
    turn_with_goal: f32,
    turn_in_panic: f32,
    personal_space: f32,
    push_speed: f32,
    look_ahead: f32,
    milling_seconds: f32,
}

#[derive(Serialize, Deserialize)]
struct Tiers {
    active: f32,
    fold: f32,
    reach: f32,
    speed: f32,
    lines: u32,
    line_members: u32,
    escort: f32,
}

#[derive(Serialize, Deserialize)]
struct Carcasses {
    last_months: f32,
    carrion_share: f32,
}

#[derive(Serialize, Deserialize)]
struct Species {
    founders: f32,
    founding_group: u32,
    look: Look,
    body: Body,
    speed: Speed,
    life: Life,
    breeding: Breeding,
    heredity: Heredity,
    mind: Mind,
    wayfinding: Option<Wayfinding>,
    sleeping: Option<Sleeping>,
    drinking: Option<Drinking>,
    grazing: Option<Grazing>,
    hunting: Option<Hunting>,
    fleeing: Option<Fleeing>,
    herd: Option<Herd>,
    pack: Option<Pack>,
}

#[derive(Serialize, Deserialize)]
struct Look {
    female: String,
    male: String,
    young: String,
}

#[derive(Serialize, Deserialize)]
struct Body {
    upkeep: f32,
    running_cost: f32,
    flesh: f32,
    newborn_flesh: f32,
    full_months: f32,
    emptying_months: f32,
    digestion: f32,
    toughness: f32,
}

#[derive(Serialize, Deserialize)]
struct Speed {
    stroll: f32,
    walk: f32,
    trot: f32,
    run: f32,
    sprint: f32,
}

#[derive(Serialize, Deserialize)]
struct Life {
    weaned_months: f32,
    grown_months: f32,
    mature_months: f32,
    old_months: f32,
    old_age_risk: f32,
    risk_doubling_months: f32,
    frail_speed: f32,
    rest_by_day: f32,
    rest_by_night: f32,
}

#[derive(Serialize, Deserialize)]
struct Breeding {
    first_month: u32,
    season_months: f32,
    matings: u32,
    sense: f32,
    kin_may_mate: bool,
    conception: f32,
    litter: f32,
    well_fed: f32,
    gives_above: f32,
    gestation_months: f32,
    crowd: f32,
    crowd_sense: f32,
}

#[derive(Serialize, Deserialize)]
struct Heredity {
    mutation: f32,
    size_cost: f32,
    speed_cost: f32,
    wariness_cost: f32,
    strain: f32,
}

#[derive(Serialize, Deserialize)]
struct Mind {
    controller: String,
    priorities: Vec<String>,
    starving_below: f32,
}

#[derive(Serialize, Deserialize)]
struct Wayfinding {
    ray: f32,
    patience_seconds: f32,
    crumb_spacing: f32,
}

#[derive(Serialize, Deserialize)]
struct Sleeping {
    nocturnal: bool,
    need: f32,
    upkeep: f32,
    alertness: f32,
    wakes_below_hunger: f32,
}

#[derive(Serialize, Deserialize)]
struct Drinking {
    every_months: f32,
    fatal_months: f32,
    sense: f32,
    seconds: f32,
}

#[derive(Serialize, Deserialize)]
struct Grazing {
    grass: bool,
    tree_reach: f32,
    below_hunger: f32,
    sense: f32,
    fewest_bites: u32,
    most_bites: u32,
    bite: f32,
    bite_share: f32,
    bite_seconds: f32,
    chewing_seconds: f32,
}

#[derive(Serialize, Deserialize)]
struct Hunting {
    prey: Vec<String>,
    young_prey: Vec<String>,
    carrion: Vec<String>,
    below_hunger: f32,
    sense: f32,
    sense_in_cover: f32,
    chase_distance: f32,
    lunges: u32,
    lunge_seconds: f32,
    escape: f32,
    vulnerable_factor: f32,
    healthy_factor: f32,
    cover_factor: f32,
    hard_year_factor: f32,
    weak_below_hunger: f32,
    injury: f32,
    injury_fatal: f32,
    injury_least_months: f32,
    injury_most_months: f32,
    patience_seconds: f32,
    rest_seconds: f32,
    plenty: f32,
    scarcity_litter: f32,
    feed_below_hunger: f32,
    carrion_sense: f32,
    ring: u32,
    feed_seconds: f32,
    grace_months: f32,
}

#[derive(Serialize, Deserialize)]
struct Fleeing {
    bolt_distance: f32,
    sprint_distance: f32,
    zigzag_seconds: f32,
    hiding_places: f32,
}

#[derive(Serialize, Deserialize)]
struct Herd {
    sense: f32,
    spread: f32,
    largest: u32,
}

#[derive(Serialize, Deserialize)]
struct Pack {
    sense: f32,
    spread: f32,
    smallest: u32,
    largest: u32,
    territory_spacing: f32,
    needs_territory: bool,
    one_pair: bool,
    dispersal_months: f32,
    dispersal: f32,
    rival_sense: f32,
    attacks_trespassers: bool,
    fight_fatal: f32,
    truce_months: f32,
    trespass_truce_months: f32,
}
