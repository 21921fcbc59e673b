//! What a lesson can chart and speak of. Everything is taken each April, so that the seasons hide no trend.

use crate::history::Record;
use serde::{Deserialize, Serialize};
use weald_sim::{Cause, Census, Ecology, Settings, SpeciesId, Traits, World};

/// Each of a histogram's bars is this many points of a percentage wide.
pub(super) const BAR_WIDTH: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Grass,
    Lichen,
    Saplings,
    Snow,
    Of(SpeciesId, Aspect),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aspect {
    Count,
    Mean(Trait),
    Inbreeding,
    Ill,
    Born,
    Died(Cause),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Trait {
    Size,
    Speed,
    Wariness,
}

/// Each with its name in a file and its title on a chart.
const OF_THE_LAND: [(Measure, &str, &str); 4] = [
    (Measure::Grass, "grass", "Grass, % of full growth"),
    (Measure::Lichen, "lichen", "Lichen, % of full growth"),
    (Measure::Saplings, "saplings", "Young trees, % of full height"),
    (Measure::Snow, "snow", "Snow in April, cm"),
];
/// The same for what follows a species' name.
const ASPECTS: [(Aspect, &str, &str); 9] = [
    (Aspect::Count, "", "numbers each April"),
    (Aspect::Mean(Trait::Size), ".size", "mean size, % of normal"),
    (Aspect::Mean(Trait::Speed), ".speed", "mean speed, % of normal"),
    (Aspect::Mean(Trait::Wariness), ".wariness", "mean wariness, % of normal"),
    (Aspect::Inbreeding, ".inbreeding", "inbreeding, %"),
    (Aspect::Ill, ".ill", "numbers ill each April"),
    (Aspect::Born, ".born", "births in a year"),
    (Aspect::Died(Cause::Starvation), ".starved", "deaths from hunger in a year"),
    (Aspect::Died(Cause::Predation), ".hunted", "deaths by predators in a year"),
];

impl Measure {
    pub fn named(name: &str, world: &Settings) -> Option<Self> {
        let of_a_species = (0..=SpeciesId::MAX).zip(world.species.keys()).find_map(|(id, species)| {
            let ending = name.strip_prefix(species.as_str())?;
            ASPECTS.iter().find(|(_, known, _)| *known == ending).map(|(aspect, ..)| Self::Of(id, *aspect))
        });
        of_a_species.or_else(|| OF_THE_LAND.iter().find(|(_, known, _)| *known == name).map(|found| found.0))
    }

    /// The names that there are, for a message.
    pub fn choices(world: &Settings) -> String {
        let species: Vec<_> = world.species.keys().map(String::as_str).collect();
        let endings: Vec<_> = ASPECTS[1..].iter().map(|(_, ending, _)| *ending).collect();
        let land = OF_THE_LAND.map(|(_, name, _)| name).join(", ");
        format!("{}, {land}, or a species followed by one of {}", species.join(", "), endings.join(" "))
    }

    /// The table of settings without which there is nothing to measure, if the world lacks it.
    pub fn lacking_table(self, world: &Settings) -> Option<&'static str> {
        let species = |id: SpeciesId| world.species.values().nth(id.into());
        match self {
            Self::Lichen => world.lichen.is_none().then_some("lichen"),
            Self::Saplings => world.trees.is_none().then_some("trees"),
            Self::Snow => world.snow.is_none().then_some("snow"),
            Self::Of(id, Aspect::Inbreeding) => species(id)?.inbreeding.is_none().then_some("inbreeding"),
            _ => None,
        }
    }

    pub fn title(self, world: &Settings) -> String {
        let title = match self {
            Self::Of(_, aspect) => ASPECTS.iter().find(|known| known.0 == aspect).map(|known| known.2),
            _ => OF_THE_LAND.iter().find(|known| known.0 == self).map(|known| known.2),
        };
        let subject = self.species().map(|id| species_title(id, world) + " ");
        subject.unwrap_or_default() + title.unwrap_or_default()
    }

    pub fn species(self) -> Option<SpeciesId> {
        if let Self::Of(species, _) = self { Some(species) } else { None }
    }

    /// By years since the founding, up to a tick. A year is left out if there was nothing to measure.
    pub fn yearly(self, record: &Record, world: &Settings, until: u64) -> Vec<(i32, f64)> {
        let year = world.tempo().ticks_per_year();
        let aprils =
            record.censuses().filter(|census| census.tick <= until && census.tick.is_multiple_of(year));
        let earlier = [None].into_iter().chain(aprils.clone().map(Some));
        let value = |(now, before): (&Census, Option<&Census>)| {
            Some(((now.tick / year) as i32, self.value(now, before, record.ecology(now.tick))?))
        };
        aprils.zip(earlier).filter_map(value).collect()
    }

    fn value(self, now: &Census, before: Option<&Census>, ecology: Option<&Ecology>) -> Option<f64> {
        let hundredfold = |share: f32| 100.0 * f64::from(share);
        let (place, aspect) = match self {
            Self::Grass => return Some(hundredfold(now.grass)),
            Self::Lichen => return ecology?.lichen.map(hundredfold),
            Self::Saplings => return ecology?.browse.map(hundredfold),
            Self::Snow => return ecology?.snow.map(hundredfold),
            Self::Of(species, aspect) => (usize::from(species), aspect),
        };
        let kind = now.species.get(place)?;
        let health = ecology.and_then(|ecology| ecology.species.get(place));
        let earlier = || before?.species.get(place).map(|kind| kind.tally);
        match aspect {
            Aspect::Count => Some(kind.count.into()),
            Aspect::Mean(which) => (kind.count > 0).then(|| which.percent(kind.mean_traits)),
            Aspect::Inbreeding => health?.mean_inbreeding.map(hundredfold),
            Aspect::Ill => Some(health.map_or(0, |health| health.infected).into()),
            Aspect::Born => Some(kind.tally.births.saturating_sub(earlier()?.births) as f64),
            Aspect::Died(cause) => {
                Some(kind.tally.deaths[cause as usize].saturating_sub(earlier()?.deaths[cause as usize])
                    as f64)
            }
        }
    }
}

impl Trait {
    pub fn name(self) -> &'static str {
        ["size", "speed", "wariness"][self as usize]
    }

    /// The middle of each bar that has animals, and its percentage of the species.
    pub fn histogram(self, species: SpeciesId, world: &World) -> Vec<[f64; 2]> {
        let own = world.animals().filter(|animal| animal.species == species);
        let mut bars: Vec<i32> = own.map(|animal| (self.percent(animal.traits) / BAR_WIDTH) as i32).collect();
        bars.sort_unstable();
        let bar = |alike: &[i32]| {
            // Rounded, so that it comes back from storage as it went in.
            let percent = (1e4 * alike.len() as f64 / bars.len() as f64).round() / 100.0;
            [(f64::from(alike[0]) + 0.5) * BAR_WIDTH, percent]
        };
        bars.chunk_by(|a, b| a == b).map(bar).collect()
    }

    fn percent(self, traits: Traits) -> f64 {
        100.0 * f64::from([traits.size, traits.speed, traits.wariness][self as usize])
    }
}

/// With a capital letter.
pub(super) fn species_title(id: SpeciesId, world: &Settings) -> String {
    let name = world.species.keys().nth(id.into()).map(|name| name.replace('_', " ")).unwrap_or_default();
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}
