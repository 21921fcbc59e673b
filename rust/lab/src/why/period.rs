//! What one species went through between two censuses.

use super::reach::Starvation;
use serde::Serialize;
use std::collections::BTreeMap;
use weald_sim::{Ailment, Cause, Census, ENERGY_UNIT, Settings, SpeciesCensus, Tempo};

/// What is known of one species over some time.
#[derive(Clone, Copy)]
pub(super) struct Records<'a> {
    pub settings: &'a Settings,
    pub species: usize,
    pub censuses: &'a [Census],
    pub starvations: &'a [Starvation],
    pub ailments: &'a [(u64, Ailment)],
}

/// Totals and means of a stretch of time.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Period {
    pub from_tick: u64,
    pub to_tick: u64,
    pub mean_count: f64,
    pub births: u64,
    /// Only the causes that killed.
    pub deaths: BTreeMap<Cause, u64>,
    /// Those of them that were from an ailment, which are also counted under its cause.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub ailments: BTreeMap<Ailment, u64>,
    pub hunts: u64,
    pub kills: u64,
    /// In the energy units of a world file.
    pub eaten: f64,
    /// 1 when full.
    pub mean_hunger: f64,
    pub mean_age_months: f64,
    /// The mean number of animals of the species that it hunts, if it hunts.
    pub mean_prey: Option<f64>,
    /// The same for the species that hunt it, if any do.
    pub mean_hunters: Option<f64>,
    /// Standing grass as a share of what the land can carry.
    pub mean_grass: f64,
    /// Plant growth as a multiple of an average year's.
    pub mean_weather: f64,
    /// The share of the time in which the living included no pair that could breed.
    pub without_mates: f64,
    /// Put into the world by commands.
    pub released: u64,
    /// Standing grass over the whole map at the times when they starved, if any did.
    pub grass_when_starving: Option<f64>,
    /// The same for the grass that the starved could sense and walk straight to, if their deaths were
    /// [witnessed](super::Inquest::witness).
    pub grass_in_reach: Option<f64>,
    /// The mean number of animals that a hunter could sense and hunt where it starved, on the same condition.
    pub prey_in_reach: Option<f64>,
    /// The share of the ground round the starved that water or rock cut off from them.
    #[serde(skip)]
    pub(super) cut_off: Option<f64>,
    /// What an adult must eat in a year.
    #[serde(skip)]
    pub(super) yearly_need: f64,
    /// False if they came and died between two censuses, so that their condition is unknown.
    #[serde(skip)]
    pub(super) were_counted: bool,
    #[serde(skip)]
    pub(super) tempo: Tempo,
    #[serde(skip)]
    pub(super) grazes: bool,
    /// Whether leaves are its only food, or a food that this world offers it.
    #[serde(skip)]
    pub(super) browses: bool,
}

impl Period {
    /// `None` unless the species was alive for some of the time that the censuses span.
    pub(super) fn of(
        Records { settings, species, censuses, starvations, ailments }: Records,
    ) -> Option<Self> {
        let (first, last) = (censuses.first()?, censuses.last()?);
        let (then, now) = (first.species[species].tally, last.species[species].tally);
        let own = |measure: &dyn Fn(&SpeciesCensus) -> f64| {
            mean(censuses, |census| measure(&census.species[species]))
        };
        let (counted, released) = (own(&|own| own.count.into()), now.released.saturating_sub(then.released));
        let mean_count = if counted > 0.0 { counted } else { released as f64 / 2.0 };
        if mean_count <= 0.0 || first.tick == last.tick {
            return None;
        }
        let per_head = |measure: fn(&SpeciesCensus) -> f32| {
            own(&|own| f64::from(measure(own)) * f64::from(own.count)) / mean_count
        };
        let mean_heads = |chosen: Vec<usize>| {
            let heads =
                |census: &Census| chosen.iter().map(|&other| f64::from(census.species[other].count)).sum();
            (!chosen.is_empty()).then(|| mean(censuses, heads))
        };
        let everyone = || 0..settings.species.len();
        let kind = settings.species.values().nth(species)?;
        let needs_pack = kind.pack.as_ref().is_some_and(|pack| pack.needs_territory && pack.one_pair);
        let has_no_pair = |own: &SpeciesCensus| {
            own.mature_females == 0 || own.mature_males == 0 || (needs_pack && own.breeding_packs == 0)
        };
        let deaths = Cause::ALL
            .map(|cause| (cause, now.deaths[cause as usize].saturating_sub(then.deaths[cause as usize])));
        let in_reach = |food: fn(&Starvation) -> Option<f64>| {
            let within =
                starvations.iter().filter(|death| (first.tick + 1..=last.tick).contains(&death.tick));
            weighted_mean(within.filter_map(|death| Some((food(death)?, 1.0))))
        };
        let starved = |census: &Census| census.species[species].tally.deaths[Cause::Starvation as usize];
        let grass_by_deaths = censuses.windows(2).map(|pair| {
            let deaths = starved(&pair[1]).saturating_sub(starved(&pair[0]));
            (f64::from(pair[0].grass.midpoint(pair[1].grass)), deaths as f64)
        });
        let mut toll = BTreeMap::new();
        for (_, ailment) in ailments.iter().filter(|(tick, _)| (first.tick + 1..=last.tick).contains(tick)) {
            *toll.entry(*ailment).or_default() += 1;
        }
        Some(Self {
            ailments: toll,
            from_tick: first.tick,
            to_tick: last.tick,
            mean_count,
            births: now.births.saturating_sub(then.births),
            deaths: deaths.into_iter().filter(|&(_, count)| count > 0).collect(),
            hunts: now.hunts.saturating_sub(then.hunts),
            kills: now.kills.saturating_sub(then.kills),
            eaten: now.eaten.saturating_sub(then.eaten) as f64 / f64::from(ENERGY_UNIT),
            mean_hunger: per_head(|own| own.mean_hunger),
            mean_age_months: per_head(|own| own.mean_age_months),
            mean_prey: mean_heads(everyone().filter(|&other| hunts(settings, species, other)).collect()),
            mean_hunters: mean_heads(everyone().filter(|&other| hunts(settings, other, species)).collect()),
            mean_grass: mean(censuses, |census| census.grass.into()),
            mean_weather: mean(censuses, |census| census.weather.into()),
            without_mates: own(&|own| f64::from(own.count > 0 && has_no_pair(own)))
                / own(&|own| f64::from(own.count > 0)).max(f64::MIN_POSITIVE),
            released,
            grass_when_starving: weighted_mean(grass_by_deaths),
            grass_in_reach: in_reach(|death| death.grass),
            prey_in_reach: in_reach(|death| death.prey),
            cut_off: in_reach(|death| death.cut_off),
            yearly_need: f64::from(12.0 * kind.body.upkeep / kind.body.digestion),
            tempo: settings.tempo(),
            were_counted: counted > 0.0,
            grazes: kind.grazing.as_ref().is_some_and(|grazing| grazing.grass),
            browses: kind.grazing.as_ref().is_some_and(|grazing| {
                !grazing.grass || (grazing.tree_reach > 0.0 && settings.trees.is_some())
            }),
        })
    }

    pub fn ticks(&self) -> u64 {
        self.to_tick - self.from_tick
    }

    pub fn total_deaths(&self) -> u64 {
        self.deaths.values().sum()
    }

    pub fn deaths_by(&self, cause: Cause) -> u64 {
        self.deaths.get(&cause).copied().unwrap_or(0)
    }

    pub(super) fn deaths_from(&self, ailment: Ailment) -> u64 {
        self.ailments.get(&ailment).copied().unwrap_or(0)
    }

    /// Those of a cause that no ailment accounts for.
    pub(super) fn plain_deaths_by(&self, cause: Cause) -> u64 {
        let ailing = self.ailments.iter().filter(|(ailment, _)| ailment.cause() == cause);
        self.deaths_by(cause).saturating_sub(ailing.map(|(_, count)| count).sum())
    }

    /// A total as so many for each animal in a year, which is what makes two periods comparable.
    pub fn rate(&self, total: u64) -> f64 {
        total as f64 / self.animal_years()
    }

    pub(super) fn animal_years(&self) -> f64 {
        self.mean_count * self.ticks() as f64 / self.tempo.ticks_per_year() as f64
    }
}

/// A mean over time, by the trapezoid rule, since censuses need not be evenly spaced.
fn mean(censuses: &[Census], measure: impl Fn(&Census) -> f64) -> f64 {
    let spans = censuses.windows(2);
    let spans = spans
        .map(|pair| (measure(&pair[0]).midpoint(measure(&pair[1])), (pair[1].tick - pair[0].tick) as f64));
    weighted_mean(spans).unwrap_or(0.0)
}

fn weighted_mean(values_and_weights: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (sum, weights) = values_and_weights
        .fold((0.0, 0.0), |(sum, weights), (value, weight)| (sum + value * weight, weights + weight));
    (weights > 0.0).then(|| sum / weights)
}

pub(crate) fn hunts(settings: &Settings, hunter: usize, prey: usize) -> bool {
    let hunting = settings.species.values().nth(hunter).and_then(|species| species.hunting.as_ref());
    hunting
        .zip(settings.species.keys().nth(prey))
        .is_some_and(|(hunting, name)| hunting.prey.contains(name) || hunting.young_prey.contains(name))
}
